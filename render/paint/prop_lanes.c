/* Glaze, wood and metal. They are most of a picture and mostly smooth, so where it is safe only every few
 * pixels along a row are shaded, and the pixels between two of those only where they disagree. */
#include "paint/batch.h"

#include "shade/metal.h"
#include "shade/prop.h"

enum { KNOT_GAP = 4 }; /* pixels */

static const float LEAST_TEXEL = 2.25f; /* pixels; a shadow's finest detail is two texels wide */

/* Two knots agree while their light differs by less than this share, and their normals by less than this distance. */
typedef struct {
    float light, normal;
} Tolerance;
static const Tolerance HASTY = {0.1f, 0.06f}, CAREFUL = {0.04f, 0.02f};

LANES_INLINE V3 prop_light(const Paint *paint, const Batch *batch) {
    const Body *body = &paint->raster->scene->bodies[batch->fragments->body];
    const Finish *finish = &paint->shading->finishes[body->instance->material];
    if (body_is(body, MATERIAL_METAL)) return metal_radiance(paint->shading, finish, batch->spot);
    int baked = paint->bake->first[batch->fragments->body];
    return glazed_radiance(paint->shading, finish, batch->spot,
                           baked >= 0 ? batch_mix(batch, paint->bake->light + baked, sizeof(Vec4))
                                      : v4_of(ambient_radiance(paint->shading, batch->spot.normal, 0.667f), vf(1)));
}

/* `knots` gets what each fragment shows, unless it is NULL. */
static void shade(const Paint *paint, PaintWork *work, const Fragment *fragments, int count, Knot *knots) {
    for (int first = 0; first < count; first += LANES) {
        Batch batch;
        batch_load(&batch, paint->raster, fragments + first, min_i(LANES, count - first));
        V3 light = prop_light(paint, &batch);
        batch_add_near(&batch, work->colour, light);
        if (!knots) continue;
        v4_scatter(&knots[first].light, sizeof *knots, LANES_IN_ORDER, v4_of(light, 1.0f / batch.depth));
        v4_scatter(&knots[first].normal, sizeof *knots, LANES_IN_ORDER, v4_of(batch.spot.normal, vf(0)));
    }
}

static void shade_all(const Paint *paint, PaintWork *work, const Fragment *fragments, int count) {
    shade(paint, work, fragments, count, NULL);
}

/* Whether it fills its pixel, and the fragments on either side are beside it. */
LANES_INLINE bool is_amid_row(const Fragment *at) {
    return at->coverage == 1 && at[-1].pixel + 2 == at[1].pixel && at[1].pixel % TILE;
}

/* `places` gets where each knot is among the fragments. Returns their number. */
static int pick_knots(const Fragment *fragments, int count, Fragment *picked, uint16_t *places) {
    int knots = 0;
    for (int i = 0; i < count; i++) {
        if (i > 0 && i + 1 < count && fragments[i].pixel % KNOT_GAP && is_amid_row(&fragments[i])) continue;
        picked[knots] = fragments[i];
        places[knots++] = (uint16_t)i;
    }
    return knots;
}

LANES_INLINE float row_length2(Row row) { return row[0] * row[0] + row[1] * row[1] + row[2] * row[2]; }

LANES_INLINE bool agree(const Knot *a, const Knot *b, Tolerance tolerance) {
    Row light = *(const Row *)&a->light;
    return row_length2(*(const Row *)&b->light - light) < square_f(tolerance.light) * row_length2(light) &&
           row_length2(*(const Row *)&b->normal - *(const Row *)&a->normal) < square_f(tolerance.normal);
}

/* These pixels have one fragment each, so nothing else colours them. */
LANES_INLINE void fill_between(Vec4 *colour, const Knot *a, const Knot *b, int steps) {
    Row light = *(const Row *)&a->light, step = (*(const Row *)&b->light - light) * (1 / (float)steps);
    for (int i = 1; i < steps; i++) *(Row *)&colour[i] = light += step;
}

static void shade_sparsely(const Paint *paint, PaintWork *work, const Fragment *fragments, int count) {
    uint16_t places[TILE_FRAGMENTS];
    Fragment *picked = work->coverage.unsorted;
    int knots = pick_knots(fragments, count, picked, places), left = 0;
    shade(paint, work, picked, knots, work->knots);
    for (int k = 1; k < knots; k++) {
        const Knot *a = &work->knots[k - 1], *b = a + 1;
        int steps = places[k] - places[k - 1];
        if (steps == 1) continue;
        if (agree(a, b, paint->def->hasty ? HASTY : CAREFUL))
            fill_between(work->colour + fragments[places[k - 1]].pixel, a, b, steps);
        else
            for (int i = places[k - 1] + 1; i < places[k]; i++) picked[left++] = fragments[i];
    }
    shade_all(paint, work, picked, left);
}

/* Whether nothing could hide between two knots: it has no grain, and its shadows' details span the gap. */
static bool is_smooth(const Paint *paint, const Body *body) {
    const Shading *shading = paint->shading;
    float texel = 1 / (shading->lighting.maps.x * (float)shading->shadow.size);
    return body_is(body, MATERIAL_GLAZED) && shading->finishes[body->instance->material].streak_axis.w == 0 &&
           texel * view_magnification(&paint->raster->view) >= LEAST_TEXEL;
}

void LANES_NAME(paint_prop)(const Paint *paint, PaintWork *work, const Fragment *fragments, int count) {
    if (paint->def->hasty || is_smooth(paint, &paint->raster->scene->bodies[fragments->body]))
        shade_sparsely(paint, work, fragments, count);
    else
        LANES_NAME(paint_chequered)(paint, work, fragments, count, shade_all);
}
