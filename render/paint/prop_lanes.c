/* Glaze, wood and metal. They are most of a picture and mostly smooth, so where it is safe only every few
 * pixels along a row are shaded, and the pixels between two of those only where they disagree. The
 * grain of wood is then laid over that light. */
#include "paint/batch.h"

#include "paint/knots.h"
#include "paint/set_clues.h"
#include "shade/metal.h"
#include "shade/prop.h"

static const float LEAST_TEXEL = 2.25f; /* pixels; a shadow's finest detail is two texels wide */

static const Knotting HASTY = {4, 0.1f, 0.06f}, CAREFUL = {4, 0.04f, 0.02f};

LANES_INLINE V3 mean_albedo(const Finish *wood) {
    return v3_lerp(v3_uniform(wood->colour), v3_uniform(wood->streak_colour), vf(MEAN_STREAK));
}

/* By which the grain multiplies the light of wood that was shaded without it. */
LANES_INLINE V3 grain_of(const Shading *s, const Finish *wood, Spot spot) {
    const V3 own = albedo_of(s, wood, spot), mean = v3_max(mean_albedo(wood), v3_all(vf(1e-6f)));
    return v3(own.x / mean.x, own.y / mean.y, own.z / mean.z);
}

LANES_INLINE Sheen prop_sheen(const Paint *paint, const Batch *batch, bool grainless) {
    const Shading *s = paint->shading;
    const Finish *finish = finish_of(paint, batch->fragments);
    if (body_is(body_of(paint, batch->fragments), MATERIAL_METAL)) return metal_sheen(s, finish, batch->spot);
    const int baked = paint->bake->first[batch->fragments->body];
    return glazed_sheen(s, finish, batch->spot, grainless ? mean_albedo(finish) : albedo_of(s, finish, batch->spot),
                        baked >= 0 ? batch_mix(batch, paint->bake->light + baked, sizeof(Vec4))
                                   : v4_of(ambient_radiance(s, batch->spot.normal, 0.667f), vf(1)));
}

LANES_INLINE V3 prop_light(const Paint *paint, const PaintWork *work, const Batch *batch, bool grainless) {
    const Sheen sheen = prop_sheen(paint, batch, grainless);
    if (!is_mended(paint, batch->fragments)) return sheen.light;
    Mending mending;
    set_clues(paint, batch->spot, &sheen, &mending);
    return mended_light(paint, work, batch, &mending, sheen.light);
}

/* `knots` gets what each fragment shows, unless it is NULL. If `grainless`, those and the fragments that fill their
 * pixels are left for add_grain. */
static void shade(const Paint *paint, PaintWork *work, const Fragment *fragments, int count, Knot *knots,
                  bool grainless) {
    for (int first = 0; first < count; first += LANES) {
        Batch batch;
        batch_load(&batch, paint->raster, fragments + first, min_i(LANES, count - first));
        V3 light = prop_light(paint, work, &batch, grainless);
        if (knots) knots_store(knots + first, &batch, light);
        const Mask shared = batch.coverage < 1.0f;
        if (grainless && mask_any(shared))
            light = v3_select(shared, v3_mul(light, grain_of(paint->shading, finish_of(paint, fragments), batch.spot)),
                              light);
        batch_add_near(&batch, work->colour, light);
    }
}

static void shade_grained(const Paint *paint, PaintWork *work, const Fragment *fragments, int count, Knot *knots) {
    shade(paint, work, fragments, count, knots, false);
}

static void shade_grainless(const Paint *paint, PaintWork *work, const Fragment *fragments, int count, Knot *knots) {
    shade(paint, work, fragments, count, knots, true);
}

static void shade_all(const Paint *paint, PaintWork *work, const Fragment *fragments, int count) {
    shade(paint, work, fragments, count, NULL, false);
}

static void add_grain(const Paint *paint, PaintWork *work, const Fragment *fragments, int count) {
    for (int first = 0; first < count; first += LANES) {
        Batch batch;
        batch_load(&batch, paint->raster, fragments + first, min_i(LANES, count - first));
        const V3 grain = grain_of(paint->shading, finish_of(paint, fragments), batch.spot);
        Row rows[LANES];
        v4_store_rows(rows, v4_of(v3_select(batch.coverage < 1.0f, v3_all(vf(1)), grain), vf(1)));
        for (int lane = 0; lane < batch.count; lane++) *(Row *)&work->colour[batch.fragments[lane].pixel] *= rows[lane];
    }
}

static void shade_sparsely(const Paint *paint, PaintWork *work, const Fragment *fragments, int count, bool grainless) {
    shade_by_knots(paint, work, fragments, count, paint->def->hasty ? HASTY : CAREFUL,
                   grainless ? shade_grainless : shade_grained, work->colour, NULL);
    if (grainless) add_grain(paint, work, fragments, count);
}

/* Whether no shadow's detail could hide between two knots. */
static bool is_smooth(const Paint *paint, const Body *body) {
    const Shading *shading = paint->shading;
    float texel = 1 / (shading->lighting.maps.x * (float)shading->shadow.size);
    return body_is(body, MATERIAL_GLAZED) && texel * view_magnification(&paint->raster->view) >= LEAST_TEXEL;
}

/* A hasty picture lets its knots blur the grain. A draft's wood is chequered, and the trainer needs every pixel. */
void LANES_NAME(paint_prop)(const Paint *paint, PaintWork *work, const Fragment *fragments, int count) {
    const bool grained = finish_of(paint, fragments)->streak_axis.w != 0;
    const bool no_knots = paint->def->inspect_prop || (grained && paint->def->quality == QUALITY_DRAFT);
    if (paint->def->hasty)
        shade_sparsely(paint, work, fragments, count, false);
    else if (!no_knots && is_smooth(paint, body_of(paint, fragments)))
        shade_sparsely(paint, work, fragments, count, grained);
    else
        LANES_NAME(paint_chequered)(paint, work, fragments, count, shade_all);
}
