/* The framebuffers that come before the screen's. */
#pragma once

#include "gl/programs.h"

/* All zeros has nothing yet. */
typedef struct {
    int width, height;
    bool multisampled;
    GLuint scene;    /* linear light and depth */
    GLuint resolved; /* light alone, into UNIT_LIGHT; without multisampling `scene` goes straight there */
    GLuint texture, renderbuffers[2];
} Targets;

/* Does nothing when they already fit. */
void targets_fit(Targets *targets, int width, int height, bool multisampled);

/* Brings what was drawn in `scene` to UNIT_LIGHT. */
void targets_resolve(const Targets *targets);
