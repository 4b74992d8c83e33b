#include "sumo/show/show.h"

static const float FOLLOW_RATE = 18, TRAIL_SPEED = 0.9f, JOLT_DECAY = 4; /* per second */
static const float TRAIL_WAIT = 0.45f;                                   /* seconds */
static const float SHARP_DROP = 0.045f; /* the level lags this far behind only after a blow */

void gauge_step(Gauge *gauge, float level) {
    bool sharp = gauge->level - level > SHARP_DROP;
    gauge->level = lerp_f(gauge->level, level, FOLLOW_RATE * STEP_SECONDS);
    if (gauge->level < 1e-4f) gauge->level = 0;
    gauge->jolt = sharp ? 1 : max_f(gauge->jolt - JOLT_DECAY * STEP_SECONDS, 0);
    gauge->wait = sharp || gauge->trail <= gauge->level ? TRAIL_WAIT : max_f(gauge->wait - STEP_SECONDS, 0);
    gauge->trail = max_f(gauge->trail - (gauge->wait > 0 ? 0 : TRAIL_SPEED * STEP_SECONDS), gauge->level);
}
