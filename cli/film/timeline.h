/* Which instants of a performance are wanted. An item is a place in that list; a frame is a number in the whole film.
 */
#pragma once

#include <libavutil/rational.h>

#include "usage/args.h"

enum { MAX_FPS = 240 };

typedef struct {
    AVRational rate;
    int *frames; /* rising; the holder frees it */
    int count;
    bool frozen; /* there is one item, at `instant` */
    double instant;
} Timeline;

AVRational timeline_rate(const Args *args); /* from --fps */
/* From --t, or from --fps and --frames over `duration` seconds. */
Timeline timeline_from(const Args *args, double duration);
/* From --fps and --frames, where frames `first` to `last` are at hand. */
Timeline timeline_over(const Args *args, int first, int last);

double timeline_time(const Timeline *timeline, int item);
double timeline_end(const Timeline *timeline); /* when the last item's frame is over */
bool timeline_is_unbroken(const Timeline *timeline);

/* Keeps the part that --shard names. The parts interleave, so that they cost the same. */
void timeline_keep_shard(Timeline *timeline, const Args *args);
/* Makes it `count` evenly spaced items, starting with the first. */
void timeline_spread(Timeline *timeline, int count);
