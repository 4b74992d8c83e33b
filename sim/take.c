#include "take.h"

#include <string.h>

#include "action_text.h"

Take take_over(Action *actions, int capacity) {
    return (Take){.toy = TOYS[0], .seed = 1, .duration = TAKE_TAIL_SECONDS, .actions = actions, .capacity = capacity};
}

void take_demo(Take *take, const Toy *toy) {
    TakeError error;
    take_parse(take, toy->demo, strlen(toy->demo), &error);
    take->loop = take->duration;
}

static bool asks_for_programme(const Take *take, const Action *action) {
    const char *name = take->toy->settings[action->setting].name;
    return take->loop > 0 && take->toy->programme && span_is(span_of(name), take->toy->programme) &&
           action->values[0] > 0;
}

bool take_override(Take *take, const char *assignment, TakeError *error) {
    error->line = 0;
    Text why = text_over(error->cause, sizeof error->cause);
    Span value = span_of(assignment);
    if (!span_has(value, '=')) return text_refuse(&why, "expected NAME=VALUE, not $q", value);
    Span name = span_cut_at(&value, '=');
    Action action;
    if (!action_read_setting(take->toy, name, span_trim(value), &action, &why)) return false;
    int place = 0;
    while (place < take->override_count && take->overrides[place].setting != action.setting) place++;
    take->overrides[place] = action;
    take->override_count = max_i(take->override_count, place + 1);
    if (asks_for_programme(take, &action)) take->action_count = 0, take->loop = 0, take->open_ended = true;
    return true;
}

bool take_is_overridden(const Take *take, const Action *action) {
    if (action->kind != ACTION_SET || action->time > 0) return false;
    for (int i = 0; i < take->override_count; i++)
        if (take->overrides[i].setting == action->setting) return true;
    return false;
}

size_t take_write(const Take *take, char *text, size_t size) {
    Text out = text_over(text, size);
    text_add(&out, "gummy-take $n\ntoy $s\n", (double)TAKE_FORMAT, take->toy->name);
    if (take->release[0]) text_add(&out, "release $s\n", take->release);
    text_add(&out, "seed $n\nduration $n\n", (double)take->seed, take->duration);
    for (int i = 0; i < take->override_count; i++) action_write(take->toy, &take->overrides[i], &out);
    for (int i = 0; i < take->action_count; i++)
        if (!take_is_overridden(take, &take->actions[i])) action_write(take->toy, &take->actions[i], &out);
    return out.length;
}
