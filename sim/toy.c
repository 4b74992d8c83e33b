#include "toy.h"

#include "bag/bag.h"
#include "bear/bear.h"
#include "sumo/sumo.h"
#include "text.h"

const Toy *const TOYS[] = {&BEAR_TOY, &BAG_TOY, &SUMO_TOY, NULL};

const Parameter PARAMETER_X = {"X", PARAMETER_NUMBER, -100, 100, NULL};
const Parameter PARAMETER_Y = {"Y", PARAMETER_NUMBER, -100, 100, NULL};
const Parameter PARAMETER_SWITCH = {"on|off", PARAMETER_WORD, 0, 0, (const char *const[]){"off", "on", NULL}};
const Parameter PARAMETER_SHARE = {"0..1", PARAMETER_NUMBER, 0, 1, NULL};
const Parameter PARAMETER_COLOUR = {"default|#rrggbb", PARAMETER_COLOURS, 1, 1, (const char *const[]){"default", NULL}};

static const Parameter FACTOR = {"F", PARAMETER_NUMBER, 0.01f, 8, NULL};
static const Parameter SECONDS = {"SECONDS", PARAMETER_NUMBER, 0, 3600, NULL};
static const Parameter YAW = {"YAW", PARAMETER_NUMBER, -36000, 36000, NULL};
static const Parameter PITCH = {"PITCH", PARAMETER_NUMBER, -90, 90, NULL};
static const Parameter ZOOM = {"ZOOM", PARAMETER_NUMBER, ORBIT_MIN_ZOOM, ORBIT_MAX_ZOOM, NULL};

const ActionDef COMMON_ACTIONS[ACTION_OWN] = {
    [ACTION_SET] = {"set", "change a setting: set NAME VALUE", 0, 0, {NULL}},
    [ACTION_PRESS] = {"press", "put a finger down", 2, 2, {&PARAMETER_X, &PARAMETER_Y}},
    [ACTION_MOVE] = {"move", "move the finger", 2, 2, {&PARAMETER_X, &PARAMETER_Y}},
    [ACTION_RELEASE] = {"release", "lift the finger", 0, 0, {NULL}},
    [ACTION_RESET] = {"reset", "start afresh, keeping the settings", 0, 0, {NULL}},
    [ACTION_SPEED] = {"speed", "run the world F times as fast as the film", 1, 1, {&FACTOR}},
    [ACTION_FADE] = {"fade", "ease back to the opening scene, to close a loop", 1, 1, {&SECONDS}},
    [ACTION_CAMERA] =
        {"camera", "cut or glide to this turn of the default view", 3, 4, {&YAW, &PITCH, &ZOOM, &SECONDS}},
};

const Toy *toy_find(const char *name) {
    const Toy *const *toy = TOYS;
    while (*toy && !span_is(span_of(name), (*toy)->name)) toy++;
    return *toy;
}

const ActionDef *toy_action(const Toy *toy, int kind) {
    if (kind < ACTION_OWN) return &COMMON_ACTIONS[kind];
    return kind - ACTION_OWN < toy->action_count ? &toy->actions[kind - ACTION_OWN] : NULL;
}
