/* The uniforms and the textures that shading reads, on the GPU. */
#pragma once

#include "gl/fields.h"
#include "light/lights.h"
#include "view.h"

typedef struct Lens Lens;
typedef struct Inclusions Inclusions;
#include "gl/blocks.h"

_Static_assert(BUBBLE_COUNT == MAX_BUBBLES && BLOB_COUNT == MAX_BLOBS, "the shaders must hold a frame's inclusions");

typedef struct {
    GLuint buffers[BLOCK_MIXER]; /* for the blocks that serve a whole frame */
    GLuint mixers[HUNCH_MIXERS], finishes[MAX_MATERIALS];
    int mixer_of[MAX_MATERIALS];
    FieldTextures fields;
    GLuint maps[UNIT_GROUND + 1]; /* the floor's, by their units */
    int map_sizes[UNIT_GROUND + 1];
    uint64_t bands_key, imprint_key;
} Inputs;

/* Forgets what an earlier context held. */
void inputs_attach(Inputs *inputs, const Programs *programs);

void inputs_upload(Inputs *inputs, const Lights *lights, const View *view, const Inclusions *inclusions);
void inputs_upload_maps(Inputs *inputs, const Shading *shading);
void inputs_upload_hints(const Shading *shading);

/* And its mixer. */
void inputs_choose_finish(const Inputs *inputs, int material);
