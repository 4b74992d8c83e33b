/* The set's mixers, one for each Fixture. They mend its light in standard and film. */
#pragma once

#include "material.h"
#include "network_table.h"

enum { SET_CLUES = 32, SET_WIDTH = 24, SET_TERMS = 16 };
#define SET_SHAPE ((NetworkShape){SET_CLUES, SET_WIDTH, SET_TERMS})

static inline int set_mixer_of(Fixture fixture) { return (int)fixture - 1; }

/* Written by scripts/train-mixer. */
extern const uint32_t SET_MIXERS[FIXTURE_COUNT - 1][FIXED_PAIRS(SET_CLUES, SET_WIDTH, SET_TERMS)];
