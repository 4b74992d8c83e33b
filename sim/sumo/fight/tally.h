/* Many matches with no show, on consecutive seeds. The figures do not depend on how the work is cut up. */
#pragma once

#include "sumo/fight/fight.h"

/* Plain data. All zeros is the tally of no matches. */
typedef struct {
    int matches, draws;
    int wins[WRESTLERS], rounds[WRESTLERS];
    int moves[MOVE_COUNT];
    uint32_t best_seed;                /* of the closest, most dramatic match */
    int best_drama;                    /* its score */
    int lengths[MOST_ROUND_STEPS + 1]; /* how many rounds, draws too, lasted each number of steps */
} Tally;

/* A tally in progress. */
typedef struct {
    Fight *fight; /* the caller's, and used for nothing else meanwhile */
    float ring_radius;
    int matches; /* wanted in all */
    Match match;
    Tally tally;
} TallyRun;

/* Seeds wrap round after 2^32 - 1. */
void tally_start(TallyRun *run, Fight *fight, uint32_t seed, int matches, float ring_radius);
/* Simulates at most `steps` steps. True once every match is in `run->tally`. */
bool tally_advance(TallyRun *run, int steps);

void tally_merge(Tally *into, const Tally *other);
float tally_median_seconds(const Tally *tally);
WinningMove tally_commonest_move(const Tally *tally);
