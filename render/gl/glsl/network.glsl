/* Draft's mixer, as network.h runs it, but in floating point and four outputs at a time. */
#pragma once

#include "shade/hint_grid.h"

#define WIDE (HUNCH_WIDTH / 4)
#define LAST_WIDE (HUNCH_TERMS / 4)
#define SECOND_LAYER ((HUNCH_CLUES + 1) * WIDE)
#define LAST_LAYER (SECOND_LAYER + (HUNCH_WIDTH + 1) * WIDE)

/* As hints_read. Each four have their own layers of the texture. */
void sample_hints(ShadingRef handle, vec3 rest, out float hints[HINTS_A_NODE]) {
    vec3 nodes = vec3(HINT_COLUMNS, HINT_ROWS, HINT_LAYERS);
    vec3 at = (vf_saturate((rest - HINT_LOW) / (HINT_HIGH - HINT_LOW)) * (nodes - 1.0f) + 0.5f) / nodes;
    for (int four = 0; four < HINT_FOURS; four++) {
        vec4 read = textureLod(hint_map, vec3(at.xy, (at.z + float(four)) / float(HINT_FOURS)), 0.0f);
        for (int i = 0; i < 4; i++) hints[4 * four + i] = read[i];
    }
}

/* Four inputs' share of four outputs. The first input's weights are at `at`, and a row is `row` long. */
vec4 weighed(vec4 inputs, int at, int row) {
    return mat4(mixer[at], mixer[at + row], mixer[at + 2 * row], mixer[at + 3 * row]) * inputs;
}

vec3 mixed_terms(MixerRef handle, float clues[HUNCH_CLUES], vec3 terms[HUNCH_TERMS]) {
    vec4 first[WIDE], second[WIDE];
    for (int k = 0; k < WIDE; k++) {
        vec4 sum = mixer[HUNCH_CLUES * WIDE + k];
        for (int i = 0; i < HUNCH_CLUES; i += 4)
            sum += weighed(vec4(clues[i], clues[i + 1], clues[i + 2], clues[i + 3]), i * WIDE + k, WIDE);
        first[k] = max(sum, 0.0f);
    }
    for (int k = 0; k < WIDE; k++) {
        vec4 sum = mixer[SECOND_LAYER + HUNCH_WIDTH * WIDE + k];
        for (int i = 0; i < WIDE; i++) sum += weighed(first[i], SECOND_LAYER + 4 * i * WIDE + k, WIDE);
        second[k] = max(sum, 0.0f);
    }
    vec3 light = vec3(0.0f);
    for (int k = 0; k < LAST_WIDE; k++) {
        vec4 sum = mixer[LAST_LAYER + HUNCH_WIDTH * LAST_WIDE + k];
        for (int i = 0; i < WIDE; i++) sum += weighed(second[i], LAST_LAYER + 4 * i * LAST_WIDE + k, LAST_WIDE);
        light += mat4x3(terms[4 * k], terms[4 * k + 1], terms[4 * k + 2], terms[4 * k + 3]) *
                 exp2(min(sum, MIXER_MOST_STOPS));
    }
    return light;
}
