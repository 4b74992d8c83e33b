#include "sumo/fight/match.h"

const MoveName MOVE_NAMES[MOVE_COUNT] = {
    [MOVE_OSHIDASHI] = {"oshidashi", "push out"},        [MOVE_YORIKIRI] = {"yorikiri", "force out"},
    [MOVE_TSUKIOTOSHI] = {"tsukiotoshi", "thrust down"}, [MOVE_UWATENAGE] = {"uwatenage", "overarm throw"},
    [MOVE_HATAKIKOMI] = {"hatakikomi", "slap down"},     [MOVE_ISAMIASHI] = {"isamiashi", "stepped out"},
};

Match match_start(uint32_t seed) { return (Match){.seed = seed, .winner = NOBODY}; }

RoundDef match_round(const Match *match, float ring_radius) {
    int fought = match->round + match->draws;
    RoundDef def = {.east = fought % WRESTLERS, .ring_radius = ring_radius};
    for (int w = 0; w < WRESTLERS; w++) def.streams[w] = random_stream(match->seed, (uint64_t)(fought * WRESTLERS + w));
    return def;
}

void match_record(Match *match, const RoundResult *result) {
    if (match->winner != NOBODY) return;
    if (result->winner == NOBODY) {
        match->draws++;
        return;
    }
    match->results[match->round++] = *result;
    if (++match->wins[result->winner] == ROUNDS_TO_WIN) match->winner = result->winner;
}
