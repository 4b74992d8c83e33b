#include "table.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "fail.h"
#include "files/output.h"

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

static void print_mixer(const Pupil *mixer, int pairs) {
    enum { A_LINE = 160 };
    static uint32_t table[FIXED_PAIRS(MOST_CLUES, MOST_WIDTH, MOST_TERMS)];
    table_fix(mixer, table);
    printf("{\n");
    for (int i = 0; i < pairs; i++)
        printf("0x%08" PRIx32 ",%s", table[i], (i + 1) % A_LINE && i + 1 < pairs ? "" : "\n");
    printf("}");
}

static void print_book(const Hints *pages) {
    enum { A_LINE = HINT_VALUES / HINT_LAYERS };
    printf("{{");
    for (const Hints *page = pages; page < pages + HINT_PAGES; page++) {
        printf("{\n");
        for (int i = 0; i < HINT_VALUES; i++)
            printf("%d,%s", (int)clamp_f(roundf(page->values[i] * HINT_STEPS), -INT8_MAX, INT8_MAX),
                   (i + 1) % A_LINE ? "" : "\n");
        printf("},");
    }
    printf("}}");
}

static void print_books(const Panel *mixers, const char *prefix) {
    printf("\nconst HintBook %sHINTS[%d] = {", prefix, mixers->course.grids);
    for (int i = 0; i < mixers->course.grids; i++) print_book(mixers->pages[i]), printf(",");
    printf("};\n");
}

/* The size is stated so that a table of another shape than `header`'s is refused. */
void table_print(const Panel *mixers, const char *header, const char *prefix) {
    const NetworkShape shape = mixers->pupils->shape;
    const int pairs = FIXED_PAIRS(shape.clues, shape.width, shape.terms);
    printf("/* Written by scripts/train-mixer. */\n#include \"%s\"\n\n/* clang-format off */\n", header);
    printf("const uint32_t %sMIXERS[%d][%d] = {", prefix, mixers->course.mixers, pairs);
    for (int i = 0; i < mixers->course.mixers; i++) print_mixer(&mixers->pupils[i], pairs), printf(",");
    printf("};\n");
    if (mixers->course.grids) print_books(mixers, prefix);
    flush_stdout();
}

void table_approach(Panel *mixers, Taught taught, float share) {
    const NetworkShape shape = mixers->course.shape;
    const uint32_t *table = taught.mixers;
    for (int k = 0; k < mixers->course.mixers; k++, table += FIXED_PAIRS(shape.clues, shape.width, shape.terms)) {
        Pupil read, *mixer = &mixers->pupils[k];
        network_unpack(shape, table, read.weights);
        for (int i = 0; i < NETWORK_WEIGHTS(shape.clues, shape.width, shape.terms); i++)
            mixer->weights[i] = lerp_f(mixer->weights[i], read.weights[i], share);
    }
    for (int grid = 0; grid < mixers->course.grids; grid++) {
        for (int page = 0; page < HINT_PAGES; page++) {
            float *hints = mixers->pages[grid][page].values;
            for (int i = 0; i < HINT_VALUES; i++)
                hints[i] = lerp_f(hints[i], (float)taught.books[grid].pages[page][i] / HINT_STEPS, share);
        }
    }
}
