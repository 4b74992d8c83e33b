#include "light/bake.h"

#include <string.h>

#include "shade/world.h"

enum { STRIPS = 4 }; /* of a lamp, one above the other: a tall one's shadow is far from even */

/* What the estimate misses on the table belongs to the tray's place at home, and is gone when its rim is this far. */
static const float FORGOTTEN = 0.1f;

static const float LEVEL_WITH = 1e-4f; /* a vertex this near a hoop's height is not below it, however it is rounded */

/* Fitted to the path tracer. */
static const float UNDERSIDE = 0.7f; /* the radiance of the tray from below, against the sky that it hides */
static const float WIDE_PENUMBRA = 1.1f, TALL_PENUMBRA = 1.8f; /* in a strip's half widths and half heights */

typedef struct {
    Vec3 way;        /* to its middle */
    Vec3 wide, tall; /* from there to the edges of its penumbra */
    Vec4 light;      /* on a surface that faces it, as Relight's `missed` */
} Strip;

typedef struct {
    const Bake *bake;
    Strip strips[LAMP_COUNT * STRIPS];
    int strip_count;
    Vec3 sky;
} Estimate;

static Estimate estimate_under(const Bake *bake, const Lighting *lighting) {
    Estimate estimate = {bake, .sky = vec3_scale(bake->sky_irradiance, 1 / PI)};
    const float edge = 1 - LAMP_FADE / 2;
    for (int i = 0; i < LAMP_COUNT * STRIPS; i++) {
        const Lamp *lamp = &lighting->lamps[i / STRIPS];
        const Vec3 way = lamp_direction(lamp, 0, edge * ((float)(2 * (i % STRIPS) + 1) / STRIPS - 1));
        if (vec3_dot(way, vec3_of(lighting->world_y)) <= 0) continue; /* the table hides it */
        const Vec3 light = vec3_scale(lamp_irradiance(lamp), 1 / (PI * STRIPS));
        estimate.strips[estimate.strip_count++] =
            (Strip){way, vec3_scale(vec3_of(lamp->right), WIDE_PENUMBRA * lamp->right.w),
                    vec3_scale(vec3_of(lamp->up), TALL_PENUMBRA * lamp->up.w / STRIPS),
                    vec4_of(light, i / STRIPS == main_lamp(lighting) ? light.y : 0)};
    }
    return estimate;
}

/* How far the place where a ray meets a level plane moves, for each unit of the ray's length, as its way is nudged. */
static Vec3 slide_of(Vec3 way, Vec3 nudge, float per_rise) { return vec3_mad(nudge, way, -nudge.y * per_rise); }

/* The share of a strip that is seen through a hoop. From above the hoop, that is `above`. */
LANES_INLINE Vf seen_through(Hoop hoop, const Strip *strip, V3 from, float above) {
    const float per_rise = 1 / max_f(strip->way.y, 0.02f);
    const Vec3 wide = slide_of(strip->way, strip->wide, per_rise), tall = slide_of(strip->way, strip->tall, per_rise);
    const Vf span = (hoop.height - from.y) * per_rise;
    const Vf x = from.x + span * strip->way.x, z = from.z + span * strip->way.z, out = hypot2(x, z);
    const Vf penumbra = span * hypot2(x * wide.x + z * wide.z, x * tall.x + z * tall.z);
    return vf_select(from.y < hoop.height - LEVEL_WITH,
                     vf_ease(0.5f + 0.5f * (hoop.radius - out) * out / (penumbra + 1e-6f)), vf(above));
}

/* The form factor from a level spot to a disc above it. */
LANES_INLINE Vf sky_behind(Hoop hoop, V3 from) {
    const Vf out2 = from.x * from.x + from.z * from.z, height2 = vf_square(vf_max(hoop.height - from.y, vf(1e-3f)));
    const Vf apart = out2 + height2 - square_f(hoop.radius);
    return 0.5f - 0.5f * apart / vf_sqrt(apart * apart + 4 * square_f(hoop.radius) * height2);
}

LANES_INLINE V4 add_strip(V4 sum, const Strip *strip, V3 normal, Vf seen) {
    const Vf share = seen * vf_max(v3_dot(normal, v3_splat(strip->way)), vf(0));
    return v4_of(v3_mad(v3_of(sum), v3_uniform(strip->light), share), sum.w + share * strip->light.w);
}

LANES_INLINE V4 light_beneath(const Estimate *estimate, V3 at, V3 normal) {
    const Hoop foot = estimate->bake->relight.foot, widest = estimate->bake->relight.widest;
    const Vf beyond_foot = 1.0f - sky_behind(foot, at), hidden = vf_max(sky_behind(widest, at), 1.0f - beyond_foot);
    V4 sum = v4_of(v3_scale(v3_splat(estimate->sky), 1.0f - hidden + UNDERSIDE * hidden * beyond_foot), vf(0));
    for (const Strip *strip = estimate->strips; strip < estimate->strips + estimate->strip_count; strip++)
        sum = add_strip(sum, strip, normal,
                        1.0f - vf_max(seen_through(foot, strip, at, 0), seen_through(widest, strip, at, 0)));
    return sum;
}

/* Lamps reach its inside through its mouth, and its outside wherever that faces them. */
LANES_INLINE V4 light_on_carrier(const Estimate *estimate, V3 at, V3 normal) {
    const Mask outside = normal.x * at.x + normal.z * at.z > 0.01f;
    V4 sum = {0};
    for (const Strip *strip = estimate->strips; strip < estimate->strips + estimate->strip_count; strip++)
        sum = add_strip(sum, strip, normal,
                        vf_select(outside, vf(1), seen_through(estimate->bake->relight.mouth, strip, at, 1)));
    return sum;
}

/* For as many of a body's vertices from `first` as there are lanes; past the last, it is repeated. `rows` gets their
 * places in the bake. */
static V4 estimate_at(const Estimate *estimate, const Scene *scene, int index, int first, int32_t *rows) {
    const Body *body = &scene->bodies[index];
    const Vi vertex = vi_min(vi_iota() + first, vi(body->form->level[DETAIL_FINE].vertex_count - 1));
    vi_store(rows, vertex + estimate->bake->first[index]);
    const Vertex *vertices = body->form->level[DETAIL_FINE].vertices;
    const V3 at = v3_transform(&body->pose, v3_of(v4_gather_at(&vertices->position, sizeof *vertices, vertex)));
    const V3 normal =
        v3_unit(v3_rotate(&body->normals, v3_of(v4_gather_at(&vertices->normal, sizeof *vertices, vertex))));
    return index == estimate->bake->relight.carrier ? light_on_carrier(estimate, at, normal)
                                                    : light_beneath(estimate, at, normal);
}

/* The ring that lies furthest along a way, in the plane of radius and height. */
static Hoop outermost(const Body *body, float outwards, float upwards) {
    const Mesh *mesh = &body->form->level[DETAIL_FINE];
    Hoop best = {0};
    for (int i = 0; i < mesh->vertex_count; i += max_i(mesh->ring, 1)) {
        const Vec3 at = affine_apply(body->pose, mesh->vertices[i].position);
        const Hoop hoop = {vec3_length(vec3_level(at)), at.y};
        if (i == 0 || (hoop.radius - best.radius) * outwards + (hoop.height - best.height) * upwards > 0) best = hoop;
    }
    return best;
}

/* The number of a body's vertices that are lit again. The spout, like all that is shadowless, is far above the tray. */
static int relit_vertices(const Bake *bake, const Scene *scene, int index) {
    const Body *body = &scene->bodies[index];
    return bake->first[index] < 0 || body->instance->shadowless ? 0 : body->form->level[DETAIL_FINE].vertex_count;
}

void LANES_NAME(relight_prepare)(Bake *bake, const Scene *scene) {
    Relight *relight = &bake->relight;
    const Body *carrier = &scene->bodies[relight->carrier];
    relight->foot = outermost(carrier, 1, -2), relight->widest = outermost(carrier, 1, 0);
    relight->mouth = outermost(carrier, -0.01f, 1);
    memcpy(relight->at_home, bake->light, (size_t)bake->vertex_count * sizeof *bake->light);
    const Estimate estimate = estimate_under(bake, &bake->studio->lighting);
    for (int i = 0; i < scene->body_count; i++) {
        for (int first = 0, count = relit_vertices(bake, scene, i); first < count; first += LANES) {
            int32_t at[LANES];
            const V4 guess = estimate_at(&estimate, scene, i, first, at);
            const V4 traced = v4_gather(bake->light, sizeof(Vec4), at);
            v4_scatter(relight->missed, sizeof(Vec4), at,
                       v4_of(v3_sub(v3_of(traced), v3_of(guess)), traced.w * traced.y - guess.w));
        }
    }
}

/* Of the rim, at the most. */
static float distance_from_home(const Relight *relight, const Scene *scene) {
    const float tilt = vec3_length(vec3_level(scene->to_floor.linear.y));
    return vec3_length(scene->to_floor.origin) + tilt * relight->widest.radius;
}

void LANES_NAME(relight_apply)(Bake *bake, const Scene *scene, const Lighting *lighting) {
    const Relight *relight = &bake->relight;
    const Estimate estimate = estimate_under(bake, lighting);
    const float remembered = 1 - smoothstep_f(0, FORGOTTEN, distance_from_home(relight, scene));
    for (int i = 0; i < scene->body_count; i++) {
        const float kept = i == relight->carrier ? 1 : remembered;
        for (int first = 0, count = relit_vertices(bake, scene, i); first < count; first += LANES) {
            int32_t at[LANES];
            const V4 guess = estimate_at(&estimate, scene, i, first, at);
            const V4 missed = v4_gather(relight->missed, sizeof(Vec4), at);
            const V3 light = v3_max(v3_mad(v3_of(guess), v3_of(missed), vf(kept)), v3_all(vf(0)));
            v4_scatter(bake->light, sizeof(Vec4), at,
                       v4_of(light, vf_saturate((guess.w + kept * missed.w) / (light.y + 1e-6f))));
        }
    }
}
