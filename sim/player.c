#include "player.h"

#include <string.h>

#include "action_text.h"

/* Film time and the world's time are both counted in these parts of a tick, about two microseconds each. Whole numbers
 * make them independent of how the host divides its way, and let a rounded decimal name a tick. */
enum { TICK = 4096, LIVE_DECIMALS = 4 };

typedef struct {
    Orbit from, to;
    double start, seconds;
} Glide;

struct Player {
    PlayerDef def;
    Take *take;
    ToyHost host;
    void *toy;
    Action settings[MAX_SETTINGS];
    Glide glide;
    float speed;
    int next_action;
    int64_t lap;         /* of a demo's loop */
    int64_t now;         /* film time within the lap */
    int64_t tick;        /* the last at or before `now`; its actions have been applied */
    int64_t world;       /* the world's time at that tick */
    int64_t steps;       /* since time 0 */
    int64_t total_steps; /* since creation */
    int64_t cue_tick;
    int64_t lag; /* how far live frames trail `now`: less than a tick */
    bool live, stopped_recording;
};

static int64_t parts_of(double seconds) { return (int64_t)(seconds * (STEPS_PER_SECOND * TICK) + 0.5); }
static double seconds_of(int64_t parts) { return (double)parts / (STEPS_PER_SECOND * TICK); }
static int64_t ticks_up(int64_t parts) { return (parts + TICK - 1) / TICK; }
static int64_t world_parts_per_tick(const Player *p) { return (int64_t)(p->speed * TICK + 0.5f); }
static int64_t world_time(const Player *p, int64_t film) {
    return p->world + (film - p->tick * TICK) * world_parts_per_tick(p) / TICK;
}
static double lap_start(const Player *p) { return seconds_of(p->lap * parts_of(p->take->loop)); }

static Orbit orbit_at(const Glide *glide, double time) {
    if (glide->seconds <= 0 || time >= glide->start + glide->seconds) return glide->to;
    float t = smoothstep_f(0, 1, (float)((time - glide->start) / glide->seconds));
    Orbit from = glide->from, to = glide->to;
    return (Orbit){lerp_f(from.yaw, to.yaw, t), lerp_f(from.pitch, to.pitch, t),
                   from.zoom * pow_f(to.zoom / from.zoom, t)};
}

/* The view that inputs and cues are placed in. */
static Camera tick_view(const Player *p) {
    return camera_orbit(p->take->toy->camera(p->toy, 1), orbit_at(&p->glide, seconds_of(p->tick * TICK)));
}

static void pass_cue(void *player, Cue cue, Vec3 where) {
    const Player *p = player;
    if (!p->def.on_cue) return;
    Camera view = tick_view(p);
    cue.time = lap_start(p) + seconds_of(p->cue_tick * TICK);
    cue.pan = clamp_f(2 * camera_project(&view, where).x - 1, -1, 1);
    cue.speed = p->speed;
    p->def.on_cue(p->def.cue_context, &cue);
}

static void apply(Player *p, Action action) {
    const float *v = action.values;
    action.time = seconds_of(p->tick * TICK);
    p->cue_tick = p->tick;
    if (action.kind == ACTION_CAMERA) {
        p->glide =
            (Glide){orbit_at(&p->glide, action.time), {v[0], v[1], v[2]}, action.time, action.count > 3 ? v[3] : 0};
    } else if (action.kind == ACTION_SPEED) {
        p->speed = v[0];
        /* At full speed every tick ends on a step, which live frames rely on to move evenly. */
        if (p->speed == 1) p->world = p->steps * TICK;
    } else {
        if (action.kind == ACTION_SET) p->settings[action.setting] = action;
        Camera view = tick_view(p);
        p->take->toy->act(p->toy, &action, &view);
    }
}

static void apply_due_actions(Player *p) {
    for (; p->next_action < p->take->action_count; p->next_action++) {
        const Action *action = &p->take->actions[p->next_action];
        if (parts_of(action->time) > p->tick * TICK) return;
        if (!take_is_overridden(p->take, action)) apply(p, *action);
    }
}

static Action initial_setting(const Toy *toy, int row) {
    Action action = {0};
    Text unread = text_over(NULL, 0);
    action_read_setting(toy, span_of(toy->settings[row].name), span_of(toy->settings[row].initial), &action, &unread);
    return action;
}

static void start_lap(Player *p, int64_t lap) {
    const Take *take = p->take;
    p->lap = lap;
    p->now = p->tick = p->world = p->steps = p->lag = 0;
    p->next_action = 0;
    p->speed = 1;
    p->glide = (Glide){.to = ORBIT_NONE};
    p->live = p->stopped_recording = false;
    take->toy->restart(p->toy, take->seed);
    for (int row = 0; row < take->toy->setting_count; row++) {
        Action opening = initial_setting(take->toy, row);
        for (int i = 0; i < take->override_count; i++)
            if (take->overrides[i].setting == row) opening = take->overrides[i];
        apply(p, opening);
    }
    apply_due_actions(p);
}

static void step_to(Player *p, int64_t world) {
    p->cue_tick = p->tick + 1;
    for (; p->steps < ticks_up(world); p->steps++, p->total_steps++) p->take->toy->step(p->toy);
}

static void run_to(Player *p, int64_t film) {
    while ((p->tick + 1) * TICK <= film) {
        p->world += world_parts_per_tick(p);
        step_to(p, p->world);
        p->tick++;
        apply_due_actions(p);
    }
    step_to(p, world_time(p, film));
    p->now = film;
}

/* `film` counts from the start of the first lap. */
static void seek_parts(Player *p, int64_t film) {
    int64_t loop = parts_of(p->take->loop), lap = loop ? film / loop : 0;
    if (lap != p->lap || film - lap * loop < p->now) start_lap(p, lap);
    run_to(p, film - lap * loop);
}

size_t player_memory(const Toy *toy) { return toy->memory + 2 * sizeof(Player); }

Player *player_create(Arena *arena, const PlayerDef *def) {
    Player *p = ARENA_NEW(arena, Player, 1);
    if (!p) return NULL;
    p->def = *def;
    p->take = def->take;
    p->host = (ToyHost){.isa = def->isa, .clock = def->clock, .cue = pass_cue, .player = p};
    p->toy = p->take->toy->create(arena, &p->host);
    if (!p->toy) return NULL;
    player_rewind(p);
    return p;
}

void player_rewind(Player *player) { start_lap(player, 0); }

void player_seek(Player *player, double seconds) {
    player->lag = 0;
    seek_parts(player, parts_of(seconds));
}

double player_measure(Player *player) {
    enum { STRIDES = 10 }; /* a second */
    int strides = 0;
    do {
        player_seek(player, (double)++strides / STRIDES);
    } while (strides < TAKE_MAX_SECONDS * STRIDES && !player->take->toy->is_over(player->toy));
    return (double)strides / STRIDES;
}

void player_frame(Player *player, Orbit extra, FrameNeeds needs, Frame *frame) {
    const Toy *toy = player->take->toy;
    int64_t film = player->now - player->lag;
    Moment moment = {.time = seconds_of(film),
                     .between = saturate_f(1 - (float)(player->steps * TICK - world_time(player, film)) / TICK),
                     .shutter = HALF_SHUTTER * STEPS_PER_SECOND * player->speed};
    Orbit orbit = orbit_at(&player->glide, moment.time);
    frame->camera = camera_orbit(camera_orbit(toy->camera(player->toy, moment.between), orbit), extra);
    frame->material_count = frame->instance_count = frame->bubble_count = frame->blob_count = 0;
    overlay_clear(&frame->overlay);
    toy->frame(player->toy, moment, needs, frame);
}

PlayerState player_state(const Player *player) {
    const Toy *toy = player->take->toy;
    PlayerState state = {.t = seconds_of(player->lap * parts_of(player->take->loop) + player->now),
                         .hash = toy->hash(player->toy)};
    state.reading_count = toy->read(player->toy, state.readings);
    return state;
}

bool player_touches(const Player *player, float x, float y) {
    Camera view = tick_view(player);
    return player->take->toy->touches(player->toy, camera_ray(&view, x, y));
}

Orbit player_orbit(const Player *player) { return orbit_at(&player->glide, seconds_of(player->now)); }
float player_speed(const Player *player) { return player->speed; }
const Action *player_setting(const Player *player, int row) { return &player->settings[row]; }
int64_t player_steps(const Player *player) { return player->total_steps; }

const ToyStage *player_stages(const Player *player, int *count) {
    for (*count = 0; *count < MAX_TOY_STAGES && player->host.stages[*count].name;) ++*count;
    return player->host.stages;
}

static void keep_up(Player *p) {
    double now = round_to_decimals(seconds_of(p->now), TEXT_DECIMALS);
    if (now > TAKE_MAX_SECONDS) p->stopped_recording = true;
    if (!p->stopped_recording && now > 0 && (p->live || (p->take->loop == 0 && now > p->take->duration)))
        p->take->duration = now;
}

void player_advance(Player *player, double seconds) {
    int64_t shown = player->lap * parts_of(player->take->loop) + player->now - player->lag + parts_of(seconds);
    seek_parts(player, ticks_up(shown) * TICK);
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
    run_to(player, ticks_up(player->now) * TICK);
    player->take->action_count = player->next_action;
    player->take->loop = 0;
    player->lap = 0;
    player->live = true;
    keep_up(player);
    record(player, action);
    apply(player, action);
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
        Action initial = initial_setting(take->toy, row);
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
