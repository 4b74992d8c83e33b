/* Candy at the picture's full rate: its gloss, skin and bubbles, and the cone that each fragment sends inside. */
#include "paint/batch.h"

#include "ray/media_gather.h"
#include "shade/candy.h"
#include "shade/coat.h"
#include "shade/hunch.h"
#include "shade/own_shade.h"

/* In a guide, surfaces of one body are this far apart for each radius between their depths. */
static const float DEPTH_GUIDE = 0.12f;

/* A reflection dimmer than this is not worth a ray. */
static const float DIM_GLINT = 0.046f, DIM_SMALL_GLINT = 0.064f;

typedef struct {
    Vec4 balls[MAX_BUBBLES];
    int count;
} Bubbles;

/* Refraction moves a bubble's image by less than its depth, so those further than that from the tile are not in it. */
static void find_bubbles(const Paint *paint, const Coverage *tile, int body, Bubbles *found) {
    const Scene *scene = paint->raster->scene;
    const View *view = &paint->raster->view;
    found->count = 0;
    for (const Bubble *bubble = scene->frame->bubbles; bubble < scene->frame->bubbles + scene->frame->bubble_count;
         bubble++) {
        if (bubble->instance != body) continue;
        const Vec3 centre = scene_point(scene, bubble->centre), p = affine_apply(view->to_screen, centre);
        float reach = 0.75f * TILE * p.z + 0.8f * scene->bodies[body].radius / view->pixel_angle;
        if (fabsf(p.x - ((float)tile->column + 0.5f) * TILE * p.z) < reach &&
            fabsf(p.y - ((float)tile->row + 0.5f) * TILE * p.z) < reach)
            found->balls[found->count++] = vec4_of(centre, bubble->radius);
    }
}

/* Rigid candy is small, so a hasty picture takes it for a ball, which a ray leaves at the angle at which it came in. */
LANES_INLINE Crossing ball_run(const Finish *finish, Chart chart, const Skin *skin, V3 direction) {
    Vf cosine = -v3_dot(direction, skin->normal), span = 2.0f * cosine * chart.radius;
    return (Crossing){direction, mirrored(skin->normal, direction),
                      skin->column + span * v3_dot(charted(chart, direction), chart.rise) * finish->bands.y, span};
}

/* The light of `layer` and of what shows through it. */
LANES_INLINE V3 draft_view(const Paint *paint, const PaintWork *work, const Batch *batch, const Field *field,
                           Chart chart, const Medium *medium, const Skin *skin, V3 direction, const Layer *layer) {
    const Scene *scene = paint->raster->scene;
    const Body *body = body_of(paint, batch->fragments);
    const Finish *finish = finish_of(paint, batch->fragments);
    Crossing run = paint->def->hasty && !body_deforms(body)
                       ? ball_run(finish, chart, skin, direction)
                       : guess_run(finish, field, chart, skin->column, direction, MARCH_STEPS);
    V3 absorption = with_blobs(scene, mean_absorption(paint->shading, *medium, skin->column, skin->column, run.column),
                               vf((float)batch->fragments->body), batch->spot.position, direction, run.span);
    const bool mixed = finish->outside.w > 0 && !paint->def->hasty;
    Glimpse seen = guess_view(paint->shading, finish, field, chart, *medium, batch->spot, *skin, run, absorption,
                              paint->def->hasty ? 1 : GUESS_RUNS);
    if (!mixed) return glimpse_under(*layer, seen);
    const BodyMedium *round_it = &paint->through.media[batch->fragments->body];
    const Company company = {(float)batch->fragments->body, (int)round_it->first_clump, v3_splat(round_it->crowd)};
    const Hunch hunch =
        hunch_of(paint->shading, finish, field, chart, *medium, batch->spot, skin->column, *layer, seen, company);
    const int mixer = paint->shading->mixers[body->instance->material];
    if (!paint->def->inspect_hunch) return hunch_light(finish, draft_mixer(mixer), &hunch);
    paint->def->inspect_hunch(paint, work, batch, mixer, &hunch, layer, &seen);
    return glimpse_under(*layer, seen);
}

LANES_INLINE Vf pixels_of(const Batch *batch) {
    Vf pixels = vf(0);
    for (int lane = 0; lane < batch->count; lane++) pixels[lane] = batch->fragments[lane].pixel;
    return pixels;
}

/* Where to look for candy that stands in a skin's light, and the share of that light which comes from there. */
typedef struct {
    V3 direction;
    Vf share;
    int passed; /* as in Glint */
} Lookout;

LANES_INLINE Lookout gloss_lookout(const Batch *batch, const Skin *skin, V3 light, float dim) {
    return (Lookout){mirrored(batch->spot.direction, batch->spot.normal),
                     vf_smoothstep(dim, 2 * dim, v3_largest(light)) * (1.0f - vf_smoothstep(0.1f, 0.35f, skin->alpha)),
                     -1};
}

/* Sugar looks to the main lamp. frost_shaded has seen to its own body. */
LANES_INLINE Lookout frost_lookout(const Batch *batch, const Shading *s, const Medium *medium) {
    const int lamp = main_lamp(&s->lighting);
    Vf total = frost_from_room(*medium);
    for (int i = 0; i < LAMP_COUNT; i++) total += frost_from_lamp(s, *medium, batch->spot.normal, i);
    return (Lookout){v3_uniform(s->lighting.lamps[lamp].direction),
                     frost_from_lamp(s, *medium, batch->spot.normal, lamp) / total, batch->fragments->body};
}

/* Rigid candy is small enough for the sugar to make do with its body's share of the lamps. */
static void note_glints(const Paint *paint, PaintWork *work, const Batch *batch, const Medium *medium, const Skin *skin,
                        V3 light, bool frosted) {
    const Body *body = body_of(paint, batch->fragments);
    const Lookout look = frosted && body_deforms(body)
                             ? frost_lookout(batch, paint->shading, medium)
                             : gloss_lookout(batch, skin, light, body_deforms(body) ? DIM_GLINT : DIM_SMALL_GLINT);
    unsigned bright = mask_bits(look.share > 0.0f) & ((1U << batch->count) - 1);
    if (!bright) return;
    /* Clear of the traced mesh, which strays a little from the drawn one. */
    V3 origin = v3_mad(batch->spot.position, batch->spot.normal, vf(0.1f * body->form->rest_edge * body->scale));
    Vf reflectance =
        rough_fresnel(facing_cosine(batch->spot.direction, skin->normal), vf(body->material->ior), skin->alpha);
    int32_t at[LANES];
    work->glint_count = lanes_append(bright, work->glint_count, TILE_FRAGMENTS, at);
    Glint *glints = work->glints;
    const Vf share = look.share * batch->coverage;
    v4_scatter(&glints->origin, sizeof *glints, at, v4_of(origin, share * v3_largest(light) + 1e-6f));
    v4_scatter(&glints->direction, sizeof *glints, at, v4_of(look.direction, vf(batch->fragments->body)));
    v4_scatter(&glints->light, sizeof *glints, at, v4_of(light, share));
    v4_scatter(&glints->pixel, sizeof *glints, at, (V4){pixels_of(batch), reflectance, vf((float)look.passed), vf(0)});
}

static void open_windows(const Paint *paint, PaintWork *work, const Batch *batch, const Skin *skin, V3 pass,
                         V3 direction, Vf ior) {
    const View *view = &paint->raster->view;
    int index = batch->fragments->body;
    Vf body = vf((float)index);
    Vf surface =
        body * BODY_GAP + (batch->depth - view->distance) * (DEPTH_GUIDE / paint->raster->scene->bodies[index].radius);
    V3 guide = v3(v3_dot(batch->spot.normal, v3_splat(view->axes.x)),
                  v3_dot(batch->spot.normal, v3_splat(view->axes.y)), surface);

    Window *windows = work->windows + work->window_count;
    Cone *cones = work->cones + work->window_count;
    v4_scatter(&windows->guide, sizeof *windows, LANES_IN_ORDER, v4_of(guide, pixels_of(batch)));
    v4_scatter(&windows->pass, sizeof *windows, LANES_IN_ORDER,
               v4_of(v3_scale(pass, batch->coverage), batch->coverage));
    v4_scatter(&windows->rest, sizeof *windows, LANES_IN_ORDER, v4_of(batch->spot.rest, vf(0)));
    v4_scatter(&cones->origin, sizeof *cones, LANES_IN_ORDER,
               v4_of(batch->spot.position, entry_spread(skin->alpha, batch->spot.bend, ior)));
    v4_scatter(&cones->direction, sizeof *cones, LANES_IN_ORDER, v4_of(direction, skin->column));
    v4_scatter(&cones->weight, sizeof *cones, LANES_IN_ORDER, v4_of(v3_all(vf(1)), skin->column));
    v4_scatter(&cones->slot, sizeof *cones, LANES_IN_ORDER, (V4){vf(0), body, vf(0), vf(0)});
    work->window_count += batch->count;
}

void LANES_NAME(paint_candy)(const Paint *paint, PaintWork *work, const Fragment *fragments, int count) {
    const Body *body = body_of(paint, fragments);
    const Finish *finish = finish_of(paint, fragments);
    const Vertex *vertices = paint->raster->draws[fragments->body].mesh->vertices;
    Medium medium = medium_gather(paint->through.media, vi(fragments->body));
    const Field *field = &paint->shading->fields.of_form[body->form - paint->raster->scene->forms];
    const bool draft = paint->def->quality == QUALITY_DRAFT;
    const bool frosted = finish->outside.y > SUGAR_DUSTING && !paint->def->hasty;
    Bubbles bubbles;
    find_bubbles(paint, &work->coverage, fragments->body, &bubbles);
    for (int first = 0; first < count; first += LANES) {
        Batch batch;
        batch_load(&batch, paint->raster, fragments + first, min_i(LANES, count - first));
        batch.spot.rest = v3_of(batch_mix(&batch, &vertices->rest, sizeof(Vertex)));
        Skin skin = candy_skin(paint->shading, finish, batch.spot, medium.flavour, vf(body->scale));
        V3 direction = v3_unit(refracted(batch.spot.direction, skin.normal, medium.ior));
        Layer layer = candy_surface(paint->shading, finish, medium, batch.spot, skin);
        Chart chart = draft || frosted ? chart_of(field, body, batch.spot.position) : (Chart){0};
        if (frosted)
            layer.light = frost_shaded(paint->shading, finish, field, chart, medium, batch.spot.normal, layer.light);
        if (!draft)
            note_glints(paint, work, &batch, &medium, &skin, layer.light, frosted);
        else if (!paint->def->hasty)
            layer.light = gloss_shaded(paint->shading, finish, field, chart, medium, batch.spot, skin, layer.light);
        layer = candy_coat(paint->shading, finish, batch.spot, skin, layer, medium.flavour, body->scale);
        V4 bubble = NO_BUBBLE;
        for (int i = 0; i < bubbles.count; i++)
            bubble = bubble_nearer(bubble, bubbles.balls[i], batch.spot, direction, body->radius);
        layer = bubble_behind(paint->shading, layer, medium, bubble, batch.spot, direction, skin.column, body->radius);
        if (draft)
            layer.light = draft_view(paint, work, &batch, field, chart, &medium, &skin, direction, &layer);
        else
            open_windows(paint, work, &batch, &skin, layer.pass, direction, medium.ior);
        batch_add_solid(&batch, paint, work, layer.light);
    }
}
