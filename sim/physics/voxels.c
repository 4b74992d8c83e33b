#include "physics/voxels.h"

#include <stdint.h>
#include <string.h>

/* Labels, after the parts' numbers. */
enum { CRUMB = MAX_PARTS, UNCLAIMED, FOREIGN, MIXED = 255 };

/* Distances in voxels. A bridge that is nowhere this deep is too thin to hold two parts together... */
static const float CORE_DEPTH = 0.5f;
/* ...and a cell with a voxel this near to the solid may have some of the surface in it. */
static const float FLESH_MARGIN = 0.55f;
static const int MIN_PART_VOXELS = 10;

/* The grid has a border of one FOREIGN voxel, so that every other voxel has six neighbours. */
struct Voxels {
    Lattice lattice;
    float size;
    int side[3], count;
    float *distance;  /* in voxels */
    uint8_t *label;   /* of the last search */
    uint8_t *owner;   /* of the space */
    uint8_t *uniform; /* the owner of all eight voxels from this one up, or MIXED */
    int32_t *queue;
    int queued;
    bool shared; /* some space is not owner 0's */
    ShapeBatch batch;
};

Voxels *voxels_create(Arena *arena, const Lattice *lattice) {
    Voxels *v = ARENA_NEW(arena, Voxels, 1);
    if (!v) return NULL;
    v->lattice = *lattice;
    v->size = lattice->cell / VOXELS_PER_CELL;
    for (int a = 0; a < 3; a++) v->side[a] = lattice->cells[a] * VOXELS_PER_CELL + 2;
    v->count = v->side[0] * v->side[1] * v->side[2];
    v->distance = ARENA_NEW(arena, float, v->count);
    v->label = ARENA_NEW(arena, uint8_t, v->count);
    v->owner = ARENA_NEW(arena, uint8_t, v->count);
    v->uniform = ARENA_NEW(arena, uint8_t, v->count);
    v->queue = ARENA_NEW(arena, int32_t, v->count);
    return arena->full ? NULL : v;
}

void voxels_reset(Voxels *v) {
    memset(v->owner, 0, (size_t)v->count);
    v->shared = false;
}

static int voxel_at(const Voxels *v, Site s) { return (s.z * v->side[1] + s.y) * v->side[0] + s.x; }

static Site voxel_site(const Voxels *v, int voxel) {
    return (Site){voxel % v->side[0], voxel / v->side[0] % v->side[1], voxel / (v->side[0] * v->side[1])};
}

static Vec3 voxel_centre(const Voxels *v, Site site) {
    return vec3_mad(v->lattice.origin, vec3_sub(site_vector(site), vec3_all(0.5f)), v->size);
}

/* Of the batch's points, whose voxels are in the queue. */
static void store_distances(Voxels *v, const Shape *shape) {
    shape->sample(shape, &v->batch);
    for (int i = 0; i < v->batch.count; i++) v->distance[v->queue[i]] = v->batch.distance[i] / v->size;
    v->batch.count = 0;
}

static void sample_space(Voxels *v, const Shape *shape, int owner) {
    memset(v->label, FOREIGN, (size_t)v->count);
    v->batch.count = 0;
    for (int z = 1; z < v->side[2] - 1; z++)
        for (int y = 1; y < v->side[1] - 1; y++)
            for (int x = 1; x < v->side[0] - 1; x++) {
                int voxel = voxel_at(v, (Site){x, y, z});
                if (v->owner[voxel] != owner) continue;
                v->label[voxel] = UNCLAIMED;
                v->queue[v->batch.count] = voxel;
                shape_batch_add(&v->batch, voxel_centre(v, (Site){x, y, z}));
                if (v->batch.count == SHAPE_BATCH) store_distances(v, shape);
            }
    store_distances(v, shape);
}

static void claim(Voxels *v, int voxel, int label) {
    v->label[voxel] = (uint8_t)label;
    v->queue[v->queued++] = voxel;
}

/* Spreads the labels of the queue, from `first` on, over unclaimed voxels nearer than `limit`. */
static void spread(Voxels *v, int first, float limit) {
    const int row = v->side[0], layer = row * v->side[1], steps[6] = {1, -1, row, -row, layer, -layer};
    for (int i = first; i < v->queued; i++)
        for (int s = 0; s < 6; s++) {
            int next = v->queue[i] + steps[s];
            if (v->label[next] == UNCLAIMED && v->distance[next] < limit) claim(v, next, v->label[v->queue[i]]);
        }
}

/* Labels each large enough core. Small ones are left unclaimed: a part's flesh may yet reach them. */
static int label_cores(Voxels *v) {
    int count = 0;
    v->queued = 0;
    for (int voxel = 0; voxel < v->count && count < MAX_PARTS; voxel++) {
        if (v->label[voxel] != UNCLAIMED || v->distance[voxel] >= -CORE_DEPTH) continue;
        int first = v->queued;
        claim(v, voxel, count);
        spread(v, first, -CORE_DEPTH);
        if (v->queued - first >= MIN_PART_VOXELS)
            count++;
        else
            while (v->queued > first) v->label[v->queue[--v->queued]] = UNCLAIMED;
    }
    return count;
}

static float solid_share(const Voxels *v, int voxel) { return saturate_f(0.5f - v->distance[voxel]); }

int voxels_find_parts(Voxels *v, const Shape *shape, int owner, VoxelPart parts[MAX_PARTS]) {
    sample_space(v, shape, owner);
    int count = label_cores(v);
    spread(v, 0, FLESH_MARGIN);

    for (int i = 0; i < count; i++) parts[i] = (VoxelPart){.bounds = box_empty()};
    for (int i = 0; i < v->queued; i++) {
        VoxelPart *part = &parts[v->label[v->queue[i]]];
        part->volume += solid_share(v, v->queue[i]) * v->size * v->size * v->size;
        part->bounds = box_with(part->bounds, voxel_centre(v, voxel_site(v, v->queue[i])));
    }
    Vec3 margin = vec3_all(2 * v->size);
    for (int i = 0; i < count; i++)
        parts[i].bounds = (Box){vec3_sub(parts[i].bounds.low, margin), vec3_add(parts[i].bounds.high, margin)};
    return count;
}

static void find_uniform_space(Voxels *v) {
    for (int voxel = 0; voxel < v->count; voxel++) {
        if (v->label[voxel] != FOREIGN) continue;
        Site s = voxel_site(v, voxel); /* the border belongs with the voxel inside it */
        s = (Site){clamp_i(s.x, 1, v->side[0] - 2), clamp_i(s.y, 1, v->side[1] - 2), clamp_i(s.z, 1, v->side[2] - 2)};
        v->owner[voxel] = v->owner[voxel_at(v, s)];
    }
    for (int voxel = 0; voxel < v->count - voxel_at(v, (Site){1, 1, 1}); voxel++) {
        bool same = true;
        for (int corner = 1; corner < CELL_CORNERS; corner++)
            same &= v->owner[voxel + voxel_at(v, site_corner((Site){0}, corner))] == v->owner[voxel];
        v->uniform[voxel] = same ? v->owner[voxel] : MIXED;
    }
}

void voxels_bequeath(Voxels *v, const int *heirs) {
    int flesh = v->queued;
    for (int voxel = 0; voxel < v->count; voxel++)
        if (v->label[voxel] == UNCLAIMED && v->distance[voxel] < 0) claim(v, voxel, CRUMB);
    bool split = v->queued > flesh;
    for (int i = 0; i < flesh; i++) split |= heirs[v->label[v->queue[i]]] != 0;
    v->shared |= split;
    if (!v->shared) return;

    spread(v, 0, 1e30f);
    for (int i = 0; i < v->queued; i++) {
        int voxel = v->queue[i];
        v->owner[voxel] = (uint8_t)(v->label[voxel] == CRUMB ? NOBODY : heirs[v->label[voxel]]);
        if (i >= flesh) v->label[voxel] = CRUMB;
    }
    find_uniform_space(v);
}

bool voxels_fill(const Voxels *v, int part, Site cell, float fill[CELL_TETS]) {
    enum { N = VOXELS_PER_CELL, IN_CORNER_TET = 10, IN_MIDDLE_TET = N * N * N - 4 * IN_CORNER_TET };
    bool near = false;
    memset(fill, 0, CELL_TETS * sizeof *fill);
    for (int i = 0; i < N * N * N; i++) {
        Site site = {cell.x * N + i % N + 1, cell.y * N + i / N % N + 1, cell.z * N + i / (N * N) + 1};
        int voxel = voxel_at(v, site);
        if (v->label[voxel] != part) continue;
        float weight[4];
        int tet = lattice_tet_at(cell, vec3_scale(vec3_sub(site_vector(site), vec3_all(0.5f)), 1.0f / N), weight);
        fill[tet] += solid_share(v, voxel) / (tet == MIDDLE_TET ? IN_MIDDLE_TET : IN_CORNER_TET);
        near = true;
    }
    return near;
}

/* How much of the eight voxels round a point is the owner's; `at` is in voxels from the first of them. */
static float owned_share(const Voxels *v, int owner, Site first, Vec3 at) {
    float share = 0;
    for (int corner = 0; corner < CELL_CORNERS; corner++)
        if (v->owner[voxel_at(v, site_corner(first, corner))] == owner)
            share += (corner & 1 ? at.x : 1 - at.x) * (corner & 2 ? at.y : 1 - at.y) * (corner & 4 ? at.z : 1 - at.z);
    return share;
}

void voxels_confine(const Voxels *v, int owner, ShapeBatch *batch) {
    if (!v->shared) return;
    Vec3 origin = voxel_centre(v, (Site){0});
    Vec3 last = vec3_sub(site_vector((Site){v->side[0], v->side[1], v->side[2]}), vec3_all(1.001f));
    float inverse = 1 / v->size;
    for (int i = 0; i < batch->count; i++) {
        Vec3 p =
            vec3_min(vec3_max(vec3_scale(vec3_sub(shape_batch_point(batch, i), origin), inverse), vec3_all(0)), last);
        Site first = {(int)p.x, (int)p.y, (int)p.z};
        int uniform = v->uniform[voxel_at(v, first)];
        if (uniform == owner) continue;
        float share = uniform == MIXED ? owned_share(v, owner, first, vec3_sub(p, site_vector(first))) : 0;
        float outside = (1 - 2 * share) * v->size;
        if (outside > batch->distance[i]) batch->cut[i] = 1;
        batch->distance[i] = share > 0 ? max_f(batch->distance[i], outside) : fabsf(batch->distance[i]) + outside;
    }
}
