#include "sumo/fight/anatomy.h"

#include "sumo/fight/rules.h"

typedef enum { PELVIS, TORSO, HEAD, UPPER_ARM, FOREARM, THIGH, SHIN, FOOT } Part;

static const Part PART_OF[BONE_COUNT] = {PELVIS, TORSO, HEAD, UPPER_ARM, FOREARM, UPPER_ARM, FOREARM,
                                         THIGH,  SHIN,  FOOT, THIGH,     SHIN,    FOOT};

typedef struct {
    float mass, inertia;
    float low, high, play;            /* radians */
    float stiffness, damping, torque; /* of the motor */
    Surface on_figure;
} Flesh;

/* The masses add up to 1. */
static const Flesh FLESH[] = {
    [PELVIS] = {0.29f, 0.0060f, 0, 0, 0, 20, 1.7f, 1, {BELLY_STIFFNESS, 4, 0.3f}},
    [TORSO] = {0.36f, 0.0100f, -0.35f, 0.55f, 0.6f, 25, 1.2f, WAIST_TORQUE, {BELLY_STIFFNESS, 4.5f, 0.3f}},
    [HEAD] = {0.10f, 0.0018f, -0.55f, 0.45f, 0.55f, 2.5f, 0.1f, 1, {BELLY_STIFFNESS, 2, 0.2f}},
    [UPPER_ARM] = {0.03f, 0.0003f, -1.5f, 1.5f, 2.1f, 7, 0.2f, SHOULDER_TORQUE, {80, 0.6f, 0.05f}},
    [FOREARM] = {0.03f, 0.0003f, 0, 2.2f, 0, 5, 0.12f, 0.7f * SHOULDER_TORQUE, {220, 0.9f, 0.4f}},
    [THIGH] = {0.025f, 0.0003f, -2.0f, 1.2f, 1.3f, 14, 0.36f, HIP_TORQUE, {150, 0.8f, 0.2f}},
    [SHIN] = {0.02f, 0.0002f, 0, 2.3f, 0, 9, 0.24f, HIP_TORQUE, {120, 0.6f, 0.2f}},
    [FOOT] = {0.02f, 0.0002f, -1.6f, 0.9f, 1.1f, 3, 0.1f, 0.3f * HIP_TORQUE, {120, 0.6f, 0.2f}},
};

static const Surface SOLE = {3000, 25, FOOT_FRICTION}, HIDE = {2600, 0, 0.35f};
/* An implicit spring damps by itself. This gives most of that back, so the trunk bounces. */
static const Surface JELLY = {1500, -5.5f, 0.8f};
/* A motor follows its target's jumps no faster than this, in radians a second. */
static const float FASTEST_SPIN = 30;
/* A slack joint keeps this share of its damping, or a ragdoll would flail. */
static const float SLACK_DAMPING = 0.1f;

static Vec3 direction_of(Bone bone) { return vec3_unit(vec3_sub(SKELETON[bone].to, SKELETON[bone].from)); }

/* Elbows fold forward, and a shoulder's axis is its arm. All else pitches about x. */
static Vec3 axis_of(Bone bone) {
    if (PART_OF[bone] == FOREARM) return vec3_cross(direction_of(bone), vec3(0, 0, 1));
    return PART_OF[bone] == UPPER_ARM ? direction_of(bone) : vec3(1, 0, 0);
}

float anatomy_mass(void) {
    float mass = 0;
    for (Bone bone = 0; bone < BONE_COUNT; bone++) mass += FLESH[PART_OF[bone]].mass;
    return mass;
}

void anatomy_build(Figure *figure) {
    LinkDef defs[BONE_COUNT];
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const BoneShape *shape = &SKELETON[bone];
        const Flesh *flesh = &FLESH[PART_OF[bone]];
        defs[bone] = (LinkDef){.parent = shape->parent,
                               .pivot = shape->pivot,
                               .ends = {shape->from, shape->to},
                               .radius = shape->radius,
                               .mass = flesh->mass,
                               .inertia = flesh->inertia,
                               .axis = axis_of(bone),
                               .low = flesh->low,
                               .high = flesh->high,
                               .play = flesh->play,
                               .on_ground = is_foot(bone)    ? SOLE
                                            : is_trunk(bone) ? JELLY
                                                             : HIDE,
                               .on_figure = flesh->on_figure};
    }
    figure_build(figure, defs, BONE_COUNT);
}

void anatomy_drive(Figure *figure, Bone bone, Quat target, float tone) {
    const Flesh *flesh = &FLESH[PART_OF[bone]];
    Motor *motor = &figure->motors[bone];
    Vec3 spin = vec3_scale(quat_arc(motor->target, target), STEPS_PER_SECOND);
    *motor = (Motor){.target = target,
                     .spin = vec3_within(spin, FASTEST_SPIN),
                     .stiffness = flesh->stiffness * min_f(tone, 1),
                     .damping = flesh->damping * clamp_f(tone, SLACK_DAMPING, 1),
                     .limit = flesh->torque * max_f(tone, SLACK_DAMPING)};
}

/* The two bones are equally long, so the upper one leaves the line to the tip by half of the bend. */
void anatomy_reach(Figure *figure, Bone upper, Vec3 tip, Quat twist, float tone) {
    const float MOST_BENT = 0.47f, STRAIGHTEST = 0.985f; /* of the limb's length */
    const LinkDef *root = &figure->defs[upper], *hinge = &figure->defs[upper + 1];
    Vec3 bone = vec3_sub(hinge->pivot, root->pivot), line = vec3_sub(tip, root->pivot);
    float length = vec3_length(bone), distance = max_f(vec3_length(line), 1e-6f);
    float cosine = clamp_f(distance / (2 * length), MOST_BENT, STRAIGHTEST);
    Quat bend = {vec3_scale(hinge->axis, sqrtf(1 - cosine * cosine)), cosine};
    Quat half_back = {vec3_scale(hinge->axis, -sqrtf((1 - cosine) / 2)), sqrtf((1 + cosine) / 2)};
    Quat swing = quat_unit((Quat){vec3_cross(bone, line), length * distance * 1.001f + vec3_dot(bone, line)});
    anatomy_drive(figure, upper, quat_mul(quat_mul(swing, twist), half_back), tone);
    anatomy_drive(figure, upper + 1, bend, tone);
}

void anatomy_exert(Figure *figure, Bone upper, int bones, Vec3 point, Vec3 force) {
    for (int bone = (int)upper; bone < (int)upper + bones; bone++)
        figure->motors[bone].torque = vec3_cross(vec3_sub(point, figure->links[bone].pivot), force);
}
