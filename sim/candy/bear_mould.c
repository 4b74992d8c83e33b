#include "candy/bear_mould.h"

static const Part PARTS[] = {
    /* belly, chest, head, cheek, ear and its hollow */
    {PART_ELLIPSOID, {0, 0.300f, 0.010f}, {0.240f, 0.205f, 0.198f}, .blend = 0.001f},
    {PART_ELLIPSOID, {0, 0.470f, -0.005f}, {0.186f, 0.160f, 0.152f}, .blend = 0.060f},
    {PART_ELLIPSOID, {0, 0.752f, 0.010f}, {0.222f, 0.188f, 0.180f}, .blend = 0.045f},
    {PART_ELLIPSOID, {0.080f, 0.705f, 0.042f}, {0.135f, 0.108f, 0.128f}, .blend = 0.040f},
    {PART_ELLIPSOID, {0.163f, 0.917f, 0}, {0.083f, 0.083f, 0.056f}, .blend = 0.025f},
    {PART_ELLIPSOID, {0.168f, 0.922f, 0.058f}, {0.043f, 0.043f, 0.034f}, .blend = 0.022f, .cuts = true},
    /* arm, leg, foot, tail */
    {PART_CAPSULE, {0.155f, 0.490f, 0.025f}, {0.076f, 0.072f, 0}, {0.224f, 0.478f, 0.165f}, .blend = 0.028f},
    {PART_CAPSULE, {0.118f, 0.170f, 0.010f}, {0.110f, 0.098f, 0}, {0.138f, 0.060f, 0.015f}, .blend = 0.035f},
    {PART_ELLIPSOID, {0.146f, 0.074f, 0.100f}, {0.098f, 0.100f, 0.118f}, .blend = 0.030f},
    {PART_ELLIPSOID, {0, 0.215f, -0.180f}, {0.052f, 0.052f, 0.048f}, .blend = 0.030f},
    /* snout, nose, eye socket, eye */
    {PART_ELLIPSOID, {0, 0.708f, 0.158f}, {0.108f, 0.084f, 0.082f}, .blend = 0.018f},
    {PART_ELLIPSOID, {0, 0.750f, 0.222f}, {0.037f, 0.025f, 0.026f}, .blend = 0.008f},
    {PART_ELLIPSOID, {0.101f, 0.800f, 0.177f}, {0.033f, 0.037f, 0.020f}, .blend = 0.016f, .cuts = true},
    {PART_ELLIPSOID, {0.097f, 0.799f, 0.147f}, {0.028f, 0.032f, 0.028f}, .blend = 0.004f},
};

static const float SOLE_BLEND = 0.025f;

/* From the broadest to the finest. */
static const Relief RELIEFS[] = {
    /* tummy, foot pad, hand pad */
    {RELIEF_OVAL, 0, 0.315f, 0.150f, 0.150f, 0.010f, .z_above = 0.08f},
    {RELIEF_OVAL, 0.148f, 0.060f, 0.052f, 0.040f, 0.011f, .z_above = 0.15f},
    {RELIEF_OVAL, 0.227f, 0.464f, 0.036f, 0.030f, 0.010f, .z_above = 0.19f},
    /* belly button, toes, fingers */
    {RELIEF_OVAL, 0, 0.270f, 0.021f, 0.022f, -0.013f, .z_above = 0.10f},
    {RELIEF_OVAL, 0.100f, 0.116f, 0.020f, 0.020f, 0.009f, .z_above = 0.15f},
    {RELIEF_OVAL, 0.148f, 0.133f, 0.020f, 0.020f, 0.009f, .z_above = 0.15f},
    {RELIEF_OVAL, 0.196f, 0.116f, 0.020f, 0.020f, 0.009f, .z_above = 0.15f},
    {RELIEF_OVAL, 0.192f, 0.503f, 0.015f, 0.016f, 0.008f, .z_above = 0.18f},
    {RELIEF_OVAL, 0.227f, 0.517f, 0.015f, 0.016f, 0.008f, .z_above = 0.18f},
    {RELIEF_OVAL, 0.261f, 0.503f, 0.015f, 0.016f, 0.008f, .z_above = 0.18f},
    /* smile, mould seam */
    {RELIEF_ARC, 0.033f, 0.726f, 0.040f, 0.714f, -0.006f, .z_above = 0.17f, .width = 0.0065f},
    {RELIEF_LINE, 0, 0.703f, 0, 0.027f, -0.006f, .z_above = 0.17f, .width = 0.0065f},
    {RELIEF_SEAM, .height = 0.0022f, .z_above = -1, .width = 0.004f},
};

static const int RELIEF_COUNT[DETAIL_COUNT] = {3, 10, sizeof RELIEFS / sizeof *RELIEFS};

Sculpt bear_shape(Isa isa, Detail detail) {
    return (Sculpt){.shape = {LANES_PICK(isa, sculpt_sample), {{-0.3f, -0.003f, -0.23f}, {0.3f, 1.003f, 0.255f}}},
                    .parts = PARTS,
                    .part_count = sizeof PARTS / sizeof *PARTS,
                    .reliefs = RELIEFS,
                    .relief_count = RELIEF_COUNT[detail],
                    .floor_blend = SOLE_BLEND};
}

/* Eyes, nose and smile first; the rest are the pads, fingers, toes and belly button. */
static const float FACE_TINT = 0.45f, PAD_TINT = 0.16f;
static const Decal DECALS[] = {
    {0.098f, 0.799f, 0.0265f, 0.0315f, .soft = 0.1f, .z_above = 0.12f, .tint = FACE_TINT},
    {0, 0.750f, 0.037f, 0.026f, .soft = 0.1f, .z_above = 0.2f, .tint = FACE_TINT},
    {0.033f, 0.726f, 0.040f, 0.040f, .stroke = 0.1f, .soft = 0.1f, .y_below = 0.714f, .z_above = 0.17f,
     .tint = FACE_TINT, .roughness = 0.5f},
    {0, 0.716f, 0.0045f, 0.022f, .soft = 0.5f, .z_above = 0.17f, .tint = FACE_TINT, .roughness = 0.5f},
    {0.227f, 0.464f, 0.034f, 0.028f, .soft = 0.2f, .z_above = 0.19f, .tint = PAD_TINT},
    {0.192f, 0.503f, 0.014f, 0.015f, .soft = 0.2f, .z_above = 0.18f, .tint = PAD_TINT},
    {0.227f, 0.517f, 0.014f, 0.015f, .soft = 0.2f, .z_above = 0.18f, .tint = PAD_TINT},
    {0.261f, 0.503f, 0.014f, 0.015f, .soft = 0.2f, .z_above = 0.18f, .tint = PAD_TINT},
    {0.148f, 0.060f, 0.049f, 0.038f, .soft = 0.2f, .z_above = 0.15f, .tint = PAD_TINT},
    {0.100f, 0.116f, 0.019f, 0.019f, .soft = 0.2f, .z_above = 0.15f, .tint = PAD_TINT},
    {0.148f, 0.133f, 0.019f, 0.019f, .soft = 0.2f, .z_above = 0.15f, .tint = PAD_TINT},
    {0.196f, 0.116f, 0.019f, 0.019f, .soft = 0.2f, .z_above = 0.15f, .tint = PAD_TINT},
    {0, 0.270f, 0.019f, 0.020f, .soft = 0.2f, .z_above = 0.1f, .tint = PAD_TINT},
};

void bear_mark_face(Candy *candy, Vec3 size) {
    candy->decal_count = sizeof DECALS / sizeof *DECALS;
    for (int i = 0; i < candy->decal_count; i++) {
        Decal *mark = &candy->decals[i];
        *mark = DECALS[i];
        mark->x *= size.x, mark->radius_x *= size.x;
        mark->y *= size.y, mark->radius_y *= size.y, mark->y_below *= size.y;
        mark->z_above *= size.z;
    }
}
