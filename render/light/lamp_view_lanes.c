#include "light/lamp_view.h"

#include "raster/surface.h"

static const float LEAST_COSINE = 0.05f; /* at an outline, a smooth normal may face away from the lamp */

LANES_INLINE void collect_run(LampView *view, int first, int count) {
    const Fragment *fragments = view->tile.fragments + first;
    Batch batch;
    batch_load(&batch, &view->raster, fragments, count);
    Vf height = batch_mix(&batch, &view->raster.draws[fragments->body].mesh->vertices->rest, sizeof(Vertex)).y;
    V3 towards = v3_splat(view->towards);
    Vf cosine = v3_dot(batch.spot.normal, towards), kept = vf_max(cosine, vf(LEAST_COSINE));
    V3 normal = v3_mad(batch.spot.normal, towards, kept - cosine);
    Vf facing = batch.coverage * (square_f(view->spacing) * view->towards.y);
    Vf area = vf_select(batch.spot.position.y > -BELOW_FLOOR, facing / kept, vf(0));
    Surfel *patches = view->patches + first;
    v4_scatter(&patches->position, sizeof *patches, LANES_IN_ORDER, v4_of(batch.spot.position, height));
    v4_scatter(&patches->area, sizeof *patches, LANES_IN_ORDER, v4_of(v3_scale(normal, area), vf(fragments->body)));
}

int LANES_NAME(lamp_view_collect)(LampView *view, int tile) {
    const unsigned candy = 1U << MATERIAL_CANDY;
    Coverage *seen = &view->tile;
    seen->column = tile % LAMP_VIEW_COLUMNS, seen->row = tile / LAMP_VIEW_COLUMNS;
    if (!LANES_NAME(raster_reaches)(&view->raster, seen, candy)) return 0;
    LANES_NAME(raster_cover)(&view->raster, seen, candy, FACES_FRONT, false);
    LANES_NAME(raster_resolve)(&view->raster, seen);
    int count = 0;
    while (count < seen->fragment_count && seen->fragments[count].body != NO_BODY) {
        int run = body_run(seen, count);
        for (int i = 0; i < run; i += LANES) collect_run(view, count + i, min_i(LANES, run - i));
        count += run;
    }
    return count;
}
