/* What the files of the bag toy share. What is hashed holds only 32-bit fields, and its timers stop at zero, so a table
 * at rest keeps its hash. */
#pragma once

#include "bag/bears.h"
#include "bag/look.h"
#include "fade.h"
#include "flick.h"
#include "random.h"
#include "toy.h"

enum { BAG_STAGE_RULES, BAG_STAGE_CONTACTS, BAG_STAGE_SOLVER, BAG_STAGE_SKIN, BAG_STAGE_COUNT };

typedef struct {
    int32_t body;       /* negative while it holds nothing */
    Vec3 start, wanted; /* where it took hold, and where the pointer has gone since */
    Flick flick;
} BagHand;

typedef struct {
    int32_t wait;  /* steps until the next one */
    int32_t body;  /* negative between hops */
    int32_t steps; /* since it began */
    Vec3 axis;     /* of the bear's rest shape */
} BagHop;

typedef struct {
    BagHand hand;
    BagHop hop;
    int32_t owed, pour_wait, streaming;
    Fade fade;
    int32_t opening; /* the bears that were there from the start */
    int32_t hops, told_empty;
    float framed, framed_before;  /* half the width that the camera takes in */
    int32_t quiet[SQUISH_BODIES]; /* steps until a bear may be heard again */
    int32_t wobble_wait;
} BagPlay;

/* The settings that the simulation reads. */
typedef struct {
    SquishFeel feel;
    int32_t bears, cap, hops, sleep, still;
} BagRules;

typedef struct {
    ToyHost *host;
    BagBears *bears;
    Squish *squish;
    BagTable table;

    uint32_t seed;
    Random random;
    BagRules rules;
    BagPlay play;
    BagLook look;
    BagColours old_colours; /* that the bears are fading from... */
    double recoloured_at;   /* ...since this time of the film */
} Bag;

static inline void bag_cue(const Bag *bag, CueKind kind, float strength, float tone, Vec3 where) {
    bag->host->cue(bag->host->player, (Cue){.kind = kind, .strength = saturate_f(strength), .tone = tone}, where);
}

/* pour.c */
void bag_lay_opening(Bag *bag);
void bag_pour(Bag *bag, int count);
void bag_pour_step(Bag *bag);
void bag_fence_step(Bag *bag);

/* hand.c */
void bag_press(Bag *bag, Ray ray);
void bag_move(Bag *bag, Ray ray, const Camera *view);
void bag_release(Bag *bag, bool may_throw);
void bag_hand_step(Bag *bag);

/* hop.c */
void bag_hop_rest(Bag *bag); /* ends any hop, and starts the wait for the next */
void bag_hop_step(Bag *bag);

/* news.c */
void bag_news_step(Bag *bag);

/* draw.c */
void bag_recolour(Bag *bag, BagColours colours, double time);
float bag_framing(const Bag *bag); /* the half width that takes in all the bears */
void bag_framing_step(Bag *bag);
Camera bag_draw_camera(const void *toy, float between);
void bag_draw_frame(void *toy, Moment moment, FrameNeeds needs, Frame *frame);

/* A fade shrinks the bears away for this share of its time, and then the opening ones swell in. */
#define BAG_FADE_TURN 0.6f
