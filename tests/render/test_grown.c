/* The fast rungs, once the big bear has been fed to twice its size. */
#include "check.h"
#include "scenes.h"

enum { SIDE = 60 };

static Frame *giant_frame(Orbit orbit) {
    return take_frame("gummy-take 1\ntoy bear\n0 set colours pastel\n0 pour 60\n1.5 feed 50\n", 6, orbit);
}

static void assert_near_truth(const Frame *frame, Quality quality, float levels) {
    RenderDef def = def_of(QUALITY_TRUTH, SIDE, SIDE);
    def.samples = 64;
    Shot truth = shoot(frame, def), fast = shoot(frame, def_of(quality, SIDE, SIDE));
    assert_between(mean_difference(fast, truth), 0, levels);
    shot_free(truth), shot_free(fast);
}

/* From above, runs cross several bands. */
TEST(its_bands_keep_their_colours_and_their_glow) {
    const Frame *frame = close_to(giant_frame((Orbit){130, 35, 1}), vec3(0, 1.1f, 0), 1);
    assert_near_truth(frame, QUALITY_DRAFT, 14);
    assert_near_truth(frame, QUALITY_STANDARD, 10);
}

TEST(its_head_casts_a_shadow_beyond_the_studios_usual_reach) {
    assert_near_truth(close_to(giant_frame((Orbit){0, 20, 1}), vec3(-0.9f, 0, 1.5f), 0.3f), QUALITY_DRAFT, 5.3f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_bands_keep_their_colours_and_their_glow),
        cmocka_unit_test(its_head_casts_a_shadow_beyond_the_studios_usual_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
