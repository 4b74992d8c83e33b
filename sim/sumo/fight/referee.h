/* Who has lost, and by what move. */
#pragma once

#include "sumo/fight/wrestler.h"

/* What a wrestler last did while the opponent was still on its feet. `action` is that of its last touch. */
typedef struct {
    Doing action;
    int touched, gripped, dodged; /* how many steps ago */
} Deeds;

typedef struct {
    Deeds deeds[WRESTLERS];
    int leader; /* in balance */
    RoundResult result;
} Referee;

Referee referee_start(void);
/* After each step of a bout. True when it has ended, and `result` holds. */
bool referee_watch(Referee *referee, const Wrestler wrestlers[WRESTLERS], float ring_radius);

/* The last second of a round, as the rules for naming see it. */
typedef struct {
    bool out;      /* the loser left the ring; otherwise it fell inside */
    bool toppled;  /* it was off its feet; otherwise it stepped out */
    bool forwards; /* it went the way that it was facing */
    Deeds winner;
} Finish;

WinningMove name_move(const Finish *finish);
