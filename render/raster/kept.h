/* A tile's fragments, kept for as long as the view and all that reaches the tile stand still. */
#pragma once

#include "raster/raster.h"

enum { KEPT_FRAGMENTS = TILE_PIXELS * 5 / 4 }; /* a tile with more edges than that is not kept */

typedef struct {
    uint64_t key; /* raster_tile_key, when it last had one */
    int count;    /* 0 while none are kept */
} KeptTile;

typedef struct {
    KeptTile *tiles;
    Fragment (*fragments)[KEPT_FRAGMENTS];
} Kept;

#define KEPT_TILE_BYTES (sizeof(KeptTile) + KEPT_FRAGMENTS * sizeof(Fragment))

Kept kept_reserve(Arena *arena, int tiles);

/* Gives a tile its fragments, and no samples, if they were kept under this key. */
bool kept_recall(const Kept *kept, int tile, uint64_t key, Coverage *coverage);

/* Keeps them only when a key comes for the second time running, so stills and moving cameras touch no memory. */
void kept_offer(const Kept *kept, int tile, uint64_t key, const Coverage *coverage);
