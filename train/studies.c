#include "studies.h"

#include <stdlib.h>
#include <string.h>

#include "fail.h"
#include "files/output.h"
#include "player.h"
#include "plays.h"
#include "sumo/fight/ring.h"

/* Noise averages out over the studies, so many rough truths teach more than a few clean ones. Haze is far noisier,
 * and the set's errors are far fainter. */
enum { TRUTH_SAMPLES = 8, SUMO_TRUTH_SAMPLES = 16, SET_TRUTH_SAMPLES = 32 };

/* A study is a part of a picture with between this many pixels a side and this many. */
static const float SMALLEST_PICTURE = 140, LARGEST_PICTURE = 900;
static const float SMALLEST_CLOSE = 360, LARGEST_CLOSE = 1100, LARGEST_PLAYED = 2200;

typedef enum { SORT_BEAR, SORT_BAG, SORT_HEAP, SORT_JAR, SORT_SUMO } Sort;

static const char HEAP[] = "gummy-take 1\ntoy bear\n0 stream on\n5.2 stream off\n";
static const char SHOW[] = "gummy-take 1\ntoy sumo\n";

static bool chance(Random *random, float share) { return random_unit(random) < share; }

static bool is_one_in(int period, int number) { return period && number % period == 0; }

static bool is_of_show(int number) { return study_is_of_sumo(number) && number % 2; }
static bool is_crowded(int number) { return number % 7 < series_of(number)->crowded; }
static bool is_of_heap(int number) { return is_crowded(number) ? number % 5 < 2 : number % 16 == 7; }
static bool is_steep(int number) { return is_one_in(series_of(number)->steep, number); }
static bool is_of_jar(int number) { return series_of(number)->jars && number % 16 == 15; }

/* Where a played series has no play, it has a demo in a dark room. A cut-out does not follow a tray that moves, so only
 * the set's studies have one. */
static Play play_of(int number) {
    enum { PLAYS = 8 };
    static const Play OF_CANDY[PLAYS] = {PLAY_BITTEN, PLAY_GROWN, PLAY_NONE,   PLAY_BITTEN,
                                         PLAY_GROWN,  PLAY_NONE,  PLAY_BITTEN, PLAY_PULLED};
    static const Play OF_SET[PLAYS] = {PLAY_GROWN,  PLAY_TIPPED, PLAY_SHAKEN, PLAY_GROWN,
                                       PLAY_TIPPED, PLAY_NONE,   PLAY_GROWN,  PLAY_TIPPED};
    if (!series_of(number)->played) return PLAY_NONE;
    return (study_is_of_set(number) ? OF_SET : OF_CANDY)[number % PLAYS];
}

static Sort sort_of(int number, Random *random) {
    if (study_is_of_sumo(number)) return SORT_SUMO;
    if (play_of(number)) return SORT_BEAR;
    if (is_crowded(number)) return is_of_heap(number) ? SORT_HEAP : SORT_BAG;
    const float bags = study_is_of_set(number) ? 0.3f : is_steep(number) ? 0.25f : 0.15f;
    Sort usual = chance(random, bags) ? SORT_BAG : SORT_BEAR;
    return is_of_heap(number) ? SORT_HEAP : is_of_jar(number) ? SORT_JAR : usual;
}

static Random stream_of(int number) { return random_stream(1, (uint64_t)number); }

bool study_is_of_bag(int number) {
    Random random = stream_of(number);
    return sort_of(number, &random) == SORT_BAG;
}

static void set(Take *take, char *assignment) {
    TakeError error;
    if (!take_override(take, assignment, &error)) fail("%s: %s", assignment, error.cause);
    free(assignment);
}

static unsigned any_colour(Random *random) { return random_bits(random) >> 8; }

static void dress(Take *take, Random *random, bool bag, int number) {
    const bool rare = is_one_in(series_of(number)->dressed, number);
    float own_colours = rare ? 0.45f : 0.14f, sugar = rare ? 0.55f : 0.15f;
    if (series_of(number)->coloured) own_colours = 1, sugar = 0.5f;
    float colours = random_unit(random);
    if (colours < own_colours) {
        unsigned low = any_colour(random), high = any_colour(random);
        set(take, format_text("colours=#%06x,#%06x", low, high));
    } else if (colours < own_colours + 0.2f && !bag) {
        set(take, format_text("colours=%s", colours < own_colours + 0.11f ? "pastel" : "sour"));
    }
    set(take, format_text("sugar=%s", chance(random, bag ? 0.7f : sugar) ? "on" : "off"));
    if (chance(random, 0.14f)) set(take, format_text("backdrop=#%06x", any_colour(random)));
    if (chance(random, 0.14f)) set(take, format_text("tray=#%06x", any_colour(random)));
    if (chance(random, bag ? 0.3f : 0.08f)) set(take, format_text("%s", bag ? "bears=24" : "shadow-lock=off"));
}

static void darken(Take *take, Random *random) {
    enum { DARKEST_QUARTER = 0x3f3f3f };
    set(take, format_text("backdrop=#%06x", any_colour(random) & DARKEST_QUARTER));
    if (chance(random, 0.7f)) set(take, format_text("tray=#%06x", any_colour(random) & DARKEST_QUARTER));
}

static void dress_crowd(Take *take, Random *random, bool bag) {
    enum { FEWEST_BEARS = 8, MOST_BEARS = 48 };
    if (bag) set(take, format_text("bears=%d", FEWEST_BEARS + random_below(random, MOST_BEARS - FEWEST_BEARS + 1)));
    if (chance(random, 0.12f)) darken(take, random);
}

/* Narrows the view to a part of a larger picture, about some piece of candy. */
static void crop(Frame *frame, Random *random, Sort sort, const Series *series) {
    const float smallest = series->close ? SMALLEST_CLOSE : SMALLEST_PICTURE;
    const float largest = series->played ? LARGEST_PLAYED : series->close ? LARGEST_CLOSE : LARGEST_PICTURE;
    const float larger = smallest * pow_f(largest / smallest, square_f(random_unit(random))) / STUDY_SIDE;
    const Instance *subjects[MAX_INSTANCES] = {frame->instances};
    int count = 0;
    for (const Instance *at = frame->instances; at < frame->instances + frame->instance_count; at++)
        if (frame->materials[at->material].kind == MATERIAL_CANDY && at->shadowless == (sort == SORT_JAR))
            subjects[count++] = at;
    const float of_first = series->played ? 0.85f : series->close ? 0.2f : 0.45f;
    const bool first = chance(random, of_first) && (sort == SORT_BEAR || sort == SORT_BAG);
    const Instance *subject = subjects[first ? 0 : random_below(random, count)];
    const Mesh *mesh = subject->model->level[DETAIL_FINE];
    Vec3 point = affine_apply(subject->pose, mesh->vertices[random_below(random, mesh->vertex_count)].position);
    frame->camera.target = vec3_lerp(point, frame->camera.target, sort == SORT_JAR ? 0 : 1 / square_f(larger));
    frame->camera.spread /= larger;
    frame->camera.lens_radius = 0;
}

static Vec3 place_near_tray(const Frame *frame, Random *random) {
    const float reach = (chance(random, 0.1f) ? 2.2f : 1.15f) * (1 + 0.5f * frame->studio.further);
    const float out = reach * sqrtf(random_unit(random));
    const Vec3 point = vec3_scale(vec3_heading(random_between(random, -PI, PI), 0), out);
    return chance(random, 0.04f) ? vec3(0, random_between(random, 1, 2), 0) : point; /* the first is the spout */
}

/* Most are at a wrestler's feet, where the light is hardest. */
static Vec3 place_in_hall(const Frame *frame, Random *random) {
    const Vec3 trunk = vec3_of(frame->stand_ins[random_below(random, frame->stand_in_count)].balls[0]);
    const float reach = chance(random, 0.65f) ? 0.5f : 2.2f;
    return vec3_mad(vec3_sub(trunk, vec3(0, 0.35f, 0)), random_direction(random), reach * random_unit(random));
}

/* Narrows the view about some place in the set. Few are close, as those have few photons a pixel. */
static void crop_set(Study *study, Random *random) {
    Frame *frame = &study->frame;
    const float larger = 0.95f * pow_f(LARGEST_PICTURE / STUDY_SIDE, square_f(random_unit(random)));
    const Vec3 point = (study_is_of_sumo(study->number) ? place_in_hall : place_near_tray)(frame, random);
    frame->camera.target = vec3_lerp(point, frame->camera.target, 0.7f / square_f(larger));
    study->speckle = max_f(0.6f * larger, 1);
    frame->camera.spread /= larger;
    frame->camera.lens_radius = 0;
}

static Orbit any_orbit(Random *random, Sort sort, bool steep) {
    Orbit orbit = {.zoom = 1};
    orbit.yaw = random_between(random, -1, 1) * (chance(random, 0.3f) ? 30.0f : 180.0f);
    const float rise = random_unit(random);
    orbit.pitch = lerp_f(-14, sort == SORT_JAR ? 0 : 66, steep ? sqrtf(rise) : square_f(rise));
    return orbit;
}

static Take take_of(int number, Sort sort, const char *played, Action *actions) {
    Take take = take_over(actions, TAKE_DEMO_ACTIONS);
    TakeError error;
    take_demo(&take, toy_find(sort == SORT_BAG ? "bag" : sort == SORT_SUMO ? "sumo" : "bear"));
    const char *text = sort == SORT_HEAP ? HEAP : is_of_show(number) ? SHOW : played;
    if (text && !take_parse(&take, text, strlen(text), &error)) fail("%s", error.cause);
    return take;
}

static float any_time(Random *random, Sort sort, int number) {
    if (sort == SORT_SUMO) return is_of_show(number) ? random_between(random, 2, 24) : random_between(random, 0, 3.8f);
    if (is_crowded(number)) return sort == SORT_HEAP ? random_between(random, 3, 7) : random_between(random, 0.5f, 4);
    const float earliest = series_of(number)->close ? 1.5f : 0;
    return random_between(random, earliest, 4) + (sort == SORT_HEAP ? 2.0f : 0);
}

Study *study_create(int number) {
    Study *study = allocate(1, sizeof *study);
    study->number = number, study->speckle = 1;
    Random random = stream_of(number);
    const Sort sort = sort_of(number, &random);
    Action *actions = allocate(TAKE_DEMO_ACTIONS, sizeof *actions);
    const Play play = play_of(number);
    const Performance show = play ? play_perform(play, &random) : (Performance){0};
    Take take = take_of(number, sort, show.text, actions);
    take.seed = random_bits(&random) >> 8;
    if (sort != SORT_SUMO) dress(&take, &random, sort == SORT_BAG, number);
    if (sort == SORT_SUMO && study_is_of_set(number) && chance(&random, 0.25f))
        set(&take, format_text("ring=%.2f", (double)random_between(&random, RING_SMALLEST, RING_LARGEST)));
    if (is_crowded(number)) dress_crowd(&take, &random, sort == SORT_BAG);
    if (series_of(number)->played && !play) darken(&take, &random);
    const RenderDef def = study_def(study, QUALITY_STANDARD);
    study->arena = arena_over(allocate(1, player_memory(take.toy)), player_memory(take.toy));
    Player *player = player_create(&study->arena, &(PlayerDef){.take = &take, .isa = def.isa});
    player_seek(player, play ? show.seconds : any_time(&random, sort, number));
    Frame *frame = &study->frame;
    player_frame(player, any_orbit(&random, sort, is_steep(number)), render_needs(&def), frame);
    for (int i = 0; i < frame->instance_count; i++) frame->instances[i].opened = frame->instances[i].pose;
    overlay_clear(&frame->overlay);
    if (study_is_of_set(number))
        crop_set(study, &random);
    else
        crop(frame, &random, sort, series_of(number));
    free(actions), free(show.text);
    return study;
}

void study_free(Study *study) {
    free(study->arena.base);
    free(study);
}

/* A cut-out is quicker to trace, but leaves out the jar and the set. */
RenderDef study_def(const Study *study, Quality quality) {
    RenderDef def = render_defaults();
    def.width = def.height = STUDY_SIDE, def.quality = quality;
    def.unenlarged = true;
    def.without_candy = study_is_of_set(study->number);
    if (!is_of_jar(study->number) && !def.without_candy)
        def.background = BACKGROUND_COLOUR, def.background_colour = 0xb0a8a0;
    return def;
}

Vec4 *study_render(const Study *study, const RenderDef *def) {
    Vec4 *light = allocate(STUDY_PIXELS, sizeof *light);
    Arena arena = arena_over(allocate(1, render_memory(def)), render_memory(def));
    render_frame(must_have(render_create(&arena, def)), &study->frame, (Image){.linear = &light->x});
    free(arena.base);
    return light;
}

static Vec4 *read_truth(FILE *kept, const char *path) {
    Vec4 *light = allocate(STUDY_PIXELS, sizeof *light);
    if (fread(light, sizeof *light, STUDY_PIXELS, kept) != STUDY_PIXELS) fail("%s: it is cut short", path);
    (void)fclose(kept);
    return light;
}

static Vec4 *trace_truth(const Study *study, const char *path) {
    RenderDef def = study_def(study, QUALITY_TRUTH);
    def.samples = study_is_of_sumo(study->number) ? SUMO_TRUTH_SAMPLES : TRUTH_SAMPLES;
    if (study_is_of_set(study->number)) def.samples = SET_TRUTH_SAMPLES;
    Vec4 *light = study_render(study, &def);
    Output *output = output_open(path);
    output_write(output, light, sizeof *light * STUDY_PIXELS);
    output_commit(output);
    return light;
}

Vec4 *study_truth(const Study *study, const char *folder) {
    char *path = format_text("%s/%04d.truth", folder, study->number);
    FILE *kept = fopen(path, "rb");
    Vec4 *light = kept ? read_truth(kept, path) : trace_truth(study, path);
    free(path);
    return light;
}
