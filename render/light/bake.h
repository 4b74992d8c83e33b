/* The light on the set without its candy: soft shadows, sky and one bounce, traced at each vertex of the glazed props
 * in their home poses. It is worked out again only when the props or the studio change. */
#pragma once

#include "ray/tracer.h"
#include "shading.h"

enum { BAKE_VERTICES = 1 << 14, GROUND_SIZE = 96 };

/* The ground map is this many times as wide as the floor's maps. */
#define GROUND_WIDTH 2.0f

typedef struct {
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
    uint64_t key;
} Bake;

void bake_reserve(Bake *bake, Arena *arena);

/* `scene` is scratch: pose it afterwards. */
void bake_update(Bake *bake, Scene *scene, const Frame *frame, Isa isa, int threads);

/* Completes a frame's lighting with the ambient terms and the scales of its maps. */
void bake_apply(const Bake *bake, const Studio *studio, Lighting *lighting);

LANES_DECLARE(void, bake_trace, (Bake * bake, float reach, int threads));
