/* Sumo fights with no show, for tests. */
#pragma once

#include "check.h"
#include "sumo/fight/fight.h"
#include "sumo/fight/ring.h"

enum { RINGSIDE_FIGHTS = 2 };

/* The same memory each time for one slot. */
Fight *ringside_fight(int slot);
RoundDef first_round(uint32_t seed);
/* Sudden, on the ring that the demo's take sets. */
RoundDef demo_round(uint32_t seed);
/* Valid until the next call. */
const FightView *view_of(const Fight *fight);
void fight_for(Fight *fight, float seconds);
/* Fails if the phase does not come in that time. */
void fight_until(Fight *fight, FightPhase phase, float seconds);
RoundResult fight_out(Fight *fight, const RoundDef *def);
/* Of the last step. */
int count_events(const Fight *fight, FightEventKind kind);
