/* Finds a tile's triangles and draws them. */
#include "hash.h"
#include "raster/clip.h"
#include "raster/fill.h"

/* A bit for each of the next `count` ranges (a multiple of MAX_LANES, up to 32) that holds the tile. */
LANES_INLINE uint32_t ranges_holding(const TileRange *ranges, int count, const Coverage *tile) {
    uint32_t bits = 0;
    for (int i = 0; i < count; i += LANES) {
        Vi range = vi_load(ranges + i);
        Mask outside = ((range & 255) > tile->column) | ((range >> 8 & 255) > tile->row) |
                       ((range >> 16 & 255) < tile->column) | ((range >> 24 & 255) < tile->row);
        bits |= mask_bits(~outside) << i;
    }
    return bits;
}

/* The corner that comes second, going clockwise on the screen. */
static int second_corner(Faces faces) { return faces == FACES_FRONT ? 2 : 1; }

static void draw_far(const Draw *draw, Coverage *tile, Pairs *pairs, int triangle, Faces faces, int32_t id) {
    const int32_t *corner = draw->mesh->triangles[triangle].corner;
    Vec4 points[MAX_CLIPPED] = {draw->points[corner[0]], draw->points[corner[1]], draw->points[corner[2]]};
    const int count = points[0].w + points[1].w + points[2].w > 0 ? clip_triangle(draw, triangle, points) : 3;
    for (int k = 0; k < count; k++)
        points[k].x -= (float)(tile->column * TILE * SUBPIXELS), points[k].y -= (float)(tile->row * TILE * SUBPIXELS);
    Setups piece;
    piece.id[0] = id;
    for (int k = 0, second = second_corner(faces); k + 2 < count; k++) {
        if (!set_up_far(&piece, (Vec4[]){points[0], points[k + second], points[k + 3 - second]})) continue;
        list_rows(pairs, &piece, 0);
        draw_pairs(tile, &piece, pairs, true);
    }
}

static void draw_queue(const Draw *draw, Coverage *tile, int body, const int32_t *queue, int count, Faces faces) {
    int32_t corners[3][QUEUE];
    Setups setups;
    Pairs pairs;
    pairs.count = 0;
    for (int i = 0; i < pad_to_lanes(count); i++) {
        const int triangle = queue[min_i(i, count - 1)];
        for (int k = 0; k < 3; k++) corners[k][i] = draw->mesh->triangles[triangle].corner[k];
        setups.id[i] = body << TRIANGLE_BITS | triangle;
    }
    const int second = second_corner(faces);
    for (int first = 0; first < count; first += LANES) {
        V4 a = from_tile(tile, v4_gather(draw->points, sizeof(Vec4), corners[0] + first));
        V4 b = from_tile(tile, v4_gather(draw->points, sizeof(Vec4), corners[second] + first));
        V4 c = from_tile(tile, v4_gather(draw->points, sizeof(Vec4), corners[3 - second] + first));
        const SetUp found = set_up(&setups, first, a, b, c, near_area(a, b, c));
        for (unsigned bits = (found.near | found.far) & ((1U << min_i(LANES, count - first)) - 1); bits;
             bits &= bits - 1) {
            const int lane = __builtin_ctz(bits);
            const bool far = found.far >> lane & 1;
            if (far || pairs.count > 2 * TILE_PAIRS) draw_pairs(tile, &setups, &pairs, false);
            if (far)
                draw_far(draw, tile, &pairs, queue[first + lane], faces, setups.id[first + lane]);
            else
                list_triangle(&pairs, &setups, first + lane);
        }
    }
    draw_pairs(tile, &setups, &pairs, false);
}

static void draw_body(const Draw *draw, Coverage *tile, int body, Faces faces) {
    int32_t queue[QUEUE];
    int count = 0;
    for (int run = 0; run < raster_runs(draw->mesh->triangle_count); run += MAX_LANES) {
        for (uint32_t runs = ranges_holding(draw->runs + run, MAX_LANES, tile); runs; runs &= runs - 1) {
            int first = (run + __builtin_ctz(runs)) * RUN;
            for (uint32_t bits = ranges_holding(draw->ranges + first, RUN, tile); bits; bits &= bits - 1)
                queue[count++] = first + __builtin_ctz(bits);
            if (count <= QUEUE - RUN) continue;
            draw_queue(draw, tile, body, queue, count, faces);
            count = 0;
        }
    }
    draw_queue(draw, tile, body, queue, count, faces);
}

static int find_bodies(const Raster *raster, const Coverage *tile, unsigned kinds, uint16_t *found) {
    int count = 0;
    for (int first = 0; first < raster->scene->body_count; first += MAX_LANES) {
        for (uint32_t bits = ranges_holding(raster->ranges + first, MAX_LANES, tile); bits; bits &= bits - 1) {
            int body = first + __builtin_ctz(bits);
            if (kinds >> raster->scene->bodies[body].material->kind & 1) found[count++] = (uint16_t)body;
        }
    }
    return count;
}

bool LANES_NAME(raster_reaches)(const Raster *raster, const Coverage *tile, unsigned kinds) {
    uint16_t bodies[MAX_INSTANCES];
    return find_bodies(raster, tile, kinds, bodies) > 0;
}

uint64_t LANES_NAME(raster_tile_key)(const Raster *raster, const Coverage *tile, unsigned kinds) {
    uint16_t bodies[MAX_INSTANCES];
    uint64_t key = HASH_START;
    for (int i = 0, count = find_bodies(raster, tile, kinds, bodies); i < count; i++) {
        if (!raster->draws[bodies[i]].key) return 0;
        key = hash_add(key, raster->draws[bodies[i]].key);
    }
    return key;
}

void LANES_NAME(raster_cover)(const Raster *raster, Coverage *tile, unsigned kinds, Faces faces, bool keep_depth) {
    uint16_t bodies[MAX_INSTANCES];
    int count = find_bodies(raster, tile, kinds, bodies);
    tile->grid = raster->grid;
    if (!keep_depth) memset(tile->nearness, 0, sizeof tile->nearness);
    for (int k = 0; k < TILE_PIXELS * SAMPLES; k += LANES)
        vi_store((int32_t *)tile->seen + k, vi(NO_BODY << TRIANGLE_BITS));
    for (int i = 0; i < count; i++) draw_body(&raster->draws[bodies[i]], tile, bodies[i], faces);
}
