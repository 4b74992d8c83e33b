/* From the show to a Frame: what every part of the overlay is drawn from. */
#pragma once

#include "sumo/show/show.h"

typedef struct {
    const Show *show;
    const Play *play;
    const Camera *camera;
    Overlay *overlay;

    double place;          /* on the reel */
    const LookState *look; /* there */
    const FightView *view;
    float seconds, clock; /* of the beat, and since the reset */
    float effects;        /* 1 for all of them, down to 0 */
    float leaving;        /* 0 to 1 through the first half of a wipe */

    /* In fractions of the centred square: the picture's edges, and the top of what the host leaves free. */
    float left, right, top, bottom, free_top;
} Picture;

void picture_write(Show *show, Moment moment, FrameNeeds needs, Frame *frame);

/* In the world. */
void air_draw(const Picture *picture);
void particles_draw(const Picture *picture);
void streamers_draw(const Picture *picture);
void xray_draw(const Picture *picture);

/* On the picture. */
void hud_draw(const Picture *picture);
void banners_draw(const Picture *picture);
void wipe_draw(const Picture *picture);
