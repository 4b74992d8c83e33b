#include "action_text.h"

enum { MAX_NAMES = 32, NEAR_DISTANCE = 2 };

bool text_refuse(Text *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_add_list(why, format, arguments);
    va_end(arguments);
    return false;
}

bool read_number(Span word, const char *name, ParameterKind kind, double low, double high, double *number, Text *why) {
    if (span_has(word, ','))
        return text_refuse(why, "$s $q has a comma: write decimals with a point, and spaces between numbers", name,
                           word);
    if (!span_number(word, number)) return text_refuse(why, "$s must be a number, not $q", name, word);
    if (*number < 0 && low >= 0)
        return text_refuse(why, "$s $q is negative: it must be from $n to $n", name, word, low, high);
    *number = round_to_decimals(*number, TEXT_DECIMALS);
    if (*number < low || *number > high)
        return text_refuse(why, "$s must be from $n to $n, not $q", name, low, high, word);
    if (kind == PARAMETER_COUNT && *number != floor(*number))
        return text_refuse(why, "$s must be a whole number, not $q", name, word);
    return true;
}

bool read_name(Span word, const char *what, const char *const *names, int *place, Text *why) {
    for (*place = 0; names[*place]; ++*place)
        if (span_is(word, names[*place])) return true;
    const char *nearest = names[0];
    for (int i = 1; names[i]; i++)
        if (span_distance(word, names[i]) < span_distance(word, nearest)) nearest = names[i];
    text_add(why, "unknown $s $q; ", what, word);
    if (span_distance(word, nearest) <= NEAR_DISTANCE) return text_refuse(why, "did you mean '$s'?", nearest);
    for (int i = 0; names[i]; i++) text_add(why, "$s$s", i == 0 ? "use " : names[i + 1] ? ", " : " or ", names[i]);
    return false;
}

static bool read_colours(Span list, const char *name, const Parameter *parameter, Action *action, Text *why) {
    action->has_colours = true;
    action->count = 0;
    for (bool more = true; more; action->count++) {
        more = span_has(list, ',');
        Span item = span_cut_at(&list, ',');
        if (action->count == (int)parameter->high)
            return text_refuse(why, "too many colours: $s takes at most $n", name, (double)parameter->high);
        if (!span_colour(item, &action->colours[action->count]))
            return text_refuse(why, "$s must be $s, not $q", name, parameter->name, item);
    }
    return true;
}

static bool read_seed(Span word, const char *name, Action *action, Text *why) {
    double number = 0;
    if (!read_number(word, name, PARAMETER_COUNT, 0, UINT32_MAX, &number, why)) return false;
    action->values[0] = (float)((uint32_t)number & 0xffff);
    action->values[1] = (float)((uint32_t)number >> 16);
    action->count = 1;
    return true;
}

/* Appends one value to the action. */
static bool read_value(Span word, const char *name, const Parameter *parameter, Action *action, Text *why) {
    if (parameter->kind == PARAMETER_COLOURS && *word.at == '#')
        return read_colours(word, name, parameter, action, why);
    if (parameter->kind == PARAMETER_SEED) return read_seed(word, name, action, why);
    double number = 0;
    int place = 0;
    if (parameter->words ? !read_name(word, "value", parameter->words, &place, why)
                         : !read_number(word, name, parameter->kind, round_to_decimals(parameter->low, TEXT_DECIMALS),
                                        parameter->high, &number, why))
        return parameter->words ? text_refuse(why, " ($s takes $s)", name, parameter->name) : false;
    action->values[action->count++] = parameter->words ? (float)place : (float)number;
    return true;
}

bool action_read_setting(const Toy *toy, Span name, Span value, Action *action, Text *why) {
    const char *names[MAX_SETTINGS + 1] = {NULL};
    for (int i = 0; i < toy->setting_count; i++) names[i] = toy->settings[i].name;
    int row = 0;
    if (span_is_empty(name)) return text_refuse(why, "missing the setting's name and value");
    if (!read_name(name, "setting", names, &row, why)) return false;
    const SettingDef *def = &toy->settings[row];
    if (span_is_empty(value))
        return text_refuse(why, "missing the value: $s takes $s", def->name, def->parameter->name);
    *action = (Action){.kind = ACTION_SET, .setting = (uint8_t)row};
    return read_value(value, def->name, def->parameter, action, why);
}

static bool refuse_with_usage(const ActionDef *def, Text *why) {
    text_add(why, "; write '$s", def->name);
    for (int i = 0; i < def->count; i++) text_add(why, i == def->required ? " [$s" : " $s", def->parameters[i]->name);
    return text_refuse(why, def->required < def->count ? "]'" : "'");
}

static bool read_values(const ActionDef *def, Span words, Action *action, Text *why) {
    for (Span word = span_cut_word(&words); !span_is_empty(word); word = span_cut_word(&words)) {
        if (action->count == def->count) {
            text_add(why, *word.at == '#' ? "unexpected $q (a comment needs a space after its #)" : "unexpected $q",
                     word);
            return refuse_with_usage(def, why);
        }
        const Parameter *parameter = def->parameters[action->count];
        if (!read_value(word, parameter->words ? def->name : parameter->name, parameter, action, why)) return false;
    }
    if (action->count == def->required || action->count == def->count) return true;
    text_add(why, "missing argument $s", def->parameters[action->count]->name);
    return refuse_with_usage(def, why);
}

bool action_read(const Toy *toy, Span words, Action *action, Text *why) {
    const char *names[MAX_NAMES + 1] = {NULL};
    for (int i = 0; toy_action(toy, i); i++) names[i] = toy_action(toy, i)->name;
    Span name = span_cut_word(&words);
    int kind = 0;
    if (span_is_empty(name)) return text_refuse(why, "missing the action after the time");
    if (!read_name(name, "action", names, &kind, why)) return false;
    if (kind == ACTION_SET) {
        Span setting = span_cut_word(&words);
        if (span_has(setting, '=')) return text_refuse(why, "write 'set NAME VALUE', with no '='");
        return action_read_setting(toy, setting, span_trim(words), action, why);
    }
    *action = (Action){.kind = (uint8_t)kind};
    return read_values(toy_action(toy, kind), words, action, why);
}

/* The shortest decimal that reads back as this float. */
static double shortest(float value) {
    int decimals = 0;
    while (decimals < TEXT_DECIMALS && (float)round_to_decimals(value, decimals) != value) decimals++;
    return round_to_decimals(value, decimals);
}

void action_write(const Toy *toy, const Action *action, Text *text) {
    const ActionDef *def = toy_action(toy, action->kind);
    const SettingDef *setting = action->kind == ACTION_SET ? &toy->settings[action->setting] : NULL;
    text_add(text, "$n $s", action->time, def->name);
    if (setting) text_add(text, " $s", setting->name);
    for (int i = 0; i < action->count; i++) {
        const Parameter *parameter = setting ? setting->parameter : def->parameters[i];
        if (action->has_colours)
            text_add(text, i ? ",$c" : " $c", action->colours[i]);
        else if (parameter->kind == PARAMETER_SEED)
            text_add(text, " $n", (double)action_seed(action));
        else if (parameter->words)
            text_add(text, " $s", parameter->words[(int)action->values[i]]);
        else
            text_add(text, " $n", shortest(action->values[i]));
    }
    text_add(text, "\n");
}
