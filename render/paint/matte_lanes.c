/* Sand, cloth, straw and plain paint. In standard and film, plain paint is shaded at knots. A grain needs every pixel,
 * but what a mixer makes of its light is smooth, so there the knots hold the mixer's gain. */
#include "paint/batch.h"

#include "paint/knots.h"
#include "paint/matte_clues.h"

static const Knotting OF_LIGHT = {4, 0.08f, 0.3f}, OF_GAINS = {8, 0.06f, 0.6f};
static const float BLACK = 1e-4f; /* keeps the gain of a dark colour near 1 */

LANES_INLINE Matte load_matte(Batch *batch, const Paint *paint, const Fragment *fragments, int count) {
    const Vertex *vertices = paint->raster->draws[fragments->body].mesh->vertices;
    const int baked = paint->bake->first[fragments->body];
    batch_load(batch, paint->raster, fragments, min_i(LANES, count));
    batch->spot.rest = v3_of(batch_mix(batch, &vertices->rest, sizeof(Vertex)));
    return matte_lit(paint->shading, finish_of(paint, fragments), batch->spot,
                     baked >= 0 ? batch_mix(batch, paint->bake->light + baked, sizeof(Vec4))
                                : v4_of(v3_all(vf(0)), vf(-1)));
}

/* `gains` has one for each of the tile's pixels, or is NULL. */
static void shade_unmended(const Paint *paint, PaintWork *work, const Fragment *fragments, int count,
                           const Vec4 *gains) {
    for (int first = 0; first < count; first += LANES) {
        Batch batch;
        V3 light = load_matte(&batch, paint, fragments + first, count - first).light;
        if (gains) {
            int32_t pixels[LANES];
            for (int lane = 0; lane < LANES; lane++) pixels[lane] = batch.fragments[min_i(lane, batch.count - 1)].pixel;
            light = v3_mul(light, v3_of(v4_gather(gains, sizeof *gains, pixels)));
        }
        batch_add_solid(&batch, paint, work, light);
    }
}

LANES_INLINE V3 gain_between(V3 plain, V3 mended) {
    return v3((mended.x + BLACK) / (plain.x + BLACK), (mended.y + BLACK) / (plain.y + BLACK),
              (mended.z + BLACK) / (plain.z + BLACK));
}

static bool is_plain(const Paint *paint, const Fragment *fragments) {
    const Material *material = body_of(paint, fragments)->material;
    return material->pattern == PATTERN_PLAIN && !material->pigment.mark_count && render_shows_set(paint->def);
}

static void shade_mended(const Paint *paint, PaintWork *work, const Fragment *fragments, int count, Knot *knots) {
    const bool plain = is_plain(paint, fragments);
    for (int first = 0; first < count; first += LANES) {
        Batch batch;
        Mending mending;
        const Matte matte = load_matte(&batch, paint, fragments + first, count - first);
        matte_clues(paint->shading, batch.spot, &matte, &mending);
        const V3 light = mended_light(paint, work, &batch, &mending, matte.light);
        if (knots) knots_store(knots + first, &batch, plain ? light : gain_between(matte.light, light));
        batch_add_solid(&batch, paint, work, light);
    }
}

static void mend_grain(const Paint *paint, PaintWork *work, const Fragment *fragments, int count) {
    Vec4 gains[TILE_PIXELS];
    Fragment spared[TILE_PIXELS];
    count = shade_by_knots(paint, work, fragments, count, OF_GAINS, shade_mended, gains, spared);
    shade_unmended(paint, work, spared, count, gains);
}

/* The trainer needs every pixel. */
void LANES_NAME(paint_matte)(const Paint *paint, PaintWork *work, const Fragment *fragments, int count) {
    if (!is_mended(paint, fragments))
        shade_unmended(paint, work, fragments, count, NULL);
    else if (paint->def->inspect_prop)
        shade_mended(paint, work, fragments, count, NULL);
    else if (is_plain(paint, fragments))
        shade_by_knots(paint, work, fragments, count, OF_LIGHT, shade_mended, work->colour, NULL);
    else
        mend_grain(paint, work, fragments, count);
}
