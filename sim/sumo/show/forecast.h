/* A look ahead, on a copy of the fight. It tells the camera where to stand and the slow motion when to end; nothing of
 * it is ever shown. */
#pragma once

#include "sumo/fight/fight.h"

/* Times are steps from now. */
typedef struct {
    int loser;                           /* NOBODY for a draw, or if the round is still on after `patience` */
    int charge, clash, topple, decision; /* the last topple before the decision, or with it */
    int landing;                         /* on the floor if the loser goes over the edge, or else on the ring */
    bool tumbles;                        /* over the edge */
    Vec3 rest;                           /* the loser's centre at its landing */
    Vec3 heading;                        /* level, from the winner to the loser then */
} Forecast;

/* It overwrites `scratch`, and waits at most `patience` steps for a decision. */
Forecast forecast_round(Fight *scratch, const Fight *fight, int patience);
