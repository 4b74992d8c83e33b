/* One exposure of the rastered rungs, a tile at a time.
 *
 * The first sweep shades everything but the view through the candy, which it traces at a lower rate where the surface
 * is smooth and sets aside. The second sweep softens that view, as the rough far wall would, and adds it. */
#pragma once

#include "light/bake.h"
#include "post/canvas.h"
#include "raster/kept.h"
#include "ray/through.h"
#include "render.h"

enum { TILE_FRAGMENTS = TILE_PIXELS * PIXEL_FRAGMENTS, MOST_SOFTENING = TILE };

/* A pixel's main piece of candy. Two pixels are alike, and may share light, as far as their guides are. */
enum { CANDY_GUIDE = 0, CANDY_LIGHT = 3, CANDY_PASS = 6, CANDY_PLANES = 9 };
typedef struct {
    float planes[CANDY_PLANES][TILE_PIXELS];
} CandyTile;

#define NO_CANDY (-100.0f) /* as the third guide */
#define BODY_GAP 4.0f      /* between two bodies, in a guide */

typedef struct Paint {
    const RenderDef *def;
    const Raster *raster;
    const Shading *shading;
    const Bake *bake;
    Through through;
    Canvas canvas;
    CandyTile *candy; /* one a tile */
    bool *has_candy;
    Kept kept;                /* if the def asks for it */
    uint64_t backdrop;        /* a hash of all that the backdrop depends on */
    uint64_t *backdrops;      /* for each tile of the canvas, that of the bare backdrop that it still holds, or 0 */
    float softening;          /* how far it reaches, in pixels */
    float sharing;            /* pixels whose guides are nearer than this share a cone */
    float sugar, shadow_lock; /* the most that any candy has of each, for the set's mixers */
    int exposure, exposures;
} Paint;

/* A fragment of candy, waiting for its view through. */
typedef struct {
    Vec3 guide; /* the normal across and up the picture, and a number that tells surfaces apart */
    float pixel;
    Vec3 pass;
    float coverage;
    Vec3 rest; /* where it is in its body's rest space */
    float unused;
} Window;

/* A bright reflection, waiting to learn whether other candy stands in its light. */
typedef struct {
    Vec3 origin;
    float brightness; /* of the light that is at stake; never 0 */
    Vec3 direction;
    float body;
    Vec3 light;
    float share; /* of the pixel, that is at stake */
    float pixel, reflectance;
    float passed; /* a body that does not count, or negative */
    float scout;  /* that looks for it */
} Glint;

/* The ray of one or more glints. */
typedef struct {
    Vec3 guide;             /* tells the way and the body of the first */
    float brightness;       /* their mean */
    Vec4 shade;             /* the colour of the candy that it met, premultiplied by the share that this hides */
    Vec4 origin, direction; /* sums */
    float glints, passed, unused[2];
} Scout;

/* A shaded fragment of a prop, from which its neighbours may take their light. */
typedef struct {
    Vec4 light; /* w: its nearness */
    Vec4 normal;
} Knot;

/* One thread's scratch. */
typedef struct PaintWork {
    Coverage coverage;
    Vec4 colour[TILE_PIXELS];
    Window windows[TILE_FRAGMENTS + MAX_LANES];
    Cone cones[TILE_FRAGMENTS + MAX_LANES];
    Glint glints[TILE_FRAGMENTS + 1]; /* the last takes the lanes that have nothing to store */
    Scout scouts[1 + TILE_FRAGMENTS]; /* the first stands for none */
    Knot knots[TILE_FRAGMENTS + MAX_LANES];
    int window_count, glint_count;
    ThroughWork through;
    Vec4 views[MAX_CONES];        /* the radiance of each cone */
    int16_t cone_of[TILE_PIXELS]; /* that serves each pixel's main window, or -1 */
    float apron[CANDY_PASS][3 * TILE][3 * TILE], across[3][3 * TILE][TILE];
} PaintWork;

LANES_DECLARE(void, paint_tile, (const Paint *paint, PaintWork *work, int tile));
LANES_DECLARE(void, paint_windows, (const Paint *paint, PaintWork *work, int tile));
LANES_DECLARE(void, paint_glints, (const Paint *paint, PaintWork *work));
LANES_DECLARE(void, paint_soften, (const Paint *paint, PaintWork *work, int tile));
