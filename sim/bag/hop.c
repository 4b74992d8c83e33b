/* An idle bear crouches and springs. Only its rest shape changes: the table does the pushing. */
#include "bag/rules.h"

static const float SHORTEST_WAIT = 2.5f, LONGEST_WAIT = 5; /* seconds */
static const float CROUCH_SECONDS = 0.3f, SPRING_SECONDS = 0.05f, RELAX_SECONDS = 0.2f;
static const float CROUCHED = 0.76f, SPRUNG = 1.16f; /* of its height */
static const float IDLE_SPEED = 0.03f;               /* units per second */
static const float HOP_LOUDNESS = 0.6f, HOP_TONE = 0.15f;

void bag_hop_rest(Bag *bag) {
    BagHop *hop = &bag->play.hop;
    if (hop->body >= 0) squish_flex(bag->squish, hop->body, hop->axis, 1);
    *hop = (BagHop){.body = -1};
    if (bag->rules.hops) hop->wait = steps_in(random_between(&bag->random, SHORTEST_WAIT, LONGEST_WAIT));
}

/* At rest, with nothing on top of it. */
static bool is_idle(const Bag *bag, int body) {
    const SquishBody *state = squish_body(bag->squish, body);
    for (int other = 0; other < squish_count(bag->squish); other++)
        if (state->touched >> other & 1 && squish_body(bag->squish, other)->bounds.low.y > state->centre.y)
            return false;
    return state->speed < IDLE_SPEED;
}

static void begin(Bag *bag) {
    int body = random_below(&bag->random, squish_count(bag->squish));
    if (!is_idle(bag, body)) return;
    Affine maps[SQUISH_CLUSTERS];
    Vec3 up = {0};
    squish_maps(bag->squish, body, 1, maps);
    for (int c = 0; c < SQUISH_CLUSTERS; c++) up = vec3_add(up, mat3_transpose(maps[c].linear).y);
    bag->play.hop = (BagHop){.body = body, .axis = vec3_unit(up)};
}

static float height_at(float t) {
    float sprung_at = CROUCH_SECONDS + SPRING_SECONDS;
    return 1 + (CROUCHED - 1) * smoothstep_f(0, CROUCH_SECONDS, t) +
           (SPRUNG - CROUCHED) * smoothstep_f(CROUCH_SECONDS, sprung_at, t) +
           (1 - SPRUNG) * smoothstep_f(sprung_at, sprung_at + RELAX_SECONDS, t);
}

void bag_hop_step(Bag *bag) {
    BagHop *hop = &bag->play.hop;
    if (!bag->rules.hops || bag->play.hand.body >= 0) return;
    hop->wait = max_i(hop->wait - 1, 0);
    if (hop->body < 0 && !hop->wait) begin(bag);
    if (hop->body < 0) return;
    squish_flex(bag->squish, hop->body, hop->axis, height_at((float)++hop->steps * STEP_SECONDS));
    if (hop->steps == steps_in(CROUCH_SECONDS)) {
        bag->play.hops++;
        bag_cue(bag, CUE_BOING, HOP_LOUDNESS, HOP_TONE, squish_body(bag->squish, hop->body)->centre);
    }
    if (hop->steps >= steps_in(CROUCH_SECONDS + SPRING_SECONDS + RELAX_SECONDS)) bag_hop_rest(bag);
}
