/* How fast one thread follows the rays that the camera refracts into a candy, to where they leave it. */
#pragma once

#include "frame.h"
#include "isa.h"

typedef struct {
    int rays, triangles;
    double rays_a_second, refit_seconds; /* each the best of several passes */
} RayRate;

/* The picture is `side` pixels square. The rays are made outside the timer, and nothing is shaded. */
RayRate ray_rate_measure(const Frame *frame, const Instance *candy, Detail detail, int side, Isa isa,
                         double (*clock)(void));
