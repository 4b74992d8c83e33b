#include <stdlib.h>

#include "clock.h"
#include "commands/commands.h"
#include "fail.h"
#include "files/path.h"
#include "files/png_file.h"
#include "files/text.h"
#include "film/movie.h"
#include "film/stills.h"

typedef struct {
    const Args *args;
    const char *path;
    const Format *format;
    Shoot shoot;
    int skipped;
} Job;

static const char *output_path(const Args *args) {
    if (args_has(args, OPTION_OUTPUT)) return args->value[OPTION_OUTPUT];
    return args_has(args, OPTION_SHEET) ? "sheet.png" : args_has(args, OPTION_T) ? "frame.png" : "demo.mp4";
}

static void refuse_if_given(const Job *job, Option option, const char *reason) {
    if (args_has(job->args, option)) args_refuse(job->args, option, reason);
}

static void refuse_sequence_options(const Job *job) {
    const char *reason = "it needs a numbered sequence, such as -o 'frames/####.png'";
    refuse_if_given(job, OPTION_SHARD, reason);
    refuse_if_given(job, OPTION_SKIP_EXISTING, reason);
    if (sequence_is_unmistakable(sequence_of(job->path)))
        fail("-o %s: only PNG and EXR frames are numbered, and not with --t or --sheet", job->path);
}

static void refuse_film_options(const Job *job) {
    refuse_if_given(job, OPTION_CRF, "only MP4 and WebM take it");
    refuse_if_given(job, OPTION_SOUND, "a picture has no sound");
}

static bool is_dry(const Job *job) { return args_has(job->args, OPTION_DRY_RUN); }

static void render_sheet(Job *job) {
    if (job->format->kind != FORMAT_PNG) fail("-o %s: a contact sheet is a .png", job->path);
    refuse_sequence_options(job);
    refuse_film_options(job);
    output_check(job->path);
    if (is_dry(job)) return;
    Progress progress = progress_start(job->args, job->shoot.timeline.count, "frames");
    Size size;
    uint8_t *rgba = shoot_picture(&job->shoot, &progress, &size);
    png_file_write(job->path, rgba, size, NULL);
    free(rgba);
}

static Sequence still_names(const Job *job) {
    const Timeline *timeline = &job->shoot.timeline;
    Sequence names = sequence_of(job->path);
    if (timeline->frozen || (!names.length && timeline->count == 1)) {
        refuse_sequence_options(job);
        return (Sequence){.pattern = job->path};
    }
    if (!names.length) fail("-o %s: give --t for one frame, or put #### in the name for a sequence", job->path);
    char *folder = path_folder(job->path);
    output_make_folder(folder);
    free(folder);
    return names;
}

static void render_stills(Job *job) {
    Timeline *timeline = &job->shoot.timeline;
    refuse_film_options(job);
    timeline_keep_shard(timeline, job->args);
    Stills stills = {&job->shoot, job->format, still_names(job), shoot_key(&job->shoot)};
    int wanted = timeline->count;
    if (args_has(job->args, OPTION_SKIP_EXISTING)) stills_skip_existing(&stills);
    job->skipped = wanted - timeline->count;
    if (!timeline->count) return;
    char *first = sequence_name(stills.names, timeline->frames[0]);
    output_check(first);
    free(first);
    if (is_dry(job)) return;
    Progress progress = progress_start(job->args, timeline->count, "frames");
    shoot_run(&job->shoot, stills_sink(&stills), &progress);
}

static void *convert_picture(void *movie, int item, Image image) {
    (void)item;
    return movie_convert(movie, image.rgba);
}

static void add_picture(void *movie, int item, void *picture) {
    (void)item;
    movie_add(movie, picture);
}

static void play_unseen(Shoot *shoot, Movie *movie, Progress *progress) {
    for (int item = 0; item < shoot->timeline.count; item++) {
        double time = timeline_time(&shoot->timeline, item);
        performance_seek(&shoot->performance, time);
        movie_add_sound(movie, time - timeline_time(&shoot->timeline, 0));
        progress_step(progress);
    }
}

static void render_movie(Job *job) {
    Shoot *shoot = &job->shoot;
    refuse_sequence_options(job);
    if (!job->format->video) refuse_if_given(job, OPTION_T, "one instant has no sound; use --frames or --duration");
    MovieDef def = movie_def_from(job->args, job->path, &shoot->timeline, &shoot->performance);
    def.size = shoot_size(shoot);
    def.alpha = shoot->def.background == BACKGROUND_TRANSPARENT;
    format_check_size(job->format, def.size, "--size");
    if (def.alpha) format_check_alpha(job->format, "--background");
    if (is_dry(job)) {
        output_check(job->path);
        return;
    }
    Movie *movie = movie_open(&def);
    Progress progress = progress_start(job->args, shoot->timeline.count, "frames");
    if (job->format->video)
        shoot_run(shoot, (Sink){movie, .pack = convert_picture, .deliver = add_picture}, &progress);
    else
        play_unseen(shoot, movie, &progress);
    bool to_the_end = !job->format->video && !args_has(job->args, OPTION_FRAMES);
    if (def.soundtrack)
        performance_seek(&shoot->performance,
                         to_the_end ? shoot->performance.take.duration : timeline_end(&shoot->timeline));
    movie_close(movie);
}

static void report(const Job *job, double seconds) {
    const Shoot *shoot = &job->shoot;
    int count = shoot->timeline.count;
    json_t *result = json_pack("{sosisisisisisfsfsf}", "output", text_json(job->path), "frames", count + job->skipped,
                               "rendered", is_dry(job) ? 0 : count, "skipped", job->skipped, "width", shoot->def.width,
                               "height", shoot->def.height, "fps", av_q2d(shoot->timeline.rate), "duration",
                               shoot->performance.take.duration, "elapsed", seconds);
    char *what = job->format->kind == FORMAT_WAV ? format_text("the sound of %d frames", count)
                                                 : format_text("%d frame%s of %dx%d", count, count == 1 ? "" : "s",
                                                               shoot->def.width, shoot->def.height);
    char *skipped = job->skipped ? format_text(" (%d already there)", job->skipped) : format_text("%s", "");
    if (is_dry(job))
        print_result(job->args, result, "%s: would render %s%s", job->path, what, skipped);
    else
        print_result(job->args, result, "%s: %s in %.1f s%s", job->path, what, seconds, skipped);
    free(what);
    free(skipped);
}

int command_render(const Args *args) {
    double started = wall_seconds();
    Job job = {args, output_path(args), format_of(output_path(args)), .shoot = shoot_from(args)};
    if (args_has(args, OPTION_SHEET))
        render_sheet(&job);
    else if (job.format->muxer)
        render_movie(&job);
    else
        render_stills(&job);
    report(&job, wall_seconds() - started);
    shoot_free(&job.shoot);
    return 0;
}
