#include "render.h"

#include <string.h>

#include "hash.h"
#include "light/lights.h"
#include "paint/paint.h"
#include "parallel.h"
#include "post/develop.h"
#include "post/reduce.h"
#include "ray/mixer.h"
#include "truth/truth.h"

/* Caps on a frame: triangles traced, and vertices in motion. */
enum { TRACED_TRIANGLES = 1 << 19, MOVING_VERTICES = 1 << 19 };

typedef struct {
    int samples;
    size_t megabytes; /* of arena that do not depend on the picture's size */
    int triangles;    /* the most that are drawn */
    Effort effort;
    float sharing; /* at most; see Paint */
    Detail traced;
} Rung;

static const Rung RUNGS[] = {
    [QUALITY_DRAFT] = {.samples = 1, .megabytes = 41, .triangles = 1 << 20},
    [QUALITY_STANDARD] = {1, 179, 1 << 22, {5, 0.045f, 1, 2, 0.5f}, 0.11f, DETAIL_MEDIUM},
    [QUALITY_FILM] = {16, 203, 1 << 22, {MAX_ROUNDS, 0.03f, MAX_ROUNDS, MAX_ROUNDS, 0.35f}, 0.05f, DETAIL_FINE},
    [QUALITY_TRUTH] = {.samples = 1024, .megabytes = 176},
};

enum { STAGE_LIGHT, STAGE_PROJECT, STAGE_TREES, STAGE_SHADE, STAGE_SOFTEN, STAGE_DEVELOP, STAGE_COUNT };
static const char *const STAGE_NAMES[STAGE_COUNT] = {"light", "project", "trees", "shade", "soften", "develop"};

/* How far the softening reaches: this many world units, and this many pixels more. */
static const float SOFTEN_REACH = 0.009f, SOFTEN_PIXELS = 1.6f;
static const float EXPOSED_SOFTENING = 0.65f; /* less where exposures tilt the walls, which softens too */
/* The wider that reach, the rougher a block it hides: so much sharing for each of its pixels. */
static const float SHARING_RATE = 0.018f;

typedef union {
    PaintWork paint;
    DevelopWork develop;
    Wave wave;
} Work;

struct Renderer {
    RenderDef def;
    Lights *lights;
    Tracer tracer;
    Raster raster;
    Paint paint;
    Canvas reduced; /* of a picture that is painted larger */
    Truth *truth;
    Develop develop;
    Work *work; /* one a thread */
    RenderStage stages[STAGE_COUNT];
    double stage_start;
};

RenderDef render_defaults(void) {
    return (RenderDef){
        .width = 1080, .height = 1080, .quality = QUALITY_STANDARD, .samples = 1, .threads = 1, .isa = isa_best()};
}

int render_default_samples(Quality quality) { return RUNGS[quality].samples; }

/* A pass is the same geometry at every rung. */
static Quality rung_of(const RenderDef *def) { return def->pass == PASS_BEAUTY ? def->quality : QUALITY_STANDARD; }

FrameNeeds render_needs(const RenderDef *def) {
    FrameNeeds needs = {.finest = rung_of(def) == QUALITY_DRAFT ? DETAIL_MEDIUM : DETAIL_FINE,
                        .shutter = rung_of(def) >= QUALITY_FILM,
                        .sketch = def->hasty,
                        .threads = def->threads};
    return needs_for_picture(needs, def->width, def->height);
}

/* Whether it is painted larger when it is small. */
static bool enlarges(const RenderDef *def) {
    return def->pass == PASS_BEAUTY && !def->unenlarged &&
           (def->quality == QUALITY_STANDARD || def->quality == QUALITY_FILM);
}

/* Both are enough for any smaller picture too. */
static int reduced_tiles(const RenderDef *def) { return enlarges(def) ? ENLARGED_TILES : 0; }
static int painted_tiles(const RenderDef *def) {
    return max_i(canvas_tiles(def->width, def->height), reduced_tiles(def));
}

size_t render_memory(const RenderDef *def) {
    size_t of_canvas = sizeof(float) * CANVAS_PLANES * TILE_PIXELS;
    size_t a_tile =
        of_canvas + (rung_of(def) == QUALITY_DRAFT ? 0 : sizeof(CandyTile)) + sizeof(bool) + sizeof(uint64_t);
    if (def->keeps_fragments) a_tile += KEPT_TILE_BYTES;
    return (RUNGS[rung_of(def)].megabytes << 20) + LAYOUT_MEMORY + sizeof(Bloom) + (size_t)painted_tiles(def) * a_tile +
           (size_t)reduced_tiles(def) * of_canvas + (size_t)def->threads * sizeof(Work);
}

static void reserve_paint(Renderer *r, Arena *arena) {
    const Rung *rung = &RUNGS[r->def.quality];
    Paint *paint = &r->paint;
    int tiles = painted_tiles(&r->def);
    *paint = (Paint){.def = &r->def,
                     .raster = &r->raster,
                     .shading = &r->lights->shading,
                     .bake = &r->lights->bake,
                     .through = {&r->tracer, &r->lights->shading, r->lights->media, r->lights->cloud,
                                 .effort = rung->effort, .cone_share = 1},
                     .canvas = paint->canvas,
                     .has_candy = ARENA_NEW(arena, bool, tiles),
                     .backdrops = ARENA_NEW(arena, uint64_t, tiles),
                     .exposures = r->def.quality == QUALITY_FILM ? r->def.samples : 1};
    if (r->def.keeps_fragments) paint->kept = kept_reserve(arena, tiles);
    if (r->def.quality == QUALITY_DRAFT) {
        raster_reserve(&r->raster, arena, RASTER_DRAFT, rung->triangles);
    } else {
        raster_reserve(&r->raster, arena, RASTER_PICTURE, rung->triangles);
        tracer_reserve(&r->tracer, arena, rung->traced, TRACED_TRIANGLES);
        paint->candy = ARENA_NEW(arena, CandyTile, tiles);
    }
}

Renderer *render_create(Arena *arena, const RenderDef *def) {
    Renderer *r = ARENA_NEW(arena, Renderer, 1);
    if (!r) return NULL;
    Quality quality = rung_of(def);
    r->def = *def;
    r->def.quality = quality;
    r->lights = lights_create(arena, quality != QUALITY_DRAFT, render_needs(def).shutter ? MOVING_VERTICES : 0,
                              def->isa, def->threads);
    if (!r->lights) return NULL;
    r->lights->floor.lavish = quality == QUALITY_FILM;
    r->work = ARENA_NEW(arena, Work, def->threads);
    r->paint.canvas = canvas_reserve(arena, painted_tiles(def));
    r->reduced = canvas_reserve(arena, reduced_tiles(def));
    if (quality == QUALITY_TRUTH)
        r->truth = truth_create(arena, (Wave *)r->work, sizeof(Work));
    else
        reserve_paint(r, arena);
    r->develop = (Develop){&r->def, .shading = &r->lights->shading,
                           .blur = quality == QUALITY_STANDARD && render_shows_set(def)};
    r->develop.layout = layout_create(arena);
    r->develop.bloom = ARENA_NEW(arena, Bloom, 1);
    for (int i = 0; i < STAGE_COUNT; i++) r->stages[i].name = STAGE_NAMES[i];
    render_adjust(r, def);
    return arena->full ? NULL : r;
}

void render_adjust(Renderer *r, const RenderDef *def) {
    bool resized = def->width != r->def.width || def->height != r->def.height;
    if (resized && r->paint.backdrops)
        memset(r->paint.backdrops, 0,
               sizeof *r->paint.backdrops * (size_t)(r->paint.canvas.columns * r->paint.canvas.rows));
    r->def.width = def->width, r->def.height = def->height, r->def.hasty = def->hasty;
    int factor = enlarges(&r->def) ? reduce_factor(def->width, def->height) : 1;
    canvas_resize(&r->paint.canvas, factor * def->width, factor * def->height);
    canvas_resize(&r->reduced, def->width, def->height);
    r->develop.canvas = factor > 1 ? &r->reduced : &r->paint.canvas;
    r->raster.grid = def->hasty ? &HALF_GRID : &FULL_GRID;
    r->lights->floor.surfels.sparse = def->hasty;
}

/* Charges the time since the last call to a stage. */
static void end_stage(Renderer *r, int stage) {
    if (!r->def.clock) return;
    double now = r->def.clock();
    r->stages[stage].seconds += now - r->stage_start;
    r->stage_start = now;
}

static void shade_job(void *context, int tile, int worker) {
    Renderer *r = context;
    LANES_PICK(r->def.isa, paint_tile)(&r->paint, &r->work[worker].paint, tile);
}

static void soften_job(void *context, int tile, int worker) {
    Renderer *r = context;
    LANES_PICK(r->def.isa, paint_soften)(&r->paint, &r->work[worker].paint, tile);
}

/* Shadowless candy is scenery, and is worth tracing only when it is in the picture. */
static void update_trees(Renderer *r) {
    const Scene *scene = &r->lights->scene;
    bool traced[MAX_INSTANCES];
    for (int i = 0; i < scene->body_count; i++)
        traced[i] = body_is(&scene->bodies[i], MATERIAL_CANDY) &&
                    (!scene->bodies[i].instance->shadowless || r->raster.draws[i].mesh);
    tracer_update(&r->tracer, scene, traced, traced);
}

static void expose(Renderer *r, const Frame *frame, Exposure at) {
    Scene *scene = &r->lights->scene;
    int tiles = r->paint.canvas.columns * r->paint.canvas.rows;
    if (r->paint.exposures > 1) scene_pose(scene, frame, at.time);
    View view = scene_view(scene, r->paint.canvas.width, r->paint.canvas.height, at);
    raster_prepare(&r->raster, scene, &view, r->def.background != BACKGROUND_SET, r->def.isa, r->def.threads);
    end_stage(r, STAGE_PROJECT);
    if (r->def.quality != QUALITY_DRAFT) update_trees(r);
    end_stage(r, STAGE_TREES);
    r->paint.backdrop = hash_bytes(hash_bytes(HASH_START, &view, sizeof view), &frame->studio, sizeof frame->studio);
    if (scene->levelled) r->paint.backdrop = hash_bytes(r->paint.backdrop, &scene->to_floor, sizeof scene->to_floor);
    r->paint.through.eye = view.from_screen.origin;
    r->paint.softening = min_f(view_magnification(&view) * SOFTEN_REACH + SOFTEN_PIXELS, MOST_SOFTENING);
    r->paint.sharing = min_f(SHARING_RATE * r->paint.softening, RUNGS[r->def.quality].sharing);
    if (r->paint.exposures > 1) r->paint.softening *= EXPOSED_SOFTENING;
    parallel_for(r->def.threads, tiles, shade_job, r);
    end_stage(r, STAGE_SHADE);
    parallel_for(r->def.threads, tiles, soften_job, r);
    end_stage(r, STAGE_SOFTEN);
}

static void find_dressing(Paint *paint, const Frame *frame) {
    paint->sugar = paint->shadow_lock = 0;
    for (const Material *material = frame->materials; material < frame->materials + frame->material_count; material++) {
        paint->sugar = max_f(paint->sugar, material->candy.sugar);
        paint->shadow_lock = max_f(paint->shadow_lock, material->candy.shadow_lock);
    }
}

static void paint_exposures(Renderer *r, const Frame *frame) {
    find_dressing(&r->paint, frame);
    for (int end = 0; r->def.quality != QUALITY_DRAFT && end < RUN_ENDS; end++)
        hints_for_view(&r->paint.through.hints[end], &HINTS[end], &frame->camera);
    for (r->paint.exposure = 0; r->paint.exposure < r->paint.exposures; r->paint.exposure++) {
        if (r->paint.exposures > 1) through_tilt_walls(&r->paint.through, r->paint.exposure, r->paint.exposures);
        expose(r, frame, exposure_of(r->paint.exposure, r->paint.exposures));
        if (r->def.progress && r->paint.exposures > 1)
            r->def.progress(r->def.progress_context, (float)(r->paint.exposure + 1) / (float)r->paint.exposures);
    }
}

/* Candy's dimples and inner grain are four noises a pixel, and all but invisible in a small, moving picture. */
static void smooth_candy(Shading *shading, const Frame *frame) {
    for (int i = 0; i < frame->material_count; i++) shading->finishes[i].outside.x = shading->finishes[i].inside.z = 0;
}

void render_frame(Renderer *r, const Frame *frame, Image out) {
    if (r->def.clock) r->stage_start = r->def.clock();
    lights_pose(r->lights, frame, !r->truth && render_shows_set(&r->def));
    if (r->def.hasty) smooth_candy(&r->lights->shading, frame);
    lights_cast(r->lights, r->tracer.capacity ? &r->tracer : NULL);
    if (!r->truth) lights_surround(r->lights, !r->def.hasty);
    end_stage(r, STAGE_LIGHT);
    if (r->truth) {
        truth_render(r->truth, &r->def, &r->lights->scene, &r->lights->shading, &r->paint.canvas);
        end_stage(r, STAGE_SHADE);
    } else {
        paint_exposures(r, frame);
    }
    if (r->develop.canvas == &r->reduced) reduce_canvas(&r->paint.canvas, &r->reduced, r->def.threads);
    develop_frame(&r->develop, frame, out, &r->work->develop, sizeof(Work));
    end_stage(r, STAGE_DEVELOP);
}

const RenderStage *render_stages(const Renderer *r, int *count) {
    *count = STAGE_COUNT;
    return r->stages;
}
