/* A body's vertices on the screen, and the tiles that each of its triangles may touch. */
#include "lanes_maths.h"
#include "raster/clip.h"

typedef struct {
    Vf left, top, right, bottom; /* in tiles; inside out for none */
} Spans;

static void project_vertices(const Draw *draw) {
    const Mesh *mesh = draw->mesh;
    for (int i = 0; i < mesh->vertex_count; i += LANES) {
        V3 p = v3_of(v4_gather_at(mesh->vertices, sizeof(Vertex), vi_min(vi_iota() + i, vi(mesh->vertex_count - 1))));
        p = v3_transform(&draw->to_screen, p);
        Vf nearness = 1.0f / vf_max(p.z, vf(NEAR_DEPTH)), x = p.x * nearness, y = p.y * nearness;
        Mask clip = (p.z < NEAR_DEPTH) | (vf_max(vf_abs(x), vf_abs(y)) > GUARD_BAND);
        x = vf_floor(vf_clamp(x, -GUARD_BAND, GUARD_BAND) * (float)SUBPIXELS + 0.5f);
        y = vf_floor(vf_clamp(y, -GUARD_BAND, GUARD_BAND) * (float)SUBPIXELS + 0.5f);
        v4_store_rows(draw->points + i, (V4){x, y, nearness, vf_select(clip, vf(1), vf(0))});
    }
}

/* In subpixels, for one lane. */
static void span_clipped(const Draw *draw, int triangle, Spans *spans, int lane) {
    Vec4 points[MAX_CLIPPED];
    Box box = {vec3_all(GUARD_BAND * SUBPIXELS), vec3_all(-GUARD_BAND * SUBPIXELS)};
    for (int k = 0, count = clip_triangle(draw, triangle, points); k < count; k++)
        box = box_with(box, vec3_of(points[k]));
    spans->left[lane] = box.low.x, spans->top[lane] = box.low.y, spans->right[lane] = box.high.x,
    spans->bottom[lane] = box.high.y;
}

static Spans triangle_spans(const Raster *raster, const Draw *draw, int first, bool back_faces) {
    int32_t corner[3][LANES];
    int last = draw->mesh->triangle_count - 1;
    for (int lane = 0; lane < LANES; lane++)
        for (int k = 0; k < 3; k++) corner[k][lane] = draw->mesh->triangles[min_i(first + lane, last)].corner[k];
    V4 a = v4_gather(draw->points, sizeof(Vec4), corner[0]), b = v4_gather(draw->points, sizeof(Vec4), corner[1]);
    V4 c = v4_gather(draw->points, sizeof(Vec4), corner[2]);
    Mask clip = a.w + b.w + c.w > 0.0f;
    /* Rounding keeps the order of the two products, so this never drops a front face. */
    Mask away = ((b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x)) & ~clip & vi(back_faces ? 0 : -1);
    const float to_tiles = 1.0f / (TILE * SUBPIXELS);
    int columns = (raster->view.width - 1) / TILE, rows = (raster->view.height - 1) / TILE;
    Spans s = {vf_min(vf_min(a.x, b.x), c.x), vf_min(vf_min(a.y, b.y), c.y), vf_max(vf_max(a.x, b.x), c.x),
               vf_max(vf_max(a.y, b.y), c.y)};
    for (unsigned bits = mask_bits(clip); bits; bits &= bits - 1)
        span_clipped(draw, min_i(first + __builtin_ctz(bits), last), &s, __builtin_ctz(bits));
    s = (Spans){vf_max(vf_floor(s.left * to_tiles), vf(0)), vf_max(vf_floor(s.top * to_tiles), vf(0)),
                vf_min(vf_floor(s.right * to_tiles), vf((float)columns)),
                vf_min(vf_floor(s.bottom * to_tiles), vf((float)rows))};
    Mask none = away | (s.left > s.right) | (s.top > s.bottom) | (vi_iota() + first > last);
    return (Spans){vf_select(none, vf(255), s.left), vf_select(none, vf(255), s.top), vf_select(none, vf(0), s.right),
                   vf_select(none, vf(0), s.bottom)};
}

static Vi pack_spans(Spans s) {
    return (Vi)((Vu)vi_from(s.left) | (Vu)vi_from(s.top) << 8 | (Vu)vi_from(s.right) << 16 |
                (Vu)vi_from(s.bottom) << 24);
}

static Spans join_spans(Spans a, Spans b) {
    return (Spans){vf_min(a.left, b.left), vf_min(a.top, b.top), vf_max(a.right, b.right), vf_max(a.bottom, b.bottom)};
}

static TileRange join_lanes(Spans s) {
    float left = 255, top = 255, right = 0, bottom = 0;
    for (int i = 0; i < LANES; i++) {
        left = min_f(left, s.left[i]), top = min_f(top, s.top[i]);
        right = max_f(right, s.right[i]), bottom = max_f(bottom, s.bottom[i]);
    }
    return pack_spans((Spans){vf(left), vf(top), vf(right), vf(bottom)})[0];
}

void LANES_NAME(raster_project)(Raster *raster, int body) {
    const Draw *draw = &raster->draws[body];
    const Body *of = &raster->scene->bodies[body];
    bool back_faces = body_is(of, MATERIAL_GLASS);
    const Spans none = {vf(255), vf(255), vf(0), vf(0)};
    Spans whole = none;
    int runs = raster_runs(draw->mesh->triangle_count);
    project_vertices(draw);
    for (int run = 0; run < runs; run++) {
        Spans joined = none;
        for (int first = run * RUN; first < (run + 1) * RUN; first += LANES) {
            Spans spans = triangle_spans(raster, draw, first, back_faces);
            vi_store(draw->ranges + first, pack_spans(spans));
            joined = join_spans(joined, spans);
        }
        draw->runs[run] = join_lanes(joined);
        whole = join_spans(whole, joined);
    }
    for (int run = runs; run < pad_to_lanes(runs); run++) draw->runs[run] = NO_TILES;
    raster->ranges[body] = join_lanes(whole);
}
