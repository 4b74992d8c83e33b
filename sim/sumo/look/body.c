#include "sumo/look/body.h"

#define BALL(x, y, z, rx, ry, rz, join)                                                                                \
    { PART_ELLIPSOID, {x, y, z}, {rx, ry, rz}, .blend = (join) }
#define LIMB(x, y, z, r, to_x, to_y, to_z, to_r, join)                                                                 \
    { PART_CAPSULE, {x, y, z}, {r, to_r, 0}, {to_x, to_y, to_z}, .blend = (join) }

enum {
    SEAT,
    BELLY,
    CHEST,
    SKULL,
    CHEEK,
    EAR,
    KNOT_STEM,
    KNOT,
    UPPER_ARM,
    FOREARM,
    HAND,
    THUMB,
    THIGH,
    SHIN,
    FOOT,
    PARTS
};

static const Part BODY[PARTS] = {
    [SEAT] = BALL(0.08f, 0.325f, -0.055f, 0.185f, 0.155f, 0.185f, 0.01f),
    [BELLY] = BALL(0, 0.44f, 0.065f, 0.33f, 0.262f, 0.31f, 0.05f),
    [CHEST] = BALL(0, 0.565f, 0.005f, 0.235f, 0.17f, 0.21f, 0.04f),
    [SKULL] = BALL(0, 0.835f, 0.025f, 0.226f, 0.192f, 0.205f, 0.045f),
    [CHEEK] = BALL(0.1f, 0.775f, 0.075f, 0.146f, 0.1f, 0.135f, 0.03f),
    [EAR] = BALL(0.224f, 0.845f, 0.0f, 0.036f, 0.044f, 0.028f, 0.018f),
    [KNOT_STEM] = LIMB(0, 1.0f, -0.025f, 0.034f, 0, 1.05f, -0.035f, 0.03f, 0.025f),
    [KNOT] = BALL(0, 1.095f, -0.025f, 0.066f, 0.048f, 0.066f, 0.015f),
    [UPPER_ARM] = LIMB(0.23f, 0.595f, 0.03f, 0.092f, 0.41f, 0.54f, 0.03f, 0.087f, 0.035f),
    [FOREARM] = LIMB(0.41f, 0.54f, 0.03f, 0.085f, 0.54f, 0.491f, 0.03f, 0.072f, 0.008f),
    [HAND] = BALL(0.572f, 0.479f, 0.03f, 0.08f, 0.072f, 0.08f, 0.015f),
    [THUMB] = LIMB(0.555f, 0.495f, 0.07f, 0.034f, 0.555f, 0.51f, 0.112f, 0.029f, 0.016f),
    [THIGH] = LIMB(0.14f, 0.29f, 0, 0.128f, 0.148f, 0.2f, 0, 0.115f, 0.025f),
    [SHIN] = LIMB(0.148f, 0.19f, 0, 0.108f, 0.145f, 0.1f, 0, 0.09f, 0.008f),
    [FOOT] = BALL(0.143f, 0.058f, 0.034f, 0.094f, 0.072f, 0.128f, 0.025f),
};

static const struct {
    int first, last;
} CARRIED[BONE_COUNT] = {
    [BONE_PELVIS] = {SEAT, SEAT},
    [BONE_TORSO] = {BELLY, CHEST},
    [BONE_HEAD] = {SKULL, KNOT},
    [BONE_LEFT_UPPER_ARM] = {UPPER_ARM, UPPER_ARM},
    [BONE_LEFT_FOREARM] = {FOREARM, THUMB},
    [BONE_RIGHT_UPPER_ARM] = {UPPER_ARM, UPPER_ARM},
    [BONE_RIGHT_FOREARM] = {FOREARM, THUMB},
    [BONE_LEFT_THIGH] = {THIGH, THIGH},
    [BONE_LEFT_SHIN] = {SHIN, SHIN},
    [BONE_LEFT_FOOT] = {FOOT, FOOT},
    [BONE_RIGHT_THIGH] = {THIGH, THIGH},
    [BONE_RIGHT_SHIN] = {SHIN, SHIN},
    [BONE_RIGHT_FOOT] = {FOOT, FOOT},
};

const Flesh FLESH[FLESH_COUNT] = {
    [FLESH_TRUNK] = {BONE_TORSO, {0, 0.455f, 0.06f}, 0.305f},
    [FLESH_HEAD] = {BONE_HEAD, {0, 0.825f, 0.03f}, 0.21f},
    [FLESH_LEFT_HAND] = {BONE_LEFT_FOREARM, {0.565f, 0.482f, 0.03f}, 0.078f},
    [FLESH_RIGHT_HAND] = {BONE_RIGHT_FOREARM, {-0.565f, 0.482f, 0.03f}, 0.078f},
    {BONE_LEFT_FOREARM, {0.45f, 0.525f, 0.03f}, 0.076f},
    {BONE_RIGHT_FOREARM, {-0.45f, 0.525f, 0.03f}, 0.076f},
    {BONE_LEFT_UPPER_ARM, {0.33f, 0.57f, 0.03f}, 0.085f},
    {BONE_RIGHT_UPPER_ARM, {-0.33f, 0.57f, 0.03f}, 0.085f},
    {BONE_LEFT_THIGH, {0.145f, 0.2f, 0}, 0.105f},
    {BONE_RIGHT_THIGH, {-0.145f, 0.2f, 0}, 0.105f},
    {BONE_LEFT_FOOT, {0.143f, 0.075f, 0.03f}, 0.092f},
    {BONE_RIGHT_FOOT, {-0.143f, 0.075f, 0.03f}, 0.092f},
    {BONE_PELVIS, {0, 0.32f, -0.06f}, 0.165f},
    {BONE_HEAD, {0, 1.085f, -0.03f}, 0.052f},
};

static Sculpt parts(Isa isa, int first, int last) {
    Shape shape = {LANES_PICK(isa, sculpt_sample), {{-0.68f, -0.03f, -0.27f}, {0.68f, 1.17f, 0.4f}}};
    return (Sculpt){shape, BODY + first, .part_count = last - first + 1};
}

Sculpt body_shape(Isa isa) { return parts(isa, 0, PARTS - 1); }
Sculpt body_trunk(Isa isa) { return parts(isa, SEAT, CHEST); }
Sculpt body_part(Isa isa, Bone bone) { return parts(isa, CARRIED[bone].first, CARRIED[bone].last); }
