/* An input to a toy, and the tables that say which inputs a toy takes. The parser, the writer and the help all read the
 * same tables. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_PARAMETERS = 4, MAX_COLOURS = 6, MAX_SETTINGS = 16 };

typedef enum {
    PARAMETER_NUMBER,
    PARAMETER_COUNT,   /* a whole number */
    PARAMETER_WORD,    /* one of `words` */
    PARAMETER_COLOURS, /* one of `words`, or `low` to `high` of #rrggbb with commas between */
    PARAMETER_SEED,    /* 32 bits, which no float holds; it is its action's only parameter, read by action_seed */
} ParameterKind;

typedef struct {
    const char *name; /* as the help shows it: `X`, `on|off` */
    ParameterKind kind;
    float low, high;          /* inclusive */
    const char *const *words; /* ends with NULL */
} Parameter;

typedef struct {
    const char *name, *help;
    int required; /* the parameters after these may be left out, all together */
    int count;
    const Parameter *parameters[MAX_PARAMETERS];
} ActionDef;

typedef struct {
    const char *name, *help;
    const char *initial; /* as it would be written */
    const Parameter *parameter;
} SettingDef;

/* What every toy takes. A toy numbers its own actions from ACTION_OWN. */
enum {
    ACTION_SET,
    ACTION_PRESS,
    ACTION_MOVE,
    ACTION_RELEASE,
    ACTION_RESET,
    ACTION_SPEED,
    ACTION_FADE,
    ACTION_CAMERA,
    ACTION_OWN,
};

typedef struct {
    double time;     /* seconds of film */
    int32_t line;    /* breaks ties between equal times */
    uint8_t kind;    /* ACTION_SET and so on */
    uint8_t setting; /* for ACTION_SET: a row of the toy's settings */
    uint8_t count;   /* of the values or the colours that were given */
    bool has_colours;
    union {
        float values[MAX_PARAMETERS];  /* a word is its place in the parameter's list */
        uint32_t colours[MAX_COLOURS]; /* sRGB 0xrrggbb */
    };
} Action;

/* A seed lies in the first two values, as its low and high 16 bits. */
static inline uint32_t action_seed(const Action *action) {
    return (uint32_t)action->values[0] | (uint32_t)action->values[1] << 16;
}

extern const ActionDef COMMON_ACTIONS[ACTION_OWN];

/* Parameters that toys share. A switch is 0 for off and 1 for on. */
extern const Parameter PARAMETER_X, PARAMETER_Y, PARAMETER_SWITCH, PARAMETER_SHARE, PARAMETER_COLOUR;
