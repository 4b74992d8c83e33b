/* Range reduction and Taylor series, in double so that the float result needs no further care. */
#include "maths.h"

#include <float.h>
#include <stdint.h>
#include <string.h>

static const double LN_2 = 0.6931471805599453, HALF_PI = 1.5707963267948966;

static int nearest_int(double x) { return (int)(x < 0 ? x - 0.5 : x + 0.5); }

static float exp_of(double x) {
    if (!(x > -87)) return 0;
    if (x > 88) x = 88;
    int twos = nearest_int(x * (1 / LN_2));
    double r = x - twos * LN_2, power;
    double tail = 1.0 / 24 + r * (1.0 / 120 + r * (1.0 / 720 + r * (1.0 / 5040)));
    uint64_t bits = (uint64_t)(twos + 1023) << 52;
    memcpy(&power, &bits, sizeof power);
    return (float)(power * (1 + r * (1 + r * (0.5 + r * (1.0 / 6 + r * tail)))));
}

static double log_of(float x) {
    x = max_f(x, FLT_MIN);
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    /* Split x into 2^twos times a mantissa between sqrt(1/2) and sqrt(2). */
    int twos = (int)((bits + 0x004afb0dU) >> 23) - 127;
    bits -= (uint32_t)twos << 23;
    memcpy(&x, &bits, sizeof x);
    double s = ((double)x - 1) / ((double)x + 1), q = s * s;
    return twos * LN_2 + 2 * s * (1 + q * (1.0 / 3 + q * (0.2 + q * (1.0 / 7 + q * (1.0 / 9)))));
}

/* sin(x + quarters * pi / 2) */
static float shifted_sine(float x, int quarters) {
    double angle = (double)clamp_f(x, -1e9f, 1e9f);
    int turns = nearest_int(angle * (1 / HALF_PI));
    double r = angle - turns * HALF_PI, q = r * r;
    unsigned quadrant = (unsigned)(turns + quarters);
    double y = quadrant & 1 ? 1 - q * (0.5 - q * (1.0 / 24 - q * (1.0 / 720 - q * (1.0 / 40320 - q * (1.0 / 3628800)))))
                            : r * (1 - q * (1.0 / 6 - q * (1.0 / 120 - q * (1.0 / 5040 - q * (1.0 / 362880)))));
    return (float)(quadrant & 2 ? -y : y);
}

float exp_f(float x) { return exp_of((double)x); }
float log_f(float x) { return (float)log_of(x); }
float pow_f(float x, float y) { return x > 0 ? exp_of(log_of(x) * (double)y) : 0; }
float sin_f(float x) { return shifted_sine(x, 0); }
float cos_f(float x) { return shifted_sine(x, 1); }

float atan2_f(float y, float x) {
    double across = fabs((double)x), up = fabs((double)y);
    if (across == 0 && up == 0) return 0;
    double t = up < across ? up / across : across / up;
    for (int halving = 0; halving < 2; halving++) t /= 1 + sqrt(1 + t * t);
    double q = t * t, angle = 4 * t * (1 - q * (1.0 / 3 - q * (0.2 - q * (1.0 / 7 - q * (1.0 / 9)))));
    if (up >= across) angle = HALF_PI - angle;
    if (x < 0) angle = 2 * HALF_PI - angle;
    return (float)(y < 0 ? -angle : angle);
}
