/* What to do next in a bout: a lot, weighted by balance, stamina, distance and the edge. */
#include "sumo/fight/mind.h"

/* Between the centres. */
static const float ARMS_REACH = 0.75f, RUN_UP = 0.85f, OPEN_GROUND = 1.1f;

/* Each of the numbers is from 0 to 1. */
typedef struct {
    Doing last;
    float cornered, tired; /* itself */
    float exposed, shaky;  /* the opponent, by the edge and by its balance */
} Situation;

typedef struct {
    float of[DOING_COUNT];
} Weights;

static Weights in_clinch(const Situation *s, bool gripping) {
    return (Weights){{
        [DOING_GRIP] = 1 + 1.5f * s->exposed,
        [DOING_PIVOT] = s->last == DOING_PIVOT ? 0.1f : 0.25f + 3 * s->cornered,
        [DOING_SHOVE] = 1,
        [DOING_THROW] = gripping && s->last != DOING_THROW ? 0.1f + 1.6f * s->shaky + 0.5f * s->cornered : 0,
    }};
}

static Weights against_charge(const Situation *s) {
    return (Weights){{[DOING_SIDESTEP] = 1 + 4 * s->cornered, [DOING_SHOVE] = 0.6f, [DOING_CHARGE] = 1}};
}

static Weights against_retreat(const Situation *s) {
    return (Weights){{[DOING_CIRCLE] = 1 + 2 * s->tired + s->cornered, [DOING_SHOVE] = 0.6f}};
}

static Weights at_distance(const Situation *s) {
    return (Weights){{
        [DOING_CHARGE] = 1.8f - s->tired + 3 * s->exposed,
        [DOING_SLAP] = 0.3f,
        [DOING_CIRCLE] = s->last == DOING_CIRCLE ? 0.2f * s->tired : 0.5f + 2 * s->tired + s->cornered,
    }};
}

static Weights at_close_quarters(const Situation *s) {
    return (Weights){{
        [DOING_GRIP] = 0.4f - 0.25f * s->exposed + 0.3f * s->cornered,
        [DOING_SHOVE] = 0.8f + 1.5f * s->exposed + s->shaky,
        [DOING_SLAP] = s->last == DOING_SLAP ? 0.4f : 1.5f,
        [DOING_CIRCLE] = s->last == DOING_CIRCLE ? 0 : (0.4f + (s->tired + s->exposed) / 2) * (1 - s->cornered),
        [DOING_SIDESTEP] = s->last == DOING_SIDESTEP ? 0 : 0.1f + s->cornered,
    }};
}

static Weights weigh(const Situation *s, const Senses *senses) {
    const Glimpse *seen = &senses->seen;
    float distance = vec3_length(vec3_level(vec3_sub(seen->centre, senses->self->figure.centre)));
    if (senses->gripping || senses->gripped) return in_clinch(s, senses->gripping);
    if (seen->doing == DOING_CHARGE && !senses->touching && distance > ARMS_REACH) return against_charge(s);
    if (seen->doing == DOING_CIRCLE && s->last != DOING_CIRCLE && distance < OPEN_GROUND) return against_retreat(s);
    return distance > RUN_UP ? at_distance(s) : at_close_quarters(s);
}

static Doing draw(const Weights *weights, Random *random) {
    float total = 0;
    for (Doing doing = 0; doing < DOING_COUNT; doing++) total += weights->of[doing];
    float lot = total * random_unit(random);
    for (Doing doing = 0; doing < DOING_COUNT; doing++) {
        lot -= weights->of[doing];
        if (lot < 0) return doing;
    }
    return DOING_SHOVE;
}

Doing mind_choose(Mind *mind, const Senses *senses) {
    const Body *self = senses->self;
    Situation s = {.last = mind->doing,
                   .cornered = peril(self->figure.centre, senses->ring_radius),
                   .tired = 1 - self->stamina,
                   .exposed = peril(senses->seen.centre, senses->ring_radius),
                   .shaky = 1 - senses->seen.balance};
    if (mind->hasty) {
        bool ahead = s.exposed + s.shaky > s.cornered + 1 - self->balance;
        return ahead && s.last != DOING_CHARGE ? DOING_SHOVE : DOING_SLAP;
    }
    Weights weights = weigh(&s, senses);
    return draw(&weights, &mind->random);
}
