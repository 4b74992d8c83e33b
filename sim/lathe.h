/* Props turned on a lathe. */
#pragma once

#include "arena.h"
#include "frame.h"

typedef struct {
    float radius, y;
} LathePoint;

typedef struct {
    /* Corners of the outline, running so that the outside is on the left as the radius grows. A smooth curve is cut
     * inside them. At most 256 points may result. */
    const LathePoint *outline;
    int point_count;
    int smoothings; /* each doubles the points */
    int segments;
} LatheDef;

/* One mesh that serves every level of detail. */
typedef struct {
    Mesh mesh;
    Model model;
} Prop;

/* Turns the outline about y. Check the arena afterwards. */
void lathe_turn(Prop *prop, Arena *arena, const LatheDef *def);
