#include <stdio.h>

#include "commands/commands.h"
#include "fail.h"
#include "usage/help.h"

static int (*const RUN[COMMAND_COUNT])(const Args *) = {
    [COMMAND_DIFF] = command_diff,
};

int main(int argc, char **argv) {
    fail_on_signals();
    Args args = args_parse(argc, argv);
    int status = 0;
    if (args_has(&args, OPTION_HELP))
        help_print(args.command);
    else if (args_has(&args, OPTION_VERSION))
        puts("gummy " GUMMY_VERSION);
    else if (!RUN[args.command])
        fail("%s is not built yet", COMMANDS[args.command].name);
    else
        status = RUN[args.command](&args);
    flush_stdout();
    return status;
}
