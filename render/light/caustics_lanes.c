/* One lamp's shadows and caustics, from patches. */
#include "light/patches.h"

#include "light/pencil.h"
#include "light/photon.h"

/* Fitted to the path tracer. */
static const float CHORD_RADII = 2.24f;     /* the diameter of the ball that a body is taken for */
static const float CAUSTIC_BLUR = 0.272f;   /* what a real shape's many lenses add to a ball's, a unit of distance */
static const float LAYER_LOSS = 5.34f;      /* how fast more layers of unlocked candy scatter its caustic away */
static const float EXIT_PRECEDENCE = 4.79f; /* as PRECEDENCE, among the walls by which locked light leaves */
static const float LOCKED_GAIN = 1.08f; /* makes up for the light that precedence loses round a low layer's outline */
static const float LOCKED_SPREAD = 0.979f;   /* how much more than its shadow that light is blurred */
static const float TRACED_LAYER_LOSS = 3.0f; /* as LAYER_LOSS, for light that is followed to the far wall */

static const float SEEN_BLUR = 0.5f; /* as PATCH_BLUR, for the patches of a LampView... */
static const float FEW_BLUR = 0.75f; /* ...and for a rough floor's caustics, which would show as dots; set by eye */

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
    float spacing;      /* if they are a LampView's, or else 0 */
    bool close;         /* they are the close set */
    bool thin_lenses;   /* the floor's `bends` are theirs */
    bool traced;        /* their light goes on as pencils */
    bool before_locked; /* some may stand between the lamp and candy whose shadow is traced */
} Cast;

/* A batch's light, on its way. */
typedef struct {
    Photon photons[FLOOR_BATCH]; /* what would have become of each patch's light without it */
    Pencil pencils[FLOOR_BATCH];
    Splats splats[SPLAT_KINDS];
} Casting;

static void fly_from_patches(const Cast *cast, const int32_t *lit, int count, Photon *photons) {
    const Vec3 towards = cast->source->direction;
    for (int i = 0; i < count; i++)
        photons[i] = (Photon){.origin = cast->patches[lit[i]].position, .direction = vec3_neg(towards), .body = -1};
    photons_fly(cast->floor, towards, photons, count);
}

/* The share of the lamp's light that the floor would have had by way of each patch. Light that was bound for locked
 * candy would have been bent there, so its patch's spot moves to where it would have landed. */
LANES_INLINE V3 light_at_stake(const Cast *cast, Patches *p, const Photon *photons, int count) {
    V3 light = v3_all(vf(1));
    if (!cast->source->filtered) return light;
    light = v3_max(v3_add(light, v3_of(map_sample(cast->floor->filter.levels, p->u, p->v))), v3_all(vf(0)));
    if (!cast->before_locked) return light;
    const Landing landing = photons_land(cast->floor, photons, vi_min(vi_iota(), vi(count - 1)));
    p->u = vf_select(landing.met, landing.u, p->u), p->v = vf_select(landing.met, landing.v, p->v);
    return v3_select(landing.met, landing.colour, light);
}

/* The light that patches take from the floor, and what they give back. Unless that goes on as pencils, the candy is
 * taken for a ball. */
static void cast_patches(const Cast *cast, Vi index, Casting *casting, int at, int count) {
    const Floor *floor = cast->floor;
    const Source *source = cast->source;
    const float scale = floor->shading->lighting.maps.x;
    Splats *splats = casting->splats;
    Patches p = patches_of(floor, cast->patches, index, source->direction);
    V4 lock = v4_gather_at(floor->locks, sizeof(Vec4), p.body), size = v4_gather_at(floor->sizes, sizeof(Vec4), p.body);
    Overlap overlap =
        cast->spacing > 0 ? (Overlap){vf(1), p.facing, p.facing, p.distance} : overlap_at(&floor->shadow, &p);
    const V3 arriving = v3_scale(light_at_stake(cast, &p, casting->photons + at, count), vf(scale * scale));
    const V3 taken = v3_scale(arriving, overlap.blocking), share = v3_splat(source->share);

    const V3 onwards = v3_splat(vec3_neg(source->direction)), inside = v3_unit(refracted(onwards, p.normal, lock.y));
    const Vf chord = -CHORD_RADII * size.x * v3_dot(inside, p.normal);
    Vf height = p.height + chord * v3_dot(inside, v3_of(v4_gather_at(floor->ups, sizeof(Vec4), p.body)));
    V4 bend = {0};
    Mask thin = (lock.x > 0.0f) & vi(cast->thin_lenses ? -1 : 0);
    if (mask_any(thin)) bend = map_sample(&(Map){floor->bends, OVERLAP_SIZE}, p.u, p.v);
    height = vf_select(thin, (bend.w + 1e-20f * height) / (bend.z + 1e-20f), height);
    V3 absorption = absorption_at(floor, p.body, vf_lerp(height, p.height, size.z));
    Vf loss = (cast->traced ? TRACED_LAYER_LOSS : LAYER_LOSS) * (1.0f - lock.x) * vf_max(overlap.layers - 1.0f, vf(0));
    Vf passed = lock.w * (1.0f - fresnel(facing_cosine(onwards, p.normal), lock.y));
    const V3 entering = v3_scale(arriving, overlap.sending * (passed / (1.0f + loss)));
    const V3 sent = v3_mul(entering, v3_exp(v3_scale(absorption, -vf_lerp(chord, lock.z, lock.x))));

    Vf least_blur = cast->spacing > 0 ? vf(SEEN_BLUR * cast->spacing) : PATCH_BLUR * (cast->close ? size.w : size.y);
    Vf blur = hypot2(source->blur * overlap.distance, least_blur) * scale;
    V3 change = v3_sub(sent, taken);
    const Vf slant = vf(1 / source->direction.y);
    put_light(&splats[FILTER], at, p.u, p.v, blur, v3_scale(cast->thin_lenses ? v3_neg(taken) : change, slant));
    if (cast->thin_lenses)
        put_light(&splats[FILTER_FOCUSED], at, p.u + bend.x, p.v + bend.y, blur, v3_scale(sent, LOCKED_GAIN * slant));
    put_light(&splats[TAKEN], at, p.u, p.v, blur, v3_mul(source->focused ? v3_neg(taken) : change, share));
    if (cast->traced) {
        Pencil *pencils = casting->pencils + at;
        v4_scatter(&pencils->origin, sizeof *pencils, LANES_IN_ORDER,
                   v4_of(p.position, least_blur * (floor->fine ? 1 : FEW_BLUR / PATCH_BLUR)));
        v4_scatter(&pencils->direction, sizeof *pencils, LANES_IN_ORDER, v4_of(inside, vf_from(p.body)));
        v4_scatter(&pencils->power, sizeof *pencils, LANES_IN_ORDER, v4_of(v3_mul(entering, share), p.height));
    } else if (source->focused) {
        V4 ball = focus_of_ball(floor, source, &p, inside, chord, 1.0f - lock.x);
        V3 lens = v3(p.u + bend.x, p.v + bend.y, LOCKED_SPREAD * source->blur * overlap.distance);
        V4 focus = v4_of(v3_select(thin, lens, v3_of(ball)), vf_select(thin, vf(LOCKED_GAIN), ball.w));
        put_light(&splats[FOCUSED], at, focus.x, focus.y, hypot2(focus.z, least_blur) * scale,
                  v3_scale(v3_mul(sent, share), focus.w));
    }
}

static void cast_list(Floor *floor, const Cast *cast, const int32_t *lit, int count) {
    int first_kind = cast->source->filtered ? TAKEN : FILTER;
    if (cast->thin_lenses) first_kind = FILTER_FOCUSED;
    const int last_kind = cast->source->focused && !cast->traced ? FOCUSED : TAKEN;
    for (int first = 0; first < count; first += FLOOR_BATCH) {
        Casting casting;
        int batch = min_i(FLOOR_BATCH, count - first);
        if (cast->before_locked) fly_from_patches(cast, lit + first, batch, casting.photons);
        for (int i = 0; i < batch; i += LANES) cast_patches(cast, vi_load(lit + first + i), &casting, i, batch - i);
        splat_kinds(floor, cast->source, casting.splats, first_kind, last_kind, batch);
        if (cast->traced) LANES_NAME(pencils_follow)(floor, cast->source, casting.pencils, batch);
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
    /* A rough floor has time for the main lamp's rays alone. */
    const bool rays = source->focused && (floor->fine ? floor->tracer != NULL : source->main && !floor->surfels.sparse);
    const Cast cast = {floor,
                       source,
                       floor->surfels.all,
                       .close = source->main && source->filtered && floor->surfels.close_count > 0,
                       .thin_lenses = source->focused && locked && !floor->surfels.sparse,
                       .traced = rays && !locked,
                       .before_locked = rays && source->filtered && floor->traced_share > 0};
    if (floor->tracer && cast.traced && source->filtered && source->main) {
        cast_as_seen(floor, cast);
        return;
    }
    if (cast.thin_lenses) sum_bends(floor, source->direction);
    const Choice small = {source->direction, INFINITY, 0, floor->large};
    const Choice large = {source->direction, INFINITY, floor->large, INFINITY};
    const int count = (cast.close ? list_close_patches : list_patches)(floor, layer, source->filtered ? small : large);
    if (count) count_overlap(floor, layer, source->direction, count);
    cast_list(floor, &cast, layer->lit, count);
}
