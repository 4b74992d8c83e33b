/* The show's colours, and the strokes that its HUD and banners are made of. */
#pragma once

#include "sumo/show/picture.h"

/* In sRGB's encoding. */
#define INK ((Vec3){0.03f, 0.02f, 0.07f})
#define PAPER ((Vec3){1, 0.98f, 0.94f})
#define GOLD ((Vec3){1, 0.76f, 0.25f})
#define MIST ((Vec3){0.78f, 0.75f, 0.86f})
#define ALARM ((Vec3){0.96f, 0.2f, 0.24f})

#define LEAN 0.22f /* the slant of bars, plates and block capitals */

typedef struct {
    const char *name;
    Vec3 light, colour, deep; /* in sRGB's encoding */
    Vec3 radiance;            /* of its droplets and streamers */
} Livery;

extern const Livery LIVERIES[WRESTLERS];

/* -1 for the wrestler whose side of the HUD is the left, 1 for the other. */
static inline float hud_side(int wrestler) { return wrestler ? 1.0f : -1.0f; }

/* Block capitals, centred on a point, and made smaller if they would be wider than a banner may be. */
Stamp caption(const char *text, float x, float y, float height, Vec3 colour);
Stamp brushed(const char *text, float x, float y, float height); /* the same in gold brush strokes */
Stamp numbered_caption(const char *text, double number, float x, float y, float height, Vec3 colour);
Stamp plate(float x, float y, float width, float height, Vec3 colour); /* a box that leans */
Stamp disc(float x, float y, float diameter, Vec3 colour);

/* Text with a dark edge and a shadow, so that it reads over anything. */
void letter(const Picture *picture, Stamp text);
/* It springs up with a squash and a stretch, and a shine crosses it. `seconds` is 0 when it is at its biggest. */
Stamp popped(const Picture *picture, Stamp stamp, float seconds);

/* A wrestler's mark in the place, colour and opacity of a disc, turned as that is; and the mark on such a disc. */
void draw_emblem(const Picture *picture, int wrestler, Stamp disc);
void draw_badge(const Picture *picture, int wrestler, float x, float y, float diameter, float opacity);

void cover_picture(const Picture *picture, Vec3 colour, float opacity);

static inline Stamp with_opacity(Stamp stamp, float opacity) {
    stamp.opacity *= opacity;
    return stamp;
}

/* Fast at first, and at rest by `to`. */
static inline float ease_out(float from, float to, float x) {
    float left = 1 - saturate_f((x - from) / (to - from));
    return 1 - left * left * left;
}
