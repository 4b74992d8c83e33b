/* Paths from the camera. */
#include "truth/paths.h"

#include "parallel.h"

/* A job's last few paths fill no vector, so it has about this many samples. */
enum { JOB_SAMPLES = 1 << 15 };

typedef struct {
    Truth *truth;
    View view;
    int samples; /* of a pixel, in this slice */
    int pixels;  /* of a job */
} Job;

/* The pixels of one job, which follow each other row by row. */
typedef struct {
    const Job *job;
    Wave *wave;
    int first, count;
    int wanted[WAVE_PIXELS], wanted_count; /* those that get samples */
} Strip;

static V3 lamps_along(const Paths *p) {
    V3 sum = v3_all(vf(0));
    for (int i = 0; i < LAMP_COUNT; i++) {
        const Lamp *lamp = &p->shading->lighting.lamps[i];
        Vf share =
            vf_select(paths_are(p, PATH_SCATTERED), broad_lamp(lamp, p->direction), exact_lamp(lamp, p->direction));
        if (i == p->wave->truth->brightest) share *= 1.0f - p->aimed;
        sum = v3_mad(sum, v3_uniform(lamp->radiance), share * beam_share(p->shading, i, p->origin));
    }
    return sum;
}

static void escape(const Paths *p) {
    const Mask sees_lamps = paths_are(p, PATH_SEES_LAMPS) & (p->events > 0);
    const V3 backdrop = backdrop_radiance(p->shading, p->direction);
    paths_see(p, mask_any(sees_lamps) ? v3_select(sees_lamps, v3_add(backdrop, lamps_along(p)), backdrop) : backdrop);
    paths_end(p);
}

/* Scenery casts no shadow, so a path from candy that is not scenery sees the lamps behind it. */
static void look_past_scenery(Paths *p) {
    const int wanted = PATH_SEES_LAMPS | PATH_ON_CANDY | PATH_MEETS_SCENERY;
    const Mask looking = (p->flags & (wanted | PATH_ON_SCENERY)) == wanted;
    if (!mask_any(looking)) return;
    paths_probe(p, looking, p->origin, p->direction, v3_mul(p->weight, lamps_along(p)));
    p->flags &= ~(looking & PATH_SEES_LAMPS);
}

static void meet(Wave *wave, const int32_t *slots, int count, const Material *material, bool inside) {
    Paths p;
    paths_load(&p, wave, slots, count);
    if (!material) {
        escape(&p);
        return;
    }
    look_past_scenery(&p);
    const Contacts contacts = paths_arrive(&p, material, inside);
    if (material->kind == MATERIAL_CANDY) {
        (inside ? LANES_NAME(truth_wander) : LANES_NAME(truth_enter_candy))(&p, &contacts);
        paths_mark(&p, PATH_SEES_LAMPS, paths_are(&p, PATH_WANTS_LAMPS));
    } else {
        LANES_NAME(truth_meet_prop)(&p, &contacts);
    }
    paths_go_on(&p);
}

static void aim_through_lens(const Job *job, Paths *p, Vi x, Vi y) {
    const Camera *camera = &job->truth->tracer.scene->frame->camera;
    const DrawnPair within = draw_pair(&p->draws);
    const V3 on_screen = v3(vf_from(x) + within.x, vf_from(y) + within.y, vf(1));
    const V3 focused = v3_transform(&job->view.from_screen, v3_scale(on_screen, vf(camera->focus)));
    const V3 on_lens = v3_rotate(&job->view.axes, sample_disc(&p->draws));
    p->origin = v3_mad(v3_splat(job->view.from_screen.origin), on_lens, vf(camera->lens_radius));
    p->direction = v3_unit(v3_sub(focused, p->origin));
}

/* The strip's samples are counted pixel by pixel. */
static void start_samples(const Strip *strip, const int32_t *slots, int first, int count) {
    const Truth *truth = strip->job->truth;
    Vi pixel = vi(0), sample = vi(0);
    for (int i = 0, at = first / strip->job->samples, nth = first % strip->job->samples; i < min_i(count, LANES); i++) {
        pixel[i] = strip->wanted[at], sample[i] = truth->slice + nth * truth->slices;
        if (++nth == strip->job->samples) nth = 0, at++;
    }
    const Vi y = (pixel + strip->first) / truth->def->width, x = pixel + strip->first - y * truth->def->width;
    Paths p;
    paths_start(&p, strip->wave, slots, count, (Vu)(y << 16 | x), (Vu)sample);
    aim_through_lens(strip->job, &p, x, y);
    p.weight = v3_all(vf(1)), p.goal = pixel;
    p.flags |= PATH_WANTS_LAMPS | PATH_SEES_LAMPS;
    paths_store(&p);
}

static void branch(Wave *wave, Path *path) {
    const int32_t *slots = wave_open(wave, CANDY_BRANCHES - 1);
    path->number *= CANDY_BRANCHES, path->share = 1.0f / CANDY_BRANCHES;
    for (int i = 1; i < CANDY_BRANCHES; i++) {
        wave->paths[slots[i - 1]] = *path;
        wave->paths[slots[i - 1]].number += (uint32_t)i;
    }
}

static void launch(const Strip *strip, int first, int count) {
    Wave *wave = strip->wave;
    const bool cut_out = wave->truth->def->background != BACKGROUND_SET;
    const int32_t *slots = wave_open(wave, count);
    for (int i = 0; i < count; i += LANES) start_samples(strip, slots + i, first + i, count - i);
    LANES_NAME(wave_trace)(wave, slots, count, cut_out ? wave->truth->unkept : NULL);
    for (int i = 0; i < count; i++) {
        Path *path = &wave->paths[slots[i]];
        if (path->body < 0) {
            if (cut_out) path->flags = 0;
            continue;
        }
        const float depth = path->distance * -vec3_dot(path->direction, strip->job->view.axes.z);
        wave->sums[path->goal][3] += (int64_t)(LIGHT_COUNTS / (cut_out ? 1 : max_f(depth, 1 / MOST_LIGHT)));
        const Body *body = &wave->truth->tracer.scene->bodies[path->body];
        if (body_is(body, MATERIAL_CANDY) || body_is(body, MATERIAL_GLASS)) branch(wave, path);
    }
}

/* A picture without candy leaves out the pixels that show it in their middles. */
static void choose_pixels(Strip *strip) {
    const Truth *truth = strip->job->truth;
    const Affine *from_screen = &strip->job->view.from_screen;
    Sweep *sweep = &strip->wave->sweep;
    const int tested = truth->def->without_candy ? strip->count : 0;
    for (int i = 0; i < tested; i++) {
        const int x = (strip->first + i) % truth->def->width, y = (strip->first + i) / truth->def->width;
        const Vec3 way = mat3_apply(from_screen->linear, vec3((float)x + 0.5f, (float)y + 0.5f, 1));
        sweep->rays[i] = (StreamRay){from_screen->origin, FAR_AWAY, vec3_unit(way), 0};
    }
    LANES_NAME(sweep_surfaces)(&truth->tracer, sweep, tested, NULL);
    for (int i = 0; i < strip->count; i++) {
        const int body = tested ? sweep->hits[i].body : -1;
        if (body < 0 || !body_is(&truth->tracer.scene->bodies[body], MATERIAL_CANDY))
            strip->wanted[strip->wanted_count++] = i;
    }
}

static void add_to_canvas(const Strip *strip) {
    const Truth *truth = strip->job->truth;
    for (int i = 0; i < strip->count; i++) {
        const size_t at =
            canvas_index(truth->canvas, (strip->first + i) % truth->def->width, (strip->first + i) / truth->def->width);
        for (int k = 0; k < CANVAS_PLANES; k++) {
            float *to = truth->canvas->planes[k] + at;
            *to =
                (float)strip->wave->sums[i][k] / (LIGHT_COUNTS * (float)truth->def->samples) + (truth->slice ? *to : 0);
        }
    }
}

static void trace_strip(void *context, int index, int worker) {
    const Job *job = context;
    const RenderDef *def = job->truth->def;
    Wave *wave = truth_wave(job->truth, worker);
    Strip strip = {job, wave, index * job->pixels,
                   .count = min_i(job->pixels, def->width * def->height - index * job->pixels)};
    LANES_NAME(wave_begin)(wave, job->truth, false);
    memset(wave->sums, 0, sizeof wave->sums);
    choose_pixels(&strip);
    for (int next = 0, end = strip.wanted_count * job->samples; next < end || wave->live_count;) {
        for (; next < end && wave->live_count <= SWEEP_RAYS; next += WAVE_SAMPLES)
            launch(&strip, next, min_i(WAVE_SAMPLES, end - next));
        LANES_NAME(wave_step)(wave, meet);
    }
    add_to_canvas(&strip);
}

void LANES_NAME(truth_trace_pixels)(Truth *truth) {
    const RenderDef *def = truth->def;
    Job job = {truth, view_of(&truth->tracer.scene->frame->camera, def->width, def->height, (Exposure){0}),
               .samples = (def->samples - truth->slice + truth->slices - 1) / truth->slices};
    job.pixels = min_i(max_i(JOB_SAMPLES / job.samples, 1), WAVE_PIXELS);
    parallel_for(def->threads, (def->width * def->height + job.pixels - 1) / job.pixels, trace_strip, &job);
}
