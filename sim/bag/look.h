/* How the bag's candy, table and lights look. None of it changes the simulation. */
#pragma once

#include "action.h"
#include "lathe.h"

/* The table is a disc with its top at y = 0, inside a round bead. */
#define TABLE_RIM_RADIUS 1.3f
#define TABLE_RIM_HEIGHT 0.045f /* of the bead's middle */
#define TABLE_RIM_THICKNESS 0.03f

enum { BAG_MATERIAL_CANDY, BAG_MATERIAL_TABLE, BAG_MATERIAL_RIM, BAG_MATERIAL_DESK, BAG_MATERIAL_COUNT };

typedef enum { FLAVOUR_CHERRY, FLAVOUR_ORANGE, FLAVOUR_LEMON, FLAVOUR_LIME, FLAVOUR_GRAPE, FLAVOUR_MIXED } BagFlavour;

/* The bears take these in turn. */
typedef struct {
    Vec3 absorption[MAX_COLOURS]; /* per world unit */
    int count;
} BagColours;

typedef struct {
    BagColours colours;
    Vec3 wall, table;
    bool sugar, flat;
} BagLook;

typedef struct {
    Prop top, wall, bead, desk;
} BagTable;

BagColours bag_colours_of(BagFlavour flavour);
BagColours bag_colours_showing(const uint32_t *colours, int count); /* sRGB 0xrrggbb */
/* Each takes NULL for its default. */
Vec3 bag_wall_showing(const uint32_t *colour);
Vec3 bag_table_showing(const uint32_t *colour);

/* The default view, which takes in this far either side of the table's middle. */
Camera bag_camera(float half_width);

void bag_table_make(BagTable *table, Arena *arena); /* check the arena afterwards */

/* Writes the materials and the studio, which it turns to face `frame->camera`. */
void bag_look_write(const BagLook *look, Frame *frame);
void bag_table_write(const BagTable *table, Frame *frame);
