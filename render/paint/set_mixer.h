/* The set's mixers, one for each Fixture. They mend its light in standard and film. */
#pragma once

#include "material.h"
#include "network_table.h"

enum { SET_CLUES = 32, SET_WIDTH = 24, SET_TERMS = 16 };
#define SET_SHAPE ((NetworkShape){SET_CLUES, SET_WIDTH, SET_TERMS})

enum { GLOSSY_FIXTURES = FIXTURE_CLAY - FIXTURE_TRAY, MATTE_FIXTURES = FIXTURE_COUNT - FIXTURE_CLAY };

/* Written by scripts/train-mixer. */
extern const uint32_t SET_MIXERS[GLOSSY_FIXTURES][FIXED_PAIRS(SET_CLUES, SET_WIDTH, SET_TERMS)];
extern const uint32_t SUMO_SET_MIXERS[MATTE_FIXTURES][FIXED_PAIRS(SET_CLUES, SET_WIDTH, SET_TERMS)];

static inline const uint32_t *set_mixer_of(Fixture fixture) {
    return fixture < FIXTURE_CLAY ? SET_MIXERS[fixture - FIXTURE_TRAY] : SUMO_SET_MIXERS[fixture - FIXTURE_CLAY];
}
