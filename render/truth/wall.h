/* A path at a rough wall of candy. It would find the brightest lamp from there so seldom that the picture would be all
 * noise, so it also aims a ray at that lamp. */
#pragma once

#include "truth/path.h"

enum { FACET_TRIES = 8 };

static const float MIRROR_ALPHA = 0.005f; /* a smoother wall's density is lost in rounding, so no path aims from it */
static const float AIMING_ALPHA = 0.2f;   /* at a smoother wall, a scattered path does better with the broad lamps */
static const float FAINT_LIGHT = 0.1f;    /* an aimed ray that could bring less is traced only now and then */

typedef struct {
    Vec3 normal; /* against the path */
    float ratio; /* of the far side's index to this side's */
    float alpha;
    float least_reflections;
    bool from_inside;
} Wall;

static inline bool is_behind(Wall wall, Vec3 direction) { return vec3_dot(direction, wall.normal) < 0; }

/* Reflects or refracts at a random facet. A direction that would end on the wrong side of the surface is drawn again,
 * which stands for the further bounces between facets and loses no light. Returns the number of draws. */
static inline int meet_wall(Path *path, Wall wall) {
    Vec3 direction = path->ray.direction;
    for (int attempt = 0;; attempt++) {
        Vec3 facet =
            attempt < FACET_TRIES ? sample_facet(&path->draws, direction, wall.normal, wall.alpha) : wall.normal;
        float reflectance = exact_fresnel(-vec3_dot(direction, facet), wall.ratio),
              chance = max_f(reflectance, wall.least_reflections);
        bool through = draw_unit(&path->draws) >= chance;
        Vec3 onwards = through ? refract_through(direction, facet, wall.ratio) : reflect_off(direction, facet);
        if (is_behind(wall, onwards) != through && attempt < FACET_TRIES) continue;
        path->weight = vec3_scale(path->weight, through ? (1 - reflectance) / (1 - chance) : reflectance / chance);
        path->ray.direction = onwards;
        return attempt + 1;
    }
}

static inline bool crosses_wall(Path *path, Wall wall) {
    meet_wall(path, wall);
    return is_behind(wall, path->ray.direction);
}

/* The density, by solid angle, with which the first draw sends light from `direction` to `onwards`. */
static inline float wall_density(Wall wall, Vec3 direction, Vec3 onwards) {
    if (!is_behind(wall, onwards))
        return reflection_density(direction, onwards, wall.normal, wall.alpha) *
               exact_fresnel(vec3_distance(onwards, direction) / 2, wall.ratio);
    /* By Snell's law the facet lies along this. */
    Vec3 bend = vec3_mad(direction, onwards, -wall.ratio), facet = vec3_unit(wall.ratio > 1 ? bend : vec3_neg(bend));
    float in = -vec3_dot(direction, facet), out = -vec3_dot(onwards, facet);
    if (in <= 0 || out <= 0 || is_behind(wall, facet)) return 0;
    return facet_density(direction, facet, wall.normal, wall.alpha) * in * out * square_f(wall.ratio) /
           (vec3_dot(bend, bend) + 1e-12f) * (1 - exact_fresnel(in, wall.ratio));
}

/* Scenery hides no lamp from an aimed ray, but does from other scenery. */
static inline bool may_aim(const Path *path) { return path->wants_lamps && !path->in_scenery; }

/* `response` is the path's weight times its density towards the lamp. */
static inline void see_aimed(const Truth *truth, Path *path, LampSample lamp, Vec3 response) {
    Vec3 light = vec3_mul(response, lamp.irradiance);
    const float chance = min_f(vec3_largest(light) / FAINT_LIGHT, 1);
    if (draw_unit(&path->draws) >= chance) return;
    Path probe = {{path->ray.origin, lamp.direction}, .from_lamp = true, .in_candy = true};
    if (path_trace(truth, &probe).body < 0) path->light = vec3_mad(path->light, light, 1 / chance);
}

/* The share of the lamp's light that is the aimed ray's to bring; the path's own ray brings the rest. Each does better
 * where its directions are the denser (Veach's power heuristic). A scattered path's own sees only a broad lamp. */
static inline float aimed_share(const Truth *truth, const Path *path, float density) {
    return path->scattered ? 1 : 1 / (1 + square_f(density * truth->brightest->direction.w));
}

/* As crosses_wall, for a body's outer wall. */
static inline bool crosses_skin(const Truth *truth, Path *path, Wall wall) {
    if (!may_aim(path) || wall.alpha < (path->scattered ? AIMING_ALPHA : MIRROR_ALPHA)) return crosses_wall(path, wall);
    const Vec3 direction = path->ray.direction, weight = path->weight;
    const LampSample lamp = sample_lamp(&path->draws, truth->shading, truth->brightest, path->ray.origin);
    /* Drawing again makes each good direction likelier, by the mean number of draws. */
    const float draws = (float)meet_wall(path, wall);
    if (is_behind(wall, lamp.direction) == wall.from_inside) {
        float density = wall_density(wall, direction, lamp.direction);
        see_aimed(truth, path, lamp, vec3_scale(weight, draws * density * aimed_share(truth, path, density)));
    }
    const bool through = is_behind(wall, path->ray.direction);
    if (through == wall.from_inside)
        path->aim =
            (Aim){truth->brightest, aimed_share(truth, path, wall_density(wall, direction, path->ray.direction))};
    return through;
}

/* Sugar or paint. */
static inline void meet_diffuser(const Truth *truth, Path *path, Vec3 normal) {
    path->ray.direction = sample_diffuse(&path->draws, normal);
    path->scattered = true;
    if (!may_aim(path)) return;
    const LampSample lamp = sample_lamp(&path->draws, truth->shading, truth->brightest, path->ray.origin);
    see_aimed(truth, path, lamp, vec3_scale(path->weight, max_f(vec3_dot(normal, lamp.direction), 0) / PI));
    path->aim = (Aim){truth->brightest, 1};
}
