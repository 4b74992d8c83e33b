/* What shapes' kernels are made of. Distances are negative inside. */
#pragma once

#include "lanes_maths.h"
#include "shape.h"

LANES_INLINE V3 shape_batch_points(const ShapeBatch *batch, int first) {
    return v3(vf_load(batch->x + first), vf_load(batch->y + first), vf_load(batch->z + first));
}

/* A quadratic smooth union: the fillet is a quarter of `blend` deep. */
LANES_INLINE Vf shape_join(Vf a, Vf b, float blend) {
    return vf_min(a, b) - vf_square(vf_max(blend - vf_abs(a - b), vf(0))) * (0.25f / blend);
}

LANES_INLINE Vf shape_carve(Vf from, Vf tool, float blend) { return -shape_join(-from, tool, blend); }

/* Of an ellipsoid at the origin: its implicit function over the length of that function's gradient. */
LANES_INLINE Vf shape_ellipsoid(V3 p, Vec3 radii) {
    V3 inverse = v3_splat(vec3(1 / radii.x, 1 / radii.y, 1 / radii.z));
    V3 unit = v3_mul(p, inverse);
    unit.x = vf_abs(unit.x) + 1e-6f; /* the centre itself would be 0 / 0 */
    Vf level = v3_length(unit);
    return level * (level - 1.0f) / v3_length(v3_mul(unit, inverse));
}
