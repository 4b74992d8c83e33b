/* A path of light, followed from the camera or from a lamp. */
#pragma once

#include "ray/tracer_walk.h"
#include "truth/sampling.h"
#include "truth/truth.h"

enum { MAX_PATH_EVENTS = 200 };

/* One count of the caustic map is this share of an average photon. */
#define PHOTON_COUNTS 65536.0f

typedef struct {
    Ray ray;
    Vec3 weight;
    Draws draws;
    bool from_lamp;
    bool in_candy;    /* the last surface was candy */
    bool in_scenery;  /* it casts no shadow */
    bool scattered;   /* its direction has been thoroughly shuffled */
    bool wants_lamps; /* it brings the camera their light; after a diffuse surface that is the photons' to bring */
    Aim aim;          /* from where this ray starts */
    Vec3 light;       /* that it has found */
    float sunk;       /* how far below the floor this ray has left candy, if it falls */
    int events;
} Path;

/* Where a path has met a surface. */
typedef struct {
    int body;
    Vec3 normal; /* unit, and against the ray */
    Vec3 rest;
    float cut;
} Contact;

/* Candy presses a little into the floor. A path that leaves it there is lifted, so that it meets the floor, and is then
 * put back under the candy, which would not hide the lamps from a point inside it. */
static inline Hit path_trace(const Truth *truth, Path *path) {
    const float deepest = 0.012f, clearance = 1e-5f, gap = 3e-4f;
    Ray *ray = &path->ray;
    const bool pressed = ray->origin.y > -deepest && ray->origin.y < clearance && path->in_candy;
    path->sunk = pressed && ray->direction.y < 0 ? gap - ray->origin.y : 0;
    if (pressed) ray->origin.y = clearance;
    return trace_scene(&truth->tracer, *ray, INFINITY, path->from_lamp);
}

/* Moves the path to a hit. */
static inline Contact path_arrive(const Truth *truth, Path *path, Hit hit, bool from_inside) {
    Vertex vertex = hit_vertex(&truth->tracer, hit);
    Vec3 direction = path->ray.direction, normal = vec3_unit(from_inside ? vec3_neg(vertex.normal) : vertex.normal);
    float facing = -vec3_dot(direction, normal);
    if (facing < 0 && body_is(&truth->tracer.scene->bodies[hit.body], MATERIAL_GLASS))
        normal = vec3_neg(normal), facing = -facing;
    /* At an outline the smooth normal may already have turned away. */
    if (facing < 0.02f) normal = vec3_unit(vec3_mad(normal, direction, facing - 0.02f));
    path->in_candy = body_is(&truth->tracer.scene->bodies[hit.body], MATERIAL_CANDY);
    path->in_scenery = truth->tracer.scene->bodies[hit.body].instance->shadowless;
    path->ray.origin = vec3_mad(path->ray.origin, direction, hit.at.distance);
    if (!path->in_candy && path->sunk > 0) path->ray.origin.y = min_f(path->ray.origin.y, -path->sunk);
    path->aim = (Aim){0};
    return (Contact){hit.body, normal, vertex.rest, vertex.cut};
}

static inline void path_see(Path *path, Vec3 radiance) {
    path->light = vec3_add(path->light, vec3_mul(path->weight, radiance));
}

/* Russian roulette. */
static inline bool path_survives(Path *path) {
    const float faint = 0.2f;
    float chance = vec3_largest(path->weight) / faint;
    if (++path->events > MAX_PATH_EVENTS) return false;
    if (chance >= 1) return true;
    if (draw_unit(&path->draws) >= chance) return false;
    path->weight = vec3_scale(path->weight, 1 / chance);
    return true;
}

/* Takes a path that has met candy from outside until it is outside again. False if it was absorbed. */
bool LANES_NAME(truth_cross_candy)(const Truth *truth, Path *path, Contact contact);

/* Sends the present slice's photons into the caustic map. */
void LANES_NAME(truth_send_photons)(Truth *truth);
