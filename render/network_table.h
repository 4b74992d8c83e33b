/* How a mixer's weights are kept: in 16-bit fixed point, in the order in which network.h reads them. */
#pragma once

#include <stdint.h>

enum { NETWORK_BLOCK = 8 }; /* outputs that are summed side by side */
enum { NETWORK_WIDEST = 80 };
enum { FIXED_UNIT_BITS = 9, FIXED_WEIGHT_BITS = 11 }; /* after the point */

/* Each is a multiple of the block, and none is more than NETWORK_WIDEST. */
typedef struct {
    int clues, width, terms;
} NetworkShape;

/* A layer's table has a part for each block of its outputs, and a part has a row for each pair of inputs and then one
 * of biases. A row has two 16-bit weights for each output, of which the first input's is the lower. The whole fits a
 * processor's nearest cache. */
#define FIXED_PAIRS(clues, width, terms) (((clues) / 2 + 1 + (width) / 2 + 1) * (width) + ((width) / 2 + 1) * (terms))

/* Writes the table's NETWORK_WEIGHTS as floats, in the order that shade/uniforms.h gives. */
void network_unpack(NetworkShape shape, const uint32_t *table, float *weights);
