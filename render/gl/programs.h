/* The shader programs, and the places where they find their uniform blocks and textures. */
#pragma once

#include <GLES3/gl3.h>
#include <stdbool.h>

#include "material.h"

/* The first ones are those of the kinds of material. */
typedef enum {
    PROGRAM_CANDY = MATERIAL_CANDY,
    PROGRAM_GLAZED = MATERIAL_GLAZED,
    PROGRAM_METAL = MATERIAL_METAL,
    PROGRAM_GLASS = MATERIAL_GLASS,
    PROGRAM_MATTE = MATERIAL_MATTE,
    PROGRAM_BACKDROP,
    PROGRAM_DEVELOP,
    PROGRAM_BLOT,
    PROGRAM_BLOOM_GATHER,
    PROGRAM_BLOOM_SPREAD,
    PROGRAM_OVERLAID,
    PROGRAM_PRINT,
    PROGRAM_COUNT,
} Program;

typedef enum { BLOCK_LENS, BLOCK_LIGHTING, BLOCK_INCLUSIONS, BLOCK_MIXER, BLOCK_FINISH, BLOCK_COUNT } Block;

/* Each texture stays bound to its own unit, but the fields take turns at theirs. */
typedef enum {
    UNIT_SHADOW,
    UNIT_OTHERS,
    UNIT_MIRROR,
    UNIT_GROUND,
    UNIT_IMPRINT,
    UNIT_BANDS,
    UNIT_LUMPS,
    UNIT_FIELD,
    UNIT_HINTS,
    UNIT_LIGHT,
    UNIT_BLOTS,
    UNIT_BLOOM,
    UNIT_ATLAS,
    UNIT_COUNT
} Unit;

typedef struct {
    GLuint names[PROGRAM_COUNT];
    GLint tinting, thorough; /* uniforms of the glass's, and of the candy's */
    char complaint[1024];
} Programs;

/* False, with a complaint, if one does not compile or link. */
bool programs_build(Programs *programs);

/* A new texture without mipmaps, clamped at its edges, that is left bound to the unit and active. */
GLuint texture_bind_new(Unit unit, GLenum target, GLint filter);

/* The same, flat and with its storage. */
GLuint texture_create(Unit unit, GLenum format, int width, int height, GLint filter);
