/* Candy shades candy: a highlight whose light would have come through other candy takes that candy's colour.
 *
 * A bright glint sends a ray of its own, a scout, and the dim ones in a square of four pixels share one. Each is then
 * shaded by the scouts of the pixels about it too, which smooths a shadow's edge. */
#define LANES_PACKED
#include "paint/paint.h"

#include "ray/media_gather.h"
#include "ray/tracer_walk.h"
#include "shade/world.h"

/* Fitted to the path tracer. */
static const float LAMP_LEFT = 0.15f; /* of a dim lamp's radiance, in the same direction, once candy has refracted it */
static const float GLOW_GAIN = 0.579f;  /* that candy also glows with this much of the mean light */
static const float TINT_DEPTH = 2.67f;  /* of candy that it has crossed, in escape lengths */
static const float GRAZING = 0.33f;     /* a ray that meets it at a cosine below this is partly clear */
static const float LOBE_WIDTH = 0.07f;  /* of a highlight's cone, in radians */
static const float BESIDE_SHARE = 0.4f; /* the weight of the next pixel's scout */

static const float BRIGHT = 0.15f; /* a glint with this much light at stake has its own scout */

/* Radians between two rays that share a scout, and between two that share nothing. */
static const float SCOUT_REACH = 0.2f, BLEND_REACH = 0.4f;

enum { MAP_ROW = TILE + 2, NO_SCOUT = 0 };

/* Each pixel's scout, within an empty border. */
typedef struct {
    int16_t of[MAP_ROW * MAP_ROW];
} ScoutMap;

LANES_INLINE int place_in_map(int pixel) { return pixel + 2 * (pixel / TILE) + MAP_ROW + 1; }

/* Returns one past the last. */
static int gather_scouts(PaintWork *work, ScoutMap *map) {
    int16_t of_square[TILE_PIXELS / 4] = {NO_SCOUT};
    int count = NO_SCOUT + 1;
    work->scouts[NO_SCOUT] = (Scout){0};
    for (Glint *glint = work->glints; glint < work->glints + work->glint_count; glint++) {
        const int pixel = (int)glint->pixel;
        int16_t *shared = &of_square[pixel / (2 * TILE) * (TILE / 2) + pixel % TILE / 2];
        const Vec3 guide = vec3_add(glint->direction, vec3(BODY_GAP * glint->body, 0, 0));
        const Vec3 apart = vec3_sub(guide, work->scouts[*shared].guide);
        const bool dim = glint->brightness < BRIGHT;
        int at = *shared;
        if (!dim || at == NO_SCOUT || vec3_dot(apart, apart) > square_f(SCOUT_REACH)) {
            work->scouts[at = count++] = (Scout){.guide = guide, .passed = glint->passed};
            if (dim) *shared = (int16_t)at;
        }
        Scout *scout = &work->scouts[at];
        scout->brightness += (glint->brightness - scout->brightness) / ++scout->glints;
        *(Row *)&scout->origin += *(const Row *)&glint->origin;
        *(Row *)&scout->direction += *(const Row *)&glint->direction;
        glint->scout = (float)at, map->of[place_in_map(pixel)] = (int16_t)at;
    }
    return count;
}

static Vec4 shade_of(const Paint *paint, Vec3 direction, float brightness, Hit hit) {
    const Vertex met = hit_vertex(paint->through.tracer, hit);
    const BodyMedium *medium = &paint->through.media[hit.body];
    const int column = (int)clamp_f(met.rest.y * medium->columns, 0, BAND_LAST);
    const Vec3 absorption =
        vec3_mul(vec3_of(paint->shading->bands[(int)(medium->row + BAND_ABSORPTION)][column]), medium->flavour);
    const Vec3 colour = v3_lane(v3_exp(v3_splat(vec3_scale(absorption, -TINT_DEPTH * medium->escape))), 0);
    const float squarely = smoothstep_f(0, GRAZING, -vec3_dot(vec3_unit(met.normal), direction));
    float cover = cover_to_show(vf(squarely), vf(brightness))[0];
    /* Small candy far off hides only a part of the lobe. */
    cover /= 1 + square_f(hit.at.distance * LOBE_WIDTH / paint->raster->scene->bodies[hit.body].radius);
    return vec4_of(vec3_scale(colour, cover), cover);
}

/* Each goes the mean way of its glints. Returns whether any met candy. */
static bool send_scouts(const Paint *paint, Sweep *sweep, Scout *scouts, int count) {
    for (int i = 0; i < count; i++) {
        const Vec3 origin = vec3_scale(vec3_of(scouts[i].origin), 1 / scouts[i].glints);
        const Vec3 direction = vec3_unit(vec3_of(scouts[i].direction));
        sweep->rays[i] = (StreamRay){origin, ray_reach(vf(origin.y), vf(direction.y))[0], direction, 0};
        sweep->spreads[i] = LOBE_WIDTH;
    }
    LANES_NAME(sweep_entries)(paint->through.tracer, sweep, count);
    bool any = false;
    for (int i = 0; i < count; i++) {
        if (sweep->hits[i].body < 0 || (float)sweep->hits[i].body == scouts[i].passed) continue;
        scouts[i].shade = shade_of(paint, sweep->rays[i].direction, scouts[i].brightness, sweep->hits[i]), any = true;
    }
    return any;
}

/* Scouts count by their brightness, so the blend moves light about and loses little. */
LANES_INLINE V4 blended_shade(const Scout *scouts, const ScoutMap *map, V3 guide, Vi pixel, Vi own) {
    int32_t places[LANES];
    for (int lane = 0; lane < LANES; lane++) places[lane] = place_in_map(pixel[lane]);
    V4 sum = {0};
    Vf total = vf(0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            int32_t at[LANES];
            for (int lane = 0; lane < LANES; lane++)
                at[lane] = x || y ? map->of[places[lane] + y * MAP_ROW + x] : own[lane];
            const V4Pair scout = v4_gather_pair(&scouts->guide, sizeof *scouts, at);
            const V3 apart = v3_sub(v3_of(scout.first), guide);
            const Vf weight = (x ? BESIDE_SHARE : 1) * (y ? BESIDE_SHARE : 1) * scout.first.w *
                              vf_square(vf_max(square_f(BLEND_REACH) - v3_dot(apart, apart), vf(0)));
            sum = v4_mad(sum, scout.second, weight);
            total += weight;
        }
    }
    return v4_of(v3_scale(v3_of(sum), 1.0f / total), sum.w / total);
}

static void shade_glints(const Paint *paint, PaintWork *work, const ScoutMap *map) {
    const V3 glow = v3_splat(vec3_scale(vec3_of(paint->shading->lighting.mean), GLOW_GAIN));
    const Glint *glints = work->glints;
    for (int first = 0; first < work->glint_count; first += LANES) {
        int32_t at[LANES];
        vi_store(at, vi_min(vi_iota() + first, vi(work->glint_count - 1)));
        const V4 ray = v4_gather(&glints->direction, sizeof *glints, at);
        const V4Pair rows = v4_gather_pair(&glints->light, sizeof *glints, at);
        const V3 light = v3_of(rows.first), guide = v3(ray.x + BODY_GAP * ray.w, ray.y, ray.z);
        const V4 shade = blended_shade(work->scouts, map, guide, vi_from(rows.second.x), vi_from(rows.second.w));
        const Vf left = LAMP_LEFT / (1.0f + v3_largest(light) * (1 / HALF_WHITE)); /* a bright core is spread out */
        const V3 instead = v3_mul(v3_of(shade), v3_mad(v3_scale(glow, rows.second.y), light, left));
        Row changes[LANES];
        v4_store_rows(changes, v4_of(v3_scale(v3_mad(instead, light, -shade.w), rows.first.w), vf(0)));
        for (int lane = 0; lane < min_i(LANES, work->glint_count - first); lane++)
            *(Row *)&work->colour[(int)glints[first + lane].pixel] += changes[lane];
    }
}

void LANES_NAME(paint_glints)(const Paint *paint, PaintWork *work) {
    if (!work->glint_count) return;
    ScoutMap map = {{NO_SCOUT}};
    const int end = gather_scouts(work, &map);
    bool any = false;
    for (int first = NO_SCOUT + 1; first < end; first += SWEEP_RAYS)
        any |= send_scouts(paint, &work->through.sweep, work->scouts + first, min_i(SWEEP_RAYS, end - first));
    if (any) shade_glints(paint, work, &map);
}
