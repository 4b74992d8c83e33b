/* A frame's overlay on the GPU. Its targets are made for the first frame that has one. */
#pragma once

#include "gl/programs.h"
#include "overlay/layout.h"

typedef struct {
    GLuint framebuffer, texture;
    int width, height;
} Sheet;

/* Blots or prints, and how a vertex shader reads them. */
typedef struct {
    GLuint buffer, layout;
} Patches;

typedef struct {
    const Programs *programs;
    struct {
        GLint cell, spread, film, drags, drag_count;
    } uniforms;
    Patches blots, prints;
    Sheet sprites, bloom[2];
    bool has_atlas;
} Layers;

/* Forgets what an earlier context held. */
void layers_attach(Layers *layers, const Programs *programs);

/* From UNIT_LIGHT into the default framebuffer. Unless `full`, sprites are half the size, and smears and bloom are left
 * out. */
void layers_develop(Layers *layers, Layout *layout, const Overlay *overlay, const View *view, bool full);
