/* Three lines: the values of --frames, --fps and --shard. What is accepted is a rising list within the film. */
#include <string.h>

#include "film/timeline.h"
#include "fuzz.h"

static void parse(char *text, size_t size) {
    const double duration = 4;
    (void)size;
    Args args = {0};
    args.value[OPTION_FRAMES] = strsep(&text, "\n");
    args.value[OPTION_FPS] = strsep(&text, "\n");
    args.value[OPTION_SHARD] = strsep(&text, "\n");
    Timeline timeline = timeline_from(&args, duration);
    require(timeline.count > 0 && timeline.frames[0] >= 0);
    require(timeline_time(&timeline, timeline.count - 1) < duration);
    timeline_keep_shard(&timeline, &args);
    for (int i = 1; i < timeline.count; i++) require(timeline.frames[i - 1] < timeline.frames[i]);
    free(timeline.frames);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_survive_refusal(parse, data, size);
    return 0;
}
