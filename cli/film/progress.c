#include "film/progress.h"

#include <math.h>
#include <stdarg.h>
#include <unistd.h>

#include "clock.h"
#include "fail.h"
#include "files/text.h"

enum { BAR_WIDTH = 28, LOG_LINES = 10 };

static const double REDRAW_SECONDS = 0.1;

static double seconds_left(const Progress *progress, double done, double now) {
    double pace = done > progress->first_done ? (now - progress->first_time) / (done - progress->first_done)
                                              : (now - progress->started) / done;
    return pace * (progress->total - done);
}

static void print_words(const Progress *progress, double done, double now) {
    fprintf(stderr, "%3d%%  %d/%d %s", (int)(100 * done / progress->total), progress->done, progress->total,
            progress->units);
    if (done == 0) return;
    int left = (int)ceil(seconds_left(progress, done, now));
    if (left >= 3600)
        fprintf(stderr, ", %d:%02d:%02d left", left / 3600, left / 60 % 60, left % 60);
    else
        fprintf(stderr, ", %d:%02d left", left / 60, left % 60);
}

static void print_bar(const Progress *progress, double done, double now) {
    bool going = progress->done < progress->total;
    fputc('\r', stderr);
    if (going) {
        char bar[BAR_WIDTH + 1] = "";
        for (int i = 0; i < BAR_WIDTH; i++) bar[i] = i < (int)(BAR_WIDTH * done / progress->total) ? '#' : '-';
        fprintf(stderr, "[%s] ", bar);
        print_words(progress, done, now);
    }
    fputs("\033[K", stderr);
    fail_set_line_open(going);
}

static void print_json(const Progress *progress, double done, double now) {
    text_print_json(stderr, json_pack("{sisisfsfsf}", "done", progress->done, "total", progress->total, "progress",
                                      done / progress->total, "elapsed", now - progress->started, "left",
                                      seconds_left(progress, done, now)));
}

static bool is_due(const Progress *progress, double done, double now) {
    bool rested = now - progress->shown_time >= REDRAW_SECONDS;
    double tenths = (double)LOG_LINES / progress->total;
    switch (progress->style) {
    case PROGRESS_BAR:
        return rested || progress->done == progress->total;
    case PROGRESS_LOG:
        return floor(done * tenths) > floor(progress->shown_done * tenths) && done < progress->total;
    case PROGRESS_JSON:
        return rested || done == progress->done;
    default:
        return false;
    }
}

/* The lock on stderr also guards `progress`. */
static void advance(Progress *progress, int items, float share) {
    flockfile(stderr);
    progress->done += items;
    double done = progress->done + (double)share, now = wall_seconds();
    if (progress->first_done == 0) {
        progress->first_done = done;
        progress->first_time = now;
    }
    if (is_due(progress, done, now)) {
        if (progress->style == PROGRESS_BAR) print_bar(progress, done, now);
        if (progress->style == PROGRESS_JSON) print_json(progress, done, now);
        if (progress->style == PROGRESS_LOG) {
            print_words(progress, done, now);
            fputc('\n', stderr);
        }
        progress->shown_done = done;
        progress->shown_time = now;
    }
    funlockfile(stderr);
}

Progress progress_start(const Args *args, int total, const char *units) {
    ProgressStyle style = args_has(args, OPTION_QUIET)  ? PROGRESS_NONE
                          : args_has(args, OPTION_JSON) ? PROGRESS_JSON
                          : isatty(STDERR_FILENO)       ? PROGRESS_BAR
                                                        : PROGRESS_LOG;
    Progress progress = {style, units, total, .started = wall_seconds()};
    if (style == PROGRESS_BAR && total > 1) print_bar(&progress, 0, progress.started);
    return progress;
}

void progress_step(Progress *progress) { advance(progress, 1, 0); }

void progress_within(void *progress, float share) {
    if (share > 0 && share < 1) advance(progress, 0, share);
}

void print_result(const Args *args, json_t *result, const char *format, ...) {
    if (args_has(args, OPTION_JSON)) {
        text_print_json(stdout, result);
        return;
    }
    json_decref(result);
    if (args_has(args, OPTION_QUIET)) return;
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
}
