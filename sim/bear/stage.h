/* The bear toy's props as they are drawn: tray, table, spout and jar. */
#pragma once

#include "arena.h"
#include "frame.h"

/* The tray is a surface of revolution about y, with its floor at y = 0. */
#define TRAY_FLAT_RADIUS 0.69f /* the floor is level up to here, and curves into the wall */
#define TRAY_LIP_RADIUS 0.768f /* the wall's inner face, just under the rim */
#define TRAY_RADIUS 0.81f
#define TRAY_RIM_HEIGHT 0.095f
#define TABLE_HEIGHT (-0.025f)
#define SPOUT_HEIGHT 1.21f /* of its lip, before any lift */

enum { JAR_BEARS = 250 };

typedef struct Stage Stage;

typedef struct {
    Affine tray, tray_opened; /* identity at rest */
    float jar_lift;           /* how far the spout and jar have risen to clear a grown bear */
    float jar_level;          /* 0 to 1 */
    const Model *small_bear;  /* one unit tall, soles at the origin: what the jar is full of */
} StagePose;

Stage *stage_create(Arena *arena); /* NULL when the arena is full */

/* Appends up to JAR_BEARS + 4 instances. Call it after bear_look_write. */
void stage_write(const Stage *stage, const StagePose *pose, Frame *frame);
