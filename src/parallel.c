#include "parallel.h"

#ifdef _OPENMP
#include <omp.h>
#endif

void parallel_for(int threads, int count, ParallelJob *job, void *context) {
    if (threads > 1 && count > 1) {
#ifdef _OPENMP
#pragma omp parallel for num_threads(threads) schedule(dynamic)
        for (int item = 0; item < count; item++) job(context, item, omp_get_thread_num());
        return;
#endif
    }
    for (int item = 0; item < count; item++) job(context, item, 0);
}
