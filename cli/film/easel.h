/* A renderer as the options describe it. */
#pragma once

#include "render.h"
#include "usage/args.h"

typedef struct {
    Renderer *renderer;
    void *memory; /* the holder frees it */
} Easel;

/* From --size, --quality, --samples, --pass, --background, --threads and --isa. */
RenderDef render_def_from(const Args *args);
Easel easel_create(const RenderDef *def);
