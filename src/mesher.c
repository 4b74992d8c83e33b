#include "mesher.h"

#include <string.h>

#include "mesher_cases.h"

/* A block is SIDE cells each way, so that one batch samples all its corners. */
enum { SIDE = 4, BLOCK_CELLS = SIDE * SIDE * SIDE, ROW = SIDE + 1, LAYER = ROW * ROW };
enum { JOINED = CUBE_CASES, VERTICES_PER_BLOCK = 8 /* fewer than any real surface has */ };

/* Blocks whose centres are within this many cells of the surface are meshed. The rest are found from their faces. */
static const float SEED_DISTANCE = 2.5f;
/* Half the span of a normal's differences, in cells. It filters out detail that the mesh is too coarse to hold. */
static const float NORMAL_SPAN = 0.35f;
static const float MAX_PROJECTION = 0.4f; /* cells that one step towards the surface may move a vertex */

typedef struct {
    int axis[3];
} Index;

typedef struct {
    Index at;                    /* in blocks, from the grid's low corner */
    int32_t first_vertex;        /* each cell has a vertex a patch... */
    uint8_t offset[BLOCK_CELLS]; /* ...which start this far after it */
    uint16_t kind[BLOCK_CELLS];  /* index into the cases */
} Block;

struct Mesher {
    CubeCase cases[2 * CUBE_CASES];
    ShapeBatch batch, spare_batch;
    Block *blocks;
    int32_t *slots; /* for each block of the grid, its place in `blocks` plus one */
    int max_blocks, max_slots;

    const Shape *shape;
    Mesh *mesh;
    MeshRoom room;
    float cell;
    Index low, size; /* of the grid, in blocks */
    int block_count;
    bool full;
};

Mesher *mesher_create(Arena *arena, Vec3 size, float cell, int max_vertices) {
    Mesher *m = ARENA_NEW(arena, Mesher, 1);
    if (!m) return NULL;
    m->max_blocks = max_vertices / VERTICES_PER_BLOCK;
    m->max_slots = 1;
    for (int a = 0; a < 3; a++) m->max_slots *= (int)(vec3_axis(size, a) / (cell * SIDE)) + 4;
    m->blocks = ARENA_NEW(arena, Block, m->max_blocks);
    m->slots = ARENA_NEW(arena, int32_t, m->max_slots);
    for (int i = 0; i < 2 * CUBE_CASES; i++) m->cases[i] = cube_case(i % CUBE_CASES, i >= JOINED);
    return arena->full ? NULL : m;
}

static Index index_step(Index at, int axis, int by) {
    at.axis[axis] += by;
    return at;
}

static Index index_corner(Index at, int corner, int by) {
    return (Index){
        {at.axis[0] + (corner & 1) * by, at.axis[1] + (corner >> 1 & 1) * by, at.axis[2] + (corner >> 2) * by}};
}

static Index cell_index(int cell) { return (Index){{cell % SIDE, cell / SIDE % SIDE, cell / (SIDE * SIDE)}}; }

/* NULL outside the grid. */
static int32_t *slot_at(const Mesher *m, Index at) {
    for (int a = 0; a < 3; a++)
        if (at.axis[a] < 0 || at.axis[a] >= m->size.axis[a]) return NULL;
    return &m->slots[(at.axis[2] * m->size.axis[1] + at.axis[1]) * m->size.axis[0] + at.axis[0]];
}

/* Every block works out a shared corner from the same whole numbers, so all see the same sign there. */
static Vec3 corner_point(const Mesher *m, Index block, Index corner) {
    float p[3];
    for (int a = 0; a < 3; a++) p[a] = (float)((m->low.axis[a] + block.axis[a]) * SIDE + corner.axis[a]) + 0.5f;
    return vec3_scale(vec3(p[0], p[1], p[2]), m->cell);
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

static void seed_blocks(Mesher *m) {
    const Index middle = {{SIDE / 2, SIDE / 2, SIDE / 2}};
    const int *size = m->size.axis, count = size[0] * size[1] * size[2];
    Index at[SHAPE_BATCH];
    for (int first = 0; first < count; first += SHAPE_BATCH) {
        m->batch.count = 0;
        for (int i = first; i < min_i(first + SHAPE_BATCH, count); i++) {
            at[i - first] = (Index){{i % size[0], i / size[0] % size[1], i / (size[0] * size[1])}};
            shape_batch_add(&m->batch, corner_point(m, at[i - first], middle));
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

/* Two cells whose sheets both meet their shared face twice would share one edge among four triangles. Joining that
 * face's inside corners splits each sheet in two (Wenger 2013, Isosurfaces). */
static int cell_kind(Mesher *m, Index block, Index cell, int inside) {
    int face = m->cases[inside].tunnel;
    if (face < 0) return inside;
    Index beyond = index_step(cell, face / 2, face % 2 ? 1 : -1);
    m->spare_batch.count = 0;
    for (int corner = 0; corner < CUBE_CORNERS; corner++)
        shape_batch_add(&m->spare_batch, corner_point(m, block, index_corner(beyond, corner, 1)));
    m->shape->sample(m->shape, &m->spare_batch);
    return m->cases[inside_bits(m->spare_batch.distance)].tunnel == (face ^ 1) ? inside + JOINED : inside;
}

/* The mean of a patch's crossings, in cells from the cell's low corner. */
static Vec3 patch_centre(const CubeCase *kind, int patch, const float distance[CUBE_CORNERS]) {
    float sum[3] = {0}, count = 0;
#pragma GCC unroll 12
    for (int edge = 0; edge < CUBE_EDGES; edge++) {
        if (kind->patch[edge] != patch) continue;
        int axis = edge / 4, start = cube_edge_start(edge);
        sum[axis] += distance[start] / (distance[start] - distance[start | 1 << axis]);
        sum[(axis + 1) % 3] += (float)(edge & 1);
        sum[(axis + 2) % 3] += (float)(edge >> 1 & 1);
        count++;
    }
    return vec3_scale(vec3(sum[0], sum[1], sum[2]), 1 / count);
}

/* Follows the surface into the blocks that this cell borders on, which keeps the mesh closed whatever the seeds. */
static void enlist_neighbours(Mesher *m, Index block, Index cell, int inside) {
    static const int FACE_CORNERS[CUBE_FACES] = {0x55, 0xaa, 0x33, 0xcc, 0x0f, 0xf0};
    for (int axis = 0; axis < 3; axis++) {
        int side = cell.axis[axis] == SIDE - 1, corners = FACE_CORNERS[2 * axis + side];
        if ((side || cell.axis[axis] == 0) && (inside & corners) && (~inside & corners))
            enlist(m, index_step(block, axis, 2 * side - 1));
    }
}

static void mesh_cell(Mesher *m, Block *block, int number) {
    Index cell = cell_index(number);
    const float *at = &m->batch.distance[cell.axis[0] + ROW * cell.axis[1] + LAYER * cell.axis[2]];
    const float distance[CUBE_CORNERS] = {at[0],     at[1],         at[ROW],         at[ROW + 1],
                                          at[LAYER], at[LAYER + 1], at[LAYER + ROW], at[LAYER + ROW + 1]};
    int inside = inside_bits(distance);
    block->kind[number] = 0;
    if (inside == 0 || inside == CUBE_CASES - 1) return;

    block->kind[number] = (uint16_t)cell_kind(m, block->at, cell, inside);
    block->offset[number] = (uint8_t)(m->mesh->vertex_count - block->first_vertex);
    const CubeCase *kind = &m->cases[block->kind[number]];
    m->full |= m->mesh->vertex_count + kind->patch_count > m->room.vertices;
    for (int patch = 0; patch < kind->patch_count && !m->full; patch++) {
        Vec3 p = vec3_mad(corner_point(m, block->at, cell), patch_centre(kind, patch, distance), m->cell);
        m->mesh->vertices[m->mesh->vertex_count++] = (Vertex){.position = p};
    }
    enlist_neighbours(m, block->at, cell, inside);
}

static void mesh_block(Mesher *m, Block *block) {
    Vec3 diagonal[ROW];
    for (int i = 0; i < ROW; i++) diagonal[i] = corner_point(m, block->at, (Index){{i, i, i}});
    m->batch.count = 0;
    for (int z = 0; z < ROW; z++)
        for (int y = 0; y < ROW; y++)
            for (int x = 0; x < ROW; x++) shape_batch_add(&m->batch, vec3(diagonal[x].x, diagonal[y].y, diagonal[z].z));
    m->shape->sample(m->shape, &m->batch);
    block->first_vertex = m->mesh->vertex_count;
    for (int cell = 0; cell < BLOCK_CELLS; cell++) mesh_cell(m, block, cell);
}

/* One Newton step to the surface for up to SHAPE_BATCH vertices, which also gives their normals. */
static void project_vertices(Mesher *m, Vertex *vertices, int count) {
    ShapeBatch *batch = &m->batch;
    batch->count = 0;
    for (int i = 0; i < count; i++) shape_batch_add(batch, vertices[i].position);

    float *coordinate[3] = {batch->x, batch->y, batch->z}, slope[3][SHAPE_BATCH], centre[SHAPE_BATCH];
    float span = NORMAL_SPAN * m->cell, limit = MAX_PROJECTION * m->cell;
    for (int a = 0; a < 3; a++) {
        memcpy(centre, coordinate[a], sizeof centre);
        for (int i = 0; i < SHAPE_BATCH; i++) coordinate[a][i] = centre[i] + span;
        m->shape->sample(m->shape, batch);
        memcpy(slope[a], batch->distance, sizeof slope[a]);
        for (int i = 0; i < SHAPE_BATCH; i++) coordinate[a][i] = centre[i] - span;
        m->shape->sample(m->shape, batch);
        for (int i = 0; i < SHAPE_BATCH; i++) slope[a][i] = (slope[a][i] - batch->distance[i]) * (0.5f / span);
        memcpy(coordinate[a], centre, sizeof centre);
    }
    m->shape->sample(m->shape, batch);

    for (int i = 0; i < count; i++) {
        Vec3 gradient = vec3(slope[0][i], slope[1][i], slope[2][i]);
        float steepness = vec3_length(gradient);
        Vec3 normal = steepness > 1e-6f ? vec3_scale(gradient, 1 / steepness) : vec3(0, 1, 0);
        float height = clamp_f(batch->distance[i] / max_f(steepness, 1e-6f), -limit, limit);
        Vec3 p = vec3_mad(vertices[i].position, normal, -height);
        vertices[i] = (Vertex){.position = p, .cut = batch->cut[i], .normal = normal, .rest = p};
    }
}

/* The vertex of the patch that crosses `edge` of a cell, which may be in the block before; -1 outside the grid. */
static int32_t patch_vertex(const Mesher *m, const Block *block, Index cell, int edge) {
    if ((cell.axis[0] | cell.axis[1] | cell.axis[2]) < 0) {
        Index at = block->at;
        for (int a = 0; a < 3; a++) at.axis[a] -= cell.axis[a] < 0;
        const int32_t *slot = slot_at(m, at);
        if (!slot || !*slot) return -1;
        block = &m->blocks[*slot - 1];
    }
    int number = 0;
    for (int a = 2; a >= 0; a--) number = number * SIDE + (cell.axis[a] & (SIDE - 1));
    return block->first_vertex + block->offset[number] + m->cases[block->kind[number]].patch[edge];
}

/* Two triangles round the edge that leaves the cell's low corner along `axis`, split along the shorter diagonal. */
static void add_quad(Mesher *m, const Block *block, Index cell, int axis, bool outwards) {
    static const int ROUND[4] = {0, 1, 3, 2};
    int32_t quad[4];
    for (int i = 0; i < 4; i++) {
        int k = ROUND[outwards ? i : 3 - i];
        Index beside = index_step(index_step(cell, (axis + 1) % 3, -(k & 1)), (axis + 2) % 3, -(k >> 1));
        quad[i] = patch_vertex(m, block, beside, 4 * axis + k);
        m->full |= quad[i] < 0;
    }
    m->full |= m->mesh->triangle_count + 2 > m->room.triangles;
    if (m->full) return;

    const Vertex *v = m->mesh->vertices;
    Vec3 even = vec3_sub(v[quad[0]].position, v[quad[2]].position);
    Vec3 odd = vec3_sub(v[quad[1]].position, v[quad[3]].position);
    int s = vec3_dot(odd, odd) < vec3_dot(even, even);
    m->mesh->triangles[m->mesh->triangle_count++] = (Triangle){{quad[s], quad[s + 1], quad[s + 2]}};
    m->mesh->triangles[m->mesh->triangle_count++] = (Triangle){{quad[s], quad[s + 2], quad[(s + 3) % 4]}};
}

static void connect_block(Mesher *m, const Block *block) {
    for (int cell = 0; cell < BLOCK_CELLS; cell++) {
        int inside = block->kind[cell];
        for (int axis = 0; inside && axis < 3; axis++)
            if ((inside ^ inside >> (1 << axis)) & 1) add_quad(m, block, cell_index(cell), axis, inside & 1);
    }
}

/* Every third bit of `code`. */
static int morton_axis(uint32_t code) {
    code &= 0x09249249U;
    code = (code | code >> 2) & 0x030c30c3U;
    code = (code | code >> 4) & 0x0300f00fU;
    code = (code | code >> 8) & 0x030000ffU;
    return (int)((code | code >> 16) & 0x3ffU);
}

static void connect_blocks(Mesher *m) {
    int left = m->block_count;
    for (uint32_t code = 0; left > 0 && !m->full; code++) {
        const int32_t *slot = slot_at(m, (Index){{morton_axis(code), morton_axis(code >> 1), morton_axis(code >> 2)}});
        if (!slot) code |= (code & -code) - 1; /* the whole aligned run that starts here is off the grid too */
        if (!slot || !*slot) continue;
        connect_block(m, &m->blocks[*slot - 1]);
        left--;
    }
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
        project_vertices(m, mesh->vertices + i, min_i(SHAPE_BATCH, mesh->vertex_count - i));
    connect_blocks(m);

    if (m->full) mesh->vertex_count = mesh->triangle_count = 0;
    return !m->full;
}
