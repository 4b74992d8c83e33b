/* A large draft, whose smooth parts are shaded on a chequerboard. */
#include <stdlib.h>

#include "check.h"
#include "scenes.h"

enum { SIDE = 200, PIXELS = SIDE * SIDE };
static const Orbit CLOSE = {.zoom = 3};

/* A trace of sugar shows nowhere, but has every pixel of the candy shaded. */
static Shot shoot_every_pixel(Frame *frame, RenderDef def) {
    for (int i = 0; i < frame->material_count; i++) frame->materials[i].candy.sugar = 1e-9f;
    return shoot(frame, def);
}

static int pixels_apart(Shot a, Shot b, int levels) {
    int count = 0;
    for (int i = 0; i < 4 * PIXELS; i += 4) {
        int most = 0;
        for (int k = 0; k < 4; k++) most = max_i(most, abs(a.rgba[i + k] - b.rgba[i + k]));
        count += most > levels;
    }
    return count;
}

TEST(spared_pixels_are_many_and_look_like_shaded_ones) {
    const Background backgrounds[] = {BACKGROUND_SET, BACKGROUND_TRANSPARENT};
    for (int i = 0; i < 2; i++) {
        RenderDef def = def_of(QUALITY_DRAFT, SIDE, SIDE);
        def.background = backgrounds[i];
        Frame *frame = demo_frame(1.6, CLOSE, NULL);
        Shot spared = shoot(frame, def), whole = shoot_every_pixel(frame, def);
        assert_between(pixels_apart(spared, whole, 0), 0.05 * PIXELS, 0.5 * PIXELS);
        assert_between(pixels_apart(spared, whole, 24), 0, 0.0005 * PIXELS);
        shot_free(spared), shot_free(whole);
    }
}

TEST(lanes_change_no_bit) {
    const Frame *frame = demo_frame(1.6, CLOSE, NULL);
    RenderDef def = def_of(QUALITY_DRAFT, SIDE, SIDE);
    Shot wide = shoot(frame, def);
    def.isa = ISA_BASELINE;
    Shot narrow = shoot(frame, def);
    assert_memory_equal(wide.linear, narrow.linear, sizeof(float) * 4 * PIXELS);
    shot_free(wide), shot_free(narrow);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(spared_pixels_are_many_and_look_like_shaded_ones),
                                       cmocka_unit_test(lanes_change_no_bit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
