/* The demo fits whatever round the seed gives into four seconds. It looks ahead, to learn when the round's moments come
 * and which way the loser goes, and then chooses only the pace and where the camera stands. */
#include "sumo/fight/ring.h"
#include "sumo/show/show.h"

/* Radians. The fall reads best this far round from the camera, but the charge must be seen from near its side. */
static const float FALL_ASIDE = 0.8f, MOST_OFF_SIDE = 0.44f, ELEVATION = 0.2f;
static const float LENS = 0.22f, BLUR = 0.02f, BODY_ROOM = 0.5f, FLOOR_ROOM = 0.45f, RING_FILL = 0.8f;
enum {
    SQUASH_STEPS = 5,
    ROLL_STEPS = STEPS_PER_SECOND / 20,
    TEETER_STEPS = STEPS_PER_SECOND / 12,
    SHORTEST_FALL = STEPS_PER_SECOND / 2,
    LONGEST_FALL = STEPS_PER_SECOND * 3 / 4
};

static float azimuth_for(Vec3 rest) {
    float fall = atan2_f(rest.x, rest.z), side = fabsf(turn_between(0, fall)) < PI / 2 ? 0 : PI;
    float off = turn_between(side, fall);
    return side + clamp_f(off - copysignf(FALL_ASIDE, off), -MOST_OFF_SIDE, MOST_OFF_SIDE);
}

/* It takes in the ring's top, and the loser where it lands. */
static Shot shot_for(Vec3 rest, float ring_radius) {
    float azimuth = azimuth_for(rest), brink = ring_radius + RING_SHOULDER, least = brink / RING_FILL;
    Mat3 axes = mat3_yaw(azimuth);
    float across = vec3_dot(rest, axes.x), nearness = 1 / (1 - LENS * vec3_dot(rest, axes.z) / least);
    float far = max_f((fabsf(across) + BODY_ROOM) * nearness, least), reach = max_f((far + ring_radius) / 2, least);
    Vec3 target = vec3_scale(axes.x, copysignf(far - reach, across));
    target.y = reach - (RING_HEIGHT + FLOOR_ROOM + ELEVATION * vec3_dot(rest, axes.z)) * nearness;
    return (Shot){target, azimuth, ELEVATION, reach, LENS, BLUR};
}

/* It rolls on after it lands. `ahead` is the fight as the forecast has left it. */
static Vec3 rolled_to(const Forecast *seen, Fight *ahead) {
    if (!seen->tumbles) return seen->rest;
    FightView view;
    for (int step = 0; step < ROLL_STEPS; step++) fight_step(ahead);
    fight_view(ahead, &view);
    return view.wrestlers[seen->loser].centre;
}

void demo_plan(Show *show) {
    Forecast seen = forecast_round(show->scratch, show->fight, 2 * MOST_ROUND_STEPS);
    float squashed = (float)min_i(seen.clash + SQUASH_STEPS, seen.decision);
    float teetering = max_f((float)((seen.topple ? seen.topple : seen.decision) - TEETER_STEPS), squashed);
    float landing = (float)max_i(seen.landing, seen.decision + SHORTEST_FALL);
    teetering = max_f(teetering, landing - LONGEST_FALL); /* or the slow motion would not be slow */
    const DemoMark marks[DEMO_MARKS] = {
        {0, 0},
        {0.4f, (float)seen.charge},
        {0.8f, squashed},
        {0.9f, squashed},
        {1.2f, min_f(squashed + 0.3f * STEPS_PER_SECOND, teetering)},
        {2.0f, teetering},
        {2.85f, lerp_f(teetering, landing, 0.52f)},
        {3.4f, landing},
        {4.0f, landing + 0.18f * STEPS_PER_SECOND},
    };
    show->play.demo = (Demo){.shot = shot_for(rolled_to(&seen, show->scratch), show->rules.ring_radius)};
    for (int i = 0; i < DEMO_MARKS; i++) show->play.demo.marks[i] = marks[i];
}

float demo_pace(Demo *demo) {
    const DemoMark *to = demo->marks + 1;
    demo->ticks++;
    while (to < demo->marks + DEMO_MARKS - 1 && demo->ticks > steps_in(to->seconds)) to++;
    return (to->place - to[-1].place) / (float)(steps_in(to->seconds) - steps_in(to[-1].seconds));
}
