#include "film/timeline.h"

#include <limits.h>
#include <stdlib.h>

#include "fail.h"
#include "take.h"
#include "usage/scan.h"

enum { DEFAULT_FPS = 60, LARGEST_TERM = 1 << 20 /* of a rate's fraction */ };

static const double MIN_FPS = 0.01;

/* 23.976, 29.97 and 59.94 are how people write television's rates, which are whole ones slowed by 1000/1001. */
static AVRational rate_of(double fps) {
    const double rounding = 0.005; /* of two decimals */
    static const int SLOWED[] = {24, 30, 48, 60, 120, 240};
    for (int i = 0; i < COUNT_OF(SLOWED); i++)
        if (fabs(fps - SLOWED[i] / 1.001) < rounding) return (AVRational){SLOWED[i] * 1000, 1001};
    return av_d2q(fps, LARGEST_TERM);
}

AVRational timeline_rate(const Args *args) {
    const char *at = args->value[OPTION_FPS];
    if (!at) return (AVRational){DEFAULT_FPS, 1};
    double above = 0, below = 1;
    bool read = scan_number(&at, &above), fraction = read && scan_mark(&at, '/');
    if (!read || (fraction && !scan_number(&at, &below)) || !scan_end(&at))
        args_refuse(args, OPTION_FPS, "expected a rate such as 60, 29.97 or 30000/1001");
    if (below <= 0 || above / below < MIN_FPS || above / below > MAX_FPS)
        args_refuse(args, OPTION_FPS, format_text("the rate must be from %g to %d", MIN_FPS, MAX_FPS));
    return fraction ? av_d2q(above / below, LARGEST_TERM) : rate_of(above);
}

/* One rounding, so that frame 6 at 60 is the very number that `--t 0.1` reads as. */
static double frame_time(AVRational rate, int frame) { return (double)frame * rate.den / rate.num; }

static int frames_before(AVRational rate, double seconds) {
    int count = (int)(seconds * av_q2d(rate));
    while (frame_time(rate, count) < seconds) count++;
    return count;
}

typedef struct {
    int64_t first, last, step;
} Range;

static bool scan_range(const char **at, int open_end, Range *range) {
    range->step = 1;
    if (!scan_integer(at, &range->first)) return false;
    range->last = range->first;
    if (!scan_mark(at, '-')) return true;
    if (!scan_integer(at, &range->last)) range->last = range->first > open_end ? range->first : open_end;
    return !scan_mark(at, 'x') || scan_integer(at, &range->step);
}

/* `100-` runs to `open_end`, and no frame may reach `limit`. */
static void mark_listed(const Args *args, int open_end, int limit, bool *wanted) {
    const char *at = args->value[OPTION_FRAMES];
    do {
        Range range;
        if (!scan_range(&at, open_end, &range)) break;
        if (range.last < range.first) args_refuse(args, OPTION_FRAMES, "a range ends before it starts");
        if (range.step < 1 || range.step > INT_MAX) args_refuse(args, OPTION_FRAMES, "a step must be 1 or more");
        if (range.last >= limit)
            args_refuse(args, OPTION_FRAMES,
                        format_text("the last frame is %d (--duration sets the length, up to %d seconds)", limit - 1,
                                    TAKE_MAX_SECONDS));
        for (int64_t frame = range.first; frame <= range.last; frame += range.step) wanted[frame] = true;
        if (scan_end(&at)) return;
    } while (scan_mark(&at, ','));
    args_refuse(args, OPTION_FRAMES, "expected a list such as 0-59, or 3,5-10, or 0-239x4, or 100-");
}

static Timeline select_frames(const Args *args, AVRational rate, int first, int last, int limit) {
    bool *wanted = NEW(bool, limit);
    if (args_has(args, OPTION_FRAMES))
        mark_listed(args, last, limit, wanted);
    else
        for (int frame = first; frame <= last; frame++) wanted[frame] = true;
    Timeline timeline = {.rate = rate, .frames = NEW(int, limit)};
    for (int frame = 0; frame < limit; frame++)
        if (wanted[frame]) timeline.frames[timeline.count++] = frame;
    free(wanted);
    return timeline;
}

Timeline timeline_from(const Args *args, double duration) {
    AVRational rate = timeline_rate(args);
    args_exclude(args, OPTION_T, OPTION_FRAMES);
    if (args_has(args, OPTION_T))
        return (Timeline){rate, NEW(int, 1), 1, .frozen = true,
                          .instant = args_number(args, OPTION_T, 0, TAKE_MAX_SECONDS, 0)};
    int count = max_i(frames_before(rate, duration), 1);
    return select_frames(args, rate, 0, count - 1, count);
}

Timeline timeline_over(const Args *args, int first, int last) {
    AVRational rate = timeline_rate(args);
    int limit = frames_before(rate, TAKE_MAX_SECONDS);
    if (last >= limit && !args_has(args, OPTION_FRAMES))
        fail("frame %d is past the limit of one hour (%d seconds)", last, TAKE_MAX_SECONDS);
    return select_frames(args, rate, first, min_i(last, limit - 1), limit);
}

double timeline_time(const Timeline *timeline, int item) {
    return timeline->frozen ? timeline->instant : frame_time(timeline->rate, timeline->frames[item]);
}

double timeline_end(const Timeline *timeline) {
    return timeline->instant + frame_time(timeline->rate, timeline->frames[timeline->count - 1] + 1);
}

bool timeline_is_unbroken(const Timeline *timeline) {
    return timeline->frames[timeline->count - 1] - timeline->frames[0] == timeline->count - 1;
}

void timeline_keep_shard(Timeline *timeline, const Args *args) {
    const char *at = args->value[OPTION_SHARD];
    int64_t part = 0, parts = 1;
    if (at && !(scan_integer(&at, &part) && scan_mark(&at, '/') && scan_integer(&at, &parts) && scan_end(&at) &&
                part < parts))
        args_refuse(args, OPTION_SHARD, "expected I/N with I from 0 to N - 1, such as 0/4");
    int kept = 0;
    for (int item = 0; item < timeline->count; item++)
        if (item % parts == part) timeline->frames[kept++] = timeline->frames[item];
    timeline->count = kept;
}

void timeline_spread(Timeline *timeline, int count) {
    int *frames = NEW(int, count);
    for (int item = 0; item < count; item++) frames[item] = timeline->frames[(int64_t)item * timeline->count / count];
    free(timeline->frames);
    timeline->frames = frames;
    timeline->count = count;
}
