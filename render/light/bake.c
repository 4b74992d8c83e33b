#include "light/bake.h"

#include <string.h>

#include "hash.h"

static const float FISHEYE_HEIGHT = 0.8f; /* of the ground map's lens, against the studio's reach */

void bake_reserve(Bake *bake, Arena *arena) {
    tracer_reserve(&bake->tracer, arena, DETAIL_FINE, 2 * BAKE_VERTICES);
    bake->light = ARENA_NEW(arena, Vec4, BAKE_VERTICES);
    bake->direct = ARENA_NEW(arena, Vec4, BAKE_VERTICES);
    bake->gathered = ARENA_NEW(arena, Vec4, BAKE_VERTICES);
    bake->relight.at_home = ARENA_NEW(arena, Vec4, BAKE_VERTICES);
    bake->relight.missed = ARENA_NEW(arena, Vec4, BAKE_VERTICES);
    bake->studio = ARENA_NEW(arena, Shading, 1);
    Map ground = {ARENA_NEW(arena, Vec4, GROUND_SIZE * GROUND_SIZE), GROUND_SIZE};
    if (bake->studio) bake->studio->ground = ground;
}

/* A matte prop that moves or casts no shadow makes do with the light that each pixel works out. Metal is here only for
 * the shade and the colour that it gives the others, and passes for paint. */
static bool takes_baked_light(const Instance *instance, const Material *material) {
    if (material->kind != MATERIAL_MATTE && material->kind != MATERIAL_METAL) return material->kind == MATERIAL_GLAZED;
    return !instance->shadowless && !instance->model->level[DETAIL_FINE]->deforms;
}

/* Gives each such prop its place, and hashes all that the light depends on. */
static uint64_t lay_out(Bake *bake, const Frame *frame) {
    Studio studio = frame->studio;
    studio.turn = studio.further = 0;
    memset(studio.beams, 0, sizeof studio.beams);
    uint64_t key = hash_bytes(HASH_START, &studio, sizeof studio);
    bake->vertex_count = 0, bake->relight.carrier = -1;
    for (int i = 0; i < frame->instance_count; i++) {
        const Instance *instance = &frame->instances[i];
        const Material *material = &frame->materials[instance->material];
        const Mesh *mesh = instance->model->level[DETAIL_FINE];
        bool baked = takes_baked_light(instance, material) && bake->vertex_count + mesh->vertex_count <= BAKE_VERTICES;
        bake->first[i] = baked ? bake->vertex_count : -1;
        if (!baked) continue;
        bake->vertex_count += mesh->vertex_count;
        if (instance->carries) bake->relight.carrier = i;
        key = hash_bytes(hash_add(key, mesh->key), &instance->home, sizeof instance->home);
        key = hash_bytes(hash_add(hash_add(key, instance->carries), instance->shadowless), material,
                         offsetof(Material, candy));
    }
    return key;
}

void bake_update(Bake *bake, Scene *scene, const Frame *frame, Isa isa, int threads) {
    uint64_t key = lay_out(bake, frame);
    if (key == bake->key) return;
    bake->key = bake->light_key = key;
    scene_pose_at_home(scene, frame);
    bool baked[MAX_INSTANCES];
    for (int i = 0; i < scene->body_count; i++) baked[i] = bake->first[i] >= 0;
    tracer_update(&bake->tracer, scene, baked, baked);
    lighting_place(&bake->studio->lighting, &frame->studio, 0);
    bake->studio->lighting.maps.y = square_f(FISHEYE_HEIGHT * frame->studio.reach);
    LANES_PICK(isa, bake_trace)(bake, threads);
    if (bake->relight.carrier >= 0) LANES_PICK(isa, relight_prepare)(bake, scene);
}

void bake_follow(Bake *bake, const Scene *scene, const Lighting *lighting, Isa isa) {
    bake->floor_irradiance = vec3_add(bake->sky_irradiance, vec3_all(1e-6f));
    for (const Lamp *lamp = lighting->lamps; lamp < lighting->lamps + LAMP_COUNT; lamp++)
        bake->floor_irradiance = vec3_mad(bake->floor_irradiance, lamp_irradiance(lamp), max_f(lamp->direction.y, 0));
    if (scene->levelled && bake->relight.carrier >= 0) {
        LANES_PICK(isa, relight_apply)(bake, scene, lighting);
        bake->light_key = hash_add(bake->key, scene->posing);
    } else if (bake->light_key != bake->key) {
        memcpy(bake->light, bake->relight.at_home, (size_t)bake->vertex_count * sizeof *bake->light);
        bake->light_key = bake->key;
    }
}

static Vec4 way_of_others(const Lighting *lighting, const Lamp *left_out) {
    Vec3 sum = {0, 1e-6f, 0};
    for (const Lamp *lamp = lighting->lamps; lamp < lighting->lamps + LAMP_COUNT; lamp++)
        if (lamp != left_out)
            sum = vec3_mad(sum, vec3_of(lamp->direction), lamp_irradiance(lamp).y * max_f(lamp->direction.y, 0));
    return vec4_of(vec3_scale(vec3_level(sum), -1 / sum.y), (float)(left_out - lighting->lamps));
}

void bake_apply(const Bake *bake, const Studio *studio, Lighting *lighting) {
    float cosine = cos_f(studio->turn), sine = sin_f(studio->turn),
          scale = 0.5f / (studio->reach * (1 + studio->further));
    const Lamp *lamp = &lighting->lamps[main_lamp(lighting)];
    float share = clamp_f(lamp_irradiance(lamp).y * lamp->direction.y / bake->floor_irradiance.y, 0.01f, 0.99f);
    float slant = -1 / max_f(lamp->direction.y, 0.2f);
    lighting->main_lamp = (Vec4){1 / share, 1 / (1 - share), lamp->direction.x * slant, lamp->direction.z * slant};
    lighting->other_lamps = way_of_others(lighting, lamp);
    lighting->floor_hue = vec4_of(vec3_scale(bake->floor_irradiance, 1 / bake->floor_irradiance.y), 0);
    lighting->mean = vec4_of(bake->mean, 0);
    lighting->lean_x = vec4_of(vec3_mad(vec3_scale(bake->lean[0], cosine), bake->lean[2], sine), 0);
    lighting->lean_y = vec4_of(bake->lean[1], 0);
    lighting->lean_z = vec4_of(vec3_mad(vec3_scale(bake->lean[2], cosine), bake->lean[0], -sine), 0);
    lighting->rim = bake->rim, lighting->bank = bake->bank;
    lighting->maps = (Vec4){scale, bake->studio->lighting.maps.y, cosine, sine};
}
