#include "sumo/show/score.h"

#include <string.h>

static bool is_assisted(const Match *match) {
    bool assisted = false;
    for (int round = 0; round < match->round; round++) assisted |= match->results[round].assisted;
    return assisted;
}

void score_round(Score *score, const Match *match, const RoundResult *result) {
    if (score->history[HISTORY_ROUNDS - 1]) memmove(score->history, score->history + 1, HISTORY_ROUNDS);
    score->history[strlen(score->history)] = (result->assisted ? "DCG" : "dcg")[result->winner - NOBODY];
    score->draws += result->winner == NOBODY && !result->assisted;
    if (match->winner != NOBODY && !is_assisted(match)) score->wins[match->winner]++;
}
