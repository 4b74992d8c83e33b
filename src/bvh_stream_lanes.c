#include "bvh_stream.h"

#include "bvh_walk.h"

/* A pair is ray << RAY_SHIFT | parent * BVH_WIDTH + child, where the parent is a node, or a leaf in the last list. */
enum { RAY_SHIFT = 23, SLOT_MASK = (1 << RAY_SHIFT) - 1, OVERFLOW = -1 };

typedef int32_t Quad __attribute__((vector_size(16), aligned(4), may_alias));

/* The positions of a nibble's set bits. */
static const Quad SET_BITS[16] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                  {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
static const uint64_t BIT_COUNTS = UINT64_C(0x4332322132212110); /* and their number, a nibble each */

/* Lists the crossed children. This is a loop of its own because its stores' addresses depend on the tests' results,
 * and a processor that may not guess at those would hold up the next test's loads. */
static int list_children(BvhStream *stream, int parents) {
    int32_t *end = stream->pairs;
    for (int i = 0; i < parents; i++) {
        unsigned low = stream->crossed[i] & 15, high = stream->crossed[i] >> 4;
        Quad first = SET_BITS[low] + stream->parents[i], second = SET_BITS[high] + (stream->parents[i] + 4);
        int32_t *middle = end + (BIT_COUNTS >> 4 * low & 15);
        *(Quad *)end = first, *(Quad *)middle = second;
        end = middle + (BIT_COUNTS >> 4 * high & 15);
        if (end > stream->pairs + BVH_STREAM_PAIRS) return OVERFLOW;
    }
    return (int)(end - stream->pairs);
}

static void prepare(BvhStream *stream, const StreamRay *rays, int count) {
    for (int first = 0; first < count; first += LANES) {
        Vi at = vi_min(vi_iota() + first, vi(count - 1));
        V4 origin = v4_gather_at(&rays->origin, sizeof *rays, at), d = v4_gather_at(&rays->direction, sizeof *rays, at);
        const Vf tiny = vf(BVH_PARALLEL);
        V3 inverse =
            v3(1.0f / vf_select(vf_abs(d.x) > tiny, d.x, tiny), 1.0f / vf_select(vf_abs(d.y) > tiny, d.y, tiny),
               1.0f / vf_select(vf_abs(d.z) > tiny, d.z, tiny));
        Vi near = 0x040200 + ((inverse.x < 0.0f) & 1) + ((inverse.y < 0.0f) & 0x100) + ((inverse.z < 0.0f) & 0x10000);
        v4_scatter(&stream->rays[first].inverse, sizeof *stream->rays, LANES_IN_ORDER, v4_of(inverse, origin.w));
        v4_scatter(&stream->rays[first].offset, sizeof *stream->rays, LANES_IN_ORDER,
                   v4_of(v3_mul(v3_of(origin), inverse), (Vf)near));
    }
}

LANES_INLINE void cross_node(BvhStream *stream, const Bvh *bvh, int ray, int node, int i) {
    const uint8_t *near = stream->rays[ray].near;
    BvhWalk walk = {
        v3_splat(stream->rays[ray].inverse), v3_splat(stream->rays[ray].offset), near[0], near[1], near[2], 0};
    float entry[BVH_WIDTH];
    stream->crossed[i] = (uint8_t)bvh_cross_boxes(&walk, &bvh->nodes[node], stream->rays[ray].reach, entry);
    stream->parents[i] = ray << RAY_SHIFT | node * BVH_WIDTH;
}

LANES_INLINE int32_t child_of(const Bvh *bvh, int32_t pair) {
    return bvh->nodes[(pair & SLOT_MASK) / BVH_WIDTH].child[pair & (BVH_WIDTH - 1)];
}

/* Lists the leaves that the rays cross, and returns their number. */
static int descend(BvhStream *stream, const Bvh *tree, const StreamRay *rays, int count) {
    const Bvh copy = *tree, *bvh = &copy; /* which no store can alias */
    prepare(stream, rays, count);
    for (int ray = 0; ray < count; ray++) cross_node(stream, bvh, ray, 0, ray);
    int pairs = list_children(stream, count);
    for (int level = 1; level < bvh->depth && pairs != OVERFLOW; level++) {
        for (int i = 0; i < pairs; i++)
            cross_node(stream, bvh, stream->pairs[i] >> RAY_SHIFT, child_of(bvh, stream->pairs[i]), i);
        pairs = list_children(stream, pairs);
    }
    return pairs;
}

/* From those leaves to the triangles that the rays' lines pass through. */
static int cross_leaves(BvhStream *stream, const Bvh *tree, const StreamRay *rays, int pairs, Faces faces) {
    const Bvh copy = *tree, *bvh = &copy;
    for (const int32_t *pair = stream->pairs; pair < stream->pairs + pairs; pair++) {
        int index = ~child_of(bvh, *pair);
        const BvhLeaf *leaf = &bvh->leaves[index];
        const StreamRay *ray = &rays[*pair >> RAY_SHIFT];
        V3 origin = v3_splat(ray->origin), direction = v3_scale(v3_splat(ray->direction), vf((float)faces));
        unsigned bits = 0;
        for (int i = 0; i < BVH_WIDTH; i += LANES) {
            V3 moment = v3_cross(v3_sub(bvh_load_rows(leaf->corner, i), origin), direction);
            Vf facing = v3_dot(bvh_load_rows(leaf->normal, i), direction);
            Vf u = v3_dot(moment, bvh_load_rows(leaf->edge2, i)),
               minus_v = v3_dot(moment, bvh_load_rows(leaf->edge1, i));
            bits |= mask_bits(vf_max(vf_max(-u, minus_v), u - minus_v - facing) < facing * BVH_OVERLAP) << i;
        }
        stream->crossed[pair - stream->pairs] = (uint8_t)bits;
        stream->parents[pair - stream->pairs] = (*pair & ~SLOT_MASK) | index * BVH_WIDTH;
    }
    return list_children(stream, pairs);
}

LANES_INLINE Vec3 column_of(const float rows[3][BVH_WIDTH], int i) { return vec3(rows[0][i], rows[1][i], rows[2][i]); }

static void keep_nearest(const BvhStream *stream, const Bvh *bvh, const StreamRay *rays, int pairs, BvhHit *hits) {
    for (const int32_t *pair = stream->pairs; pair < stream->pairs + pairs; pair++) {
        const BvhLeaf *leaf = &bvh->leaves[(*pair & SLOT_MASK) / BVH_WIDTH];
        const StreamRay *ray = &rays[*pair >> RAY_SHIFT];
        int i = *pair & (BVH_WIDTH - 1);
        Vec3 to_corner = vec3_sub(column_of(leaf->corner, i), ray->origin), normal = column_of(leaf->normal, i);
        float scale = 1 / vec3_dot(normal, ray->direction), distance = vec3_dot(normal, to_corner) * scale;
        BvhHit *hit = &hits[*pair >> RAY_SHIFT];
        if (!(distance > 0 && distance < hit->distance)) continue;
        Vec3 moment = vec3_cross(to_corner, ray->direction);
        *hit = (BvhHit){distance, vec3_dot(moment, column_of(leaf->edge2, i)) * scale,
                        -vec3_dot(moment, column_of(leaf->edge1, i)) * scale, leaf->triangle[i]};
    }
}

void LANES_NAME(bvh_stream_trace)(BvhStream *stream, const Bvh *bvh, const StreamRay *rays, int count, Faces faces,
                                  BvhHit *hits) {
    for (int i = 0; i < count; i++) hits[i] = (BvhHit){.distance = rays[i].reach, .triangle = -1};
    for (int first = 0, most = BVH_STREAM_RAYS; first < count;) {
        int batch = min_i(most, count - first), pairs = descend(stream, bvh, rays + first, batch);
        if (pairs != OVERFLOW) pairs = cross_leaves(stream, bvh, rays + first, pairs, faces);
        if (pairs != OVERFLOW) keep_nearest(stream, bvh, rays + first, pairs, hits + first);
        if (pairs == OVERFLOW && batch > 1)
            most = batch / 2;
        else
            first += batch;
    }
}

int LANES_NAME(bvh_stream_cross)(BvhStream *stream, const Bvh *bvh, const StreamRay *rays, int count,
                                 BvhCrossing *crossings, int capacity) {
    int found = 0;
    for (int first = 0, most = BVH_STREAM_RAYS; first < count;) {
        int batch = min_i(most, count - first), pairs = descend(stream, bvh, rays + first, batch);
        for (int i = 0; i < pairs && found < capacity; i++)
            crossings[found++] =
                (BvhCrossing){first + (stream->pairs[i] >> RAY_SHIFT), ~child_of(bvh, stream->pairs[i])};
        if (pairs == OVERFLOW && batch > 1)
            most = batch / 2;
        else
            first += batch;
    }
    return found;
}
