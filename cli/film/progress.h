/* Tells on stderr how far the work has got: a bar on a terminal, a line each tenth in a log, or JSON lines. */
#pragma once

#include <jansson.h>

#include "usage/args.h"

typedef enum { PROGRESS_NONE, PROGRESS_BAR, PROGRESS_LOG, PROGRESS_JSON } ProgressStyle;

typedef struct {
    ProgressStyle style;
    const char *units;
    int total, done;
    double started;
    double first_done, first_time; /* the pace is measured from here on, past the start-up and any long seek */
    double shown_done, shown_time;
} Progress;

/* Any thread may call the two that follow this one. */
Progress progress_start(const Args *args, int total, const char *units);
void progress_step(Progress *progress);
/* How far the only item has got, 0 to 1; for RenderDef.progress. */
void progress_within(void *progress, float share);

/* Prints on stdout the JSON `result`, which it releases, or the words, as the options ask. */
void print_result(const Args *args, json_t *result, const char *format, ...) __attribute__((format(printf, 3, 4)));
