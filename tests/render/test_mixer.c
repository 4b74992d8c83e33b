/* The mixers in scenes unlike any that they studied. tests/cli/test_ladder.c has one that is like them. */
#include "check.h"
#include "scenes.h"

enum { SIDE = 96 };

static void forget_candy(Frame *frame) {
    for (int i = 0; i < frame->material_count; i++) frame->materials[i].candy.sweet = SWEET_OTHER;
}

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

/* Bare candy and candy in sugar have different mixers in a draft. */
TEST(a_draft_does_not_jump_as_sugar_comes) {
    Shot shots[2];
    for (int i = 0; i < 2; i++) {
        Frame *frame = demo_frame(2.7, ORBIT_NONE, NULL);
        for (int k = 0; k < frame->material_count; k++) frame->materials[k].candy.sugar = i ? 0.5001f : 0.4999f;
        shots[i] = shoot_candy(frame, QUALITY_DRAFT);
    }
    float change = 0, light = 0;
    for (int i = 0; i < SIDE * SIDE * 4; i++)
        change += fabsf(shots[1].linear[i] - shots[0].linear[i]), light += shots[0].linear[i];
    assert_between(change / light, 0, 0.001);
    shot_free(shots[0]), shot_free(shots[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(odd_candy_in_odd_rooms_stays_near_what_was_found),
                                       cmocka_unit_test(deep_colours_have_no_negative_light),
                                       cmocka_unit_test(a_draft_does_not_jump_as_sugar_comes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
