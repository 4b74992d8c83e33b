#include "bag/bag.h"

#include <string.h>

#include "bag/rules.h"

/* The cherry bear's paw is pulled until its feet peel off the table; then it is swung back and flicked. */
static const char DEMO[] = "gummy-take 1\n"
                           "toy bag\n"
                           "duration 4\n"
                           "0 set hops off\n"
                           "0.2 camera 0 0 0.88 0.55\n"
                           "0.75 press 0.175 0.55\n"
                           "0.80 move 0.165 0.535\n0.85 move 0.15 0.515\n0.90 move 0.135 0.495\n0.95 move 0.12 0.475\n"
                           "1.00 move 0.11 0.46\n1.05 move 0.10 0.45\n1.10 move 0.095 0.44\n1.15 move 0.09 0.435\n"
                           "1.30 move 0.10 0.40\n1.35 move 0.12 0.37\n1.40 move 0.14 0.35\n1.45 move 0.15 0.34\n"
                           "1.65 move 0.17 0.345\n1.675 move 0.21 0.35\n1.70 move 0.26 0.355\n1.725 move 0.32 0.36\n"
                           "1.725 release\n"
                           "1.9 camera 0 4 1.02 1.6\n";

enum { POUR = ACTION_OWN, STREAM };
enum { BEARS, COLOURS, WOBBLE, FIRMNESS, HOPS, SUGAR, BACKDROP, TRAY, STILL, FLAT, SLEEP, CAP, SETTING_COUNT };

static const Parameter HANDFUL = {"N", PARAMETER_COUNT, 0, 10000, NULL};
static const Parameter CROWD = {"1..48", PARAMETER_COUNT, 1, SQUISH_BODIES, NULL};
static const Parameter FLAVOURS = {"cherry|orange|lemon|lime|grape|mixed|#rrggbb,...", PARAMETER_COLOURS, 1,
                                   MAX_COLOURS,
                                   (const char *const[]){"cherry", "orange", "lemon", "lime", "grape", "mixed", NULL}};

static const ActionDef ACTIONS[] = {
    {"pour", "pour N more bears, up to 48 in all", 1, 1, {&HANDFUL}},
    {"stream", "pour 10 a second, until the bag is empty", 1, 1, {&PARAMETER_SWITCH}},
};

static const SettingDef SETTINGS[SETTING_COUNT] = {
    [BEARS] = {"bears", "start afresh with this many", "4", &CROWD},
    [COLOURS] = {"colours", "a flavour, or 1 to 6 colours that the bears take in turn", "mixed", &FLAVOURS},
    [WOBBLE] = {"wobble", "how long a wobble lasts", "0.5", &PARAMETER_SHARE},
    [FIRMNESS] = {"firmness", "soft to firm", "0.5", &PARAMETER_SHARE},
    [HOPS] = {"hops", "an idle bear hops now and then", "on", &PARAMETER_SWITCH},
    [SUGAR] = {"sugar", "a fine sugar grain", "on", &PARAMETER_SWITCH},
    [BACKDROP] = {"backdrop", "the wall's colour", "default", &PARAMETER_COLOUR},
    [TRAY] = {"tray", "the table's colour", "default", &PARAMETER_COLOUR},
    [STILL] = {"still", "freeze the solver", "off", &PARAMETER_SWITCH},
    [FLAT] = {"flat", "no refraction", "off", &PARAMETER_SWITCH},
    [SLEEP] = {"sleep", "skip whatever is at rest", "on", &PARAMETER_SWITCH},
    [CAP] = {"cap", "pouring stops at this many", "48", &CROWD},
};

static const char *const STAGE_NAMES[BAG_STAGE_COUNT] = {"rules", "contacts", "solver", "skin"};

static void *create(Arena *arena, ToyHost *host) {
    Bag *bag = ARENA_NEW(arena, Bag, 1);
    if (!bag) return NULL;
    bag->host = host;
    bag->bears = bag_bears_create(arena, host->isa);
    if (!bag->bears) return NULL;
    bag->squish = squish_create(arena, &(SquishDef){bag_bears_mould(bag->bears), TABLE_RIM_RADIUS, TABLE_RIM_HEIGHT,
                                                    TABLE_RIM_THICKNESS, SUBSTEPS, host->isa});
    bag_table_make(&bag->table, arena);
    for (int stage = 0; stage < BAG_STAGE_COUNT; stage++) host->stages[stage].name = STAGE_NAMES[stage];
    return arena->full ? NULL : bag;
}

static void reset(Bag *bag) {
    squish_clear(bag->squish);
    bag->play = (BagPlay){.hand.body = -1, .hop.body = -1};
    bag->random = random_stream(bag->seed, 0);
    bag_lay_opening(bag);
    bag->play.framed = bag->play.framed_before = bag_framing(bag);
    bag_hop_rest(bag);
}

static void restart(void *toy, uint32_t seed) {
    Bag *bag = toy;
    bag->seed = seed;
    bag->rules = (BagRules){0};
    reset(bag);
}

static void set_rule(Bag *bag, int setting, float value) {
    BagRules *rules = &bag->rules;
    if (setting == WOBBLE) rules->feel.wobble = value;
    if (setting == FIRMNESS) rules->feel.firmness = value;
    if (setting == WOBBLE || setting == FIRMNESS) squish_set_feel(bag->squish, rules->feel);
    if (setting == BEARS) rules->bears = (int)value, reset(bag);
    if (setting == HOPS) rules->hops = value > 0, bag_hop_rest(bag);
    if (setting == STILL) rules->still = value > 0;
    if (setting == SLEEP) rules->sleep = value > 0;
    if (setting == CAP) rules->cap = (int)value;
}

static void set(Bag *bag, const Action *action) {
    const uint32_t *colours = action->has_colours ? action->colours : NULL;
    float value = colours ? 0 : action->values[0];
    if (action->setting == COLOURS)
        bag_recolour(bag, colours ? bag_colours_showing(colours, action->count) : bag_colours_of((BagFlavour)value),
                     action->time);
    if (action->setting == BACKDROP) bag->look.wall = bag_wall_showing(colours);
    if (action->setting == TRAY) bag->look.table = bag_table_showing(colours);
    if (action->setting == SUGAR) bag->look.sugar = value > 0;
    if (action->setting == FLAT) bag->look.flat = value > 0;
    set_rule(bag, action->setting, value);
}

static void fade(Bag *bag, float seconds) {
    bag_release(bag, false);
    bag->play.owed = bag->play.streaming = 0;
    bag->play.fade = fade_lasting(max_i(steps_in(seconds), 1));
}

static void act(void *toy, const Action *action, const Camera *view) {
    Bag *bag = toy;
    const float *v = action->values;
    if (action->kind == ACTION_SET) set(bag, action);
    if (action->kind == ACTION_PRESS) bag_press(bag, camera_ray(view, v[0], v[1]));
    if (action->kind == ACTION_MOVE) bag_move(bag, camera_ray(view, v[0], v[1]), view);
    if (action->kind == ACTION_RELEASE) bag_release(bag, true);
    if (action->kind == ACTION_RESET) reset(bag);
    if (action->kind == ACTION_FADE) fade(bag, v[0]);
    if (action->kind == POUR) bag_pour(bag, (int)v[0]);
    if (action->kind == STREAM) bag->play.streaming = v[0] > 0;
}

/* Returns whether the opening scene is back, and waits for the fade to end. The camera glides in meanwhile. */
static bool waits_in_fade(Bag *bag) {
    BagPlay *play = &bag->play;
    FadeStage stage = fade_count_down(&play->fade, BAG_FADE_TURN);
    if (stage == FADE_PLAYS) return false;
    BagPlay was = *play;
    if (stage == FADE_RESETS) reset(bag);
    play->fade = was.fade, play->framed_before = was.framed;
    float left = (float)was.fade.left;
    play->framed = lerp_f(bag_framing(bag), was.framed, square_f(left / (left + 1)));
    return true;
}

static void step(void *toy) {
    Bag *bag = toy;
    bag->play.framed_before = bag->play.framed;
    if (waits_in_fade(bag) || bag->rules.still) return;
    stopwatch_start(bag->host);
    bag_pour_step(bag);
    bag_hand_step(bag);
    bag_hop_step(bag);
    bag_fence_step(bag);
    stopwatch_lap(bag->host, BAG_STAGE_RULES);
    squish_find_contacts(bag->squish);
    stopwatch_lap(bag->host, BAG_STAGE_CONTACTS);
    squish_advance(bag->squish, bag->rules.sleep);
    stopwatch_lap(bag->host, BAG_STAGE_SOLVER);
    bag_news_step(bag);
    bag_framing_step(bag);
    stopwatch_lap(bag->host, BAG_STAGE_RULES);
}

static bool touches(const void *toy, Ray ray) { return squish_pick(((const Bag *)toy)->squish, ray).body >= 0; }

static int read_state(const void *toy, Reading *readings) {
    const Bag *bag = toy;
    int count = squish_count(bag->squish), awake = 0;
    float energy = 0, volume = 0, fastest = 0;
    for (int body = 0; body < count; body++) {
        const SquishBody *state = squish_body(bag->squish, body);
        awake += !state->asleep;
        energy += bag_bears_mould(bag->bears)->volume * square_f(state->speed) / 2;
        volume += state->volume;
        fastest = max_f(fastest, vec3_length(state->velocity));
    }
    const Reading all[] = {
        {"kineticEnergy", READING_NUMBER, .value = energy},
        {"volumeRatio", READING_NUMBER, .value = volume / (float)count},
        {"asleep", READING_FLAG, .value = !awake},
        {"bears", READING_COUNT, .value = count},
        {"awake", READING_COUNT, .value = awake},
        {"topSpeed", READING_NUMBER, .value = fastest},
        {"held", READING_FLAG, .value = bag->play.hand.body >= 0},
        {"hops", READING_COUNT, .value = bag->play.hops},
        {"bag", READING_NUMBER, .value = 1 - (float)count / SQUISH_BODIES},
    };
    memcpy(readings, all, sizeof all);
    return sizeof all / sizeof *all;
}

static uint64_t hash_state(const void *toy) {
    const Bag *bag = toy;
    uint64_t hash = hash_bytes(squish_hash(bag->squish, bag->random.state), &bag->rules, sizeof bag->rules);
    return hash_bytes(hash, &bag->play, sizeof bag->play);
}

const Toy BAG_TOY = {
    .name = "bag",
    .help = "a bag of gummy bears on a light table, every one fully soft",
    .actions = ACTIONS,
    .action_count = sizeof ACTIONS / sizeof *ACTIONS,
    .settings = SETTINGS,
    .setting_count = SETTING_COUNT,
    .demo = DEMO,
    .memory = BAG_BEARS_MEMORY + SQUISH_MEMORY + ((size_t)1 << 20),
    .create = create,
    .restart = restart,
    .act = act,
    .step = step,
    .touches = touches,
    .camera = bag_draw_camera,
    .frame = bag_draw_frame,
    .read = read_state,
    .hash = hash_state,
};
