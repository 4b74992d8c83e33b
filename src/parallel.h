/* The one place where the core starts threads. Without OpenMP the items run in order on the caller's thread. */
#pragma once

/* `worker` is below the thread count and is the caller's key to scratch memory. Results must not depend on it. */
typedef void ParallelJob(void *context, int item, int worker);

/* Runs job(context, i, worker) for every i in [0, count), in any order, and returns when all are done. */
void parallel_for(int threads, int count, ParallelJob *job, void *context);
