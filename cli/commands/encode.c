#include <stdlib.h>

#include "clock.h"
#include "commands/commands.h"
#include "fail.h"
#include "files/path.h"
#include "files/png_file.h"
#include "files/sequence.h"
#include "files/text.h"
#include "film/movie.h"
#include "film/pipeline.h"
#include "film/stills.h"

typedef struct {
    Sequence names;
    Performance performance;
    Timeline timeline;
    MovieDef def;
    Movie *movie;
    Progress progress;
    uint8_t *pictures[PIPELINE_MAX_THREADS];
} Job;

static Timeline frames_at_hand(const Args *args, const Job *job) {
    int first = 0, last = 0;
    if (!sequence_find(job->names, &first, &last)) fail("there are no frames named like %s", job->names.pattern);
    return args_has(args, OPTION_DURATION) ? timeline_from(args, job->performance.take.duration)
                                           : timeline_over(args, first, last);
}

/* The first item's size is the film's. The caller frees any pixels. */
static PngFile read_frame(const Job *job, int item, bool (*read)(const char *, PngFile *)) {
    int frame = job->timeline.frames[item];
    char *path = sequence_name(job->names, frame);
    PngFile png;
    if (!path_exists(path)) fail("frame %d is missing: there is no %s", frame, path);
    if (!read(path, &png)) fail("cannot read frame %d, %s: %s", frame, path, png.problem);
    Size size = png.picture.size, film = job->def.size;
    if (film.width && !size_equal(size, film))
        fail("frame %d, %s, is %dx%d, but frame %d is %dx%d", frame, path, size.width, size.height,
             job->timeline.frames[0], film.width, film.height);
    if (job->movie && !job->def.alpha && picture_has_alpha(&png.picture))
        fail("frame %d, %s, is transparent, but frame %d is not", frame, path, job->timeline.frames[0]);
    free(path);
    return png;
}

static void survey_frames(Job *job) {
    PngFile first = read_frame(job, 0, png_file_read);
    job->def.size = first.picture.size;
    job->def.alpha = picture_has_alpha(&first.picture);
    free(first.picture.rgba);
    int stranger = 0;
    for (int item = 1; item < job->timeline.count; item++) {
        PngFile png = read_frame(job, item, png_file_peek);
        if (!stranger && stamps_disagree(first.stamp, png.stamp)) stranger = job->timeline.frames[item];
    }
    char *path = sequence_name(job->names, job->timeline.frames[0]);
    format_check_size(job->def.format, job->def.size, path);
    if (job->def.alpha) format_check_alpha(job->def.format, path);
    free(path);
    if (stranger)
        note("warning: frame %d was rendered with other settings than frame %d", stranger, job->timeline.frames[0]);
}

static void play_sound(void *context, int item, int station) {
    (void)station;
    Job *job = context;
    if (job->def.soundtrack) performance_seek(&job->performance, timeline_time(&job->timeline, item));
}

static void read_picture(void *context, int item, int station, int worker) {
    (void)station;
    Job *job = context;
    Picture picture = read_frame(job, item, png_file_read).picture;
    job->pictures[worker] = picture_narrow(&picture);
    free(picture.rgba);
}

static void *convert_picture(void *context, int item, int worker) {
    (void)item;
    const Job *job = context;
    AVFrame *converted = movie_convert(job->movie, job->pictures[worker]);
    free(job->pictures[worker]);
    return converted;
}

static void add_picture(void *context, int item, void *picture) {
    (void)item;
    Job *job = context;
    movie_add(job->movie, picture);
    progress_step(&job->progress);
}

static void report(const Args *args, const Job *job) {
    const Timeline *timeline = &job->timeline;
    double seconds = wall_seconds() - job->progress.started, fps = av_q2d(timeline->rate);
    int first = timeline->frames[0], last = timeline->frames[timeline->count - 1];
    json_t *result = json_pack("{sosisisisisisfsf}", "output", text_json(job->def.path), "frames", timeline->count,
                               "first", first, "last", last, "width", job->def.size.width, "height",
                               job->def.size.height, "fps", fps, "elapsed", seconds);
    print_result(args, result, "%s: frames %d to %d at %g a second, in %.1f s", job->def.path, first, last, fps,
                 seconds);
}

int command_encode(const Args *args) {
    const char *pattern = args->operands[0], *path = args->value[OPTION_OUTPUT];
    if (!path) fail("encode needs -o and the name of the film");
    if (!format_of(path)->video) fail("-o %s: the name must end with .mp4, .webm, .gif or .mkv", path);
    if (!path_ends_with(pattern, ".png")) fail("%s: encode reads PNG frames", pattern);
    Job job = {sequence_of(pattern), .performance = performance_from(args, NULL)};
    if (!job.names.length) fail("%s: the name needs #### or %%04d where the frame's number is", pattern);
    job.timeline = frames_at_hand(args, &job);
    job.def = movie_def_from(args, path, &job.timeline, &job.performance);
    survey_frames(&job);
    int threads = pipeline_threads(args_threads(args), size_area(job.def.size) * 4);
    job.movie = movie_open(&job.def);
    job.progress = progress_start(args, job.timeline.count, "frames");
    pipeline_run(&(Pipeline){job.timeline.count, threads, threads, &job, play_sound, read_picture, convert_picture,
                             add_picture});
    if (job.def.soundtrack) performance_seek(&job.performance, timeline_end(&job.timeline));
    movie_close(job.movie);
    report(args, &job);
    performance_free(&job.performance);
    free(job.timeline.frames);
    return 0;
}
