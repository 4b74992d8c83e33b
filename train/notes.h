/* Listens to the renderer, and keeps what it would ask of a mixer. */
#pragma once

#include "lessons.h"

typedef struct {
    Course course;
    Lesson *of_tile[STUDY_TILES];
} Notes;

/* A picture rendered by `def` then leaves a lesson, without its pictures, for each tile that has candy or props. What
 * is not the course's has no part in it. */
LANES_DECLARE(void, notes_take, (RenderDef * def, Notes *notes));
