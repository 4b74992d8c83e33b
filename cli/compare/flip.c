/* Every filter of the paper is a product of one across and one down, or a sum of two such. Rows are filtered across as
 * they are needed and kept in a ring, so the memory does not depend on the picture's height. */
#include "compare/flip.h"

#include <stdlib.h>
#include <string.h>

#include "colour.h"
#include "fail.h"

static const float PIXELS_A_DEGREE = 67;
static const float FEATURE_WIDTH = 0.082f; /* degrees, peak to trough of the eye's edge detector */
static const float COLOUR_POWER = 0.7f;
static const float KNEE = 0.4f, KNEE_ERROR = 0.95f; /* this share of the largest distance gives this much error */

/* Three standard deviations of the widest filter, and of the features', in pixels. */
enum { RADIUS = 10, FEATURE_RADIUS = 9, TAPS = 2 * RADIUS + 1, BLOCK = 16 };

/* The first four are the contrast sensitivity of the opponent channels; blue-yellow's is a sum of two Gaussians. */
enum { LIGHT, RED_GREEN, BLUE_WIDE, BLUE_NARROW, SMOOTH, EDGE, POINT, FILTER_COUNT };
static const struct { float a, b; } SENSITIVITY[] = {{1, 0.0047f}, {1, 0.0053f}, {34.1f, 0.04f}, {13.5f, 0.025f}};
static const int CHANNEL_OF[FILTER_COUNT] = {0, 1, 2, 2, 0, 0, 0};

enum { EDGE_X = SMOOTH, EDGE_Y, POINT_X, POINT_Y, RESPONSE_COUNT };
static const struct {
    int across, down;
} RESPONSES[RESPONSE_COUNT] = {
    {LIGHT, LIGHT}, {RED_GREEN, RED_GREEN}, {BLUE_WIDE, BLUE_WIDE}, {BLUE_NARROW, BLUE_NARROW},
    {EDGE, SMOOTH}, {SMOOTH, EDGE},         {POINT, SMOOTH},        {SMOOTH, POINT}};

/* Linear sRGB to XYZ over that of the D65 white, by columns. */
static const Mat3 TO_XYZ = {
    {0.4339499f, 0.2126729f, 0.0177566f}, {0.3762098f, 0.7151522f, 0.1094680f}, {0.1898403f, 0.0721749f, 0.8727754f}};

typedef struct {
    float taps[FILTER_COUNT][TAPS];
    float wide_share; /* of the blue-yellow filter's weight */
    float largest;    /* colour distance */
    Mat3 to_rgb;
    float linear[UINT8_MAX + 1];
} Eye;

/* One picture on its way through the filters. Rows are `stride` floats: the width, rounded up to whole blocks. */
typedef struct {
    const Picture *picture;
    float ground;
    size_t stride;
    float *opponent;  /* 3 rows, each with RADIUS copies of its end at both ends */
    float *ring;      /* TAPS rows of the picture, FILTER_COUNT rows each */
    float *responses; /* RESPONSE_COUNT rows */
} View;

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

/* HyAB, compressed. */
static float colour_distance(Vec3 first, Vec3 second) {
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

static Eye eye_create(void) {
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

static View view_create(const Picture *picture, float ground) {
    size_t stride = ((size_t)picture->size.width + BLOCK - 1) / BLOCK * BLOCK;
    return (View){.picture = picture,
                  .ground = ground,
                  .stride = stride,
                  .opponent = NEW(float, 3 * (stride + TAPS)),
                  .ring = NEW(float, stride *TAPS *FILTER_COUNT),
                  .responses = NEW(float, stride *RESPONSE_COUNT)};
}

static void view_free(View *view) {
    free(view->opponent);
    free(view->ring);
    free(view->responses);
}

static float *ring_row(const View *view, int y, int filter) {
    return view->ring + (size_t)(y % TAPS * FILTER_COUNT + filter) * view->stride;
}

/* In blocks of a fixed length, which the compiler turns into vectors. */
static void weigh(float *sums, const float *const rows[TAPS], const float taps[TAPS], size_t length) {
    for (size_t x = 0; x < length; x += BLOCK) {
        float block[BLOCK] = {0};
        for (int i = 0; i < TAPS; i++)
            for (size_t k = 0; k < BLOCK; k++) block[k] += taps[i] * rows[i][x + k];
        memcpy(sums + x, block, sizeof block);
    }
}

static float linear_value(const Eye *eye, int value, int alpha, float ground) {
    if (alpha == PICTURE_WHITE && value % PICTURE_LEVEL == 0) return eye->linear[value / PICTURE_LEVEL];
    return srgb_to_linear(lerp_f(ground, (float)value / PICTURE_WHITE, (float)alpha / PICTURE_WHITE));
}

/* The opponent channels are YyCxCz without its scales and offset, which pass through the filters unchanged. */
static void filter_across(const Eye *eye, View *view, int y) {
    int width = view->picture->size.width;
    size_t padded = view->stride + TAPS;
    const uint16_t *row = view->picture->rgba + (size_t)y * (size_t)width * 4;
    for (size_t x = 0; x < padded; x++) {
        const uint16_t *pixel = row + (size_t)clamp_i((int)x - RADIUS, 0, width - 1) * 4;
        float rgb[3];
        for (int c = 0; c < 3; c++) rgb[c] = linear_value(eye, pixel[c], pixel[3], view->ground);
        Vec3 xyz = mat3_apply(TO_XYZ, vec3(rgb[0], rgb[1], rgb[2]));
        view->opponent[x] = xyz.y;
        view->opponent[padded + x] = xyz.x - xyz.y;
        view->opponent[2 * padded + x] = xyz.y - xyz.z;
    }
    for (int filter = 0; filter < FILTER_COUNT; filter++) {
        const float *rows[TAPS];
        for (int i = 0; i < TAPS; i++) rows[i] = view->opponent + (size_t)CHANNEL_OF[filter] * padded + i;
        weigh(ring_row(view, y, filter), rows, eye->taps[filter], view->stride);
    }
}

static void filter_row(const Eye *eye, View *view, int y) {
    int last = view->picture->size.height - 1;
    for (int ahead = y ? y + RADIUS : 0; ahead <= min_i(y + RADIUS, last); ahead++) filter_across(eye, view, ahead);
    for (int response = 0; response < RESPONSE_COUNT; response++) {
        const float *rows[TAPS];
        for (int i = 0; i < TAPS; i++)
            rows[i] = ring_row(view, clamp_i(y + i - RADIUS, 0, last), RESPONSES[response].across);
        weigh(view->responses + (size_t)response * view->stride, rows, eye->taps[RESPONSES[response].down],
              view->stride);
    }
}

typedef struct {
    Vec3 rgb;
    float edge, point;
} Percept;

static Percept perceive(const Eye *eye, const View *view, int x) {
    float r[RESPONSE_COUNT];
    for (size_t i = 0; i < RESPONSE_COUNT; i++) r[i] = view->responses[i * view->stride + (size_t)x];
    float blue = lerp_f(r[BLUE_NARROW], r[BLUE_WIDE], eye->wide_share);
    Vec3 rgb = mat3_apply(eye->to_rgb, vec3(r[LIGHT] + r[RED_GREEN], r[LIGHT], r[LIGHT] - blue));
    return (Percept){.rgb = vec3_min(vec3_max(rgb, vec3_all(0)), vec3_all(1)),
                     .edge = sqrtf(square_f(r[EDGE_X]) + square_f(r[EDGE_Y])),
                     .point = sqrtf(square_f(r[POINT_X]) + square_f(r[POINT_Y]))};
}

static float error_between(const Eye *eye, Percept a, Percept b) {
    float share = colour_distance(a.rgb, b.rgb) / eye->largest;
    float colour = share < KNEE ? share / KNEE * KNEE_ERROR : lerp_f(KNEE_ERROR, 1, (share - KNEE) / (1 - KNEE));
    float feature = sqrtf(max_f(fabsf(a.edge - b.edge), fabsf(a.point - b.point)) / sqrtf(2));
    return colour > 0 ? min_f(powf(colour, 1 - feature), 1) : 0;
}

void flip_measure(const Picture *a, const Picture *b, float ground, float *errors) {
    Eye eye = eye_create();
    View first = view_create(a, ground), second = view_create(b, ground);
    for (int y = 0; y < a->size.height; y++) {
        filter_row(&eye, &first, y);
        filter_row(&eye, &second, y);
        for (int x = 0; x < a->size.width; x++, errors++)
            *errors = max_f(*errors, error_between(&eye, perceive(&eye, &first, x), perceive(&eye, &second, x)));
    }
    view_free(&first);
    view_free(&second);
}
