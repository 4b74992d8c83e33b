#include "mesher.h"

#include <string.h>

#include "mesher_blocks.h"
#include "parallel.h"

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
    m->drafts = ARENA_NEW(arena, BlockDraft, WAVE);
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
    ShapeBatch batch = {0};
    Index at[SHAPE_BATCH];
    for (uint32_t code = 0; left > 0; left -= batch.count) {
        for (batch.count = 0; batch.count < min_i(left, SHAPE_BATCH); code++) {
            Index block = at[batch.count] =
                (Index){{morton_axis(code), morton_axis(code >> 1), morton_axis(code >> 2)}};
            if (slot_at(m, block))
                shape_batch_add(&batch, corner_point(m, block, middle));
            else
                code |= code - 1; /* the whole aligned run that starts here is off the grid too */
        }
        m->shape->sample(m->shape, &batch);
        for (int i = 0; i < batch.count; i++)
            if (fabsf(batch.distance[i]) < SEED_DISTANCE * m->cell) enlist(m, at[i]);
    }
}

static int inside_bits(const float distance[CUBE_CORNERS]) {
    int inside = 0;
    for (int corner = 0; corner < CUBE_CORNERS; corner++) inside |= (distance[corner] < 0) << corner;
    return inside;
}

/* The grid's outermost corners count as outside, so a shape that passes its bounds is closed off there. */
static void close_off(const Mesher *m, ShapeBatch *batch) {
    Vec3 low = corner_point(m, (Index){{0}}, (Index){{0}}), high = corner_point(m, m->size, (Index){{0}});
    for (int i = 0; i < batch->count; i++) {
        Vec3 p = shape_batch_point(batch, i);
        if (vec3_largest(vec3_max(vec3_sub(low, p), vec3_sub(p, high))) >= 0)
            batch->distance[i] = max_f(batch->distance[i], m->cell / 2);
    }
}

/* Two cells whose sheets both meet their shared face twice would share one edge among four triangles. Joining that
 * face's inside corners splits each sheet in two (Wenger 2013, Isosurfaces). */
static int cell_kind(const Mesher *m, Index block, Index cell, int inside) {
    int face = m->cases[inside].tunnel;
    if (face == CUBE_FACES) return inside;
    Index beyond = index_step(cell, face / 2, face % 2 ? 1 : -1);
    ShapeBatch batch = {0};
    for (int corner = 0; corner < CUBE_CORNERS; corner++)
        shape_batch_add(&batch, corner_point(m, block, index_corner(beyond, corner)));
    m->shape->sample(m->shape, &batch);
    close_off(m, &batch);
    return m->cases[inside_bits(batch.distance)].tunnel == (face ^ 1) ? inside + JOINED : inside;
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

/* Follows the surface through the block's faces, which keeps the mesh closed whatever the seeds. */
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

static void sample_block(const Mesher *m, Index block, BlockDraft *draft) {
    ShapeBatch batch;
    for (int i = 0; i < ROW; i++) {
        Vec3 diagonal = corner_point(m, block, (Index){{i, i, i}});
        batch.x[i] = diagonal.x;
        for (int k = 0; k < ROW; k++) batch.y[i * ROW + k] = diagonal.y;
        for (int k = 0; k < LAYER; k++) batch.z[i * LAYER + k] = diagonal.z;
    }
    for (int i = ROW; i < SHAPE_BATCH; i++) batch.x[i] = batch.x[i - ROW];
    for (int i = LAYER; i < SHAPE_BATCH; i++) batch.y[i] = batch.y[i - LAYER];
    for (int i = ROW * LAYER; i < SHAPE_BATCH; i++) batch.z[i] = batch.z[0];
    batch.count = ROW * LAYER;
    m->shape->sample(m->shape, &batch);
    bool inner = true;
    for (int a = 0; a < 3; a++) inner &= block.axis[a] > 0 && block.axis[a] < m->size.axis[a] - 1;
    if (!inner) close_off(m, &batch);
    memcpy(draft->distance, batch.distance, sizeof draft->distance);
    for (int z = 0; z < ROW; z++) {
        uint32_t inside = 0;
        for (int i = 0; i < LAYER; i++) inside |= (uint32_t)(batch.distance[z * LAYER + i] < 0) << i;
        draft->layers[z] = inside;
    }
}

/* Finds the cells that the surface passes through, and how many vertices they need. */
static void draft_block(void *context, int item, int worker) {
    (void)worker;
    const Mesher *m = context;
    Block *block = &m->blocks[m->wave + item];
    BlockDraft *draft = &m->drafts[item];
    sample_block(m, block->at, draft);
    uint8_t inside[BLOCK_CELLS];
    uint64_t crossed = 0;
#pragma GCC unroll 4
    for (unsigned number = 0; number < BLOCK_CELLS; number++) {
        unsigned shift = number % SIDE + number / SIDE % SIDE * ROW, z = number / (SIDE * SIDE);
        uint32_t low = draft->layers[z] >> shift, high = draft->layers[z + 1] >> shift;
        inside[number] = (uint8_t)((low & 3) | (low >> ROW & 3) << 2 | (high & 3) << 4 | (high >> ROW & 3) << 6);
        crossed |= (uint64_t)(inside[number] != 0 && inside[number] != CUBE_CASES - 1) << number;
    }
    block->crossed = crossed;
    for (draft->vertex_count = 0; crossed; crossed &= crossed - 1) {
        int number = __builtin_ctzll(crossed);
        block->kind[number] = (uint16_t)cell_kind(m, block->at, cell_index(number), inside[number]);
        block->offset[number] = (uint8_t)draft->vertex_count;
        draft->vertex_count += m->cases[block->kind[number]].patch_count;
    }
}

static void place_vertices(void *context, int item, int worker) {
    (void)worker;
    const Mesher *m = context;
    const Block *block = &m->blocks[m->wave + item];
    Vertex *vertex = m->mesh->vertices + block->first_vertex;
    for (uint64_t left = block->crossed; left; left &= left - 1) {
        Index cell = cell_index(__builtin_ctzll(left));
        const CubeCase *kind = &m->cases[block->kind[__builtin_ctzll(left)]];
        for (int patch = 0; patch < kind->patch_count; patch++) {
            Vec3 centre = patch_centre(m, kind->edges[patch], &m->drafts[item].distance[sample_number(cell)]);
            vertex++->position = vec3_mad(corner_point(m, block->at, cell), centre, m->cell);
        }
    }
}

/* Only the middle step depends on the blocks' order, so the mesh is the same on any number of threads. */
static void mesh_wave(Mesher *m, int count, int threads) {
    parallel_for(threads, count, draft_block, m);
    for (int i = 0; i < count; i++) {
        Block *block = &m->blocks[m->wave + i];
        enlist_neighbours(m, block->at, m->drafts[i].layers);
        block->first_vertex = m->mesh->vertex_count;
        m->mesh->vertex_count += m->drafts[i].vertex_count;
    }
    m->full |= m->mesh->vertex_count > m->room.vertices;
    if (!m->full) parallel_for(threads, count, place_vertices, m);
    m->wave += count;
}

static void project_batch(void *context, int item, int worker) {
    (void)worker;
    const Mesher *m = context;
    int first = item * SHAPE_BATCH;
    mesher_project(m->shape, m->cell, m->mesh->vertices + first, min_i(SHAPE_BATCH, m->mesh->vertex_count - first));
}

bool mesher_run(Mesher *m, const Shape *shape, float cell, MeshRoom room, int threads, Mesh *mesh) {
    m->shape = shape;
    m->mesh = mesh;
    m->room = room;
    m->cell = cell;
    m->wave = m->block_count = mesh->vertex_count = mesh->triangle_count = 0;

    lay_grid(m);
    if (!m->full) seed_blocks(m);
    while (m->wave < m->block_count && !m->full) mesh_wave(m, min_i(WAVE, m->block_count - m->wave), threads);
    if (!m->full) parallel_for(threads, (mesh->vertex_count + SHAPE_BATCH - 1) / SHAPE_BATCH, project_batch, m);
    for (int i = 0; i < m->block_count && !m->full; i++)
        if (m->blocks[i].crossed) mesher_connect(m, &m->blocks[i]);

    if (m->full) mesh->vertex_count = mesh->triangle_count = 0;
    return !m->full;
}
