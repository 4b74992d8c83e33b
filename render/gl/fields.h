/* The candy models' fields of distances, on the GPU. */
#pragma once

#include "gl/programs.h"
#include "light/field.h"

typedef struct {
    GLuint texture;
    int side;
    uint64_t key;
    Vec3 place[3]; /* a Field's low, scale and rise */
} FieldSlot;

typedef struct {
    FieldSlot slots[MAX_MODELS];
    GLint place; /* the candy program's uniform */
} FieldTextures;

/* Forgets what an earlier context held. */
void fields_attach(FieldTextures *textures, const Programs *programs);

void fields_upload(FieldTextures *textures, const Fields *fields);

/* For the candy program, which must be in use. */
void fields_choose(const FieldTextures *textures, int form);
