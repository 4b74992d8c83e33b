/* A picture depends on its frame and its settings, and on nothing else. */
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "scenes.h"

static void assert_same(Shot a, Shot b) {
    size_t values = (size_t)4 * a.width * a.height;
    assert_memory_equal(a.rgba, b.rgba, values);
    assert_memory_equal(a.linear, b.linear, values * sizeof(float));
}

/* Tall enough to show the jar, and no multiple of a tile or of a vector. */
static RenderDef odd_def(Quality quality) {
    RenderDef def = def_of(quality, 67, 133);
    def.samples = quality >= QUALITY_FILM ? 2 : 1;
    return def;
}

/* Each narrower instruction set, on one thread, against the widest. */
static void assert_same_on_every_isa(const Frame *frame, RenderDef def) {
    Shot wide = shoot(frame, def);
    def.threads = 1;
    for (def.isa = ISA_BASELINE; def.isa == ISA_BASELINE || def.isa < isa_best(); def.isa++) {
        Shot narrow = shoot(frame, def);
        assert_same(wide, narrow);
        shot_free(narrow);
    }
    shot_free(wide);
}

TEST(threads_and_lanes_change_no_bit) {
    const Frame *frame = demo_frame(1.7, (Orbit){25, 0, 0.9f}, NULL);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_TRUTH; quality++) {
        RenderDef def = odd_def(quality);
        def.threads = 3;
        assert_same_on_every_isa(frame, def);
    }
}

TEST(lanes_change_no_bit_of_a_hasty_draft) {
    const Frame *frame = demo_frame(1.7, ORBIT_NONE, NULL);
    RenderDef def = odd_def(QUALITY_DRAFT);
    def.hasty = true;
    assert_same_on_every_isa(frame, def);
}

TEST(a_tray_that_tips_and_comes_home_changes_no_bit) {
    const char *const emptying = "gummy-take 1\ntoy bear\n0.1 empty\n";
    const double times[] = {0, 0.3, 0.8, 2};
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_FILM; quality++) {
        Rig rig = rig_create(odd_def(quality));
        for (int i = 0; i < 4; i++) {
            const Frame *frame = take_frame(emptying, times[i], ORBIT_NONE);
            Shot kept = rig_shoot(&rig, frame), cold = shoot(frame, rig.def);
            assert_same(kept, cold);
            shot_free(kept), shot_free(cold);
            if (i == 1) assert_same_on_every_isa(frame, rig.def);
        }
        free(rig.arena.base);
    }
}

/* Under a still camera, rain crosses tiles that were bare, and then the wall and the size change. */
TEST(kept_backdrop_changes_no_bit) {
    const char *const blue[] = {"backdrop=#406080", NULL};
    const struct {
        double seconds;
        int width;
        const char *const *settings;
    } steps[] = {{0, 300, NULL}, {1.3, 300, NULL}, {0, 300, NULL}, {0, 300, blue}, {0, 20, blue}, {0, 300, blue}};
    Rig warm = rig_create(def_of(QUALITY_DRAFT, 300, 140));
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        warm.def.width = steps[i].width;
        render_adjust(warm.renderer, &warm.def);
        const Frame *frame = demo_frame(steps[i].seconds, ORBIT_NONE, steps[i].settings);
        Shot later = rig_shoot(&warm, frame), cold = shoot(frame, warm.def);
        assert_same(later, cold);
        shot_free(later), shot_free(cold);
    }
    free(warm.arena.base);
}

/* Each step is shot three times, by when its fragments have been kept and recalled. Bears land and lie still, the tray
 * tips, the camera moves, and the jar's glass comes into the picture. */
TEST(kept_fragments_change_no_bit) {
    const char *const take = "gummy-take 1\ntoy bear\n0 pour 12\n3 empty\n";
    const struct {
        double seconds;
        Orbit orbit;
        int height;
    } steps[] = {{0, ORBIT_NONE, 200},   {1, ORBIT_NONE, 200}, {1.01, ORBIT_NONE, 200}, {2.9, ORBIT_NONE, 200},
                 {3.3, ORBIT_NONE, 200}, {0, {20, 0, 1}, 200}, {0, {20, 0, 1}, 190},    {0, {20, 0, 0.9f}, 400}};
    RenderDef def = def_of(QUALITY_DRAFT, 200, 400);
    def.keeps_fragments = true;
    Rig warm = rig_create(def);
    def.keeps_fragments = false;
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        def.height = warm.def.height = steps[i].height;
        render_adjust(warm.renderer, &warm.def);
        const Frame *frame = take_frame(take, steps[i].seconds, steps[i].orbit);
        Shot cold = shoot(frame, def);
        for (int again = 0; again < 3; again++) {
            Shot later = rig_shoot(&warm, frame);
            assert_same(later, cold);
            shot_free(later);
        }
        shot_free(cold);
    }
    free(warm.arena.base);
}

TEST(earlier_frames_and_sizes_change_no_bit) {
    const char *const other_look[] = {"colours=sour", "tray=#406080", "sugar=on", NULL};
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        RenderDef first = def_of(quality, 150, 140);
        first.hasty = quality == QUALITY_DRAFT;
        Rig warm = rig_create(first);
        shot_free(rig_shoot(&warm, demo_frame(0.5, (Orbit){-70, 20, 2}, other_look)));
        shot_free(rig_shoot(&warm, demo_frame(1.2, (Orbit){100, 0, 1}, NULL)));
        warm.def = odd_def(quality);
        render_adjust(warm.renderer, &warm.def);
        const Frame *frame = demo_frame(1.5, ORBIT_NONE, NULL);
        Shot later = rig_shoot(&warm, frame), cold = shoot(frame, warm.def);
        assert_same(later, cold);
        shot_free(later), shot_free(cold), free(warm.arena.base);
    }
}

TEST(too_small_an_arena_is_refused) {
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_TRUTH; quality++) {
        RenderDef def = odd_def(quality);
        size_t size = render_memory(&def) / 4;
        Arena arena = arena_over(calloc(1, size), size);
        assert_null(render_create(&arena, &def));
        free(arena.base);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_lanes_change_no_bit),
        cmocka_unit_test(lanes_change_no_bit_of_a_hasty_draft),
        cmocka_unit_test(a_tray_that_tips_and_comes_home_changes_no_bit),
        cmocka_unit_test(kept_backdrop_changes_no_bit),
        cmocka_unit_test(kept_fragments_change_no_bit),
        cmocka_unit_test(earlier_frames_and_sizes_change_no_bit),
        cmocka_unit_test(too_small_an_arena_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
