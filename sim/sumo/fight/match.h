/* The score of a best-of-three match, and what each of its rounds starts from. Plain data. Every pair is by wrestler.
 */
#pragma once

#include <stdbool.h>

#include "physics/world.h"
#include "random.h"

enum { WRESTLERS = 2, NOBODY = -1, ROUNDS_TO_WIN = 2, MOST_ROUNDS = 2 * ROUNDS_TO_WIN - 1 };

enum { DRAW_SECONDS = 25, MOST_ROUND_STEPS = DRAW_SECONDS * STEPS_PER_SECOND };

typedef enum {
    MOVE_OSHIDASHI,
    MOVE_YORIKIRI,
    MOVE_TSUKIOTOSHI,
    MOVE_UWATENAGE,
    MOVE_HATAKIKOMI,
    MOVE_ISAMIASHI,
    MOVE_COUNT,
} WinningMove;

typedef struct {
    const char *name, *meaning; /* "oshidashi", "push out" */
} MoveName;

extern const MoveName MOVE_NAMES[MOVE_COUNT];

/* All that a round depends on, but for the user's hand. */
typedef struct {
    Random streams[WRESTLERS];
    int east; /* the wrestler that starts at +x */
    float ring_radius;
    bool sudden; /* no stomp: both drop onto their marks crouched, charge at 0.4 s, and only slap and shove */
} RoundDef;

typedef struct {
    int winner;       /* NOBODY for a draw */
    WinningMove move; /* means nothing in a draw */
    bool out;         /* the loser left the ring, as against falling inside it */
    bool assisted;    /* the user shoved or flung someone */
    int steps;        /* from the charge to the decision */
    int lead_changes; /* in balance */
} RoundResult;

typedef struct {
    uint32_t seed;
    int round; /* from 0; a draw is fought again under the same number */
    int draws;
    int wins[WRESTLERS];
    int winner;                       /* NOBODY until the match is over */
    RoundResult results[MOST_ROUNDS]; /* the first `round` of them */
} Match;

Match match_start(uint32_t seed);
/* The round that is to be fought next. */
RoundDef match_round(const Match *match, float ring_radius);
/* Does nothing once the match is over. */
void match_record(Match *match, const RoundResult *result);
