#include "light/lights.h"

#include "light/imprint.h"

Lights *lights_create(Arena *arena, bool fine, int moving_vertices, Isa isa, int threads) {
    Lights *lights = ARENA_NEW(arena, Lights, 1);
    if (!lights) return NULL;
    lights->isa = isa, lights->threads = threads;
    scene_reserve(&lights->scene, arena, moving_vertices);
    bake_reserve(&lights->bake, arena);
    imprint_reserve(&lights->shading, arena);
    floor_reserve(&lights->floor, arena, fine);
    return arena->full ? NULL : lights;
}

void lights_pose(Lights *lights, const Frame *frame) {
    bake_update(&lights->bake, &lights->scene, frame, lights->isa, lights->threads);
    scene_pose(&lights->scene, frame, 0);
    shading_update(&lights->shading, frame);
    imprint_update(&lights->shading, &frame->imprint);
    bake_apply(&lights->bake, &frame->studio, &lights->shading.lighting);
    for (int i = 0; i < frame->instance_count; i++)
        lights->media[i] = body_medium(&lights->scene.bodies[i], &lights->shading);
}

void lights_cast(Lights *lights) {
    floor_update(&lights->floor, &lights->scene, &lights->bake, lights->media, &lights->shading, lights->isa,
                 lights->threads);
}
