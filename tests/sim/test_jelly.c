/* A block of jelly against closed-form answers. */
#include <stdlib.h>

#include "check.h"
#include "physics/jelly_contacts.h"

enum { MEMORY = 16 << 20, VERTICES = 8000 };

static const Lattice LATTICE = {.origin = {-0.25f, 0, -0.25f}, .cell = 0.0625f, .cells = {8, 8, 8}};
static const Box BLOCK = {{-0.125f, 0, -0.125f}, {0.125f, 0.5f, 0.125f}};
static const float SPACING = 0.02f;
static const JellyForces FLOATING = {.shear = 100, .bulk = 400};

static struct {
    void *memory;
    Jelly *jelly;
    Skinner skinner;
    Hull hull;
    JellyContacts contacts;
} block;

static void sample_block(const Shape *shape, ShapeBatch *batch) {
    for (int i = 0; i < batch->count; i++) {
        Vec3 p = shape_batch_point(batch, i);
        batch->distance[i] = vec3_largest(vec3_max(vec3_sub(shape->bounds.low, p), vec3_sub(p, shape->bounds.high)));
        batch->cut[i] = 0;
    }
}

static float uniform(Vec3 rest __attribute__((unused))) { return 1; }

static int make_block(void **state __attribute__((unused))) {
    block.memory = calloc(1, MEMORY);
    Arena arena = arena_over(block.memory, MEMORY);
    Shape shape = {sample_block, BLOCK};
    Voxels *voxels = voxels_create(&arena, &LATTICE);
    VoxelPart parts[MAX_PARTS];
    voxels_find_parts(voxels, &shape, 0, parts);
    block.jelly = jelly_create(&arena, &LATTICE, isa_best());
    jelly_build(block.jelly, &(JellyDef){voxels, .stiffness = uniform});
    jelly_rest(block.jelly);

    block.skinner = skinner_reserve(&arena, &LATTICE, SPACING, VERTICES);
    SkinPool pool = skin_pool_reserve(&arena, &LATTICE, VERTICES);
    block.hull = hull_reserve(&arena, block.jelly, VERTICES);
    hull_adopt(&block.hull, skin_make(&block.skinner, &pool, block.jelly, &shape, SPACING, 1), SPACING);
    hull_follow(&block.hull, &block.skinner);
    return arena.full;
}

static int free_block(void **state __attribute__((unused))) {
    free(block.memory);
    return 0;
}

static GroundSample level_floor(const void *context __attribute__((unused)), Vec3 point) {
    return (GroundSample){point.y, .normal = {0, 1, 0}};
}

static void run(JellyForces forces, int steps, bool on_floor) {
    for (int step = 0; step < steps; step++) {
        block.contacts.count = 0;
        if (on_floor) jelly_meet_ground(&block.contacts, &block.hull, &(JellyGround){.sample = level_floor});
        jelly_begin_step(block.jelly, &forces);
        for (int i = 0; i < SUBSTEPS; i++) {
            jelly_substep(block.jelly);
            jelly_solve_contacts(&block.contacts);
        }
        jelly_end_step(block.jelly);
        hull_follow(&block.hull, &block.skinner);
    }
}

/* Puts every node where `map` takes its rest position. */
static void deform(Vec3 (*map)(Vec3 rest)) {
    Jelly *jelly = block.jelly;
    jelly_rest(jelly);
    for (int i = 0; i < jelly->node_count; i++)
        jelly->position[jelly->nodes[i]] = map(jelly_node_rest(jelly, jelly->nodes[i]));
    jelly_end_step(jelly);
    hull_follow(&block.hull, &block.skinner);
}

static Vec3 unmoved(Vec3 p) { return p; }

TEST(tets_weigh_what_the_shape_does) {
    Vec3 size = box_size(BLOCK);
    /* The cells round it count for a little. */
    assert_between(block.jelly->total_mass / (size.x * size.y * size.z), 0.99, 1.12);
}

TEST(anchor_is_where_it_was_made) {
    deform(unmoved);
    for (int i = 0; i < 500; i++) {
        Vec3 rest = {0.12f * sinf((float)i), 0.001f * (float)i, 0.12f * cosf(1.7f * (float)i)};
        JellyAnchor anchor = jelly_anchor(block.jelly, rest);
        assert_near(vec3_distance(jelly_position_at(&anchor), rest), 0, 1e-6);
        for (int k = 0; k < 4; k++) assert_between(anchor.weight[k], -1e-5, 1 + 1e-5);
    }
}

TEST(falls_freely_whatever_its_inner_damping) {
    deform(unmoved);
    JellyForces forces = FLOATING;
    forces.gravity.y = -GRAVITY;
    forces.flex_damping = 20;
    run(forces, STEPS_PER_SECOND / 2, false);
    RigidMotion motion = jelly_rigid_motion(block.jelly);
    assert_near(motion.velocity.y, -GRAVITY / 2, 0.005);
    assert_near(block.jelly->rest_centre.y - motion.centre.y, GRAVITY / 8, 0.01);
    assert_near(block.jelly->min_det, 1, 1e-3);
}

TEST(push_gives_its_momentum_and_muscles_give_none) {
    deform(unmoved);
    JellyAnchor anchor = jelly_anchor(block.jelly, vec3(0.1f, 0.4f, 0.03f));
    jelly_push(&anchor, vec3(0, 0, 1e-3f));
    assert_near(jelly_velocity_at(&anchor).z, 1e-3f * jelly_inverse_mass_at(&anchor), 1e-4);
    RigidMotion before = jelly_rigid_motion(block.jelly);
    jelly_flex(block.jelly, unmoved, 1);
    assert_near(vec3_distance(jelly_rigid_motion(block.jelly).spin, before.spin), 0, 1e-4);
    run(FLOATING, 30, false);
    assert_near(jelly_rigid_motion(block.jelly).velocity.z * block.jelly->total_mass, 1e-3, 2e-5);
}

/* A bar under its own weight shortens by g L^2 / 2 E. Stable Neo-Hookean's lambda is the bulk less the shear. */
TEST(standing_block_sags_as_youngs_modulus_says) {
    deform(unmoved);
    JellyForces forces = FLOATING;
    forces.gravity.y = -GRAVITY;
    forces.flex_damping = forces.bob_damping = forces.sway_damping = 30;
    run(forces, STEPS_PER_SECOND, true);
    float lambda = forces.bulk - forces.shear,
          young = forces.shear * (3 * lambda + 2 * forces.shear) / (lambda + forces.shear);
    JellyAnchor top = jelly_anchor(block.jelly, vec3(0, 0.5f, 0)), low = jelly_anchor(block.jelly, vec3(0, 0.125f, 0));
    float shortening = 0.375f - (jelly_position_at(&top).y - jelly_position_at(&low).y);
    assert_near(shortening / (GRAVITY * square_f(0.375f) / (2 * young)), 1, 0.15);
    assert_between(block.hull.bounds.low.y, -0.003, 0.001);
}

static Vec3 squeezed(Vec3 p) { return vec3(p.x * 1.01f, p.y / 1.02f, p.z * 1.01f); }

/* Its energy is half kinetic, so it decays as exp(-rate * t), on top of what the solver loses. */
TEST(damping_takes_energy_at_its_rate) {
    float energy[2] = {0};
    for (int damped = 0; damped < 2; damped++) {
        deform(squeezed);
        JellyForces forces = {.shear = 10, .bulk = 40, .flex_damping = damped ? 4.0f : 0};
        run(forces, 45, false);
        for (int i = 0; i < 30; i++) {
            run(forces, 1, false);
            energy[damped] += jelly_kinetic_energy(block.jelly);
        }
    }
    assert_near(logf(energy[0] / energy[1]), 4 * 0.5, 0.25);
}

static Vec3 turned_inside_out(Vec3 p) { return vec3(p.x, p.y > 0.3f ? 0.6f - p.y : p.y, p.z); }

TEST(block_that_is_turned_inside_out_recovers) {
    deform(turned_inside_out);
    assert_true(block.jelly->min_det > 0);
    JellyForces forces = FLOATING;
    forces.flex_damping = 20;
    run(forces, STEPS_PER_SECOND, false);
    assert_near(block.jelly->min_det, 1, 0.02);
}

static Vec3 sheared_by_height(Vec3 p) { return vec3(p.x + p.y * p.y, p.y, p.z); }

/* Blending by tets would be off by up to a quarter of the cell's square, and its normals by the cell. */
TEST(skin_follows_a_curve_between_the_nodes) {
    deform(sheared_by_height);
    const Mesh *mesh = &block.hull.skin.mesh;
    int checked = 0;
    for (const Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        if (v->rest.y < 0.07f || v->rest.y > 0.43f || v->rest.x < 0.12f || fabsf(v->rest.z) > 0.1f) continue;
        assert_near(vec3_distance(v->position, sheared_by_height(v->rest)), 0, 1e-5);
        assert_near(vec3_distance(v->normal, vec3_unit(vec3(1, -2 * v->rest.y, 0))), 0, 1e-4);
        checked++;
    }
    assert_true(checked > 100);
}

TEST(sphere_and_ray_meet_the_deformed_face) {
    deform(sheared_by_height);
    Vec3 rest = {0.125f, 0.253f, 0.007f}, point = sheared_by_height(rest), normal = vec3_unit(vec3(1, -2 * rest.y, 0));
    JellyTouch touches[HULL_TOUCHES];
    assert_int_equal(hull_touch(&block.hull, vec3_mad(point, normal, 0.05f), 0.03f, 0.01f, touches), 0);
    for (int depth = -2; depth <= 1; depth++) {
        float gap = 0.009f * (float)depth;
        assert_int_equal(hull_touch(&block.hull, vec3_mad(point, normal, 0.03f + gap), 0.03f, 0.01f, touches), 1);
        assert_near(touches[0].separation, gap, 5e-4);
        assert_near(vec3_distance(touches[0].normal, normal), 0, 0.02);
        assert_near(vec3_distance(jelly_rest_at(&touches[0].anchor), rest), 0, 0.006);
    }
    HullHit hit = {.distance = 9};
    assert_true(hull_pick(&block.hull, (Ray){vec3_add(point, normal), vec3_neg(normal)}, &hit));
    assert_near(hit.distance, 1, 3e-4);
    assert_near(vec3_distance(hit.rest, rest), 0, 3e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tets_weigh_what_the_shape_does),
        cmocka_unit_test(anchor_is_where_it_was_made),
        cmocka_unit_test(falls_freely_whatever_its_inner_damping),
        cmocka_unit_test(push_gives_its_momentum_and_muscles_give_none),
        cmocka_unit_test(standing_block_sags_as_youngs_modulus_says),
        cmocka_unit_test(damping_takes_energy_at_its_rate),
        cmocka_unit_test(block_that_is_turned_inside_out_recovers),
        cmocka_unit_test(skin_follows_a_curve_between_the_nodes),
        cmocka_unit_test(sphere_and_ray_meet_the_deformed_face),
    };
    return cmocka_run_group_tests(tests, make_block, free_block);
}
