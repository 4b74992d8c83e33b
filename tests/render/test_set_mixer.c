/* The set's mixers, and the knots between which they are not asked. */
#include "check.h"
#include "scenes.h"

enum { SIDE = 96, PIXELS = SIDE * SIDE };

static const Orbit FROM_ABOVE = {.pitch = 25, .zoom = 1};

static Frame *without_mixers(Frame *frame) {
    for (int i = 0; i < frame->material_count; i++) frame->materials[i].fixture = FIXTURE_OTHER;
    return frame;
}

static Shot shoot_standard(const Frame *frame) {
    RenderDef def = def_of(QUALITY_STANDARD, SIDE, SIDE);
    def.unenlarged = true;
    return shoot(frame, def);
}

static void assert_nearer_to_truth(Frame *frame) {
    RenderDef def = def_of(QUALITY_TRUTH, SIDE, SIDE);
    def.samples = 64;
    Shot truth = shoot(frame, def), mixed = shoot_standard(frame), plain = shoot_standard(without_mixers(frame));
    assert_between(mean_difference(mixed, truth) / mean_difference(plain, truth), 0, 0.85);
    shot_free(truth), shot_free(mixed), shot_free(plain);
}

TEST(the_front_of_the_tray_and_the_wood_come_nearer_to_truth) {
    assert_nearer_to_truth(close_to(demo_frame(0, ORBIT_NONE, NULL), vec3(0.3f, 0, 0.7f), 0.4f));
}

TEST(the_bags_rim_and_its_surroundings_come_nearer_to_truth) {
    assert_nearer_to_truth(close_to(toy_frame("bag", 0, ORBIT_NONE, NULL), vec3(0.9f, 0, 0.9f), 0.5f));
}

TEST(sumos_ring_and_its_hall_come_nearer_to_truth) {
    assert_nearer_to_truth(close_to(toy_frame("sumo", 0, FROM_ABOVE, NULL), vec3(-1.5f, -0.4f, 0.8f), 1.5f));
}

static void assert_near_plain_light(Frame *frame) {
    Shot mixed = shoot_standard(frame), plain = shoot_standard(without_mixers(frame));
    assert_between(mean_difference(mixed, plain), 0, 8);
    for (int k = 0; k < 4 * PIXELS; k++) assert_between(mixed.linear[k], 0, 1000);
    shot_free(mixed), shot_free(plain);
}

/* No study has these colours, or a camera so far out. */
TEST(an_odd_set_stays_near_its_plain_light) {
    const char *const settings[][3] = {{"backdrop=#000000", "tray=#000000", NULL},
                                       {"backdrop=#ffffff", "tray=#ffffff", NULL},
                                       {"backdrop=#00ff00", "tray=#0000ff", NULL}};
    const Orbit orbits[] = {{.pitch = -20, .zoom = 0.3f}, {.pitch = 80, .zoom = 1}};
    for (int i = 0; i < 12; i++)
        assert_near_plain_light(toy_frame(i / 6 ? "bag" : "bear", 2, orbits[i % 2], settings[i / 2 % 3]));
}

/* No study has a camera so far out. */
TEST(sumos_hall_from_afar_stays_near_its_plain_light) {
    const Orbit orbits[] = {{.pitch = -20, .zoom = 0.3f}, {.pitch = 80, .zoom = 0.3f}};
    for (int i = 0; i < 2; i++) assert_near_plain_light(toy_frame("sumo", 2, orbits[i], NULL));
}

/* Listening to it has a prop shaded at every pixel. */
static void listen(const struct Paint *paint, const struct PaintWork *work, const struct Batch *batch,
                   const struct Mending *mending) {
    (void)paint, (void)work, (void)batch, (void)mending;
}

/* The view takes in the tray's outline, where wood shares its pixels. */
TEST(wood_keeps_its_grain_between_knots) {
    const Frame *frame = without_mixers(close_to(demo_frame(0, ORBIT_NONE, NULL), vec3(0.79f, -0.02f, -0.1f), 0.2f));
    RenderDef def = def_of(QUALITY_STANDARD, SIDE, SIDE);
    def.unenlarged = true, def.inspect_prop = listen;
    Shot spared = shoot_standard(frame), whole = shoot(frame, def);
    float most = 0;
    for (int i = 0; i < 4 * PIXELS; i++) most = max_f(most, fabsf(spared.linear[i] / whole.linear[i] - 1));
    assert_between(most, 1e-4, 0.06);
    shot_free(spared), shot_free(whole);
}

/* Of the differences between each pixel's light and the mean of its neighbours' in the row. */
static float graininess(Shot shot) {
    float sum = 0;
    for (const float *green = shot.linear + 5; green < shot.linear + 4 * (PIXELS - 1); green += 4)
        sum += fabsf(1 - (green[-4] + green[4]) / (2 * *green));
    return sum;
}

TEST(sand_keeps_its_grain_between_knots) {
    Frame *frame = close_to(toy_frame("sumo", 0, FROM_ABOVE, NULL), vec3(0, 0, 0.9f), 0.3f);
    overlay_clear(&frame->overlay);
    Shot spared = shoot_standard(frame), whole = shoot_standard(without_mixers(frame));
    assert_between(graininess(spared) / graininess(whole), 0.9, 1.1);
    shot_free(spared), shot_free(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_front_of_the_tray_and_the_wood_come_nearer_to_truth),
                                       cmocka_unit_test(the_bags_rim_and_its_surroundings_come_nearer_to_truth),
                                       cmocka_unit_test(sumos_ring_and_its_hall_come_nearer_to_truth),
                                       cmocka_unit_test(an_odd_set_stays_near_its_plain_light),
                                       cmocka_unit_test(sumos_hall_from_afar_stays_near_its_plain_light),
                                       cmocka_unit_test(wood_keeps_its_grain_between_knots),
                                       cmocka_unit_test(sand_keeps_its_grain_between_knots)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
