#include "table.h"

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
static unsigned fixed_weight(const Pupil *mixer, PupilLayer layer, int input, int output) {
    if (input > layer.inputs) return 0;
    float weight = mixer->weights[layer.first + input * layer.outputs + output];
    float whole = roundf(weight * (1 << FIXED_WEIGHT_BITS));
    if (!(fabsf(whole) <= INT16_MAX)) fail("a weight of %g does not fit the mixer's fixed point", weight);
    return (uint16_t)(int)whole;
}

static void print_block(const Pupil *mixer, PupilLayer layer, int first) {
    for (int input = 0; input <= layer.inputs; input += 2)
        for (int i = first; i < first + NETWORK_BLOCK; i++)
            printf("0x%04x%04x,", fixed_weight(mixer, layer, input + 1, i), fixed_weight(mixer, layer, input, i));
    printf("\n");
}

void table_print_standard(const Pupil *mixer) {
    const NetworkShape shape = mixer->shape;
    open_table("ray/mixer.h", "uint32_t MIXER", FIXED_PAIRS(shape.clues, shape.width, shape.terms));
    for (int k = 0; k < PUPIL_LAYERS; k++) {
        PupilLayer layer = pupil_layer(shape, k);
        for (int first = 0; first < layer.outputs; first += NETWORK_BLOCK) print_block(mixer, layer, first);
    }
    close_table();
}
