/* A LookState between two steps. */
#include "sumo/look/state.h"

static BonePose blend_bone(BonePose from, BonePose to, float t) {
    float same_way = vec3_dot(from.turn.v, to.turn.v) + from.turn.w * to.turn.w < 0 ? -1.0f : 1.0f;
    Quat turn = {vec3_lerp(from.turn.v, vec3_scale(to.turn.v, same_way), t),
                 lerp_f(from.turn.w, same_way * to.turn.w, t)};
    return (BonePose){quat_unit(turn), vec3_lerp(from.position, to.position, t)};
}

static void blend_springs(Spring *springs, const Spring *from, int count, float t) {
    for (int i = 0; i < count; i++) springs[i].offset = vec3_lerp(from[i].offset, springs[i].offset, t);
}

/* Only what is drawn is blended. The rest stays as in `to`. */
LookState look_blend(const LookState *from, const LookState *to, float t) {
    LookState state = *to;
    state.seconds = lerp_f(from->seconds, to->seconds, t);
    for (int i = 0; i < WRESTLERS; i++) {
        WrestlerLook *look = &state.wrestlers[i];
        const WrestlerLook *before = &from->wrestlers[i];
        for (int k = 0; k < BONE_COUNT; k++) look->bones[k] = blend_bone(before->bones[k], look->bones[k], t);
        blend_springs(look->jiggles, before->jiggles, JIGGLE_COUNT, t);
        blend_springs(look->tassels, before->tassels, BELT_TASSELS, t);
        for (int k = 0; k < MAX_DENTS; k++) look->dents[k].age -= to->seconds - state.seconds;
        for (int k = 0; k < EXPRESSION_COUNT; k++)
            look->expressions[k] = lerp_f(before->expressions[k], look->expressions[k], t);
        look->gaze = vec3_lerp(before->gaze, look->gaze, t);
    }
    return state;
}
