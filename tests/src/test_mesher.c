/* The mesher and the sculpted shapes, against solids whose answers are known. */
#include "check.h"
#include "closed.h"
#include "hash.h"
#include "mesher.h"
#include "sculpt.h"

enum { VERTICES = 60000, MEMORY = 4 << 20 };

static const float RADIUS = 0.4f, TUBE = 0.12f, CELL = 0.02f;

typedef struct {
    Shape shape;
    float (*distance)(Vec3 point);
} Formula;

static void sample_formula(const Shape *shape, ShapeBatch *batch) {
    for (int i = 0; i < batch->count; i++) {
        batch->distance[i] = ((const Formula *)shape)->distance(shape_batch_point(batch, i));
        batch->cut[i] = batch->y[i] > 0;
    }
}

static float sphere(Vec3 p) { return vec3_length(p) - RADIUS; }
static float steep_sphere(Vec3 p) { return 6 * sphere(p); }
static float torus(Vec3 p) { return hypotf(hypotf(p.x, p.z) - RADIUS, p.y) - TUBE; }
static float pillar(Vec3 p) { return hypotf(p.x, p.z) - TUBE; }
/* Every corner of the grid is inside or outside at random, which meets every case of a cube. */
static float static_noise(Vec3 p) {
    if (sphere(p) > -0.2f) return CELL;
    return hash_bytes(1, &p, sizeof p) & 1 ? CELL : -CELL;
}

/* An empty mesh when the mesher fails. Each call overwrites the last. */
static Mesh mesh_in(float (*distance)(Vec3), int vertex_room, int threads) {
    static Vertex vertices[VERTICES];
    static Triangle triangles[3 * VERTICES];
    void *memory = calloc(1, MEMORY);
    Arena arena = arena_over(memory, MEMORY);
    Formula formula = {{sample_formula, {vec3_all(-0.55f), vec3_all(0.55f)}}, distance};
    Mesher *mesher = mesher_create(&arena, box_size(formula.shape.bounds), CELL, VERTICES);
    Mesh mesh = {.vertices = vertices, .triangles = triangles};
    bool done = mesher_run(mesher, &formula.shape, CELL, (MeshRoom){vertex_room, 3 * VERTICES}, threads, &mesh);
    free(memory);
    assert_int_equal(done, mesh.triangle_count > 0);
    return mesh;
}

static Mesh mesh_of(float (*distance)(Vec3)) { return mesh_in(distance, VERTICES, 1); }

TEST(sphere_is_closed_and_has_its_volume_and_normals) {
    Mesh mesh = mesh_of(sphere);
    assert_int_equal(open_edges(&mesh), 0);
    assert_int_equal(euler_number(&mesh), 2);
    assert_near(mesh_volume(&mesh) / (4 * PI / 3 * RADIUS * RADIUS * RADIUS), 1, 0.003);
    for (const Vertex *v = mesh.vertices; v < mesh.vertices + mesh.vertex_count; v++) {
        assert_near(vec3_length(v->position), RADIUS, 1e-5);
        assert_near(vec3_distance(v->normal, vec3_unit(v->position)), 0, 1e-3);
        if (fabsf(v->position.y) > CELL) assert_near(v->cut, v->position.y > 0, 0);
    }
}

TEST(torus_has_one_handle_and_its_volume) {
    Mesh mesh = mesh_of(torus);
    assert_int_equal(open_edges(&mesh), 0);
    assert_int_equal(euler_number(&mesh), 0);
    assert_near(mesh_volume(&mesh) / (2 * PI * PI * RADIUS * TUBE * TUBE), 1, 0.01);
}

TEST(noise_gives_a_closed_manifold) {
    Mesh mesh = mesh_of(static_noise);
    assert_true(mesh.triangle_count > 10000);
    assert_int_equal(open_edges(&mesh), 0);
}

TEST(field_that_overstates_its_distance_leaves_no_hole) {
    int triangles = mesh_of(sphere).triangle_count;
    assert_true(triangles > 0);
    assert_int_equal(mesh_of(steep_sphere).triangle_count, triangles);
}

TEST(shape_that_passes_its_bounds_is_closed_off) {
    Mesh mesh = mesh_of(pillar);
    assert_int_equal(open_edges(&mesh), 0);
    assert_int_equal(euler_number(&mesh), 2);
}

TEST(mesh_that_does_not_fit_is_empty) { assert_int_equal(mesh_in(sphere, 1000, 1).vertex_count, 0); }

TEST(mesh_is_the_same_on_several_threads) {
    Mesh alone = mesh_of(static_noise);
    mesh_seal(&alone);
    Mesh shared = mesh_in(static_noise, VERTICES, 3);
    mesh_seal(&shared);
    assert_int_equal(shared.key, alone.key);
}

TEST(runs_of_triangles_are_compact) {
    enum { RUN = 32 };
    Mesh mesh = mesh_of(sphere);
    int runs = mesh.triangle_count / RUN, compact = 0;
    for (int run = 0; run < runs; run++) {
        Box box = box_empty();
        for (int i = 0; i < RUN; i++)
            box = box_with(box, mesh.vertices[mesh.triangles[run * RUN + i].corner[0]].position);
        compact += vec3_largest(box_size(box)) < 10 * CELL;
    }
    assert_between(compact, 0.75 * runs, runs);
}

TEST(sculpt_mirrors_blends_cuts_and_embosses) {
    const Part parts[] = {{PART_ELLIPSOID, {0.1f, 0.05f, 0}, {0.1f, 0.1f, 0.1f}, .blend = 0.01f},
                          {PART_CAPSULE, {0.1f, 0.25f, 0}, {0.1f, 0.05f, 0}, {0.1f, 0.6f, 0}, .blend = 0.04f},
                          {PART_ELLIPSOID, {0.1f, 0.45f, 0}, {0.02f, 0.02f, 0.02f}, .blend = 0.001f, .cuts = true}};
    const Relief pad = {RELIEF_OVAL, 0.1f, 0.05f, 0.02f, 0.02f, 0.01f, .z_above = 0.05f};
    const Sculpt sculpt = {.parts = parts, .part_count = 3, .reliefs = &pad, .relief_count = 1, .floor_blend = 0.001f};
    const Vec4 answers[] = {{-0.25f, 0.05f, 0, 0.05f}, {0.1f, 0.15f, 0, -0.04f / 4}, {0.1f, 0.7f, 0, 0.05f},
                            {0.1f, 0.46f, 0, 0.01f},   {0.1f, -0.03f, 0, 0.03f},     {0.1f, 0.05f, 0.1f, -0.01f},
                            {0.1f, 0.05f, -0.1f, 0}};
    ShapeBatch batch = {0};
    for (int i = 0; i < 7; i++) shape_batch_add(&batch, vec3_of(answers[i]));
    LANES_PICK(isa_best(), sculpt_sample)(&sculpt.shape, &batch);
    for (int i = 0; i < 7; i++) assert_near(batch.distance[i], answers[i].w, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sphere_is_closed_and_has_its_volume_and_normals),
        cmocka_unit_test(torus_has_one_handle_and_its_volume),
        cmocka_unit_test(noise_gives_a_closed_manifold),
        cmocka_unit_test(field_that_overstates_its_distance_leaves_no_hole),
        cmocka_unit_test(shape_that_passes_its_bounds_is_closed_off),
        cmocka_unit_test(mesh_that_does_not_fit_is_empty),
        cmocka_unit_test(mesh_is_the_same_on_several_threads),
        cmocka_unit_test(runs_of_triangles_are_compact),
        cmocka_unit_test(sculpt_mirrors_blends_cuts_and_embosses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
