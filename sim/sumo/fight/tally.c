#include "sumo/fight/tally.h"

/* Going the distance outweighs all else. A change of lead is then worth a second of the last round. */
static int drama_of(const Match *match) {
    enum { FULL_DISTANCE = 1 << 20 };
    int drama = match->results[match->round - 1].steps + (match->round == MOST_ROUNDS ? FULL_DISTANCE : 0);
    for (int round = 0; round < match->round; round++) drama += match->results[round].lead_changes * STEPS_PER_SECOND;
    return drama;
}

/* The lower seed breaks a tie, so the order of the offers does not matter. */
static void offer_best(Tally *tally, uint32_t seed, int drama) {
    if (drama < tally->best_drama || (drama == tally->best_drama && seed >= tally->best_seed)) return;
    tally->best_seed = seed;
    tally->best_drama = drama;
}

static void begin_round(TallyRun *run) {
    RoundDef def = match_round(&run->match, run->ring_radius);
    fight_begin(run->fight, &def);
}

static void end_round(TallyRun *run) {
    Tally *tally = &run->tally;
    RoundResult result = fight_result(run->fight);
    tally->lengths[result.steps]++;
    if (result.winner == NOBODY) {
        tally->draws++;
    } else {
        tally->rounds[result.winner]++;
        tally->moves[result.move]++;
    }
    match_record(&run->match, &result);
    if (run->match.winner == NOBODY) return;
    tally->matches++;
    tally->wins[run->match.winner]++;
    offer_best(tally, run->match.seed, drama_of(&run->match));
    run->match = match_start(run->match.seed + 1);
}

void tally_start(TallyRun *run, Fight *fight, uint32_t seed, int matches, float ring_radius) {
    *run = (TallyRun){.fight = fight, .ring_radius = ring_radius, .matches = matches, .match = match_start(seed)};
    begin_round(run);
}

bool tally_advance(TallyRun *run, int steps) {
    for (; steps > 0 && run->tally.matches < run->matches; steps--) {
        fight_step(run->fight);
        if (fight_phase(run->fight) != FIGHT_DECIDED) continue;
        end_round(run);
        begin_round(run);
    }
    return run->tally.matches >= run->matches;
}

void tally_merge(Tally *into, const Tally *other) {
    into->matches += other->matches;
    into->draws += other->draws;
    for (int w = 0; w < WRESTLERS; w++) {
        into->wins[w] += other->wins[w];
        into->rounds[w] += other->rounds[w];
    }
    for (int move = 0; move < MOVE_COUNT; move++) into->moves[move] += other->moves[move];
    for (int steps = 0; steps <= MOST_ROUND_STEPS; steps++) into->lengths[steps] += other->lengths[steps];
    offer_best(into, other->best_seed, other->best_drama);
}

/* Of an even number of rounds, the shorter of the middle two. */
float tally_median_seconds(const Tally *tally) {
    int left = (tally->rounds[0] + tally->rounds[1] + tally->draws + 1) / 2, steps = 0;
    while ((left -= tally->lengths[steps]) > 0) steps++;
    return (float)steps / STEPS_PER_SECOND;
}

WinningMove tally_commonest_move(const Tally *tally) {
    WinningMove best = 0;
    for (WinningMove move = 0; move < MOVE_COUNT; move++)
        if (tally->moves[move] > tally->moves[best]) best = move;
    return best;
}
