/* Takes items through four stages on a pool of threads, several at a time. A thread does whichever stage is ready, so
 * no core waits on a stage that must run in order, and one thread means one core. */
#pragma once

#include <stddef.h>

enum { PIPELINE_MAX_THREADS = 8 };

typedef struct {
    int count;
    int threads;
    int stations; /* how many items may be between the start of `load` and the end of `work` */
    void *context;

    /* An item has a station to itself for the first two stages, and a worker for the first three. */
    void (*load)(void *context, int item, int station); /* in order */
    void (*work)(void *context, int item, int station, int worker);
    void *(*pack)(void *context, int item, int worker);
    void (*deliver)(void *context, int item, void *packed); /* in order */
} Pipeline;

/* How many of `threads` to use when each holds a picture of this size, so that many cores do not take much memory. */
int pipeline_threads(int threads, size_t picture_bytes);

/* Stations and workers are numbered from 0, and stay below PIPELINE_MAX_THREADS. */
void pipeline_run(const Pipeline *pipeline);
