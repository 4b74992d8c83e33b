#include "post/reduce.h"

#include "parallel.h"
#include "render.h"

enum { MOST_FACTOR = 3 }; /* a larger one comes hardly any nearer to the path tracer */

int reduce_factor(int width, int height) {
    int factor = MOST_FACTOR;
    while (factor > 1 && (canvas_tiles(factor * width, factor * height) > ENLARGED_TILES ||
                          factor * max_i(width, height) > RENDER_MAX_SIDE))
        factor--;
    return factor;
}

typedef struct {
    const Canvas *large, *small;
} Job;

static void reduce_plane(void *context, int plane, int worker) {
    const Canvas *large = ((const Job *)context)->large, *small = ((const Job *)context)->small;
    const int factor = large->width / small->width;
    (void)worker;
    for (int y = 0; y < small->height; y++) {
        for (int x = 0; x < small->width; x++) {
            float sum = 0;
            for (int row = y * factor; row < (y + 1) * factor; row++)
                for (int k = 0; k < factor; k++) sum += large->planes[plane][canvas_index(large, x * factor + k, row)];
            small->planes[plane][canvas_index(small, x, y)] = sum / (float)(factor * factor);
        }
    }
}

void reduce_canvas(const Canvas *large, const Canvas *small, int threads) {
    parallel_for(threads, CANVAS_PLANES, reduce_plane, &(Job){large, small});
}
