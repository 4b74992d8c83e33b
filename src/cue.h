/* Something that happened and can be heard or announced. sim/ writes cues; render/sound/ and the pages read them. */
#pragma once

#define CUE_HOLD 0.1f /* seconds */
#define RHYTHM_SECONDS 2.0f
#define ROLL_SECONDS 1.0f

/* A kind's number seeds its variations: add new ones at the end. */
typedef enum {
    CUE_POKE,     /* a finger meets the jelly, or it lands */
    CUE_WOBBLE,   /* repeated while the jelly moves; strength is how much */
    CUE_SPOUT,    /* the spout opens */
    CUE_POUR,     /* a small candy leaves the jar */
    CUE_SOFT_HIT, /* a small candy hits the jelly */
    CUE_HARD_HIT, /* a small candy hits the tray or another */
    CUE_SHAKE,    /* the tray is jolted or tipped */
    CUE_BITE,
    CUE_GULP,   /* a small candy is eaten */
    CUE_GROW,   /* the jelly swells */
    CUE_SHIVER, /* the wet-dog shake */
    CUE_TOAST,  /* silent; `text` is the message */

    CUE_DRUM,     /* one stroke of a taiko; tone 0 is a small drum and 1 the biggest */
    CUE_RHYTHM,   /* taiko strokes that quicken and build for RHYTHM_SECONDS */
    CUE_ROLL,     /* a drum roll, whose final hit comes ROLL_SECONDS later */
    CUE_CLAPPERS, /* two wooden blocks, struck together once */
    CUE_WHOOSH,   /* something flies past: a card, or what is thrown; tone is its size */
    CUE_HISS,     /* a handful of grains in the air */
    CUE_STOMP,    /* a heavy jelly foot on clay */
    CUE_BLOOMP,   /* two big jellies meet; it brings its own sub thump */
    CUE_SMACK,    /* a wet slap; tone is its speed */
    CUE_FLOP,     /* a big jelly lands in dust */
    CUE_BOING,    /* a jelly bounces or hops; tone is its size */
    CUE_BLUP,     /* a light poke; tone is the jelly's size */
    CUE_SQUASH,   /* a jelly is pressed or seized */
    CUE_GASP,     /* the crowd draws breath */
    CUE_ROAR,     /* the crowd cheers for about three seconds */

    /* These say how things stand. Repeat one within CUE_HOLD seconds of film for as long as it is true: it lapses by
     * itself, so a pause, a skip or a reset leaves nothing stuck. */
    CUE_SCRAPE, /* something slides on grit; strength is how fast */
    CUE_CROWD,  /* a crowd is present, in a hall that echoes; strength is its excitement, from 0.1 */
    CUE_SLOW,   /* the toy's own slow motion lowers and muffles all sound; tone is its speed, and 1 ends it */
    CUE_KIND_COUNT,
} CueKind;

typedef struct {
    double time; /* seconds of film */
    CueKind kind;
    float strength;   /* 0 to 1 */
    float tone;       /* 0 to 1: firmness for a poke or a wobble, size for a bite or a swelling, or as above */
    float pan;        /* -1 at the picture's left edge, 1 at its right */
    float speed;      /* of the simulation against the film: 1, or less in slow motion */
    const char *text; /* static */
} Cue;
