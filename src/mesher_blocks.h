/* The mesher's grid: mesher.c finds its blocks, mesher_cells.c their vertices, and mesher_faces.c joins those. */
#pragma once

#include "mesher.h"
#include "mesher_inner.h"

/* A block is SIDE cells each way, so that one batch samples all its corners. */
enum { SIDE = 4, BLOCK_CELLS = SIDE * SIDE * SIDE, ROW = SIDE + 1, LAYER = ROW * ROW };

enum { JOINED = CUBE_CASES }; /* added to a case whose diagonal inside corners are joined */

typedef struct {
    int axis[3];
} Index;

typedef struct {
    Index at;         /* in blocks, from the grid's low corner */
    uint64_t crossed; /* a bit for each cell that the surface passes through */
    int32_t first_triangle;
    bool torn;                   /* a quad of it has a corner off the grid */
    int32_t first_vertex;        /* each of those has a vertex a patch... */
    uint8_t offset[BLOCK_CELLS]; /* ...which start this far after it */
    uint16_t kind[BLOCK_CELLS];  /* index into the cases */
} Block;

/* Blocks are meshed a wave of this many at a time, of which a thread takes a share at a time. */
enum { WAVE = 1024, SHARE = 16 };

typedef struct {
    float distance[ROW * LAYER];
    uint32_t layers[ROW]; /* a bit for each corner that is inside */
    int vertex_count, triangle_count;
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

static inline Index index_step(Index at, int axis, int by) {
    at.axis[axis] += by;
    return at;
}

static inline Index index_corner(Index at, int corner) {
    return (Index){{at.axis[0] + (corner & 1), at.axis[1] + (corner >> 1 & 1), at.axis[2] + (corner >> 2)}};
}

static inline Index cell_index(int cell) { return (Index){{cell % SIDE, cell / SIDE % SIDE, cell / (SIDE * SIDE)}}; }

static inline Vec3 index_vector(Index at) { return vec3((float)at.axis[0], (float)at.axis[1], (float)at.axis[2]); }
static inline int sample_number(Index corner) { return corner.axis[0] + ROW * corner.axis[1] + LAYER * corner.axis[2]; }

/* Every block works out a shared corner from the same whole numbers, so all see the same sign there. */
static inline Vec3 corner_point(const Mesher *m, Index block, Index corner) {
    Vec3 cells = vec3_mad(index_vector(corner), vec3_add(index_vector(m->low), index_vector(block)), SIDE);
    return vec3_scale(vec3_add(cells, vec3_all(0.5f)), m->cell);
}

/* NULL outside the grid. */
static inline int32_t *slot_at(const Mesher *m, Index at) {
    for (int a = 0; a < 3; a++)
        if (at.axis[a] < 0 || at.axis[a] >= m->size.axis[a]) return NULL;
    return &m->slots[(at.axis[2] * m->size.axis[1] + at.axis[1]) * m->size.axis[0] + at.axis[0]];
}

/* Whether the surface crosses the edge that leaves a cell's low corner along this axis. */
static inline bool crosses_low_edge(int kind, int axis) { return (kind ^ kind >> (1 << axis)) & 1; }

/* For a block of the wave: finds the cells that the surface passes through, and counts their vertices and triangles. */
void mesher_draft(const Mesher *m, Block *block);

/* Then puts its vertices in their cells. */
void mesher_place(const Mesher *m, Block *block);

/* Writes a quad round each crossed edge that leaves a cell's low corner. */
void mesher_connect(const Mesher *m, Block *block);
