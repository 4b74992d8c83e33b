#include "film/performance.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"
#include "files/text.h"
#include "film/timeline.h"
#include "hash.h"
#include "usage/scan.h"

static Orbit orbit_from(const Args *args) {
    const double most_yaw = 36000, most_pitch = 90;
    const char *at = args->value[OPTION_CAMERA];
    double yaw = 0, pitch = 0, zoom = 1;
    if (at && !(scan_number(&at, &yaw) && scan_mark(&at, ',') && scan_number(&at, &pitch) && scan_mark(&at, ',') &&
                scan_number(&at, &zoom) && scan_end(&at)))
        args_refuse(args, OPTION_CAMERA, "expected YAW,PITCH,ZOOM, such as 30,5,1.2");
    if (fabs(yaw) > most_yaw || fabs(pitch) > most_pitch)
        args_refuse(args, OPTION_CAMERA,
                    format_text("the limits are %g degrees of yaw and %g of pitch", most_yaw, most_pitch));
    if (zoom < ORBIT_MIN_ZOOM || zoom > ORBIT_MAX_ZOOM)
        args_refuse(args, OPTION_CAMERA, format_text("the zoom must be from %g to %g", ORBIT_MIN_ZOOM, ORBIT_MAX_ZOOM));
    return (Orbit){(float)yaw, (float)pitch, (float)zoom};
}

static const Toy *toy_named(const char *name) {
    const Toy *toy = toy_find(name);
    if (!toy) fail("unknown toy '%s'; gummy --help lists them, and a take is given with --take", name);
    return toy;
}

Performance performance_of_text(const char *text, size_t size, const char *name) {
    int capacity = take_capacity(text, size);
    Performance performance = {
        .take = take_over(NEW(Action, capacity), capacity), .orbit = ORBIT_NONE, .isa = isa_best()};
    TakeError error;
    if (!take_parse(&performance.take, text, size, &error)) {
        fail_blame(name, max_i(error.line, 1));
        fail("%s", error.cause);
    }
    return performance;
}

static Performance performance_of_file(const char *path, const Toy *toy) {
    size_t size = 0;
    char *text = text_read_file(path, TAKE_MAX_BYTES, &size);
    Performance performance = performance_of_text(text, size, path);
    free(text);
    const Take *take = &performance.take;
    if (toy && toy != take->toy) fail("%s is a take of the %s toy, not of %s", path, take->toy->name, toy->name);
    if (take->release[0] && strcmp(take->release, GUMMY_VERSION) != 0)
        note("warning: %s was recorded with release %s and this is %s, so the motion may differ", path, take->release,
             GUMMY_VERSION);
    return performance;
}

static Performance performance_of_demo(const Toy *toy) {
    Performance performance = {.take = take_over(NEW(Action, TAKE_DEMO_ACTIONS), TAKE_DEMO_ACTIONS)};
    take_demo(&performance.take, toy ? toy : TOYS[0]);
    return performance;
}

static void override(Take *take, const Args *args) {
    take->seed = (uint32_t)args_integer(args, OPTION_SEED, 0, UINT32_MAX, take->seed);
    take->duration = args_number(args, OPTION_DURATION, 0, TAKE_MAX_SECONDS, take->duration);
    if (args_has(args, OPTION_DURATION) && take->duration == 0)
        args_refuse(args, OPTION_DURATION, "it must be above 0");
    TakeError error;
    for (int i = 0; i < args->set_count; i++)
        if (!take_override(take, args->sets[i], &error)) fail("--set %s: %s", args->sets[i], error.cause);
}

/* A player of its own, since the film's may yet be given a clock or a soundtrack. */
static double measure(Performance rehearsal) {
    performance_seek(&rehearsal, 0);
    double seconds = player_measure(rehearsal.player);
    free(rehearsal.memory);
    return seconds;
}

Performance performance_from(const Args *args, const char *toy) {
    const Toy *named = toy ? toy_named(toy) : NULL;
    const char *path = args->value[OPTION_TAKE];
    Performance performance = path ? performance_of_file(path, named) : performance_of_demo(named);
    override(&performance.take, args);
    performance.orbit = orbit_from(args);
    performance.isa = args_isa(args);
    if (performance.take.open_ended && !args_has(args, OPTION_DURATION) && !args_has(args, OPTION_T)) {
        timeline_rate(args); /* a bad one is refused now, and not after the rehearsal */
        performance.take.duration = measure(performance);
    }
    return performance;
}

void performance_free(Performance *performance) {
    soundtrack_free(performance->soundtrack);
    free(performance->take.actions);
    free(performance->memory);
}

static void start(Performance *performance) {
    size_t size = player_memory(performance->take.toy);
    performance->memory = allocate(size, 1);
    Arena arena = arena_over(performance->memory, size);
    PlayerDef def = {.take = &performance->take,
                     .isa = performance->isa,
                     .clock = performance->clock,
                     .on_cue = performance->soundtrack ? soundtrack_hear : NULL,
                     .cue_context = performance->soundtrack};
    performance->player = must_have(player_create(&arena, &def));
}

void performance_seek(Performance *performance, double seconds) {
    if (!performance->player) start(performance);
    if (performance->soundtrack)
        soundtrack_follow(performance->soundtrack, performance->player, seconds);
    else
        player_seek(performance->player, seconds);
}

static json_t *value_json(ReadingKind kind, double value) {
    if (kind == READING_FLAG) return json_boolean(value != 0);
    return kind == READING_COUNT ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *reading_json(const Reading *reading) {
    if (reading->kind == READING_WORD) return json_pack("s?", reading->word);
    json_t *value = value_json(reading->kind, reading->value);
    return reading->paired ? json_pack("[oo]", value, value_json(reading->kind, reading->second)) : value;
}

json_t *performance_state(const Performance *performance) {
    PlayerState state = player_state(performance->player);
    json_t *object = must_have(json_pack("{sfso}", "t", state.t, "hash", json_sprintf("%016" PRIx64, state.hash)));
    for (int i = 0; i < state.reading_count; i++)
        json_object_set_new(object, state.readings[i].name, reading_json(&state.readings[i]));
    return object;
}

uint64_t performance_key(const Performance *performance) {
    Take take = performance->take;
    take.duration = TAKE_MAX_SECONDS;
    take.release[0] = '\0';
    size_t size = take_write(&take, NULL, 0);
    char *text = NEW(char, size + 1);
    take_write(&take, text, size + 1);
    uint64_t key = hash_bytes(HASH_START, text, size);
    free(text);
    return hash_bytes(key, &performance->orbit, sizeof(Orbit));
}
