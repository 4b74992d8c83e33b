/* Each body is a ball here, or a stack of them if it bends. */
#include "light/neighbours.h"

#include "shade/world.h"

enum { SLICES = 6, FLOOR_TAPS = 16, MAX_BALLS = MAX_INSTANCES + SLICES * MAX_MODELS };

/* All are fitted to the path tracer. */
static const float ROOM_SHARE = 0.445f, FLOOR_SHARE = 0.306f; /* of the whole room's light, and the nearby floor's */
static const float FLOOR_REACH = 2.98f;                       /* half of that lies within this many heights */
/* A ball in the sky: */
static const float NEAR_COVER = 0.863f; /* the share of it that it hides, for its angular radius squared */
static const float NEAR_GLOW = 0.562f;  /* it shines there with this much of the mean light... */
static const float NEAR_DEPTH = 1.94f;  /* ...through this many radii of its candy */
/* A ball before a lamp: */
static const float NEAR_SHADOW = 0.712f;  /* the most that it takes */
static const float NEAR_CORE = 7.18f;     /* how soon it takes that much, in from its shadow's edge */
static const float NEAR_WIDTH = 2.7f;     /* that edge is this many of its radii out... */
static const float NEAR_SIZE = 1.18f;     /* ...and more for each radius of the body that it falls on... */
static const float NEAR_SPREAD = 0.0282f; /* ...and each unit between them */

/* A ball before a wall: */
static const float WALL_GLOW = 1.1f;   /* it shines with this much of the mean light, through twice NEAR_DEPTH... */
static const float WALL_HIDDEN = 2.5f; /* ...and hides this much of the room's */
static const float WALL_HEIGHT = 0.6f; /* at which it counts for a quarter */
static const float WALL_NEAR = 0.2f;   /* nearer than this, a wall has it from the floor's maps */

typedef struct {
    Vec3 centre, colour;
    float radius;
    int body;
    bool scenery; /* it shades only other scenery */
} Ball;

typedef struct {
    const Scene *scene;
    const Shading *shading;
    const BodyMedium *media;
    Ball all[MAX_BALLS];
    int count;
} Balls;

/* With `share` of the body's area, and the band at `height`, from 0 to 1. */
static void add_ball(Balls *balls, int index, Vec3 centre, float share, float height) {
    const Body *body = &balls->scene->bodies[index];
    const BodyMedium *medium = &balls->media[index];
    float radius = body->scale * sqrtf(share * body->form->area / (4 * PI));
    Vec3 band = vec3_of(balls->shading->bands[(int)(medium->row + BAND_ABSORPTION)][(int)(height * BAND_LAST)]);
    Vec3 colour = v3_lane(v3_exp(v3_splat(vec3_scale(vec3_mul(band, medium->flavour), -NEAR_DEPTH * radius))), 0);
    if (balls->count < MAX_BALLS)
        balls->all[balls->count++] = (Ball){centre, colour, radius, index, body->instance->shadowless};
}

/* One for each slice of its rest height. */
static void stack_balls(Balls *balls, int index) {
    const Body *body = &balls->scene->bodies[index];
    const Mesh *mesh = &body->form->level[DETAIL_COARSE];
    const float slices_a_unit = balls->media[index].columns * ((float)SLICES / BAND_LAST);
    Vec4 sums[SLICES] = {0};
    for (const Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        Vec4 *sum = &sums[(int)clamp_f(v->rest.y * slices_a_unit, 0, SLICES - 1)];
        *sum = vec4_of(vec3_add(vec3_of(*sum), v->position), sum->w + 1);
    }
    for (int i = 0; i < SLICES; i++)
        if (sums[i].w > 0)
            add_ball(balls, index, affine_apply(body->pose, vec3_scale(vec3_of(sums[i]), 1 / sums[i].w)),
                     sums[i].w / (float)mesh->vertex_count, ((float)i + 0.5f) / SLICES);
}

/* The share of a lamp's light that a ball takes from a body; it lies `along` the way to the lamp and `aside` from it.
 */
LANES_INLINE Vf ball_shadow(const Ball *ball, Vf radius, Vf along, Vf aside2) {
    Vf per_reach2 = 1.0f / (square_f(NEAR_WIDTH * ball->radius) + vf_square(NEAR_SIZE * radius + NEAR_SPREAD * along));
    Vf within = vf_max(1.0f - aside2 * per_reach2, vf(0));
    return NEAR_SHADOW * vf_min(vf_square(within * ball->radius) * per_reach2 * NEAR_CORE, vf(1)) *
           vf_ease(0.5f + along * (0.5f / ball->radius));
}

/* The room's mean radiance without neighbours. The floor below is its own, with the colours that are cast on it. */
static V3 room_at(const Shading *s, V3 centre) {
    V3 below = v3_all(vf(0)), room = v3_uniform(s->lighting.room);
    for (int i = 0; i < FLOOR_TAPS; i++) {
        float tangent = sqrtf(((float)i + 0.5f) / (float)(FLOOR_TAPS - i));
        Vec3 aside = vec3_scale(vec3_heading(2.39996323f * (float)i, 0), FLOOR_REACH * tangent);
        V3 at = v3_mad(v3(centre.x, vf(0), centre.z), v3_splat(aside), vf_max(centre.y, vf(0)));
        V4 ground = ground_at(s, at);
        below = v3_mad(v3_mad(below, v3_of(ground), beam_share(s, 0, at)), room, vf_saturate(1.0f - ground.w));
    }
    return v3_mad(v3_scale(room, vf(ROOM_SHARE)), below, vf(FLOOR_SHARE / FLOOR_TAPS));
}

/* As in BodyMedium. */
typedef struct {
    V3 room, filtered, crowd;
    Vf lamplight, each_lamp[LAMP_COUNT];
} Surroundings;

/* Of the bodies with these numbers, centres and radii. */
static Surroundings light_between(const Balls *balls, Vi body, Mask scenery, V4 place, bool find_crowd,
                                  bool find_filtered) {
    const Lighting *lighting = &balls->shading->lighting;
    Surroundings light = {0};
    Vf open = vf(1), hidden = vf(1e-6f), *left = light.each_lamp;
    V3 glow = v3_all(vf(0));
    for (int i = 0; i < LAMP_COUNT; i++) left[i] = beam_share(balls->shading, i, v3_of(place));
    for (const Ball *ball = balls->all; ball < balls->all + balls->count; ball++) {
        if (ball->scenery && !mask_any(scenery)) continue;
        V3 offset = v3_sub(v3_splat(ball->centre), v3_of(place));
        Vf other = vf_select((body != ball->body) & (ball->scenery ? scenery : vi(-1)), vf(1), vf(0));
        Vf distance2 = v3_dot(offset, offset);
        Vf cover =
            other * vf_min(NEAR_COVER * square_f(ball->radius) / (distance2 + place.w * place.w + 1e-9f), vf(0.5f));
        open *= 1.0f - cover, hidden += cover, glow = v3_mad(glow, v3_splat(ball->colour), cover);
        if (find_crowd) light.crowd = v3_mad(light.crowd, offset, cover / vf_sqrt(distance2 + 1e-9f));
        for (int i = 0; i < LAMP_COUNT; i++) {
            Vf along = v3_dot(offset, v3_uniform(lighting->lamps[i].direction));
            Vf shadow = other * ball_shadow(ball, place.w, along, distance2 - along * along);
            if (find_filtered) {
                Vec3 through = vec3_mul(ball->colour, lamp_irradiance(&lighting->lamps[i]));
                light.filtered = v3_mad(light.filtered, v3_splat(through), left[i] * shadow * (1 / (4 * PI)));
            }
            left[i] *= 1.0f - shadow;
        }
    }
    Vf reaching = vf(0);
    float total = 1e-9f;
    for (int i = 0; i < LAMP_COUNT; i++) {
        float strength = vec3_largest(lamp_irradiance(&lighting->lamps[i]));
        reaching += left[i] * strength, total += strength;
    }
    V3 room = room_at(balls->shading, v3_of(place)), shine = v3_mul(glow, v3_uniform(lighting->mean));
    light.room = v3_mad(v3_scale(room, open), shine, NEAR_GLOW * (1.0f - open) / hidden);
    light.crowd = v3_scale(light.crowd, (1.0f - open) / hidden);
    light.lamplight = reaching / total;
    return light;
}

/* As Lighting's `huddle` and `huddle_light`. */
static void find_huddle(const Balls *balls, Lighting *lighting) {
    Vec3 middle = vec3_all(0), colour = vec3_all(0);
    float area = 1e-9f, squares = 0;
    for (const Ball *ball = balls->all; ball < balls->all + balls->count; ball++) {
        if (ball->scenery) continue;
        const float share = square_f(ball->radius / (1 + square_f(ball->centre.y / WALL_HEIGHT)));
        middle = vec3_mad(middle, ball->centre, share);
        colour = vec3_mad(colour, vec3_mul(ball->colour, ball->colour), share);
        area += share, squares += share * vec3_dot(ball->centre, ball->centre);
    }
    middle = vec3_scale(middle, 1 / area);
    lighting->huddle = vec4_of(middle, max_f(squares / area - vec3_dot(middle, middle), 0) + square_f(WALL_NEAR));
    const Vec3 shine = vec3_scale(vec3_mul(colour, vec3_of(lighting->mean)), WALL_GLOW);
    lighting->huddle_light = vec4_of(vec3_mad(shine, vec3_of(lighting->room), -WALL_HIDDEN * area), 0);
}

void LANES_NAME(neighbours_light)(const Scene *scene, Shading *shading, bool find_crowd, bool find_filtered,
                                  BodyMedium *media) {
    Balls balls;
    balls.scene = scene, balls.shading = shading, balls.media = media, balls.count = 0;
    Vec4 places[MAX_INSTANCES + MAX_LANES] = {0};
    int32_t scenery[MAX_INSTANCES + MAX_LANES] = {0};
    for (int i = 0; i < scene->body_count; i++) {
        const Body *body = &scene->bodies[i];
        if (!body_is(body, MATERIAL_CANDY) || !(body->radius > 0)) continue;
        places[i] = vec4_of(media[i].centre, media[i].radius);
        scenery[i] = -body->instance->shadowless;
        if (body_deforms(body))
            stack_balls(&balls, i);
        else
            add_ball(&balls, i, vec3_of(places[i]), 1, 0.5f);
    }
    find_huddle(&balls, &shading->lighting);
    for (int first = 0; first < scene->body_count; first += LANES) {
        Surroundings light = light_between(&balls, vi_iota() + first, vi_load(scenery + first),
                                           v4_load_rows(places + first), find_crowd, find_filtered);
        for (int lane = 0; lane < min_i(LANES, scene->body_count - first); lane++) {
            BodyMedium *medium = &media[first + lane];
            medium->room = v3_lane(light.room, lane);
            medium->filtered = v3_lane(light.filtered, lane), medium->lamplight = light.lamplight[lane];
            medium->crowd = v3_lane(light.crowd, lane);
            for (int i = 0; i < LAMP_COUNT; i++) medium->each_lamp[i] = light.each_lamp[i][lane];
        }
    }
}
