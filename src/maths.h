/* Scalar maths that gives the same bits on every target. Of libm, the core may call only sqrt and the exact functions
 * (fabs, floor, ceil, copysign); the rest is built here from +, -, * and /. */
#pragma once

#include <math.h>

#define PI 3.14159265358979323846f

static inline float min_f(float a, float b) { return a < b ? a : b; }
static inline float max_f(float a, float b) { return a > b ? a : b; }
/* NaN gives `low`. */
static inline float clamp_f(float x, float low, float high) { return min_f(max_f(x, low), high); }
static inline float saturate_f(float x) { return clamp_f(x, 0, 1); }
static inline float lerp_f(float a, float b, float t) { return a + (b - a) * t; }
static inline float square_f(float x) { return x * x; }
static inline float radians(float degrees) { return degrees * (PI / 180); }
static inline float smoothstep_f(float from, float to, float x) {
    float t = saturate_f((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static inline int min_i(int a, int b) { return a < b ? a : b; }
static inline int max_i(int a, int b) { return a > b ? a : b; }
static inline int clamp_i(int x, int low, int high) { return min_i(max_i(x, low), high); }

/* Each is good to about the last bit of a float. */
float exp_f(float x);          /* exactly 0 below -87, and held at exp(88) above 88 */
float log_f(float x);          /* x below the smallest normal float counts as that float */
float pow_f(float x, float y); /* 0 for x <= 0 */
float sin_f(float x);          /* |x| up to 1e6 */
float cos_f(float x);
float atan2_f(float y, float x);

static inline float tan_f(float x) { return sin_f(x) / cos_f(x); }
static inline float acos_f(float x) { return atan2_f(sqrtf(max_f(1 - x * x, 0)), x); }
