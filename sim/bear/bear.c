#include "bear/bear.h"

#include <string.h>

#include "bear/rules.h"

static const char DEMO[] = "gummy-take 1\n"
                           "toy bear\n"
                           "duration 4\n"
                           "0.0 drop\n"
                           "0.8 stream on\n"
                           "1.8 stream off\n"
                           "3.2 fade 0.8\n";

enum { POKE = ACTION_OWN, BITE, POUR, STREAM, FEED, SHAKE, DROP, EMPTY, CLEAR, TOOL };

static const Parameter BEARS = {"N", PARAMETER_COUNT, 0, 10000, NULL};
static const Parameter TOOLS = {"hand|bite", PARAMETER_WORD, 0, 0, (const char *const[]){"hand", "bite", NULL}};

static const ActionDef ACTIONS[] = {
    {"poke", "poke whatever is at this point", 2, 2, {&PARAMETER_X, &PARAMETER_Y}},
    {"bite", "bite whatever is at this point", 2, 2, {&PARAMETER_X, &PARAMETER_Y}},
    {"pour", "pour N small bears from the spout, or from this point", 1, 3, {&BEARS, &PARAMETER_X, &PARAMETER_Y}},
    {"stream", "pour 40 a second, until the jar is dry", 1, 1, {&PARAMETER_SWITCH}},
    {"feed", "feed the N nearest small bears to the big one", 1, 1, {&BEARS}},
    {"shake", "jolt the tray", 0, 0, {NULL}},
    {"drop", "lift the big bear and let it fall", 0, 0, {NULL}},
    {"empty", "tip the tray and sweep the small bears off", 0, 0, {NULL}},
    {"clear", "shrink the small bears away", 0, 0, {NULL}},
    {"tool", "choose what a press does", 1, 1, {&TOOLS}},
};

static const Parameter CANDY_COLOURS = {"rainbow|pastel|sour|#rrggbb,...", PARAMETER_COLOURS, 1, BEAR_BANDS,
                                        (const char *const[]){"rainbow", "pastel", "sour", NULL}};
static const Parameter CAP = {"1..200", PARAMETER_COUNT, 1, SMALL_CAP, NULL};

static const SettingDef SETTINGS[SETTING_COUNT] = {
    [SETTING_FIRMNESS] = {"firmness", "soft to firm", "0.5", &PARAMETER_SHARE},
    [SETTING_WOBBLE] = {"wobble", "how long a wobble lasts", "0.5", &PARAMETER_SHARE},
    [SETTING_COLOURS] = {"colours", "a preset, or 1 to 6 bands from the feet up", "rainbow", &CANDY_COLOURS},
    [SETTING_BACKDROP] = {"backdrop", "the wall's colour", "default", &PARAMETER_COLOUR},
    [SETTING_TRAY] = {"tray", "the tray's colour", "default", &PARAMETER_COLOUR},
    [SETTING_SUGAR] = {"sugar", "a sugar coating", "off", &PARAMETER_SWITCH},
    [SETTING_SHADOW_LOCK] = {"shadow-lock", "the rainbow shadow; off is plain physics", "on", &PARAMETER_SWITCH},
    [SETTING_SLEEP] = {"sleep", "skip whatever is at rest", "on", &PARAMETER_SWITCH},
    [SETTING_CAP] = {"cap", "the most small bears at once", "200", &CAP},
};

static const char *const STAGE_NAMES[STAGE_COUNT] = {"rules", "contacts", "pile", "jelly", "frame"};

static const float CLEAR_SECONDS = 0.55f;
static const float CLEARING_SHARE = 0.75f; /* of a fade; the rest is the big bear's alone */
enum { PLAY_STREAM = 0 };

static void *create(Arena *arena, ToyHost *host) {
    Bear *bear = ARENA_NEW(arena, Bear, 1);
    if (!bear) return NULL;
    bear->host = host;
    bear->big = big_create(arena, host->isa);
    bear->stage = stage_create(arena);
    bear->pile = coupling_create_pile(arena, bear->big, host->isa);
    for (int part = 0; part < BEAR_PARTS; part++)
        bear->moulds[part] = bear_small_mould(arena, host->isa, (BearPart)part);
    if (arena->full) return NULL;
    bear->bodies = pile_bodies(bear->pile);
    for (int stage = 0; stage < STAGE_COUNT; stage++) host->stages[stage].name = STAGE_NAMES[stage];
    return bear;
}

static void reset(Bear *bear) {
    big_reset(bear->big);
    pile_clear(bear->pile);
    memset(&bear->play, 0, sizeof bear->play);
    bear->play.jar.level = JAR_BEARS;
    bear->play.feeding.framed = bear->play.feeding.framed_before = 1;
    bear->play.tray.pose = bear->play.tray.before = affine_identity();
    bear->random = random_stream(bear->seed, PLAY_STREAM);
    bear->tapped_at = NEVER;
    bear->wobble_wait = 0;
}

static void restart(void *toy, uint32_t seed) {
    Bear *bear = toy;
    bear->seed = seed;
    bear->dress = (Dress){.to = bear_look_defaults(), .start = NEVER};
    big_set_firmness(bear->big, BIG_DEFAULT_FIRMNESS);
    big_set_wobble(bear->big, BIG_DEFAULT_WOBBLE);
    reset(bear);
}

static void set(Bear *bear, const Action *action) {
    float value = action->values[0];
    switch (action->setting) {
    case SETTING_FIRMNESS:
        bear->firmness = value;
        big_set_firmness(bear->big, value);
        break;
    case SETTING_WOBBLE:
        big_set_wobble(bear->big, value);
        break;
    case SETTING_SLEEP:
        bear->may_sleep = value > 0;
        break;
    case SETTING_CAP:
        bear->cap = (int)value;
        break;
    default:
        dress_change(&bear->dress, action);
    }
}

static void clear(Bear *bear, float seconds) {
    jar_stop(bear);
    smalls_clear(bear, seconds);
}

static void fade(Bear *bear, float seconds) {
    bear_hand_let_go(bear);
    clear(bear, seconds * CLEARING_SHARE);
    bear->play.fade_steps = bear->play.fade_length = max_i(steps_in(seconds), 1);
}

static void act(void *toy, const Action *action, const Camera *view) {
    Bear *bear = toy;
    const float *v = action->values;
    int biting = bear->play.hand.biting;
    Ray spot;
    switch (action->kind) {
    case ACTION_SET:
        set(bear, action);
        break;
    case ACTION_PRESS:
        bear_hand_press(bear, action, view);
        break;
    case ACTION_MOVE:
        bear_hand_move(bear, action, view);
        break;
    case ACTION_RELEASE:
        bear_hand_release(bear, action, view);
        break;
    case ACTION_RESET:
        reset(bear);
        bear->play.hand.biting = biting;
        break;
    case ACTION_FADE:
        fade(bear, v[0]);
        break;
    case POKE:
        bear_hand_poke(bear, camera_ray(view, v[0], v[1]));
        break;
    case BITE:
        bear_hand_bite(bear, camera_ray(view, v[0], v[1]));
        break;
    case POUR:
        spot = camera_ray(view, v[1], v[2]);
        jar_pour(bear, (int)v[0], action->count > 1 ? &spot : NULL);
        break;
    case STREAM:
        jar_stream(bear, v[0] > 0);
        break;
    case FEED:
        feed_nearest(bear, (int)v[0]);
        break;
    case SHAKE:
        tray_shake(bear);
        break;
    case DROP:
        bear_hand_drop(bear);
        break;
    case EMPTY:
        tray_empty(bear, view);
        break;
    case CLEAR:
        clear(bear, CLEAR_SECONDS);
        break;
    case TOOL:
        bear->play.hand.biting = v[0] > 0;
        break;
    default:
        break;
    }
}

static void fade_step(Bear *bear) {
    Play *play = &bear->play;
    if (!play->fade_length) return;
    if (!play->fade_steps) {
        play->fade_length = 0;
        big_set_calm(bear->big, 0);
        return;
    }
    play->jar.level += (JAR_BEARS - play->jar.level) / (float)play->fade_steps;
    play->fade_steps--;
    big_set_calm(bear->big, 1 - (float)play->fade_steps / (float)play->fade_length);
}

static void step(void *toy) {
    Bear *bear = toy;
    stopwatch_start(bear->host);
    fade_step(bear);
    tray_step(bear);
    jar_step(bear);
    stopwatch_lap(bear->host, STAGE_RULES);
    coupling_step(bear->pile, bear->big, bear->play.tray.pose, bear->may_sleep, bear->host);
    news_step(bear);
    feed_step(bear);
    smalls_step(bear);
    burial_step(bear);
    stopwatch_lap(bear->host, STAGE_RULES);
}

const Toy BEAR_TOY = {
    .name = "bear",
    .help = "a giant rainbow gummy bear under a rain of small ones",
    .actions = ACTIONS,
    .action_count = sizeof ACTIONS / sizeof *ACTIONS,
    .settings = SETTINGS,
    .setting_count = SETTING_COUNT,
    .demo = DEMO,
    .memory = BIG_MEMORY + BEAR_PARTS * BEAR_SMALL_MEMORY + PILE_MEMORY + ((size_t)4 << 20),
    .create = create,
    .restart = restart,
    .act = act,
    .step = step,
    .touches = bear_hand_touches,
    .camera = draw_camera,
    .frame = draw_frame,
    .read = bear_read,
    .hash = bear_hash,
};
