/* The part of a frame's work that comes before any pixel: posed bodies, uniforms, the set's light and the floor's maps.
 * The software rungs and the GL passes both start from it. */
#pragma once

#include "light/cloud.h"
#include "light/floor.h"

typedef struct {
    Scene scene;
    Shading shading;
    BodyMedium media[MAX_INSTANCES];
    Bake bake;
    Floor floor;
    Cloud *cloud; /* NULL unless they are fine, and filled only for a crowd */
    Isa isa;
    int threads;
} Lights;

/* `fine` is false for draft and GL. `moving_vertices` is room for motion blur. NULL when the arena is full. */
Lights *lights_create(Arena *arena, bool fine, int moving_vertices, Isa isa, int threads);

/* Poses the scene at the frame's own instant, and fills the uniforms. `level` is as for scene_level. */
void lights_pose(Lights *lights, const Frame *frame, bool level);

/* Then draws the floor's maps. A live page that is short of time may keep the last ones.
 * `tracer` is scratch for fine lights, with which locked shadows are traced; it may be NULL. */
void lights_cast(Lights *lights, Tracer *tracer);

/* Last, finds the light that reaches each piece of candy. `thorough` adds what a hasty picture does without:
 * the lumps, which metal and draft's mixers ask for, and those mixers' hints. */
void lights_surround(Lights *lights, bool thorough);
