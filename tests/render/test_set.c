/* The parts of the set shade and mirror one another, as the path tracer has it. */
#include "check.h"
#include "scenes.h"

enum { SIDE = 9 };

/* Narrows the view to `width` about a point, which is given in the studio's axes. */
static const Frame *close_to(Frame *frame, Vec3 point, float width) {
    Camera *camera = &frame->camera;
    camera->target = mat3_apply(mat3_yaw(frame->studio.turn), point);
    camera->spread = width / (2 * camera->distance), camera->lens_radius = 0;
    return frame;
}

static float light_of(const Frame *frame, Quality quality) {
    RenderDef def = def_of(quality, SIDE, SIDE);
    def.samples = 48;
    Shot shot = shoot(frame, def);
    float light = shot_light(shot, SIDE / 2, SIDE / 2, SIDE / 2).y;
    shot_free(shot);
    return light;
}

static void assert_like_truth(const Frame *frame) {
    float truth = light_of(frame, QUALITY_TRUTH);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++)
        assert_near(light_of(frame, quality) / truth, 1, 0.25);
}

TEST(the_trays_floor_mirrors_a_lamp_by_way_of_its_wall) {
    assert_like_truth(close_to(demo_frame(0, ORBIT_NONE, NULL), vec3(-0.63f, 0, -0.25f), 0.03f));
}

TEST(the_bags_metal_rim_shades_the_table_beside_it) {
    assert_like_truth(close_to(toy_frame("bag", 0, ORBIT_NONE, NULL), vec3(0.809f, 0, -0.96f), 0.006f));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_trays_floor_mirrors_a_lamp_by_way_of_its_wall),
                                       cmocka_unit_test(the_bags_metal_rim_shades_the_table_beside_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
