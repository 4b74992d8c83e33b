#include <string.h>

#include "action_text.h"
#include "player_inner.h"

enum { LIVE_DECIMALS = 4 };

static void keep_up(Player *p) {
    double now = round_to_decimals(seconds_of(p->now), TEXT_DECIMALS);
    if (now > TAKE_MAX_SECONDS) p->stopped_recording = true;
    if (!p->stopped_recording && now > 0 && (p->live || (p->take->loop == 0 && now > p->take->duration)))
        p->take->duration = now;
}

void player_advance(Player *player, double seconds) {
    int64_t shown = player->lap * parts_of(player->take->loop) + player->now - player->lag + parts_of(seconds);
    player_seek_parts(player, ticks_up(shown) * TICK);
    player->lag = player->now ? ticks_up(shown) * TICK - shown : 0;
    keep_up(player);
}

/* Rounded down to milliseconds, a tick's time still falls after the tick before it. */
static double written_time(int64_t tick) {
    int64_t milliseconds = tick * 1000 / STEPS_PER_SECOND;
    return (double)milliseconds / 1000;
}

static void record(Player *p, Action action) {
    Take *take = p->take;
    /* Written out, the take must still fit a file. */
    if (take->action_count >= min_i(take->capacity, TAKE_MAX_BYTES / TAKE_LINE_BYTES - 2 * MAX_SETTINGS))
        p->stopped_recording = true;
    if (p->stopped_recording) return;
    action.time = written_time(p->tick);
    if (take->action_count && take->actions[take->action_count - 1].time > action.time)
        action.time = take->actions[take->action_count - 1].time;
    for (int i = 0; i < take->override_count; i++)
        if (take_is_overridden(take, &action) && take->overrides[i].setting == action.setting)
            take->overrides[i] = action;
    take->actions[take->action_count++] = action;
    p->next_action = take->action_count;
}

bool player_input(Player *player, const char *line, TakeError *error) {
    error->line = 0;
    Text why = text_over(error->cause, sizeof error->cause);
    Action action;
    if (!action_read(player->take->toy, span_of(line), &action, &why)) return false;
    for (int i = 0; i < action.count && !action.has_colours; i++)
        action.values[i] = (float)round_to_decimals(action.values[i], LIVE_DECIMALS);
    player_run_to(player, ticks_up(player->now) * TICK);
    player->take->action_count = player->next_action;
    player->take->loop = 0;
    player->lap = 0;
    player->live = true;
    keep_up(player);
    record(player, action);
    player_apply(player, action);
    return true;
}

bool player_is_recording(const Player *player) { return !player->stopped_recording; }

void player_start_over(Player *player) {
    Take *take = player->take;
    Orbit orbit = player_orbit(player);
    take->action_count = take->override_count = 0;
    take->loop = 0;
    player->tick = 0;
    player->stopped_recording = false;
    for (int row = 0; row < take->toy->setting_count; row++) {
        Action initial = toy_initial_setting(take->toy, row);
        if (memcmp(initial.colours, player->settings[row].colours, sizeof initial.colours) != 0 ||
            initial.has_colours != player->settings[row].has_colours)
            record(player, player->settings[row]);
    }
    if (player->speed != 1) record(player, (Action){.kind = ACTION_SPEED, .count = 1, .values = {player->speed}});
    Action camera = {.kind = ACTION_CAMERA, .count = 3, .values = {orbit.yaw, orbit.pitch, orbit.zoom}};
    for (int i = 0; i < camera.count; i++) camera.values[i] = (float)round_to_decimals(camera.values[i], LIVE_DECIMALS);
    if (orbit.yaw != 0 || orbit.pitch != 0 || orbit.zoom != 1) record(player, camera);
    player_rewind(player);
    player->live = true;
}
