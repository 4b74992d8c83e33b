/* A jelly's coarse skin as the simulation meets it: for contacts and for picking. It is never drawn. */
#pragma once

#include "camera.h"
#include "physics/skin.h"

enum { HULL_GRID = 24 /* cells along an axis, at most */, HULL_TOUCHES = 2 };

typedef struct {
    Vec3 position;
    int32_t vertex;
} HullPoint;

typedef struct {
    Jelly *jelly;
    Skin skin;
    float spacing; /* of the vertices, at scale 1 */
    float rest_volume;

    /* The vertices, sorted into a grid over their bounds. */
    Box bounds;
    float per_cell;
    Site size;
    HullPoint *points;
    uint16_t *starts; /* of each cell's points */
} Hull;

typedef struct {
    float distance;
    Vec3 rest, normal;
} HullHit;

/* Check the arena afterwards. */
Hull hull_reserve(Arena *arena, Jelly *jelly, int max_vertices);

/* `skin` is in its rest pose, and was meshed at `spacing`. Call hull_follow before any query. */
void hull_adopt(Hull *hull, Skin skin, float spacing);

/* Takes the jelly's pose at the last step's end. */
void hull_follow(Hull *hull, Skinner *skinner);

/* The surfaces within `margin` of a sphere, nearest first; two in a crease. Returns how many. */
int hull_touch(const Hull *hull, Vec3 centre, float radius, float margin, JellyTouch touches[HULL_TOUCHES]);

/* Replaces `hit` if the ray meets the outside nearer than hit->distance. */
bool hull_pick(const Hull *hull, Ray ray, HullHit *hit);
