#include "notes.h"

#include <stdlib.h>

#include "fail.h"
#include "packing.h"
#include "paint/batch.h"
#include "paint/mending.h"
#include "ray/crowd_clues.h"
#include "shade/hunch.h"

static Notes *notes_of(const Paint *paint) { return paint->def->inspect_context; }

static Lesson *lesson_of(const Paint *paint, const PaintWork *work) {
    Lesson **lesson = &notes_of(paint)->of_tile[work->coverage.row * STUDY_COLUMNS + work->coverage.column];
    if (!*lesson) {
        *lesson = allocate(1, sizeof **lesson);
        memset((*lesson)->cone_of, -1, sizeof(*lesson)->cone_of);
        (*lesson)->blend = hints_blend(&paint->raster->scene->frame->camera);
    }
    return *lesson;
}

static void add_group(Lesson *lesson, const Course *course, int mixer, const Vf *clues, const V3 *terms, V3 plain) {
    const NetworkShape shape = course->shape;
    lesson->mixer_of[lesson->groups] = (uint8_t)(mixer - course->first);
    const size_t words = (size_t)lesson_words(shape) * LANES;
    const V4 padded = v4_of(plain, vf(0));
    lesson->rows = must_have(realloc(lesson->rows, sizeof *lesson->rows * words * (size_t)(lesson->groups + 1)));
    uint32_t *group = lesson->rows + words * (size_t)lesson->groups++;
    pack_rows(pack_rows(pack_rows(group, clues, shape.clues), terms, 3 * shape.terms), &padded, 4);
}

/* A cone that two mixers share teaches neither. */
static void note_share(const Paint *paint, const PaintWork *work, int mixer, Lesson *lesson, int16_t *moved) {
    Trail *trails = allocate((size_t)work->through.count, sizeof *trails);
    int count = 0;
    for (int i = 0; i < work->through.count; i++) {
        if (paint->through.media[(int)work->through.trails[i].body].mixer != (float)mixer) continue;
        moved[i] = (int16_t)(lesson->groups * LANES + count);
        trails[count++] = work->through.trails[i];
    }
    for (int first = 0; first < count; first += LANES) {
        Trails trail = trails_load(&paint->through, trails, first, count);
        Vf clues[MOST_CLUES] = {0};
        V3 terms[MOST_TERMS];
        mixer_clues(paint->shading, &trail, clues);
        if (mixer < HINTED_MIXERS) memcpy(clues + PLAIN_CLUES, trail.rest_ends, sizeof trail.rest_ends);
        if (mixer == MIXER_WRESTLER) wrestler_clues(paint->shading, &trail, clues + PLAIN_CLUES);
        mixer_terms(paint->shading, &trail, terms);
        if (mixer == MIXER_CROWD) crowd_clues(paint->through.cloud, &trail, clues + PLAIN_CLUES, terms + MIXER_TERMS);
        add_group(lesson, &notes_of(paint)->course, mixer, clues, terms, trails_sum(&trail));
    }
    free(trails);
}

static void note_cones(const Paint *paint, const PaintWork *work, int tile) {
    Lesson *lesson = lesson_of(paint, work);
    memcpy(&lesson->guide, paint->candy[tile].planes + CANDY_GUIDE, sizeof(Swatch));
    memcpy(&lesson->pass, paint->candy[tile].planes + CANDY_PASS, sizeof(Swatch));
    lesson->softening = paint->softening;
    int16_t moved[MAX_CONES]; /* where each cone is among the groups */
    memset(moved, -1, sizeof moved);
    const Course *course = &notes_of(paint)->course;
    for (int i = 0; i < course->mixers; i++) note_share(paint, work, course->first + i, lesson, moved);
    for (int pixel = 0; pixel < TILE_PIXELS; pixel++)
        if (work->cone_of[pixel] >= 0) lesson->cone_of[pixel] = moved[work->cone_of[pixel]];
}

/* For the group that is about to be added. A pixel is left to its largest fragment. */
static void claim_pixels(Lesson *lesson, const Batch *batch) {
    for (int lane = 0; lane < batch->count; lane++) {
        const Fragment *fragment = &batch->fragments[lane];
        if (fragment->coverage <= lesson->pass.planes[0][fragment->pixel]) continue;
        for (int k = 0; k < 3; k++) lesson->pass.planes[k][fragment->pixel] = fragment->coverage;
        lesson->cone_of[fragment->pixel] = (int16_t)(lesson->groups * LANES + lane);
    }
    lesson->softening = 1; /* which reaches no other pixel */
}

static void note_hunch(const Paint *paint, const PaintWork *work, const Batch *batch, int mixer, const Hunch *hunch,
                       const Layer *skin, const Glimpse *seen) {
    Lesson *lesson = lesson_of(paint, work);
    claim_pixels(lesson, batch);
    Hunch noted = *hunch;
    if (mixer < HINTED_MIXERS) memcpy(noted.clues + HUNCH_CLUES - HINTS_A_NODE, &batch->spot.rest, sizeof(V3));
    add_group(lesson, &notes_of(paint)->course, mixer, noted.clues, noted.terms, glimpse_under(*skin, *seen));
}

static void note_prop(const Paint *paint, const PaintWork *work, const Batch *batch, const Mending *mending) {
    Lesson *lesson = lesson_of(paint, work);
    V3 sum = v3_all(vf(0));
    for (int i = 0; i < SET_TERMS; i++) sum = v3_add(sum, mending->terms[i]);
    claim_pixels(lesson, batch);
    const Fixture fixture = body_of(paint, batch->fragments)->material->fixture;
    add_group(lesson, &notes_of(paint)->course, (int)fixture, mending->clues, mending->terms, sum);
}

static void forget_candy(const Paint *paint, const PaintWork *work, int tile) {
    Lesson *lesson = lesson_of(paint, work);
    (void)tile;
    for (int i = 0; i < work->window_count; i++) lesson->cone_of[(int)work->windows[i].pixel] = -1;
}

void LANES_NAME(notes_take)(RenderDef *def, Notes *notes) {
    def->inspect_context = notes;
    if (notes->course.of_set)
        def->inspect_prop = note_prop, def->inspect_cones = forget_candy;
    else
        def->inspect_cones = note_cones, def->inspect_hunch = note_hunch;
}
