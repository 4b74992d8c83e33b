/* What things are made of. Colours are linear RGB; roughness r means GGX with alpha = r * r.
 * docs/rendering.md explains the candy model and its departures from physics. */
#pragma once

#include "vec.h"

enum { MAX_BANDS = 8, MAX_DECALS = 16 };

/* A horizontal layer of a candy's rest shape. */
typedef struct {
    float top;       /* rest height at which the next band takes over */
    Vec3 absorption; /* per world unit */
    Vec3 entry_tint; /* multiplies a camera ray that enters in this band */
} Band;

/* A mark projected on the rest shape from +z, and mirrored in x: a filled oval, or a stroke round one. */
typedef struct {
    float x, y, radius_x, radius_y;
    float stroke;    /* half width of the outline, as a fraction of the radii; 0 fills the oval */
    float soft;      /* half width of the edge, likewise */
    float y_below;   /* an outline ends at this height */
    float z_above;   /* drawn only in front of this depth */
    float tint;      /* extra length of candy that a camera ray pays to enter here */
    float roughness; /* added to the surface's */
} Decal;

typedef struct {
    Band bands[MAX_BANDS]; /* from the bottom up */
    int band_count;
    float band_wave;  /* amplitude of the boundaries' waviness, in rest units */
    float band_blend; /* half width of a boundary */
    float band_line;  /* share of the absorption that is lost on a boundary */
    float scattering; /* per world unit, colourless */
    float anisotropy; /* Henyey-Greenstein g */
    float inner_roughness;
    float dimples; /* 1 is the moulded skin's unevenness, 0 is perfectly smooth */
    float grain;   /* the inner grain, as a length of candy that comes and goes */
    float seam;    /* share of the light that the mould seam, at rest z = 0, scatters as white */
    float sugar;   /* 0 bare, 1 frosted */

    float band_lock; /* inside, a camera ray's band is looked up this far towards its entry height */
    float skin;      /* extra length that each entry costs a camera ray */
    Decal decals[MAX_DECALS];
    int decal_count;

    /* Light from a lamp on its way to the set. */
    float shadow_lock; /* its band is looked up this far from its exit towards its entry; 0 leaves it to physics */
    float shadow_ior;
    float shadow_depth; /* it is coloured as by this length of candy, however far it goes */
    float shadow_gain;
} Candy;

typedef enum {
    MATERIAL_CANDY,  /* a closed, translucent solid */
    MATERIAL_GLAZED, /* a diffuse colour under a clear coat */
    MATERIAL_METAL,
    MATERIAL_GLASS, /* a thin clear wall: it reflects and tints, and does not bend */
} MaterialKind;

typedef struct {
    MaterialKind kind;
    float ior; /* of the candy, coat or glass */
    float roughness;
    Vec3 colour;
    Vec3 streak_colour; /* glazed: wood grain mixes `colour` with this... */
    Vec3 streak_axis;   /* ...along this level direction of the world; zero for no grain */
    Candy candy;
} Material;
