#include "render.h"

#include "light/lights.h"
#include "paint/paint.h"
#include "parallel.h"
#include "post/develop.h"
#include "truth/truth.h"

enum { FILM_SAMPLES = 16, TRUTH_SAMPLES = 768 };

/* Caps on a frame: triangles drawn (by draft, and by the other rungs), coarse triangles traced, vertices in motion. */
enum { DRAFT_TRIANGLES = 1 << 20, DRAWN_TRIANGLES = 1 << 22, TRACED_TRIANGLES = 1 << 16, MOVING_VERTICES = 1 << 19 };

enum { STAGE_LIGHT, STAGE_PROJECT, STAGE_TREES, STAGE_SHADE, STAGE_SOFTEN, STAGE_DEVELOP, STAGE_COUNT };
static const char *const STAGE_NAMES[STAGE_COUNT] = {"light", "project", "trees", "shade", "soften", "develop"};

/* Pixels a world unit at which the softening's taps are one pixel apart. */
static const float SOFTEN_MAGNIFICATION = 640;

static const float FAINT = 0.045f, FILM_FAINT = 0.01f, SHARING = 0.075f, ROUNDS = 4.0f;

static const float FILM_CONE_SHARE = 0.5f, FILM_TILT = 0.9f;

typedef union {
    PaintWork paint;
    DevelopWork develop;
} Work;

struct Renderer {
    RenderDef def;
    Lights *lights;
    Tracer tracer;
    Raster raster, backs;
    Paint paint;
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

int render_default_samples(Quality quality) {
    return quality == QUALITY_TRUTH ? TRUTH_SAMPLES : quality == QUALITY_FILM ? FILM_SAMPLES : 1;
}

/* A pass is the same geometry at every rung. */
static Quality rung_of(const RenderDef *def) { return def->pass == PASS_BEAUTY ? def->quality : QUALITY_STANDARD; }

FrameNeeds render_needs(const RenderDef *def) {
    return (FrameNeeds){.finest = rung_of(def) == QUALITY_DRAFT ? DETAIL_MEDIUM : DETAIL_FINE,
                        .shutter = rung_of(def) >= QUALITY_FILM};
}

size_t render_memory(const RenderDef *def) {
    const size_t megabyte = (size_t)1 << 20, fixed[] = {40, 120, 148, 200};
    size_t tiles = (size_t)((def->width + TILE - 1) / TILE) * (size_t)((def->height + TILE - 1) / TILE);
    size_t a_tile = sizeof(Vec4) * TILE_PIXELS + (rung_of(def) == QUALITY_DRAFT ? 0 : sizeof(CandyTile)) + sizeof(bool);
    return fixed[rung_of(def)] * megabyte + tiles * a_tile + (size_t)def->threads * sizeof(Work);
}

Renderer *render_create(Arena *arena, const RenderDef *def) {
    Renderer *r = ARENA_NEW(arena, Renderer, 1);
    if (!r) return NULL;
    r->def = *def;
    r->def.quality = rung_of(def);
    bool draft = r->def.quality == QUALITY_DRAFT, film = r->def.quality == QUALITY_FILM;
    r->lights = lights_create(arena, !draft, render_needs(def).shutter ? MOVING_VERTICES : 0, def->isa, def->threads);
    r->work = ARENA_NEW(arena, Work, def->threads);
    if (r->def.quality == QUALITY_TRUTH) {
        r->truth = truth_create(arena);
    } else {
        raster_reserve(&r->raster, arena, draft ? RASTER_DRAFT : RASTER_PICTURE,
                       draft ? DRAFT_TRIANGLES : DRAWN_TRIANGLES);
        if (draft)
            raster_reserve(&r->backs, arena, RASTER_BACK_FACES, TRACED_TRIANGLES);
        else
            tracer_reserve(&r->tracer, arena, DETAIL_COARSE, TRACED_TRIANGLES);
    }
    Canvas canvas = canvas_reserve(arena, def->width, def->height);
    CandyTile *candy = draft ? NULL : ARENA_NEW(arena, CandyTile, canvas.columns * canvas.rows);
    bool *has_candy = ARENA_NEW(arena, bool, canvas.columns *canvas.rows);
    if (arena->full) return NULL;

    Lights *lights = r->lights;
    r->paint = (Paint){&r->def,
                       &r->raster,
                       draft ? &r->backs : NULL,
                       &lights->shading,
                       &lights->bake,
                       {&r->tracer, &lights->shading, lights->media, film ? FILM_FAINT : FAINT,
                        film ? MAX_ROUNDS : (int)ROUNDS, .cone_share = film && def->samples > 1 ? FILM_CONE_SHARE : 1},
                       canvas,
                       candy,
                       has_candy,
                       .sharing = SHARING,
                       .exposures = film ? def->samples : 1};
    r->develop = (Develop){&r->def, &r->paint.canvas, &lights->shading,
                           .blur = r->def.quality == QUALITY_STANDARD && def->pass == PASS_BEAUTY &&
                                   def->background == BACKGROUND_SET};
    for (int i = 0; i < STAGE_COUNT; i++) r->stages[i].name = STAGE_NAMES[i];
    return r;
}

void render_resize(Renderer *r, int width, int height) {
    r->def.width = width, r->def.height = height;
    canvas_resize(&r->paint.canvas, width, height);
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

static void develop_job(void *context, int band, int worker) {
    Renderer *r = context;
    for (int y = band * TILE; y < min_i((band + 1) * TILE, r->def.height); y++)
        LANES_PICK(r->def.isa, develop_row)(&r->develop, &r->work[worker].develop, y);
}

/* Shadowless candy is scenery, and is worth tracing only when it is in the picture. */
static void update_trees(Renderer *r) {
    const Scene *scene = &r->lights->scene;
    bool traced[MAX_INSTANCES];
    for (int i = 0; i < scene->body_count; i++)
        traced[i] = body_is(&scene->bodies[i], MATERIAL_CANDY) &&
                    (!scene->bodies[i].instance->shadowless || r->raster.draws[i].mesh);
    tracer_update(&r->tracer, scene, traced);
}

static void expose(Renderer *r, const Frame *frame, Exposure at) {
    Scene *scene = &r->lights->scene;
    int tiles = r->paint.canvas.columns * r->paint.canvas.rows;
    if (r->paint.exposures > 1) scene_pose(scene, frame, at.time);
    View view = view_of(&frame->camera, r->def.width, r->def.height, at);
    raster_prepare(&r->raster, scene, &view, r->def.background != BACKGROUND_SET, r->def.isa, r->def.threads);
    if (r->paint.backs) raster_prepare(&r->backs, scene, &view, true, r->def.isa, 1);
    end_stage(r, STAGE_PROJECT);
    if (r->def.quality != QUALITY_DRAFT) update_trees(r);
    end_stage(r, STAGE_TREES);
    r->paint.stride = clamp_i((int)(view_magnification(&view) / SOFTEN_MAGNIFICATION + 0.5f), 1, SOFTEN_MAX_STRIDE);
    parallel_for(r->def.threads, tiles, shade_job, r);
    end_stage(r, STAGE_SHADE);
    parallel_for(r->def.threads, tiles, soften_job, r);
    end_stage(r, STAGE_SOFTEN);
}

/* Over the exposures, each round's tilts spiral through GGX's distribution of slopes. */
static void tilt_walls(Through *through, int exposure, int exposures) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
        float step = (float)exposure + 0.5f, turn = 2.39996323f * step * (float)(round + 1);
        float share = step / (float)exposures + 0.61803399f * (float)round,
              rise = 0.75487767f * step + 0.37f * (float)round;
        share = 0.95f * (share - floorf(share)), rise = 2 * (rise - floorf(rise)) - 1;
        through->tilts[round] =
            vec3_scale(vec3_heading(turn, PI / 2 - acos_f(rise)), FILM_TILT * sqrtf(share / (1 - share)));
    }
}

static void paint_exposures(Renderer *r, const Frame *frame) {
    for (r->paint.exposure = 0; r->paint.exposure < r->paint.exposures; r->paint.exposure++) {
        if (r->paint.exposures > 1) tilt_walls(&r->paint.through, r->paint.exposure, r->paint.exposures);
        expose(r, frame, exposure_of(r->paint.exposure, r->paint.exposures));
        if (r->def.progress && r->paint.exposures > 1)
            r->def.progress(r->def.progress_context, (float)(r->paint.exposure + 1) / (float)r->paint.exposures);
    }
}

void render_frame(Renderer *r, const Frame *frame, Image out) {
    if (r->def.clock) r->stage_start = r->def.clock();
    lights_pose(r->lights, frame);
    lights_cast(r->lights);
    end_stage(r, STAGE_LIGHT);
    if (r->truth) {
        LANES_PICK(r->def.isa, truth_render)
        (r->truth, &r->def, &r->lights->scene, &r->lights->shading, &r->paint.canvas);
        end_stage(r, STAGE_SHADE);
    } else {
        paint_exposures(r, frame);
    }
    r->develop.view = view_of(&frame->camera, r->def.width, r->def.height, (Exposure){0});
    r->develop.out = out;
    parallel_for(r->def.threads, r->paint.canvas.rows, develop_job, r);
    end_stage(r, STAGE_DEVELOP);
}

const RenderStage *render_stages(const Renderer *r, int *count) {
    *count = STAGE_COUNT;
    return r->stages;
}
