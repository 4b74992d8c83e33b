/* Every filter of the paper is a product of one across and one down, or a sum of two such. Rows are filtered across as
 * they are needed and kept in a ring, so the memory does not depend on the picture's height. */
#include "compare/flip.h"

#include <stdlib.h>
#include <string.h>

#include "colour.h"
#include "compare/eye.h"
#include "fail.h"

enum { BLOCK = 16 };

/* One picture on its way through the filters. Rows are `stride` floats: the width, rounded up to whole blocks. */
typedef struct {
    const Picture *picture;
    float ground;
    size_t stride;
    float *opponent;  /* 3 rows, each with RADIUS copies of its end at both ends */
    float *ring;      /* TAPS rows of the picture, FILTER_COUNT rows each */
    float *responses; /* RESPONSE_COUNT rows */
} View;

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
