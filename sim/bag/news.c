/* What the bears' motion sounds like. */
#include "bag/rules.h"

/* Units per second: the change of speed in one step, and the quiver, that are just heard and heard at full strength. */
static const float QUIETEST_JOLT = 0.25f, LOUDEST_JOLT = 2, QUIETEST_QUIVER = 0.03f, LOUDEST_QUIVER = 0.7f;
static const float HIT_SECONDS = 0.12f; /* one blow lasts several steps, and is heard once */
enum { WOBBLE_CUE_STEPS = 8 };

static void tell_hit(Bag *bag, int body) {
    const SquishBody *state = squish_body(bag->squish, body);
    int32_t *quiet = &bag->play.quiet[body];
    *quiet = max_i(*quiet - 1, 0);
    if (*quiet || state->jolt < QUIETEST_JOLT || body == bag->play.hand.body || body == bag->play.hop.body) return;
    *quiet = steps_in(HIT_SECONDS);
    float strength = (state->jolt + state->speed / 2) / LOUDEST_JOLT;
    bag_cue(bag, state->grounded ? CUE_POKE : CUE_SOFT_HIT, strength, bag->rules.feel.firmness, state->centre);
}

void bag_news_step(Bag *bag) {
    const SquishBody *liveliest = squish_body(bag->squish, 0);
    for (int body = 0; body < squish_count(bag->squish); body++) {
        tell_hit(bag, body);
        if (squish_body(bag->squish, body)->quiver > liveliest->quiver) liveliest = squish_body(bag->squish, body);
    }
    bag->play.wobble_wait = max_i(bag->play.wobble_wait - 1, 0);
    if (bag->play.wobble_wait || liveliest->quiver < QUIETEST_QUIVER) return;
    bag->play.wobble_wait = WOBBLE_CUE_STEPS;
    bag_cue(bag, CUE_WOBBLE, liveliest->quiver / LOUDEST_QUIVER, bag->rules.feel.firmness, liveliest->centre);
}
