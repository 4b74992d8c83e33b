#include "ringside.h"

#include "take.h"

Fight *ringside_fight(int slot) {
    static unsigned char memory[RINGSIDE_FIGHTS][FIGHT_MEMORY];
    static Fight *fights[RINGSIDE_FIGHTS];
    Arena arena = arena_over(memory[slot], FIGHT_MEMORY);
    if (!fights[slot]) fights[slot] = fight_create(&arena);
    assert_non_null(fights[slot]);
    return fights[slot];
}

RoundDef first_round(uint32_t seed) {
    Match match = match_start(seed);
    return match_round(&match, RING_RADIUS);
}

static float demo_ring_radius(void) {
    enum { MOST_ACTIONS = 8 };
    Action actions[MOST_ACTIONS];
    Take take = take_over(actions, MOST_ACTIONS);
    take_demo(&take, toy_find("sumo"));
    assert_int_equal(actions[0].kind, ACTION_SET);
    assert_string_equal(take.toy->settings[actions[0].setting].name, "ring");
    return actions[0].values[0];
}

RoundDef demo_round(uint32_t seed) {
    Match match = match_start(seed);
    RoundDef round = match_round(&match, demo_ring_radius());
    round.sudden = true;
    return round;
}

const FightView *view_of(const Fight *fight) {
    static FightView view;
    fight_view(fight, &view);
    return &view;
}

void fight_for(Fight *fight, float seconds) {
    for (int step = 0; step < steps_in(seconds); step++) fight_step(fight);
}

void fight_until(Fight *fight, FightPhase phase, float seconds) {
    for (int step = 0; step < steps_in(seconds) && fight_phase(fight) != phase; step++) fight_step(fight);
    assert_int_equal(fight_phase(fight), phase);
}

RoundResult fight_out(Fight *fight, const RoundDef *def) {
    fight_begin(fight, def);
    fight_until(fight, FIGHT_DECIDED, DRAW_SECONDS + 3);
    return fight_result(fight);
}

int count_events(const Fight *fight, FightEventKind kind) {
    FightEvent events[MAX_FIGHT_EVENTS];
    int count = 0;
    for (int i = fight_events(fight, events) - 1; i >= 0; i--) count += events[i].kind == kind;
    return count;
}
