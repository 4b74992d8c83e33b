/* The light on the set while the prop that carries the candy is away from home, as a shaken or tipped tray is. Tracing
 * it again would take longer than a live frame. So the tray is taken for three hoops, whose shadows have closed forms,
 * and what that estimate misses at home is added back. */
#pragma once

#include "isa.h"
#include "scene.h"
#include "shading.h"

typedef struct {
    float radius, height;
} Hoop;

typedef struct {
    int carrier;              /* its body; negative for none */
    Hoop foot, widest, mouth; /* about its axis */
    Vec4 *at_home;            /* a copy of Bake's `light` */
    Vec4 *missed;             /* that less the estimate; w: the same for the main lamp's green */
} Relight;

struct Bake;

/* After a bake, with the scene still at home. */
LANES_DECLARE(void, relight_prepare, (struct Bake * bake, const Scene *scene));

/* Rewrites the bake's `light` for a levelled scene and its lamps. */
LANES_DECLARE(void, relight_apply, (struct Bake * bake, const Scene *scene, const Lighting *lighting));
