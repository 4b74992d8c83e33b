#include "light/lights.h"

#include "light/clumps.h"
#include "light/imprint.h"
#include "light/neighbours.h"

Lights *lights_create(Arena *arena, bool fine, int moving_vertices, Isa isa, int threads) {
    Lights *lights = ARENA_NEW(arena, Lights, 1);
    if (!lights) return NULL;
    lights->isa = isa, lights->threads = threads;
    scene_reserve(&lights->scene, arena, moving_vertices);
    bake_reserve(&lights->bake, arena);
    imprint_reserve(&lights->shading, arena);
    floor_reserve(&lights->floor, arena, fine);
    if (fine) lights->cloud = ARENA_NEW(arena, Cloud, 1);
    fields_reserve(&lights->shading.fields, arena);
    return arena->full ? NULL : lights;
}

static Vec4 without_lamps(const Lighting *lighting) {
    Vec3 room = vec3_of(lighting->mean);
    for (int i = 0; i < LAMP_COUNT; i++) room = vec3_mad(room, lamp_irradiance(&lighting->lamps[i]), -1 / (4 * PI));
    return vec4_of(room, 0);
}

static bool any_frosted(const Frame *frame) {
    for (int i = 0; i < frame->instance_count; i++)
        if (frame->materials[frame->instances[i].material].candy.sugar > SUGAR_DUSTING) return true;
    return false;
}

void lights_pose(Lights *lights, const Frame *frame, bool level) {
    bake_update(&lights->bake, &lights->scene, frame, lights->isa, lights->threads);
    scene_level(&lights->scene, frame, level);
    scene_pose(&lights->scene, frame, 0);
    shading_update(&lights->shading, frame);
    if (lights->scene.levelled) lighting_move(&lights->shading.lighting, lights->scene.to_floor);
    if (!lights->floor.fine || any_frosted(frame)) fields_update(&lights->shading.fields, &lights->scene);
    imprint_update(&lights->shading, &frame->imprint);
    bake_follow(&lights->bake, &lights->scene, &lights->shading.lighting, lights->isa);
    bake_apply(&lights->bake, &frame->studio, &lights->shading.lighting);
    lights->shading.lighting.room = without_lamps(&lights->shading.lighting);
    for (int i = 0; i < frame->instance_count; i++)
        lights->media[i] = body_medium(&lights->scene.bodies[i], &lights->shading);
}

void lights_cast(Lights *lights, Tracer *tracer) {
    floor_update(&lights->floor, &lights->scene, &lights->bake, lights->media, &lights->shading, tracer, lights->isa,
                 lights->threads);
}

/* Candy of a kind that has no mixer asks for no hunch. */
static bool any_mixed(const Lights *lights) {
    for (int i = 0; i < lights->scene.body_count; i++)
        if (lights->shading.finishes[lights->scene.bodies[i].instance->material].outside.w > 0) return true;
    return false;
}

static bool any_metal(const Scene *scene) {
    for (int i = 0; i < scene->body_count; i++)
        if (body_is(&scene->bodies[i], MATERIAL_METAL)) return true;
    return false;
}

/* As the bag's bears grow in number, the crowd's mixer takes over from theirs. */
static void light_crowd(Lights *lights) {
    BodyMedium *media = lights->media, *end = media + lights->scene.body_count;
    int bears = 0;
    for (const BodyMedium *medium = media; medium < end; medium++) bears += medium->mixer == MIXER_BAG_BEAR;
    const float crowding = crowding_of(bears);
    if (crowding == 0) return;
    for (BodyMedium *medium = media; medium < end; medium++)
        if (medium->mixer == MIXER_BAG_BEAR) medium->mixer = lerp_f(MIXER_BAG_BEAR, MIXER_CROWD, crowding);
    LANES_PICK(lights->isa, cloud_update)(lights->cloud, &lights->scene, &lights->shading, media);
}

void lights_surround(Lights *lights, bool thorough) {
    const bool fine = lights->floor.fine, hunches = thorough && !fine && any_mixed(lights);
    if (hunches) hints_for_view(&lights->shading.hints, DRAFT_HINTS, &lights->scene.frame->camera);
    if (hunches || (thorough && any_metal(&lights->scene)))
        clumps_update(&lights->shading, &lights->scene, hunches ? lights->media : NULL);
    else
        clumps_clear(&lights->shading);
    LANES_PICK(lights->isa, neighbours_light)(&lights->scene, &lights->shading, hunches || fine, fine, lights->media);
    if (fine) light_crowd(lights);
}
