#include "post/bloom.h"

#include "post/film.h"
#include "post/planes.h"

typedef struct {
    float of[BLOOM_TAPS + MAX_LANES];
} Weights;

static Weights weights_for(const Bloom *bloom, const Canvas *canvas) {
    Weights weights;
    float cells = (float)min_i(canvas->width, canvas->height) / (float)bloom->grid.cell;
    for (int tap = 0; tap <= BLOOM_TAPS; tap += LANES)
        vf_store(weights.of + tap, bloom_weight(vf_from(vi_iota() + tap), cells));
    return weights;
}

/* Cell `at` of a line of `count`, which lie `stride` apart. */
LANES_INLINE Row spread_cell(const Vec4 *line, int stride, int count, int at, const Weights *weights) {
    Row sum = {0};
    for (int i = max_i(at - BLOOM_TAPS, 0); i <= min_i(at + BLOOM_TAPS, count - 1); i++)
        sum += *(const Row *)&line[i * stride] * weights->of[i < at ? at - i : i - at];
    return sum;
}

void LANES_NAME(bloom_gather)(Bloom *bloom, const Canvas *canvas, float *const *scratch, int row) {
    int cell = bloom->grid.cell, bottom = min_i((row + 1) * cell, canvas->height);
    for (int x = 0; x < canvas->width; x += LANES) {
        V3 sum = v3_all(vf(0));
        for (int y = row * cell; y < bottom; y++)
            sum = v3_add(sum, bloom_source(load_colour(canvas->planes, canvas_index(canvas, x, y))));
        store_colour(scratch, (size_t)x, v3_scale(sum, vf(1 / (float)(cell * cell))));
    }
    Vec4 cells[BLOOM_SIDE] = {0};
    for (int column = 0; column < bloom->grid.columns; column++)
        for (int x = column * cell; x < min_i((column + 1) * cell, canvas->width); x++)
            *(Row *)&cells[column] += (Row){scratch[0][x], scratch[1][x], scratch[2][x], 0};
    Weights weights = weights_for(bloom, canvas);
    for (int column = 0; column < bloom->grid.columns; column++)
        *(Row *)&bloom->across[row][column] = spread_cell(cells, 1, bloom->grid.columns, column, &weights);
}

void LANES_NAME(bloom_spread)(Bloom *bloom, const Canvas *canvas, int row) {
    Weights weights = weights_for(bloom, canvas);
    for (int column = 0; column < bloom->grid.columns; column++)
        *(Row *)&bloom->spread[row][column] =
            spread_cell((const Vec4 *)bloom->across + column, BLOOM_SIDE, bloom->grid.rows, row, &weights);
}

void LANES_NAME(bloom_add)(const Bloom *bloom, float strength, float *const *row, int width, int y) {
    const BloomGrid *grid = &bloom->grid;
    float per_cell = 1 / (float)grid->cell,
          down = clamp_f(((float)y + 0.5f) * per_cell - 0.5f, 0, (float)grid->rows - 1);
    const Vec4 *upper = bloom->spread[(int)down], *lower = bloom->spread[min_i((int)down + 1, grid->rows - 1)];
    float mix = down - floorf(down);
    Vec4 line[BLOOM_SIDE + 1];
    for (int column = 0; column <= grid->columns; column++) {
        int from = min_i(column, grid->columns - 1);
        *(Row *)&line[column] = (*(const Row *)&upper[from] * (1 - mix) + *(const Row *)&lower[from] * mix) * strength;
    }
    for (int x = 0; x < width; x += LANES) {
        Vf along = vf_clamp((vf_from(vi_iota() + x) + 0.5f) * per_cell - 0.5f, 0, (float)grid->columns - 1);
        Vi left = vi_from(along);
        V3 glow = v3_lerp(v3_of(v4_gather_at(line, sizeof *line, left)),
                          v3_of(v4_gather_at(line + 1, sizeof *line, left)), along - vf_from(left));
        store_colour(row, (size_t)x, v3_add(load_colour(row, (size_t)x), glow));
    }
}
