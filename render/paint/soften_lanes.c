/* The second sweep. A rough wall tilts a ray at random, much as moving to a neighbouring pixel with a slightly
 * different normal would; so averaging such neighbours gives the blur that one ray a pixel lacks. */
#include "paint/soften.h"

enum { APRON_ROW = 3 * TILE, APRON_PLANE = APRON_ROW * APRON_ROW, ACROSS_PLANE = APRON_ROW * TILE };

/* Copies the tile into the middle of the apron, with `margin` pixels of its neighbours round it. */
static void fill_apron(const Paint *paint, PaintWork *work, int tile, int margin) {
    const Canvas *canvas = &paint->canvas;
    for (int i = 0; i < 9; i++) {
        int side = i % 3, level = i / 3, column = tile % canvas->columns + side - 1,
            row = tile / canvas->columns + level - 1;
        int from = row * canvas->columns + column;
        bool there =
            column >= 0 && column < canvas->columns && row >= 0 && row < canvas->rows && paint->has_candy[from];
        int left = side == 0 ? TILE - pad_to_lanes(margin) : 0, right = side == 2 ? pad_to_lanes(margin) : TILE;
        for (int k = 0; k < CANDY_PASS; k++) {
            Vf nothing = vf(k == CANDY_GUIDE + 2 ? NO_CANDY : 0);
            for (int y = level == 0 ? TILE - margin : 0; y < (level == 2 ? margin : TILE); y++)
                for (int x = left; x < right; x += LANES)
                    vf_store(&work->apron[k][level * TILE + y][side * TILE + x],
                             there ? vf_load(&paint->candy[from].planes[k][y * TILE + x]) : nothing);
        }
    }
}

LANES_INLINE V3 load_planes(const float *at, int plane) {
    return v3(vf_load(at), vf_load(at + plane), vf_load(at + plane + plane));
}

LANES_INLINE V3 soften_line(const Kernel *kernel, const float *guides, int guide_step, const float *light,
                            int light_step, int light_plane) {
    V3 centre = load_planes(guides, APRON_PLANE), sum = v3_all(vf(0));
    Vf total = vf(0);
    if (!mask_any(centre.z != NO_CANDY)) return sum;
    for (int tap = -kernel->taps; tap <= kernel->taps; tap++) {
        V3 apart = v3_sub(load_planes(guides + (ptrdiff_t)tap * guide_step, APRON_PLANE), centre);
        Vf weight = kernel_weight(kernel, tap, apart);
        sum = v3_mad(sum, load_planes(light + (ptrdiff_t)tap * light_step, light_plane), weight);
        total += weight;
    }
    return v3_scale(sum, 1.0f / total);
}

void LANES_NAME(paint_soften)(const Paint *paint, PaintWork *work, int tile) {
    if (!paint->has_candy[tile]) return;
    const Kernel kernel = kernel_of(paint->softening);
    const int margin = kernel.taps;
    fill_apron(paint, work, tile, margin);
    for (int y = TILE - margin; y < 2 * TILE + margin; y++) {
        for (int x = 0; x < TILE; x += LANES) {
            V3 light = soften_line(&kernel, &work->apron[CANDY_GUIDE][y][TILE + x], 1,
                                   &work->apron[CANDY_LIGHT][y][TILE + x], 1, APRON_PLANE);
            vf_store(&work->across[0][y][x], light.x), vf_store(&work->across[1][y][x], light.y),
                vf_store(&work->across[2][y][x], light.z);
        }
    }
    const Canvas *canvas = &paint->canvas;
    for (int y = 0; y < TILE; y++) {
        size_t row = canvas_index(canvas, tile % canvas->columns * TILE, tile / canvas->columns * TILE + y);
        for (int x = 0; x < TILE; x += LANES) {
            V3 light = soften_line(&kernel, &work->apron[CANDY_GUIDE][TILE + y][TILE + x], APRON_ROW,
                                   &work->across[0][TILE + y][x], TILE, ACROSS_PLANE);
            V3 pass = load_planes(&paint->candy[tile].planes[CANDY_PASS][y * TILE + x], TILE_PIXELS);
            light = v3_scale(v3_mul(light, pass), vf(1 / (float)paint->exposures));
            const Vf values[3] = {light.x, light.y, light.z};
            for (int k = 0; k < 3; k++) {
                float *to = canvas->planes[k] + row + x;
                vf_store(to, vf_max(vf_load(to) + values[k], vf(0))); /* the mixer may take white from a gloss */
            }
        }
    }
}
