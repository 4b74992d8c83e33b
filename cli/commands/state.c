#include <inttypes.h>
#include <stdlib.h>

#include "commands/commands.h"
#include "fail.h"
#include "files/text.h"
#include "film/performance.h"
#include "film/timeline.h"

static json_t *reading_json(const Reading *reading) {
    if (reading->kind == READING_FLAG) return json_boolean(reading->value != 0);
    return reading->kind == READING_COUNT ? json_integer((json_int_t)reading->value) : json_real(reading->value);
}

static void print_state(const PlayerState *state) {
    json_t *object = must_have(json_pack("{sfso}", "t", state->t, "hash", json_sprintf("%016" PRIx64, state->hash)));
    for (int i = 0; i < state->reading_count; i++)
        json_object_set_new(object, state->readings[i].name, reading_json(&state->readings[i]));
    text_print_json(stdout, object);
    flush_stdout();
}

int command_state(const Args *args) {
    Performance performance = performance_from(args, args->operands[0]);
    Timeline timeline = timeline_from(args, performance.take.duration);
    for (int item = 0; item < timeline.count; item++) {
        performance_seek(&performance, timeline_time(&timeline, item));
        PlayerState state = player_state(performance.player);
        print_state(&state);
    }
    free(timeline.frames);
    performance_free(&performance);
    return 0;
}
