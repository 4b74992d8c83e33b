/* The framebuffers that come before the screen's. */
#pragma once

#include "gl/programs.h"

/* All zeros has nothing yet. */
typedef struct {
    int width, height;
    bool multisampled;
    GLuint far;      /* depth alone, into UNIT_FAR */
    GLuint scene;    /* linear light and depth */
    GLuint resolved; /* light alone, into UNIT_LIGHT; without multisampling `scene` goes straight there */
    GLuint textures[2], renderbuffers[2];
} Targets;

/* Does nothing when they already fit. */
void targets_fit(Targets *targets, int width, int height, bool multisampled);

/* Brings what was drawn in `scene` to UNIT_LIGHT. */
void targets_resolve(const Targets *targets);
