/* The first sweep over a tile: raster, the set, the candy, and glass over both. */
#include "paint/batch.h"

#include "shade/prop.h"

enum {
    SOLIDS = 1 << MATERIAL_CANDY | 1 << MATERIAL_GLAZED | 1 << MATERIAL_METAL | 1 << MATERIAL_MATTE,
    GLASS = 1 << MATERIAL_GLASS,
};

static void paint_backdrop(const Paint *paint, PaintWork *work, const Fragment *fragments, int count) {
    for (int first = 0; first < count; first += LANES) {
        Batch batch;
        batch_aim(&batch, paint->raster, fragments + first, min_i(LANES, count - first));
        batch_add(&batch, work->colour, backdrop_radiance(paint->shading, batch.spot.direction), vf(0));
    }
}

static void paint_glass(const Paint *paint, PaintWork *work, const Fragment *fragments, int count, int tile,
                        Faces faces) {
    const Finish *finish = finish_of(paint, fragments);
    for (int first = 0; first < count; first += LANES) {
        Batch batch;
        batch_load(&batch, paint->raster, fragments + first, min_i(LANES, count - first));
        if (faces == FACES_BACK) batch.spot.normal = v3_neg(batch.spot.normal);
        Layer layer = glass_layer(paint->shading, finish, batch.spot);
        Row light[LANES], pass[LANES];
        v4_store_rows(light, v4_of(v3_scale(layer.light, batch.coverage), vf(0)));
        v4_store_rows(pass, v4_of(v3_lerp(v3_all(vf(1)), layer.pass, batch.coverage), vf(1)));
        for (int lane = 0; lane < batch.count; lane++) {
            int pixel = fragments[first + lane].pixel;
            *(Row *)&work->colour[pixel] = *(Row *)&work->colour[pixel] * pass[lane] + light[lane];
            for (int k = 0; k < 3 && paint->has_candy[tile]; k++)
                paint->candy[tile].planes[CANDY_PASS + k][pixel] *= pass[lane][k];
        }
    }
}

static void paint_glass_side(const Paint *paint, PaintWork *work, int tile, Faces faces) {
    Coverage *coverage = &work->coverage;
    LANES_NAME(raster_cover)(paint->raster, coverage, GLASS, faces, true);
    LANES_NAME(raster_resolve)(paint->raster, coverage);
    for (int first = 0, count; first < coverage->fragment_count; first += count) {
        count = body_run(coverage, first);
        if (coverage->fragments[first].body != NO_BODY)
            paint_glass(paint, work, coverage->fragments + first, count, tile, faces);
    }
}

/* Glass is drawn over the solids' samples, and a hasty picture blends them, so those tiles cannot do without. */
static void raster_solids(const Paint *paint, Coverage *coverage, int tile, bool has_glass) {
    const bool hasty = paint->def->hasty, keeps = paint->def->keeps_fragments && !has_glass && !hasty;
    const uint64_t key = keeps ? LANES_NAME(raster_tile_key)(paint->raster, coverage, SOLIDS) : 0;
    if (key && kept_recall(&paint->kept, tile, key, coverage)) return;
    LANES_NAME(raster_cover)(paint->raster, coverage, SOLIDS, FACES_FRONT, false);
    (hasty ? LANES_NAME(raster_resolve_once) : LANES_NAME(raster_resolve))(paint->raster, coverage);
    if (key) kept_offer(&paint->kept, tile, key, coverage);
}

static void paint_solids(const Paint *paint, PaintWork *work) {
    Coverage *coverage = &work->coverage;
    memset(work->colour, 0, sizeof work->colour);
    for (int first = 0, count; first < coverage->fragment_count; first += count) {
        const Fragment *fragments = coverage->fragments + first;
        count = body_run(coverage, first);
        if (fragments->body == NO_BODY) {
            if (render_shows_set(paint->def)) paint_backdrop(paint, work, fragments, count);
        } else if (paint->def->pass != PASS_BEAUTY) {
            LANES_NAME(paint_pass)(paint, work, fragments, count);
        } else if (body_is(body_of(paint, fragments), MATERIAL_CANDY)) {
            LANES_NAME(paint_chequered)(paint, work, fragments, count, LANES_NAME(paint_candy));
        } else if (body_is(body_of(paint, fragments), MATERIAL_MATTE)) {
            LANES_NAME(paint_chequered)(paint, work, fragments, count, LANES_NAME(paint_matte));
        } else {
            LANES_NAME(paint_prop)(paint, work, fragments, count);
        }
    }
    if (paint->def->hasty) LANES_NAME(raster_blend_strays)(paint->raster, coverage, work->colour);
}

LANES_INLINE void expose(const Paint *paint, const Coverage *tile, int pixel, V4 colour) {
    size_t at = canvas_index(&paint->canvas, tile->column * TILE + pixel % TILE, tile->row * TILE + pixel / TILE);
    const Vf values[4] = {colour.x, colour.y, colour.z, colour.w};
    for (int k = 0; k < 4; k++) {
        float *to = paint->canvas.planes[k] + at;
        vf_store(to, values[k] * (1 / (float)paint->exposures) + (paint->exposure ? vf_load(to) : vf(0)));
    }
}

/* A third of a usual picture is nothing but backdrop, and needs no samples. */
static void paint_empty_tile(const Paint *paint, const Coverage *tile) {
    bool shown = render_shows_set(paint->def);
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += LANES) {
        int row = tile->row * TILE + pixel / TILE;
        Vf x = vf_from(vi_iota() + tile->column * TILE + pixel % TILE) + 0.5f;
        V3 direction = v3_unit(view_rays(&paint->raster->view, x, vf((float)row + 0.5f)));
        expose(paint, tile, pixel, v4_of(shown ? backdrop_radiance(paint->shading, direction) : v3_all(vf(0)), vf(0)));
    }
}

void LANES_NAME(paint_tile)(const Paint *paint, PaintWork *work, int tile) {
    Coverage *coverage = &work->coverage;
    coverage->column = tile % paint->canvas.columns, coverage->row = tile / paint->canvas.columns;
    paint->has_candy[tile] = false;
    if (!LANES_NAME(raster_reaches)(paint->raster, coverage, SOLIDS | GLASS)) {
        if (paint->exposures > 1 || paint->backdrops[tile] != paint->backdrop) paint_empty_tile(paint, coverage);
        paint->backdrops[tile] = paint->backdrop;
        return;
    }
    paint->backdrops[tile] = 0;
    work->window_count = work->glint_count = 0;
    const bool has_glass =
        paint->def->pass == PASS_BEAUTY && LANES_NAME(raster_reaches)(paint->raster, coverage, GLASS);
    raster_solids(paint, coverage, tile, has_glass);
    paint_solids(paint, work);
    LANES_NAME(paint_glints)(paint, work);
    if (work->window_count) LANES_NAME(paint_windows)(paint, work, tile);
    if (has_glass) {
        paint_glass_side(paint, work, tile, FACES_BACK);
        paint_glass_side(paint, work, tile, FACES_FRONT);
    }
    if (paint->def->inspect_cones && work->window_count) paint->def->inspect_cones(paint, work, tile);
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += LANES)
        expose(paint, coverage, pixel, v4_load_rows(work->colour + pixel));
}
