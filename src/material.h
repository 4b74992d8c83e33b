/* What things are made of. Colours are linear RGB; roughness r means GGX with alpha = r * r.
 * docs/rendering.md explains the candy model and its departures from physics. */
#pragma once

#include <stdbool.h>

#include "vec.h"

enum { MAX_BANDS = 8, MAX_DECALS = 16, MAX_MARKS = 32 };

#define HAZE_SCATTERING 18.0f /* per world unit, equally in all directions */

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

/* The candy that the renderer's mixers have studied. */
typedef enum { SWEET_OTHER, SWEET_BIG_BEAR, SWEET_SMALL_BEAR, SWEET_BAG_BEAR, SWEET_WRESTLER } Sweet;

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
    Sweet sweet;
    float grown; /* how much larger its deforming mesh is than its rest shape, as a share of that */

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
    MARK_OVAL,   /* filled */
    MARK_RING,   /* a stroke round the oval */
    MARK_LINE,   /* a stroke with round ends, `radius_x` each way from the middle */
    MARK_SPIRAL, /* a stroke that winds out to `radius_x`, with its turns `radius_y` apart */
} MarkKind;

/* A shape in paint. Lengths are in the units of the surface's own coordinates. */
typedef struct {
    MarkKind kind;
    float x, y, angle; /* anticlockwise, in radians */
    float radius_x, radius_y;
    float stroke; /* half width */
    float bend;   /* the shape is lifted by this times x squared: above 0 it smiles */
    float lid;    /* share of `radius_y` that is cut off its top, from 0 to 2 */
    float soft;   /* half width of the edge */
    float apart;  /* above 0 there are two of it, this far each side of x = 0 */
    Vec3 colour;
    float opacity;
    bool mirrored; /* the half at x < 0 is the other's mirror image */
    bool within;   /* it shows only on the last mark before it that is not itself `within` */
} Mark;

/* Diffuse pigment. On candy it lies under the gloss, and is projected on the rest shape from +z. */
typedef struct {
    Vec3 wash; /* a thin coat all over, under the marks... */
    float wash_opacity;
    float z_above; /* ...which are drawn only in front of this depth, each over those before it */
    Mark marks[MAX_MARKS];
    int mark_count;
} Pigment;

/* How a matte surface mixes its two colours. */
typedef enum {
    PATTERN_PLAIN,
    PATTERN_SAND,   /* fixed in the world, as its paint is, which is projected from above with z for y */
    PATTERN_WEAVE,  /* threads along the rest position's x and y */
    PATTERN_FIBRES, /* along the rest position's x */
} Pattern;

typedef enum {
    MATERIAL_CANDY,  /* a closed, translucent solid */
    MATERIAL_GLAZED, /* a diffuse colour under a clear coat */
    MATERIAL_METAL,
    MATERIAL_GLASS, /* a thin clear wall: it reflects and tints, and does not bend */
    MATERIAL_MATTE, /* diffuse, lit a pixel at a time: it shows beams, and the shadows of stand-ins */
} MaterialKind;

/* The parts of a set that the renderer's mixers have studied. They know each by its shape and its usual place. */
typedef enum {
    FIXTURE_OTHER,
    FIXTURE_TRAY,
    FIXTURE_WOOD,
    FIXTURE_BRASS,
    FIXTURE_BAG_TABLE,
    FIXTURE_DESK,
    FIXTURE_GOLD,
    FIXTURE_CLAY, /* this and the rest are sumo's, and matte */
    FIXTURE_STRAW,
    FIXTURE_BELT,
    FIXTURE_HALL,
    FIXTURE_CROWD,
    FIXTURE_SILK,
    FIXTURE_COUNT
} Fixture;

typedef struct {
    MaterialKind kind;
    float ior; /* of the candy, coat or glass */
    float roughness;
    Vec3 colour;
    Vec3 streak_colour; /* glazed: wood grain mixes `colour` with this... */
    Vec3 streak_axis;   /* ...along this level direction of the world; zero for no grain */
    Pattern pattern;    /* matte: mixes `colour` with `streak_colour`... */
    float pattern_size; /* ...in grains or threads this wide */
    Vec3 glow;          /* matte: the radiance that it fades to where its vertices' `cut` is 1 */
    float haze;         /* candy: share of the light going in that meets a dense cloud, in place of its scattering */
    Fixture fixture;    /* all but candy and glass */
    Candy candy;
    Pigment pigment; /* candy and matte */
} Material;
