#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "describe/describe.h"
#include "toy.h"
#include "usage/table.h"

/* Bash parts `--quality=dr` and `colours=pa` at the sign. Whatever finds no word is completed as a file's name. */
static const char SCRIPT[] =
    "_gummy() {\n"
    "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} command= choices each\n"
    "    if [[ $word == = ]]; then\n"
    "        word= before==$before\n"
    "    elif [[ $before == = ]]; then\n"
    "        before==${COMP_WORDS[COMP_CWORD-2]}\n"
    "    fi\n"
    "    for each in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
    "        if [[ -z $command && -n $(_gummy_options \"$each\") ]]; then command=$each; fi\n"
    "    done\n"
    "    if choices=$(_gummy_values \"${before/#=--/--}\"); then\n"
    "        :\n"
    "    elif [[ $word == -* ]]; then\n"
    "        choices=$(_gummy_options \"$command\")\n"
    "    else\n"
    "        choices=$(_gummy_operands \"$command\")\n"
    "    fi\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n"
    "    if [[ ${COMPREPLY[0]-} == *= ]]; then compopt -o nospace 2>/dev/null || :; fi\n"
    "}\n\n"
    "complete -o default -F _gummy gummy";

static void start_cases(const char *function) { printf("%s() {\n    case $1 in\n", function); }
static void end_cases(void) { puts("    *) return 1 ;;\n    esac\n}\n"); }
static void end_case(void) { puts(" ;;"); }

static void put_options(void) {
    start_cases("_gummy_options");
    for (Command command = 0; command <= COMMAND_NONE; command++) {
        printf("    '%s') printf '%%s '", command == COMMAND_NONE ? "" : COMMANDS[command].name);
        for (Option option = 0; option < OPTION_COUNT; option++)
            if (command_accepts(command, option)) printf(" --%s", OPTIONS[option].name);
        end_case();
    }
    end_cases();
}

static void put_operands(void) {
    start_cases("_gummy_operands");
    printf("    '') echo");
    for (Command command = 0; command < COMMAND_COUNT; command++) printf(" %s", COMMANDS[command].name);
    end_case();
    for (Command command = 0; command < COMMAND_COUNT; command++) {
        if (!strstr(COMMANDS[command].operands, "TOY")) continue;
        printf("    %s) echo", COMMANDS[command].name);
        for (const Toy *const *toy = TOYS; *toy; toy++) printf(" %s", (*toy)->name);
        end_case();
    }
    end_cases();
}

/* Of `transparent|#rrggbb`, those that are typed as they stand. */
static void put_literal_choices(const char *choices) {
    while (*choices) {
        int length = (int)strcspn(choices, "|");
        if (islower((unsigned char)*choices)) printf(" %.*s", length, choices);
        choices += length + (choices[length] == '|');
    }
}

static bool is_first_of_its_name(const Toy *const *owner, const SettingDef *setting) {
    for (const Toy *const *toy = TOYS; toy < owner; toy++)
        for (int i = 0; i < (*toy)->setting_count; i++)
            if (strcmp((*toy)->settings[i].name, setting->name) == 0) return false;
    return true;
}

static void put_setting_name(const SettingDef *setting) { printf(" %s=", setting->name); }

static void put_setting_words(const SettingDef *setting) {
    printf("    =%s) echo", setting->name);
    for (const char *const *word = setting->parameter->words; word && *word; word++) printf(" %s", *word);
    end_case();
}

static void put_each_setting(void (*put)(const SettingDef *)) {
    for (const Toy *const *toy = TOYS; *toy; toy++)
        for (int i = 0; i < (*toy)->setting_count; i++)
            if (is_first_of_its_name(toy, &(*toy)->settings[i])) put(&(*toy)->settings[i]);
}

static void put_values(void) {
    start_cases("_gummy_values");
    for (const OptionEntry *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (!option->value) continue;
        printf("    --%s", option->name);
        if (option->letter) printf(" | -%c", option->letter);
        printf(") echo");
        put_literal_choices(option->value);
        if (option == &OPTIONS[OPTION_SET]) put_each_setting(put_setting_name);
        end_case();
    }
    put_each_setting(put_setting_words);
    end_cases();
}

void describe_for_bash(void) {
    puts("# Completion for gummy " GUMMY_VERSION ", made from its table of options.\n");
    put_options();
    put_operands();
    put_values();
    puts(SCRIPT);
}
