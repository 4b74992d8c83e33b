#include "studies.h"

#include <stdlib.h>

#include "fail.h"
#include "files/output.h"
#include "player.h"
#include "random.h"

/* Noise averages out over the studies, so many rough truths teach more than a few clean ones. */
enum { TRUTH_SAMPLES = 8 };

/* A study is a part of a picture with between this many pixels a side and this many. */
static const float SMALLEST_PICTURE = 140, LARGEST_PICTURE = 900;

typedef enum { SORT_BEAR, SORT_BAG, SORT_HEAP, SORT_JAR } Sort;

static const char HEAP[] = "gummy-take 1\ntoy bear\n0 stream on\n5.2 stream off\n";

static bool chance(Random *random, float share) { return random_unit(random) < share; }

static bool is_of_heap(int number) { return number % 16 == 7; }
static bool is_coloured(int number) { return number >= FIRST_COLOURED_STUDY; }
static bool is_steep(int number) { return is_coloured(number) ? number % 2 == 0 : number >= FIRST_STEEP_STUDY; }
static bool is_of_jar(int number) { return number % 16 == 15 && !is_coloured(number); }

static Sort sort_of(int number, Random *random) {
    Sort usual = chance(random, is_steep(number) ? 0.25f : 0.15f) ? SORT_BAG : SORT_BEAR;
    return is_of_heap(number) ? SORT_HEAP : is_of_jar(number) ? SORT_JAR : usual;
}

static void set(Take *take, char *assignment) {
    TakeError error;
    if (!take_override(take, assignment, &error)) fail("%s: %s", assignment, error.cause);
    free(assignment);
}

static unsigned any_colour(Random *random) { return random_bits(random) >> 8; }

static void dress(Take *take, Random *random, bool bag, int number) {
    const bool rare = is_steep(number) ? number % 3 == 0 : number >= USUAL_STUDIES;
    float own_colours = rare ? 0.45f : 0.14f, sugar = rare ? 0.55f : 0.15f;
    if (is_coloured(number)) own_colours = 1, sugar = 0.5f;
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

/* Narrows the view to a part of a larger picture, about some piece of candy. */
static void crop(Frame *frame, Random *random, Sort sort) {
    float larger =
        SMALLEST_PICTURE * pow_f(LARGEST_PICTURE / SMALLEST_PICTURE, square_f(random_unit(random))) / STUDY_SIDE;
    const Instance *subjects[MAX_INSTANCES] = {frame->instances};
    int count = 0;
    for (const Instance *at = frame->instances; at < frame->instances + frame->instance_count; at++)
        if (frame->materials[at->material].kind == MATERIAL_CANDY && at->shadowless == (sort == SORT_JAR))
            subjects[count++] = at;
    bool first = chance(random, 0.45f) && (sort == SORT_BEAR || sort == SORT_BAG);
    const Instance *subject = subjects[first ? 0 : random_below(random, count)];
    const Mesh *mesh = subject->model->level[DETAIL_FINE];
    Vec3 point = affine_apply(subject->pose, mesh->vertices[random_below(random, mesh->vertex_count)].position);
    frame->camera.target = vec3_lerp(point, frame->camera.target, sort == SORT_JAR ? 0 : 1 / square_f(larger));
    frame->camera.spread /= larger;
    frame->camera.lens_radius = 0;
}

/* It is sharp and still, so that only shading sets a rung apart from truth. Only the last frame is kept. */
static const Frame *study_frame(int number, const RenderDef *def) {
    static Frame frame;
    static Arena arena;
    static Action actions[TAKE_DEMO_ACTIONS];
    static int made = -1;
    if (number == made) return &frame;
    made = number;
    Random random = random_stream(1, (uint64_t)number);
    const Sort sort = sort_of(number, &random);
    Take take = take_over(actions, TAKE_DEMO_ACTIONS);
    TakeError error;
    take_demo(&take, toy_find(sort == SORT_BAG ? "bag" : "bear"));
    if (sort == SORT_HEAP && !take_parse(&take, HEAP, sizeof HEAP - 1, &error)) fail("%s", error.cause);
    take.seed = random_bits(&random) >> 8;
    dress(&take, &random, sort == SORT_BAG, number);
    free(arena.base);
    arena = arena_over(allocate(1, player_memory(take.toy)), player_memory(take.toy));
    Player *player = player_create(&arena, &(PlayerDef){.take = &take, .isa = def->isa});
    player_seek(player, random_between(&random, 0, 4) + (sort == SORT_HEAP ? 2.0f : 0));
    Orbit orbit = {.zoom = 1};
    orbit.yaw = random_between(&random, -1, 1) * (chance(&random, 0.3f) ? 30.0f : 180.0f);
    const float rise = random_unit(&random);
    orbit.pitch = lerp_f(-14, sort == SORT_JAR ? 0 : 66, is_steep(number) ? sqrtf(rise) : square_f(rise));
    FrameNeeds needs = render_needs(def);
    needs.shutter = false, needs.finest = DETAIL_FINE;
    player_frame(player, orbit, needs, &frame);
    for (int i = 0; i < frame.instance_count; i++) frame.instances[i].opened = frame.instances[i].pose;
    overlay_clear(&frame.overlay);
    crop(&frame, &random, sort);
    return &frame;
}

/* A cut-out is quicker to trace, but leaves out the jar. */
RenderDef study_def(int number, Quality quality) {
    RenderDef def = render_defaults();
    def.width = def.height = STUDY_SIDE, def.quality = quality, def.threads = TRAINER_THREADS;
    def.unenlarged = true;
    if (!is_of_jar(number)) def.background = BACKGROUND_COLOUR, def.background_colour = 0xb0a8a0;
    return def;
}

void study_render(int number, const RenderDef *def, Vec4 *light) {
    Arena arena = arena_over(allocate(1, render_memory(def)), render_memory(def));
    render_frame(must_have(render_create(&arena, def)), study_frame(number, def), (Image){.linear = &light->x});
    free(arena.base);
}

void study_truth(int number, const char *folder, Vec4 *light) {
    char *path = format_text("%s/%04d.truth", folder, number);
    FILE *kept = fopen(path, "rb");
    if (kept) {
        if (fread(light, sizeof *light, STUDY_PIXELS, kept) != STUDY_PIXELS) fail("%s: it is cut short", path);
        (void)fclose(kept);
    } else {
        RenderDef def = study_def(number, QUALITY_TRUTH);
        def.samples = TRUTH_SAMPLES;
        study_render(number, &def, light);
        Output *output = output_open(path);
        output_write(output, light, sizeof *light * STUDY_PIXELS);
        output_commit(output);
    }
    free(path);
}
