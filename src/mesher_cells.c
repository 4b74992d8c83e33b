/* One block's cells and their vertices. */
#include <string.h>

#include "mesher_blocks.h"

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

static BlockDraft *draft_of(const Mesher *m, const Block *block) { return &m->drafts[block - m->blocks - m->wave]; }

void mesher_draft(const Mesher *m, Block *block) {
    BlockDraft *draft = draft_of(m, block);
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
    block->crossed = crossed, block->torn = false;
    for (draft->vertex_count = draft->triangle_count = 0; crossed; crossed &= crossed - 1) {
        int number = __builtin_ctzll(crossed);
        block->kind[number] = (uint16_t)cell_kind(m, block->at, cell_index(number), inside[number]);
        block->offset[number] = (uint8_t)draft->vertex_count;
        draft->vertex_count += m->cases[block->kind[number]].patch_count;
        for (int axis = 0; axis < 3; axis++) draft->triangle_count += 2 * crosses_low_edge(inside[number], axis);
    }
}

void mesher_place(const Mesher *m, Block *block) {
    Vertex *vertex = m->mesh->vertices + block->first_vertex;
    for (uint64_t left = block->crossed; left; left &= left - 1) {
        Index cell = cell_index(__builtin_ctzll(left));
        const CubeCase *kind = &m->cases[block->kind[__builtin_ctzll(left)]];
        for (int patch = 0; patch < kind->patch_count; patch++) {
            Vec3 centre = patch_centre(m, kind->edges[patch], &draft_of(m, block)->distance[sample_number(cell)]);
            vertex++->position = vec3_mad(corner_point(m, block->at, cell), centre, m->cell);
        }
    }
}
