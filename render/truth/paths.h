/* Some of a wave's paths, a lane each, during one event. */
#pragma once

#include "truth/lamps.h"
#include "truth/truth.h"

enum { MAX_PATH_EVENTS = 200 };

static const float FAINT_PATH = 0.2f; /* one with less weight plays Russian roulette */
/* The same for a sample's branch that can find no lamp any more. The noise is all in those that can, so most end. */
static const float FAINT_BRANCH = 2;
static const float LEAST_WEIGHT = 1e-12f; /* keeps a colour that is all but absorbed clear of slow denormals */
static const float MOST_LIGHT = 1e6f;     /* of one find, so that no sum overflows */

/* The fields are Path's. */
typedef struct {
    Wave *wave;
    const Shading *shading;
    int32_t slots[LANES];
    V3 origin, direction, weight, rest;
    Vf aimed, share, entry;
    Vu key, number;
    Vi flags, events, goal;
    Draws draws; /* of this event */
} Paths;

/* Where their rays end. */
typedef struct {
    const Material *material;
    const Finish *finish;
    V3 position, rest;
    V3 normal; /* unit, and against the ray */
    Vf distance, cut;
    Vi body;
} Contacts;

SHADE Mask paths_are(const Paths *p, PathFlag flag) { return (p->flags & (int)flag) != 0; }

SHADE void paths_mark(Paths *p, PathFlag flag, Mask which) { p->flags = (p->flags & ~(int)flag) | (which & (int)flag); }

SHADE V4 paths_row(const Paths *p, size_t offset) {
    return v4_gather((const char *)p->wave->paths + offset, sizeof(Path), p->slots);
}

SHADE void paths_set_row(const Paths *p, size_t offset, V4 row) {
    v4_scatter((char *)p->wave->paths + offset, sizeof(Path), p->slots, row);
}

/* The lanes past `count` get the slot that is no path's. */
SHADE void paths_place(Paths *p, Wave *wave, const int32_t *slots, int count) {
    p->wave = wave, p->shading = wave->truth->shading;
    for (int i = 0; i < LANES; i++) p->slots[i] = i < count ? slots[i] : 0;
}

/* New paths, whose rays and weights are the caller's to set. */
SHADE void paths_start(Paths *p, Wave *wave, const int32_t *slots, int count, Vu key, Vu number) {
    *p = (Paths){.share = vf(1), .key = key, .number = number, .flags = vi(PATH_ALIVE), .draws = draws_of(key, number)};
    paths_place(p, wave, slots, count);
}

SHADE void paths_load(Paths *p, Wave *wave, const int32_t *slots, int count) {
    wave->paths[0] = wave->paths[slots[0]], wave->paths[0].flags = 0;
    paths_place(p, wave, slots, count);
    const V4 origin = paths_row(p, offsetof(Path, origin)), direction = paths_row(p, offsetof(Path, direction));
    const V4 weight = paths_row(p, offsetof(Path, weight)), rest = paths_row(p, offsetof(Path, rest)),
             words = paths_row(p, offsetof(Path, key));
    p->origin = v3_of(origin), p->aimed = origin.w;
    p->direction = v3_of(direction), p->share = direction.w;
    p->weight = v3_of(weight), p->flags = (Vi)weight.w;
    p->rest = v3_of(rest), p->entry = rest.w;
    p->key = (Vu)words.x, p->number = (Vu)words.y, p->events = (Vi)words.z, p->goal = (Vi)words.w;
    p->draws = draws_of(bits_mixed(p->key) + (Vu)p->events, p->number);
}

SHADE void paths_store(const Paths *p) {
    paths_set_row(p, offsetof(Path, origin), v4_of(p->origin, p->aimed));
    paths_set_row(p, offsetof(Path, direction), v4_of(p->direction, p->share));
    paths_set_row(p, offsetof(Path, weight), v4_of(p->weight, (Vf)(p->flags & ~PATH_MEETS_SCENERY)));
    paths_set_row(p, offsetof(Path, rest), v4_of(p->rest, p->entry));
    paths_set_row(p, offsetof(Path, key), (V4){(Vf)p->key, (Vf)p->number, (Vf)p->events, (Vf)p->goal});
}

/* Their next rays will start on this material. Moving them there is left to the caller. */
SHADE Contacts paths_arrive(Paths *p, const Material *material, bool inside) {
    const V4 outwards = paths_row(p, offsetof(Path, normal)), met = paths_row(p, offsetof(Path, met_rest));
    const V4 words = paths_row(p, offsetof(Path, sunk));
    V3 normal = v3_unit(inside ? v3_neg(v3_of(outwards)) : v3_of(outwards));
    if (material->kind == MATERIAL_GLASS)
        normal = v3_select(v3_dot(p->direction, normal) > 0.0f, v3_neg(normal), normal);
    /* At an outline the smooth normal may already have turned away. */
    normal = v3_unit(v3_mad(normal, p->direction, vf_min(-v3_dot(p->direction, normal) - 0.02f, vf(0))));
    V3 position = v3_mad(p->origin, p->direction, outwards.w);
    if (material->kind != MATERIAL_CANDY)
        position.y = vf_select(words.x > 0.0f, vf_min(position.y, -words.x), position.y);
    paths_mark(p, PATH_ON_CANDY, vi(material->kind == MATERIAL_CANDY ? -1 : 0));
    if (!inside) paths_mark(p, PATH_ON_SCENERY, paths_are(p, PATH_MEETS_SCENERY));
    p->aimed = vf(0);
    const Finish *finish = &p->shading->finishes[material - p->wave->truth->tracer.scene->frame->materials];
    return (Contacts){material, finish, position, v3_of(met), normal, outwards.w, met.w, (Vi)words.y};
}

SHADE V4 flavours_of(const Paths *p, const Contacts *contacts) {
    return v4_gather_at(p->wave->truth->flavours, sizeof(Vec4), contacts->body);
}

/* Each lane's part of its sample; a lane that is not among `which`, or is no path, has none. */
SHADE V3 paths_part(const Paths *p, Mask which, V3 light) {
    light = v3_scale(light, vf_select(which & paths_are(p, PATH_ALIVE), p->share, vf(0)));
    return v3(vf_clamp(light.x, 0, MOST_LIGHT), vf_clamp(light.y, 0, MOST_LIGHT), vf_clamp(light.z, 0, MOST_LIGHT));
}

SHADE_CALL void paths_see(const Paths *p, V3 radiance) {
    const V3 light = paths_part(p, vi(-1), v3_mul(p->weight, radiance));
    for (unsigned lit = mask_bits(v3_largest(light) > 0.0f); lit; lit &= lit - 1)
        wave_add_light(p->wave, p->goal[__builtin_ctz(lit)], v3_lane(light, __builtin_ctz(lit)));
}

/* Their pixels get `light`, which counts the weight already, if only scenery lies along this ray. */
SHADE_CALL void paths_probe(const Paths *p, Mask which, V3 origin, V3 direction, V3 light) {
    Wave *wave = p->wave;
    if (wave->probe_count > SWEEP_RAYS - LANES) LANES_NAME(wave_probe)(wave);
    light = paths_part(p, which, light);
    for (unsigned lit = mask_bits(v3_largest(light) > 0.0f); lit; lit &= lit - 1) {
        const int i = __builtin_ctz(lit);
        wave->sweep.rays[wave->probe_count] = (StreamRay){v3_lane(origin, i), FAR_AWAY, v3_lane(direction, i), 0};
        wave->probes[wave->probe_count++] = (Probe){v3_lane(light, i), p->goal[i]};
    }
}

/* Ends the event with Russian roulette. */
SHADE void paths_go_on(Paths *p) {
    const Mask spare = (p->share < 1.0f) & ~paths_are(p, PATH_WANTS_LAMPS);
    const Vf chance = vf_min(v3_largest(p->weight) * vf_select(spare, vf(1 / FAINT_BRANCH), vf(1 / FAINT_PATH)), vf(1));
    const Mask lucky = draw_unit(&p->draws) < chance;
    p->events += 1;
    paths_mark(p, PATH_ALIVE, paths_are(p, PATH_ALIVE) & lucky & (p->events <= MAX_PATH_EVENTS));
    p->weight = v3_max(v3_scale(p->weight, 1.0f / chance), v3_all(vf(LEAST_WEIGHT)));
    paths_store(p);
}

/* Ends the paths. */
SHADE void paths_end(const Paths *p) {
    for (int i = 0; i < LANES; i++) p->wave->paths[p->slots[i]].flags = 0;
}

/* A wall of candy from outside, and a straight run inside it with the event that ends that. */
void LANES_NAME(truth_enter_candy)(Paths *p, const Contacts *contacts);
void LANES_NAME(truth_wander)(Paths *p, const Contacts *contacts);

/* Anything else, for paths from the camera. */
void LANES_NAME(truth_meet_prop)(Paths *p, const Contacts *contacts);
