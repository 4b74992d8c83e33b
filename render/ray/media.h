/* Each body's candy as rows that a kernel gathers, since the cones in one vector may be in different bodies. */
#pragma once

#include "scene.h"
#include "shading.h"

/* Those of standard and film. The big bear's have hints. */
enum {
    MIXER_BIG_BEAR,
    MIXER_SUGARED_BIG_BEAR,
    MIXER_SMALL_BEAR,
    MIXER_BAG_BEAR,
    MIXER_CROWD,
    MIXER_WRESTLER,
    MIXER_COUNT
};
enum { NO_MIXER = -1, BEAR_MIXERS = MIXER_CROWD };

typedef struct {
    Vec3 flavour;
    float row;
    float lock, scattering, ior, alpha;
    float escape, skin, columns, outer_alpha;
    float rigid; /* 1 or 0 */
    float mixer; /* between two numbers, those two mixers share it */
    float grown, unused;
    Vec3 centre;
    float radius;
    Vec3 room; /* this and the rest are filled by light/neighbours.h */
    float lamplight;
    Vec3 filtered; /* the mean radiance of the lamps' light that comes to it through other candy */
    float padding;
    Vec3 crowd;                  /* the mean way to its neighbours, weighted by the share of its sky that they hide */
    float first_clump;           /* the row at which its cones start to look for lumps, from light/clumps.h */
    float each_lamp[LAMP_COUNT]; /* as `lamplight` */
} BodyMedium;

/* Scattered light meets the wall at any angle, and is turned back more often than not. */
#define ESCAPE_RADII 1.02f

static inline float mixer_for(const Candy *candy) {
    static const float BARE[] = {[SWEET_OTHER] = NO_MIXER,
                                 [SWEET_BIG_BEAR] = MIXER_BIG_BEAR,
                                 [SWEET_SMALL_BEAR] = MIXER_SMALL_BEAR,
                                 [SWEET_BAG_BEAR] = MIXER_BAG_BEAR,
                                 [SWEET_WRESTLER] = MIXER_WRESTLER};
    return BARE[candy->sweet] + (candy->sweet == SWEET_BIG_BEAR ? candy->sugar : 0);
}

static inline BodyMedium body_medium(const Body *body, const Shading *shading) {
    const Finish *finish = &shading->finishes[body->instance->material];
    float roughness = lerp_f(finish->streak_colour.w, SUGAR_ROUGHNESS, finish->outside.y);
    return (BodyMedium){body->instance->absorption,
                        finish->bands.x,
                        finish->bands.w,
                        finish->inside.x,
                        finish->colour.w,
                        finish->inside.y,
                        ESCAPE_RADII * body->radius,
                        finish->inside.w,
                        finish->bands.y,
                        square_f(roughness),
                        .rigid = body_deforms(body) ? 0 : 1,
                        .mixer = mixer_for(&body->material->candy),
                        .grown = finish->growth.y,
                        .centre = box_centre(body->bounds),
                        .radius = body->radius};
}
