/* What a pixel gets of a sprite, a stamp and a smear, in the common subset of C lanes and GLSL. */
#pragma once

#include "shade/noise.h"

#include "overlay/shapes.h"

#define RAGGED_CELLS 1.9f /* of noise, across a sprite's radius */
#define SHINE_WIDTH 0.55f /* in a stamp's heights */
#define SHINE_LEAN 0.45f
#define PEN_WIDTH 0.35f /* of the soft end of what is being written, in a stamp's heights */

/* The blot's opacity in front of a surface with this nearness. */
SHADE Vf blot_share(Blot blot, Vf x, Vf y, Vf nearness) {
    Vf dx = x - blot.start.x, dy = y - blot.start.y;
    Vf t = vf_saturate((dx * blot.course.x + dy * blot.course.y) * blot.form.x);
    Vf radius = blot.start.z + t * blot.course.z, per_radius = 1.0f / radius;
    Vf u = (dx - t * blot.course.x) * per_radius, v = (dy - t * blot.course.y) * per_radius;
    Vf inside = (1.0f - vf_sqrt(u * u + v * v)) / vf_max(vf(blot.fade.z), blot.fade.w * per_radius);
    if (blot.form.z > 0.0f)
        inside = inside * (1.0f + blot.form.z * noise_flat(u * RAGGED_CELLS + blot.form.w, v * RAGGED_CELLS + 50.0f));
    /* The depths are compared in units of the sprite's own, in which its radius is an angle. */
    Vf behind = (blot.start.w + t * blot.course.w) / vf_max(nearness, vf(1e-4f)) - 1.0f;
    Vf shown = vf_saturate(0.5f + 0.5f * behind * per_radius / blot.form.y);
    return vf_ease(inside) * shown * (blot.fade.x + t * blot.fade.y);
}

SHADE Vf print_coordinate(Vec4 row, Vf x, Vf y) { return x * row.x + y * row.y + row.z; }

SHADE Vf box_distance(Print print, Vf u, Vf v) {
    Vf a = vf_abs(u) - (print.shape.x - print.shape.z), b = vf_abs(v) - (print.shape.y - print.shape.z);
    Vf outside = vf_sqrt(vf_square(vf_max(a, vf(0.0f))) + vf_square(vf_max(b, vf(0.0f))));
    return outside + vf_min(vf_max(a, b), vf(0.0f)) - print.shape.z;
}

/* Where the atlas gives out, the letter must be over, however small it is drawn. */
SHADE Vf letter_distance(Vf texels) { return vf_select(texels > ATLAS_REACH - 0.05f, vf(1e4f), texels); }

/* The colour and its alpha, at `away` units outside the shape. */
SHADE V4 print_paint(Print print, Vf x, Vf y, Vf v, Vf away) {
    Vf outside = away * print.to_u.w - print.edge.x;
    if (print.edge.z > 0.0f) outside = vf_max(outside, -outside - print.edge.z);
    Vf down = vf_saturate(v * print.shine.z + print.shine.w), along = print_coordinate(print.to_along, x, y);
    Vf lean = (down - 0.5f) * SHINE_LEAN;
    Vf written = vf_saturate(((print.edge.w - along) * print.to_along.w - lean) * (1.0f / PEN_WIDTH));
    Vf band = vf_ease(1.0f - vf_abs((along - print.shine.y) * print.to_along.w + lean) * (1.0f / SHINE_WIDTH));
    V3 colour = v3_lerp(v3_uniform(print.colour), v3_uniform(print.lower_colour), down);
    return v4_of(v3_lerp(colour, v3_all(vf(1.0f)), band * print.shine.x),
                 vf_ease(0.5f - outside * (0.5f / print.edge.y)) * written * print.colour.w);
}

/* How far the surface at a pixel belongs to what moved. */
SHADE Vf drag_share(Drag drag, Vf x, Vf y, Vf nearness) {
    Vf across = (vf_square(x - drag.ball.x) + vf_square(y - drag.ball.y)) * (drag.travel.z * drag.travel.z);
    Vf deep = vf_square(1.0f / vf_max(nearness, vf(1e-4f)) - drag.ball.z);
    return vf_saturate(4.0f * (1.0f - (across + deep) * (1.0f / (drag.ball.w * drag.ball.w))));
}

/* Where a tap lies on the way, from -0.5 to 0.5. */
SHADE float drag_tap(float tap) { return (tap + 0.5f) / DRAG_TAPS - 0.5f; }
