#include "sumo/look/clay.h"

#include "sumo/fight/ring.h"

static const float DEPTH = 0.014f; /* of the deepest scuff */

/* A sole is an oval with a flat bottom. A foot at rest presses it in a part of the way, and a sliding one all of it. */
static const float SOLE_WIDTH = 0.075f, SOLE_LENGTH = 0.11f, SOLE_PLATEAU = 0.62f;
static const float PRINT_SHARE = 0.42f, SCUFF_SPEED = 0.6f; /* units a second */
static const float FURROWS = 125;                           /* that toes rake in a scuff: radians a unit across it */
static const float FURROW_SHARE = 0.3f;
static const float ON_TOP = 0.05f; /* a lower sole is on the side or the floor */
static const int FRESH_DEPTH = 48; /* a spot that was shallower than this counts as newly marked */

static float clay_reach(const LookState *state) { return state->ring_radius + RING_SHOULDER; }

static void press_sole(Clay *clay, const LookState *state, Vec3 sole, Vec3 forwards, float sliding) {
    float texel = 2 * clay_reach(state) / IMPRINT_SIZE, scuff = saturate_f(sliding / SCUFF_SPEED);
    int span = (int)(SOLE_LENGTH / texel) + 1;
    int column = (int)(sole.x / texel + IMPRINT_SIZE / 2.0f), row = (int)(sole.z / texel + IMPRINT_SIZE / 2.0f);
    for (int z = max_i(row - span, 0); z <= min_i(row + span, IMPRINT_SIZE - 1); z++) {
        for (int x = max_i(column - span, 0); x <= min_i(column + span, IMPRINT_SIZE - 1); x++) {
            float dx = ((float)x + 0.5f - IMPRINT_SIZE / 2.0f) * texel - sole.x;
            float dz = ((float)z + 0.5f - IMPRINT_SIZE / 2.0f) * texel - sole.z;
            float along = dx * forwards.x + dz * forwards.z, across = dx * forwards.z - dz * forwards.x;
            float level = sqrtf(square_f(along / SOLE_LENGTH) + square_f(across / SOLE_WIDTH));
            if (level >= 1) continue;
            float raked = scuff > 0 ? 1 - FURROW_SHARE * (0.5f + 0.5f * sin_f(FURROWS * across)) : 1;
            int depth = (int)(255 * smoothstep_f(1, SOLE_PLATEAU, level) * lerp_f(PRINT_SHARE, raked, scuff));
            int before = clay->depths[z][x];
            if (depth <= before) continue;
            if (before < FRESH_DEPTH) clay->since[z][x] = state->seconds;
            clay->depths[z][x] = (uint8_t)depth;
        }
    }
}

void clay_tread(Clay *clay, const LookState *state, const FightView *view) {
    for (const WrestlerView *body = view->wrestlers; body < view->wrestlers + WRESTLERS; body++) {
        for (int side = 0; side < SIDES; side++) {
            if (!body->planted[side] || fabsf(body->soles[side].y) > ON_TOP) continue;
            Vec3 toes = quat_apply(body->bones[foot_bone(side)].turn, vec3(0, 0, 1));
            press_sole(clay, state, body->soles[side], vec3_unit(vec3(toes.x, 0, toes.z + 1e-4f)), body->sliding[side]);
        }
    }
}

void clay_write(const Clay *clay, const LookState *state, Imprint *imprint) {
    imprint->reach = clay_reach(state), imprint->depth = DEPTH;
    for (int z = 0; z < IMPRINT_SIZE; z++)
        for (int x = 0; x < IMPRINT_SIZE; x++)
            imprint->texels[z][x] = clay->since[z][x] <= state->seconds ? clay->depths[z][x] : 0;
}
