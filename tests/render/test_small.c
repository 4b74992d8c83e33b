/* A small picture shows what a large one does, from further away. */
#include "check.h"
#include "post/reduce.h"
#include "scenes.h"

/* Cut-outs, since they have no lens blur. */
static Shot shoot_candy(const Frame *frame, int width, int height) {
    RenderDef def = def_of(QUALITY_STANDARD, width, height);
    def.background = BACKGROUND_TRANSPARENT;
    return shoot(frame, def);
}

TEST(its_candy_is_the_mean_of_a_larger_pictures) {
    enum { WIDTH = 171, HEIGHT = 130, FACTOR = 3 };
    const Frame *frame = demo_frame(1.6, ORBIT_NONE, NULL);
    Shot small = shoot_candy(frame, WIDTH, HEIGHT), large = shoot_candy(frame, FACTOR * WIDTH, FACTOR * HEIGHT);
    int solid = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (small.linear[4 * (y * WIDTH + x) + 3] < 0.99999f) continue; /* a contact shadow is nearly opaque */
            Vec3 mean = shot_light(large, FACTOR * x + 1, FACTOR * y + 1, 1);
            assert_near(vec3_distance(shot_light(small, x, y, 0), mean), 0, 0.0001);
            solid++;
        }
    }
    assert_between(solid, 1000, WIDTH * HEIGHT);
    shot_free(small), shot_free(large);
}

TEST(the_cost_of_that_is_bounded) {
    assert_int_equal(reduce_factor(1, 1), 3);
    assert_int_equal(reduce_factor(213, 213), 3);
    assert_int_equal(reduce_factor(214, 214), 2);
    assert_int_equal(reduce_factor(320, 320), 2);
    assert_int_equal(reduce_factor(321, 321), 1);
    assert_int_equal(reduce_factor(4097, 8), 1);
}

/* The candy is black, so all that shows is its skin, under a lamp beside the camera. */
static float sugared_ball(int side) {
    Frame *frame = frame_in_even_light(0.001f);
    frame->studio.lights[frame->studio.light_count++] = (Light){0, radians(20), 1.2f, 1.2f, vec3_all(3), 0};
    frame->materials[0] = plain_candy(vec3_all(500), 1.4f);
    frame->materials[0].candy.sugar = 1;
    frame_add(frame, NULL, ball_model(), 0, (Affine){mat3_scaling(1.6f), {0, 1, 0}});
    Shot shot = shoot_candy(frame, side, side);
    float light = shot_light(shot, side / 2, side / 2, side / 5).y;
    shot_free(shot);
    return light;
}

TEST(sugar_stays_white_when_its_glints_are_too_fine_to_show) {
    assert_near(sugared_ball(55) / sugared_ball(1100), 1, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(its_candy_is_the_mean_of_a_larger_pictures),
                                       cmocka_unit_test(the_cost_of_that_is_bounded),
                                       cmocka_unit_test(sugar_stays_white_when_its_glints_are_too_fine_to_show)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
