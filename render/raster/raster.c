#include "raster/raster.h"

#include "hash.h"
#include "parallel.h"

/* The longest edges, in pixels, at which a coarser mesh still passes for the fine one. A deforming body is the subject
 * of the picture and there are few of them; rigid ones come in hundreds. */
static const float SUBJECT_EDGE = 1.0f, MEDIUM_EDGE = 4.0f, COARSE_EDGE = 1.0f, DRAFT_COARSE_EDGE = 3.0f;

void raster_reserve(Raster *raster, Arena *arena, RasterRole role, int triangles) {
    raster->role = role;
    raster->grid = &FULL_GRID;
    raster->capacity = triangles;
    raster->points = ARENA_NEW(arena, Vec4, triangles);
    raster->triangle_ranges = ARENA_NEW(arena, TileRange, triangles);
}

bool body_out_of_view(const Body *body, const View *view) {
    Affine to_screen = affine_mul(view->to_screen, body->pose);
    unsigned outside = ~0U;
    for (int i = 0; i < 8; i++) {
        Vec3 p = affine_apply(to_screen, box_corner(body->form->bounds, i));
        outside &= (unsigned)(p.x < 0) | (unsigned)(p.y < 0) << 1 | (unsigned)(p.x > (float)view->width * p.z) << 2 |
                   (unsigned)(p.y > (float)view->height * p.z) << 3 | (unsigned)(p.z < NEAR_DEPTH) << 4;
    }
    return outside != 0;
}

Detail body_detail(const Body *body, const View *view, bool draft) {
    if (!body_is(body, MATERIAL_CANDY)) return DETAIL_FINE;
    const Mesh *level = body->form->level;
    float coarse = body->form->rest_edge * body->scale * view_magnification(view);
    float medium = coarse * sqrtf((float)level[DETAIL_COARSE].triangle_count /
                                  (float)max_i(level[DETAIL_MEDIUM].triangle_count, 1));
    bool subject = body_deforms(body);
    if (coarse <= (draft && !subject ? DRAFT_COARSE_EDGE : COARSE_EDGE)) return DETAIL_COARSE;
    return medium <= (subject && !draft ? SUBJECT_EDGE : MEDIUM_EDGE) ? DETAIL_MEDIUM : DETAIL_FINE;
}

static int room_for(const Mesh *mesh) {
    int runs = raster_runs(mesh->triangle_count);
    return max_i(pad_to_lanes(mesh->vertex_count), runs * RUN + pad_to_lanes(runs));
}

static bool is_drawn(const Raster *raster, const Body *body, bool cut_out) {
    if (cut_out && !body_is_cut_out(body)) return false;
    if (raster->role == RASTER_LAMP && !(body_is(body, MATERIAL_CANDY) && body->radius < raster->most_radius))
        return false;
    return !body_out_of_view(body, &raster->view);
}

/* With too many triangles in view, rigid candy steps down a level. What still does not fit goes undrawn. */
static bool deal_out(Raster *raster, bool cut_out, int step_down) {
    int points = 0, used = 0;
    bool all_fit = true;
    for (int i = 0; i < raster->scene->body_count; i++) {
        const Body *body = &raster->scene->bodies[i];
        raster->draws[i].mesh = NULL;
        if (!is_drawn(raster, body, cut_out)) continue;
        int detail = (int)body_detail(body, &raster->view, raster->role == RASTER_DRAFT);
        if (raster->role == RASTER_LAMP) detail = DETAIL_COARSE;
        if (body_is(body, MATERIAL_CANDY) && !body_deforms(body)) detail = max_i(detail - step_down, DETAIL_COARSE);
        const Mesh *mesh = &body->form->level[detail];
        if (used + room_for(mesh) > raster->capacity) {
            all_fit = false;
            continue;
        }
        TileRange *ranges = raster->triangle_ranges + used;
        raster->draws[i] =
            (Draw){mesh,   affine_mul(raster->view.to_screen, body->pose),           raster->points + points,
                   ranges, ranges + (size_t)raster_runs(mesh->triangle_count) * RUN, .key = 0};
        points += pad_to_lanes(mesh->vertex_count);
        used += room_for(mesh);
    }
    return all_fit;
}

static void key_draws(Raster *raster) {
    const uint64_t view = hash_add(hash_bytes(HASH_START, &raster->view, sizeof raster->view), raster->grid->count);
    for (int i = 0; i < raster->scene->body_count; i++) {
        Draw *draw = &raster->draws[i];
        if (!draw->mesh || draw->mesh->deforms) continue;
        draw->key = hash_bytes(hash_add(hash_add(view, i), draw->mesh->key), &draw->to_screen, sizeof draw->to_screen);
    }
}

typedef struct {
    Raster *raster;
    Isa isa;
} Projection;

static void project_body(void *context, int body, int worker) {
    const Projection *job = context;
    (void)worker;
    if (job->raster->draws[body].mesh) LANES_PICK(job->isa, raster_project)(job->raster, body);
}

void raster_prepare(Raster *raster, const Scene *scene, const View *view, bool cut_out, Isa isa, int threads) {
    raster->scene = scene;
    raster->view = *view;
    for (int step_down = 0; step_down < DETAIL_COUNT; step_down++)
        if (deal_out(raster, cut_out, step_down)) break;
    key_draws(raster);
    for (int i = 0; i < MAX_INSTANCES; i++) raster->ranges[i] = NO_TILES;
    parallel_for(threads, scene->body_count, project_body, &(Projection){raster, isa});
}
