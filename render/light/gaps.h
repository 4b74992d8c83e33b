/* How far each spot of the floor is from the large candy, whose shadows are the sharper the nearer it is. */
#pragma once

#include "isa.h"
#include "scene.h"
#include "shading.h"

enum { GAP_SIZE = 48 };

#define WIDEST_GAP 0.5f /* any wider one counts as this */

/* Fills the x of `gaps`, a square `width` across, for the bodies that are `wanted`. */
LANES_DECLARE(void, gaps_measure, (const Map *gaps, float width, const Scene *scene, const bool *wanted));
