#include "antics.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* One input in so many. */
enum { NEW_MOOD = 50, LONG_REST = 60, WILD_POINT = 12, WILD_MOVE = 8, WHOLE_RANGE = 10, UPHEAVAL = 8 };
enum { LONGEST_DRAG = 14, USUAL_COUNT = 60 };

static const float HASTES[] = {0.02f, 0.15f, 0.4f, 0.8f, 1.5f};
static const float LONGEST_REST = 40; /* seconds: long enough to sleep, or to see a round out */

typedef struct {
    char text[2 * TAKE_LINE_BYTES];
} Line;

__attribute__((format(printf, 2, 3))) static void add(Line *line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = strlen(line->text);
    vsnprintf(line->text + length, sizeof line->text - length, format, arguments);
    va_end(arguments);
}

static bool one_in(Antics *antics, int count) { return random_below(&antics->random, count) == 0; }

/* Each end is as likely as all that lies between. */
static float extreme_or_between(Antics *antics, float low, float high) {
    int which = random_below(&antics->random, 3);
    return which == 0 ? low : which == 1 ? high : random_between(&antics->random, low, high);
}

/* A range of hours or of thousands is mostly tried near its start. */
static float some_number(Antics *antics, const Parameter *parameter) {
    float high = parameter->high;
    if (high >= 1000 && parameter->low >= 0 && !one_in(antics, WHOLE_RANGE))
        high = parameter->kind == PARAMETER_COUNT ? USUAL_COUNT : 2;
    return extreme_or_between(antics, parameter->low, high);
}

static void add_colours(Antics *antics, Line *line, const Parameter *parameter) {
    int count = (int)extreme_or_between(antics, parameter->low, parameter->high);
    for (int i = 0; i < count; i++) {
        add(line, i ? ",#" : " #");
        for (int channel = 0; channel < 3; channel++) add(line, "%02x", (unsigned)extreme_or_between(antics, 0, 255));
    }
}

static void add_value(Antics *antics, Line *line, const Parameter *parameter) {
    int words = 0;
    while (parameter->words && parameter->words[words]) words++;
    if (parameter == &PARAMETER_X || parameter == &PARAMETER_Y)
        add(line, " %.3f", parameter == &PARAMETER_X ? antics->finger.x : antics->finger.y);
    else if (parameter->kind == PARAMETER_COLOURS && (!words || one_in(antics, 2)))
        add_colours(antics, line, parameter);
    else if (words)
        add(line, " %s", parameter->words[random_below(&antics->random, words)]);
    else if (parameter->kind == PARAMETER_SEED)
        add(line, " %" PRIu32, one_in(antics, WHOLE_RANGE) ? UINT32_MAX : random_bits(&antics->random));
    else if (parameter->kind == PARAMETER_COUNT)
        add(line, " %.0f", fmin(floorf(some_number(antics, parameter)), UINT32_MAX));
    else
        add(line, " %.3f", some_number(antics, parameter));
}

static void stray(Antics *antics, float reach) {
    antics->finger.x = clamp_f(antics->finger.x + extreme_or_between(antics, -reach, reach), -100, 100);
    antics->finger.y = clamp_f(antics->finger.y + random_between(&antics->random, -reach, reach), -100, 100);
}

/* At a point of some candy, or now and then anywhere. */
static void aim(Antics *antics, Rig *rig) {
    const Frame *frame = &rig->frame;
    player_frame(rig->player, ORBIT_NONE, (FrameNeeds){.finest = DETAIL_COARSE}, &rig->frame);
    bool soft_only = one_in(antics, 2);
    int seen = 0;
    for (const Instance *each = frame->instances; each < frame->instances + frame->instance_count; each++) {
        const Mesh *mesh = each->model->level[DETAIL_COARSE];
        if (frame->materials[each->material].kind != MATERIAL_CANDY || (soft_only && !mesh->deforms)) continue;
        if (mesh->vertex_count == 0 || !one_in(antics, ++seen)) continue;
        Vec3 point = mesh->vertices[random_below(&antics->random, mesh->vertex_count)].position;
        antics->finger = camera_project(&frame->camera, affine_apply(each->pose, point));
    }
    stray(antics, !one_in(antics, WILD_POINT) ? 0.01f : one_in(antics, 3) ? 100 : 0.7f);
}

/* Starting afresh, a crawl or a strange view would leave the rest little to do, so they are rare. */
static bool is_upheaval(const char *name) {
    static const char *const NAMES[] = {"reset", "fade", "speed", "camera", "rematch", "watch"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
        if (strcmp(name, NAMES[i]) == 0) return true;
    return false;
}

static int some_kind(Antics *antics, const Toy *toy) {
    for (;;) {
        int kind = random_below(&antics->random, ACTION_OWN + toy->action_count + 3);
        if (kind >= ACTION_OWN + toy->action_count) return one_in(antics, 3) ? ACTION_SET : ACTION_PRESS;
        const char *name = toy_action(toy, kind)->name;
        if (antics->shunned >> kind & 1 || strcmp(name, "demo") == 0) continue; /* a demo ends the play for good */
        if (!is_upheaval(name) || one_in(antics, UPHEAVAL)) return kind;
    }
}

static void add_action(Antics *antics, Rig *rig, Line *line) {
    const Toy *toy = rig->take.toy;
    int kind = some_kind(antics, toy);
    const ActionDef *action = toy_action(toy, kind);
    aim(antics, rig);
    add(line, "%s", action->name);
    if (kind == ACTION_SET) {
        const SettingDef *setting = &toy->settings[random_below(&antics->random, toy->setting_count)];
        add(line, " %s", setting->name);
        add_value(antics, line, setting->parameter);
    }
    int count = one_in(antics, 2) ? action->required : action->count;
    for (int i = 0; i < count; i++) add_value(antics, line, action->parameters[i]);
    if (kind == ACTION_PRESS) antics->moves_left = 1 + random_below(&antics->random, LONGEST_DRAG);
}

/* The last step of most drags lets go. */
static void add_drag(Antics *antics, Line *line) {
    stray(antics, !one_in(antics, WILD_MOVE) ? 0.08f : one_in(antics, WILD_MOVE) ? 100 : 0.8f);
    if (--antics->moves_left == 0 && !one_in(antics, WILD_MOVE))
        add(line, "release");
    else
        add(line, "move %.3f %.3f", antics->finger.x, antics->finger.y);
}

static void change_mood(Antics *antics) {
    antics->haste = HASTES[random_below(&antics->random, sizeof HASTES / sizeof *HASTES)];
    antics->shunned = random_bits(&antics->random);
}

Antics antics_start(uint32_t seed) {
    Antics antics = {.random = random_stream(seed, 0)};
    change_mood(&antics);
    return antics;
}

double antics_next(Antics *antics, Rig *rig) {
    Line line = {""};
    if (antics->moves_left > 0 && !one_in(antics, WILD_MOVE))
        add_drag(antics, &line);
    else if (player_speed(rig->player) != 1 && one_in(antics, UPHEAVAL))
        add(&line, "speed 1");
    else if (player_orbit(rig->player).zoom != 1 && one_in(antics, 2 * UPHEAVAL))
        add(&line, "camera 0 0 1");
    else
        add_action(antics, rig, &line);
    TakeError error;
    if (!player_input(rig->player, line.text, &error)) rig_fail(line.text, error.cause);

    if (one_in(antics, NEW_MOOD)) change_mood(antics);
    if (antics->moves_left > 0) return random_between(&antics->random, 0, 0.12f);
    float longest = one_in(antics, LONG_REST) ? LONGEST_REST / max_f(player_speed(rig->player), 1) : 2 * antics->haste;
    return random_between(&antics->random, 0, longest);
}
