#include "usage/help.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"
#include "toy.h"

enum { PAGE_WIDTH = 100, HELP_COLUMN = 30 };

/* The cursor stands at `column`, and every line starts at `indent`. */
static void print_wrapped(const char *text, int column, int indent) {
    bool fresh_line = true;
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (fresh_line ? column > indent : column + 1 + length > PAGE_WIDTH) {
            putchar('\n');
            column = 0;
            fresh_line = true;
        }
        column += printf("%*s%.*s", fresh_line ? indent - column : 1, "", length, text);
        fresh_line = false;
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}

static void print_row(int column, const char *help) {
    print_wrapped(help, column + 2 > HELP_COLUMN ? PAGE_WIDTH : column, HELP_COLUMN);
}

static void print_option(const OptionEntry *option) {
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
    column += printf("--%s", option->name);
    if (option->value) column += printf(" %s", option->value);
    print_row(column, option->help);
}

static void print_settings(const Toy *toy) {
    printf("\nSettings of %s, for --set:\n", toy->name);
    for (int i = 0; i < toy->setting_count; i++) {
        const SettingDef *setting = &toy->settings[i];
        char *help = format_text("%s (%s)", setting->help, setting->initial);
        print_row(printf("  %s=%s", setting->name, setting->parameter->name), help);
        free(help);
    }
}

static void print_example(const CommandEntry *command, int i) {
    const char *line = command->examples[i].line;
    printf("  # %s\n  gummy %s%s%s\n", command->examples[i].purpose, command->name, line[0] ? " " : "", line);
}

static void print_command(Command which) {
    const CommandEntry *command = &COMMANDS[which];
    printf("Usage: gummy %s %s%s[OPTIONS]\n\n%s.\n", command->name, command->operands, command->operands[0] ? " " : "",
           command->summary);
    print_wrapped(command->details, 0, 0);
    puts("\nOptions:");
    for (Option option = 0; option < OPTION_COUNT; option++)
        if (command_accepts(which, option)) print_option(&OPTIONS[option]);
    for (const Toy *const *toy = TOYS; *toy && command_accepts(which, OPTION_SET); toy++) print_settings(*toy);
    puts("\nExamples:");
    for (int i = 0; i < MAX_EXAMPLES && command->examples[i].line; i++) print_example(command, i);
}

static void print_overview(void) {
    printf("Usage: gummy COMMAND [OPTIONS]\n\n%s\n\nCommands:\n", PROGRAM_SUMMARY);
    for (Command command = 0; command < COMMAND_COUNT; command++)
        printf("  %-8s %s\n", COMMANDS[command].name, COMMANDS[command].summary);
    puts("\nToys:");
    for (const Toy *const *toy = TOYS; *toy; toy++) printf("  %-8s %s\n", (*toy)->name, (*toy)->help);
    puts("\nExamples:");
    print_example(&COMMANDS[COMMAND_RENDER], 0);
    print_example(&COMMANDS[COMMAND_RENDER], 1);
    print_example(&COMMANDS[COMMAND_DIFF], 0);
    puts("\ngummy COMMAND --help gives a command's options, and gummy --version the version.");
    printf("Exit status: %s\n", EXIT_STATUSES);
}

void help_print(Command command) {
    if (command == COMMAND_NONE)
        print_overview();
    else
        print_command(command);
}
