#include "bear/shape.h"

#include "mesher.h"

static const float SMALL_CELL[DETAIL_COUNT] = {0.065f, 0.034f, 0.016f};
static const int SMALL_VERTICES[DETAIL_COUNT] = {800, 2800, 12000};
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

const Model *bear_small_model(Arena *arena, Isa isa, BearPart part) {
    SmallShape small = {.whole = bear_shape(isa, DETAIL_COARSE), .part = part};
    small.shape = (Shape){sample_small, small.whole.shape.bounds};
    Model *model = ARENA_NEW(arena, Model, 1);
    Mesh *meshes = ARENA_NEW(arena, Mesh, DETAIL_COUNT);
    Mesher *mesher =
        mesher_create(arena, box_size(small.shape.bounds), SMALL_CELL[DETAIL_FINE], SMALL_VERTICES[DETAIL_FINE]);
    for (int level = 0; level < DETAIL_COUNT && !arena->full; level++) {
        MeshRoom room = {SMALL_VERTICES[level], 2 * SMALL_VERTICES[level]};
        meshes[level].vertices = ARENA_NEW(arena, Vertex, room.vertices);
        meshes[level].triangles = ARENA_NEW(arena, Triangle, room.triangles);
        small.whole = bear_shape(isa, level == DETAIL_FINE ? DETAIL_MEDIUM : DETAIL_COARSE);
        if (!arena->full) mesher_run(mesher, &small.shape, SMALL_CELL[level], room, &meshes[level]);
        mesh_inflate(&meshes[level]);
        mesh_seal(&meshes[level]);
        model->level[level] = &meshes[level];
    }
    return arena->full ? NULL : model;
}
