/* What shading knows of a frame. Only Vec4 fields, so that C's layout is GLSL's std140. Directions are the Scene's. */
#pragma once

#define LAMP_COUNT 4
#define DECAL_COUNT 16
/* A material has four rows of the band table, each sampled evenly over its rest height. */
#define BAND_COLUMNS 256
#define BAND_LAST 255.0f
#define BAND_ABSORPTION 0.0f
#define BAND_INTEGRAL 1.0f /* of the absorption, over columns */
#define BAND_TINT 2.0f
#define BAND_WANDER 3.0f /* the absorption that scattered light meets, which strays into the bands nearby */

#define STROKE_COUNT 32
#define STROKE_RING 1.0f /* as MarkKind */
#define STROKE_LINE 2.0f
#define STROKE_SPIRAL 3.0f
#define FACING_SAND 1.0f /* as Pattern */
#define FACING_WEAVE 2.0f
#define FACING_FIBRES 3.0f
#define CASTER_COUNT 2
#define CASTER_BALLS 16
#define BALL_REACH 1.55f /* a stand-in's ball has thinned out to nothing at this many radii */

/* Lumps are ellipsoids that stand for the candy. A row of their table is a clump: a ball round its lumps, and then each
 * one's texels. The first CLUMP_COUNT rows hold them all. After those, a body that is a single lump has NEAR_CLUMPS
 * rows of its own, while there is room, with copies of the ones nearest to it. An empty clump or lump comes last, and
 * has a ball of radius 0. */
#define CLUMP_COUNT 64
#define NEAR_CLUMPS 2
#define LUMP_ROWS (CLUMP_COUNT + 256 * NEAR_CLUMPS)
#define CLUMP_LUMPS 8
#define LUMP_BALL 0      /* round it */
#define LUMP_FIRST_ROW 1 /* of the triangular matrix that makes it a ball of radius 1; w: the number of its body */
#define LUMP_LAST_ROWS 2 /* w: how much it counts */
#define LUMP_COLOUR 3    /* of the light that has come through it */
#define LUMP_TEXELS 4
#define CLUMP_TEXELS (1 + CLUMP_LUMPS * LUMP_TEXELS)

/* As floats, a mixer's layers follow one another. In each, a row is an input's weights, and the last row is the biases.
 */
#define NETWORK_WEIGHTS(clues, width, terms) (((clues) + 1 + (width) + 1) * (width) + ((width) + 1) * (terms))

/* Draft has a mixer for each kind of bear, bare and in sugar, and then the wrestlers'. They have this shape. */
#define BEAR_HUNCH_MIXERS 6
#define HUNCH_MIXERS 7
#define HUNCH_CLUES 40
#define HUNCH_WIDTH 24
#define HUNCH_TERMS 24
#define HUNCH_WEIGHTS NETWORK_WEIGHTS(HUNCH_CLUES, HUNCH_WIDTH, HUNCH_TERMS)
/* No scene, however unlike the studies, makes a mixer's term more than 2 to this power times as bright. */
#define MIXER_MOST_STOPS 3.0f

#define SUGAR_ROUGHNESS 0.55f
#define SUGAR_DUSTING 0.25f /* up to this much sugar leaves a skin glossy */

struct Lamp {
    Vec4 direction; /* w: the solid angle that it fills, counting its fade and bars */
    Vec4 right, up; /* w: the tangent of its half width, and of its half height */
    Vec4 radiance;  /* w: the width of its bars, as a fraction of its own */
    Vec4 beam;      /* a point of its axis, and its radius */
    Vec4 beam_edge; /* 1 / soft, cut, 1 - dimming; and how fast the lamp's shadows soften with distance */
};

/* A StandIn. The casters end at a radius of 0, and so do the balls. */
struct Caster {
    Vec4 bounds; /* a ball round all of it */
    Vec4 absorption;
    Vec4 balls[CASTER_BALLS];
};

/* A Mark. */
struct Stroke {
    Vec4 place;  /* x, y, and the cosine and sine of its angle */
    Vec4 size;   /* radii, stroke, bend */
    Vec4 edges;  /* height of the lid, soft, and a radius round it all; a list ends where that is 0 */
    Vec4 colour; /* w: opacity */
    Vec4 form;   /* kind, apart, 1 if mirrored, 1 if within */
};

struct Lighting {
    Lamp lamps[LAMP_COUNT];
    Vec4 wall; /* w: its strength on the unlit side */
    Vec4 glow; /* w: 1 / width^2 */
    Vec4 sky, glow_direction, lit_direction;
    Vec4 world_x, world_y, world_z; /* the world's axes, and in w where the scene's origin lies along each */
    /* 1 over its share of the open floor's light, 1 over the rest's, and its light's way in x and z as it falls by 1 */
    Vec4 main_lamp;
    Vec4 other_lamps; /* the mean way of their light, in x and z, as it falls by 1; w: the main lamp's number */
    Vec4 floor_hue;   /* the colour of the open floor's light, with a green of 1 */
    Vec4 mean;        /* radiance averaged over all directions, lamps and ground included */
    Vec4 room;        /* the part of that which is not the lamps' */
    Vec4 lean_x, lean_y, lean_z; /* the same, weighted by each component of the direction */
    Vec4 maps; /* 1 / width of the floor's maps, the ground's fisheye's height squared, cosine and sine of the turn */
    Vec4 mirror_axes; /* how the mirror map's u grows with x and z, and then its v */
    Vec4 rim;         /* the height of the tray's, 1 / its radius, and the height from which the ground map is seen */
    Vec4 bank;        /* its inner wall, halfway up: its radius, and how much of its normal points in and up */
    /* All the candy as one ball, for the walls that face it: its middle, with the square of its spread as w, and the
     * change that it makes to their light at a distance of 1. */
    Vec4 huddle, huddle_light;
    Vec4 imprint; /* 1 / its width; 0 for none */
    Caster casters[CASTER_COUNT];
};

struct Finish {
    Vec4 colour;                   /* w: index of refraction */
    Vec4 streak_colour;            /* w: roughness */
    Vec4 streak_axis;              /* w: 1 with wood grain */
    Vec4 bands;                    /* first row in the table, columns a rest unit, wave, lock */
    Vec4 inside;                   /* scattering, inner GGX alpha, grain, skin */
    Vec4 outside;                  /* dimples, sugar, seam, and the say of draft's mixer */
    Vec4 growth;                   /* 1 / its size against its rest shape, and how far it has grown as bare candy */
    Vec4 decal_ovals[DECAL_COUNT]; /* x, y, 1 / radius in x, 1 / radius in y */
    Vec4 decal_edges[DECAL_COUNT]; /* stroke, soft, y below, z above */
    Vec4 decal_paint[DECAL_COUNT]; /* tint, roughness, half height; the list ends at a height of 0 */
    Vec4 pattern;                  /* kind, grains or threads a unit */
    Vec4 glow;                     /* w: 1 if draft's mixer reads hints */
    Vec4 wash;                     /* w: opacity */
    Vec4 coat; /* haze, the paint's z above, 1 if there is any haze or paint, and the haze's scattering */
    Stroke strokes[STROKE_COUNT];
};
