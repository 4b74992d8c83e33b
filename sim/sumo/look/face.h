/* What is painted on a wrestler: the pale belly, the mark on its chest, and its face. */
#pragma once

#include "material.h"
#include "sumo/look/state.h"

/* Appends the marks. */
void face_paint(const LookState *state, int wrestler, Pigment *pigment);
void chest_paint(int wrestler, Pigment *pigment);
