/* Listens to the renderer, and keeps what it would ask of a mixer. */
#pragma once

#include "lessons.h"

/* A picture rendered by `def` then leaves a lesson, without its pictures, for each tile that has candy. */
LANES_DECLARE(void, notes_take, (RenderDef * def, Lesson *of_tile[STUDY_TILES]));
