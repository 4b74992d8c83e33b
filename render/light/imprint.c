#include "light/imprint.h"

#include "hash.h"

void imprint_reserve(Shading *shading, Arena *arena) {
    shading->imprint = (Map){ARENA_NEW(arena, Vec4, IMPRINT_SIZE * IMPRINT_SIZE), IMPRINT_SIZE};
}

void imprint_update(Shading *shading, const Imprint *imprint) {
    shading->lighting.imprint = (Vec4){.x = imprint->reach > 0 ? 0.5f / imprint->reach : 0};
    if (imprint->reach <= 0) return;
    uint64_t key = hash_bytes(HASH_START, imprint, sizeof *imprint);
    if (key == shading->imprint_key) return;
    shading->imprint_key = key;
    /* The border stays flat, since it is what every point beyond the map reads. */
    float slope = imprint->depth / 255 * IMPRINT_SIZE / (4 * imprint->reach);
    for (int z = 1; z < IMPRINT_SIZE - 1; z++) {
        const uint8_t *before = imprint->texels[z - 1], *row = imprint->texels[z], *after = imprint->texels[z + 1];
        for (int x = 1; x < IMPRINT_SIZE - 1; x++)
            shading->imprint.texels[z * IMPRINT_SIZE + x] =
                (Vec4){slope * (float)(row[x + 1] - row[x - 1]), 0, slope * (float)(after[x] - before[x]),
                       (float)row[x] / 255};
    }
}
