/* What leaves by the far wall makes a caustic. What is scattered or turned back strays, and is spread widely. */
#include "light/pencil.h"

#include "ray/hit.h"
#include "ray/media_gather.h"

/* Fitted to the path tracer. */
static const float PENCIL_SPREAD = 0.01f; /* inside, in radians */
static const float PENCIL_BLUR = 0.45f;   /* of a caustic, against the cone that leaves... */
static const float CHORD_BLUR = 0.15f; /* ...which counts as having come this share of the way through the candy too */
static const float PENCIL_GAIN = 1.08f;
static const float STRAY_GAIN = 0.52f; /* the share of stray light that falls about the candy's shadow... */
static const float STRAY_BLUR = 0.72f; /* ...blurred by this much of the way there and the candy's radius */

/* Where a pencil ends. */
typedef struct {
    Vec3 normal;
    float chord;
    float height; /* at rest */
    float unused[3];
} FarWall;

/* Pencil's rows. */
typedef struct {
    V4 origin, direction, power;
} Pencils;

LANES_INLINE Pencils load_pencils(const Pencil *all, Vi at) {
    return (Pencils){v4_gather_at(&all->origin, sizeof *all, at), v4_gather_at(&all->direction, sizeof *all, at),
                     v4_gather_at(&all->power, sizeof *all, at)};
}

/* A patch can lie just outside the traced mesh. Its light then leaves where it is. */
static void trace_walls(const Floor *floor, const Pencil *all, int count, FarWall *walls) {
    Sweep *sweep = floor->sweep;
    for (int i = 0; i < count; i++)
        sweep->rays[i] = (StreamRay){all[i].origin, FAR_AWAY, all[i].direction, all[i].body};
    LANES_NAME(sweep_exits)(floor->tracer, sweep, count);
    for (int i = 0; i < count; i++) {
        const Hit hit = sweep->hits[i];
        if (hit.body < 0) {
            walls[i] = (FarWall){all[i].direction, .height = all[i].height};
            continue;
        }
        const Vertex met = hit_vertex(floor->tracer, hit);
        walls[i] = (FarWall){met.normal, hit.at.distance, .height = met.rest.y};
    }
}

/* Of pencils in one body. */
static void march_in_body(const Floor *floor, const Pencil *all, int count, FarWall *walls) {
    const Body *body = &floor->scene->bodies[(int)all->body];
    const Field *field = &floor->shading->fields.of_form[body->form - floor->scene->forms];
    const Finish *finish = &floor->shading->finishes[body->instance->material];
    for (int first = 0; first < count; first += LANES) {
        const Pencils in = load_pencils(all, vi_min(vi_iota() + first, vi(count - 1)));
        const Chart chart = chart_of(field, body, v3_of(in.origin));
        const Crossing run = guess_run(finish, field, chart, vf(0), v3_of(in.direction), MARCH_STEPS);
        const Vf height = in.power.w + run.span * v3_dot(charted(chart, run.direction), chart.rise);
        v4_scatter(&walls[first].normal, sizeof *walls, LANES_IN_ORDER, v4_of(run.normal, run.span));
        v4_scatter(&walls[first].height, sizeof *walls, LANES_IN_ORDER, (V4){height, vf(0), vf(0), vf(0)});
    }
}

static void march_walls(const Floor *floor, const Pencil *all, int count, FarWall *walls) {
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && all[end].body == all[first].body) end++;
        march_in_body(floor, all + first, end - first, walls + first);
    }
}

typedef struct {
    Splats focused, strayed;
} Outflow;

LANES_INLINE void leave(const Floor *floor, const Source *source, Pencils in, V4 wall, Vf last_height, Outflow *to,
                        int at) {
    const float scale = floor->shading->lighting.maps.x;
    const Vi body = vi_from(in.direction.w);
    const V4 size = v4_gather_at(floor->sizes, sizeof(Vec4), body);
    const Medium medium = medium_gather(floor->media, body);
    const V3 absorption = absorption_at(floor, body, vf_lerp(last_height, in.power.w, size.z));
    const V3 arriving = v3_mul(v3_of(in.power), v3_exp(v3_scale(absorption, -wall.w)));

    const Exit way = candy_exit(medium, v3_of(in.direction), v3_unit(v3_of(wall)), vf(PENCIL_SPREAD));
    const Fall fall = fall_from(floor, source, v3_mad(v3_of(in.origin), v3_of(in.direction), wall.w), way.direction);
    const Vf share = way.share * vf_exp(-medium.scattering * wall.w) * fall.share;
    const Vf spread = hypot2(vf(source->blur), PENCIL_BLUR * way.spread) * fall.stretch;
    put_light(&to->focused, at, fall.u, fall.v,
              hypot2(spread * (fall.distance + CHORD_BLUR * wall.w), in.origin.w) * scale,
              v3_scale(arriving, PENCIL_GAIN * share));

    const V3 middle = v3_mad(v3_of(in.origin), v3_of(in.direction), 0.5f * wall.w);
    const Vf distance = vf_max(middle.y, vf(0)) / source->direction.y;
    const V3 spot = v3_mad(middle, v3_splat(source->direction), -distance);
    put_light(&to->strayed, at, 0.5f + spot.x * scale, 0.5f + spot.z * scale,
              hypot2(distance, size.x) * (STRAY_BLUR * scale), v3_scale(arriving, STRAY_GAIN * (1.0f - share)));
}

void LANES_NAME(pencils_follow)(Floor *floor, const Source *source, const Pencil *pencils, int count) {
    FarWall walls[FLOOR_BATCH + MAX_LANES];
    (floor->tracer ? trace_walls : march_walls)(floor, pencils, count, walls);
    Outflow light;
    for (int first = 0; first < count; first += LANES) {
        const Vi at = vi_min(vi_iota() + first, vi(count - 1));
        leave(floor, source, load_pencils(pencils, at), v4_gather_at(&walls->normal, sizeof *walls, at),
              v4_gather_at(&walls->height, sizeof *walls, at).x, &light, first);
    }
    LANES_NAME(pyramid_splat)(map_of(floor, source), light.focused.places, light.focused.amounts, count);
    LANES_NAME(pyramid_splat)(map_of(floor, source), light.strayed.places, light.strayed.amounts, count);
}
