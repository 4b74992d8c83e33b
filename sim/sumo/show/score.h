/* The scoreboard over all matches. Plain data without padding; all zeros is empty. */
#pragma once

#include "sumo/fight/match.h"

enum { HISTORY_ROUNDS = 10 };

typedef struct {
    int32_t wins[WRESTLERS]; /* of matches in which no round was assisted */
    int32_t draws;           /* rounds, unassisted */
    /* Oldest first: c and g for the wrestlers' wins and d for a draw, in capitals if the round was assisted. */
    char history[HISTORY_ROUNDS + 2];
} Score;

/* `match` already holds the round. */
void score_round(Score *score, const Match *match, const RoundResult *result);
