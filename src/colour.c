#include "colour.h"

#include "tone_curve.h"

static float undo_curve(float shown) {
    float target = pow_f(shown, 1 / TONE_POWER) / TONE_GAIN, low = 0, high = 1;
    for (int i = 0; i < 20; i++) {
        float middle = (low + high) / 2;
        *(TONE_CURVE(middle) < target ? &low : &high) = middle;
    }
    return pow_f(2, TONE_LOWEST_STOP + TONE_STOPS * low);
}

Vec3 colour_before_tone_map(uint32_t rgb) {
    Vec3 shown = colour_unpack(rgb), graded = {TONE_INSET_R(shown), TONE_INSET_G(shown), TONE_INSET_B(shown)};
    Vec3 curved = vec3_lerp(vec3_all(TONE_LUMA(graded)), graded, 1 / TONE_SATURATION);
    Vec3 inset = {undo_curve(curved.x), undo_curve(curved.y), undo_curve(curved.z)};
    return vec3_max(vec3(TONE_OUTSET_R(inset), TONE_OUTSET_G(inset), TONE_OUTSET_B(inset)), vec3_all(0));
}
