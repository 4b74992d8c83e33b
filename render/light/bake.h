/* The light on the set without its candy: soft shadows, sky and one bounce, traced at each vertex of the glazed props
 * in their home poses. It is traced again only when the props or the studio change; relight.h follows a tray that
 * moves. */
#pragma once

#include "lanes_maths.h"
#include "light/relight.h"
#include "ray/tracer.h"
#include "shading.h"

enum { BAKE_VERTICES = 1 << 14, GROUND_SIZE = 96 };

/* What a point of the ground map shows, in the studio's axes: the inverse of ground_at. */
LANES_INLINE V3 ground_place(float height2, Vf u, Vf v) {
    const Vf x = 2.0f * u - 1.0f, z = 2.0f * v - 1.0f;
    return v3_scale(v3(x, vf(0), z), vf_sqrt(height2 / vf_max(1.0f - x * x - z * z, vf(1e-3f))));
}

typedef struct Bake {
    Tracer tracer;
    Shading *studio;          /* in the studio's axes, with the bare set as its ground map */
    Vec4 *light;              /* a vertex: irradiance over pi, and the main lamp's share of it */
    Vec4 *direct, *gathered;  /* scratch */
    int first[MAX_INSTANCES]; /* each body's place in `light`; negative for none */
    int vertex_count;
    Vec3 sky_irradiance;   /* on an open floor, from the backdrop alone */
    Vec3 floor_irradiance; /* the same with the lamps */
    Vec3 mean, lean[3];    /* as in Lighting */
    Vec4 rim, bank;        /* the same */
    Relight relight;
    uint64_t key;       /* of what was traced */
    uint64_t light_key; /* of `light`; the same while the set is at home */
} Bake;

void bake_reserve(Bake *bake, Arena *arena);

/* `scene` is scratch: pose it afterwards. */
void bake_update(Bake *bake, Scene *scene, const Frame *frame, Isa isa, int threads);

/* Brings `light` and `floor_irradiance` up to date with a posed scene and its lamps. */
void bake_follow(Bake *bake, const Scene *scene, const Lighting *lighting, Isa isa);

/* Then completes a frame's lighting with the ambient terms and the scales of its maps. */
void bake_apply(const Bake *bake, const Studio *studio, Lighting *lighting);

LANES_DECLARE(void, bake_trace, (Bake * bake, int threads));
