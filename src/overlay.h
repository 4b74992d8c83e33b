/* What a frame holds besides surfaces: sprites in the world, stamps on the picture, and the character of the film.
 * It is part of the set, so passes and cut-outs leave it out. All zeros is no overlay, and costs nothing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "font.h"
#include "vec.h"

enum { MAX_SPRITES = 2048, MAX_STAMPS = 256, MAX_SMEARS = 4, STAMP_LETTERS = 48 };

/* A ball, or a tapered rod between two balls, that always faces the camera: dust, a streak, a line, a cone of haze. It
 * is not lit and casts no shadow. A surface hides the part of its depth that lies behind, and out of focus it spreads
 * into the lens's disc. */
typedef struct {
    Vec3 from, to;
    float radius, end_radius;
    float opacity, end_opacity; /* scale both `light` and `cover` */
    Vec3 light;                 /* linear radiance that it adds */
    float cover;                /* share of what lies behind that it hides: 0 is a glow, 1 is paint */
    float soft;                 /* share of the radius over which it fades: 0 is crisp */
    float ragged;               /* 0 is round, 1 is a torn cloud */
    int32_t pattern;            /* picks the cloud, from 0 to 999 */
    int32_t on_top;             /* if not 0, nothing hides it and it is always in focus */
} Sprite;

/* A box or a line of text, painted over the finished picture in the order given. Lengths are fractions of the
 * picture's centred square, whose top left is 0 0; colours are in sRGB's encoding. */
typedef struct {
    float x, y;          /* the point that it turns about: halfway up, and `align` of the way along */
    float align;         /* 0 left, 0.5 centre, 1 right */
    float width, height; /* text is stretched to the width; its height is that of a capital */
    float corner;        /* a box's radius */
    int32_t oval;        /* if not 0, the oval that fills the box */
    float slant;         /* how far the top leans right, for each unit of height */
    float turn;          /* radians, clockwise */
    float grow;          /* moves the edge outwards; for text, this and `soft` reach 0.14 capitals at most */
    float soft;          /* half width of the edge */
    float stroke;        /* width of an outline inside the edge; 0 fills it */
    Vec3 colour, lower_colour;
    float opacity;
    float shine, shine_at; /* a band of white: its strength, and how far along it lies, from 0 to 1 */
    float hidden;          /* share of the length, from the right, that is yet to be written */
    Face face;
    float spacing;            /* added between letters, in capital heights */
    char text[STAMP_LETTERS]; /* empty for a box; bytes that the face lacks are spaces */
} Stamp;

/* Whatever lies in this ball moved by `travel` while the shutter was open. The rungs that take one exposure blur it. */
typedef struct {
    Vec3 centre;
    float radius;
    Vec3 travel;
} Smear;

typedef struct {
    float bloom;           /* share of the light above white that spreads round it */
    float grain;           /* amplitude, in sRGB's encoding */
    int32_t grain_pattern; /* from 0 to 999 */
    int32_t sprite_count, stamp_count, smear_count;
    Smear smears[MAX_SMEARS];
    Sprite sprites[MAX_SPRITES];
    Stamp stamps[MAX_STAMPS];
} Overlay;

void overlay_clear(Overlay *overlay);

/* Each drops what does not fit, or would not show. */
void overlay_add_sprite(Overlay *overlay, Sprite sprite);
void overlay_add_stamp(Overlay *overlay, Stamp stamp);
void overlay_add_smear(Overlay *overlay, Smear smear);

uint64_t overlay_hash(uint64_t hash, const Overlay *overlay);

/* Starting points, for the caller to adjust. */
Sprite sprite_glow(Vec3 centre, float radius, Vec3 light);        /* soft, and hides nothing */
Sprite sprite_line(Vec3 from, Vec3 to, float radius, Vec3 light); /* crisp and solid */
Stamp stamp_box(float x, float y, float width, float height, Vec3 colour);
/* Centred, and as wide as the face makes it. Longer text than a stamp holds is cut. */
Stamp stamp_text(Face face, const char *text, float height, float spacing, Vec3 colour);
