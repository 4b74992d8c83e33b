#include "film/stills.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"
#include "files/exr_file.h"
#include "files/png_file.h"
#include "parallel.h"

typedef struct {
    char *path, *stamp;
} Still;

/* The stamp holds no frame number or rate, so one instant gives the same file whichever way it was asked for. */
static Still still_for(const Stills *stills, int item) {
    const Timeline *timeline = &stills->shoot->timeline;
    double time = timeline_time(timeline, item), loop = stills->shoot->performance.take.loop;
    return (Still){sequence_name(stills->names, timeline->frames[item]),
                   format_text("settings %016" PRIx64 " t %.6f", stills->key, loop > 0 ? fmod(time, loop) : time)};
}

bool stamps_disagree(const char *a, const char *b) {
    const char *time = strrchr(a, ' ');
    return time && b[0] && strncmp(a, b, (size_t)(time - a)) != 0;
}

static void still_free(Still still) {
    free(still.path);
    free(still.stamp);
}

static bool png_has_stamp(const char *path, const char *stamp) {
    PngFile png;
    if (!png_file_peek(path, &png) || strcmp(png.stamp, stamp) != 0 || !png_file_read(path, &png)) return false;
    free(png.picture.rgba);
    return true;
}

static void strike_if_done(void *context, int item, int worker) {
    (void)worker;
    const Stills *stills = context;
    Still still = still_for(stills, item);
    if ((stills->format->kind == FORMAT_EXR ? exr_file_has_stamp : png_has_stamp)(still.path, still.stamp))
        stills->shoot->timeline.frames[item] = -1;
    still_free(still);
}

void stills_skip_existing(Stills *stills) {
    Timeline *timeline = &stills->shoot->timeline;
    parallel_for(stills->shoot->def.threads, timeline->count, strike_if_done, stills);
    int kept = 0;
    for (int item = 0; item < timeline->count; item++)
        if (timeline->frames[item] >= 0) timeline->frames[kept++] = timeline->frames[item];
    timeline->count = kept;
}

static void *write_still(void *context, int item, Image image) {
    const Stills *stills = context;
    Still still = still_for(stills, item);
    if (image.linear)
        exr_file_write(still.path, image.linear, shoot_size(stills->shoot), still.stamp);
    else
        png_file_write(still.path, image.rgba, shoot_size(stills->shoot), still.stamp);
    still_free(still);
    return NULL;
}

Sink stills_sink(Stills *stills) {
    return (Sink){stills, .linear = stills->format->kind == FORMAT_EXR, .pack = write_still};
}
