/* Something that happened and can be heard or announced. sim/ writes cues; render/sound/ and the pages read them. */
#pragma once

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
    CUE_KIND_COUNT,
} CueKind;

typedef struct {
    double time; /* seconds of film */
    CueKind kind;
    float strength;   /* 0 to 1 */
    float tone;       /* 0 to 1: the firmness for a poke or a wobble, the size for a bite or a swelling */
    float pan;        /* -1 at the picture's left edge, 1 at its right */
    float speed;      /* of the simulation against the film: 1, or less in slow motion */
    const char *text; /* static */
} Cue;
