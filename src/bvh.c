#include "bvh.h"

typedef struct {
    Bvh *bvh;
    BvhItem *items;
    int leaf_size;
} Builder;

typedef struct {
    int first, count;
} Run;

static float place(const BvhItem *item, int axis) {
    return vec3_axis(item->box.low, axis) + vec3_axis(item->box.high, axis);
}

/* Brings the `count` lowest along the axis to the front (Hoare's selection). */
static void select_lowest(BvhItem *items, int total, int count, int axis) {
    for (int low = 0, high = total - 1; low < high;) {
        float pivot = place(&items[count], axis);
        int i = low, j = high;
        while (i <= j) {
            while (place(&items[i], axis) < pivot) i++;
            while (place(&items[j], axis) > pivot) j--;
            if (i > j) break;
            BvhItem swap = items[i];
            items[i++] = items[j];
            items[j--] = swap;
        }
        if (j < count) low = i;
        if (count < i) high = j;
    }
}

static Box bounds_of(const BvhItem *items, int count) {
    Box box = box_empty();
    for (int i = 0; i < count; i++) box = box_union(box, items[i].box);
    return box;
}

static float surface_cost(const BvhItem *items, int count) {
    Vec3 size = box_size(bounds_of(items, count));
    return (size.x * size.y + size.y * size.z + size.z * size.x) * (float)count;
}

/* The axis across which the first `left` and the rest have the least surface. A few of the items tell it as well as
 * all of them. */
static int best_axis(const BvhItem *items, int count, int left) {
    enum { SAMPLE = 64 };
    BvhItem sample[SAMPLE];
    int size = min_i(count, SAMPLE), best = 0;
    for (int i = 0; i < size; i++) sample[i] = items[(int64_t)i * count / size];
    left = clamp_i((int)((int64_t)left * size / count), 1, size - 1);
    float least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        select_lowest(sample, size, left, axis);
        float cost = surface_cost(sample, left) + surface_cost(sample + left, size - left);
        if (cost < least) least = cost, best = axis;
    }
    return best;
}

/* Halves a run until no part exceeds `share`. Only the last part may be short, which keeps the tree full. */
static int partition(BvhItem *items, Run run, int share, Run *parts) {
    int count = 1;
    parts[0] = run;
    for (int i = 0; i < count; i++) {
        while (parts[i].count > share) {
            int left = (parts[i].count + share - 1) / share / 2 * share;
            BvhItem *first = items + parts[i].first;
            select_lowest(first, parts[i].count, left, best_axis(first, parts[i].count, left));
            for (int k = count++; k > i + 1; k--) parts[k] = parts[k - 1];
            parts[i + 1] = (Run){parts[i].first + left, parts[i].count - left};
            parts[i].count = left;
        }
    }
    return count;
}

static void set_child_box(BvhNode *node, int child, Box box) {
    const float planes[6] = {box.low.x, box.high.x, box.low.y, box.high.y, box.low.z, box.high.z};
    for (int i = 0; i < 6; i++) node->planes[i][child] = planes[i];
}

static int make_leaf(const Builder *builder, Run run) {
    const BvhItem *items = builder->items + run.first;
    if (builder->leaf_size == 1) return items->id;
    int leaf = run.first / BVH_WIDTH;
    for (int i = 0; i < BVH_WIDTH; i++) builder->bvh->leaves[leaf].triangle[i] = items[min_i(i, run.count - 1)].id;
    return leaf;
}

/* `share` is the most items under one child. */
static int make_node(const Builder *builder, int index, Run run, int share) { // NOLINT(misc-no-recursion): 7 deep
    Run parts[BVH_WIDTH];
    int count = run.count ? partition(builder->items, run, share, parts) : 0;
    BvhNode *node = &builder->bvh->nodes[index];
    int first = builder->bvh->node_count;
    if (share > builder->leaf_size) builder->bvh->node_count += count;
    for (int i = 0; i < BVH_WIDTH; i++) {
        set_child_box(node, i, i < count ? bounds_of(builder->items + parts[i].first, parts[i].count) : box_empty());
        node->axis[0][i] = node->axis[1][i] = node->axis[2][i] = 0, node->slack[i] = 2;
        node->child[i] = i >= count                    ? 0
                         : share == builder->leaf_size ? ~make_leaf(builder, parts[i])
                                                       : make_node(builder, first + i, parts[i], share / BVH_WIDTH);
    }
    return index;
}

static void build(Bvh *bvh, BvhItem *items, int count, int leaf_size) {
    bvh->node_count = 1;
    bvh->bounds = bounds_of(items, count);
    int share = leaf_size;
    for (bvh->depth = 1; share * BVH_WIDTH < count; bvh->depth++) share *= BVH_WIDTH;
    make_node(&(Builder){bvh, items, leaf_size}, 0, (Run){0, count}, share);
}

static void set_column(float rows[3][BVH_WIDTH], int i, Vec3 v) {
    rows[0][i] = v.x, rows[1][i] = v.y, rows[2][i] = v.z;
}

/* Some triangles: where they lie, and the cosine and sine of the angle round an axis within which they face. */
typedef struct {
    Box box;
    Vec3 axis;
    float cosine, sine;
} Extent;

static Extent extent_of(Box box, Vec3 axis, float cosine) {
    const float rounding = 1e-4f;
    cosine = max_f(cosine - rounding, 0);
    return (Extent){box, axis, cosine, sqrtf(1 - cosine * cosine)};
}

static Extent fit_leaf(BvhLeaf *leaf, const Mesh *mesh) {
    Box box = box_empty();
    Vec3 normals[BVH_WIDTH], axis = vec3_all(0);
    for (int i = 0; i < BVH_WIDTH; i++) {
        const int32_t *corner = mesh->triangles[leaf->triangle[i]].corner;
        const Vertex *v = mesh->vertices;
        Vec3 a = v[corner[0]].position, b = v[corner[1]].position, c = v[corner[2]].position;
        set_column(leaf->corner, i, a);
        set_column(leaf->edge1, i, vec3_sub(b, a));
        set_column(leaf->edge2, i, vec3_sub(c, a));
        Vec3 normal = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
        set_column(leaf->normal, i, normal);
        normals[i] = vec3_unit(normal), axis = vec3_add(axis, normals[i]);
        box = box_with(box_with(box_with(box, a), b), c);
    }
    float cosine = 1;
    axis = vec3_unit(axis);
    for (int i = 0; i < BVH_WIDTH; i++) cosine = min_f(cosine, vec3_dot(axis, normals[i]));
    /* A flat leaf's box needs some depth, or rounding lets rays slip past it. */
    const Vec3 margin = vec3_all(1e-5f);
    return extent_of((Box){vec3_sub(box.low, margin), vec3_add(box.high, margin)}, axis, cosine);
}

static Extent join(const Extent *parts, int count) {
    Box box = box_empty();
    Vec3 axis = vec3_all(0);
    for (int i = 0; i < count; i++) box = box_union(box, parts[i].box), axis = vec3_add(axis, parts[i].axis);
    float cosine = 1;
    axis = vec3_unit(axis);
    for (const Extent *part = parts; part < parts + count; part++) {
        float apart = vec3_length(vec3_cross(axis, part->axis));
        cosine = min_f(cosine, vec3_dot(axis, part->axis) * part->cosine - apart * part->sine);
    }
    return extent_of(box, axis, cosine);
}

static Extent fit_node(const Bvh *bvh, BvhNode *node, const Mesh *mesh) { // NOLINT(misc-no-recursion)
    Extent parts[BVH_WIDTH];
    int i = 0;
    for (; i < BVH_WIDTH && node->child[i]; i++) {
        int child = node->child[i];
        parts[i] = child < 0 ? fit_leaf(&bvh->leaves[~child], mesh) : fit_node(bvh, &bvh->nodes[child], mesh);
        set_child_box(node, i, parts[i].box);
        set_column(node->axis, i, parts[i].axis);
        node->slack[i] = parts[i].cosine > 0 ? parts[i].sine : 2;
    }
    return join(parts, i);
}

Bvh bvh_reserve(Arena *arena, int triangles) {
    Bvh bvh = {.nodes = ARENA_NEW(arena, BvhNode, bvh_node_limit(bvh_leaf_count(triangles)))};
    bvh.leaves = ARENA_NEW(arena, BvhLeaf, bvh_leaf_count(triangles));
    return bvh;
}

void bvh_build(Bvh *bvh, const Mesh *mesh, BvhItem *scratch) {
    for (int i = 0; i < mesh->triangle_count; i++) {
        Box box = box_empty();
        for (int k = 0; k < 3; k++) {
            const Vertex *corner = &mesh->vertices[mesh->triangles[i].corner[k]];
            box = box_with(box, mesh->deforms ? corner->rest : corner->position);
        }
        scratch[i] = (BvhItem){box, i};
    }
    build(bvh, scratch, mesh->triangle_count, BVH_WIDTH);
    bvh_refit(bvh, mesh);
}

void bvh_refit(Bvh *bvh, const Mesh *mesh) { bvh->bounds = fit_node(bvh, bvh->nodes, mesh).box; }

void bvh_build_boxes(Bvh *bvh, BvhItem *items, int count) { build(bvh, items, count, 1); }
