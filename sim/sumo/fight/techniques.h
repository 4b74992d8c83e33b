/* How each thing in a bout is done. A technique changes a posture that starts as a guard facing the opponent. */
#pragma once

#include "sumo/fight/mind.h"
#include "sumo/fight/rules.h"

/* The lie of the fight. */
typedef struct {
    const Mind *mind;
    const Senses *senses;
    Vec3 to, left; /* level unit vectors: at the opponent, and across */
    float distance;
    float strength; /* 1 when fresh and trying its hardest */
} Bearing;

typedef void Technique(Posture *posture, const Bearing *at);

Technique technique_charge, technique_slap, technique_shove, technique_sidestep; /* strikes.c */
Technique technique_grip, technique_pivot, technique_throw;                      /* holds.c */

void reach_for(Posture *posture, const Bearing *at, int side, Vec3 point);
/* Reaches for the place on a bone that lies in a direction from its middle, to hold it and exert a force. */
void grab_bone(Posture *posture, const Bearing *at, int side, Bone bone, Vec3 direction, Vec3 force);
