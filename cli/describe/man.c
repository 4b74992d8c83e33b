#include <stdio.h>
#include <stdlib.h>

#include "describe/describe.h"
#include "fail.h"
#include "toy.h"
#include "usage/table.h"

/* Left alone, roff would turn a minus into a hyphen and a quote into a curly one, and neither could be pasted. */
static void put_text(const char *text) {
    for (; *text; text++) {
        const char *escape = *text == '-' ? "\\-" : *text == '\'' ? "\\(aq" : *text == '\\' ? "\\e" : NULL;
        if (escape)
            fputs(escape, stdout);
        else
            putchar(*text);
    }
}

/* \& keeps a leading dot from being read as a request. */
static void put_line(const char *text, const char *ending) {
    fputs("\\&", stdout);
    put_text(text);
    puts(ending);
}

static void start_item(const char *bold) {
    fputs(".TP\n\\fB", stdout);
    put_text(bold);
    fputs("\\fR", stdout);
}

static void put_italic(const char *before, const char *text) {
    printf("%s\\fI", before);
    put_text(text);
    fputs("\\fR", stdout);
}

static void put_command(const CommandEntry *command) {
    printf(".SS gummy %s ", command->name);
    put_line(command->operands, "");
    put_line(command->summary, ".");
    put_line(command->details, "");
    for (int i = 0; i < MAX_EXAMPLES && command->examples[i].line; i++) {
        char *line = format_text("gummy %s %s", command->name, command->examples[i].line);
        start_item(line);
        putchar('\n');
        put_line(command->examples[i].purpose, "");
        free(line);
    }
}

static void put_option(Option which) {
    const OptionEntry *option = &OPTIONS[which];
    char *names =
        option->letter ? format_text("-%c, --%s", option->letter, option->name) : format_text("--%s", option->name);
    start_item(names);
    free(names);
    if (option->value) put_italic(" ", option->value);
    putchar('\n');
    put_line(option->help, ".");
    const char *before = "For";
    for (Command command = 0; command < COMMAND_COUNT; command++)
        if (command_accepts(command, which)) printf("%s %s", before, COMMANDS[command].name), before = ",";
    puts(".");
}

static void put_action(const ActionDef *action) {
    start_item(action->name);
    for (int i = 0; i < action->count; i++) put_italic(i == action->required ? " [" : " ", action->parameters[i]->name);
    puts(action->count > action->required ? "]" : "");
    put_line(action->help, "");
}

static void put_toy(const Toy *toy) {
    printf(".SS %s\n", toy->name);
    put_line(toy->help, "");
    puts(".PP\nIts settings, for \\-\\-set and in takes:");
    for (const SettingDef *setting = toy->settings; setting < toy->settings + toy->setting_count; setting++) {
        start_item(setting->name);
        put_italic("=", setting->parameter->name);
        putchar('\n');
        put_line(setting->help, "");
        printf("(%s)\n", setting->initial);
    }
    puts(".PP\nIts own actions:");
    for (int i = 0; i < toy->action_count; i++) put_action(&toy->actions[i]);
}

static void put_takes(void) {
    puts(".SH TAKES\nA take is a performance as text: a header, then lines of a time in seconds and an action.\n"
         "Points are fractions of the picture's centred square, from its top left.\n"
         ".PP\n.RS\n.EX\ngummy\\-take 1\ntoy bear\nseed 7\nduration 3\n0.5 poke 0.5 0.45\n1.0 pour 25\n.EE\n.RE\n"
         ".PP\nEvery toy has these actions:");
    for (int kind = 0; kind < ACTION_OWN; kind++) put_action(&COMMON_ACTIONS[kind]);
}

void describe_for_man(void) {
    puts(".TH GUMMY 1 \"\" \"gummy " GUMMY_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
         ".SH NAME\ngummy \\- simulate and film translucent candy\n"
         ".SH SYNOPSIS\n.B gummy\n.I COMMAND\n.RI [ OPTIONS ]\n.SH DESCRIPTION");
    put_line(PROGRAM_SUMMARY, "");
    puts(".SH COMMANDS");
    for (Command command = 0; command < COMMAND_COUNT; command++) put_command(&COMMANDS[command]);
    puts(".SH OPTIONS\nTheir order never matters. Defaults are in brackets.");
    for (Option option = 0; option < OPTION_COUNT; option++) put_option(option);
    put_takes();
    puts(".SH TOYS");
    for (const Toy *const *toy = TOYS; *toy; toy++) put_toy(*toy);
    puts(".SH EXIT STATUS");
    put_line(EXIT_STATUSES, "");
    puts(".SH FILES\nThese are in\n.I share/gummy\nunder the prefix that gummy was installed to, such as /usr.\n"
         ".TP\n.I docs/\nThe manual\n.TP\n.I examples/\nTakes to play and to copy\n"
         ".TP\n.I pages/\nThe toys for a web browser, if they were built");
}
