#include "lessons.h"

#include <stdlib.h>

#include "fail.h"
#include "notes.h"
#include "ray/mixer.h"

enum { FEWEST_PIXELS = 96, FILM_EVERY = 7 };

/* Pixels whose colours differ by this much, as a share of the two, count for little in each other's means. */
static const float ALIKE = 0.35f;

static const float BLACK = 0.01f; /* keeps a ratio of two dark colours near 1 */

/* Truth without most of its noise: standard's pixel, times the ratio of the two pictures among like pixels near it. */
static Vec3 target_at(const Vec4 *ours, const Vec4 *truth, int x, int y, Denoising how) {
    const float blur = how.blur;
    const int taps = (int)(2 * blur);
    Vec3 own = vec3_of(ours[y * STUDY_SIDE + x]), over = vec3_all(0), under = vec3_all(0);
    for (int row = max_i(y - taps, 0); row <= min_i(y + taps, STUDY_SIDE - 1); row++) {
        for (int column = max_i(x - taps, 0); column <= min_i(x + taps, STUDY_SIDE - 1); column++) {
            Vec3 other = vec3_of(ours[row * STUDY_SIDE + column]);
            float unlike = vec3_distance(own, other) / (ALIKE * (vec3_length(vec3_add(own, other)) + BLACK));
            float weight = exp_f(-0.5f / square_f(blur) * (float)((row - y) * (row - y) + (column - x) * (column - x)) -
                                 unlike * unlike);
            over = vec3_mad(over, vec3_add(vec3_of(truth[row * STUDY_SIDE + column]), vec3_all(BLACK)), weight);
            under = vec3_mad(under, vec3_add(other, vec3_all(BLACK)), weight);
        }
    }
    Vec3 ratio = {over.x / under.x, over.y / under.y, over.z / under.z};
    return vec3_scale(vec3_sub(vec3_mul(vec3_add(own, vec3_all(BLACK)), ratio), vec3_all(BLACK)), how.gain);
}

static void put_colour(Swatch *swatch, int pixel, Vec3 colour) {
    swatch->planes[0][pixel] = colour.x, swatch->planes[1][pixel] = colour.y, swatch->planes[2][pixel] = colour.z;
}

/* What the mixers do not weigh is beyond their help, and so is taken to be right. */
static void add_pictures(Lesson *lesson, int tile, const Vec4 *ours, const Vec4 *standard, const Vec4 *truth,
                         Denoising how) {
    for (int pixel = 0; pixel < TILE_PIXELS; pixel++) {
        int x = tile % STUDY_COLUMNS * TILE + pixel % TILE, y = tile / STUDY_COLUMNS * TILE + pixel / TILE;
        Vec3 own = vec3_of(ours[y * STUDY_SIDE + x]);
        put_colour(&lesson->picture, pixel, own);
        put_colour(&lesson->target, pixel, lesson->cone_of[pixel] < 0 ? own : target_at(standard, truth, x, y, how));
        lesson->pixels += lesson->cone_of[pixel] >= 0;
    }
}

/* Truth has left out the candy, so a target may draw only on the pixels of props. Returns a copy of `ours`, which the
 * caller frees, and blacks out the others in that and in `truth`. */
static Vec4 *props_alone(const Notes *notes, const Vec4 *ours, Vec4 *truth) {
    Vec4 *props = allocate(STUDY_PIXELS, sizeof *props);
    for (int at = 0; at < STUDY_PIXELS; at++) {
        const int x = at % STUDY_SIDE, y = at / STUDY_SIDE, pixel = y % TILE * TILE + x % TILE;
        Lesson *lesson = notes->of_tile[y / TILE * STUDY_COLUMNS + x / TILE];
        if (lesson && vec3_largest(vec3_of(truth[at])) == 0) lesson->cone_of[pixel] = -1;
        if (lesson && lesson->cone_of[pixel] >= 0)
            props[at] = ours[at];
        else
            truth[at] = (Vec4){0};
    }
    return props;
}

static int lessons_at(const Study *study, const Course *course, Quality quality, Vec4 *truth, Lesson **lessons) {
    const bool draft = quality == QUALITY_DRAFT;
    Notes notes = {.course = *course};
    Lesson **of_tile = notes.of_tile;
    RenderDef def = study_def(study, quality), sharper = study_def(study, QUALITY_STANDARD);
    LANES_PICK(def.isa, notes_take)(&def, &notes);
    Vec4 *ours = study_render(study, &def), *standard = draft ? study_render(study, &sharper) : NULL;
    if (course->of_set) standard = props_alone(&notes, ours, truth);
    Denoising how = course->denoising;
    how.blur *= study->speckle;
    int count = 0;
    for (int tile = 0; tile < STUDY_TILES; tile++) {
        if (!of_tile[tile]) continue;
        add_pictures(of_tile[tile], tile, ours, standard ? standard : ours, truth, how);
        if (of_tile[tile]->pixels < FEWEST_PIXELS)
            lesson_free(of_tile[tile]);
        else
            lessons[count++] = of_tile[tile];
    }
    free(ours), free(standard);
    return count;
}

/* Standard's mixers serve film too, whose cones go deeper. Sumo has too few studies to share them out, so each of its
 * own teaches both. */
int lessons_of_study(int number, const Course *course, const char *folder, Lesson **lessons) {
    const bool sumo = series_of(number)->teaches == TEACHES_SUMO;
    const bool film = course->rung == QUALITY_STANDARD && (sumo || number % FILM_EVERY == FILM_EVERY - 1);
    Study *study = study_create(number);
    Vec4 *truth = study_truth(study, folder);
    int count = sumo || !film ? lessons_at(study, course, course->rung, truth, lessons) : 0;
    if (film) count += lessons_at(study, course, QUALITY_FILM, truth, lessons + count);
    free(truth);
    study_free(study);
    return count;
}

void lesson_free(Lesson *lesson) {
    free(lesson->rows);
    free(lesson);
}
