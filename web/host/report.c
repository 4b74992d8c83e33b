/* The toy's state and settings as JSON. Every name and word in it is from the toy's own tables, and needs no escapes.
 */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "session.h"

static char json[4096];
static int length;

__attribute__((format(printf, 1, 2))) static void add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    length += vsnprintf(json + length, sizeof json - (size_t)length, format, arguments);
    length = min_i(length, sizeof json - 1);
    va_end(arguments);
}

static const char *flag(bool on) { return on ? "true" : "false"; }

static void add_value(ReadingKind kind, double value) {
    if (kind == READING_FLAG) add("%s", flag(value != 0));
    if (kind != READING_FLAG) add("%.9g", value);
}

static void add_reading(const Reading *reading) {
    add(",\"%s\":", reading->name);
    if (reading->kind == READING_WORD) {
        if (reading->word) add("\"%s\"", reading->word);
        if (!reading->word) add("null");
    } else if (reading->paired) {
        add("["), add_value(reading->kind, reading->value);
        add(","), add_value(reading->kind, reading->second);
        add("]");
    } else {
        add_value(reading->kind, reading->value);
    }
}

ENTRY const char *report_state(void) {
    PlayerState state = player_state(session_player());
    length = 0;
    add("{\"t\":%.6f,\"hash\":\"%016" PRIx64 "\"", state.t, state.hash);
    for (int i = 0; i < state.reading_count; i++) add_reading(&state.readings[i]);
    add("}");
    return json;
}

static void add_setting(const SettingDef *setting, const Action *action) {
    add("\"%s\":", setting->name);
    if (action->has_colours)
        add("\"custom\"");
    else if (setting->parameter->words)
        add("\"%s\"", setting->parameter->words[(int)action->values[0]]);
    else
        add("%.6g", action->values[0]);
}

ENTRY const char *report_panel(void) {
    const Player *player = session_player();
    const Take *take = session_playing();
    Orbit orbit = player_orbit(player);
    length = 0;
    add("{\"speed\":%.6g,\"orbit\":[%.9g,%.9g,%.9g]", player_speed(player), orbit.yaw, orbit.pitch, orbit.zoom);
    add(",\"duration\":%.6f,\"recording\":%s,\"settings\":{", take->duration, flag(player_is_recording(player)));
    for (int row = 0; row < take->toy->setting_count; row++) {
        if (row) add(",");
        add_setting(&take->toy->settings[row], player_setting(player, row));
    }
    add("}}");
    return json;
}
