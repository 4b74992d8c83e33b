/* The field of distances, and the draft that is drawn through it. */
#include "check.h"
#include "scenes.h"
#include "shade/prelude.h"

enum { MEMORY = 10 << 20, MOST_VERTICES = 2048 };

static const Field *field_of_first_body(Fields *fields, const Frame *frame, Affine *chart) {
    static Scene scene;
    scene_pose(&scene, frame, 0);
    fields_update(fields, &scene);
    *chart = field_chart(fields->of_form, scene.bodies);
    return fields->of_form;
}

static Fields *new_fields(void) {
    static unsigned char memory[MEMORY];
    static Fields fields;
    Arena arena = arena_over(memory, sizeof memory);
    fields = (Fields){0};
    fields_reserve(&fields, &arena);
    assert_false(arena.full);
    return &fields;
}

static Frame *candy_of(const Model *model, Affine pose, float ior) {
    Frame *frame = frame_in_even_light(1);
    frame->materials[0] = plain_candy(vec3(2, 1, 0), ior);
    frame_add(frame, NULL, model, 0, pose);
    return frame;
}

static float distance_at(const Field *field, Affine chart, Vec3 point) {
    return sample_distance(field, v3_splat(affine_apply(chart, point)))[0];
}

TEST(a_balls_field_has_its_surface_and_its_normals) {
    const Vec3 centre = {3, 1, -2};
    Affine chart;
    const Field *field =
        field_of_first_body(new_fields(), candy_of(ball_model(), affine_translation(centre), 1), &chart);
    for (int i = 0; i < 50; i++) {
        Vec3 outwards = vec3_heading(2.4f * (float)i, radians(3 * (float)i - 75));
        assert_near(distance_at(field, chart, vec3_mad(centre, outwards, 0.5f)), 0, 0.012);
        assert_near(distance_at(field, chart, vec3_mad(centre, outwards, 0.4f)), -0.1, 0.02);
        V4 wall = sample_field(field, v3_splat(affine_apply(chart, vec3_mad(centre, outwards, 0.5f))));
        assert_true(vec3_dot(vec3_unit(v3_lane(v3_of(wall), 0)), outwards) > cos_f(radians(4)));
    }
}

TEST(a_field_follows_a_mesh_that_deforms_under_one_key) {
    static Vertex vertices[MOST_VERTICES];
    Mesh mesh = *ball_model()->level[DETAIL_COARSE];
    assert_true(mesh.vertex_count <= MOST_VERTICES);
    memcpy(vertices, mesh.vertices, sizeof(Vertex) * (size_t)mesh.vertex_count);
    mesh.vertices = vertices, mesh.deforms = true;
    const Model model = {{&mesh, &mesh, &mesh}};
    const Frame *frame = candy_of(&model, affine_identity(), 1);
    Fields *fields = new_fields();
    Affine chart;
    const Field *field = field_of_first_body(fields, frame, &chart);
    assert_near(distance_at(field, chart, vec3(0.5f, 0, 0)), 0, 0.012);
    for (int i = 0; i < mesh.vertex_count; i++) vertices[i].position = vec3_scale(vertices[i].position, 1.3f);
    field = field_of_first_body(fields, frame, &chart);
    assert_near(distance_at(field, chart, vec3(0.5f, 0, 0)), -0.15, 0.03);
}

/* The mean distance that its own field gives to the vertices of one of the bag's bears, in its radii. */
static float miss_among(const char *bears) {
    const Frame *frame = toy_frame("bag", 0, (Orbit){.zoom = 1}, (const char *[]){bears, NULL});
    static Scene scene;
    Fields *fields = new_fields();
    scene_pose(&scene, frame, 0);
    fields_update(fields, &scene);
    const Body *bear = scene.bodies;
    while (!body_is(bear, MATERIAL_CANDY)) bear++;
    const Field *field = &fields->of_form[bear->form - scene.forms];
    const Mesh *mesh = &bear->form->level[DETAIL_COARSE];
    float sum = 0;
    for (const Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        sum += fabsf(distance_at(field, field_chart(field, bear), affine_apply(bear->pose, v->position)));
    return sum * bear->scale / bear->radius / (float)mesh->vertex_count;
}

TEST(a_few_soft_bears_have_truer_fields_than_a_crowd) {
    assert_between(miss_among("bears=4") / miss_among("bears=48"), 0, 0.6);
}

/* No ball of the same size is this deep one way and this shallow the other. */
TEST(draft_finds_the_far_wall_of_an_egg_from_either_side) {
    const float depths[] = {0.8f, 1.6f};
    for (int i = 0; i < 2; i++) {
        Affine pose = {{{depths[1 - i], 0, 0}, {0, 0.8f, 0}, {0, 0, depths[i]}}, {0, 1, 0}};
        Shot shot = shoot(candy_of(ball_model(), pose, 1), def_of(QUALITY_DRAFT, 63, 63));
        Vec3 light = shot_light(shot, 31, 31, 0);
        assert_near(-log_f(light.y / light.z), depths[i], 0.06);
        shot_free(shot);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_balls_field_has_its_surface_and_its_normals),
        cmocka_unit_test(a_field_follows_a_mesh_that_deforms_under_one_key),
        cmocka_unit_test(a_few_soft_bears_have_truer_fields_than_a_crowd),
        cmocka_unit_test(draft_finds_the_far_wall_of_an_egg_from_either_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
