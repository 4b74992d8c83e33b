#include "action_text.h"
#include "player_inner.h"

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

void player_apply(Player *p, Action action) {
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
        if (!take_is_overridden(p->take, action)) player_apply(p, *action);
    }
}

Action toy_initial_setting(const Toy *toy, int row) {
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
        Action opening = toy_initial_setting(take->toy, row);
        for (int i = 0; i < take->override_count; i++)
            if (take->overrides[i].setting == row) opening = take->overrides[i];
        player_apply(p, opening);
    }
    apply_due_actions(p);
}

static void step_to(Player *p, int64_t world) {
    p->cue_tick = p->tick + 1;
    for (; p->steps < ticks_up(world); p->steps++, p->total_steps++) p->take->toy->step(p->toy);
}

void player_run_to(Player *p, int64_t film) {
    while ((p->tick + 1) * TICK <= film) {
        p->world += world_parts_per_tick(p);
        step_to(p, p->world);
        p->tick++;
        apply_due_actions(p);
    }
    step_to(p, world_time(p, film));
    p->now = film;
}

void player_seek_parts(Player *p, int64_t film) {
    int64_t loop = parts_of(p->take->loop), lap = loop ? film / loop : 0;
    if (lap != p->lap || film - lap * loop < p->now) start_lap(p, lap);
    player_run_to(p, film - lap * loop);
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
    player_seek_parts(player, parts_of(seconds));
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
