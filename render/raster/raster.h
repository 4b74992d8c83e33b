/* A tiled rasteriser that writes a visibility buffer: which triangle each of a pixel's samples sees.
 *
 * Vertices snap to a sixteenth of a pixel and edges are exact integers under the top-left rule, so a shared edge is
 * drawn once. Nothing is sorted into bins: each triangle, each run of 32 and each body records its range of tiles, and
 * a tile finds its triangles by going down those three levels. */
#pragma once

#include "bvh.h"
#include "scene.h"
#include "view.h"

enum {
    TILE = 32,
    TILE_PIXELS = TILE * TILE,
    SAMPLES = 8,
    SUBPIXELS = 16,
    RUN = 32,
    TRIANGLE_BITS = 21,
    PIXEL_FRAGMENTS = 3, /* more surfaces than this in one pixel are merged */
    NO_BODY = MAX_INSTANCES,
};

/* A triangle with a corner nearer than this, or more than this many pixels out, is clipped. */
#define NEAR_DEPTH 0.02f
#define GUARD_BAND 16384.0f

/* Where a pixel's samples are, in subpixels. */
typedef struct {
    int count;
    int32_t x[SAMPLES], y[SAMPLES]; /* fewer repeat, so that a wide vector draws what a narrow one does */
} SampleGrid;

/* One sample in each row and column of a grid, the full one's most central first, and the half's at the top,
 * bottom, right and left. */
static const SampleGrid FULL_GRID = {SAMPLES, {9, 7, 13, 5, 3, 1, 11, 15}, {5, 11, 9, 3, 13, 7, 15, 1}};
static const SampleGrid HALF_GRID = {SAMPLES / 2, {6, 10, 14, 2, 6, 10, 14, 2}, {2, 14, 6, 10, 2, 14, 6, 10}};

/* Four bytes: first column, first row, last column, last row. */
typedef int32_t TileRange;

typedef struct {
    const Mesh *mesh;         /* NULL when the body is not drawn */
    Affine to_screen;         /* from the mesh */
    Vec4 *points;             /* x and y in subpixels, 1 / depth, and in w 1 where it needs clipping */
    TileRange *ranges, *runs; /* of its triangles, and of their runs */
    uint64_t key;             /* of all that its fragments depend on, or 0 if it deforms */
} Draw;

typedef enum {
    RASTER_PICTURE,
    RASTER_DRAFT, /* the same with coarser meshes */
    RASTER_LAMP,  /* the coarse meshes of the candy that casts shadows, under `most_radius` */
} RasterRole;

typedef struct {
    const Scene *scene;
    View view;
    RasterRole role;
    float most_radius;
    const SampleGrid *grid; /* the full one, unless the owner changes it */
    Draw draws[MAX_INSTANCES];
    TileRange ranges[MAX_INSTANCES];
    Vec4 *points;
    TileRange *triangle_ranges;
    int capacity; /* triangles */
} Raster;

/* The part of one pixel that one surface covers. */
typedef struct {
    float x, y; /* its centre, in the picture's pixels */
    float coverage;
    uint16_t pixel; /* in the tile */
    uint16_t body;  /* NO_BODY for the backdrop */
    int32_t triangle;
} Fragment;

typedef struct {
    int column, row;
    const SampleGrid *grid;
    _Alignas(64) float nearness[TILE_PIXELS][SAMPLES]; /* 1 / depth */
    int32_t seen[TILE_PIXELS][SAMPLES];                /* body << TRIANGLE_BITS | triangle */
    Fragment unsorted[TILE_PIXELS * PIXEL_FRAGMENTS];
    Fragment fragments[TILE_PIXELS * PIXEL_FRAGMENTS]; /* by body, then by pixel */
    int fragment_count;
    uint8_t strays[TILE_PIXELS]; /* after raster_resolve_once: a bit for each sample that is on another surface */
} Coverage;

bool body_out_of_view(const Body *body, const View *view);

/* From the rest shape and the camera's target, not from where the body is now, so that motion never switches it. */
Detail body_detail(const Body *body, const View *view, bool draft);

void raster_reserve(Raster *raster, Arena *arena, RasterRole role, int triangles);

/* Picks each body's level of detail and finds the tiles of its triangles. */
void raster_prepare(Raster *raster, const Scene *scene, const View *view, bool cut_out, Isa isa, int threads);
LANES_DECLARE(void, raster_project, (Raster * raster, int body));

/* Whether any body of these kinds (a bit for each MaterialKind) reaches the tile. */
LANES_DECLARE(bool, raster_reaches, (const Raster *raster, const Coverage *tile, unsigned kinds));

/* Equal keys mean equal fragments of those bodies in the tile. It is 0 where one of them deforms. */
LANES_DECLARE(uint64_t, raster_tile_key, (const Raster *raster, const Coverage *tile, unsigned kinds));

/* Draws those bodies over the tile's depths, or with `keep_depth` false into an empty tile. */
LANES_DECLARE(void, raster_cover, (const Raster *raster, Coverage *tile, unsigned kinds, Faces faces, bool keep_depth));

/* Gathers each pixel's samples into one fragment a surface. */
LANES_DECLARE(void, raster_resolve, (const Raster *raster, Coverage *tile));

/* The same with one whole fragment a pixel, of the surface that most samples see. For the half grid. */
LANES_DECLARE(void, raster_resolve_once, (const Raster *raster, Coverage *tile));

/* Once those are shaded, smooths the edges: each stray sample takes the colour of the next pixel on its side. */
LANES_DECLARE(void, raster_blend_strays, (const Raster *raster, const Coverage *tile, Vec4 *colour));

#define NO_TILES ((TileRange)0x0000ffff)

static inline int raster_runs(int triangles) { return (triangles + RUN - 1) / RUN; }
