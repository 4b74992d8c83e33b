#include "mesher.h"

#include <string.h>

#include "mesher_blocks.h"
#include "parallel.h"

enum { VERTICES_PER_BLOCK = 8 /* fewer than any real surface has */ };

/* Blocks whose centres are within this many cells of the surface are meshed. The rest are found from their faces. */
static const float SEED_DISTANCE = 3.3f;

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
    return arena->full ? NULL : m;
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

typedef struct {
    const Mesher *mesher;
    Block *blocks;
    int count;
    void (*work)(const Mesher *m, Block *block);
} BlockJob;

static void work_on_share(void *context, int share, int worker) {
    (void)worker;
    const BlockJob *job = context;
    for (int i = share * SHARE; i < min_i((share + 1) * SHARE, job->count); i++)
        job->work(job->mesher, &job->blocks[i]);
}

static void for_each_block(const Mesher *m, int first, int count, int threads, void (*work)(const Mesher *, Block *)) {
    parallel_for(threads, (count + SHARE - 1) / SHARE, work_on_share, &(BlockJob){m, m->blocks + first, count, work});
}

/* Only the middle step depends on the blocks' order, so the mesh is the same on any number of threads. */
static void mesh_wave(Mesher *m, int count, int threads) {
    for_each_block(m, m->wave, count, threads, mesher_draft);
    for (int i = 0; i < count; i++) {
        Block *block = &m->blocks[m->wave + i];
        enlist_neighbours(m, block->at, m->drafts[i].layers);
        block->first_vertex = m->mesh->vertex_count;
        m->mesh->vertex_count += m->drafts[i].vertex_count;
        block->first_triangle = m->mesh->triangle_count;
        m->mesh->triangle_count += m->drafts[i].triangle_count;
    }
    m->full |= m->mesh->vertex_count > m->room.vertices || m->mesh->triangle_count > m->room.triangles;
    if (!m->full) for_each_block(m, m->wave, count, threads, mesher_place);
    m->wave += count;
}

static void project_batch(void *context, int item, int worker) {
    (void)worker;
    const Mesher *m = context;
    int first = item * SHAPE_BATCH;
    mesher_project(m->shape, m->cell, m->mesh->vertices + first, min_i(SHAPE_BATCH, m->mesh->vertex_count - first));
}

bool mesher_run(Mesher *m, const Shape *shape, float cell, MeshRoom room, int threads, Mesh *mesh) {
    if (!m->shape) make_tables(m);
    m->shape = shape;
    m->mesh = mesh;
    m->room = room;
    m->cell = cell;
    m->wave = m->block_count = mesh->vertex_count = mesh->triangle_count = 0;

    lay_grid(m);
    if (!m->full) seed_blocks(m);
    while (m->wave < m->block_count && !m->full) mesh_wave(m, min_i(WAVE, m->block_count - m->wave), threads);
    if (!m->full) parallel_for(threads, (mesh->vertex_count + SHAPE_BATCH - 1) / SHAPE_BATCH, project_batch, m);
    if (!m->full) for_each_block(m, 0, m->block_count, threads, mesher_connect);
    for (int i = 0; i < m->block_count && !m->full; i++) m->full = m->blocks[i].torn;

    if (m->full) mesh->vertex_count = mesh->triangle_count = 0;
    return !m->full;
}
