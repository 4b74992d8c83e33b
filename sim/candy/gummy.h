/* The candy that gummy bears are made of. */
#pragma once

#include "frame.h"

/* Plain and smooth; `scattering` is per world unit, and `sugar` runs from 0 to 1. */
Material gummy_material(Sweet sweet, const Band *bands, int band_count, float scattering, float sugar);

/* A band that shows as sRGB 0xrrggbb in a bear one unit tall, on a pale set. */
Band gummy_band_showing(uint32_t colour, float top);

/* The same by absorption alone, per world unit, for a bear of this height. */
Vec3 gummy_absorption_showing(uint32_t colour, float height);

/* Angles in degrees. */
static inline Light studio_light(float azimuth, float elevation, float width, float height, Vec3 radiance) {
    return (Light){.azimuth = radians(azimuth),
                   .elevation = radians(elevation),
                   .width = radians(width),
                   .height = radians(height),
                   .radiance = radiance};
}
