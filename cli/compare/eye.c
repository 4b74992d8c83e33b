#include "compare/eye.h"

#include <stdlib.h>

#include "colour.h"

static const float PIXELS_A_DEGREE = 67;
static const float FEATURE_WIDTH = 0.082f; /* degrees, peak to trough of the eye's edge detector */
static const struct { float a, b; } SENSITIVITY[] = {{1, 0.0047f}, {1, 0.0053f}, {34.1f, 0.04f}, {13.5f, 0.025f}};

static float lab_curve(float t) {
    const float toe = 6.0f / 29;
    return t > toe * toe * toe ? cbrtf(t) : t / (3 * toe * toe) + 4.0f / 29;
}

/* L*a*b* with the Hunt effect: chroma counts for less in the dark. */
static Vec3 hunt_lab(Vec3 rgb) {
    Vec3 xyz = mat3_apply(TO_XYZ, rgb);
    float x = lab_curve(xyz.x), y = lab_curve(xyz.y), z = lab_curve(xyz.z), lightness = 116 * y - 16;
    return vec3(lightness, 0.01f * lightness * 500 * (x - y), 0.01f * lightness * 200 * (y - z));
}

float colour_distance(Vec3 first, Vec3 second) {
    Vec3 step = vec3_sub(hunt_lab(first), hunt_lab(second));
    return powf(fabsf(step.x) + sqrtf(step.y * step.y + step.z * step.z), COLOUR_POWER);
}

/* Scales the positive taps to a sum of 1 and the negative to -1, and returns what the positive summed to. */
static float normalise(float *taps) {
    float positive = 0, negative = 0;
    for (int i = 0; i < TAPS; i++) *(taps[i] > 0 ? &positive : &negative) += fabsf(taps[i]);
    for (int i = 0; i < TAPS; i++)
        if (taps[i] != 0) taps[i] /= taps[i] > 0 ? positive : negative;
    return positive;
}

Eye eye_create(void) {
    Eye eye = {.largest = colour_distance(vec3(0, 1, 0), vec3(0, 0, 1)), .to_rgb = mat3_inverse(TO_XYZ)};
    float deviation = 0.5f * FEATURE_WIDTH * PIXELS_A_DEGREE, sums[FILTER_COUNT];
    for (int i = 0; i < TAPS; i++) {
        float x = (float)(i - RADIUS), spread = square_f(x / deviation);
        for (int filter = 0; filter < SMOOTH; filter++)
            eye.taps[filter][i] = expf(-square_f(PI * x / PIXELS_A_DEGREE) / SENSITIVITY[filter].b);
        eye.taps[SMOOTH][i] = abs(i - RADIUS) <= FEATURE_RADIUS ? expf(-spread / 2) : 0;
        eye.taps[EDGE][i] = -x * eye.taps[SMOOTH][i];
        eye.taps[POINT][i] = (spread - 1) * eye.taps[SMOOTH][i];
    }
    for (int filter = 0; filter < FILTER_COUNT; filter++) sums[filter] = normalise(eye.taps[filter]);
    float wide = SENSITIVITY[BLUE_WIDE].a * sqrtf(PI / SENSITIVITY[BLUE_WIDE].b) * square_f(sums[BLUE_WIDE]);
    float narrow = SENSITIVITY[BLUE_NARROW].a * sqrtf(PI / SENSITIVITY[BLUE_NARROW].b) * square_f(sums[BLUE_NARROW]);
    eye.wide_share = wide / (wide + narrow);
    for (int level = 0; level <= UINT8_MAX; level++) eye.linear[level] = srgb_to_linear((float)level / UINT8_MAX);
    return eye;
}
