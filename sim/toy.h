/* What a toy offers the player. A toy is a function of its seed and its inputs; hosts reach it through player.h. */
#pragma once

#include <stdint.h>

#include "action.h"
#include "arena.h"
#include "cue.h"
#include "frame.h"
#include "isa.h"
#include "physics/world.h"

enum { MAX_READINGS = 24, MAX_TOY_STAGES = 8 };

typedef enum { READING_NUMBER, READING_COUNT, READING_FLAG, READING_WORD } ReadingKind;

/* A named value of a toy's state. A number is always finite, and has a float's precision. */
typedef struct {
    const char *name;
    ReadingKind kind;
    double value;
    bool paired; /* it is a list of `value` and `second` */
    double second;
    const char *word; /* letters and dashes, valid until the toy next changes; NULL for none */
} Reading;

typedef struct {
    const char *name;
    double seconds; /* over all steps and frames so far */
} ToyStage;

/* The player's services. It outlives the toy. */
typedef struct {
    Isa isa;
    double (*clock)(void);           /* in seconds, to time the stages; may be NULL */
    ToyStage stages[MAX_TOY_STAGES]; /* the toy names them */
    double lap_start;
    void (*cue)(void *player, Cue cue, Vec3 where); /* the player fills in the time, pan and speed */
    void *player;
} ToyHost;

static inline void stopwatch_start(ToyHost *host) { host->lap_start = host->clock ? host->clock() : 0; }

/* Charges the time since the start or the last lap to a stage. */
static inline void stopwatch_lap(ToyHost *host, int stage) {
    double start = host->lap_start;
    stopwatch_start(host);
    host->stages[stage].seconds += host->lap_start - start;
}

/* When a frame is wanted. */
typedef struct {
    double time;   /* seconds of film */
    float between; /* 0 at the step before the last, 1 at the last */
    float shutter; /* how many steps earlier the shutter opened */
} Moment;

typedef struct {
    const char *name, *help;
    const ActionDef *actions; /* its own, from ACTION_OWN on */
    int action_count;
    const SettingDef *settings;
    int setting_count;
    const char *demo; /* a take's text */
    /* A switch among its settings, or NULL. Overridden to on, it puts the toy's own programme in the demo's place: a
     * take with no actions, which lasts until `is_over`. */
    const char *programme;
    size_t memory; /* enough arena for `create` */

    void *(*create)(Arena *arena, ToyHost *host); /* NULL when the arena is full */
    /* Forgets everything. Every setting then arrives as an action at time 0. */
    void (*restart)(void *toy, uint32_t seed);
    /* The action's time is that of its tick, and its points are seen through `view`. */
    void (*act)(void *toy, const Action *action, const Camera *view);
    void (*step)(void *toy);
    bool (*touches)(const void *toy, Ray ray); /* whether a press along this ray would take hold of something */
    Camera (*camera)(const void *toy, float between);
    /* Fills in a frame that is empty but for its camera. */
    void (*frame)(void *toy, Moment moment, FrameNeeds needs, Frame *frame);
    int (*read)(const void *toy, Reading *readings); /* returns how many */
    uint64_t (*hash)(const void *toy);
    bool (*is_over)(const void *toy); /* needed only with a programme */
} Toy;

/* Ends with NULL. The first is the default. */
extern const Toy *const TOYS[];

const Toy *toy_find(const char *name); /* NULL when there is none */

/* Row `kind` of the common actions followed by the toy's own; NULL past the last. */
const ActionDef *toy_action(const Toy *toy, int kind);
