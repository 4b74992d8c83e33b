#include "bag/bears.h"

#include <string.h>

#include "candy/bear_mould.h"
#include "hash.h"
#include "mesher.h"
#include "physics/squish_skin.h"

/* Forty-eight of the medium mesh must fit the triangles that a frame may trace. */
static const float CELL[DETAIL_COUNT] = {0.0295f, 0.016f, 0.009f};
static const int VERTICES[DETAIL_COUNT] = {684, 2800, 9000};

typedef struct {
    Shape shape;
    Sculpt mould;
} SizedShape;

typedef struct {
    Mesh mesh;
    Vec3 *opened;
    uint64_t posed; /* a hash of the maps that it shows, so that a bear at rest is skinned once */
} Level;

struct BagBears {
    Isa isa;
    SquishMould mould;
    Mesh rest[DETAIL_COUNT];
    SquishSkin skins[DETAIL_COUNT];
    Level levels[SQUISH_BODIES][DETAIL_COUNT];
    Model models[SQUISH_BODIES];
};

static void sample_sized(const Shape *shape, ShapeBatch *batch) {
    const Shape *mould = &((const SizedShape *)shape)->mould.shape;
    const Vec3 size = BAG_BEAR_SIZE;
    ShapeBatch unit = {0};
    for (int i = 0; i < batch->count; i++)
        shape_batch_add(&unit, vec3(batch->x[i] / size.x, batch->y[i] / size.y, batch->z[i] / size.z));
    mould->sample(mould, &unit);
    for (int i = 0; i < batch->count; i++) batch->distance[i] = unit.distance[i] * size.y, batch->cut[i] = 0;
}

/* A mesh of this size holds the relief of the big bear's next coarser one. */
static SizedShape sized_shape(Isa isa, Detail detail) {
    Sculpt mould = bear_shape(isa, detail == DETAIL_FINE ? DETAIL_MEDIUM : DETAIL_COARSE);
    Box bounds = {vec3_mul(mould.shape.bounds.low, BAG_BEAR_SIZE), vec3_mul(mould.shape.bounds.high, BAG_BEAR_SIZE)};
    return (SizedShape){{sample_sized, bounds}, mould};
}

static void make_rest(BagBears *bears, Arena *arena) {
    SizedShape sized = sized_shape(bears->isa, DETAIL_FINE);
    Mesher *mesher = mesher_create(arena, box_size(sized.shape.bounds), CELL[DETAIL_FINE], VERTICES[DETAIL_FINE]);
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
        MeshRoom room = {VERTICES[detail], 2 * VERTICES[detail]};
        Mesh *mesh = &bears->rest[detail];
        *mesh = (Mesh){ARENA_NEW(arena, Vertex, room.vertices), ARENA_NEW(arena, Triangle, room.triangles),
                       .deforms = true};
        if (arena->full) return;
        sized = sized_shape(bears->isa, detail);
        mesher_run(mesher, &sized.shape, CELL[detail], room, 1, mesh);
        mesh_inflate(mesh);
        mesh_seal(mesh);
        if (detail == DETAIL_MEDIUM) squish_mould_make(&bears->mould, &sized.shape, mesh);
    }
}

BagBears *bag_bears_create(Arena *arena, Isa isa) {
    BagBears *bears = ARENA_NEW(arena, BagBears, 1);
    if (!bears) return NULL;
    bears->isa = isa;
    make_rest(bears, arena);
    for (Detail detail = 0; detail < DETAIL_COUNT && !arena->full; detail++) {
        const Mesh *rest = &bears->rest[detail];
        bears->skins[detail] = squish_skin_bind(arena, &bears->mould, rest);
        for (int body = 0; body < SQUISH_BODIES; body++) {
            Level *level = &bears->levels[body][detail];
            level->mesh = *rest;
            level->mesh.vertices = ARENA_NEW(arena, Vertex, rest->vertex_count);
            level->opened = ARENA_NEW(arena, Vec3, rest->vertex_count);
        }
    }
    return arena->full ? NULL : bears;
}

const SquishMould *bag_bears_mould(const BagBears *bears) { return &bears->mould; }
const Mesh *bag_bears_rest(const BagBears *bears, Detail detail) { return &bears->rest[detail]; }

const Model *bag_bears_pose(BagBears *bears, const Squish *squish, int body, float when, float opened,
                            FrameNeeds needs) {
    Affine maps[SQUISH_CLUSTERS], earlier[SQUISH_CLUSTERS];
    squish_maps(squish, body, when, maps);
    if (needs.shutter) squish_maps(squish, body, opened, earlier);
    uint64_t key = hash_bytes(HASH_START, maps, sizeof maps) | 1;
    for (Detail detail = 0; detail <= needs.finest; detail++) {
        Level *level = &bears->levels[body][detail];
        const SquishSkin *skin = &bears->skins[detail];
        /* The rest positions are copied only now, so that a bear that never comes takes no memory. */
        if (!level->posed)
            memcpy(level->mesh.vertices, bears->rest[detail].vertices,
                   sizeof(Vertex) * (size_t)level->mesh.vertex_count);
        if (level->posed != key) LANES_PICK(bears->isa, squish_skin_pose)(skin, maps, level->mesh.vertices, NULL);
        if (needs.shutter) LANES_PICK(bears->isa, squish_skin_pose)(skin, earlier, NULL, level->opened);
        level->posed = key;
        level->mesh.opened = needs.shutter ? level->opened : NULL;
    }
    for (int detail = 0; detail < DETAIL_COUNT; detail++)
        bears->models[body].level[detail] = &bears->levels[body][min_i(detail, (int)needs.finest)].mesh;
    return &bears->models[body];
}
