/* How the bear toy's candy, set and lights look. None of it changes the simulation. */
#pragma once

#include "frame.h"
#include "random.h"

enum {
    BEAR_MATERIAL_BIG,
    BEAR_MATERIAL_SMALL, /* colourless: the instance's absorption is the flavour */
    BEAR_MATERIAL_SMALL_RAINBOW,
    BEAR_MATERIAL_TRAY,
    BEAR_MATERIAL_TABLE,
    BEAR_MATERIAL_BRASS,
    BEAR_MATERIAL_GLASS,
    BEAR_MATERIAL_COUNT,
};

enum { BEAR_BANDS = 6 };

typedef enum { PALETTE_RAINBOW, PALETTE_PASTEL, PALETTE_SOUR, PALETTE_COUNT } Palette;

/* Every field can be cross-faded. */
typedef struct {
    Band bands[BEAR_BANDS];
    Vec3 wall, glow, tray;
    float rainbow; /* 1 while the bands are the Rainbow preset's */
    float sugar;   /* 0 to 1 */
    float
        shadow_lock; /* 1: the rainbow shadow, and the lights placed for it; 0: plain physics under the plain lights */
} BearLook;

/* A small bear's material, and its instance's absorption. */
typedef struct {
    int material;
    Vec3 absorption;
} Flavour;

BearLook bear_look_defaults(void);
void bear_look_set_palette(BearLook *look, Palette palette);
/* Colours are sRGB 0xrrggbb, as they should appear in the picture. The candy takes 1 to 6, from the feet up. */
void bear_look_set_colours(BearLook *look, const uint32_t *colours, int count);
void bear_look_set_backdrop(BearLook *look, uint32_t colour);
void bear_look_set_tray(BearLook *look, uint32_t colour);
BearLook bear_look_blend(const BearLook *from, const BearLook *to, float t);

/* One of five colours, each time a little different; 1 in 25 is a rainbow. */
Flavour bear_flavour_draw(Random *random);

/* The default view of a big bear `scale` times its first height. */
Camera bear_camera(float scale);

/* Writes the materials and the studio, which it turns to face `frame->camera`. */
void bear_look_write(const BearLook *look, float scale, Frame *frame);
