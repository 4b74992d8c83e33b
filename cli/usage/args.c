#include "usage/args.h"

#include <getopt.h>
#include <inttypes.h>
#include <libavutil/cpu.h>
#include <string.h>
#include <strings.h>

#include "fail.h"
#include "render.h"
#include "usage/scan.h"

enum { OPERAND_CODE = 1, FIRST_OPTION_CODE = 256 };

/* What getopt_long reads. */
typedef struct {
    struct option words[OPTION_COUNT + 1];
    char letters[2 * OPTION_COUNT + 3];
} Grammar;

static int code_of(Option option) {
    return OPTIONS[option].letter ? OPTIONS[option].letter : FIRST_OPTION_CODE + (int)option;
}

static Option option_of(int code) {
    Option option = 0;
    while (option < OPTION_COUNT && code_of(option) != code) option++;
    return option;
}

static Grammar grammar_from_table(void) {
    Grammar grammar = {.letters = "-:"}; /* operands come back in place, and a missing value as a colon */
    char *letter = grammar.letters + strlen(grammar.letters);
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const OptionEntry *entry = &OPTIONS[option];
        grammar.words[option] =
            (struct option){entry->name, entry->value ? required_argument : no_argument, NULL, code_of(option)};
        if (entry->letter) *letter++ = entry->letter;
        if (entry->letter && entry->value) *letter++ = ':';
    }
    return grammar;
}

static Command command_named(const char *name) {
    for (Command command = 0; command < COMMAND_COUNT; command++)
        if (strcmp(COMMANDS[command].name, name) == 0) return command;
    fail("unknown command '%s'; gummy --help lists them", name);
}

static void add_operand(Args *args, const char *word) {
    if (args->command == COMMAND_NONE) {
        if (strcmp(word, OPTIONS[OPTION_HELP].name) == 0)
            args->value[OPTION_HELP] = "";
        else
            args->command = command_named(word);
        return;
    }
    const CommandEntry *command = &COMMANDS[args->command];
    int at = 0;
    while (at < command->most_operands && args->operands[at]) at++;
    if (at == command->most_operands)
        fail("unexpected '%s'; the usage is: gummy %s %s", word, command->name, command->operands);
    args->operands[at] = word;
}

static void add_set(Args *args, const char *value) {
    size_t name_length = strcspn(value, "=") + 1;
    for (int i = 0; i < args->set_count; i++) {
        if (strcmp(args->sets[i], value) == 0) return;
        if (strncasecmp(args->sets[i], value, name_length) == 0)
            fail("--set %s contradicts --set %s", value, args->sets[i]);
    }
    if (args->set_count == MAX_SETS) fail("--set is given more than %d times", MAX_SETS);
    int at = args->set_count++;
    for (; at > 0 && strcasecmp(args->sets[at - 1], value) > 0; at--) args->sets[at] = args->sets[at - 1];
    args->sets[at] = value;
}

/* Order never matters, so a later value cannot win over an earlier one. */
static void add_option(Args *args, Option option, const char *value) {
    const char *earlier = args->value[option];
    if (OPTIONS[option].value && !value[0]) fail("--%s needs a value: %s", OPTIONS[option].name, OPTIONS[option].value);
    if (option == OPTION_SET)
        add_set(args, value);
    else if (earlier && strcmp(earlier, value) != 0)
        fail("--%s is given twice, as '%s' and as '%s'", OPTIONS[option].name, earlier, value);
    args->value[option] = value;
}

/* getopt_long accepts abbreviations, but a script that used one would break when a new option came to share it. */
static void refuse_abbreviation(const char *word, Option option) {
    int length = (int)strcspn(word, "=");
    if (word[1] == '-' && length != 2 + (int)strlen(OPTIONS[option].name))
        fail("unknown option '%.*s'; did you mean --%s?", length, word, OPTIONS[option].name);
}

static _Noreturn void refuse_word(const char *word, int code) {
    Option option = option_of(optopt);
    if (option == OPTION_COUNT) fail("unknown option '%s'; gummy COMMAND --help lists them", word);
    if (code == ':') fail("%s needs a value: %s", word, OPTIONS[option].value);
    fail("--%s takes no value", OPTIONS[option].name);
}

static void check_against_command(const Args *args) {
    if (args->command == COMMAND_NONE) fail("no command given; gummy --help lists them");
    const CommandEntry *command = &COMMANDS[args->command];
    for (Option option = 0; option < OPTION_COUNT; option++)
        if (args_has(args, option) && !command_accepts(args->command, option))
            fail("--%s is not an option of %s; see gummy %s --help", OPTIONS[option].name, command->name,
                 command->name);
    if (command->least_operands && !args->operands[command->least_operands - 1])
        fail("too few arguments; the usage is: gummy %s %s", command->name, command->operands);
    args_threads(args); /* a command may accept these two and have no use for them */
    args_isa(args);
}

Args args_parse(int count, char **words) {
    Args args = {.command = COMMAND_NONE};
    Grammar grammar = grammar_from_table();
    optind = 0; /* starts getopt afresh */
    for (;;) {
        const char *word = words[optind ? optind : 1];
        int code = getopt_long(count, words, grammar.letters, grammar.words, NULL);
        if (code == -1) break;
        if (code == OPERAND_CODE) {
            add_operand(&args, word);
            continue;
        }
        Option option = option_of(code);
        if (option == OPTION_COUNT) refuse_word(word, code);
        refuse_abbreviation(word, option);
        add_option(&args, option, optarg ? optarg : "");
    }
    for (int i = optind; i < count; i++) add_operand(&args, words[i]);
    if (!args_has(&args, OPTION_HELP) && !args_has(&args, OPTION_VERSION)) check_against_command(&args);
    return args;
}

void args_refuse(const Args *args, Option option, const char *reason) {
    fail("--%s%s%s: %s", OPTIONS[option].name, OPTIONS[option].value ? " " : "", args->value[option], reason);
}

void args_exclude(const Args *args, Option option, Option other) {
    if (args_has(args, option) && args_has(args, other))
        fail("--%s cannot go with --%s", OPTIONS[option].name, OPTIONS[other].name);
}

int64_t args_integer(const Args *args, Option option, int64_t low, int64_t high, int64_t otherwise) {
    const char *at = args->value[option];
    int64_t value = otherwise;
    if (at && !(scan_integer(&at, &value) && scan_end(&at) && value >= low && value <= high))
        args_refuse(args, option, format_text("expected a whole number from %" PRId64 " to %" PRId64, low, high));
    return value;
}

double args_number(const Args *args, Option option, double low, double high, double otherwise) {
    const char *at = args->value[option];
    double value = otherwise;
    if (at && !(scan_number(&at, &value) && scan_end(&at) && value >= low && value <= high))
        args_refuse(args, option, format_text("expected a number from %g to %g", low, high));
    return value;
}

int args_choice(const Args *args, Option option, int otherwise) {
    const char *value = args->value[option], *choice = OPTIONS[option].value;
    if (!value) return otherwise;
    for (int place = 0; *choice; place++) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(value) && strncasecmp(choice, value, length) == 0) return place;
        choice += length + (choice[length] == '|');
    }
    args_refuse(args, option, format_text("expected one of %s", OPTIONS[option].value));
}

Size args_size(const Args *args, Option option, int limit, const char *units, Size otherwise) {
    const char *at = args->value[option];
    if (!at) return otherwise;
    int64_t width = 0;
    bool read = scan_integer(&at, &width);
    int64_t height = width;
    if (!read || (scan_mark(&at, 'x') && !scan_integer(&at, &height)) || !scan_end(&at))
        args_refuse(args, option, format_text("expected whole numbers, as %s", OPTIONS[option].value));
    if (width < 1 || height < 1 || width > limit || height > limit)
        args_refuse(args, option, format_text("a side must be from 1 to %d %s", limit, units));
    return (Size){(int)width, (int)height};
}

int args_threads(const Args *args) {
    return (int)args_integer(args, OPTION_THREADS, 1, RENDER_MAX_THREADS, min_i(av_cpu_count(), RENDER_MAX_THREADS));
}

Isa args_isa(const Args *args) {
    enum { AUTO, BASELINE };
    return args_choice(args, OPTION_ISA, AUTO) == BASELINE ? ISA_BASELINE : isa_best();
}
