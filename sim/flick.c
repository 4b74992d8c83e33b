#include "flick.h"

#include "physics/world.h"

Flick flick_from(Vec3 point) {
    Flick flick;
    for (int i = 0; i < FLICK_STEPS; i++) flick.trail[i] = point;
    return flick;
}

void flick_step(Flick *flick, Vec3 point) {
    for (int i = FLICK_STEPS - 1; i > 0; i--) flick->trail[i] = flick->trail[i - 1];
    flick->trail[0] = point;
}

Vec3 flick_velocity(const Flick *flick, Vec3 point) {
    return vec3_scale(vec3_sub(point, flick->trail[FLICK_STEPS - 1]), (float)STEPS_PER_SECOND / FLICK_STEPS);
}
