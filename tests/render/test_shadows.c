/* Locked candy's shadow, by each of the ways in which it is cast. */
#include "check.h"
#include "scenes.h"

enum { SIDE = 128, MIDDLE = SIDE / 2 }; /* a unit is MIDDLE pixels */

/* A floor that is seen from above, under one lamp that is 45 degrees up in +x. Material 1 is locked candy that is red
 * below its middle and blue above. */
static Frame *lit_floor(void) {
    Frame *frame = frame_in_even_light(0.001f);
    frame->camera.target = vec3_all(0), frame->camera.elevation = radians(88);
    frame->studio.lights[frame->studio.light_count++] = (Light){PI / 2, radians(45), 0.02f, 0.02f, vec3_all(1000), 0};
    frame->materials[0].colour = vec3_all(0.5f);
    frame->materials[1] = plain_candy(vec3_all(0), 1.4f);
    Candy *candy = &frame->materials[1].candy;
    candy->bands[0] = (Band){0.01f, {0, 30, 30}, {1, 1, 1}}, candy->bands[1] = (Band){0.5f, {30, 30, 0}, {1, 1, 1}};
    candy->band_count = 2, candy->band_blend = 0.005f;
    candy->shadow_lock = candy->shadow_depth = candy->shadow_gain = 1, candy->shadow_ior = 1.02f;
    frame_add(frame, NULL, cube_model(), 0, (Affine){{{6, 0, 0}, {0, 1, 0}, {0, 0, 6}}, {0, -0.5f, 0}});
    return frame;
}

static Instance *add_ball(Frame *frame, Vec3 centre) {
    return frame_add(frame, NULL, ball_model(), 1, (Affine){mat3_scaling(0.4f), centre});
}

/* The mean difference over the floor about the picture's middle, against the light of the open floor. */
static float shadows_differ(Shot a, Shot b) {
    enum { REACH = 16 };
    float sum = 0;
    for (int y = MIDDLE - REACH; y < MIDDLE + REACH; y++)
        for (int x = MIDDLE - REACH; x < MIDDLE + REACH; x++)
            sum += vec3_distance(shot_light(a, x, y, 0), shot_light(b, x, y, 0));
    return sum / (4 * REACH * REACH * vec3_length(shot_light(a, 8, MIDDLE, 2)));
}

/* The upper ball bends the light that the lower one then colours. Whichever is listed first, the lower is met last. */
TEST(drafts_shadow_of_one_ball_behind_another_is_standards) {
    const Vec3 centres[] = {{0.6f, 0.6f, 0.05f}, {0.95f, 1.05f, -0.05f}};
    for (int first = 0; first < 2; first++) {
        Frame *frame = lit_floor();
        add_ball(frame, centres[first]), add_ball(frame, centres[1 - first]);
        Shot traced = shoot(frame, def_of(QUALITY_STANDARD, SIDE, SIDE));
        Shot draft = shoot(frame, def_of(QUALITY_DRAFT, SIDE, SIDE));
        assert_between(shadows_differ(traced, draft), 0, 0.15);
        shot_free(traced), shot_free(draft);
    }
}

/* The balls that are added cast their own shadows far from the first two's. */
TEST(a_shadow_changes_by_degrees_as_a_crowd_gathers) {
    enum { FEWEST = 7, MOST = 17 };
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        Frame *frame = lit_floor();
        add_ball(frame, vec3(0.6f, 0.6f, 0.05f)), add_ball(frame, vec3(0.95f, 1.05f, -0.05f));
        Shot shots[MOST + 1];
        for (int count = 3; count <= MOST; count++) {
            add_ball(frame, vec3(0.5f * (float)(count - 10), 0.2f, 2.5f));
            if (count >= FEWEST) shots[count] = shoot(frame, def_of(quality, SIDE, SIDE));
        }
        const float whole = shadows_differ(shots[FEWEST], shots[MOST]);
        assert_between(whole, 0.02, quality == QUALITY_DRAFT ? 1 : 0.1);
        for (int count = FEWEST; count < MOST; count++)
            assert_between(shadows_differ(shots[count], shots[count + 1]), 0, whole / 5);
        for (int count = FEWEST; count <= MOST; count++) shot_free(shots[count]);
    }
}

/* Along x, in pixels. */
static float shadows_middle(const Frame *frame, Quality quality) {
    RenderDef def = def_of(quality, SIDE, SIDE);
    def.samples = 64;
    Shot shot = shoot(frame, def);
    float depth = 0, moment = 0;
    for (int x = 0; x < SIDE; x++) {
        for (int y = MIDDLE - 20; y < MIDDLE + 20; y++) {
            float lost = shot_light(shot, MIDDLE, 8, 4).x - shot_light(shot, x, y, 0).x;
            depth += lost, moment += lost * (float)x;
        }
    }
    shot_free(shot);
    return moment / depth;
}

/* The lamp's lower part gives the floor less light, so its shadow, which is the longer, is the fainter. */
TEST(a_tall_lamps_shadow_lies_where_the_path_tracers_does) {
    Frame *frame = lit_floor();
    frame->studio.lights[0] = (Light){PI / 2, radians(38), 0.1f, radians(34), vec3_all(10), 0};
    frame->materials[1].candy.shadow_gain = 0;
    add_ball(frame, vec3(1.3f, 0.8f, 0));
    assert_near(shadows_middle(frame, QUALITY_STANDARD), shadows_middle(frame, QUALITY_TRUTH), 1.5);
}

/* Where a picture is darker than another, in pixels along y. */
static float middle_of_loss(Shot open, Shot shaded) {
    float depth = 0, moment = 0;
    for (int y = MIDDLE - 20; y < MIDDLE + 20; y++) {
        for (int x = MIDDLE - 20; x < MIDDLE + 20; x++) {
            float lost = shot_light(open, x, y, 0).x - shot_light(shaded, x, y, 0).x;
            depth += lost, moment += lost * (float)y;
        }
    }
    return moment / depth;
}

/* A small black ball stands before one side of a clear locked one, which bends that light towards its axis. */
static float shadow_through_lens(Quality quality) {
    Frame *frame = lit_floor();
    Candy *candy = &frame->materials[1].candy;
    candy->bands[0].absorption = candy->bands[1].absorption = vec3_all(0), candy->shadow_ior = 1.06f;
    frame->materials[frame->material_count++] = plain_candy(vec3_all(2000), 1.4f);
    add_ball(frame, vec3(0.7f, 0.7f, 0));
    RenderDef def = def_of(quality, SIDE, SIDE);
    def.samples = 32;
    Shot open = shoot(frame, def);
    frame_add(frame, NULL, ball_model(), frame->material_count - 1,
              (Affine){mat3_scaling(0.12f), {0.95f, 0.95f, 0.12f}});
    Shot shaded = shoot(frame, def);
    const float middle = middle_of_loss(open, shaded);
    shot_free(open), shot_free(shaded);
    return middle;
}

TEST(a_lens_moves_the_shadow_of_small_candy_that_stands_before_it) {
    const float truth = shadow_through_lens(QUALITY_TRUTH), unbent = MIDDLE + 0.12f * MIDDLE;
    assert_between(unbent - truth, 3, 8);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++)
        assert_near(shadow_through_lens(quality), truth, 1);
}

/* Against the open floor's. */
static float light_in_middle(const Frame *frame, Quality quality) {
    RenderDef def = def_of(quality, SIDE, SIDE);
    def.samples = 16;
    Shot shot = shoot(frame, def);
    const float share = shot_light(shot, MIDDLE, MIDDLE, 6).y / shot_light(shot, 8, MIDDLE, 2).y;
    shot_free(shot);
    return share;
}

/* A small, thin lens is aslant to the lamp. Its far wall turns the light back into line, where a ball's would turn it
 * further. */
TEST(light_leaves_small_candy_by_its_real_far_wall) {
    Frame *frame = lit_floor();
    frame->materials[frame->material_count++] = plain_candy(vec3_all(0), 1.4f);
    add_ball(frame, vec3(0, 0.2f, -3))->pose.linear = mat3_scaling(1.5f);
    frame_add(frame, NULL, ball_model(), frame->material_count - 1,
              (Affine){{{0.5f, 0, 0}, {0, 0.03f, 0}, {0, 0, 0.5f}}, {0.6f, 0.6f, 0}});
    const float truth = light_in_middle(frame, QUALITY_TRUTH);
    assert_near(light_in_middle(frame, QUALITY_STANDARD) / truth, 1, 0.1);
    assert_between(light_in_middle(frame, QUALITY_DRAFT) / truth, 0.4, 1); /* its field rounds so thin a shape */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drafts_shadow_of_one_ball_behind_another_is_standards),
        cmocka_unit_test(a_shadow_changes_by_degrees_as_a_crowd_gathers),
        cmocka_unit_test(a_tall_lamps_shadow_lies_where_the_path_tracers_does),
        cmocka_unit_test(a_lens_moves_the_shadow_of_small_candy_that_stands_before_it),
        cmocka_unit_test(light_leaves_small_candy_by_its_real_far_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
