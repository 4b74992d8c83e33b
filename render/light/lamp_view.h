/* Small candy as a lamp sees it: a picture whose fragments are patches. Those have the bodies' real outlines, and only
 * the nearest layer, so a shadow is as crisp as the lamp allows. */
#pragma once

#include "light/surfels.h"
#include "raster/raster.h"

enum { LAMP_VIEW_COLUMNS = 16, LAMP_VIEW_TILES = LAMP_VIEW_COLUMNS * LAMP_VIEW_COLUMNS };
enum { LAMP_VIEW_SIDE = LAMP_VIEW_COLUMNS * TILE }; /* pixels */

typedef struct {
    Raster raster;
    Coverage tile;
    Surfel patches[TILE_PIXELS * PIXEL_FRAGMENTS + MAX_LANES]; /* of that tile */
    Vec3 towards;
    float spacing; /* of the pixels, on the floor */
} LampView;

LampView *lamp_view_create(Arena *arena);

/* The picture is a square of the floor, `width` across, and shows the candy whose radius is under `most_radius`. */
void lamp_view_aim(LampView *view, const Scene *scene, Vec3 towards, float width, float most_radius, Isa isa);

/* Fills the patches from one tile, and returns their number. */
LANES_DECLARE(int, lamp_view_collect, (LampView * view, int tile));
