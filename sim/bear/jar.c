/* The jar pours small bears, and slowly fills again. */
#include "bear/rules.h"

enum { STREAM_STEPS = 3, HANDFUL_STEPS = 2 }; /* between bears: 40 and 60 a second */

static const float OPEN_SECONDS = 0.4f;   /* after the last bear */
static const float REFILL_RATE = 12;      /* bears a second, while the spout is closed */
static const float INSIDE_SPOUT = 0.025f; /* how far above the lip a bear starts */
static const float OFF_CENTRE = 0.015f, MOUTH_CLEARANCE = 0.05f;
/* Units per second. */
static const float EXIT_SPEED = 1.1f, LEAST_SPREAD = 0.5f, MOST_SPREAD = 1.9f;
static const float GOLDEN_ANGLE = 2.39996f; /* successive bears leave in directions far apart */
static const float SPOT_RADIUS = 0.55f, LOWEST_SPOT = 0.4f, SPOT_CLEARANCE = 0.2f;

float jar_lift(float framed) { return (framed - 1) * SPOUT_HEIGHT; }

/* The height of the big bear's top under a point, or 0. */
static float top_under(const Bear *bear, Vec3 point) {
    BigHit hit;
    Ray down = {{point.x, big_bounds(bear->big).high.y + 1, point.z}, {0, -1, 0}};
    return big_pick(bear->big, down, &hit) ? hit.point.y : 0;
}

/* Where a ray passes the big bear's axis, kept over the tray. */
static Vec3 spot_along(const Bear *bear, Ray ray) {
    Vec3 level = vec3(ray.direction.x, 0, ray.direction.z);
    Vec3 at = vec3_mad(ray.origin, ray.direction, -vec3_dot(ray.origin, level) / max_f(vec3_dot(level, level), 1e-3f));
    float inwards = SPOT_RADIUS / max_f(sqrtf(at.x * at.x + at.z * at.z), SPOT_RADIUS);
    Vec3 spot = vec3(at.x * inwards, clamp_f(at.y, LOWEST_SPOT, SPOUT_HEIGHT + jar_lift(bear->play.feeding.framed)),
                     at.z * inwards);
    JellyTouch touches[BIG_MAX_TOUCHES];
    spot.y = max_f(spot.y, top_under(bear, spot) + SPOT_CLEARANCE);
    while (big_touch(bear->big, spot, SMALL_HEIGHT, 0, touches)) spot.y += SMALL_HEIGHT;
    return spot;
}

void jar_pour(Bear *bear, int count, const Ray *spot) {
    Mouth *mouths = bear->play.jar.mouths, *mouth = &mouths[spot != NULL];
    for (Mouth *other = mouth; spot && other < mouths + JAR_MOUTHS; other++)
        if (other->owed < mouth->owed) mouth = other;
    mouth->owed = min_i(mouth->owed + count, JAR_BEARS);
    if (spot) mouth->at = spot_along(bear, *spot);
}

void jar_stream(Bear *bear, bool on) { bear->play.jar.streaming = on; }

void jar_stop(Bear *bear) {
    Jar *jar = &bear->play.jar;
    *jar = (Jar){.level = jar->level, .open = jar->open};
}

static Body leaving_bear(Bear *bear, Vec3 mouth) {
    Random *random = &bear->random;
    float heading = GOLDEN_ANGLE * (float)(bear->play.births % 1000) + random_between(random, -0.4f, 0.4f);
    Vec3 outwards = vec3_heading(heading, 0), axis = random_direction(random);
    Body body = {.now = {vec3_mad(mouth, outwards, OFF_CENTRE), quat_about(axis, random_between(random, 0, 2 * PI))}};
    body.velocity = vec3_mad(vec3(0, -EXIT_SPEED, 0), outwards, random_between(random, LEAST_SPREAD, MOST_SPREAD));
    body.spin = vec3_scale(random_direction(random), TUMBLE_SPIN);
    return body;
}

static void pour_one(Bear *bear, Mouth *mouth) {
    Jar *jar = &bear->play.jar;
    if (!jar->open) bear_cue(bear, CUE_SPOUT, 1, 0, mouth->at);
    jar->open = steps_in(OPEN_SECONDS);
    /* A head that has been pulled up to the mouth stops it. */
    float clear = mouth->at.y - MOUTH_CLEARANCE;
    bool stopped = big_bounds(bear->big).high.y > clear && top_under(bear, mouth->at) > clear;
    if (stopped || !smalls_add(bear, leaving_bear(bear, mouth->at))) return;
    bear_cue(bear, CUE_POUR, 1, 0, mouth->at);
    mouth->wait = mouth->owed ? HANDFUL_STEPS : STREAM_STEPS;
    mouth->owed = max_i(mouth->owed - 1, 0);
    if (--jar->level < 1) jar_stop(bear);
}

void jar_step(Bear *bear) {
    Jar *jar = &bear->play.jar;
    jar->open = max_i(jar->open - 1, 0);
    if (jar->level < 1) jar_stop(bear);
    jar->mouths[0].at = vec3(0, SPOUT_HEIGHT + jar_lift(bear->play.feeding.framed) + INSIDE_SPOUT, 0);
    for (Mouth *mouth = jar->mouths; mouth < jar->mouths + JAR_MOUTHS; mouth++) {
        mouth->wait = max_i(mouth->wait - 1, 0);
        if ((mouth->owed || (jar->streaming && mouth == jar->mouths)) && !mouth->wait) pour_one(bear, mouth);
    }
    if (!jar->open) jar->level = min_f(jar->level + REFILL_RATE * STEP_SECONDS, JAR_BEARS);
}
