/* A frame on its way to another instance of this module, which draws it in a worker. That instance keeps the toy's
 * memory at the same addresses, so each piece is copied to where it came from and every pointer in it stays true. */
#include "heap.h"
#include "session.h"

typedef struct {
    const void *at;
    uint32_t size;
    uint32_t key[2]; /* equal keys at one address mean equal bytes; zeros promise nothing */
} Piece;

/* The frame, each model, each mesh with its three arrays, and the end. */
static Piece pieces[1 + MAX_MODELS * (1 + 4 * DETAIL_COUNT) + 1];
static int count;

static void add(const void *at, size_t size, uint64_t key) {
    for (int i = 0; i < count; i++)
        if (pieces[i].at == at && pieces[i].size == size) return;
    if (at) pieces[count++] = (Piece){at, size, {(uint32_t)key, (uint32_t)(key >> 32)}};
}

static void add_mesh(const Mesh *mesh) {
    add(mesh, sizeof *mesh, 0);
    add(mesh->triangles, sizeof(Triangle) * (size_t)mesh->triangle_count, mesh->key);
    add(mesh->vertices, sizeof(Vertex) * (size_t)mesh->vertex_count, mesh->deforms ? 0 : mesh->key);
    add(mesh->opened, sizeof(Vec3) * (size_t)mesh->vertex_count, 0);
}

/* All that the last session_frame consists of, up to a piece at NULL. */
ENTRY const Piece *parcel_pieces(void) {
    const Frame *frame = session_last_frame();
    count = 0;
    add(frame, sizeof *frame, 0);
    for (int i = 0; i < frame->instance_count; i++) {
        const Model *model = frame->instances[i].model;
        if (i && model == frame->instances[i - 1].model) continue;
        add(model, sizeof *model, 0);
        for (int level = 0; level < DETAIL_COUNT; level++) add_mesh(model->level[level]);
    }
    pieces[count] = (Piece){0};
    return pieces;
}

/* For the worker, in place of session_start: as the first call of each, both take the same memory. */
ENTRY const char *parcel_make_room(const char *toy) {
    return heap_take(player_memory(toy_find(toy))).base ? NULL : "the toy does not fit a worker's memory";
}
