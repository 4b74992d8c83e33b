#include "light/source.h"

#include "ray/media_gather.h"
#include "shade/prop.h"

/* Fitted to the path tracer. */
static const float LAMP_BLUR = 0.37f;     /* standard deviation of a lamp's angle, in half widths */
static const float CHORD_RADII = 2.24f;   /* the diameter of the ball that a body is taken for */
static const float CAUSTIC_BLUR = 0.177f; /* what a real shape's many lenses add to a ball's, a unit of distance */
static const float LAYER_LOSS = 9.87f;    /* how fast more layers of unlocked candy scatter its caustic away */
static const float PRECEDENCE = 40;       /* how fast a layer's say falls with its height, per unit */
static const float EXIT_PRECEDENCE = 7;   /* the same among the walls by which locked light leaves */
static const float LOCKED_GAIN = 1.1f;    /* makes up for the light that precedence loses round a low layer's outline */
static const float LOCKED_SPREAD = 1.3f;  /* how much more than its shadow that light is blurred */
static const float SKY_SHARE = 2.92f;     /* the sky that a patch hides, against its area */
static const float SHINE_BLUR = 1.14f;    /* for each unit of a patch's height, and of the patches' spacing */
static const float SHINE_AHEAD = 0.131f;  /* how far in front of a patch its shine is centred, against its height */
static const float SHINE_DEPTH = 3.35f;   /* the candy that the shine has crossed, in radii */
static const float SHINE_GAIN = 0.529f, LOCKED_SHINE_GAIN = 1.2f; /* against the ambient light */
static const float SHINE_CROWDING = 1.54f; /* how much each layer over a spot hides the others from it */
static const float MIRROR_LEAN = 0.26f;    /* mean cosine between a ray into candy and where its light came from */
static const float MIRROR_GLOW = 0.4f;     /* candy's brightness in the glaze, against the ambient light */

static const float GLAZE_BLUR = 0.12f;   /* of the mirror image, for each unit of distance */
static const float MIRROR_HEIGHT = 0.5f; /* higher candy is too blurred in the glaze to matter */
static const float PATCH_BLUR = 0.554f;  /* least blur, in spacings, at which patches merge */
static const float BELOW_FLOOR = 0.05f;  /* candy lower than this has fallen off */
static const float DIM_LAMP = 0.1f;      /* a lamp with less of the floor's light than this casts no caustic */

typedef struct {
    V3 position, normal;
    Vf facing;   /* the area that the source sees */
    Vf distance; /* to the floor, along the light */
    Vf u, v;     /* where that is on the map */
    Vf height;
    Vi body;
} Patches;

LANES_INLINE Patches load_patches(const Floor *floor, Vi index, Vec3 towards) {
    const Surfel *all = floor->surfels.all;
    V4 place = v4_gather_at(&all->position, sizeof *all, index), area = v4_gather_at(&all->area, sizeof *all, index);
    Vf distance = vf_max(place.y, vf(0)) * (1 / towards.y);
    float scale = floor->shading->lighting.maps.x;
    return (Patches){v3_of(place),
                     v3_unit(v3_of(area)),
                     vf_abs(v3_dot(v3_of(area), v3_splat(towards))),
                     distance,
                     0.5f + (place.x - towards.x * distance) * scale,
                     0.5f + (place.z - towards.z * distance) * scale,
                     place.w,
                     vi_from(area.w)};
}

typedef struct {
    Vec3 facing; /* zero takes every patch */
    float ceiling;
    float least_radius, most_radius; /* of their bodies */
} Choice;

static int list_patches(const Floor *floor, FloorLayer *layer, Choice choice) {
    int count = 0;
    for (int i = 0; i < floor->surfels.count; i++) {
        const Surfel *patch = &floor->surfels.all[i];
        float radius = floor->sizes[(int)patch->body].x;
        layer->lit[count] = i;
        count += (vec3_dot(patch->area, choice.facing) >= 0) & (patch->position.y > -BELOW_FLOOR) &
                 (patch->position.y < choice.ceiling) & (radius >= choice.least_radius) & (radius < choice.most_radius);
    }
    for (int i = count; count && i < count + LANES; i++) layer->lit[i] = layer->lit[0];
    return count;
}

/* Of several layers the lowest has the last word on the colour. */
LANES_INLINE Vf precedence(const Patches *p) { return vf_exp(-PRECEDENCE * vf_max(p->position.y, vf(0))); }

/* Adds each patch's amount, for a unit of area that faces the lamp, to the four texels round its spot. */
LANES_INLINE void add_to_spots(Vec4 *map, const Patches *p, V4 amount, float density, int count) {
    Vf x = p->u * (float)OVERLAP_SIZE - 0.5f, y = p->v * (float)OVERLAP_SIZE - 0.5f;
    Vf at_x = vf_clamp(x, 0, OVERLAP_SIZE - 1.001f), at_y = vf_clamp(y, 0, OVERLAP_SIZE - 1.001f);
    Vf left = vf_floor(at_x), top = vf_floor(at_y), right = at_x - left;
    Vf cover = vf_select((x == at_x) & (y == at_y), p->facing * density, vf(0));
    Vf lower = cover * (at_y - top), upper = cover - lower;
    Row amounts[LANES], shares[LANES];
    v4_store_rows(amounts, amount);
    v4_store_rows(shares, (V4){upper - upper * right, upper * right, lower - lower * right, lower * right});
    Vi at = vi_from(top * (float)OVERLAP_SIZE + left);
    for (int lane = 0; lane < min_i(LANES, count); lane++) {
        Row *texel = (Row *)map + at[lane], *below = texel + OVERLAP_SIZE;
        texel[0] += amounts[lane] * shares[lane][0], texel[1] += amounts[lane] * shares[lane][1];
        below[0] += amounts[lane] * shares[lane][2], below[1] += amounts[lane] * shares[lane][3];
    }
}

static float spot_density(const Floor *floor, Vec3 towards) {
    return square_f(OVERLAP_SIZE * floor->shading->lighting.maps.x) / towards.y;
}

/* Sums the layers of candy over each spot, their precedence and their distance. */
static void count_overlap(const Floor *floor, FloorLayer *layer, Vec3 towards, int count) {
    memset(layer->overlap, 0, sizeof(Vec4) * OVERLAP_SIZE * OVERLAP_SIZE);
    for (int first = 0; first < count; first += LANES) {
        Patches p = load_patches(floor, vi_load(layer->lit + first), towards);
        add_to_spots(layer->overlap, &p, (V4){vf(1), precedence(&p), p.distance, vf(0)}, spot_density(floor, towards),
                     count - first);
    }
}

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

/* Layers over one spot divide its light between them, and blur it alike: else a foot would print its sharp outline
 * inside the soft shadow of the belly. */
typedef struct {
    Vf layers;
    Vf blocking, sending; /* the areas for which a patch takes light, and gives it back */
    Vf distance;
} Overlap;

LANES_INLINE Overlap overlap_at(const FloorLayer *layer, const Patches *p) {
    V4 sums = map_sample(&(Map){layer->overlap, OVERLAP_SIZE}, p->u, p->v);
    Vf area = p->facing / vf_max(sums.x, vf(1)), layered = vf_smoothstep(1, 1.4f, sums.x);
    return (Overlap){sums.x, area, area * vf_lerp(vf(1), precedence(p) * sums.x / (sums.y + 1e-30f), layered),
                     vf_lerp(p->distance, sums.z / (sums.x + 1e-6f), layered)};
}

/* Where the light that a patch lets through meets the map, and in z how far it has spread, in world units. The candy
 * behind the patch is taken for a ball, which turns a ray by twice the bend at its entry; w is the share that falls. */
LANES_INLINE V4 focus_of_ball(const Floor *floor, const Source *source, const Patches *p, V3 inside, Vf chord,
                              Vf unlocked) {
    const float scale = floor->shading->lighting.maps.x;
    V3 onwards = mirrored(v3_splat(source->direction), inside);
    V3 out = v3_mad(p->position, inside, vf_min(chord, vf_max(p->position.y, vf(0)) / vf_max(-inside.y, vf(0.01f))));
    Vf descent = vf_max(-onwards.y, vf(0.1f)), distance = vf_max(out.y, vf(0)) / descent;
    Vf spread = hypot2(vf(source->blur) * vf_sqrt(source->direction.y / descent), CAUSTIC_BLUR * unlocked);
    return (V4){0.5f + (out.x + onwards.x * distance) * scale, 0.5f + (out.z + onwards.z * distance) * scale,
                spread * (distance + chord), vf_smoothstep(0, 0.2f, -onwards.y)};
}

/* The light that patches take from the floor, and what they focus on it. */
static void cast_patches(const Floor *floor, const Source *source, Vi index, Splats *splats, int at) {
    const float scale = floor->shading->lighting.maps.x;
    Patches p = load_patches(floor, index, source->direction);
    V4 lock = v4_gather_at(floor->locks, sizeof(Vec4), p.body), size = v4_gather_at(floor->sizes, sizeof(Vec4), p.body);
    Overlap overlap = overlap_at(&floor->shadow, &p);
    V3 arriving = v3_all(vf(scale * scale));
    if (source->filtered)
        arriving = v3_max(v3_add(arriving, v3_mul(arriving, v3_of(map_sample(floor->filter.levels, p.u, p.v)))),
                          v3_all(vf(0)));
    V3 taken = v3_scale(arriving, overlap.blocking), share = v3_splat(source->share);

    V3 falling = v3_splat(vec3_neg(source->direction)), inside = v3_unit(refracted(falling, p.normal, lock.y));
    Vf chord = -CHORD_RADII * size.x * v3_dot(inside, p.normal), exit_height = p.height + inside.y * chord * size.w;
    V4 bend = {0};
    Mask thin = (lock.x > 0.0f) & vi(source->thin_lenses ? -1 : 0);
    if (mask_any(thin)) bend = map_sample(&(Map){floor->bends, OVERLAP_SIZE}, p.u, p.v);
    exit_height = vf_select(thin, (bend.w + 1e-20f * exit_height) / (bend.z + 1e-20f), exit_height);
    V3 absorption = absorption_at(floor, p.body, vf_lerp(exit_height, p.height, size.z));
    Vf passed = lock.w * (1.0f - fresnel(facing_cosine(falling, p.normal), lock.y)) /
                (1.0f + LAYER_LOSS * (1.0f - lock.x) * vf_max(overlap.layers - 1.0f, vf(0)));
    V3 sent = v3_mul(v3_scale(arriving, overlap.sending * passed),
                     v3_exp(v3_scale(absorption, -vf_lerp(chord, lock.z, lock.x))));

    Vf least_blur = PATCH_BLUR * size.y, blur = hypot2(source->blur * overlap.distance, least_blur) * scale;
    V3 change = v3_sub(sent, taken);
    put(&splats[FILTER], at, p.u, p.v, blur, v4_of(v3_scale(change, vf(1 / source->direction.y)), vf(0)));
    put(&splats[TAKEN], at, p.u, p.v, blur,
        from_source(source, v3_mul(source->focused ? v3_neg(taken) : change, share)));
    if (!source->focused) return;

    V4 ball = focus_of_ball(floor, source, &p, inside, chord, 1.0f - lock.x);
    V3 focus =
        v3_select(thin, v3(p.u + bend.x, p.v + bend.y, LOCKED_SPREAD * source->blur * overlap.distance), v3_of(ball));
    put(&splats[FOCUSED], at, focus.x, focus.y, hypot2(focus.z, least_blur) * scale,
        from_source(source, v3_scale(v3_mul(sent, share), vf_select(thin, vf(LOCKED_GAIN), ball.w))));
}

static void cast_bodies(Floor *floor, const Source *source, float least_radius, float most_radius) {
    FloorLayer *layer = &floor->shadow;
    int count = list_patches(floor, layer, (Choice){source->direction, INFINITY, least_radius, most_radius});
    if (count) count_overlap(floor, layer, source->direction, count);
    for (int first = 0; first < count; first += FLOOR_BATCH) {
        Splats splats[SPLAT_KINDS];
        int batch = min_i(FLOOR_BATCH, count - first);
        for (int i = 0; i < batch; i += LANES) cast_patches(floor, source, vi_load(layer->lit + first + i), splats, i);
        for (int k = TAKEN; k <= (source->focused ? FOCUSED : TAKEN); k++)
            LANES_NAME(pyramid_splat)(&layer->pyramid, splats[k].places, splats[k].amounts, batch);
        if (!source->filtered)
            LANES_NAME(pyramid_splat)(&floor->filter, splats[FILTER].places, splats[FILTER].amounts, batch);
    }
}

static void cast_source(Floor *floor, Source source) {
    LANES_NAME(pyramid_clear)(&floor->filter);
    if (source.focused && floor->tracer) {
        LANES_NAME(floor_trace_locked)(floor, &source);
    } else {
        source.thin_lenses = source.focused && floor->any_locked && !floor->surfels.sparse;
        if (source.thin_lenses) sum_bends(floor, source.direction);
        cast_bodies(floor, &source, floor->large, INFINITY);
    }
    LANES_NAME(pyramid_collapse)(&floor->filter);
    source.filtered = true, source.thin_lenses = false;
    cast_bodies(floor, &source, 0, floor->large);
}

/* A patch hides a part of the sky from the floor in front of it, and shines there with the light that is in its candy.
 */
static void shine_patches(const Floor *floor, Vi index, Vec3 per_total, Splats *splats, int at) {
    const Lighting *lighting = &floor->shading->lighting;
    const Surfel *all = floor->surfels.all;
    Patches p = load_patches(floor, index, vec3(0, 1, 0));
    V4 size = v4_gather_at(floor->sizes, sizeof(Vec4), p.body);
    Vf lock = v4_gather_at(floor->locks, sizeof(Vec4), p.body).x;
    V3 colour = v3_exp(v3_scale(absorption_at(floor, p.body, p.height), -SHINE_DEPTH * size.x));
    V3 shine = v3_mul(colour, v3_splat(vec3_scale(vec3_of(lighting->mean), PI)));
    V3 change = v3_mad(v3_splat(vec3_scale(floor->bake->sky_irradiance, -SKY_SHARE)), shine,
                       vf_lerp(vf(SHINE_GAIN), vf(LOCKED_SHINE_GAIN), lock));
    Vf layers = map_sample(&(Map){floor->shadow.overlap, OVERLAP_SIZE}, p.u, p.v).x;
    Vf area = v3_length(v3_of(v4_gather_at(&all->area, sizeof *all, index))) * (1.0f - p.normal.y) /
              (2.0f + SHINE_CROWDING * layers);
    Vf ahead = SHINE_AHEAD * p.distance * lighting->maps.x;
    V3 light = v3_scale(v3_mul(change, v3_splat(per_total)), area * square_f(lighting->maps.x));
    put(splats, at, p.u + p.normal.x * ahead, p.v + p.normal.z * ahead,
        hypot2(p.distance, size.y) * (SHINE_BLUR * lighting->maps.x), from_source(&(Source){0}, light));
}

static void cast_shine(Floor *floor, Vec3 per_total) {
    FloorLayer *layer = &floor->shadow;
    Vec3 up = {0, 1, 0};
    count_overlap(floor, layer, up, list_patches(floor, layer, (Choice){up, INFINITY, 0, INFINITY}));
    int count = list_patches(floor, layer, (Choice){vec3_all(0), INFINITY, 0, INFINITY});
    for (int first = 0; first < count; first += FLOOR_BATCH) {
        Splats splats;
        int batch = min_i(FLOOR_BATCH, count - first);
        for (int i = 0; i < batch; i += LANES)
            shine_patches(floor, vi_load(layer->lit + first + i), per_total, &splats, i);
        LANES_NAME(pyramid_splat)(&layer->pyramid, splats.places, splats.amounts, batch);
    }
}

/* The bare set, under the new shadows. */
static void draw_ground(const Floor *floor) {
    const Shading *s = floor->shading;
    const float texel = 1 / (GROUND_SIZE * s->lighting.maps.y), cosine = s->lighting.maps.z, sine = s->lighting.maps.w;
    for (int at = 0; at < GROUND_SIZE * GROUND_SIZE; at += LANES) {
        int row = at / GROUND_SIZE;
        V3 light = v3_all(vf(0));
        for (int k = 0; k < 4; k++) {
            Vf x = (vf_from(vi_iota() + at % GROUND_SIZE) + ((k & 1 ? 0.75f : 0.25f) - 0.5f * GROUND_SIZE)) * texel;
            float z = ((float)row + (k & 2 ? 0.75f : 0.25f) - 0.5f * GROUND_SIZE) * texel;
            light = v3_mad(light, floor_light(s, v3(x * cosine + z * sine, vf(0), z * cosine - x * sine)), vf(0.25f));
        }
        V4 bare = v4_load_rows(floor->bake->studio->ground.texels + at);
        v4_store_rows(floor->ground.texels + at, v4_of(v3_mul(v3_of(bare), light), bare.w));
    }
}

void LANES_NAME(floor_draw_shadow)(Floor *floor) {
    const Lamp *lamps = floor->shading->lighting.lamps;
    Vec3 total = floor->bake->floor_irradiance;
    Vec3 per_total = {1 / total.x, 1 / total.y, 1 / total.z};

    LANES_NAME(pyramid_clear)(&floor->shadow.pyramid);
    for (const Lamp *lamp = lamps; lamp < lamps + LAMP_COUNT; lamp++) {
        Vec3 share = vec3_mul(lamp_irradiance(lamp), per_total);
        float on_floor = vec3_largest(share) * lamp->direction.y;
        if (on_floor <= 0 || lamp->direction.y < LOWEST_LAMP) continue;
        /* A slanting shadow's stretch is shared between both axes. */
        float blur = LAMP_BLUR * sqrtf(lamp->right.w * lamp->up.w / lamp->direction.y);
        cast_source(floor, (Source){vec3_of(lamp->direction), share, blur, lamp, .focused = on_floor > DIM_LAMP,
                                    .main = lamp == lamps + main_lamp(&floor->shading->lighting)});
    }
    cast_shine(floor, per_total);
    LANES_NAME(pyramid_collapse)(&floor->shadow.pyramid);
    draw_ground(floor);
}

static void mirror_patches(const Floor *floor, Vec3 towards, Vi index, Splats *splats, int at) {
    const float scale = floor->shading->lighting.maps.x;
    Patches p = load_patches(floor, index, towards);
    Medium medium = medium_gather(floor->media, p.body);
    Vf cover = overlap_at(&floor->mirror, &p).sending * (scale * scale / towards.y);
    cover *= 1.0f - vf_smoothstep(MIRROR_HEIGHT / 2, MIRROR_HEIGHT, p.position.y);
    V3 colour = v3_exp(v3_scale(absorption_at(floor, p.body, p.height), -medium.escape));
    colour = v3_mul(colour, ambient_radiance(floor->shading, v3_splat(towards), MIRROR_LEAN));
    /* The image lies on the line from the eye to the patch's twin under the floor. */
    Vf height = vf_max(p.position.y, vf(0)), pull = height / (height + floor->eye.y);
    Vf spacing = v4_gather_at(floor->sizes, sizeof(Vec4), p.body).y;
    put(splats, at, 0.5f + vf_lerp(p.position.x, vf(floor->eye.x), pull) * scale,
        0.5f + vf_lerp(p.position.z, vf(floor->eye.z), pull) * scale,
        hypot2(GLAZE_BLUR * p.distance, PATCH_BLUR * spacing / sqrtf(towards.y)) * scale,
        v4_of(v3_scale(colour, MIRROR_GLOW * cover), cover));
}

void LANES_NAME(floor_draw_mirror)(Floor *floor) {
    FloorLayer *layer = &floor->mirror;
    Vec3 towards = vec3_unit(vec3(-floor->eye.x, max_f(floor->eye.y, 0.1f), -floor->eye.z));
    int count = list_patches(floor, layer, (Choice){vec3_neg(towards), MIRROR_HEIGHT, 0, INFINITY});
    count_overlap(floor, layer, towards, count);
    LANES_NAME(pyramid_clear)(&layer->pyramid);
    for (int first = 0; first < count; first += FLOOR_BATCH) {
        Splats splats;
        int batch = min_i(FLOOR_BATCH, count - first);
        for (int i = 0; i < batch; i += LANES)
            mirror_patches(floor, towards, vi_load(layer->lit + first + i), &splats, i);
        LANES_NAME(pyramid_splat)(&layer->pyramid, splats.places, splats.amounts, batch);
    }
    LANES_NAME(pyramid_collapse)(&layer->pyramid);
}
