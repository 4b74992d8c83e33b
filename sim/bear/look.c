#include "bear/look.h"

Camera bear_camera(float scale) {
    return (Camera){.target = {0, 0.43f * scale, 0},
                    .azimuth = radians(21),
                    .elevation = radians(18),
                    .distance = 3.9f * scale,
                    .spread = tan_f(radians(24.4f / 2)),
                    .lens_radius = 0.03f * scale,
                    .focus = 3.705f * scale};
}
