#include <stdlib.h>

#include "commands/commands.h"
#include "fail.h"
#include "files/text.h"
#include "film/performance.h"
#include "film/timeline.h"

int command_state(const Args *args) {
    Performance performance = performance_from(args, args->operands[0]);
    Timeline timeline = timeline_from(args, performance.take.duration);
    for (int item = 0; item < timeline.count; item++) {
        performance_seek(&performance, timeline_time(&timeline, item));
        text_print_json(stdout, performance_state(&performance));
        flush_stdout();
    }
    free(timeline.frames);
    performance_free(&performance);
    return 0;
}
