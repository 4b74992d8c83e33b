/* The filters are linear, and their slopes exact. What lies before and after them works a pixel at a time, and is
 * differenced. */
#include "critic.h"

#include "matrix.h"
#include "shade/tone.h"
#include "swatch_lanes.h"

static const float COLOUR_ROUNDING = 0.7f, FEATURE_ROUNDING = 0.004f; /* in L*a*b*, and in luminance */
static const float RESPONSE_STEP = 2e-4f, LIGHT_STEP = 0.004f;

typedef struct {
    float planes[RESPONSE_COUNT][TILE_PIXELS];
} Responses;

typedef struct {
    V3 lab;
    Vf edge, point;
} Percept;

void LANES_NAME(critic_prepare)(Critic *critic) {
    *critic = (Critic){.eye = eye_create()};
    for (int filter = 0; filter < FILTER_COUNT; filter++) {
        for (int at = 0; at < TILE; at++)
            for (int i = 0; i < TAPS; i++)
                critic->forward[filter][at * TILE + clamp_i(at + i - RADIUS, 0, TILE - 1)] +=
                    critic->eye.taps[filter][i];
        matrix_transpose(critic->back[filter], critic->forward[filter], TILE, TILE);
    }
}

LANES_INLINE Vf power(Vf x, Vf exponent) { return vf_exp2(exponent * vf_log2(vf_max(x, vf(1e-9f)))); }

LANES_INLINE Vf decode(Vf srgb) {
    return vf_select(srgb <= 0.04045f, srgb / 12.92f, power((srgb + 0.055f) / 1.055f, vf(2.4f)));
}

static V3 opponent_of(V3 light) {
    V3 shown = tone_map(v3_max(light, v3_all(vf(0))));
    V3 xyz = v3_rotate(&TO_XYZ, v3(decode(shown.x), decode(shown.y), decode(shown.z)));
    return v3(xyz.y, xyz.x - xyz.y, xyz.y - xyz.z);
}

static void sandwich(float *out, const float *left, const float *middle, const float *right) {
    float half[TILE_PIXELS];
    matrix_product(half, middle, right, TILE, TILE, TILE);
    matrix_product(out, left, half, TILE, TILE, TILE);
}

static void respond(const Critic *critic, const Swatch *picture, Responses *responses) {
    Swatch opponent;
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += LANES)
        swatch_store(&opponent, pixel, opponent_of(swatch_load(picture, pixel)));
    for (int i = 0; i < RESPONSE_COUNT; i++)
        sandwich(responses->planes[i], critic->forward[RESPONSES[i].down],
                 opponent.planes[CHANNEL_OF[RESPONSES[i].across]], critic->back[RESPONSES[i].across]);
}

LANES_INLINE Vf lab_curve(Vf t) {
    const float toe = 6.0f / 29;
    return vf_select(t > toe * toe * toe, power(t, vf(1.0f / 3)), t / (3 * toe * toe) + 4.0f / 29);
}

LANES_INLINE Percept perceive(const Eye *eye, const Vf *r) {
    Vf blue = vf_lerp(r[BLUE_NARROW], r[BLUE_WIDE], vf(eye->wide_share));
    Vf x = lab_curve(r[LIGHT] + r[RED_GREEN]), y = lab_curve(r[LIGHT]), z = lab_curve(r[LIGHT] - blue);
    Vf lightness = 116.0f * y - 16.0f;
    return (Percept){v3(lightness, lightness * 5.0f * (x - y), lightness * 2.0f * (y - z)),
                     vf_sqrt(r[EDGE_X] * r[EDGE_X] + r[EDGE_Y] * r[EDGE_Y]),
                     vf_sqrt(r[POINT_X] * r[POINT_X] + r[POINT_Y] * r[POINT_Y])};
}

static Vf error_of(const Eye *eye, const Vf *responses, const Percept *target) {
    Percept seen = perceive(eye, responses);
    V3 step = v3_sub(seen.lab, target->lab);
    const float rounding = COLOUR_ROUNDING * COLOUR_ROUNDING;
    Vf distance = vf_sqrt(step.x * step.x + rounding) + vf_sqrt(step.y * step.y + step.z * step.z + rounding);
    Vf colour = vf_min(power(distance, vf(COLOUR_POWER)) * (KNEE_ERROR / KNEE / eye->largest), vf(1));
    Vf feature = vf_max(vf_square(seen.edge - target->edge), vf_square(seen.point - target->point));
    return power(colour, 1.0f - vf_sqrt(vf_sqrt(0.5f * (feature + FEATURE_ROUNDING * FEATURE_ROUNDING))));
}

/* Replaces the responses at these pixels with the error's slopes against them. */
static Vf judge_pixels(const Eye *eye, Responses *ours, const Responses *target, int pixel, Vf counted) {
    Vf seen[RESPONSE_COUNT], wanted[RESPONSE_COUNT];
    for (int i = 0; i < RESPONSE_COUNT; i++) {
        seen[i] = vf_load(ours->planes[i] + pixel), wanted[i] = vf_load(target->planes[i] + pixel);
        vf_store(ours->planes[i] + pixel, vf(0));
    }
    if (!mask_any(counted > 0.0f)) return vf(0);
    Percept aim = perceive(eye, wanted);
    Vf error = error_of(eye, seen, &aim);
    for (int i = 0; i < RESPONSE_COUNT; i++) {
        Vf kept = seen[i];
        seen[i] += RESPONSE_STEP;
        vf_store(ours->planes[i] + pixel, (error_of(eye, seen, &aim) - error) * counted / RESPONSE_STEP);
        seen[i] = kept;
    }
    return error * counted;
}

static V3 slope_against_light(V3 light, V3 against_opponent) {
    Vf step = LIGHT_STEP * vf_max(v3_largest(light), vf(0.02f));
    Vf here = v3_dot(opponent_of(light), against_opponent);
    V3 there = v3(v3_dot(opponent_of(v3(light.x + step, light.y, light.z)), against_opponent),
                  v3_dot(opponent_of(v3(light.x, light.y + step, light.z)), against_opponent),
                  v3_dot(opponent_of(v3(light.x, light.y, light.z + step)), against_opponent));
    return v3_scale(v3_sub(there, v3_all(here)), 1.0f / step);
}

float LANES_NAME(critic_judge)(const Critic *critic, const Lesson *lesson, const Swatch *picture, Swatch *slope) {
    Responses ours, target;
    respond(critic, picture, &ours);
    respond(critic, &lesson->target, &target);
    float sum = 0;
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += LANES) {
        Vf counted = vf(0);
        for (int lane = 0; lane < LANES; lane++) counted[lane] = lesson->cone_of[pixel + lane] < 0 ? 0 : 1;
        Vf errors = judge_pixels(&critic->eye, &ours, &target, pixel, counted);
        for (int lane = 0; lane < LANES; lane++) sum += errors[lane];
    }
    *slope = (Swatch){0};
    for (int i = 0; i < RESPONSE_COUNT; i++) {
        float part[TILE_PIXELS], *channel = slope->planes[CHANNEL_OF[RESPONSES[i].across]];
        sandwich(part, critic->back[RESPONSES[i].down], ours.planes[i], critic->forward[RESPONSES[i].across]);
        for (int pixel = 0; pixel < TILE_PIXELS; pixel++) channel[pixel] += part[pixel];
    }
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += LANES)
        swatch_store(slope, pixel, slope_against_light(swatch_load(picture, pixel), swatch_load(slope, pixel)));
    return sum;
}
