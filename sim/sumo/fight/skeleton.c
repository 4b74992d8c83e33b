#include "sumo/fight/skeleton.h"

/* clang-format off */
#define ARM(upper, x)                                                                                                  \
    {BONE_TORSO, {(x) * 0.25f, 0.60f, 0.03f}, {(x) * 0.25f, 0.60f, 0.03f}, {(x) * 0.41f, 0.54f, 0.03f}, 0.075f},       \
    {upper,      {(x) * 0.41f, 0.54f, 0.03f}, {(x) * 0.41f, 0.54f, 0.03f}, {(x) * 0.57f, 0.48f, 0.03f}, 0.070f}
#define LEG(thigh, x)                                                                                                  \
    {BONE_PELVIS, {(x) * 0.14f, 0.38f, 0}, {(x) * 0.14f, 0.32f, 0},      {(x) * 0.14f, 0.225f, 0},    0.085f},         \
    {thigh,       {(x) * 0.14f, 0.225f, 0}, {(x) * 0.14f, 0.225f, 0},    {(x) * 0.14f, 0.16f, 0},     0.075f},         \
    {(thigh) + 1, {(x) * 0.14f, 0.07f, 0}, {(x) * 0.14f, 0.07f, -0.03f}, {(x) * 0.14f, 0.07f, 0.08f}, 0.070f}

const BoneShape SKELETON[BONE_COUNT] = {
    {-1,          {0, 0.33f, 0},     {-0.03f, 0.36f, 0}, {0.03f, 0.36f, 0}, 0.21f},
    {BONE_PELVIS, {0, 0.38f, 0},     {0, 0.46f, 0.05f},  {0, 0.50f, 0.03f}, 0.27f},
    {BONE_TORSO,  {0, 0.68f, 0.02f}, {-0.02f, 0.83f, 0.02f}, {0.02f, 0.83f, 0.02f}, 0.20f},
    ARM(BONE_LEFT_UPPER_ARM, 1),
    ARM(BONE_RIGHT_UPPER_ARM, -1),
    LEG(BONE_LEFT_THIGH, 1),
    LEG(BONE_RIGHT_THIGH, -1),
};
/* clang-format on */
