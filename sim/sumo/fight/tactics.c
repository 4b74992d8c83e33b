/* What to do next in a bout: a weighted lot, drawn when the last thing ends or the opponent forces the matter. */
#include "sumo/fight/mind.h"
#include "sumo/fight/rules.h"

static const float CLOSE = 0.85f; /* between the centres */

/* In seconds. The wind-up comes before time 0, and is what the opponent has to react to. */
static const struct {
    float wind_up, shortest, longest;
} TIMING[DOING_COUNT] = {
    [DOING_STAND] = {0, 0.2f, 0.2f},  [DOING_CHARGE] = {0.36f, 0.8f, 1.05f},  [DOING_CIRCLE] = {0, 0.5f, 1},
    [DOING_SLAP] = {0, 0.65f, 1.3f},  [DOING_SHOVE] = {0.22f, 0.4f, 0.5f},    [DOING_GRIP] = {0, 0.7f, 1.2f},
    [DOING_PIVOT] = {0, 0.6f, 0.85f}, [DOING_SIDESTEP] = {0.1f, 0.85f, 0.9f}, [DOING_THROW] = {0.12f, 0.55f, 0.65f},
    [DOING_REEL] = {0, 0.35f, 0.5f},
};

static float distance_to(const Senses *senses) {
    return vec3_length(vec3_level(vec3_sub(senses->rival[BONE_TORSO].centre, senses->self->figure.centre)));
}

static void start(Mind *mind, const Senses *senses, Doing doing) {
    mind_begin(mind, senses, doing);
    mind->waited = 0;
    mind->seconds = -TIMING[doing].wind_up;
    mind->duration = random_between(&mind->random, TIMING[doing].shortest, TIMING[doing].longest);
    if (mind->hasty && doing != DOING_CHARGE) mind->duration = doing == DOING_SHOVE ? 1.2f : 1.8f * SLAP_PERIOD;
    mind->zeal = random_between(&mind->random, LEAST_ZEAL, 1);
    /* It mostly goes the way that has more ring. */
    float room = -vec3_dot(senses->self->figure.centre, left_of(senses->self->forward));
    mind->side = room > random_between(&mind->random, -0.3f, 0.3f) ? LEFT : RIGHT;
    if (doing == DOING_THROW && !senses->belt_hands[1 - mind->side]) mind->side = 1 - mind->side;
}

static void weigh(float weights[DOING_COUNT], const Mind *mind, const Senses *senses) {
    const Body *self = senses->self;
    const Glimpse *seen = &senses->seen;
    float distance = vec3_length(vec3_level(vec3_sub(seen->centre, self->figure.centre)));
    float mine = peril(self->figure.centre, senses->ring_radius), theirs = peril(seen->centre, senses->ring_radius);
    float shaky = 1 - seen->balance, tired = 1 - self->stamina;
    if (mind->hasty) {
        bool ahead = theirs + shaky > mine + 1 - self->balance;
        weights[ahead && mind->doing != DOING_CHARGE ? DOING_SHOVE : DOING_SLAP] = 1;
    } else if (senses->gripping || senses->gripped) {
        weights[DOING_GRIP] = 1 + 1.5f * theirs;
        weights[DOING_PIVOT] = mind->doing == DOING_PIVOT ? 0.1f : 0.25f + 3 * mine;
        weights[DOING_SHOVE] = 1;
        if (senses->gripping && mind->doing != DOING_THROW) weights[DOING_THROW] = 0.1f + 1.6f * shaky + 0.5f * mine;
    } else if (seen->doing == DOING_CHARGE && !senses->touching && distance > 0.75f) {
        weights[DOING_SIDESTEP] = 1 + 4 * mine;
        weights[DOING_SHOVE] = 0.6f;
        weights[DOING_CHARGE] = 1;
    } else if (seen->doing == DOING_CIRCLE && mind->doing != DOING_CIRCLE && distance < 1.1f) {
        weights[DOING_CIRCLE] = 1 + 2 * tired + mine;
        weights[DOING_SHOVE] = 0.6f;
    } else if (distance > CLOSE) {
        weights[DOING_CHARGE] = 0.8f + self->stamina + 3 * theirs;
        weights[DOING_SLAP] = 0.3f;
        weights[DOING_CIRCLE] = mind->doing == DOING_CIRCLE ? 0.2f * tired : 0.5f + 2 * tired + mine;
    } else {
        weights[DOING_GRIP] = 0.45f * (1 - theirs / 2) + 0.4f * mine;

        weights[DOING_SHOVE] = 0.8f + 1.5f * theirs + shaky;
        weights[DOING_SLAP] = mind->doing == DOING_SLAP ? 0.4f : 1.5f;
        weights[DOING_CIRCLE] = mind->doing == DOING_CIRCLE ? 0 : (0.4f + 0.5f * tired + 0.5f * theirs) * (1 - mine);
        weights[DOING_SIDESTEP] = mind->doing == DOING_SIDESTEP ? 0 : 0.1f + mine;
    }
}

static Doing choose(Mind *mind, const Senses *senses) {
    float weights[DOING_COUNT] = {0}, total = 0;
    weigh(weights, mind, senses);
    for (int doing = 0; doing < DOING_COUNT; doing++) total += weights[doing];
    float lot = total * random_unit(&mind->random);
    for (Doing doing = 0; doing < DOING_COUNT; doing++) {
        lot -= weights[doing];
        if (lot < 0) return doing;
    }
    return DOING_SHOVE;
}

void mind_charge(Mind *mind, const Senses *senses) {
    start(mind, senses, DOING_CHARGE);
    mind->seconds = 0;
}

/* Circling and slapping are no answer to a charge or to a hand on the belt. */
static bool is_pressed(const Mind *mind, const Senses *senses) {
    bool rushed = senses->seen.doing == DOING_CHARGE && !senses->touching && mind->seconds > 0.15f;
    return (mind->doing == DOING_CIRCLE || mind->doing == DOING_SLAP) && (rushed || senses->gripped);
}

static bool has_missed(const Senses *senses) {
    return vec3_dot(vec3_sub(senses->seen.centre, senses->self->figure.centre), senses->self->forward) < 0;
}

/* A shove must start belly to belly, and a side-step only once the charger can no longer turn. */
static bool is_too_soon(const Mind *mind, const Senses *senses) {
    if (mind->doing == DOING_SHOVE) return !mind->hasty && distance_to(senses) > 0.7f;
    return mind->doing == DOING_SIDESTEP && senses->seen.doing == DOING_CHARGE && senses->seen.seconds < -0.19f;
}

void mind_decide(Mind *mind, const Senses *senses) {
    const float FOLLOW_THROUGH = 0.22f; /* seconds that a charge goes on after it lands */
    const float AIMS_UNTIL = -0.06f;
    enum { LONGEST_WAIT = STEPS_PER_SECOND / 3 };
    if (mind_reaches(mind, AIMS_UNTIL) && mind->waited < LONGEST_WAIT && is_too_soon(mind, senses)) {
        mind->waited++;
        mind->seconds -= STEP_SECONDS;
    }
    if (mind->seconds < AIMS_UNTIL) mind->heading = senses->self->heading;
    if (mind->doing == DOING_CHARGE && mind->seconds > 0) {
        if (senses->blocked)
            mind->duration = min_f(mind->duration, mind->seconds + FOLLOW_THROUGH * (mind->hasty ? 0.6f : 1));
        if (has_missed(senses)) mind->duration = min_f(mind->duration, mind->seconds + 0.3f);
    }
    if (senses->seen.doing == DOING_FALL) {
        if (mind->doing != DOING_STAND && mind->doing != DOING_THROW) start(mind, senses, DOING_STAND);
        if (mind->seconds >= mind->duration) start(mind, senses, DOING_STAND);
    } else if (senses->self->jolt > REELING_JOLT && !(mind->hasty && mind->doing == DOING_CHARGE) &&
               mind->doing != DOING_REEL && mind->doing != DOING_THROW && !senses->gripped) {
        start(mind, senses, DOING_REEL);
    } else if (mind->seconds >= mind->duration || is_pressed(mind, senses)) {
        start(mind, senses, choose(mind, senses));
    }
}
