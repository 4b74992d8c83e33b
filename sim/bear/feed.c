/* The big bear eats small ones, and grows. */
#include "bear/rules.h"

enum { SERVING_STEPS = 6 }; /* between the bears of one `feed` */

static const float FLIGHT_SECONDS = 0.35f, SINKING_SECONDS = 0.25f;
/* In a long feast the blobs hurry, so that a frame has room for them all. */
static const float BLOB_SECONDS = 1.6f, HURRIED_BLOB_SECONDS = MAX_BLOBS * SERVING_STEPS * STEP_SECONDS;
static const float FLIGHT_ARC = 0.22f;
static const float EATING_GAP = 0.012f, LOWEST_MOUTH = 0.16f; /* the feet do not eat */
static const Vec3 BELLY = {0, 0.32f, 0.01f};
static const float BELLY_RADIUS = 0.21f;
static const float SUNK = 0.55f; /* how far from the axis a meal starts to swirl, against the surface's distance */
static const float SWIRL_TURNS = 1.3f, BLOB_RADIUS = 0.05f, DISSOLVED_RADIUS = 0.11f;
static const float BLOB_THINNING = 0.17f; /* a blob is wider than the bear that it was */
static const float SINKING_SQUASH = 0.5f;
static const float FRAMING_RATE = 4.5f; /* per second, of the critically damped camera */

static float grown_scale(int fed) { return lerp_f(1, BIG_MAX_SCALE, (float)min_i(fed, FULL_MEAL) / FULL_MEAL); }

static bool serve(Bear *bear, int place, Vec3 entry, float flight) {
    Feeding *feeding = &bear->play.feeding;
    const Small *small = &bear->play.smalls[place];
    Meal *meal = feeding->meals;
    while (meal < feeding->meals + MAX_MEALS && meal->life > 0) meal++;
    if (meal == feeding->meals + MAX_MEALS) return false;
    *meal =
        (Meal){.flight = flight,
               .life = flight + (feeding->appetite + feeding->served > MAX_BLOBS ? HURRIED_BLOB_SECONDS : BLOB_SECONDS),
               .number = small->number,
               .part = small->part,
               .height = bear->bodies[place].scale,
               .from = bear->bodies[place].now,
               .entry = entry};
    feeding->served++;
    smalls_remove(bear, place);
    return true;
}

void feed_nearest(Bear *bear, int count) {
    Feeding *feeding = &bear->play.feeding;
    feeding->appetite = min_i(feeding->appetite + count, smalls_count(bear, false));
}

static void serve_nearest(Bear *bear) {
    Feeding *feeding = &bear->play.feeding;
    Vec3 belly = big_place(bear->big, BELLY, 1);
    int nearest = -1;
    for (int place = 0; place < PILE_BODIES; place++) {
        if (!small_stays(bear, place) || bear->play.smalls[place].part == BEAR_HEAD) continue;
        if (nearest < 0 || vec3_distance(bear->bodies[place].now.position, belly) <
                               vec3_distance(bear->bodies[nearest].now.position, belly))
            nearest = place;
    }
    if (nearest < 0) {
        feeding->appetite = 0;
        return;
    }
    /* One that already lies on the big bear sinks in where it is. */
    const JellyAnchor *anchor = pile_soft_anchor(bear->pile, nearest);
    bool on_it = anchor && big_owns(bear->big, anchor) && big_rest_at(anchor).y > BELLY.y;
    Vec3 towards = vec3_sub(bear->bodies[nearest].now.position, belly);
    Vec3 entry = on_it ? big_rest_at(anchor) : vec3_mad(BELLY, vec3_unit(vec3(towards.x, 0, towards.z)), BELLY_RADIUS);
    if (!serve(bear, nearest, entry, on_it ? STEP_SECONDS : FLIGHT_SECONDS)) return;
    feeding->appetite--;
    feeding->wait = SERVING_STEPS;
}

static void take_offer(Bear *bear, int place) {
    const JellyAnchor *anchor = pile_soft_anchor(bear->pile, place);
    const Body *body = &bear->bodies[place];
    bear->play.smalls[place].offered--;
    bool touches = body->soft_gap < EATING_GAP || (body->hit.speed > 0 && body->hit.surface == SURFACE_SOFT);
    if (anchor && touches && big_owns(bear->big, anchor) && big_rest_at(anchor).y > LOWEST_MOUTH)
        serve(bear, place, big_rest_at(anchor), STEP_SECONDS);
}

static void swallow(Bear *bear, const Meal *meal) {
    int fed = ++bear->play.feeding.fed;
    Vec3 where = big_place(bear->big, meal->entry, 1);
    bear_cue(bear, CUE_GULP, 1, 0, where);
    if (fed > FULL_MEAL) return;
    big_grow(bear->big, grown_scale(fed));
    bear_cue(bear, CUE_GROW, 1, (float)fed / FULL_MEAL, where);
    if (fed == 10) news_toast(bear, TOAST_FED_10);
    if (fed == 25) news_toast(bear, TOAST_FED_25);
    if (fed == FULL_MEAL) news_toast(bear, TOAST_GIANT);
}

static void digest(Bear *bear, Meal *meal) {
    bool flying = meal->age < meal->flight;
    meal->age += STEP_SECONDS;
    if (flying && meal->age >= meal->flight) swallow(bear, meal);
    if (meal->age < meal->life) return;
    *meal = (Meal){0};
    bear->play.feeding.served--;
}

static void ease_framing(Feeding *feeding) {
    float miss = grown_scale(feeding->fed) - feeding->framed;
    feeding->framed_before = feeding->framed;
    feeding->framed_rate += FRAMING_RATE * (FRAMING_RATE * miss - 2 * feeding->framed_rate) * STEP_SECONDS;
    feeding->framed += feeding->framed_rate * STEP_SECONDS;
    if (fabsf(miss) + fabsf(feeding->framed_rate) > 1e-4f) return;
    feeding->framed = grown_scale(feeding->fed);
    feeding->framed_rate = 0;
}

void feed_step(Bear *bear) {
    Feeding *feeding = &bear->play.feeding;
    feeding->wait = max_i(feeding->wait - 1, 0);
    if (feeding->appetite && !feeding->wait) serve_nearest(bear);
    for (int place = 0; place < PILE_BODIES; place++)
        if (bear->play.smalls[place].offered) take_offer(bear, place);
    for (Meal *meal = feeding->meals; meal < feeding->meals + MAX_MEALS; meal++)
        if (meal->life > 0) digest(bear, meal);
    ease_framing(feeding);
}

static Vec3 sunk_point(const Meal *meal) {
    return vec3(meal->entry.x * SUNK, lerp_f(0.5f, meal->entry.y, 0.8f), meal->entry.z * SUNK);
}

/* It hops to the surface, flattens on it and sinks in. */
static Affine meal_pose(const Bear *bear, const Meal *meal, float between) {
    float age = max_f(meal->age - (1 - between) * STEP_SECONDS, 0);
    float flown = saturate_f(age / meal->flight), sunk = saturate_f((age - meal->flight) / SINKING_SECONDS);
    Vec3 surface = big_place(bear->big, meal->entry, saturate_f(between));
    Vec3 inside = big_place(bear->big, sunk_point(meal), saturate_f(between)), at;
    if (meal->flight > STEP_SECONDS) {
        at = vec3_lerp(vec3_lerp(meal->from.position, surface, flown * flown), inside, sunk * sunk / 2);
        at.y += FLIGHT_ARC * 4 * flown * (1 - flown);
    } else {
        at = vec3_lerp(meal->from.position, vec3_lerp(surface, inside, 0.5f), smoothstep_f(0, 1, sunk));
    }
    Mat3 linear = mat3_scale(quat_matrix(meal->from.rotation), meal->height * max_f(1 - sunk * sunk, 0.01f));
    return (Affine){
        draw_squashed(linear, vec3_unit(vec3_sub(surface, inside)), SINKING_SQUASH * smoothstep_f(0, 0.5f, sunk)), at};
}

/* The middle of the band whose colour is most like the flavour's. */
static float home_height(const BearLook *look, Vec3 absorption) {
    float best = -1, height = 0;
    for (int i = 0; i < BEAR_BANDS; i++) {
        float likeness = vec3_dot(vec3_unit(look->bands[i].absorption), vec3_unit(absorption));
        if (likeness <= best) continue;
        best = likeness;
        height = ((i ? look->bands[i - 1].top : 0) + min_f(look->bands[i].top, 1)) / 2;
    }
    return height;
}

static Blob meal_blob(const Bear *bear, const Meal *meal, float between, const BearLook *look) {
    float t = saturate_f((meal->age - (1 - between) * STEP_SECONDS - meal->flight) / (meal->life - meal->flight));
    float eased = t * (2 - t);
    Vec3 absorption = draw_flavour(bear, meal->number).absorption;
    Vec3 rest = mat3_apply(mat3_yaw(2 * PI * SWIRL_TURNS * eased), sunk_point(meal));
    rest.y = lerp_f(rest.y, max_f(home_height(look, absorption), LOWEST_MOUTH), smoothstep_f(0.2f, 0.9f, t));
    return (Blob){.centre = big_place(bear->big, rest, between),
                  .radius = lerp_f(BLOB_RADIUS, DISSOLVED_RADIUS, t * t) * bear->play.feeding.framed,
                  .absorption = vec3_scale(absorption, BLOB_THINNING),
                  .strength = smoothstep_f(0, 0.12f, t) * smoothstep_f(1, 0.55f, t)};
}

void feed_write(const Bear *bear, Moment moment, const BearLook *look, int big_instance, FrameNeeds needs,
                Frame *frame) {
    const Meal *meals = bear->play.feeding.meals;
    for (const Meal *meal = meals; meal < meals + MAX_MEALS; meal++) {
        if (meal->life == 0) continue;
        if (meal->age < meal->flight + SINKING_SECONDS)
            draw_small(bear, meal->number, (BearPart)meal->part, meal_pose(bear, meal, moment.between),
                       meal_pose(bear, meal, moment.between - moment.shutter), needs, frame);
        if (meal->age <= meal->flight || frame->blob_count == MAX_BLOBS) continue;
        frame->blobs[frame->blob_count] = meal_blob(bear, meal, moment.between, look);
        frame->blobs[frame->blob_count++].instance = big_instance;
    }
}
