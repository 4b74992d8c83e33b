/* A path's way through one piece of candy: rough walls, absorption, scattering and bubbles. */
#include "truth/wall.h"

#include "shade/marks.h"
#include "shade/skin.h"

enum { MAX_BUBBLE_CHORDS = 8 };

/* A camera path's first reflection is tried at least this often, since the highlights are there. */
static const float FIRST_REFLECTIONS = 0.25f;

static Skin skin_at(const Paths *p, const Contacts *contacts, Spot spot) {
    const V4 flavour = flavours_of(p, contacts);
    return candy_skin(p->shading, contacts->finish, spot, v3_of(flavour), flavour.w);
}

/* Paint sends a path that has come through the gloss back out. Returns those that it does. */
static Mask meet_coat(Paths *p, Mask which, const Contacts *contacts) {
    const V4 paint = pigment_at(contacts->finish, contacts->rest, vf(0));
    const Vf pick = draw_unit(&p->draws);
    const Mask painted = which & (pick < paint.w);
    paths_mark(p, PATH_HAZED, pick < vf_lerp(vf(contacts->material->haze), vf(1), paint.w));
    p->weight = v3_select(painted, v3_mul(p->weight, v3_scale(v3_of(paint), 1.0f / paint.w)), p->weight);
    return painted;
}

void LANES_NAME(truth_enter_candy)(Paths *p, const Contacts *contacts) {
    const float ior = contacts->material->ior;
    const Spot spot = {
        .normal = contacts->normal, .rest = contacts->rest, .direction = p->direction, .cut = contacts->cut};
    const Skin skin = skin_at(p, contacts, spot);
    const V3 normal = v3_select(v3_dot(skin.normal, p->direction) > -0.01f, contacts->normal, skin.normal);
    const Vf pick = draw_unit(&p->draws);
    const Vf glint = skin.glint * exact_fresnel(vf_max(-v3_dot(p->direction, skin.facet), vf(GLINT_COSINE)), ior);
    const Mask alive = paths_are(p, PATH_ALIVE), frosted = alive & (pick < skin.frost),
               bare = pick >= skin.frost + glint;
    const Vf least_reflections = vf_select(p->events == 0, vf(p->wave->from_lamp ? 0 : FIRST_REFLECTIONS), vf(0));
    p->origin = contacts->position, p->rest = contacts->rest, p->entry = skin.column;
    p->direction = v3_select(frosted | bare, p->direction, mirrored(p->direction, skin.facet));
    const Mask through = cross_skin(p, alive & bare, &(Wall){normal, skin.alpha, least_reflections, .ratio = ior});
    if (!p->wave->from_lamp) p->weight = v3_select(through, v3_mul(p->weight, skin.tint), p->weight);
    paths_mark(p, PATH_HAZED, vi(0));
    const Mask painted = contacts->finish->coat.z == 0 ? vi(0) : meet_coat(p, through, contacts);
    meet_diffuser(p, frosted | painted, v3_select(frosted, normal, contacts->normal));
    paths_mark(p, PATH_INSIDE, through & ~painted);
}

/* The absorption of the candy's own colour at a band column, as seen from the column `entry`. */
static V3 absorption_at(const Paths *p, const Finish *finish, Vf column, Vf entry) {
    return band_lookup(p->shading, vf(finish->bands.x + BAND_ABSORPTION), vf_lerp(column, entry, vf(finish->bands.w)));
}

/* Takes from `own` the share of a point's absorption that is its blobs', and returns theirs. */
static V3 blobs_at(const Frame *frame, Vi body, V3 point, Vf *own) {
    V3 absorption = v3_all(vf(0));
    for (const Blob *blob = frame->blobs; blob < frame->blobs + frame->blob_count; blob++) {
        const V3 offset = v3_sub(point, v3_splat(blob->centre));
        const Vf density = blob->strength * vf_exp(-v3_dot(offset, offset) / square_f(blob->radius));
        const Vf share = vf_select(body == blob->instance, density, vf(0));
        absorption = v3_lerp(absorption, v3_splat(blob->absorption), share);
        *own *= 1.0f - share;
    }
    return absorption;
}

static void log_run(Paths *p, const Vf *columns, const Vf *lengths) {
    for (unsigned alive = mask_bits(paths_are(p, PATH_ALIVE)); alive; alive &= alive - 1) {
        const int i = __builtin_ctz(alive);
        PhotonLog *log = &p->wave->logs[p->slots[i]];
        Taps *taps = &log->runs[log->run_count++];
        for (int k = 0; k < ABSORPTION_TAPS; k++) taps->columns[k] = columns[k][i], taps->lengths[k] = lengths[k][i];
        if (log->run_count == MAX_RUNS) p->flags[i] &= ~PATH_ALIVE;
    }
}

/* Along a straight run from the paths' origins to the rest positions `to`. */
static void absorb(Paths *p, const Contacts *contacts, Vf length, V3 to) {
    const Vf offset = draw_unit(&p->draws), step = length * (1.0f / ABSORPTION_TAPS);
    Vf columns[ABSORPTION_TAPS], lengths[ABSORPTION_TAPS];
    V3 of_blobs = v3_all(vf(0)), own = of_blobs;
    for (int k = 0; k < ABSORPTION_TAPS; k++) {
        const Vf along = (offset + (float)k) * (1.0f / ABSORPTION_TAPS);
        const V3 point = v3_mad(p->origin, p->direction, along * length);
        columns[k] = band_column(contacts->finish, v3_lerp(p->rest, to, along)), lengths[k] = step;
        of_blobs =
            v3_mad(of_blobs, blobs_at(p->wave->truth->tracer.scene->frame, contacts->body, point, &lengths[k]), step);
        if (!p->wave->from_lamp)
            own = v3_mad(own, absorption_at(p, contacts->finish, columns[k], p->entry), lengths[k]);
    }
    if (p->wave->from_lamp) log_run(p, columns, lengths);
    p->weight = v3_mul(p->weight, v3_exp(v3_neg(v3_add(of_blobs, v3_mul(own, v3_of(flavours_of(p, contacts)))))));
}

static void photons_leave(Paths *p, Mask which, const Contacts *contacts) {
    const Skin skin =
        skin_at(p, contacts, (Spot){.normal = p->direction, .rest = p->rest, .direction = v3_neg(p->direction)});
    PhotonLog *logs = p->wave->logs;
    Vi runs = vi(0);
    for (int i = 0; i < LANES; i++)
        if (which[i]) runs[i] = logs[p->slots[i]].run_count, logs[p->slots[i]].run_count = 0;
    V3 depth = v3_all(vf(0));
    for (int run = 0; mask_any(runs > run); run++) {
        const V4Pair taps = v4_gather_pair(&logs->runs[run], sizeof *logs, p->slots);
        const Vf columns[] = {taps.first.x, taps.first.y, taps.first.z, taps.first.w};
        const Vf lengths[] = {taps.second.x, taps.second.y, taps.second.z, taps.second.w};
        for (int k = 0; k < ABSORPTION_TAPS; k++)
            depth = v3_select(runs > run,
                              v3_mad(depth, absorption_at(p, contacts->finish, columns[k], skin.column), lengths[k]),
                              depth);
    }
    const V3 passed = v3_mul(skin.tint, v3_exp(v3_neg(v3_mul(depth, v3_of(flavours_of(p, contacts))))));
    p->weight = v3_select(which, v3_mul(p->weight, passed), p->weight);
}

/* Returns the paths that meet a bubble within `reach`, which then ends there. */
static Mask first_bubble(const Paths *p, Vi body, Vf *reach, V3 *centre) {
    const Frame *frame = p->wave->truth->tracer.scene->frame;
    Mask met = vi(0);
    for (const Bubble *bubble = frame->bubbles; bubble < frame->bubbles + frame->bubble_count; bubble++) {
        const V3 to_centre = v3_sub(v3_splat(bubble->centre), p->origin);
        const Vf along = v3_dot(to_centre, p->direction);
        const Vf half_chord2 = square_f(bubble->radius) - v3_dot(to_centre, to_centre) + along * along;
        if (!mask_any(half_chord2 > 0.0f)) continue;
        const Vf distance = along - vf_sqrt(vf_max(half_chord2, vf(0)));
        const Mask nearer = (body == bubble->instance) & (half_chord2 > 0.0f) & (distance > 0.0f) & (distance < *reach);
        *reach = vf_select(nearer, distance, *reach);
        *centre = v3_select(nearer, v3_splat(bubble->centre), *centre);
        met |= nearer;
    }
    return met;
}

static void cross_bubble(Paths *p, Mask which, V3 centre, float ior) {
    const Draws afterwards = draws_apart(&p->draws);
    which = cross_wall(p, which, &(Wall){v3_unit(v3_sub(p->origin, centre)), .ratio = 1 / ior});
    for (int i = 0; i < MAX_BUBBLE_CHORDS && mask_any(which); i++) {
        const Vf chord = 2.0f * v3_dot(v3_sub(centre, p->origin), p->direction);
        p->origin = v3_select(which, v3_mad(p->origin, p->direction, chord), p->origin);
        which &= ~cross_wall(p, which, &(Wall){v3_unit(v3_sub(centre, p->origin)), .ratio = ior});
    }
    p->draws = afterwards;
}

void LANES_NAME(truth_wander)(Paths *p, const Contacts *contacts) {
    const Material *material = contacts->material;
    const Mask hazed = paths_are(p, PATH_HAZED), lost = contacts->distance == 0.0f;
    const Vf scattering = vf_select(hazed, vf(HAZE_SCATTERING), vf(max_f(material->candy.scattering, 1e-20f)));
    const Vf free_run = vf_max(-0.69314718f * vf_log2(1.0f - draw_unit(&p->draws)), vf(0)) / scattering;
    Vf length = vf_min(contacts->distance, free_run);
    V3 centre = p->origin;
    const Mask at_bubble = first_bubble(p, contacts->body, &length, &centre), at_wall = length == contacts->distance;
    const V3 rest = v3_lerp(p->rest, contacts->rest, vf_select(at_wall, vf(1), length / contacts->distance));
    absorb(p, contacts, length, rest);
    p->origin = v3_mad(p->origin, p->direction, length), p->rest = rest;

    const Mask alive = paths_are(p, PATH_ALIVE), scattered = ~at_wall & ~at_bubble;
    const Wall wall = {contacts->normal, vf(contacts->finish->inside.y), .ratio = 1 / material->ior,
                       .from_inside = true};
    const Mask leaving = (alive & lost) | cross_skin(p, alive & at_wall & ~lost, &wall);
    cross_bubble(p, alive & at_bubble, centre, material->ior);
    const Vf anisotropy = vf_select(hazed, vf(0), vf(material->candy.anisotropy));
    p->direction = v3_select(scattered, sample_scatter(&p->draws, p->direction, anisotropy), p->direction);
    p->flags |= scattered & PATH_SCATTERED;
    paths_mark(p, PATH_INSIDE, ~leaving);
    if (p->wave->from_lamp && mask_any(leaving)) photons_leave(p, leaving, contacts);
}
