#include "table.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "fail.h"
#include "files/output.h"
#include "ray/mixer.h"

/* The size is stated so that a table of another shape than `header`'s is refused. */
static void open_table(const char *header, const char *declaration, int size) {
    printf("/* Written by scripts/train-mixer. */\n#include \"%s\"\n\n/* clang-format off */\n", header);
    printf("const %s[%d] = {\n", declaration, size);
}

static void close_table(void) {
    printf("};\n");
    flush_stdout();
}

/* A line is one input's weights. */
void table_print_draft(const Pupil *mixer) {
    const NetworkShape shape = mixer->shape;
    open_table("shading.h", "float DRAFT_MIXER", NETWORK_WEIGHTS(shape.clues, shape.width, shape.terms));
    for (int k = 0; k < PUPIL_LAYERS; k++) {
        PupilLayer layer = pupil_layer(shape, k);
        for (int i = 0; i < (layer.inputs + 1) * layer.outputs; i++)
            printf("%.4ff,%s", mixer->weights[layer.first + i], (i + 1) % layer.outputs ? "" : "\n");
    }
    close_table();
}

/* The biases follow the last input, and have no partner. */
static uint32_t fixed_weight(const Pupil *mixer, PupilLayer layer, int input, int output) {
    if (input > layer.inputs) return 0;
    float weight = mixer->weights[layer.first + input * layer.outputs + output];
    float whole = roundf(weight * (1 << FIXED_WEIGHT_BITS));
    if (!(fabsf(whole) <= INT16_MAX)) fail("a weight of %g does not fit the mixer's fixed point", weight);
    return (uint16_t)(int)whole;
}

void table_fix(const Pupil *mixer, uint32_t *table) {
    for (int k = 0; k < PUPIL_LAYERS; k++) {
        PupilLayer layer = pupil_layer(mixer->shape, k);
        for (int first = 0; first < layer.outputs; first += NETWORK_BLOCK)
            for (int input = 0; input <= layer.inputs; input += 2)
                for (int i = first; i < first + NETWORK_BLOCK; i++)
                    *table++ = fixed_weight(mixer, layer, input, i) | fixed_weight(mixer, layer, input + 1, i) << 16;
    }
}

void table_print_standard(const Pupil *mixer) {
    enum { PAIRS = FIXED_PAIRS(MIXER_CLUES, MIXER_WIDTH, MIXER_TERMS), A_LINE = 2 * MIXER_WIDTH };
    static uint32_t table[PAIRS];
    table_fix(mixer, table);
    open_table("ray/mixer.h", "uint32_t MIXER", PAIRS);
    for (int i = 0; i < PAIRS; i++)
        printf("0x%08" PRIx32 ",%s", table[i], (i + 1) % A_LINE && i + 1 < PAIRS ? "" : "\n");
    close_table();
}
