#include "bear/shape.h"

#include "mesher.h"

/* The levels of detail, and then the sketch's. */
enum { SKETCH = DETAIL_COUNT, MESH_COUNT };
static const float SMALL_CELL[MESH_COUNT] = {0.065f, 0.034f, 0.016f, 0.12f};
static const int SMALL_VERTICES[MESH_COUNT] = {800, 2800, 12000, 400};
static const float NECK_HEIGHT = 0.59f;

/* A small bear's head is bitten off along one scalloped sheet, so that the two parts fit each other. */
typedef struct {
    Shape shape;
    Sculpt whole;
    BearPart part;
} SmallShape;

static const float TOOTH_DEPTH = 0.018f, TOOTH_WIDTH = 0.11f, CUT_BLEND = 0.03f;

static void sample_small(const Shape *shape, ShapeBatch *batch) {
    const SmallShape *small = (const SmallShape *)shape;
    small->whole.shape.sample(&small->whole.shape, batch);
    if (small->part == BEAR_WHOLE) return;
    for (int i = 0; i < batch->count; i++) {
        float teeth = batch->x[i] / TOOTH_WIDTH, across = 2 * (teeth - floorf(teeth + 0.5f));
        float above = batch->y[i] - NECK_HEIGHT - TOOTH_DEPTH * across * across;
        float cut = small->part == BEAR_HEAD ? -above : above, skin = batch->distance[i];
        float fillet = square_f(max_f(CUT_BLEND - fabsf(cut - skin), 0)) / (4 * CUT_BLEND);
        batch->distance[i] = max_f(cut, skin) + fillet;
        batch->cut[i] = smoothstep_f(-CUT_BLEND / 2, CUT_BLEND / 2, cut - skin);
    }
}

struct SmallMould {
    Isa isa;
    BearPart part;
    Mesher *mesher;
    Mesh meshes[MESH_COUNT];
    Model model;
};

static MeshRoom room_for(int level) { return (MeshRoom){SMALL_VERTICES[level], 2 * SMALL_VERTICES[level]}; }

SmallMould *bear_small_mould(Arena *arena, Isa isa, BearPart part) {
    SmallMould *mould = ARENA_NEW(arena, SmallMould, 1);
    if (!mould) return NULL;
    Vec3 size = box_size(bear_shape(isa, DETAIL_COARSE).shape.bounds);
    *mould = (SmallMould){isa, part,
                          .mesher = mesher_create(arena, size, SMALL_CELL[DETAIL_FINE], SMALL_VERTICES[DETAIL_FINE])};
    for (int level = 0; level < MESH_COUNT; level++) {
        mould->meshes[level].vertices = ARENA_NEW(arena, Vertex, room_for(level).vertices);
        mould->meshes[level].triangles = ARENA_NEW(arena, Triangle, room_for(level).triangles);
    }
    return arena->full ? NULL : mould;
}

static const Mesh *mesh_at(SmallMould *mould, int level, int threads) {
    Mesh *mesh = &mould->meshes[level];
    if (mesh->vertex_count) return mesh;
    Sculpt whole = bear_shape(mould->isa, level == DETAIL_FINE ? DETAIL_MEDIUM : DETAIL_COARSE);
    SmallShape small = {{sample_small, whole.shape.bounds}, whole, mould->part};
    mesher_run(mould->mesher, &small.shape, SMALL_CELL[level], room_for(level), threads, mesh);
    mesh_inflate(mesh);
    mesh_seal(mesh);
    return mesh;
}

const Mesh *bear_small_mesh(SmallMould *mould, Detail level) { return mesh_at(mould, (int)level, 1); }

const Model *bear_small_model(SmallMould *mould, FrameNeeds needs) {
    static const int SKETCHED[DETAIL_COUNT] = {SKETCH, DETAIL_COARSE, DETAIL_MEDIUM};
    for (int level = 0; level < DETAIL_COUNT; level++)
        mould->model.level[level] = mesh_at(mould, needs.sketch ? SKETCHED[level] : level, needs.threads);
    return &mould->model;
}
