#include "post/develop.h"

#include "parallel.h"

typedef struct {
    const Develop *develop;
    char *work;
    size_t work_stride;
} Job;

static DevelopWork *work_of(const Job *job, int worker) {
    return (DevelopWork *)(job->work + job->work_stride * (size_t)worker);
}

static void gather_job(void *context, int row, int worker) {
    const Develop *develop = ((const Job *)context)->develop;
    DevelopWork *work = work_of(context, worker);
    float *const scratch[3] = {work->layers[0], work->layers[1], work->layers[2]};
    LANES_PICK(develop->def->isa, bloom_gather)(develop->bloom, develop->canvas, scratch, row);
}

static void spread_job(void *context, int row, int worker) {
    const Develop *develop = ((const Job *)context)->develop;
    (void)worker;
    LANES_PICK(develop->def->isa, bloom_spread)(develop->bloom, develop->canvas, row);
}

static void band_job(void *context, int band, int worker) {
    const Develop *develop = ((const Job *)context)->develop;
    int bottom = min_i((band + 1) * TILE, develop->def->height);
    LANES_PICK(develop->def->isa, develop_rows)(develop, work_of(context, worker), band * TILE, bottom);
}

static void prepare_overlay(Job *job) {
    const Develop *develop = job->develop;
    layout_sprites(develop->layout, develop->overlay, &develop->view);
    layout_stamps(develop->layout, develop->overlay, &develop->view);
    /* The higher rungs keep the shutter open, and have the real blur. */
    if (develop->def->quality < QUALITY_FILM) layout_smears(develop->layout, develop->overlay, &develop->view);
    if (develop->overlay->bloom <= 0) return;
    develop->bloom->grid = bloom_grid(develop->def->width, develop->def->height);
    parallel_for(develop->def->threads, develop->bloom->grid.rows, gather_job, job);
    parallel_for(develop->def->threads, develop->bloom->grid.rows, spread_job, job);
}

void develop_frame(Develop *develop, const Frame *frame, Image out, DevelopWork *work, size_t work_stride) {
    const RenderDef *def = develop->def;
    Job job = {develop, (char *)work, work_stride};
    bool overlaid = render_shows_set(def) && overlay_shows(&frame->overlay);
    develop->view = view_of(&frame->camera, def->width, def->height, (Exposure){0});
    develop->overlay = overlaid ? &frame->overlay : NULL;
    develop->out = out;
    if (def->hasty && develop->tones[TONE_TABLE_SIZE - 1] == 0) LANES_PICK(def->isa, develop_tabulate)(develop);
    if (overlaid) prepare_overlay(&job);
    parallel_for(def->threads, develop->canvas->rows, band_job, &job);
}
