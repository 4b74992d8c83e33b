/* The shape-matching solver and its skins, with the bag's bear for a shape. */
#include <stdlib.h>

#include "bag/bears.h"
#include "check.h"
#include "hash.h"
#include "physics/squish_inner.h"
#include "skins.h"

static Arena arena;
static BagBears *bears;
static const SquishMould *mould;
static const Vec3 STILL = {0}, PAW = {-0.11f, 0.24f, 0.1f}, CHEST = {0, 0.2f, 0}, CROWN = {0, 0.47f, 0};

static int make_bears(void **state) {
    (void)state;
    size_t size = BAG_BEARS_MEMORY + 32 * SQUISH_MEMORY;
    arena = arena_over(calloc(1, size), size);
    bears = bag_bears_create(&arena, isa_best());
    mould = bag_bears_mould(bears);
    return 0;
}

static int free_bears(void **state) {
    (void)state;
    free(arena.base);
    return 0;
}

static Squish *open_floor(int substeps) {
    return squish_create(&arena, &(SquishDef){mould, 50, 0, 0, substeps, isa_best()});
}

static Squish *one_standing(int substeps) {
    Squish *squish = open_floor(substeps);
    assert_true(squish_add(squish, vec3_add(mould->centre, vec3(0, 0.002f, 0)), quat_identity(), STILL, STILL));
    return squish;
}

static void run(Squish *squish, float seconds, bool may_sleep) {
    for (int i = 0; i < steps_in(seconds); i++) squish_find_contacts(squish), squish_advance(squish, may_sleep);
}

static const Mesh *skin_of(const Squish *squish, int body) {
    return bag_bears_pose(bears, squish, body, 1, 1, (FrameNeeds){.finest = DETAIL_MEDIUM})->level[DETAIL_MEDIUM];
}

static const Mesh *rest_skin(void) { return bag_bears_rest(bears, DETAIL_MEDIUM); }
static float drawn_volume(const Squish *squish) { return mesh_volume(skin_of(squish, 0)) / mesh_volume(rest_skin()); }

/* Holds the first body's particles round a point of its rest shape. */
static SquishPinch *pinch_at(Squish *squish, int index, Vec3 rest, float radius) {
    SquishPinch *pinch = squish_pinch(squish, index);
    *pinch = (SquishPinch){.strength = 400};
    for (int i = 0; i < SQUISH_PARTICLES; i++) {
        pinch->grasp[i] = vec3_distance(mould->rest[i], rest) < radius ? 0.1f : 0;
        pinch->offset[i] = squish_particle(squish, 0, i);
    }
    return pinch;
}

/* With the feet held. */
static void pull(Squish *squish, Vec3 rest, Vec3 by) {
    pinch_at(squish, 0, STILL, 0.12f);
    SquishPinch *pinch = pinch_at(squish, 1, rest, 0.07f);
    for (int i = 1; i <= 30; i++) pinch->target = vec3_scale(by, (float)i / 30), run(squish, STEP_SECONDS, true);
    run(squish, 0.2f, true);
}

static void let_go(Squish *squish) { squish_pinch(squish, 0)->body = squish_pinch(squish, 1)->body = -1; }

/* The farthest that any particle's ball is from touching the skin, inside or out. */
static float drift(const Squish *squish) {
    const Mesh *skin = skin_of(squish, 0);
    float most = 0;
    for (int i = 0; i < SQUISH_PARTICLES; i++) {
        Vertex centre = {.position = squish_particle(squish, 0, i)};
        most = max_f(most, fabsf(skin_gap(&(Mesh){&centre, .vertex_count = 1}, skin, 1) + mould->radius[i]));
    }
    return most;
}

TEST(bear_is_half_a_unit_tall_and_48_fit_a_frame) {
    Vec3 size = box_size(mesh_bounds(bag_bears_rest(bears, DETAIL_FINE)));
    assert_near(size.y, 0.5, 0.002);
    assert_near(size.x, 0.28, 0.002);
    assert_near(box_size(mesh_bounds(bag_bears_rest(bears, DETAIL_COARSE))).y, 0.5, 0.01);
    assert_between(SQUISH_BODIES * bag_bears_rest(bears, DETAIL_COARSE)->triangle_count, 1, 1 << 16);
}

TEST(skin_stays_on_the_particles) {
    Squish *squish = one_standing(SUBSTEPS);
    assert_between(drift(squish), 0, 0.01);
    pull(squish, CROWN, vec3(0.15f, 0.03f, 0));
    assert_between(drift(squish), 0, 0.02);
}

TEST(lying_bear_keeps_its_volume_and_its_principal_extents) {
    Vec3 rest = skin_extents(rest_skin());
    Squish *squish = open_floor(SUBSTEPS);
    for (int i = 0; i < 5; i++) {
        squish_clear(squish);
        Quat turn = quat_about(vec3_heading(1.3f * (float)i, 0.4f), 1 + 0.5f * (float)i);
        assert_true(squish_add(squish, vec3(0, 0.35f, 0), turn, STILL, STILL));
        run(squish, 2.5f, true);
        Vec3 extents = skin_extents(skin_of(squish, 0));
        assert_between(box_size(mesh_bounds(skin_of(squish, 0))).y, 0.15, 0.35);
        assert_near(drawn_volume(squish), 1, 0.015);
        for (int axis = 0; axis < 3; axis++) assert_near(vec3_axis(extents, axis) / vec3_axis(rest, axis), 1, 0.03);
    }
}

TEST(skin_is_exact_at_rest_and_smooth_when_bent) {
    Squish *squish = open_floor(SUBSTEPS);
    assert_true(squish_add(squish, vec3_add(mould->centre, vec3(0, 1, 0)), quat_identity(), STILL, STILL));
    const Mesh *skin = skin_of(squish, 0);
    for (const Vertex *v = skin->vertices, *rest = rest_skin()->vertices; v < skin->vertices + skin->vertex_count;
         v++, rest++)
        assert_between(vec3_distance(v->position, vec3_add(rest->position, vec3(0, 1, 0))), 0, 1e-6);
    pull(squish, CROWN, vec3(0.2f, 0, 0.05f));
    assert_between(skin_crumple(skin_of(squish, 0), rest_skin()), 0, 0.3);
}

TEST(hard_landing_stays_above_the_floor) {
    Squish *squish = open_floor(SUBSTEPS);
    assert_true(squish_add(squish, vec3(0, 0.3f, 0), quat_about(vec3(1, 0, 0), 1.2f), vec3(0, -5, 0), STILL));
    float lowest_skin = 1, flattest = 1;
    for (int i = 0; i < 40; i++) {
        run(squish, STEP_SECONDS, true);
        assert_between(squish_body(squish, 0)->bounds.low.y, -1e-6, 1);
        lowest_skin = min_f(lowest_skin, mesh_bounds(skin_of(squish, 0)).low.y);
        flattest = min_f(flattest, drawn_volume(squish));
    }
    assert_between(lowest_skin, 0, 0.001);
    assert_between(flattest, 0.85, 1);
}

TEST(stretched_bear_thins_and_keeps_its_volume) {
    Squish *squish = one_standing(SUBSTEPS);
    pull(squish, CROWN, vec3(0, 0.14f, 0));
    assert_between(skin_extents(skin_of(squish, 0)).x / skin_extents(rest_skin()).x, 1.15, 1.4);
    assert_near(drawn_volume(squish), 1, 0.1);
}

TEST(body_is_never_added_inside_another) {
    Squish *squish = one_standing(SUBSTEPS);
    assert_false(squish_add(squish, vec3(0.15f, 0.3f, 0), quat_identity(), STILL, STILL));
    assert_false(squish_add(squish, vec3(1, 0.1f, 0), quat_identity(), STILL, STILL));
    assert_true(squish_add(squish, vec3(0.31f, 0.3f, 0), quat_identity(), STILL, STILL));
}

TEST(overlap_is_eased_apart_and_never_becomes_speed) {
    Squish *squish = open_floor(SUBSTEPS);
    for (int body = 0; body < 2; body++)
        assert_true(squish_add(squish, vec3(0, 5, 0.3f * (float)body), quat_identity(), STILL, STILL));
    for (int i = 0; i < SQUISH_PARTICLES; i++) squish->packs[0].position[i].z[1] -= 0.13f;
    squish->bodies[1].bounds.low.z -= 0.13f;
    run(squish, STEP_SECONDS, true);
    assert_between(squish_body(squish, 1)->centre.z - squish_body(squish, 0)->centre.z, 0.17, 0.176);
    run(squish, 0.3f, true);
    assert_between(squish_body(squish, 1)->centre.z - squish_body(squish, 0)->centre.z, 0.19, 0.3);
    assert_between(squish_body(squish, 1)->velocity.z - squish_body(squish, 0)->velocity.z, -0.01, 0.35);
}

TEST(collision_keeps_momentum_and_gains_no_energy) {
    Squish *squish = open_floor(SUBSTEPS);
    assert_true(squish_add(squish, vec3(0, 5, 0), quat_identity(), vec3(3, 0, 0), STILL));
    assert_true(squish_add(squish, vec3(0.4f, 5.05f, 0.03f), quat_identity(), STILL, STILL));
    run(squish, 0.4f, true);
    float first = squish_body(squish, 0)->velocity.x, second = squish_body(squish, 1)->velocity.x;
    assert_near(first + second, 3, 0.02);
    assert_between(second - first, 0, 2.4);
}

static uint64_t hash_with(SquishFeel feel) {
    Squish *squish = one_standing(SUBSTEPS);
    squish_set_feel(squish, feel);
    run(squish, 0.1f, true);
    return squish_hash(squish, 0);
}

TEST(feel_is_held_to_its_stable_range) {
    assert_true(hash_with((SquishFeel){-50, 1e9f}) == hash_with((SquishFeel){0, 1}));
    assert_true(hash_with((SquishFeel){1e9f, NAN}) == hash_with((SquishFeel){1, 0}));
    assert_false(hash_with((SquishFeel){0, 1}) == hash_with((SquishFeel){1, 0}));
}

/* How much shorter a landing makes it. */
static float squash_with(int substeps) {
    Squish *squish = one_standing(substeps);
    float lowest = 1;
    squish_push(squish, 0, vec3(0, -1.5f, 0));
    for (int i = 0; i < 20; i++)
        run(squish, STEP_SECONDS, true), lowest = min_f(lowest, squish_body(squish, 0)->centre.y);
    return mould->centre.y - lowest;
}

TEST(stiffness_does_not_depend_on_the_substep_count) {
    float usual = squash_with(SUBSTEPS);
    assert_between(usual, 0.01, 0.06);
    assert_near(squash_with(2 * SUBSTEPS) / usual, 1, 0.1);
    assert_near(squash_with(4 * SUBSTEPS) / usual, 1, 0.1);
}

/* The largest, after checking that each keeps its volume. */
static float plastic_strain(const Squish *squish) {
    float most = 0;
    for (int c = 0; c < SQUISH_CLUSTERS; c++) {
        Mat3 m = squish_plastic(squish, 0, c);
        assert_near(mat3_determinant(m), 1, 1e-4);
        m.x.x -= 1, m.y.y -= 1, m.z.z -= 1;
        most = max_f(most, sqrtf(vec3_dot(m.x, m.x) + vec3_dot(m.y, m.y) + vec3_dot(m.z, m.z)));
    }
    return most;
}

TEST(hard_pull_leaves_a_little_and_keeps_the_volume) {
    Squish *squish = one_standing(SUBSTEPS);
    pull(squish, PAW, vec3(-0.03f, 0, 0));
    assert_near(plastic_strain(squish), 0, 0);
    pull(squish, PAW, vec3(-0.2f, 0.15f, 0));
    assert_between(plastic_strain(squish), 0.03, 0.4);
    run(squish, 8, true);
    assert_between(plastic_strain(squish), 0.5, 0.60001);
    let_go(squish);
    run(squish, 3, true);
    assert_near(drawn_volume(squish), 1, 0.05);
}

/* The farthest that the skin between two rest heights trails along z, in the frame of the chest. */
static float lag_behind_chest(const Squish *squish, float low, float high) {
    Affine maps[SQUISH_CLUSTERS], frame = {0};
    float weights[SQUISH_CLUSTERS], sum = 1e-9f, lag = 0;
    squish_maps(squish, 0, 1, maps);
    squish_weights(mould, CHEST, weights);
    for (int c = 0; c < SQUISH_CLUSTERS; c++) sum += weights[c], frame = affine_lerp(frame, maps[c], weights[c] / sum);
    const Mesh *skin = skin_of(squish, 0);
    for (const Vertex *v = skin->vertices; v < skin->vertices + skin->vertex_count; v++)
        if (v->rest.y > low && v->rest.y < high)
            lag = max_f(lag, v->rest.z - affine_apply(affine_inverse(frame), v->position).z);
    return lag;
}

TEST(limbs_and_head_lag_the_torso) {
    Squish *squish = open_floor(SUBSTEPS);
    assert_true(squish_add(squish, vec3_add(mould->centre, vec3(0, 1, 0)), quat_identity(), STILL, STILL));
    SquishPinch *torso = pinch_at(squish, 0, CHEST, 0.09f);
    run(squish, 0.5f, true);
    float ears = 0, feet = 0;
    for (int i = 0; i < 8; i++) {
        torso->target.z += 0.02f;
        run(squish, STEP_SECONDS, true);
        ears = max_f(ears, lag_behind_chest(squish, 0.47f, 1));
        feet = max_f(feet, lag_behind_chest(squish, -1, 0.03f));
    }
    assert_between(ears, 0.02, 0.15);
    assert_between(feet, 0.02, 0.15);
}

TEST(friction_stops_a_bear_dead_and_lets_a_throw_travel) {
    Squish *squish = open_floor(SUBSTEPS);
    assert_true(squish_add(squish, vec3(0, 0.16f, 0), quat_about(vec3(1, 0, 0), PI / 2), vec3(0, 0, 1.4f), STILL));
    run(squish, 1, false);
    assert_between(squish_body(squish, 0)->centre.z, 0.2, 0.6);
    run(squish, 2, false);
    Vec3 before = squish_body(squish, 0)->centre;
    run(squish, 1, false);
    assert_between(vec3_distance(squish_body(squish, 0)->centre, before), 0, 1e-4);
}

TEST(change_of_shape_in_flight_moves_nothing) {
    Squish *squish = open_floor(SUBSTEPS);
    assert_true(squish_add(squish, vec3(0, 5, 0), quat_identity(), STILL, STILL));
    squish_flex(squish, 0, vec3_unit(vec3(1, 1, 0)), 1.3f);
    run(squish, 0.25f, true);
    assert_between(vec3_distance(squish_body(squish, 0)->velocity, vec3(0, -0.25f * GRAVITY, 0)), 0, 0.01);
    assert_between(skin_extents(skin_of(squish, 0)).x / skin_extents(rest_skin()).x, 1.05, 1.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bear_is_half_a_unit_tall_and_48_fit_a_frame),
        cmocka_unit_test(skin_stays_on_the_particles),
        cmocka_unit_test(lying_bear_keeps_its_volume_and_its_principal_extents),
        cmocka_unit_test(skin_is_exact_at_rest_and_smooth_when_bent),
        cmocka_unit_test(hard_landing_stays_above_the_floor),
        cmocka_unit_test(stretched_bear_thins_and_keeps_its_volume),
        cmocka_unit_test(body_is_never_added_inside_another),
        cmocka_unit_test(overlap_is_eased_apart_and_never_becomes_speed),
        cmocka_unit_test(collision_keeps_momentum_and_gains_no_energy),
        cmocka_unit_test(feel_is_held_to_its_stable_range),
        cmocka_unit_test(stiffness_does_not_depend_on_the_substep_count),
        cmocka_unit_test(hard_pull_leaves_a_little_and_keeps_the_volume),
        cmocka_unit_test(limbs_and_head_lag_the_torso),
        cmocka_unit_test(friction_stops_a_bear_dead_and_lets_a_throw_travel),
        cmocka_unit_test(change_of_shape_in_flight_moves_nothing),
    };
    return cmocka_run_group_tests(tests, make_bears, free_bears);
}
