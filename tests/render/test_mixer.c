/* The mixers in scenes unlike any that they studied. tests/cli/test_ladder.c has one that is like them. */
#include "check.h"
#include "scenes.h"

enum { SIDE = 96 };

static Shot shoot_candy(const Frame *frame, Quality rung) {
    RenderDef def = def_of(rung, SIDE, SIDE);
    def.background = BACKGROUND_TRANSPARENT;
    return shoot(frame, def);
}

/* The candy's light with the mixer, over that without. */
static float gain_of(Frame *frame, Quality rung) {
    Shot mixed = shoot_candy(frame, rung);
    forget_candy(frame);
    Shot plain = shoot_candy(frame, rung);
    float gain = vec3_length(shot_light(mixed, SIDE / 2, SIDE / 2, SIDE / 4)) /
                 vec3_length(shot_light(plain, SIDE / 2, SIDE / 2, SIDE / 4));
    shot_free(mixed), shot_free(plain);
    return gain;
}

TEST(odd_candy_in_odd_rooms_stays_near_what_was_found) {
    const char *const settings[][4] = {{"colours=#ffffff", "backdrop=#000000", "tray=#000000", NULL},
                                       {"colours=#0000ff", "backdrop=#ffffff", "tray=#ffffff", NULL},
                                       {"colours=#ff0000", "backdrop=#00ff00", "sugar=on", NULL}};
    for (Quality rung = QUALITY_DRAFT; rung <= QUALITY_STANDARD; rung++)
        for (int i = 0; i < 3; i++)
            assert_between(gain_of(demo_frame(0, (Orbit){.zoom = 3}, settings[i]), rung), 0.7, 1.4);
}

/* One of standard's terms takes white away. */
TEST(deep_colours_have_no_negative_light) {
    const char *const settings[] = {"colours=#ff0000,#0000ff", NULL};
    Shot shot = shoot_candy(demo_frame(1.6, (Orbit){.zoom = 2}, settings), QUALITY_STANDARD);
    for (int i = 0; i < SIDE * SIDE * 4; i++) assert_between(shot.linear[i], 0, 100);
    shot_free(shot);
}

/* As a share of the first one's light. Frees both. */
static float change_between(Shot first, Shot second) {
    float change = 0, light = 0;
    for (int i = 0; i < SIDE * SIDE * 4; i++)
        change += fabsf(second.linear[i] - first.linear[i]), light += first.linear[i];
    shot_free(first), shot_free(second);
    return change / light;
}

static Shot shoot_in_sugar(float sugar, Quality rung) {
    Frame *frame = demo_frame(2.7, ORBIT_NONE, NULL);
    for (int k = 0; k < frame->material_count; k++) frame->materials[k].candy.sugar = sugar;
    return shoot_candy(frame, rung);
}

/* Bare candy and candy in sugar have different mixers. */
TEST(no_rung_jumps_as_sugar_comes) {
    for (Quality rung = QUALITY_DRAFT; rung <= QUALITY_STANDARD; rung++)
        assert_between(change_between(shoot_in_sugar(0.4999f, rung), shoot_in_sugar(0.5001f, rung)), 0, 0.001);
}

TEST(candy_that_is_half_in_sugar_stays_near_what_was_found) {
    for (Quality rung = QUALITY_DRAFT; rung <= QUALITY_STANDARD; rung++) {
        Frame *frame = demo_frame(0, (Orbit){.zoom = 3}, NULL);
        frame->materials[0].candy.sugar = 0.5f;
        assert_between(gain_of(frame, rung), 0.7, 1.4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(odd_candy_in_odd_rooms_stays_near_what_was_found),
                                       cmocka_unit_test(deep_colours_have_no_negative_light),
                                       cmocka_unit_test(no_rung_jumps_as_sugar_comes),
                                       cmocka_unit_test(candy_that_is_half_in_sugar_stays_near_what_was_found)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
