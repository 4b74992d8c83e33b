#include "film/pipeline.h"

#include <pthread.h>
#include <string.h>

#include "fail.h"
#include "maths.h"

/* Items may be packed this far ahead of those that the workers hold, to ride out an encoder's slow frames. */
enum { SLACK = 2, MAX_WINDOW = PIPELINE_MAX_THREADS + SLACK };

typedef struct {
    const Pipeline *pipeline;
    int window;
    pthread_mutex_t lock;
    pthread_cond_t changed;

    int workers, loaded, delivered;
    bool loading, delivering;
    int idle_stations[PIPELINE_MAX_THREADS], idle_count;
    bool ready[MAX_WINDOW];
    void *packed[MAX_WINDOW];
} Run;

/* A worker holds the lock at all times but while it runs a stage. */
static void leave(Run *run) {
    pthread_cond_broadcast(&run->changed);
    pthread_mutex_unlock(&run->lock);
}

static void enter(Run *run) { pthread_mutex_lock(&run->lock); }

static bool deliver_next(Run *run) {
    int item = run->delivered, slot = item % run->window;
    if (run->delivering || !run->ready[slot]) return false;
    run->delivering = true;
    leave(run);
    run->pipeline->deliver(run->pipeline->context, item, run->packed[slot]);
    enter(run);
    run->delivering = run->ready[slot] = false;
    run->delivered++;
    return true;
}

static bool make_next(Run *run, int worker) {
    const Pipeline *pipeline = run->pipeline;
    if (run->loading || !run->idle_count || run->loaded == min_i(pipeline->count, run->delivered + run->window))
        return false;
    int item = run->loaded++, station = run->idle_stations[--run->idle_count];
    run->loading = true;
    leave(run);
    pipeline->load(pipeline->context, item, station);
    enter(run);
    run->loading = false;
    leave(run);
    pipeline->work(pipeline->context, item, station, worker);
    enter(run);
    run->idle_stations[run->idle_count++] = station;
    leave(run);
    void *packed = pipeline->pack(pipeline->context, item, worker);
    enter(run);
    run->packed[item % run->window] = packed;
    run->ready[item % run->window] = true;
    return true;
}

static void *run_worker(void *context) {
    Run *run = context;
    enter(run);
    int worker = run->workers++;
    while (run->delivered < run->pipeline->count)
        if (!deliver_next(run) && !make_next(run, worker)) pthread_cond_wait(&run->changed, &run->lock);
    leave(run);
    return NULL;
}

int pipeline_threads(int threads, size_t picture_bytes) {
    const size_t budget = 40 << 20; /* bytes; packing a picture takes a few times its size again */
    return min_i(threads, max_i((int)(budget / picture_bytes), 2));
}

void pipeline_run(const Pipeline *pipeline) {
    int workers = clamp_i(min_i(pipeline->threads, pipeline->count), 1, PIPELINE_MAX_THREADS);
    Run run = {pipeline, workers + SLACK, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
               .idle_count = min_i(pipeline->stations, workers)};
    for (int i = 0; i < run.idle_count; i++) run.idle_stations[i] = i;
    pthread_t helpers[PIPELINE_MAX_THREADS];
    for (int i = 1; i < workers; i++) {
        int error = pthread_create(&helpers[i], NULL, run_worker, &run);
        if (error) fail("cannot start a thread: %s", strerror(error));
    }
    run_worker(&run);
    for (int i = 1; i < workers; i++) pthread_join(helpers[i], NULL);
}
