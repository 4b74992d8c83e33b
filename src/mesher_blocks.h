/* The mesher's grid: mesher.c finds its blocks and their vertices, and mesher_faces.c joins those. */
#pragma once

#include "mesher.h"
#include "mesher_inner.h"

/* A block is SIDE cells each way, so that one batch samples all its corners. */
enum { SIDE = 4, BLOCK_CELLS = SIDE * SIDE * SIDE, ROW = SIDE + 1, LAYER = ROW * ROW };

typedef struct {
    int axis[3];
} Index;

typedef struct {
    Index at;                    /* in blocks, from the grid's low corner */
    uint64_t crossed;            /* a bit for each cell that the surface passes through */
    int32_t first_vertex;        /* each of those has a vertex a patch... */
    uint8_t offset[BLOCK_CELLS]; /* ...which start this far after it */
    uint16_t kind[BLOCK_CELLS];  /* index into the cases */
} Block;

/* Blocks are meshed a wave of this many at a time, which several threads may share. */
enum { WAVE = 1024 };

typedef struct {
    float distance[ROW * LAYER];
    uint32_t layers[ROW]; /* a bit for each corner that is inside */
    int vertex_count;
} BlockDraft;

struct Mesher {
    CubeCase cases[2 * CUBE_CASES];
    Vec3 edge_from[CUBE_EDGES], edge_along[CUBE_EDGES];
    int edge_ends[CUBE_EDGES][2]; /* how far into a block's batch from the cell's low corner */
    Block *blocks;
    BlockDraft *drafts; /* of the wave */
    int32_t *slots;     /* for each block of the grid, its place in `blocks` plus one */
    int max_blocks, max_slots;

    const Shape *shape;
    Mesh *mesh;
    MeshRoom room;
    float cell;
    Index low, size;       /* of the grid, in blocks */
    int block_count, wave; /* the second is the wave's first block */
    bool full;
};

/* NULL outside the grid. */
static inline int32_t *slot_at(const Mesher *m, Index at) {
    for (int a = 0; a < 3; a++)
        if (at.axis[a] < 0 || at.axis[a] >= m->size.axis[a]) return NULL;
    return &m->slots[(at.axis[2] * m->size.axis[1] + at.axis[1]) * m->size.axis[0] + at.axis[0]];
}

/* Adds a quad round each crossed edge that leaves a cell's low corner. */
void mesher_connect(Mesher *m, const Block *block);
