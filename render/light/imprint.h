/* A frame's imprint as a map: the tilt of the normal, and in w the depth from 0 to 1. */
#pragma once

#include "arena.h"
#include "shading.h"

void imprint_reserve(Shading *shading, Arena *arena);

/* Redraws the map only if the imprint has changed. */
void imprint_update(Shading *shading, const Imprint *imprint);
