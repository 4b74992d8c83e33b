/* The two wrestlers' meshes: one shape and one belt, posed twice. */
#pragma once

#include "lathe.h"
#include "sumo/look/rig.h"

typedef struct {
    Posed skins[DETAIL_COUNT], belt;
    Model model, belt_model;
} Figure;

typedef struct {
    Isa isa;
    Mesh shapes[DETAIL_COUNT];
    Prop belt, tassel;
    Rig skin_rigs[DETAIL_COUNT], belt_rig;
    int tassel_roots[BELT_TASSELS]; /* vertices of the belt */
    Figure figures[WRESTLERS];
} Wrestlers;

void wrestlers_make(Wrestlers *wrestlers, Arena *arena, Isa isa); /* check the arena afterwards */

/* `opened` is the state when the shutter opened, or NULL. */
void wrestlers_write(Wrestlers *wrestlers, const LookState *state, const LookState *opened, Detail finest,
                     Frame *frame);
