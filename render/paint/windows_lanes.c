/* The view through a tile's candy. Where a block of pixels is smooth, one cone from its middle serves them all. */
#include "paint/paint.h"

#include "lanes_maths.h"
#include "ray/mixer.h"

enum { NONE = -1 };

/* The most of a pixel that a sliver covers, and how far its guide may be from a neighbour's. */
static const float SLIVER = 0.5f, SLIVER_REACH = 0.3f;

/* The softening has to hide a block that shares a cone, so its side is at most this share of the reach. */
static const float BLOCK_SHARE = 0.85f;

typedef struct {
    const Paint *paint;
    PaintWork *work;
    int16_t main[TILE_PIXELS];       /* each pixel's largest window */
    int16_t slot_of[TILE_FRAGMENTS]; /* the cone that serves each window */
} Plan;

static void find_main_windows(Plan *plan) {
    const Window *windows = plan->work->windows;
    memset(plan->main, NONE, sizeof plan->main);
    for (int i = 0; i < plan->work->window_count; i++) {
        int16_t *main = &plan->main[(int)windows[i].pixel];
        if (*main == NONE || windows[i].coverage > windows[*main].coverage) *main = (int16_t)i;
        plan->slot_of[i] = NONE;
    }
}

static bool is_smooth(const Plan *plan, int corner, int size) {
    Box box = box_empty();
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            int window = plan->main[corner + y * TILE + x];
            if (window == NONE || plan->slot_of[window] != NONE) return false;
            box = box_with(box, plan->work->windows[window].guide);
        }
        if (vec3_largest(box_size(box)) > plan->paint->sharing) return false;
    }
    return true;
}

/* The mean of the four cones round the block's middle. */
static void share_cone(Plan *plan, int corner, int size) {
    ConeQueue *queue = &plan->work->through.inside[0];
    const int16_t *middle = plan->main + corner + (size / 2 - 1) * (TILE + 1);
    const Cone *cones = plan->work->cones;
    const Row *a = (const Row *)&cones[middle[0]], *b = (const Row *)&cones[middle[1]];
    const Row *c = (const Row *)&cones[middle[TILE]], *d = (const Row *)&cones[middle[TILE + 1]];
    Cone *mean = &queue->cones[queue->count];
    for (int k = 0; k < 4; k++) ((Row *)mean)[k] = (a[k] + b[k] + c[k] + d[k]) * 0.25f;
    mean->body = cones[middle[0]].body;
    const Window *windows = plan->work->windows;
    plan->work->through.trails[queue->count].rest_origin =
        vec3_lerp(windows[middle[0]].rest, windows[middle[TILE + 1]].rest, 0.5f);
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) plan->slot_of[plan->main[corner + y * TILE + x]] = (int16_t)queue->count;
    queue->count++;
}

/* A sliver on an outline takes the cone of the pixel beside it, if that shows the same surface. */
static int neighbouring_slot(const Plan *plan, const Window *sliver) {
    const int pixel = (int)sliver->pixel, x = pixel % TILE, y = pixel / TILE;
    const int beside[4] = {x > 0 ? pixel - 1 : pixel, x < TILE - 1 ? pixel + 1 : pixel, y > 0 ? pixel - TILE : pixel,
                           y < TILE - 1 ? pixel + TILE : pixel};
    int slot = NONE;
    float nearest = SLIVER_REACH;
    for (int i = 0; i < 4; i++) {
        int window = plan->main[beside[i]];
        if (window == NONE || plan->work->windows[window].coverage <= SLIVER) continue;
        float apart = vec3_distance(plan->work->windows[window].guide, sliver->guide);
        if (apart < nearest) nearest = apart, slot = plan->slot_of[window];
    }
    return slot;
}

static void choose_cones(Plan *plan) {
    ConeQueue *queue = &plan->work->through.inside[0];
    queue->count = 0;
    for (int size = TILE / 2; size > 1; size /= 2) {
        if ((float)size >= BLOCK_SHARE * plan->paint->softening) continue;
        for (int y = 0; y < TILE; y += size)
            for (int x = 0; x < TILE; x += size)
                if (is_smooth(plan, y * TILE + x, size)) share_cone(plan, y * TILE + x, size);
    }
    for (int slivers = 0; slivers < 2; slivers++) {
        for (int i = 0; i < plan->work->window_count; i++) {
            const Window *window = &plan->work->windows[i];
            if (plan->slot_of[i] != NONE || (window->coverage <= SLIVER) != slivers) continue;
            if (slivers) plan->slot_of[i] = (int16_t)neighbouring_slot(plan, window);
            if (plan->slot_of[i] != NONE) continue;
            plan->slot_of[i] = (int16_t)queue->count;
            plan->work->through.trails[queue->count].rest_origin = window->rest;
            queue->cones[queue->count++] = plan->work->cones[i];
        }
    }
}

/* Main windows wait for the softening; the slivers beside them, on outlines, go straight into the picture. */
static void set_aside(const Plan *plan, CandyTile *candy) {
    memset(candy, 0, sizeof *candy);
    memset(plan->work->cone_of, NONE, sizeof plan->work->cone_of);
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += LANES)
        vf_store(candy->planes[CANDY_GUIDE + 2] + pixel, vf(NO_CANDY));
    for (int i = 0; i < plan->work->window_count; i++) {
        const Window *window = &plan->work->windows[i];
        Vec3 light = vec3_of(plan->work->views[plan->slot_of[i]]);
        int pixel = (int)window->pixel;
        if (plan->main[pixel] != i) {
            Vec4 *colour = &plan->work->colour[pixel];
            *colour = vec4_of(vec3_add(vec3_of(*colour), vec3_mul(light, window->pass)), colour->w);
            continue;
        }
        plan->work->cone_of[pixel] = plan->slot_of[i];
        const float values[CANDY_PLANES] = {window->guide.x, window->guide.y, window->guide.z, light.x,       light.y,
                                            light.z,         window->pass.x,  window->pass.y,  window->pass.z};
        for (int k = 0; k < CANDY_PLANES; k++) candy->planes[k][pixel] = values[k];
    }
}

void LANES_NAME(paint_windows)(const Paint *paint, PaintWork *work, int tile) {
    Plan plan;
    plan.paint = paint, plan.work = work;
    find_main_windows(&plan);
    choose_cones(&plan);
    LANES_NAME(through_follow)(&paint->through, &work->through);
    LANES_NAME(mixer_run)
    (&paint->through, work->through.trails, work->through.count, paint->def->inspect_cones != NULL, work->views);
    set_aside(&plan, &paint->candy[tile]);
    paint->has_candy[tile] = true;
}
