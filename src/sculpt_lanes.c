#include "sculpt.h"
#include "shape_lanes.h"

/* An oval has its full height inside the first fraction of its radii, and none outside the second. */
static const float OVAL_PLATEAU = 0.55f, OVAL_FOOT = 1.15f;
/* Relief fades in over this depth, which keeps the field continuous. */
static const float RELIEF_FADE = 0.02f;
/* A Gaussian is cut off this many widths out, where it is a ten-thousandth of its height. */
static const float GAUSSIAN_REACH = 3;

LANES_INLINE V3 mirrored_points(const ShapeBatch *batch, int first) {
    V3 p = shape_batch_points(batch, first);
    return v3(vf_abs(p.x), p.y, p.z);
}

LANES_INLINE Vf part_distance(const Part *part, V3 p) {
    V3 offset = v3_sub(p, v3_splat(part->centre));
    if (part->kind == PART_ELLIPSOID) return shape_ellipsoid(offset, part->radii);
    if (part->kind == PART_FLOOR) return offset.y;
    Vec3 axis = vec3_sub(part->end, part->centre);
    Vf along = vf_saturate(v3_dot(offset, v3_splat(vec3_scale(axis, 1 / vec3_dot(axis, axis)))));
    return v3_length(v3_mad(offset, v3_splat(axis), -along)) - vf_lerp(vf(part->radii.x), vf(part->radii.y), along);
}

/* The part comes by value, so that the compiler can lift its divisions out of the loop. */
static void apply_part(Part part, bool first, ShapeBatch *batch) {
    for (int i = 0; i < batch->count; i += LANES) {
        Vf own = part_distance(&part, mirrored_points(batch, i));
        if (!first) {
            Vf before = vf_load(batch->distance + i);
            own = part.cuts ? shape_carve(before, own, part.blend) : shape_join(before, own, part.blend);
        }
        vf_store(batch->distance + i, own);
    }
}

LANES_INLINE Vf planar_length(Vf x, Vf y) { return vf_sqrt(x * x + y * y); }

LANES_INLINE Vf gaussian(Vf distance, float width) {
    Vf spread = vf_square(distance * (1 / width));
    Mask near = spread < GAUSSIAN_REACH * GAUSSIAN_REACH;
    return mask_any(near) ? vf_select(near, vf_exp(-spread), vf(0)) : vf(0);
}

/* From an arc that opens upwards and ends at the height `top` above its centre. */
LANES_INLINE Vf arc_distance(Vf x, Vf y, float radius, float top) {
    Vf from_centre = planar_length(x, y);
    Vf from_tip = planar_length(vf_abs(x) - sqrtf(radius * radius - top * top), y - top);
    return vf_select(y * radius < from_centre * top, from_centre - radius, from_tip);
}

LANES_INLINE Vf relief_share(const Relief *relief, V3 p) {
    Vf x = p.x - relief->x, y = p.y - relief->y;
    if (relief->kind == RELIEF_SEAM) return gaussian(p.z, relief->width);
    if (relief->kind == RELIEF_ARC)
        return gaussian(arc_distance(x, y, relief->size_x, relief->size_y - relief->y), relief->width);
    if (relief->kind == RELIEF_LINE)
        return gaussian(planar_length(x, y - vf_clamp(y, 0, relief->size_y)), relief->width);
    return vf_smoothstep(OVAL_FOOT, OVAL_PLATEAU, planar_length(x * (1 / relief->size_x), y * (1 / relief->size_y)));
}

/* Where marks overlap, ridges add to grooves but two grooves are no deeper than one. */
static void apply_reliefs(const Sculpt *sculpt, ShapeBatch *batch) {
    for (int i = 0; i < batch->count; i += LANES) {
        V3 p = mirrored_points(batch, i);
        Vf ridge = vf(0), groove = vf(0);
        for (int r = 0; r < sculpt->relief_count; r++) {
            const Relief *relief = &sculpt->reliefs[r];
            if (!mask_any(p.z > relief->z_above - RELIEF_FADE)) continue;
            Vf front = vf_ease((p.z - (relief->z_above - RELIEF_FADE)) * (1 / RELIEF_FADE));
            Vf size = relief_share(relief, p) * front * fabsf(relief->height);
            if (relief->height > 0)
                ridge += size;
            else
                groove = vf_max(groove, size);
        }
        vf_store(batch->distance + i, vf_load(batch->distance + i) - ridge + groove);
    }
}

void LANES_NAME(sculpt_sample)(const Shape *shape, ShapeBatch *batch) {
    const Sculpt *sculpt = (const Sculpt *)shape;
    for (int i = 0; i < sculpt->part_count; i++) apply_part(sculpt->parts[i], i == 0, batch);
    apply_reliefs(sculpt, batch);
    memset(batch->cut, 0, sizeof batch->cut);
}
