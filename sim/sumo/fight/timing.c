/* When one thing in a bout ends and the next begins. A wind-up comes before time 0, and is what the opponent has to
 * react to. */
#include "sumo/fight/mind.h"
#include "sumo/fight/rules.h"

typedef struct {
    float wind_up, shortest, longest; /* seconds */
} Timing;

static const Timing TIMINGS[DOING_COUNT] = {
    [DOING_STAND] = {0, 0.2f, 0.2f},  [DOING_CHARGE] = {0.36f, 0.8f, 1.05f},  [DOING_CIRCLE] = {0, 0.5f, 1},
    [DOING_SLAP] = {0, 0.65f, 1.3f},  [DOING_SHOVE] = {0.22f, 0.4f, 0.5f},    [DOING_GRIP] = {0, 0.7f, 1.2f},
    [DOING_PIVOT] = {0, 0.6f, 0.85f}, [DOING_SIDESTEP] = {0.1f, 0.85f, 0.9f}, [DOING_THROW] = {0.12f, 0.55f, 0.65f},
    [DOING_REEL] = {0, 0.35f, 0.5f},
};

static const float HASTY_SHOVE = 1.2f, HASTY_OTHER = 0.4f; /* seconds that each lasts in a sudden round */
static const float COMMITS = -0.06f;                       /* the moment of a wind-up after which its aim is fixed */
enum { LONGEST_WAIT = STEPS_PER_SECOND / 3 };              /* at that moment, for a better one */

static Vec3 to_rival(const Senses *senses) {
    return vec3_level(vec3_sub(senses->rival[BONE_TORSO].centre, senses->self->figure.centre));
}

static void start(Mind *mind, const Senses *senses, Doing doing) {
    const float WHIM = 0.3f; /* it goes the way that has more ring, unless that is by less than this */
    mind_begin(mind, senses, doing);
    mind->waited = 0;
    mind->seconds = -TIMINGS[doing].wind_up;
    mind->duration = random_between(&mind->random, TIMINGS[doing].shortest, TIMINGS[doing].longest);
    if (mind->hasty && doing != DOING_CHARGE) mind->duration = doing == DOING_SHOVE ? HASTY_SHOVE : HASTY_OTHER;
    mind->zeal = random_between(&mind->random, LEAST_ZEAL, 1);
    float room = -vec3_dot(senses->self->figure.centre, left_of(senses->self->forward));
    mind->side = room > random_between(&mind->random, -WHIM, WHIM) ? LEFT : RIGHT;
    if (doing == DOING_THROW && !senses->belt_hands[1 - mind->side]) mind->side = 1 - mind->side;
}

void mind_charge(Mind *mind, const Senses *senses) {
    start(mind, senses, DOING_CHARGE);
    mind->seconds = 0;
    mind->heading = heading_of(to_rival(senses));
}

/* A shove must start belly to belly, and a side-step only when the charger is about to commit itself. */
static bool is_too_soon(const Mind *mind, const Senses *senses) {
    const float SHOVE_RANGE = 0.7f, ABOUT_TO_GO = -0.19f;
    if (mind->doing == DOING_SHOVE) return !mind->hasty && vec3_length(to_rival(senses)) > SHOVE_RANGE;
    return mind->doing == DOING_SIDESTEP && senses->seen.doing == DOING_CHARGE && senses->seen.seconds < ABOUT_TO_GO;
}

static void wind_up(Mind *mind, const Senses *senses) {
    if (mind_reaches(mind, COMMITS) && mind->waited < LONGEST_WAIT && is_too_soon(mind, senses)) {
        mind->waited++;
        mind->seconds -= STEP_SECONDS;
    }
    if (mind->seconds < COMMITS) mind->heading = senses->self->heading;
}

/* A charge goes on for a moment after it has landed, and for longer after it has missed. */
static void follow_through(Mind *mind, const Senses *senses) {
    const float LANDED = 0.22f, LANDED_HASTY = 0.13f, MISSED = 0.3f; /* seconds */
    bool missed = vec3_dot(vec3_sub(senses->seen.centre, senses->self->figure.centre), senses->self->forward) < 0;
    if (senses->blocked) mind->duration = min_f(mind->duration, mind->seconds + (mind->hasty ? LANDED_HASTY : LANDED));
    if (missed) mind->duration = min_f(mind->duration, mind->seconds + MISSED);
}

/* One that is held by the belt has nowhere to reel to. */
static bool is_knocked_back(const Mind *mind, const Senses *senses) {
    bool set = mind->doing == DOING_REEL || mind->doing == DOING_THROW || (mind->hasty && mind->doing == DOING_CHARGE);
    return senses->self->jolt > REELING_JOLT && !senses->gripped && !set;
}

/* Circling and slapping are no answer to a charge or to a hand on the belt. */
static bool is_pressed(const Mind *mind, const Senses *senses) {
    bool rushed = senses->seen.doing == DOING_CHARGE && !senses->touching && mind->seconds > REACTION_SECONDS;
    return (mind->doing == DOING_CIRCLE || mind->doing == DOING_SLAP) && (rushed || senses->gripped);
}

void mind_decide(Mind *mind, const Senses *senses) {
    if (mind->seconds < 0) wind_up(mind, senses);
    if (mind->doing == DOING_CHARGE && mind->seconds > 0) follow_through(mind, senses);
    bool done = mind->seconds >= mind->duration;
    if (senses->seen.doing == DOING_FALL) {
        if (done || (mind->doing != DOING_STAND && mind->doing != DOING_THROW)) start(mind, senses, DOING_STAND);
    } else if (is_knocked_back(mind, senses)) {
        start(mind, senses, DOING_REEL);
    } else if (done || is_pressed(mind, senses)) {
        start(mind, senses, mind_choose(mind, senses));
    }
}
