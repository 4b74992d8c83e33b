/* Paint: shapes drawn from their distances, so they stay sharp however near the camera comes. Every rung shares this.
 */
#pragma once

#include "shade/optics.h"

#define PAINT_FADE 0.04f /* marks fade in over this depth in front of `z_above` */

SHADE Vf oval_distance(Vf x, Vf y, Vec4 size) {
    Vf u = vf_abs(x) * (1.0f / size.x) + 1e-6f, v = y * (1.0f / size.y), level = hypot2(u, v);
    return level * (level - 1.0f) / hypot2(u * (1.0f / size.x), v * (1.0f / size.y));
}

/* Half circles about two centres in turn make a spiral with no need of an angle. */
SHADE Vf spiral_distance(Vf x, Vf y, Vec4 size) {
    Vf lower = vf_select(y < 0.0f, vf(0.5f), vf(0.0f));
    Vf turns = hypot2(x - lower * size.y, y) * (1.0f / size.y) + lower - 0.25f;
    Vf nearest = vf_min(vf_floor(turns + 0.5f), vf_floor(vf(size.x / size.y)));
    return vf_abs(turns - nearest) * size.y;
}

/* The share of a pixel `footprint` wide that a mark covers. */
SHADE Vf mark_cover(Stroke mark, Vf x, Vf y, Vf footprint) {
    Vf side = vf_select(x < 0.0f, vf(-1.0f), vf(1.0f));
    x = (x - side * mark.form.y) * vf_lerp(vf(1.0f), side, vf(mark.form.z)) - mark.place.x;
    y -= mark.place.y;
    Mask within_reach = x * x + y * y < vf_square(mark.edges.z + footprint);
    if (!mask_any(within_reach)) return vf(0.0f);
    Vf along = x * mark.place.z + y * mark.place.w, up = y * mark.place.z - x * mark.place.w;
    Vf held = vf_clamp(along, -mark.size.x, mark.size.x), bent = up - mark.size.w * held * held, outside;
    if (mark.form.x == STROKE_LINE)
        outside = hypot2(along - held, bent / hypot2(vf(1.0f), 2.0f * mark.size.w * held)) - mark.size.z;
    else if (mark.form.x == STROKE_SPIRAL)
        outside = spiral_distance(along, bent, mark.size) - mark.size.z;
    else
        outside = oval_distance(along, bent, mark.size);
    if (mark.form.x == STROKE_RING) outside = vf_abs(outside) - mark.size.z;
    outside = vf_max(outside, bent - mark.edges.x);
    return vf_select(within_reach, vf_ease(0.5f - 0.5f * outside / hypot2(vf(mark.edges.y), 0.8f * footprint)),
                     vf(0.0f));
}

/* The paint at a point of its own coordinates, premultiplied. */
SHADE_CALL V4 pigment_at(FinishRef f, V3 point, Vf footprint) {
    Vec4 wash = FINISH(f).wash;
    V4 paint = v4_of(v3_scale(v3_uniform(wash), vf(wash.w)), vf(wash.w));
    Vf in_front = vf_ease((point.z - FINISH(f).coat.y) * (1.0f / PAINT_FADE)), base = vf(0.0f);
    if (!mask_any(in_front > 0.0f)) return paint;
    for (int i = 0; i < STROKE_COUNT && FINISH(f).strokes[i].edges.z > 0.0f; i++) {
        bool within = FINISH(f).strokes[i].form.w > 0.0f;
        if (FINISH(f).strokes[i].colour.w == 0.0f && within) continue;
        if (within && !mask_any(base > 0.0f)) continue;
        Vf cover = mark_cover(FINISH(f).strokes[i], point.x, point.y, footprint);
        if (within)
            cover *= base;
        else
            base = cover;
        Vec4 colour = FINISH(f).strokes[i].colour;
        paint = v4_lerp(paint, v4_of(v3_uniform(colour), vf(1.0f)), cover * in_front * colour.w);
    }
    return paint;
}
