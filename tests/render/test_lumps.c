/* The candy that a draft's cone meets in the open air. */
#include "check.h"
#include "light/lights.h"
#include "ray/media_gather.h"
#include "scenes.h"
#include "shade/screen.h"

enum { NO_BODY_OF_ITS_OWN = -1 };
static const Vec3 AWAY = {0, 0, -1};

static const Lights *lights_of(const Frame *frame) {
    static unsigned char memory[40 << 20];
    memset(memory, 0, sizeof memory);
    Arena arena = arena_over(memory, sizeof memory);
    Lights *lights = lights_create(&arena, false, 0, ISA_BASELINE, 1);
    lights_pose(lights, frame, true), lights_cast(lights, NULL), lights_surround(lights, true);
    return lights;
}

/* Red candy, and then green. */
static Frame *empty_frame(void) {
    Frame *frame = frame_in_even_light(1);
    frame->materials[0] = plain_candy(vec3(0, 30, 30), 1.4f);
    frame->materials[1] = plain_candy(vec3(30, 0, 30), 1.4f);
    frame->materials[0].candy.sweet = frame->materials[1].candy.sweet = SWEET_SMALL_BEAR;
    return frame;
}

static Screen look(const Lights *lights, int body, Vec3 origin, Vec3 direction) {
    const Company company = {.body = (float)body, .first_clump = body < 0 ? 0 : (int)lights->media[body].first_clump};
    return others_along(&lights->shading, company, v3_splat(origin), (Exit){.direction = v3_splat(direction)});
}

static float open_from(const Lights *lights, Vec3 origin) {
    return look(lights, NO_BODY_OF_ITS_OWN, origin, AWAY).open[0];
}

TEST(a_lump_has_the_shape_and_the_slant_of_its_candy) {
    Frame *frame = empty_frame();
    frame_add(frame, NULL, ball_model(), 0, (Affine){{{1, 1, 0}, {-0.2f, 0.2f, 0}, {0, 0, 0.3f}}, {0, 1, 0}});
    const Lights *lights = lights_of(frame);
    assert_between(open_from(lights, vec3(0.3f, 1.3f, 0.4f)), 0, 0.2);
    assert_near(open_from(lights, vec3(-0.3f, 1.3f, 0.4f)), 1, 0);
    assert_near(open_from(lights, vec3(0.7f, 1.7f, 0.4f)), 1, 0);
}

TEST(a_cone_passes_its_own_body_and_scenery_and_what_lies_behind_it) {
    const Vec3 origin = {0, 1, 1};
    Frame *frame = empty_frame();
    Instance *ball = frame_add(frame, NULL, ball_model(), 0, affine_translation(vec3(0, 1, 0)));
    const Lights *lights = lights_of(frame);
    assert_between(open_from(lights, origin), 0, 0.2);
    assert_near(look(lights, 0, origin, AWAY).open[0], 1, 0);
    assert_near(look(lights, NO_BODY_OF_ITS_OWN, origin, vec3_neg(AWAY)).open[0], 1, 0);
    ball->shadowless = true;
    assert_near(open_from(lights_of(frame), origin), 1, 0);
}

TEST(the_nearer_of_two_gives_the_colour) {
    Frame *frame = empty_frame();
    for (int i = 0; i < 2; i++) frame_add(frame, NULL, ball_model(), i, affine_translation(vec3(0, 1, -(float)i)));
    const Lights *lights = lights_of(frame);
    const Vec3 red_first = v3_lane(look(lights, NO_BODY_OF_ITS_OWN, vec3(0, 1, 0.7f), AWAY).colour, 0);
    const Vec3 green_first = v3_lane(look(lights, NO_BODY_OF_ITS_OWN, vec3(0, 1, -1.7f), vec3_neg(AWAY)).colour, 0);
    assert_between(red_first.y / red_first.x, 0, 0.1);
    assert_between(green_first.x / green_first.y, 0, 0.1);
}

static Vec3 place_in_wall(int i) {
    const int shuffled = i * 77 % MAX_INSTANCES, row = shuffled / 32;
    return vec3(0.1f * (float)(shuffled % 32), 0.1f * (float)(row + 1), 0);
}

TEST(all_that_the_table_holds_are_met_and_the_rest_are_left_out) {
    Frame *frame = empty_frame();
    for (int i = 0; i < MAX_INSTANCES; i++)
        frame_add(frame, NULL, ball_model(), 0, (Affine){mat3_scaling(0.08f), place_in_wall(i)});
    const Lights *lights = lights_of(frame);
    for (int i = 0; i < MAX_INSTANCES; i++) {
        const float open = open_from(lights, vec3_mad(place_in_wall(i), AWAY, -0.06f));
        assert_near(open, i < CLUMP_COUNT * CLUMP_LUMPS ? 0.1 : 1, 0.05);
    }
}

/* How much of a cone from body 0 is left by a ball ahead, when so many others stand 1 away at its sides and back. */
static float open_in_a_ring(int others, float ahead) {
    const Vec3 middle = {0, 1, 0};
    const Mat3 size = mat3_scaling(0.3f);
    Frame *frame = empty_frame();
    frame_add(frame, NULL, ball_model(), 0, (Affine){size, middle});
    frame_add(frame, NULL, ball_model(), 0, (Affine){size, vec3_mad(middle, AWAY, ahead)});
    for (int i = 0; i < others; i++)
        frame_add(frame, NULL, ball_model(), 0,
                  (Affine){size, vec3_add(middle, vec3_heading(3 * ((float)i / (float)others - 0.5f), 0))});
    return look(lights_of(frame), 0, middle, AWAY).open[0];
}

TEST(a_small_body_looks_only_at_the_nearest_and_the_last_of_those_fades) {
    const int most = NEAR_CLUMPS * CLUMP_LUMPS;
    assert_between(open_in_a_ring(most - 1, 1.1f), 0, 0.3);
    assert_near(open_in_a_ring(most, 1.1f), 1, 0);
    float last = 1;
    for (int step = 0; step < 15; step++) {
        const float open = open_in_a_ring(most, 1.02f - 0.01f * (float)step);
        assert_between(last - open, 0, 0.15);
        last = open;
    }
    assert_between(last, 0, 0.3);
}

TEST(only_a_few_soft_bears_look_at_every_lump) {
    const char *const casts[] = {"bears=8", "bears=9"};
    for (int crowded = 0; crowded < 2; crowded++) {
        const Lights *lights =
            lights_of(toy_frame("bag", 0, (Orbit){.zoom = 1}, (const char *[]){casts[crowded], NULL}));
        assert_int_equal(lights->shading.lump_rows, CLUMP_COUNT + crowded * 9 * NEAR_CLUMPS);
    }
}

TEST(there_are_no_lumps_where_nothing_would_look_at_them) {
    Frame *frame = toy_frame("sumo", 0.5, ORBIT_NONE, NULL);
    assert_true(lights_of(frame)->shading.lumps[0][0].w > 0);
    forget_candy(frame);
    assert_near(lights_of(frame)->shading.lumps[0][0].w, 0, 0);
}

TEST(candy_that_shrinks_away_leaves_only_finite_numbers) {
    static Vertex vertices[2048];
    const Mesh *ball = ball_model()->level[DETAIL_COARSE];
    Mesh mesh = *ball;
    mesh.vertices = vertices, mesh.deforms = true;
    const Model soft = {{&mesh, &mesh, &mesh}};
    for (int halvings = 4; halvings < 32; halvings += 3) {
        const float size = ldexpf(1, -halvings);
        for (int i = 0; i < ball->vertex_count; i++) {
            vertices[i] = ball->vertices[i];
            vertices[i].position = vec3_mad(vec3(1.3f, 1, 0.9f), ball->vertices[i].position, size);
        }
        Frame *frame = empty_frame();
        frame_add(frame, NULL, &soft, 0, affine_identity());
        frame_add(frame, NULL, ball_model(), 0, (Affine){mat3_scaling(size), {0, 1, 0}});
        const Shading *shading = &lights_of(frame)->shading;
        for (int row = 0; row < shading->lump_rows; row++)
            for (const Vec4 *texel = shading->lumps[row]; texel < shading->lumps[row] + CLUMP_TEXELS; texel++)
                assert_true(isfinite(texel->x + texel->y + texel->z + texel->w));
    }
}

TEST(the_big_bear_is_red_at_its_feet_and_blue_at_its_face) {
    const Lights *lights = lights_of(demo_frame(0, (Orbit){.zoom = 1}, NULL));
    const Vec3 feet = v3_lane(look(lights, NO_BODY_OF_ITS_OWN, vec3(0, 0.06f, 0.3f), AWAY).colour, 0);
    const Vec3 face = v3_lane(look(lights, NO_BODY_OF_ITS_OWN, vec3(0, 0.72f, 0.3f), AWAY).colour, 0);
    assert_between(feet.z / feet.x, 0, 0.2);
    assert_between(face.x / face.z, 0, 0.2);
}

/* For a cone that sets out from just before the big bear's face. */
static Screen own_from_face(const Lights *lights, Vec3 direction) {
    const Body *bear = lights->scene.bodies;
    const Field *field = &lights->shading.fields.of_form[bear->form - lights->scene.forms];
    const Crossing run = {.column = vf(0.72f * lights->media->columns)};
    return own_along(&lights->shading, &lights->shading.finishes[bear->instance->material], field,
                     chart_of(field, bear, v3_splat(vec3(0, 0.72f, 0.35f))), medium_gather(lights->media, vi(0)), run,
                     (Exit){.direction = v3_splat(direction)});
}

TEST(a_cone_meets_its_own_body_again_only_if_it_heads_for_it) {
    const Lights *lights = lights_of(demo_frame(0, (Orbit){.zoom = 1}, NULL));
    const Screen back_in = own_from_face(lights, AWAY);
    assert_between(back_in.open[0], 0, 0.1);
    assert_between(back_in.colour.x[0] / back_in.colour.z[0], 0, 0.2);
    assert_between(own_from_face(lights, vec3_neg(AWAY)).open[0], 0.95, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lump_has_the_shape_and_the_slant_of_its_candy),
        cmocka_unit_test(a_cone_passes_its_own_body_and_scenery_and_what_lies_behind_it),
        cmocka_unit_test(the_nearer_of_two_gives_the_colour),
        cmocka_unit_test(all_that_the_table_holds_are_met_and_the_rest_are_left_out),
        cmocka_unit_test(a_small_body_looks_only_at_the_nearest_and_the_last_of_those_fades),
        cmocka_unit_test(only_a_few_soft_bears_look_at_every_lump),
        cmocka_unit_test(there_are_no_lumps_where_nothing_would_look_at_them),
        cmocka_unit_test(candy_that_shrinks_away_leaves_only_finite_numbers),
        cmocka_unit_test(the_big_bear_is_red_at_its_feet_and_blue_at_its_face),
        cmocka_unit_test(a_cone_meets_its_own_body_again_only_if_it_heads_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
