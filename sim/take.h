/* A performance: a toy, a seed and timed inputs. docs/takes.md describes its text. */
#pragma once

#include "toy.h"

enum {
    TAKE_FORMAT = 1,
    TAKE_MAX_BYTES = 64 << 20,
    TAKE_MAX_SECONDS = 3600,
    TAKE_TAIL_SECONDS = 4,  /* after the last action, where no duration is given */
    TAKE_DEMO_ACTIONS = 32, /* room enough for any toy's demo */
    TAKE_LINE_BYTES = 80,   /* no action is written longer */
};

/* Show it as `FILE:LINE: cause`. The cause is plain ASCII, whatever the text held. */
typedef struct {
    int line; /* from 1; 0 for text that is not from a file */
    char cause[256];
} TakeError;

typedef struct {
    const Toy *toy;
    uint32_t seed;
    double duration;  /* seconds */
    double loop;      /* a demo's time wraps after this many seconds; 0 for any other take */
    bool open_ended;  /* a toy's programme: player_measure finds its duration */
    char release[32]; /* the release that recorded it, or empty; the host warns when it is another */
    Action *actions;  /* in order of time; the host owns the array */
    int action_count, capacity;
    Action overrides[MAX_SETTINGS]; /* opening values that replace the text's */
    int override_count;
} Take;

/* A take of the default toy in which nothing happens, with room for `capacity` actions. */
Take take_over(Action *actions, int capacity);

/* Room enough for the actions of this text; at least 1. */
int take_capacity(const char *text, size_t size);

/* Replaces all that `take` held. The text need not end with a NUL. After a failure the take is not fit to play. */
bool take_parse(Take *take, const char *text, size_t size, TakeError *error);

/* Replaces all that `take` held with the toy's demo. */
void take_demo(Take *take, const Toy *toy);

/* Overrides an opening value, given as `NAME=VALUE`. It may turn a demo into the toy's programme. To
 * override the seed or the duration, assign to the field. */
bool take_override(Take *take, const char *assignment, TakeError *error);

/* Whether an override stands in for this action. */
bool take_is_overridden(const Take *take, const Action *action);

/* Writes text that parses to the same performance, as snprintf does: at most `size` bytes with the closing NUL, and
 * returns the length of the whole. */
size_t take_write(const Take *take, char *text, size_t size);
