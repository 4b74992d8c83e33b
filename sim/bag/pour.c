/* How bears come to the table, and what keeps them on it. */
#include "bag/rules.h"

/* The first few hang upright and face the camera: x, the height of the centre, z, and a turn in degrees. */
static const Vec4 FRONT_ROW[] = {
    {-0.42f, 0.38f, 0.1f, 12}, {-0.1f, 0.6f, -0.24f, 6}, {0.16f, 0.45f, 0.2f, -8}, {0.47f, 0.54f, -0.1f, -20}};
enum { FRONT_BEARS = sizeof FRONT_ROW / sizeof *FRONT_ROW, TRIES_A_HEIGHT = 12 };

static const float FORWARD_LEAN = 0.05f; /* radians: this puts the weight over the middle of the soles */
static const float LOWEST_START = 0.25f, HEIGHT_STEP = 0.04f;
static const float POUR_HEIGHT = 1.35f, POUR_SPEED = 1.2f, POUR_SECONDS = 0.1f;
static const float LEAN = 0.5f, TUMBLE = 1.5f; /* radians, and radians a second */
/* The circle that bears are scattered over has this area for each, up to this radius. */
static const float ROOM_EACH = 0.14f, WIDEST_SCATTER = 0.98f;
/* Past this radius, a bear is slowed at this rate a second: nothing is thrown off the table. */
static const float FENCE_RADIUS = 1.0f, FENCE_RATE = 60, FENCE_RETURN = 4;

/* On its back with its feet to the camera, more or less, so that most land with their faces up. */
static bool scatter(Bag *bag, int among, float height, float speed) {
    Random *random = &bag->random;
    float radius = min_f(sqrtf(ROOM_EACH * (float)among / PI), WIDEST_SCATTER) * sqrtf(random_unit(random));
    Vec3 centre = vec3_scale(vec3_heading(random_between(random, 0, 2 * PI), 0), radius);
    Quat turn = quat_about(vec3(1, 0, 0), radians(-75));
    turn = quat_mul(quat_about(vec3(0, 1, 0), random_between(random, -1.3f, 1.3f)), turn);
    Vec3 axis = random_direction(random);
    turn = quat_mul(quat_about(axis, LEAN * random_unit(random)), turn);
    Vec3 spin = vec3_scale(random_direction(random), speed > 0 ? TUMBLE : 0);
    return squish_add(bag->squish, vec3(centre.x, height, centre.z), turn, vec3(0, -speed, 0), spin);
}

void bag_lay_opening(Bag *bag) {
    int count = bag->play.opening = bag->rules.bears;
    for (int i = 0; i < count && count <= FRONT_BEARS; i++) {
        Vec4 place = FRONT_ROW[(FRONT_BEARS - count + 1) / 2 + i];
        Quat turn = quat_mul(quat_about(vec3(0, 1, 0), radians(place.w)), quat_about(vec3(1, 0, 0), FORWARD_LEAN));
        squish_add(bag->squish, vec3_of(place), turn, vec3_all(0), vec3_all(0));
    }
    for (int failures = 0; squish_count(bag->squish) < count;) {
        int level = failures / TRIES_A_HEIGHT;
        failures += !scatter(bag, count, LOWEST_START + HEIGHT_STEP * (float)level, 0);
    }
}

static int room_left(const Bag *bag) { return max_i(bag->rules.cap - squish_count(bag->squish), 0); }

static void tell_empty(Bag *bag) {
    bag->play.told_empty = true;
    bag->host->cue(bag->host->player, (Cue){.kind = CUE_TOAST, .text = "The bag is empty."}, vec3_all(0));
}

void bag_pour(Bag *bag, int count) {
    if (count > 0 && !room_left(bag)) tell_empty(bag);
    bag->play.owed = min_i(bag->play.owed + count, room_left(bag));
}

void bag_pour_step(Bag *bag) {
    BagPlay *play = &bag->play;
    play->owed = min_i(max_i(play->owed, play->streaming), room_left(bag));
    play->pour_wait = max_i(play->pour_wait - 1, 0);
    if (!play->owed || play->pour_wait) return;
    int count = squish_count(bag->squish);
    if (!scatter(bag, count + play->owed + FRONT_BEARS, POUR_HEIGHT, POUR_SPEED)) return;
    play->owed--;
    play->pour_wait = steps_in(POUR_SECONDS);
    bag_cue(bag, CUE_POUR, 1, 0, squish_body(bag->squish, count)->centre);
    if (!room_left(bag) && !play->told_empty) tell_empty(bag);
}

void bag_fence_step(Bag *bag) {
    for (int body = 0; body < squish_count(bag->squish); body++) {
        const SquishBody *state = squish_body(bag->squish, body);
        Vec3 level = vec3(state->centre.x, 0, state->centre.z), out = vec3_unit(level);
        float past = vec3_length(level) - FENCE_RADIUS, room = TABLE_RIM_RADIUS - FENCE_RADIUS;
        /* The speed that it may keep falls to nothing a little inside the rim, and there turns inwards. */
        float excess = vec3_dot(state->velocity, out) - FENCE_RETURN * (0.55f * room - past);
        if (past > 0 && excess > 0 && !state->asleep)
            squish_push(bag->squish, body, vec3_scale(out, -excess * FENCE_RATE * STEP_SECONDS));
    }
}
