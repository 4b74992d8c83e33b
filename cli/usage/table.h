/* Every command and option, as data. Parsing, the help, the man page and the completion all read these tables. */
#pragma once

#include <stdbool.h>

typedef enum {
    COMMAND_RENDER,
    COMMAND_STATE,
    COMMAND_EXPORT,
    COMMAND_ENCODE,
    COMMAND_DIFF,
    COMMAND_GOLDEN,
    COMMAND_TALLY,
    COMMAND_BENCH,
    COMMAND_COUNT,
    COMMAND_NONE = COMMAND_COUNT,
} Command;

/* In the order of the help. */
typedef enum {
    OPTION_OUTPUT,
    OPTION_T,
    OPTION_TAKE,
    OPTION_MATCHES,
    OPTION_SEED,
    OPTION_SET,
    OPTION_DURATION,
    OPTION_FPS,
    OPTION_FRAMES,
    OPTION_SIZE,
    OPTION_CAMERA,
    OPTION_QUALITY,
    OPTION_SAMPLES,
    OPTION_PASS,
    OPTION_BACKGROUND,
    OPTION_CRF,
    OPTION_SOUND,
    OPTION_NO_SOUND,
    OPTION_SHEET,
    OPTION_SHARD,
    OPTION_SKIP_EXISTING,
    OPTION_DRY_RUN,
    OPTION_UPDATE,
    OPTION_MAX_PIXELS,
    OPTION_METRIC,
    OPTION_THRESHOLD,
    OPTION_MASK,
    OPTION_REPORT,
    OPTION_JUNIT,
    OPTION_THREADS,
    OPTION_ISA,
    OPTION_QUIET,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} Option;

enum { MAX_EXAMPLES = 6 };

typedef struct {
    const char *name, *operands;
    int least_operands, most_operands;
    const char *summary; /* one line */
    const char *details; /* a paragraph */
    struct {
        const char *line, *purpose;
    } examples[MAX_EXAMPLES];
} CommandEntry;

typedef struct {
    const char *name;
    const char *value; /* what it takes, or NULL for a switch; bars part its alternatives */
    unsigned commands; /* a bit for each that accepts it */
    char letter;       /* its short form, or 0 */
    const char *help;
} OptionEntry;

extern const char PROGRAM_SUMMARY[], EXIT_STATUSES[];
extern const CommandEntry COMMANDS[COMMAND_COUNT];
extern const OptionEntry OPTIONS[OPTION_COUNT];

static inline bool command_accepts(Command command, Option option) { return OPTIONS[option].commands >> command & 1; }
