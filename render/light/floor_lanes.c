/* The floor's shadow map: each lamp in turn, and then the sky. */
#include "light/patches.h"

#include "shade/prop.h"

/* Fitted to the path tracer. */
static const float LAMP_BLUR = 0.4f;      /* standard deviation of a lamp's angle, in half widths */
static const float SKY_SHARE = 0.9f;      /* the sky that a patch hides, against its area */
static const float SHINE_BLUR = 1.1f;     /* for each unit of a patch's height, and of the patches' spacing */
static const float SHINE_AHEAD = 0.0671f; /* how far in front of a patch its shine is centred, against its height */
static const float SHINE_DEPTH = 4.04f;   /* the candy that the shine has crossed, in radii */
static const float SHINE_GAIN = 0.26f, LOCKED_SHINE_GAIN = 0.3f; /* against the ambient light */
static const float SHINE_CROWDING = 0.7f; /* how much each layer over a spot hides the others from it */

/* A lamp with less of the floor's light than this casts no caustic, on a rough floor and on a fine one. */
static const float DIM_LAMP = 0.1f, DIM_FINE_LAMP = 0.01f;

/* For a share of the large bodies' shadows. The filter is of the whole lamp, whatever the share. */
static Source begin_share(Floor *floor, Source source, float share) {
    LANES_NAME(pyramid_clear)(&floor->filter);
    source.share = vec3_scale(source.share, share);
    return source;
}

static void trace_share(Floor *floor, Source source, float share, GridsKind kind) {
    if (share == 0) return;
    source = begin_share(floor, source, share);
    LANES_NAME(floor_trace_locked)(floor, &source, kind);
}

static void cast_large(Floor *floor, Source source) {
    const float traced = source.focused ? floor->traced_share : 0, few = min_f(floor->few_share, traced);
    trace_share(floor, source, few, floor->lavish ? GRIDS_LAVISH : floor->tracer ? GRIDS_TREES : GRIDS_FIELDS);
    trace_share(floor, source, traced - few, GRIDS_CROWD);
    /* Its map is crisp for the small candy's sake, and would show the weave of the lamp's parts. */
    if (source.main && traced > 0) LANES_NAME(pyramid_soften)(&floor->shadow.pyramid);
    if (traced == 1) return;
    source = begin_share(floor, source, 1 - traced);
    LANES_NAME(floor_cast_patches)(floor, &source);
}

static void cast_source(Floor *floor, Source source) {
    cast_large(floor, source);
    if (!floor->any_small) return;
    LANES_NAME(pyramid_collapse)(&floor->filter);
    source.filtered = true;
    LANES_NAME(floor_cast_patches)(floor, &source);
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
    put_light(splats, at, p.u + p.normal.x * ahead, p.v + p.normal.z * ahead,
              hypot2(p.distance, size.y) * (SHINE_BLUR * lighting->maps.x), light);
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
        LANES_NAME(pyramid_splat)(&floor->others, splats.places, splats.amounts, batch);
    }
}

void LANES_NAME(floor_draw_shadow)(Floor *floor) {
    const Lamp *lamps = floor->shading->lighting.lamps;
    Vec3 total = floor->bake->floor_irradiance;
    Vec3 per_total = {1 / total.x, 1 / total.y, 1 / total.z};

    if (floor->few_share > 0)
        LANES_NAME(gaps_measure)(&floor->gaps, 1 / floor->shading->lighting.maps.x, floor->scene, floor->casts_large);
    LANES_NAME(pyramid_clear)(&floor->shadow.pyramid), LANES_NAME(pyramid_clear)(&floor->others);
    for (const Lamp *lamp = lamps; lamp < lamps + LAMP_COUNT; lamp++) {
        Vec3 share = vec3_mul(lamp_irradiance(lamp), per_total);
        float on_floor = vec3_largest(share) * lamp->direction.y;
        if (on_floor <= 0 || lamp->direction.y < LOWEST_LAMP) continue;
        /* A slanting shadow's stretch is shared between both axes. */
        float blur = LAMP_BLUR * sqrtf(lamp->right.w * lamp->up.w / lamp->direction.y);
        cast_source(floor, (Source){vec3_of(lamp->direction), share, blur, lamp,
                                    .focused = on_floor > (floor->fine ? DIM_FINE_LAMP : DIM_LAMP),
                                    .main = lamp == lamps + main_lamp(&floor->shading->lighting)});
    }
    cast_shine(floor, per_total);
    LANES_NAME(pyramid_collapse)(&floor->shadow.pyramid), LANES_NAME(pyramid_collapse)(&floor->others);
    LANES_NAME(pyramid_add)(&floor->shadow.pyramid, floor->others.levels);
    LANES_NAME(floor_draw_ground)(floor);
}
