#include <libavutil/log.h>
#include <stdio.h>

#include "commands/commands.h"
#include "fail.h"
#include "usage/help.h"

static int (*const RUN[COMMAND_COUNT])(const Args *) = {
    [COMMAND_RENDER] = command_render, [COMMAND_STATE] = command_state, [COMMAND_EXPORT] = command_export,
    [COMMAND_ENCODE] = command_encode, [COMMAND_DIFF] = command_diff,   [COMMAND_GOLDEN] = command_golden,
    [COMMAND_TALLY] = command_tally,   [COMMAND_BENCH] = command_bench,
};

int main(int argc, char **argv) {
    fail_watch();
    av_log_set_level(AV_LOG_QUIET); /* FFmpeg's errors come back as results, and are told once */
    Args args = args_parse(argc, argv);
    int status = 0;
    if (args_has(&args, OPTION_HELP))
        help_print(args.command);
    else if (args_has(&args, OPTION_VERSION))
        puts("gummy " GUMMY_VERSION);
    else
        status = RUN[args.command](&args);
    return finish_with(status);
}
