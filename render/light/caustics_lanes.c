/* One lamp's shadows and caustics, from patches. */
#include "light/patches.h"

#include "ray/hit.h"
#include "ray/media_gather.h"
#include "shade/inside.h"

/* Fitted to the path tracer. */
static const float CHORD_RADII = 2.24f;     /* the diameter of the ball that a body is taken for */
static const float CAUSTIC_BLUR = 0.272f;   /* what a real shape's many lenses add to a ball's, a unit of distance */
static const float LAYER_LOSS = 5.34f;      /* how fast more layers of unlocked candy scatter its caustic away */
static const float EXIT_PRECEDENCE = 4.79f; /* as PRECEDENCE, among the walls by which locked light leaves */
static const float LOCKED_GAIN = 1.08f; /* makes up for the light that precedence loses round a low layer's outline */
static const float LOCKED_SPREAD = 0.979f; /* how much more than its shadow that light is blurred */

/* For a patch whose light is traced to the far wall: */
static const float TRACED_SPREAD = 0.01f; /* of its cone inside, in radians */
static const float TRACED_BLUR = 0.55f;   /* of its caustic, against the cone that leaves */
static const float TRACED_GAIN = 1.15f;
static const float TRACED_LAYER_LOSS = 3.0f;
static const float STRAY_GAIN = 0.75f;  /* of what is scattered or turned back, the share that reaches the floor... */
static const float STRAY_BLUR = 0.564f; /* ...blurred by this much of the way there and the candy's radius */

static const float SEEN_BLUR = 0.5f; /* as PATCH_BLUR, for the patches of a LampView */

/* Locked candy hardly turns a ray, so the turns at all the walls over a spot add up, as those of thin lenses do. */
static void sum_bends(Floor *floor, Vec3 towards) {
    FloorLayer *layer = &floor->shadow;
    int count = list_patches(floor, layer, (Choice){vec3_all(0), INFINITY, floor->large, INFINITY});
    memset(floor->bends, 0, sizeof(Vec4) * OVERLAP_SIZE * OVERLAP_SIZE);
    for (int first = 0; first < count; first += LANES) {
        Patches p = load_patches(floor, vi_load(layer->lit + first), towards);
        V4 lock = v4_gather_at(floor->locks, sizeof(Vec4), p.body);
        Vf cosine = vf_abs(v3_dot(p.normal, v3_splat(towards))), excess = lock.x * (lock.y * lock.y - 1.0f);
        Vf turn = excess / (cosine + vf_sqrt(cosine * cosine + excess) + 1e-6f);
        V3 along_floor = v3_mad(p.normal, v3_splat(towards), p.normal.y * (-1 / towards.y));
        V3 shift = v3_scale(along_floor, turn * p.distance * -floor->shading->lighting.maps.x);
        Vf leaving = vf_select(v3_dot(p.normal, v3_splat(towards)) < 0.0f,
                               vf_exp(-EXIT_PRECEDENCE * vf_max(p.position.y, vf(0))), vf(0));
        add_to_spots(floor->bends, &p, (V4){shift.x, shift.z, leaving, leaving * p.height},
                     spot_density(floor, towards), count - first);
    }
}

/* A ray's way from the candy to the floor's map. */
typedef struct {
    Vf u, v, distance;
    Vf stretch; /* of the lamp's blur, by its slant */
    Vf share;   /* none for a ray that rises */
} Fall;

LANES_INLINE Fall fall_from(const Floor *floor, const Source *source, V3 out, V3 onwards) {
    const float scale = floor->shading->lighting.maps.x;
    Vf descent = vf_max(-onwards.y, vf(0.1f)), distance = vf_max(out.y, vf(0)) / descent;
    return (Fall){0.5f + (out.x + onwards.x * distance) * scale, 0.5f + (out.z + onwards.z * distance) * scale,
                  distance, vf_sqrt(source->direction.y / descent), vf_smoothstep(0, 0.2f, -onwards.y)};
}

/* Where the light that a patch lets through meets the map, and in z how far it has spread, in world units. The candy
 * behind the patch is taken for a ball, which turns a ray by twice the bend at its entry; w is the share that falls. */
LANES_INLINE V4 focus_of_ball(const Floor *floor, const Source *source, const Patches *p, V3 inside, Vf chord,
                              Vf unlocked) {
    V3 out = v3_mad(p->position, inside, vf_min(chord, vf_max(p->position.y, vf(0)) / vf_max(-inside.y, vf(0.01f))));
    Fall fall = fall_from(floor, source, out, mirrored(v3_splat(source->direction), inside));
    Vf spread = hypot2(source->blur * fall.stretch, CAUSTIC_BLUR * unlocked);
    return (V4){fall.u, fall.v, spread * (fall.distance + chord), fall.share};
}

/* The lit patches of the large bodies or of the small ones. */
typedef struct {
    const Floor *floor;
    const Source *source;
    const Surfel *patches;
    float spacing;    /* if they are a LampView's, or else 0 */
    bool thin_lenses; /* the floor's `bends` are theirs */
    bool traced;      /* the floor's sweep has the far wall for each of a batch */
} Cast;

/* The straight run from a patch to the far wall. */
typedef struct {
    V3 direction, wall;
    Vf chord, height; /* at rest, where it ends */
} Run;

LANES_INLINE V3 way_in(const Cast *cast, const Patches *p) {
    Vf ior = v4_gather_at(cast->floor->locks, sizeof(Vec4), p->body).y;
    return v3_unit(refracted(v3_splat(vec3_neg(cast->source->direction)), p->normal, ior));
}

static void trace_batch(const Cast *cast, const int32_t *lit, int count) {
    Sweep *sweep = cast->floor->sweep;
    for (int i = 0; i < count; i += LANES) {
        Patches p = patches_of(cast->floor, cast->patches, vi_load(lit + i), cast->source->direction);
        v4_scatter(&sweep->rays[i].origin, sizeof(StreamRay), LANES_IN_ORDER, v4_of(p.position, vf(FAR_AWAY)));
        v4_scatter(&sweep->rays[i].direction, sizeof(StreamRay), LANES_IN_ORDER,
                   v4_of(way_in(cast, &p), vf_from(p.body)));
    }
    LANES_NAME(sweep_exits)(cast->floor->tracer, sweep, count);
}

/* Of the `count` patches from `at` on in a batch. Where no ray tells better, the candy is taken for a ball. */
LANES_INLINE Run run_from(const Cast *cast, const Patches *p, Vf radius, int at, int count) {
    const Floor *floor = cast->floor;
    Run run = {.direction = way_in(cast, p)};
    run.wall = mirrored(p->normal, run.direction);
    run.chord = -CHORD_RADII * radius * v3_dot(run.direction, p->normal);
    run.height = p->height + run.chord * v3_dot(run.direction, v3_of(v4_gather_at(floor->ups, sizeof(Vec4), p->body)));
    for (int lane = 0; cast->traced && lane < min_i(LANES, count); lane++) {
        Hit hit = floor->sweep->hits[at + lane];
        if (hit.body < 0) continue;
        Vertex met = hit_vertex(floor->tracer, hit);
        run.wall.x[lane] = met.normal.x, run.wall.y[lane] = met.normal.y, run.wall.z[lane] = met.normal.z;
        run.chord[lane] = hit.at.distance, run.height[lane] = met.rest.y;
    }
    return run;
}

/* As focus_of_ball, for a wall that was found. */
LANES_INLINE V4 focus_through_wall(const Cast *cast, const Patches *p, const Run *run) {
    Medium medium = medium_gather(cast->floor->media, p->body);
    Exit way = candy_exit(medium, run->direction, v3_unit(run->wall), vf(TRACED_SPREAD));
    Fall fall = fall_from(cast->floor, cast->source, v3_mad(p->position, run->direction, run->chord), way.direction);
    Vf spread = hypot2(vf(cast->source->blur), TRACED_BLUR * way.spread) * fall.stretch;
    Vf share = TRACED_GAIN * way.share * vf_exp(-medium.scattering * run->chord);
    return (V4){fall.u, fall.v, spread * (fall.distance + 0.5f * run->chord), share * fall.share};
}

/* The light that patches take from the floor, and what they give back. */
static void cast_patches(const Cast *cast, Vi index, Splats *splats, int at, int count) {
    const Floor *floor = cast->floor;
    const Source *source = cast->source;
    const float scale = floor->shading->lighting.maps.x;
    Patches p = patches_of(floor, cast->patches, index, source->direction);
    V4 lock = v4_gather_at(floor->locks, sizeof(Vec4), p.body), size = v4_gather_at(floor->sizes, sizeof(Vec4), p.body);
    Overlap overlap =
        cast->spacing > 0 ? (Overlap){vf(1), p.facing, p.facing, p.distance} : overlap_at(&floor->shadow, &p);
    V3 arriving = v3_all(vf(scale * scale));
    if (source->filtered)
        arriving = v3_max(v3_add(arriving, v3_mul(arriving, v3_of(map_sample(floor->filter.levels, p.u, p.v)))),
                          v3_all(vf(0)));
    V3 taken = v3_scale(arriving, overlap.blocking), share = v3_splat(source->share);

    Run run = run_from(cast, &p, size.x, at, count);
    V4 bend = {0};
    Mask thin = (lock.x > 0.0f) & vi(cast->thin_lenses ? -1 : 0);
    if (mask_any(thin)) bend = map_sample(&(Map){floor->bends, OVERLAP_SIZE}, p.u, p.v);
    run.height = vf_select(thin, (bend.w + 1e-20f * run.height) / (bend.z + 1e-20f), run.height);
    V3 absorption = absorption_at(floor, p.body, vf_lerp(run.height, p.height, size.z));
    Vf loss = (cast->traced ? TRACED_LAYER_LOSS : LAYER_LOSS) * (1.0f - lock.x) * vf_max(overlap.layers - 1.0f, vf(0));
    Vf passed = lock.w * (1.0f - fresnel(facing_cosine(v3_splat(vec3_neg(source->direction)), p.normal), lock.y));
    V3 sent = v3_mul(v3_scale(arriving, overlap.sending * (passed / (1.0f + loss))),
                     v3_exp(v3_scale(absorption, -vf_lerp(run.chord, lock.z, lock.x))));

    Vf least_blur = cast->spacing > 0 ? vf(SEEN_BLUR * cast->spacing) : PATCH_BLUR * size.y;
    Vf blur = hypot2(source->blur * overlap.distance, least_blur) * scale;
    V3 change = v3_sub(sent, taken);
    const Vf slant = vf(1 / source->direction.y);
    put_light(&splats[FILTER], at, p.u, p.v, blur, v3_scale(cast->thin_lenses ? v3_neg(taken) : change, slant));
    if (cast->thin_lenses)
        put_light(&splats[FILTER_FOCUSED], at, p.u + bend.x, p.v + bend.y, blur, v3_scale(sent, LOCKED_GAIN * slant));
    put_light(&splats[TAKEN], at, p.u, p.v, blur, v3_mul(source->focused ? v3_neg(taken) : change, share));
    if (!source->focused) return;

    V4 focus;
    sent = v3_mul(sent, share);
    if (cast->traced) {
        focus = focus_through_wall(cast, &p, &run);
        put_light(&splats[STRAYED], at, p.u, p.v, hypot2(p.distance, size.x) * (STRAY_BLUR * scale),
                  v3_scale(sent, STRAY_GAIN * vf_max(1.0f - focus.w, vf(0))));
    } else {
        V4 ball = focus_of_ball(floor, source, &p, run.direction, run.chord, 1.0f - lock.x);
        V3 lens = v3(p.u + bend.x, p.v + bend.y, LOCKED_SPREAD * source->blur * overlap.distance);
        focus = v4_of(v3_select(thin, lens, v3_of(ball)), vf_select(thin, vf(LOCKED_GAIN), ball.w));
    }
    put_light(&splats[FOCUSED], at, focus.x, focus.y, hypot2(focus.z, least_blur) * scale, v3_scale(sent, focus.w));
}

static void cast_list(Floor *floor, const Cast *cast, const int32_t *lit, int count) {
    int first_kind = cast->source->filtered ? TAKEN : FILTER;
    if (cast->thin_lenses) first_kind = FILTER_FOCUSED;
    int last_kind = cast->source->focused ? FOCUSED : TAKEN;
    if (cast->traced) last_kind = STRAYED;
    for (int first = 0; first < count; first += FLOOR_BATCH) {
        Splats splats[SPLAT_KINDS];
        int batch = min_i(FLOOR_BATCH, count - first);
        if (cast->traced) trace_batch(cast, lit + first, batch);
        for (int i = 0; i < batch; i += LANES) cast_patches(cast, vi_load(lit + first + i), splats, i, batch - i);
        splat_kinds(floor, cast->source, splats, first_kind, last_kind, batch);
    }
}

static void cast_as_seen(Floor *floor, Cast cast) {
    LampView *view = floor->lamp_view;
    int32_t *lit = floor->shadow.lit;
    lamp_view_aim(view, floor->tracer->scene, cast.source->direction, 1 / floor->shading->lighting.maps.x, floor->large,
                  floor->isa);
    cast.patches = view->patches, cast.spacing = view->spacing;
    for (int tile = 0; tile < LAMP_VIEW_TILES; tile++) {
        int count = LANES_NAME(lamp_view_collect)(view, tile);
        for (int i = 0; count && i < count + LANES; i++) lit[i] = min_i(i, count - 1);
        cast_list(floor, &cast, lit, count);
    }
}

void LANES_NAME(floor_cast_patches)(Floor *floor, const Source *source) {
    FloorLayer *layer = &floor->shadow;
    const bool locked = floor->any_locked && !source->filtered;
    const Cast cast = {floor, source, floor->surfels.all,
                       .thin_lenses = source->focused && locked && !floor->surfels.sparse,
                       .traced = source->focused && !locked && floor->tracer};
    if (cast.traced && source->filtered && source->main) {
        cast_as_seen(floor, cast);
        return;
    }
    if (cast.thin_lenses) sum_bends(floor, source->direction);
    int count = list_patches(floor, layer,
                             source->filtered ? (Choice){source->direction, INFINITY, 0, floor->large}
                                              : (Choice){source->direction, INFINITY, floor->large, INFINITY});
    if (count) count_overlap(floor, layer, source->direction, count);
    cast_list(floor, &cast, layer->lit, count);
}
