#pragma once

#include <time.h>

static inline double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double wall_seconds(void) { return seconds_on(CLOCK_MONOTONIC); }

/* Other programs do not disturb it, so it is the one for work on a single thread. */
static inline double thread_seconds(void) { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }
