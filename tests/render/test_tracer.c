/* Rays against a scene: what a tracer holds, and what a sweep of exact rays meets. */
#include <stdlib.h>

#include "check.h"
#include "ray/sweep.h"
#include "scenes.h"

enum { MEMORY = 64 << 20 };

/* The caller frees the arena. */
static Tracer *tracer_of(Arena *arena, const Frame *frame, int room, int bodies) {
    *arena = arena_over(calloc(1, MEMORY), MEMORY);
    Scene *scene = ARENA_NEW(arena, Scene, 1);
    Tracer *tracer = ARENA_NEW(arena, Tracer, 1);
    scene_reserve(scene, arena, 0);
    tracer_reserve(tracer, arena, DETAIL_FINE, room);
    scene_pose(scene, frame, 0);
    bool wanted[MAX_INSTANCES] = {0};
    for (int i = 0; i < bodies; i++) wanted[i] = true;
    tracer_update(tracer, scene, wanted, wanted);
    return tracer;
}

/* Of the mesh by which the big bear is traced, or 0 if it is left out. */
static int triangles_traced(const Frame *frame, int room) {
    Arena arena;
    const Tracer *tracer = tracer_of(&arena, frame, room, 1);
    int triangles = tracer->tree_of[0] ? tracer->mesh_of[0]->triangle_count : 0;
    free(arena.base);
    return triangles;
}

TEST(candy_is_traced_at_the_finest_detail_that_fits) {
    const Frame *frame = demo_frame(0, ORBIT_NONE, NULL);
    for (Detail detail = DETAIL_COARSE; detail <= DETAIL_FINE; detail++) {
        const int triangles = frame->instances->model->level[detail]->triangle_count;
        assert_int_equal(triangles_traced(frame, triangles), triangles);
    }
    assert_int_equal(triangles_traced(frame, 100), 0);
}

static void assert_hits(const Sweep *sweep, int body, float distance) {
    for (int i = 0; i < SWEEP_RAYS; i++) {
        assert_int_equal(sweep->hits[i].body, body);
        assert_near(sweep->hits[i].at.distance, distance, 1e-4);
    }
}

/* Unit cubes at x = 0, 2, 4 and so on. A full sweep of rays starts in the middle of the first, and goes along them.
 * Cones with no spread meet candy where exact rays do. */
static void assert_all_meet(MaterialKind kind, int cubes, const bool *passed, int body, float distance) {
    Frame *frame = frame_in_even_light(1);
    frame->materials[0].kind = kind;
    for (int i = 0; i < cubes; i++)
        frame_add(frame, NULL, cube_model(), 0, affine_translation(vec3(2 * (float)i, 0, 0)));
    Arena arena;
    const Tracer *tracer = tracer_of(&arena, frame, 1 << 16, cubes);
    Sweep *sweep = ARENA_NEW(&arena, Sweep, 1);
    for (int i = 0; i < SWEEP_RAYS; i++) sweep->rays[i] = (StreamRay){{0, 0.1f, 0.2f}, FAR_AWAY, {1, 0, 0}, 0};
    LANES_PICK(isa_best(), sweep_surfaces)(tracer, sweep, SWEEP_RAYS, passed);
    assert_hits(sweep, body, distance);
    if (kind == MATERIAL_CANDY) {
        LANES_PICK(isa_best(), sweep_entries)(tracer, sweep, SWEEP_RAYS);
        assert_hits(sweep, body, distance);
    }
    free(arena.base);
}

TEST(only_glass_is_met_from_within) {
    assert_all_meet(MATERIAL_CANDY, 2, NULL, 1, 1.5f);
    assert_all_meet(MATERIAL_GLASS, 2, NULL, 0, 0.5f);
}

TEST(rays_go_through_passed_bodies) { assert_all_meet(MATERIAL_GLASS, 3, (const bool[]){true, true, false}, 2, 3.5f); }

TEST(no_ray_is_lost_when_the_list_of_crossings_fills) {
    assert_all_meet(MATERIAL_CANDY, 3 * SWEEP_CROSSINGS / SWEEP_RAYS + 1, NULL, 1, 1.5f);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(candy_is_traced_at_the_finest_detail_that_fits),
                                       cmocka_unit_test(only_glass_is_met_from_within),
                                       cmocka_unit_test(rays_go_through_passed_bodies),
                                       cmocka_unit_test(no_ray_is_lost_when_the_list_of_crossings_fills)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
