/* A surface of revolution about y: a floor at y = 0, and a wall whose section is a capsule. */
#pragma once

#include "vec.h"

typedef struct {
    float foot_radius, foot_height, rim_radius, rim_height; /* the capsule's two ends */
    float half_thickness;
} Dish;

/* A surface seen from a point. */
typedef struct {
    Vec3 normal;
    float distance;
} Nearest;

/* `radius` is the point's distance from the axis. */
static inline Nearest dish_wall(const Dish *dish, Vec3 point, float radius) {
    float run = dish->rim_radius - dish->foot_radius, rise = dish->rim_height - dish->foot_height;
    float out = radius - dish->foot_radius, up = point.y - dish->foot_height;
    float along = saturate_f((out * run + up * rise) / (run * run + rise * rise));
    float widen = (out - along * run) / max_f(radius, 1e-6f);
    Vec3 away = vec3(point.x * widen, up - along * rise, point.z * widen);
    return (Nearest){vec3_unit(away), vec3_length(away) - dish->half_thickness};
}
