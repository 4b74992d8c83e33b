/* Dust, salt, droplets and the flash of a blow. They keep no state: each is worked out from its event on the reel and
 * the time since, so they freeze in a hit-stop, are smooth in slow motion and come again in a replay. */
#include "physics/mound.h"
#include "sumo/fight/ring.h"
#include "sumo/show/lettering.h"

static const Vec3 DUST = {0.95f, 0.74f, 0.52f}, GRIT = {0.5f, 0.34f, 0.19f}, SALT = {2.2f, 2.2f, 2.3f};
static const Vec3 FLASH = {4, 3.2f, 2};
static const float DUST_DRAG = 5.5f, DUST_RISE = 0.14f; /* per second; units a second */
static const float POURING = 0.8f;                      /* how closely dust follows the ground over the brink */
static const float FLOOR_DUST = 0.55f;                  /* it is dimmer down there, out of the lamps */
static const float STREAK_SECONDS = 0.008f;             /* a grain is drawn as its path over this long */
static const float LONGEST_LIFE = 2.4f, SALT_LIFE = LONGEST_LIFE, FLASH_LIFE = 0.16f; /* seconds */
static const float SALT_SWING = 1.7f; /* per second: the arm swings in, towards the line between the two */
static const float TRAILING_SPEED = 0.3f;
enum { TRAIL_STEPS = 5, FLASH_RAYS = 14, SALT_PINCHES = 10 };

typedef enum { POOL_DUST, POOL_GRIT, POOL_SALT, POOL_DROPLETS, POOL_FLASHES, POOL_COUNT } Pool;
static const int POOL_CAPS[POOL_COUNT] = {160, 120, 400, 80, 60};

/* What is left of each pool. The newest draw on it first. */
typedef struct {
    const Picture *picture;
    int left[POOL_COUNT];
    float age; /* seconds since the event in hand */
    Random random;
} Spray;

static void add(Spray *spray, Pool pool, Sprite sprite, float opacity) {
    if (opacity <= 0 || spray->left[pool] == 0) return;
    spray->left[pool]--;
    sprite.opacity *= opacity, sprite.end_opacity *= opacity;
    overlay_add_sprite(spray->picture->overlay, sprite);
}

static int share_of(const Spray *spray, int count) {
    return (int)((float)count * lerp_f(0.25f, 1, spray->picture->effects) + 0.5f);
}

typedef struct {
    int count;
    float from, reach; /* the ring's radius at first, and how far the fastest get */
    float lift;        /* how high they are thrown, against their reach */
    float size, life, opacity;
} Cloud;

/* A ring of puffs that runs out over the ground and hangs. */
static void cloud(Spray *spray, Vec3 centre, Cloud def) {
    Random *random = &spray->random;
    float brink = spray->picture->view->ring_radius + RING_SHOULDER;
    const Mound ring = {.top_radius = brink, .foot_radius = brink + RING_SLOPE_RUN, .height = RING_HEIGHT};
    float out = 1 - exp_f(-DUST_DRAG * spray->age), lit = lerp_f(1, FLOOR_DUST, saturate_f(-centre.y / RING_HEIGHT));
    for (int i = 0, count = share_of(spray, def.count); i < count; i++) {
        float azimuth = 2 * PI * ((float)i + random_unit(random)) / (float)count;
        float far = def.reach * random_between(random, 0.65f, 1), up = def.lift * random_unit(random);
        float old = spray->age / (def.life * random_between(random, 0.65f, 1));
        float radius = def.size * random_between(random, 0.7f, 1.2f) * (0.35f + 0.65f * out + 0.5f * old);
        Vec3 at = vec3_mad(centre, vec3_heading(azimuth, 0), def.from + far * out);
        at.y += POURING * (mound_height(&ring, at) - mound_height(&ring, centre));
        at.y += 0.4f * radius + up * far * out + DUST_RISE * spray->age;
        Sprite puff = sprite_line(at, at, radius, vec3_scale(DUST, lit * random_between(random, 0.75f, 1.2f)));
        puff.soft = 0.9f, puff.ragged = 0.8f, puff.pattern = random_below(random, 1000);
        add(spray, POOL_DUST, puff, def.opacity * square_f(saturate_f(1 - old)) * saturate_f(spray->age * 50));
    }
}

typedef struct {
    Pool pool;
    int count;
    Vec3 velocity;
    float scatter; /* units a second, in any direction */
    float radius, life;
    Vec3 light;
} Grains;

/* They fly, and lie where they land on the ring's top. Elsewhere the ground hides them. */
static void grains(Spray *spray, Vec3 from, Grains def) {
    Random *random = &spray->random;
    float brink = spray->picture->view->ring_radius + RING_SHOULDER;
    for (int i = 0, count = share_of(spray, def.count); i < count && spray->age < def.life; i++) {
        Vec3 velocity = random_direction(random);
        velocity = vec3_mad(def.velocity, velocity, def.scatter * random_unit(random));
        float radius = def.radius * random_between(random, 0.55f, 1.2f);
        float flight = (velocity.y + sqrtf(max_f(square_f(velocity.y) + 2 * GRAVITY * (from.y - radius), 0))) / GRAVITY;
        bool lands = from.y > -STRAW_HEIGHT && vec3_length(vec3_level(vec3_mad(from, velocity, flight))) < brink;
        Vec3 ends[2];
        for (int end = 0; end < 2; end++) {
            float t = clamp_f(spray->age - (float)end * STREAK_SECONDS, 0, lands ? max_f(flight, 0) : def.life);
            ends[end] = vec3_mad(vec3_mad(from, velocity, t), vec3(0, -GRAVITY / 2, 0), t * t);
        }
        Sprite grain = sprite_line(ends[0], ends[1], radius, vec3_scale(def.light, random_between(random, 0.6f, 1.4f)));
        grain.end_radius *= 0.5f;
        add(spray, def.pool, grain, smoothstep_f(def.life, 0.7f * def.life, spray->age));
    }
}

static void droplets(Spray *spray, Vec3 from, int wrestler, int count, float speed) {
    Vec3 light = vec3_mad(vec3_all(0.25f), LIVERIES[wrestler].radiance, 1.2f);
    grains(spray, from, (Grains){POOL_DROPLETS, count, {0, 0.6f * speed, 0}, speed, 0.014f, 0.6f, light});
}

/* A star of rays that flies from a blow, in the picture's plane. It is at its best when the hit-stop holds it. */
static void flash(Spray *spray, Vec3 at, float size) {
    if (spray->age > FLASH_LIFE) return;
    Mat3 axes = camera_pose(spray->picture->camera).linear;
    float old = spray->age / FLASH_LIFE, out = ease_out(0, 1, old);
    Sprite glow = sprite_glow(vec3_mad(at, axes.z, -0.4f * size), 1.1f * size, vec3_scale(FLASH, 0.2f));
    add(spray, POOL_FLASHES, glow, square_f(1 - old) * (spray->picture->show->rules.calm ? 0.3f : 1));
    for (int i = 0; i < FLASH_RAYS; i++) {
        float angle = 2 * PI * ((float)i + 0.7f * random_unit(&spray->random)) / FLASH_RAYS;
        float length = size * random_between(&spray->random, 0.75f, 1.3f);
        Vec3 way = vec3_scale(mat3_apply(axes, vec3(cos_f(angle), sin_f(angle), -0.2f)), length);
        Sprite ray = sprite_line(vec3_mad(at, way, 0.4f + 0.8f * old), vec3_mad(at, way, 0.55f + 0.75f * out),
                                 0.02f * size, FLASH);
        ray.end_radius *= 0.1f;
        add(spray, POOL_FLASHES, ray, 1 - old);
    }
}

static void kick_up(Spray *spray, Vec3 at, float force) {
    cloud(spray, at,
          (Cloud){(int)(8 + 14 * force), 0.12f, 0.25f + 0.6f * force, 0.6f, 0.1f + 0.14f * force, 0.6f + 0.8f * force,
                  0.45f});
    grains(spray, at, (Grains){POOL_GRIT, (int)(36 * force), {0, 1.7f * force, 0}, 2 * force, 0.008f, 0.8f, GRIT});
}

/* The hand opens as it swings, so the handful leaves as a fan: low and slow at first, and then high. */
static void throw_salt(Spray *spray, const FightEvent *event) {
    for (int i = 0; i < SALT_PINCHES; i++) {
        float late = (float)i / SALT_PINCHES;
        Vec3 velocity = vec3_scale(vec3_unit(vec3_level(event->direction)), event->speed * lerp_f(0.62f, 0.2f, late));
        velocity.y = event->speed * lerp_f(0.55f, 1.25f, late);
        velocity.z -= SALT_SWING * event->point.z;
        grains(spray, event->point, (Grains){POOL_SALT, 36, velocity, 0.7f, 0.0036f, SALT_LIFE, SALT});
    }
}

static void spray_event(Spray *spray, const FightView *view, const FightEvent *event) {
    Vec3 at = event->point;
    float force = saturate_f(event->speed / 3);
    if (event->kind == EVENT_CLASH) {
        cloud(spray, vec3_level(at), (Cloud){40, 0.35f, 1.15f, 0.04f, 0.17f, 0.95f, 0.6f});
        for (int w = 0; w < WRESTLERS; w++) droplets(spray, at, w, 12, 3);
        flash(spray, at, 0.85f);
    }
    if (event->kind == EVENT_BUMP)
        cloud(spray, vec3_level(at), (Cloud){10, 0.3f, 0.7f * force, 0.1f, 0.12f, 0.6f, 0.35f});
    if (event->kind == EVENT_SLAP) {
        droplets(spray, at, event->wrestler, (int)(14 * force), 1.2f + 1.2f * force);
        flash(spray, at, 0.14f + 0.22f * force);
    }
    if (event->kind == EVENT_STEP) cloud(spray, at, (Cloud){3, 0.05f, 0.14f, 0.3f, 0.06f, 0.45f, 0.3f});
    if (event->kind == EVENT_STOMP) kick_up(spray, at, 0.6f);
    if (event->kind == EVENT_LANDING)
        kick_up(spray, at,
                view->wrestlers[event->wrestler].doing == DOING_FALL ? lerp_f(0.6f, 1.2f, force) : 0.55f * force);
    if (event->kind == EVENT_SALT) throw_salt(spray, event);
}

/* Whatever is dragged over the ground leaves a puff now and then. */
static void spray_trail(Spray *spray, const WrestlerView *body) {
    const Cloud puff = {2, 0.03f, 0.12f, 0.6f, 0.085f, 0.7f, 0.3f};
    for (int side = 0; side < SIDES; side++)
        if (body->sliding[side] > TRAILING_SPEED) cloud(spray, body->soles[side], puff);
    if (body->doing != DOING_FALL || vec3_length(body->velocity) < 2 * TRAILING_SPEED) return;
    for (const Touch *touch = body->touches; touch < body->touches + body->touch_count; touch++)
        if (touch->other < 0 && touch->bone <= BONE_HEAD)
            cloud(spray, touch->point, (Cloud){2, 0.1f, 0.3f, 0.8f, 0.17f, 1, 0.45f});
}

void particles_draw(const Picture *picture) {
    const Reel *reel = &picture->show->reel;
    Spray spray = {.picture = picture};
    for (Pool pool = 0; pool < POOL_COUNT; pool++) spray.left[pool] = share_of(&spray, POOL_CAPS[pool]);
    for (int64_t step = (int64_t)picture->place; step > reel->first; step--) {
        const Scene *scene = reel_scene(reel, step);
        spray.age = (float)(picture->place - (double)step) * STEP_SECONDS;
        if (spray.age > LONGEST_LIFE) return;
        for (int i = 0; i < scene->event_count + WRESTLERS; i++) {
            spray.random = random_stream((uint64_t)step, (uint64_t)i);
            if (i >= WRESTLERS)
                spray_event(&spray, &scene->view, &scene->events[i - WRESTLERS]);
            else if (step % TRAIL_STEPS == 0)
                spray_trail(&spray, &scene->view.wrestlers[i]);
        }
    }
}
