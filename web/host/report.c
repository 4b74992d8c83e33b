/* The toy's state and settings as JSON. */
#include <inttypes.h>

#include "json.h"
#include "session.h"

static const char *flag(bool on) { return on ? "true" : "false"; }

static void add_value(ReadingKind kind, double value) {
    if (kind == READING_FLAG) json_add("%s", flag(value != 0));
    if (kind == READING_COUNT) json_add("%.0f", value);
    if (kind == READING_NUMBER) json_add("%.9g", value);
}

static void add_reading(const Reading *reading) {
    json_add(",\"%s\":", reading->name);
    if (reading->kind == READING_WORD) {
        if (reading->word) json_add("\"%s\"", reading->word);
        if (!reading->word) json_add("null");
    } else if (reading->paired) {
        json_add("["), add_value(reading->kind, reading->value);
        json_add(","), add_value(reading->kind, reading->second);
        json_add("]");
    } else {
        add_value(reading->kind, reading->value);
    }
}

ENTRY const char *report_state(void) {
    PlayerState state = player_state(session_player());
    json_begin();
    json_add("{\"t\":%.6f,\"hash\":\"%016" PRIx64 "\"", state.t, state.hash);
    for (int i = 0; i < state.reading_count; i++) add_reading(&state.readings[i]);
    return json_add("}");
}

static void add_setting(const SettingDef *setting, const Action *action) {
    json_add("\"%s\":", setting->name);
    if (action->has_colours)
        json_add("\"custom\"");
    else if (setting->parameter->words)
        json_add("\"%s\"", setting->parameter->words[(int)action->values[0]]);
    else
        json_add("%.6g", action->values[0]);
}

ENTRY const char *report_panel(void) {
    const Player *player = session_player();
    const Take *take = session_playing();
    Orbit orbit = player_orbit(player);
    json_begin();
    json_add("{\"speed\":%.6g,\"orbit\":[%.9g,%.9g,%.9g]", player_speed(player), orbit.yaw, orbit.pitch, orbit.zoom);
    json_add(",\"duration\":%.6f,\"recording\":%s,\"settings\":{", take->duration, flag(player_is_recording(player)));
    for (int row = 0; row < take->toy->setting_count; row++) {
        if (row) json_add(",");
        add_setting(&take->toy->settings[row], player_setting(player, row));
    }
    return json_add("}}");
}
