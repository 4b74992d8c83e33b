#include "show.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

static Show the_show;
static Action actions[SHOW_ACTIONS];
static void *memory;

static void hear(void *context, const Cue *cue) {
    Show *show = context;
    bool common = cue->kind == CUE_HARD_HIT || cue->kind == CUE_SOFT_HIT || cue->kind == CUE_POUR;
    show->cue_totals[cue->kind]++;
    if (!common && show->cue_count < (int)(sizeof show->cues / sizeof *show->cues))
        show->cues[show->cue_count++] = *cue;
}

static void load(Show *show, const char *lines) {
    static char text[SHOW_ACTIONS * TAKE_LINE_BYTES];
    TakeError error;
    show->take = take_over(actions, SHOW_ACTIONS);
    show->cue_count = 0;
    memset(show->cue_totals, 0, sizeof show->cue_totals);
    if (!lines) {
        take_demo(&show->take, TOYS[0]);
        return;
    }
    int length =
        snprintf(text, sizeof text, "%s%s", strstr(lines, "gummy-take") ? "" : "gummy-take 1\ntoy bear\n", lines);
    if (!take_parse(&show->take, text, (size_t)length, &error)) fail_msg("%d: %s", error.line, error.cause);
}

Show *show_begin_on(Isa isa, const char *lines) {
    Show *show = &the_show;
    load(show, lines);
    size_t size = player_memory(show->take.toy);
    free(memory);
    memory = calloc(1, size);
    Arena arena = arena_over(memory, size);
    show->player =
        player_create(&arena, &(PlayerDef){.take = &show->take, .isa = isa, .on_cue = hear, .cue_context = show});
    assert_non_null(show->player);
    return show;
}

Show *show_begin(const char *lines) {
    if (!memory) return show_begin_on(isa_best(), lines);
    load(&the_show, lines);
    player_rewind(the_show.player);
    return &the_show;
}

int show_end(void **state) {
    (void)state;
    free(memory);
    memory = NULL;
    return 0;
}

double show_read(Show *show, double time, const char *name) {
    player_seek(show->player, time);
    PlayerState state = player_state(show->player);
    for (int i = 0; i < state.reading_count; i++)
        if (strcmp(state.readings[i].name, name) == 0) return state.readings[i].value;
    fail_msg("no reading is called %s", name);
    return 0;
}

uint64_t show_hash(Show *show, double time) {
    player_seek(show->player, time);
    return player_state(show->player).hash;
}

const Frame *show_frame(Show *show, double time) {
    player_seek(show->player, time);
    player_frame(show->player, ORBIT_NONE, (FrameNeeds){.finest = DETAIL_COARSE}, &show->frame);
    return &show->frame;
}

int show_toasts(const Show *show, const char *text) {
    int count = 0;
    for (int i = 0; i < show->cue_count; i++) count += show->cues[i].text && strcmp(show->cues[i].text, text) == 0;
    return count;
}

void show_input(Show *show, const char *format, ...) {
    char line[TAKE_LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    assert_in_range(length, 1, sizeof line - 1);
    TakeError error;
    if (!player_input(show->player, line, &error)) fail_msg("%s", error.cause);
}

bool instance_is(const Instance *instance, const char *name) {
    return instance->name && strcmp(instance->name, name) == 0;
}

const Instance *frame_find(const Frame *frame, const char *name, int nth) {
    int seen = 0;
    for (int i = 0; i < frame->instance_count; i++)
        if (instance_is(&frame->instances[i], name) && seen++ == nth) return &frame->instances[i];
    return NULL;
}

int frame_count(const Frame *frame, const char *name) {
    int count = 0;
    while (frame_find(frame, name, count)) count++;
    return count;
}

Box instance_bounds(const Instance *instance) {
    const Mesh *mesh = instance->model->level[DETAIL_COARSE];
    Box box = box_empty();
    for (int i = 0; i < mesh->vertex_count; i++)
        box = box_with(box, affine_apply(instance->pose, mesh->vertices[i].position));
    return box;
}
