#include "sumo/sumo.h"

#include <string.h>

#include "sumo/fight/ring.h"
#include "sumo/show/picture.h"

static const char DEMO[] = "gummy-take 1\n"
                           "toy sumo\n"
                           "duration 4\n"
                           "0 set ring 1.1\n"
                           "0 demo\n"
                           "3.8 fade 0.2\n";

enum { TOOL = ACTION_OWN, REMATCH, SKIP, WATCH, CLEAR, PLAY_DEMO };
enum { SHOW, AUTO, WOBBLE, RING, XRAY, HUD, CINEMA, CALM, DIRECTOR, SETTING_COUNT };

static const char *const TOOL_NAMES[] = {[TOOL_POKE] = "poke", [TOOL_SHOVE] = "shove", [TOOL_FLING] = "fling", NULL};
static const char *const WRESTLER_NAMES[WRESTLERS] = {"claude", "chatgpt"};
static const char *const STAGE_NAMES[SHOW_STAGE_COUNT] = {"fight", "show", "skin", "overlay"};

static const Parameter TOOLS = {"poke|shove|fling", PARAMETER_WORD, 0, 0, TOOL_NAMES};
static const Parameter SEED = {"SEED", PARAMETER_SEED, 0, 0, NULL};
static const Parameter RADIUS = {"1..2", PARAMETER_NUMBER, RING_SMALLEST, RING_LARGEST, NULL};

static const ActionDef ACTIONS[] = {
    {"tool", "choose what a press does", 1, 1, {&TOOLS}},
    {"rematch", "start a match on the next seed, without the title", 0, 0, {NULL}},
    {"skip", "end the title, entrance, fall, replay or result", 0, 0, {NULL}},
    {"watch", "start a match on this seed, keeping the scoreboard", 1, 1, {&SEED}},
    {"clear", "empty the scoreboard and the history", 0, 0, {NULL}},
    {"demo", "fit one sudden round into 4 s, under a fixed camera", 0, 0, {NULL}},
};

static const SettingDef SETTINGS[SETTING_COUNT] = {
    [SHOW] = {"show", "title, entrance, slow falls and replays; --set show=on films a match", "on", &PARAMETER_SWITCH},
    [AUTO] = {"auto", "a new match follows the winner screen", "on", &PARAMETER_SWITCH},
    [WOBBLE] = {"wobble", "firm to soft jelly, for both; it never changes a round", "0.5", &PARAMETER_SHARE},
    [RING] = {"ring", "the ring's radius in body heights; a round that is on starts again", "1.35", &RADIUS},
    [XRAY] = {"xray", "bones, joints, centres of mass, supports and contacts", "off", &PARAMETER_SWITCH},
    [HUD] = {"hud", "bars, banners and all other lettering", "on", &PARAMETER_SWITCH},
    [CINEMA] = {"cinema", "no name tags", "off", &PARAMETER_SWITCH},
    [CALM] = {"calm", "reduced motion: no shake, gentle banners, shorter slow motion", "off", &PARAMETER_SWITCH},
    [DIRECTOR] = {"director", "the camera cuts and swings; off, it only follows", "on", &PARAMETER_SWITCH},
};

static void *create(Arena *arena, ToyHost *host) {
    Show *show = ARENA_NEW(arena, Show, 1);
    if (!show) return NULL;
    show->host = host;
    show->fight = fight_create(arena);
    show->scratch = fight_create(arena);
    show->look = look_create(arena, host->isa);
    for (int stage = 0; stage < SHOW_STAGE_COUNT; stage++) host->stages[stage].name = STAGE_NAMES[stage];
    return arena->full ? NULL : show;
}

static void restart(void *toy, uint32_t seed) {
    Show *show = toy;
    show->rules = (ShowRules){.seed = seed, .show = true, .ring_radius = RING_RADIUS};
    show_reset(show);
}

static void set(Show *show, int setting, float value) {
    ShowRules *rules = &show->rules;
    if (setting == SHOW) rules->show = value > 0, show_follow_rules(show);
    if (setting == AUTO) rules->auto_rematch = value > 0;
    if (setting == WOBBLE) rules->wobble = value;
    if (setting == RING) rules->ring_radius = value, show_follow_rules(show);
    if (setting == XRAY) rules->xray = value > 0;
    if (setting == HUD) rules->hud = value > 0;
    if (setting == CINEMA) rules->cinema = value > 0;
    if (setting == CALM) rules->calm = value > 0;
    if (setting == DIRECTOR) rules->director = value > 0;
}

static void act(void *toy, const Action *action, const Camera *view) {
    Show *show = toy;
    const float *v = action->values;
    if (action->kind == ACTION_SET) set(show, action->setting, v[0]);
    if (action->kind == ACTION_PRESS) hand_press(show, view, v[0], v[1]);
    if (action->kind == ACTION_MOVE) hand_move(show, view, v[0], v[1]);
    if (action->kind == ACTION_RELEASE) hand_release(show);
    if (action->kind == ACTION_RESET) show_reset(show);
    if (action->kind == ACTION_FADE) show_fade(show, v[0]);
    if (action->kind == TOOL) show->rules.tool = (Tool)v[0];
    if (action->kind == REMATCH) show_rematch(show);
    if (action->kind == SKIP) show_skip(show);
    if (action->kind == WATCH) show_watch(show, action_seed(action));
    if (action->kind == CLEAR) show->score = (Score){0};
    if (action->kind == PLAY_DEMO) show->rules.demo = true, show_reset(show);
}

static void step(void *toy) { show_step(toy); }
static bool touches(const void *toy, Ray ray) { return hand_touches(toy, ray); }
static Camera camera(const void *toy, float between) { return director_camera(toy, between); }
static void frame(void *toy, Moment moment, FrameNeeds needs, Frame *out) { picture_write(toy, moment, needs, out); }
static bool is_over(const void *toy) { return ((const Show *)toy)->play.over; }

static Reading pair(const char *name, ReadingKind kind, double first, double second) {
    return (Reading){name, kind, first, true, second, NULL};
}

static int read_state(const void *toy, Reading *readings) {
    const Show *show = toy;
    const Play *play = &show->play;
    const FightView *view = &reel_latest(&show->reel)->view;
    const WrestlerView *both = view->wrestlers;
    int winner = play->result.winner;
    const Reading all[] = {
        {"kineticEnergy", READING_NUMBER, .value = fight_kinetic_energy(show->fight)},
        {"volumeRatio", READING_NUMBER, .value = 1}, /* the bodies are rigid under their skin */
        {"asleep", READING_FLAG, .value = false},
        {"phase", READING_WORD, .word = beat_name(play->beat)},
        {"round", READING_COUNT, .value = play->round + 1},
        pair("wins", READING_COUNT, play->match.wins[0], play->match.wins[1]),
        pair("balance", READING_NUMBER, both[0].balance, both[1].balance),
        pair("stamina", READING_NUMBER, both[0].stamina, both[1].stamina),
        {"winner", READING_WORD, .word = winner == NOBODY ? NULL : WRESTLER_NAMES[winner]},
        {"move", READING_WORD, .word = winner == NOBODY ? NULL : MOVE_NAMES[play->result.move].name},
        {"seed", READING_COUNT, .value = play->match.seed},
        {"seconds", READING_NUMBER, .value = view->seconds},
        {"assisted", READING_FLAG, .value = view->result.assisted},
        pair("score", READING_COUNT, show->score.wins[0], show->score.wins[1]),
        {"draws", READING_COUNT, .value = show->score.draws},
        {"history", READING_WORD, .word = show->score.history[0] ? show->score.history : NULL},
        {"held", READING_FLAG, .value = play->hand.wrestler != NOBODY},
        {"tool", READING_WORD, .word = TOOL_NAMES[show->rules.tool]},
        {"pace", READING_NUMBER, .value = play->pace},
    };
    memcpy(readings, all, sizeof all);
    return sizeof all / sizeof *all;
}

static uint64_t hash_state(const void *toy) {
    const Show *show = toy;
    const Play *play = &show->play;
    const int64_t place[] = {play->match.seed, play->match.wins[0], play->match.wins[1], play->match.draws,
                             play->beat,       play->beat_ticks,    play->played};
    uint64_t hash = hash_bytes(fight_hash(show->fight), place, sizeof place);
    hash = hash_bytes(hash, &reel_latest(&show->reel)->look, sizeof(LookState));
    hash = hash_bytes(hash, &play->director.shot, sizeof(Shot));
    return hash_bytes(hash, &show->score, sizeof show->score);
}

const Toy SUMO_TOY = {
    .name = "sumo",
    .help = "two jelly wrestlers in a fair fight, staged as a fight night",
    .actions = ACTIONS,
    .action_count = sizeof ACTIONS / sizeof *ACTIONS,
    .settings = SETTINGS,
    .setting_count = SETTING_COUNT,
    .demo = DEMO,
    .programme = "show",
    .memory = sizeof(Show) + (size_t)2 * FIGHT_MEMORY + LOOK_MEMORY + 1024,
    .create = create,
    .restart = restart,
    .act = act,
    .step = step,
    .touches = touches,
    .camera = camera,
    .frame = frame,
    .read = read_state,
    .hash = hash_state,
    .is_over = is_over,
};
