/* A ray of a lamp's light on its way through locked candy. */
#pragma once

#include "light/floor.h"

typedef struct {
    Vec3 origin;
    float first; /* the height at which it first went in */
    Vec3 direction;
    float body; /* that it last went into; negative for none */
    float aim_x, aim_z;
    float cosine, height; /* at which it went into that body, and the rest height of the band that colours it */
} Photon;

/* Takes the photons through the floor's large bodies by their fields, and leaves each at the last wall that it met. */
void LANES_NAME(photons_march)(const Floor *floor, Vec3 towards_lamp, Photon *photons, int count);
