#include "sumo/fight/mind.h"
#include "sumo/fight/rules.h"

static const float CLOSE = 0.88f;     /* between the centres */
static const float EDGE_ZONE = 0.55f; /* how far in from the straw the edge starts to matter */
static const float LEAST_ZEAL = 0.6f;

static const struct {
    float shortest, longest;
} SECONDS[DOING_COUNT] = {
    [DOING_CHARGE] = {0.9f, 1.1f},    [DOING_CIRCLE] = {0.5f, 1.1f}, [DOING_SLAP] = {0.6f, 1.2f},
    [DOING_SHOVE] = {0.6f, 1.2f},     [DOING_GRIP] = {0.7f, 1.4f},   [DOING_PIVOT] = {0.5f, 0.8f},
    [DOING_SIDESTEP] = {0.7f, 0.75f}, [DOING_THROW] = {0.7f, 0.8f},
};

/* 0 well inside the ring, 1 with the heels on the straw. */
static float peril(Vec3 centre, float ring_radius) {
    return smoothstep_f(ring_radius - EDGE_ZONE - 0.15f, ring_radius - 0.15f, vec3_length(vec3_level(centre)));
}

static void start(Mind *mind, const Senses *senses, Doing doing) {
    mind_begin(mind, senses, doing);
    mind->duration = random_between(&mind->random, SECONDS[doing].shortest, SECONDS[doing].longest);
    mind->zeal = random_between(&mind->random, LEAST_ZEAL, 1);
    /* It mostly goes the way that has more ring. */
    float room = -vec3_dot(senses->self->figure.centre, left_of(senses->self->forward));
    mind->side = room > random_between(&mind->random, -0.3f, 0.3f) ? LEFT : RIGHT;
    if (doing == DOING_THROW && !senses->belt_hands[1 - mind->side]) mind->side = 1 - mind->side;
}

static void weigh(float weights[DOING_COUNT], const Mind *mind, const Senses *senses) {
    const Body *self = senses->self;
    const Glimpse *seen = &senses->seen;
    Vec3 apart = vec3_level(vec3_sub(seen->centre, self->figure.centre));
    float mine = peril(self->figure.centre, senses->ring_radius), theirs = peril(seen->centre, senses->ring_radius);
    float shaky = 1 - seen->balance, tired = 1 - self->stamina;
    bool coming = seen->doing == DOING_CHARGE || seen->doing == DOING_SHOVE;
    if (vec3_length(apart) > CLOSE && !senses->gripping) {
        weights[DOING_CHARGE] = 0.5f + self->stamina + 2 * theirs;
        weights[DOING_SLAP] = 0.6f;
        weights[DOING_CIRCLE] = mind->doing == DOING_CIRCLE ? 0.2f * tired : 0.6f + 2 * tired;
        weights[DOING_SIDESTEP] = coming ? 0.7f + 2 * mine : 0;
        return;
    }
    weights[DOING_PIVOT] = 0.15f + 3 * mine;
    if (senses->gripping) {
        weights[DOING_GRIP] = 1.5f + 4 * theirs;
        weights[DOING_THROW] = mind->doing == DOING_THROW ? 0 : 0.25f + 1.5f * shaky + mine;
        weights[DOING_SHOVE] = 0.5f;
        return;
    }
    weights[DOING_GRIP] = senses->gripped ? 1.6f : 0.8f;
    weights[DOING_SHOVE] = 1 + 3 * theirs + shaky;
    weights[DOING_SLAP] = senses->gripped ? 0.4f : 1.4f + shaky;
    if (senses->gripped) return;
    weights[DOING_CIRCLE] = (0.15f + tired) * (1 - mine) * (1 - theirs);
    weights[DOING_SIDESTEP] = coming && mind->doing != DOING_SIDESTEP ? 0.3f + mine : 0;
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

void mind_charge(Mind *mind, const Senses *senses) { start(mind, senses, DOING_CHARGE); }

void mind_decide(Mind *mind, const Senses *senses) {
    const float FOLLOW_THROUGH = 0.2f; /* seconds that a charge goes on after it lands */
    if (mind->doing == DOING_CHARGE && senses->touching)
        mind->duration = min_f(mind->duration, mind->seconds + FOLLOW_THROUGH);
    bool rushed = mind->doing == DOING_CIRCLE && senses->seen.doing == DOING_CHARGE;
    if (mind->seconds >= mind->duration || rushed) start(mind, senses, choose(mind, senses));
}
