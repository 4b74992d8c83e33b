#include "light/floor.h"

#include "parallel.h"

/* Texels a side. */
enum { FINE_GROUND = 384, SOFT_GROUND = 64, ROUGH_GROUND = 128, ROUGH_SHADOW = 256, SPARSE_SHADOW = 192 };

/* A fine floor has a LampView in place of the close patches. */
static const SurfelCells FINE_CELLS = {.rigid = 10, .soft = 40, .small = 10};
static const SurfelCells ROUGH_CELLS = {.rigid = 6, .soft = 32, .small = 4, .close = 8};

static void reserve_layer(FloorLayer *layer, Arena *arena, int size, int levels) {
    pyramid_reserve(&layer->pyramid, arena, size, levels);
    layer->overlap = ARENA_NEW(arena, Vec4, OVERLAP_SIZE * OVERLAP_SIZE);
    layer->lit = ARENA_NEW(arena, int32_t, MAX_SURFELS + MAX_LANES);
}

void floor_reserve(Floor *floor, Arena *arena, bool fine) {
    floor->fine = fine;
    surfels_reserve(&floor->surfels, arena, fine ? FINE_CELLS : ROUGH_CELLS);
    reserve_layer(&floor->shadow, arena, fine ? LAMP_VIEW_SIDE : ROUGH_SHADOW, fine ? 8 : 7);
    floor->shadow.pyramid.crisp = true;
    pyramid_reserve(&floor->others, arena, floor->shadow.pyramid.levels[1].size, floor->shadow.pyramid.count - 1);
    reserve_layer(&floor->mirror, arena, fine ? 256 : 128, 6);
    pyramid_reserve(&floor->filter, arena, fine ? 128 : 64, fine ? 7 : 6);
    floor->bends = ARENA_NEW(arena, Vec4, OVERLAP_SIZE * OVERLAP_SIZE);
    floor->gaps = (Map){ARENA_NEW(arena, Vec4, GAP_SIZE * GAP_SIZE), GAP_SIZE};
    if (fine) {
        floor->sweep = ARENA_NEW(arena, Sweep, 1);
        floor->soft_ground = (Map){ARENA_NEW(arena, Vec4, SOFT_GROUND * SOFT_GROUND), SOFT_GROUND};
        floor->lamp_view = lamp_view_create(arena);
    }
    int side = fine ? FINE_GROUND : ROUGH_GROUND;
    floor->ground = (Map){ARENA_NEW(arena, Vec4, side * side), side};
}

typedef struct {
    Floor *floor;
    Isa isa;
} Job;

static void draw_layer(void *context, int layer, int worker) {
    const Job *job = context;
    (void)worker;
    (layer ? LANES_PICK(job->isa, floor_draw_mirror) : LANES_PICK(job->isa, floor_draw_shadow))(job->floor);
}

static void size_maps(Floor *floor) {
    if (floor->fine) {
        /* Only a traced shadow is crisp enough to need the whole of the ground map. */
        floor->ground.size = floor->traced_share > 0 ? FINE_GROUND : FINE_GROUND / 2;
        return;
    }
    /* Sparse patches show no more on a crisp map, and a page that has them is short of time to send it to the GPU. */
    const bool sparse = floor->surfels.sparse;
    const int side = sparse ? SPARSE_SHADOW : ROUGH_SHADOW, levels = sparse ? 6 : 7;
    pyramid_resize(&floor->shadow.pyramid, side, levels), pyramid_resize(&floor->others, side / 2, levels - 1);
    floor->shadow.pyramid.crisp = !sparse;
}

/* Rays go into the large candy only if it is all locked. They come out of any candy that is not locked. */
static void prepare_rays(Floor *floor, const Scene *scene, Tracer *tracer) {
    bool casting[MAX_INSTANCES], *large = floor->casts_large, any_unlocked = false;
    bool all_locked = floor->any_locked;
    int count = 0;
    for (int i = 0; i < scene->body_count; i++) {
        const Body *body = &scene->bodies[i];
        casting[i] = body_is_shading_candy(body);
        large[i] = casting[i] && body->radius >= floor->large;
        any_unlocked |= casting[i] && floor->locks[i].x == 0;
        all_locked &= !large[i] || floor->locks[i].x > 0;
        floor->any_small |= casting[i] && !large[i];
        count += large[i];
    }
    /* A fine floor's rays need trees, as its fields are not kept up. */
    const bool has_rays = floor->fine ? tracer != NULL : !floor->surfels.sparse;
    /* A crowd hides most of the floor, and rays through all of it would cost a fifth of the frame. So fewer rays take
     * over, or on a rough floor patches. */
    const float few = floor->lavish ? 1 : 1 - crowding_of(count);
    floor->traced_share = all_locked && has_rays ? (floor->fine ? 1 : few) : 0;
    floor->few_share = min_f(few, floor->traced_share);
    floor->tracer = floor->traced_share > 0 || any_unlocked ? tracer : NULL;
    if (!floor->tracer) return;
    tracer_update(tracer, scene, casting, large);
}

/* As Lighting's. A rough glaze draws an image out towards the eye, the more so the lower that is. So the map is
 * squeezed that way, by the foreshortening and half as much again, and a round blur in it makes a streak. */
static Vec4 mirror_axes(Vec3 way, float scale) {
    const Vec3 ahead = vec3_scale(vec3_unit(vec3_level(way)), scale);
    const float squeeze = way.y * sqrtf(way.y);
    return (Vec4){ahead.z, -ahead.x, squeeze * ahead.x, squeeze * ahead.z};
}

void floor_update(Floor *floor, const Scene *scene, const Bake *bake, const BodyMedium *media, Shading *shading,
                  Tracer *tracer, Isa isa, int threads) {
    floor->large = 0, floor->any_locked = floor->any_small = false;
    for (const Body *body = scene->bodies; body < scene->bodies + scene->body_count; body++)
        if (body_is(body, MATERIAL_CANDY)) floor->large = max_f(floor->large, 0.4f * body->radius);
    surfels_collect(&floor->surfels, scene, floor->large);
    for (int i = 0; i < scene->body_count; i++) {
        const Body *body = &scene->bodies[i];
        const Candy *candy = &body->material->candy;
        float lock = candy->shadow_lock > 0 ? 1 : 0;
        floor->any_locked |= candy->shadow_lock > 0;
        floor->locks[i] = (Vec4){lock, lock ? candy->shadow_ior : body->material->ior, candy->shadow_depth,
                                 lock ? candy->shadow_gain : 1};
        floor->ups[i] = vec4_of(vec3_scale(mat3_transpose(body->inverse.linear).y, 1 / (1 + candy->grown)), 0);
        floor->sizes[i] =
            (Vec4){body->radius, floor->surfels.spacing[i], lock ? candy->shadow_lock : (1 - candy->band_lock) / 2,
                   floor->surfels.close_spacing[i]};
    }
    prepare_rays(floor, scene, tracer);
    size_maps(floor);
    floor->scene = scene, floor->shading = shading, floor->media = media, floor->bake = bake, floor->isa = isa;
    floor->eye = scene_point(scene, camera_pose(&scene->frame->camera).origin);
    floor->mirror_way = vec3_unit(vec3(-floor->eye.x, max_f(floor->eye.y, 0.1f), -floor->eye.z));
    shading->lighting.mirror_axes = mirror_axes(floor->mirror_way, shading->lighting.maps.x);
    shading->shadow = floor->shadow.pyramid.levels[0];
    shading->others = floor->others.levels[0];
    shading->mirror = floor->mirror.pyramid.levels[0];
    shading->ground = floor->ground, shading->soft_ground = floor->soft_ground;
    parallel_for(threads, 2, draw_layer, &(Job){floor, isa});
}
