#include "mesher.h"

#include <string.h>

#include "mesher_blocks.h"

enum { JOINED = CUBE_CASES, VERTICES_PER_BLOCK = 8 /* fewer than any real surface has */ };

/* Blocks whose centres are within this many cells of the surface are meshed. The rest are found from their faces. */
static const float SEED_DISTANCE = 3.3f;

static Index index_step(Index at, int axis, int by) {
    at.axis[axis] += by;
    return at;
}

static Index index_corner(Index at, int corner) {
    return (Index){{at.axis[0] + (corner & 1), at.axis[1] + (corner >> 1 & 1), at.axis[2] + (corner >> 2)}};
}

static Index cell_index(int cell) { return (Index){{cell % SIDE, cell / SIDE % SIDE, cell / (SIDE * SIDE)}}; }

static inline Vec3 index_vector(Index at) { return vec3((float)at.axis[0], (float)at.axis[1], (float)at.axis[2]); }
static inline int sample_number(Index corner) { return corner.axis[0] + ROW * corner.axis[1] + LAYER * corner.axis[2]; }

static void make_tables(Mesher *m) {
    for (int i = 0; i < 2 * CUBE_CASES; i++) m->cases[i] = cube_case(i % CUBE_CASES, i >= JOINED);
    for (int edge = 0; edge < CUBE_EDGES; edge++) {
        Index start = index_corner((Index){{0}}, cube_edge_start(edge));
        m->edge_from[edge] = index_vector(start);
        m->edge_along[edge] = index_vector(index_step((Index){{0}}, edge / 4, 1));
        m->edge_ends[edge][0] = sample_number(start);
        m->edge_ends[edge][1] = sample_number(index_step(start, edge / 4, 1));
    }
}

Mesher *mesher_create(Arena *arena, Vec3 size, float cell, int max_vertices) {
    Mesher *m = ARENA_NEW(arena, Mesher, 1);
    if (!m) return NULL;
    m->max_blocks = max_vertices / VERTICES_PER_BLOCK;
    m->max_slots = 1;
    for (int a = 0; a < 3; a++) m->max_slots *= (int)(vec3_axis(size, a) / (cell * SIDE)) + 4;
    m->blocks = ARENA_NEW(arena, Block, m->max_blocks);
    m->slots = ARENA_NEW(arena, int32_t, m->max_slots);
    make_tables(m);
    return arena->full ? NULL : m;
}

/* Every block works out a shared corner from the same whole numbers, so all see the same sign there. */
static inline Vec3 corner_point(const Mesher *m, Index block, Index corner) {
    Vec3 cells = vec3_mad(index_vector(corner), vec3_add(index_vector(m->low), index_vector(block)), SIDE);
    return vec3_scale(vec3_add(cells, vec3_all(0.5f)), m->cell);
}

static void lay_grid(Mesher *m) {
    int slots = 1;
    for (int a = 0; a < 3; a++) {
        m->low.axis[a] = (int)floorf((vec3_axis(m->shape->bounds.low, a) / m->cell - 1.5f) / SIDE);
        m->size.axis[a] = (int)ceilf((vec3_axis(m->shape->bounds.high, a) / m->cell + 0.5f) / SIDE) - m->low.axis[a];
        slots *= m->size.axis[a];
    }
    m->full = slots > m->max_slots;
    if (!m->full) memset(m->slots, 0, sizeof(int32_t) * (size_t)slots);
}

static void enlist(Mesher *m, Index at) {
    int32_t *slot = slot_at(m, at);
    if (!slot || *slot) return;
    if (m->block_count == m->max_blocks) {
        m->full = true;
        return;
    }
    m->blocks[m->block_count++].at = at;
    *slot = m->block_count;
}

/* Every third bit of `code`. */
static int morton_axis(uint32_t code) {
    code &= 0x09249249U;
    code = (code | code >> 2) & 0x030c30c3U;
    code = (code | code >> 4) & 0x0300f00fU;
    code = (code | code >> 8) & 0x030000ffU;
    return (int)((code | code >> 16) & 0x3ffU);
}

/* In Morton order, which the vertices and triangles then keep. */
static void seed_blocks(Mesher *m) {
    const Index middle = {{SIDE / 2, SIDE / 2, SIDE / 2}};
    int left = m->size.axis[0] * m->size.axis[1] * m->size.axis[2];
    Index at[SHAPE_BATCH];
    for (uint32_t code = 0; left > 0; left -= m->batch.count) {
        for (m->batch.count = 0; m->batch.count < min_i(left, SHAPE_BATCH); code++) {
            Index block = at[m->batch.count] =
                (Index){{morton_axis(code), morton_axis(code >> 1), morton_axis(code >> 2)}};
            if (slot_at(m, block))
                shape_batch_add(&m->batch, corner_point(m, block, middle));
            else
                code |= code - 1; /* the whole aligned run that starts here is off the grid too */
        }
        m->shape->sample(m->shape, &m->batch);
        for (int i = 0; i < m->batch.count; i++)
            if (fabsf(m->batch.distance[i]) < SEED_DISTANCE * m->cell) enlist(m, at[i]);
    }
}

static int inside_bits(const float distance[CUBE_CORNERS]) {
    int inside = 0;
    for (int corner = 0; corner < CUBE_CORNERS; corner++) inside |= (distance[corner] < 0) << corner;
    return inside;
}

/* The grid's outermost corners count as outside, so a shape that passes its bounds is closed off there. */
static void sample_corners(const Mesher *m, Index block, ShapeBatch *batch) {
    m->shape->sample(m->shape, batch);
    bool inner = true;
    for (int a = 0; a < 3; a++) inner &= block.axis[a] > 0 && block.axis[a] < m->size.axis[a] - 1;
    if (inner && batch == &m->batch) return;
    Vec3 low = corner_point(m, (Index){{0}}, (Index){{0}}), high = corner_point(m, m->size, (Index){{0}});
    for (int i = 0; i < batch->count; i++) {
        Vec3 p = shape_batch_point(batch, i);
        if (vec3_largest(vec3_max(vec3_sub(low, p), vec3_sub(p, high))) >= 0)
            batch->distance[i] = max_f(batch->distance[i], m->cell / 2);
    }
}

/* Two cells whose sheets both meet their shared face twice would share one edge among four triangles. Joining that
 * face's inside corners splits each sheet in two (Wenger 2013, Isosurfaces). */
static int cell_kind(Mesher *m, Index block, Index cell, int inside) {
    int face = m->cases[inside].tunnel;
    if (face == CUBE_FACES) return inside;
    Index beyond = index_step(cell, face / 2, face % 2 ? 1 : -1);
    m->spare_batch.count = 0;
    for (int corner = 0; corner < CUBE_CORNERS; corner++)
        shape_batch_add(&m->spare_batch, corner_point(m, block, index_corner(beyond, corner)));
    sample_corners(m, block, &m->spare_batch);
    return m->cases[inside_bits(m->spare_batch.distance)].tunnel == (face ^ 1) ? inside + JOINED : inside;
}

/* The mean of a patch's crossings, in cells from the cell's low corner, whose distance `at` points to. */
static Vec3 patch_centre(const Mesher *m, unsigned edges, const float *at) {
    Vec3 sum = {0};
    float count = 0;
    for (; edges; edges &= edges - 1) {
        int edge = __builtin_ctz(edges);
        float from = at[m->edge_ends[edge][0]], to = at[m->edge_ends[edge][1]];
        sum = vec3_add(sum, vec3_mad(m->edge_from[edge], m->edge_along[edge], from / (from - to)));
        count++;
    }
    return vec3_scale(sum, 1 / count);
}

static void mesh_cell(Mesher *m, Block *block, int number, int inside) {
    Index cell = cell_index(number);
    block->kind[number] = (uint16_t)cell_kind(m, block->at, cell, inside);
    block->offset[number] = (uint8_t)(m->mesh->vertex_count - block->first_vertex);
    const CubeCase *kind = &m->cases[block->kind[number]];
    m->full |= m->mesh->vertex_count + kind->patch_count > m->room.vertices;
    for (int patch = 0; patch < kind->patch_count && !m->full; patch++) {
        Vec3 centre = patch_centre(m, kind->edges[patch], &m->batch.distance[sample_number(cell)]);
        m->mesh->vertices[m->mesh->vertex_count++].position =
            vec3_mad(corner_point(m, block->at, cell), centre, m->cell);
    }
}

/* Follows the surface through the block's faces, which keeps the mesh closed whatever the seeds. Each layer has a bit
 * for each of its corners that is inside. */
static void enlist_neighbours(Mesher *m, Index block, const uint32_t layers[ROW]) {
    const uint32_t row = (1U << ROW) - 1, all = (1U << LAYER) - 1, column = all / row;
    const uint32_t faces[CUBE_FACES] = {column, column << SIDE, row, row << SIDE * ROW, all, all};
    uint32_t any = 0, every = all;
    for (int z = 0; z < ROW; z++) {
        any |= layers[z];
        every &= layers[z];
    }
    for (int face = 0; face < CUBE_FACES; face++) {
        if (face / 2 == 2) any = every = layers[face % 2 ? SIDE : 0];
        if ((any & faces[face]) && (~every & faces[face])) enlist(m, index_step(block, face / 2, face % 2 ? 1 : -1));
    }
}

static void sample_block(Mesher *m, Index block, uint32_t layers[ROW]) {
    ShapeBatch *batch = &m->batch;
    for (int i = 0; i < ROW; i++) {
        Vec3 diagonal = corner_point(m, block, (Index){{i, i, i}});
        batch->x[i] = diagonal.x;
        for (int k = 0; k < ROW; k++) batch->y[i * ROW + k] = diagonal.y;
        for (int k = 0; k < LAYER; k++) batch->z[i * LAYER + k] = diagonal.z;
    }
    for (int i = ROW; i < SHAPE_BATCH; i++) batch->x[i] = batch->x[i - ROW];
    for (int i = LAYER; i < SHAPE_BATCH; i++) batch->y[i] = batch->y[i - LAYER];
    for (int i = ROW * LAYER; i < SHAPE_BATCH; i++) batch->z[i] = batch->z[0];
    batch->count = ROW * LAYER;
    sample_corners(m, block, batch);
    for (int z = 0; z < ROW; z++) {
        uint32_t inside = 0;
        for (int i = 0; i < LAYER; i++) inside |= (uint32_t)(batch->distance[z * LAYER + i] < 0) << i;
        layers[z] = inside;
    }
}

static void mesh_block(Mesher *m, Block *block) {
    uint32_t layers[ROW];
    sample_block(m, block->at, layers);
    enlist_neighbours(m, block->at, layers);
    uint8_t inside[BLOCK_CELLS];
    block->crossed = 0;
    for (int number = 0; number < BLOCK_CELLS; number++) {
        Index cell = cell_index(number);
        int shift = cell.axis[0] + ROW * cell.axis[1];
        uint32_t low = layers[cell.axis[2]] >> shift, high = layers[cell.axis[2] + 1] >> shift;
        inside[number] = (uint8_t)((low & 3) | (low >> ROW & 3) << 2 | (high & 3) << 4 | (high >> ROW & 3) << 6);
        block->crossed |= (uint64_t)(inside[number] != 0 && inside[number] != CUBE_CASES - 1) << number;
    }
    block->first_vertex = m->mesh->vertex_count;
    for (uint64_t left = block->crossed; left; left &= left - 1)
        mesh_cell(m, block, __builtin_ctzll(left), inside[__builtin_ctzll(left)]);
}

bool mesher_run(Mesher *m, const Shape *shape, float cell, MeshRoom room, Mesh *mesh) {
    m->shape = shape;
    m->mesh = mesh;
    m->room = room;
    m->cell = cell;
    m->block_count = mesh->vertex_count = mesh->triangle_count = 0;

    lay_grid(m);
    if (!m->full) seed_blocks(m);
    for (int i = 0; i < m->block_count && !m->full; i++) mesh_block(m, &m->blocks[i]);
    for (int i = 0; i < mesh->vertex_count; i += SHAPE_BATCH)
        mesher_project(shape, &m->batch, cell, mesh->vertices + i, min_i(SHAPE_BATCH, mesh->vertex_count - i));
    for (int i = 0; i < m->block_count && !m->full; i++)
        if (m->blocks[i].crossed) mesher_connect(m, &m->blocks[i]);

    if (m->full) mesh->vertex_count = mesh->triangle_count = 0;
    return !m->full;
}
