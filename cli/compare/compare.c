#include "compare/compare.h"

#include <stdlib.h>

#include "colour.h"
#include "compare/flip.h"
#include "fail.h"

/* From no error to the most, rising in lightness so that it also reads in grey. */
static const uint32_t HEAT_RAMP[] = {0x000004, 0x3b1070, 0x8c2980, 0xde4968, 0xfe9f6d, 0xfcfdbf};
static const float LEAST_HEAT = 0.6f;   /* of the ramp: a step of one level must stand out */
static const float GHOST_LIGHT = 0.25f; /* the picture shows this brightly where nothing differs */

/* NULL outside the picture. */
static const uint16_t *pixel_at(const Picture *picture, int x, int y) {
    if (x >= picture->size.width || y >= picture->size.height) return NULL;
    return picture->rgba + ((size_t)y * (size_t)picture->size.width + (size_t)x) * 4;
}

static Vec3 over_black(const uint16_t *pixel) {
    return vec3_scale(vec3(pixel[0], pixel[1], pixel[2]), (float)pixel[3] / PICTURE_WHITE / PICTURE_WHITE);
}

static bool counts(const Picture *mask, int x, int y) {
    const uint16_t *pixel = mask->rgba ? pixel_at(mask, x, y) : NULL;
    if (!pixel) return true;
    Vec3 colour = over_black(pixel);
    return min_f(colour.x, min_f(colour.y, colour.z)) > 0.5f;
}

bool mask_selects_any(const Picture *mask) {
    for (int y = 0; y < mask->size.height; y++)
        for (int x = 0; x < mask->size.width; x++)
            if (counts(mask, x, y)) return true;
    return false;
}

/* The largest step of any channel. Adds the squares of them all to `squares`. */
static int step_between(const uint16_t *a, const uint16_t *b, double *squares) {
    if (a && b && a[3] == 0 && b[3] == 0) return 0;
    int largest = 0;
    for (int c = 0; c < 4; c++) {
        int step = a && b ? abs(a[c] - b[c]) : PICTURE_WHITE;
        largest = max_i(largest, step);
        if (step) *squares += (double)step * step;
    }
    return largest;
}

static Size size_covering(Size a, Size b) { return (Size){max_i(a.width, b.width), max_i(a.height, b.height)}; }

static Difference count_steps(const Picture *a, const Picture *b, const Picture *mask) {
    Difference difference = {.size_a = a->size, .size_b = b->size, .psnr = INFINITY};
    Size size = size_covering(a->size, b->size);
    double squares = 0;
    int largest = 0;
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            const uint16_t *first = pixel_at(a, x, y), *second = pixel_at(b, x, y);
            if (!(first || second) || !counts(mask, x, y)) continue;
            int step = step_between(first, second, &squares);
            largest = max_i(largest, step);
            difference.pixels += step > 0;
            difference.counted++;
        }
    }
    difference.max = (double)largest / PICTURE_LEVEL;
    if (squares == 0) return difference;
    int channels = !size_equal(a->size, b->size) || picture_has_alpha(a) || picture_has_alpha(b) ? 4 : 3;
    difference.psnr =
        10 * log10((double)PICTURE_WHITE * PICTURE_WHITE * channels * (double)difference.counted / squares);
    return difference;
}

/* FLIP knows no alpha, so a pixel's error is the worse of those over black and over white. */
static float *flip_errors(const Picture *a, const Picture *b) {
    float *errors = NEW(float, size_area(a->size));
    flip_measure(a, b, 0, errors);
    if (picture_has_alpha(a) || picture_has_alpha(b)) flip_measure(a, b, 1, errors);
    return errors;
}

static void pool_errors(const float *errors, const Picture *mask, Difference *difference) {
    enum { BINS = 1 << 14 };
    double *weights = NEW(double, BINS + 1), sum = 0, below = 0;
    for (int y = 0; y < difference->size_a.height; y++) {
        for (int x = 0; x < difference->size_a.width; x++, errors++) {
            if (!counts(mask, x, y)) continue;
            weights[(int)(*errors * BINS)] += *errors;
            sum += *errors;
            difference->flip_max = fmax(difference->flip_max, *errors);
        }
    }
    int bin = 0;
    while (bin < BINS && (below += weights[bin]) < sum / 2) bin++;
    difference->flip = sum / (double)difference->counted;
    difference->flip_median = (double)bin / BINS;
    free(weights);
}

static Vec3 heat_colour(float heat) {
    float place = saturate_f(heat) * (COUNT_OF(HEAT_RAMP) - 1);
    int below = min_i((int)place, COUNT_OF(HEAT_RAMP) - 2);
    return vec3_lerp(colour_unpack(HEAT_RAMP[below]), colour_unpack(HEAT_RAMP[below + 1]), place - (float)below);
}

static Vec3 ghost_colour(const uint16_t *pixel) { return vec3_all(pixel ? GHOST_LIGHT * over_black(pixel).y : 0); }

static Vec3 step_colour(const uint16_t *a, const uint16_t *b) {
    double squares = 0;
    int step = a || b ? step_between(a, b, &squares) : 0;
    return step ? heat_colour(lerp_f(LEAST_HEAT, 1, sqrtf((float)step / PICTURE_WHITE))) : ghost_colour(a);
}

/* Of the FLIP errors if there are any, and otherwise of the steps. */
static HeatMap draw_heat(const Picture *a, const Picture *b, const Picture *mask, const float *errors) {
    HeatMap heat = {.size = size_covering(a->size, b->size)};
    heat.rgba = NEW(uint8_t, size_area(heat.size) * 4);
    size_t i = 0;
    for (int y = 0; y < heat.size.height; y++) {
        for (int x = 0; x < heat.size.width; x++, i++) {
            Vec3 colour = !counts(mask, x, y) ? ghost_colour(pixel_at(a, x, y))
                          : errors            ? heat_colour(errors[i])
                                              : step_colour(pixel_at(a, x, y), pixel_at(b, x, y));
            for (int c = 0; c < 3; c++)
                heat.rgba[4 * i + (size_t)c] = (uint8_t)lrintf(vec3_axis(colour, c) * UINT8_MAX);
            heat.rgba[4 * i + 3] = UINT8_MAX;
        }
    }
    return heat;
}

Difference compare_pictures(const Picture *a, const Picture *b, const Tolerance *tolerance, HeatMap *heat) {
    bool same_size = size_equal(a->size, b->size);
    const Picture *mask = same_size ? &tolerance->mask : &(Picture){0};
    Difference difference = count_steps(a, b, mask);
    /* The filters carry an error from outside a mask into it. */
    float *errors = tolerance->flip && same_size && (difference.pixels || mask->rgba) ? flip_errors(a, b) : NULL;
    if (errors) pool_errors(errors, mask, &difference);
    if (!same_size) difference.flip = difference.flip_median = difference.flip_max = 1;
    difference.equal =
        same_size && difference.pixels <= tolerance->max_pixels && difference.flip <= tolerance->threshold;
    if (heat) *heat = draw_heat(a, b, mask, errors);
    free(errors);
    return difference;
}
