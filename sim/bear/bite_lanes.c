#include "bear/bite.h"
#include "shape_lanes.h"

/* In bear heights. The mouth is an ellipsoid, long enough to go right through an ear or an arm. */
static const Vec3 MOUTH = {0.118f, 0.072f, 0.135f};
static const float TOOTH_DEPTH = 0.016f;
/* Rounds the ridge between two teeth, as a share of a tooth's depth, so that the finest mesh can follow it. */
static const float RIDGE_SOFTNESS = 0.18f;
static const float LIP_BLEND = 0.012f;
/* Further than this from the centre, the bite changes no answer that is near a surface. */
static const float REACH = 0.2f;

/* 1 at the tip of each of ten teeth round the axis and 0 between them, fading out towards the axis. */
LANES_INLINE Vf teeth(V3 p) {
    p = v3_mul(p, v3_splat(vec3(1 / MOUTH.x, 1 / MOUTH.y, 1 / MOUTH.z)));
    Vf across = p.x * p.x + p.y * p.y + 1e-12f, cosine_squared = p.x * p.x / across;
    Vf fivefold = (16.0f * cosine_squared - 20.0f) * cosine_squared + 5.0f; /* cos 5a over cos a */
    Vf lobe = vf_sqrt(fivefold * fivefold * cosine_squared + RIDGE_SOFTNESS * RIDGE_SOFTNESS) - RIDGE_SOFTNESS;
    return lobe * vf_square(across / (across + p.z * p.z));
}

void LANES_NAME(bite_carve)(const Bite *bite, ShapeBatch *batch) {
    Mat3 into_mouth = mat3_transpose(bite->axes);
    for (int i = 0; i < batch->count; i += LANES) {
        V3 offset = v3_sub(shape_batch_points(batch, i), v3_splat(bite->centre));
        Mask near = v3_dot(offset, offset) < REACH * REACH;
        if (!mask_any(near)) continue;
        V3 p = v3_rotate(&into_mouth, offset);
        Vf mouth = shape_ellipsoid(p, MOUTH) - teeth(p) * TOOTH_DEPTH;
        Vf before = vf_load(batch->distance + i), cut = vf_load(batch->cut + i);
        Vf bitten = vf_smoothstep(-LIP_BLEND / 2, LIP_BLEND / 2, -mouth - before);
        vf_store(batch->distance + i, vf_select(near, shape_carve(before, mouth, LIP_BLEND), before));
        vf_store(batch->cut + i, vf_select(near, vf_lerp(cut, vf(1), bitten), cut));
    }
}
