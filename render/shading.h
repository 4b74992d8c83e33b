/* Everything that render/shade/ reads: the frame's lights and materials as uniforms, and the maps of the floor. */
#pragma once

#include "frame.h"
#include "hints.h"
#include "light/field.h"
#include "network_table.h"

typedef struct Lamp Lamp;
typedef struct Lighting Lighting;
typedef struct Finish Finish;
typedef struct Caster Caster;
typedef struct Stroke Stroke;
#include "shade/uniforms.h"

enum { MATERIAL_ROWS = 4, BAND_ROWS = MATERIAL_ROWS * MAX_MATERIALS };

/* A square of texels; u runs along x and v along z. */
typedef struct {
    Vec4 *texels;
    int size;
} Map;

typedef struct {
    Lighting lighting;
    Finish finishes[MAX_MATERIALS];
    int mixers[MAX_MATERIALS]; /* which of draft's serves each */
    Vec4 bands[BAND_ROWS][BAND_COLUMNS];
    Map shadow; /* the change that candy makes to the floor's light, as a share of it */
    Map others; /* the part of that which is not the main lamp's */
    Map mirror; /* the candy that the floor reflects to the camera, premultiplied; see `mirror_axes` */
    /* The set as a picture on the floor, premultiplied, in the studio's axes. W is 1 where it is opaque, and goes on to
     * 2 where a level glaze mirrors the lamps. */
    Map ground;
    Map soft_ground;                     /* the same for wide cones; empty where `ground` is coarse already */
    Map imprint;                         /* as light/imprint.h draws it */
    Fields fields;                       /* for draft and GL, and at the other rungs only for sugar */
    Hints hints;                         /* draft's, for this view */
    Vec4 lumps[LUMP_ROWS][CLUMP_TEXELS]; /* for draft's candy, and for metal */
    int lump_rows;                       /* of those, how many are in use */
    uint64_t band_keys[MAX_MATERIALS], imprint_key;
} Shading;

#define HUNCH_SHAPE ((NetworkShape){HUNCH_CLUES, HUNCH_WIDTH, HUNCH_TERMS})

/* Written by scripts/train-mixer. */
extern const uint32_t DRAFT_MIXERS[BEAR_HUNCH_MIXERS][FIXED_PAIRS(HUNCH_CLUES, HUNCH_WIDTH, HUNCH_TERMS)];
extern const uint32_t SUMO_DRAFT_MIXERS[1][FIXED_PAIRS(HUNCH_CLUES, HUNCH_WIDTH, HUNCH_TERMS)];
extern const HintBook DRAFT_HINTS[1];

/* Fills the lamps and the backdrop, turned by `turn` radians. light/bake.h adds the ambient terms. */
void lighting_place(Lighting *lighting, const Studio *studio, float turn);

/* Then moves the lamps and the backdrop rigidly, into a levelled scene's axes. */
void lighting_move(Lighting *lighting, Affine move);

static inline const uint32_t *draft_mixer(int mixer) {
    return mixer < BEAR_HUNCH_MIXERS ? DRAFT_MIXERS[mixer] : SUMO_DRAFT_MIXERS[0];
}

/* Fills the lamps, backdrop, beams, casters, finishes and bands. */
void shading_update(Shading *shading, const Frame *frame);

/* The irradiance that a lamp gives a surface that faces it. */
static inline Vec3 lamp_irradiance(const Lamp *lamp) { return vec3_scale(vec3_of(lamp->radiance), lamp->direction.w); }

/* The lamp that gives the floor most of its light. */
static inline int main_lamp(const Lighting *lighting) {
    int best = 0;
    for (int i = 1; i < LAMP_COUNT; i++)
        if (lamp_irradiance(&lighting->lamps[i]).y * lighting->lamps[i].direction.y >
            lamp_irradiance(&lighting->lamps[best]).y * lighting->lamps[best].direction.y)
            best = i;
    return best;
}

/* The unit vector to a point of a lamp; x and y run from -1 to 1. */
static inline Vec3 lamp_direction(const Lamp *lamp, float x, float y) {
    Vec3 across = vec3_mad(vec3_of(lamp->direction), vec3_of(lamp->right), x * lamp->right.w);
    return vec3_unit(vec3_mad(across, vec3_of(lamp->up), y * lamp->up.w));
}
