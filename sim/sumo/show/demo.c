/* The demo fits whatever round the seed gives into four seconds. It rehearses the round unseen, to learn when its
 * moments come and which way the loser goes, and then chooses only the pace and where the camera stands. */
#include "sumo/fight/ring.h"
#include "sumo/show/show.h"

static const float THREE_QUARTER = 0.42f; /* radians off the side view of the charge */
static const float FALL_ASIDE = 0.95f;    /* radians: the fall reads best this far round from the camera */
enum { LONGEST_FALL = STEPS_PER_SECOND * 5 / 4, SQUASH_STEPS = 5 };

/* Steps of a round. */
typedef struct {
    int charge, clash, decision, landing;
    Vec3 rest; /* where the loser lands */
} Rehearsal;

/* A loser that is out has landed once it meets the floor. */
static void note(Rehearsal *seen, const FightEvent *event, int step, RoundResult result) {
    if (event->kind == EVENT_CHARGE) seen->charge = seen->clash = step;
    if (event->kind == EVENT_CLASH) seen->clash = step;
    if (event->kind == EVENT_DECIDED) seen->decision = step, seen->rest = event->point;
    if (event->kind != EVENT_LANDING || !seen->decision || event->wrestler == result.winner) return;
    seen->rest = event->point;
    if (event->point.y < -0.9f * RING_HEIGHT) seen->landing = step;
}

static Rehearsal rehearse(Fight *fight, const RoundDef *round) {
    Rehearsal seen = {0};
    fight_begin(fight, round);
    for (int step = 1; !seen.landing; step++) {
        FightEvent events[MAX_FIGHT_EVENTS];
        fight_step(fight);
        for (int i = 0, count = fight_events(fight, events); i < count; i++)
            note(&seen, &events[i], step, fight_result(fight));
        if (seen.decision && step == seen.decision + LONGEST_FALL) seen.landing = step;
    }
    return seen;
}

static float best_view_of(Vec3 rest) {
    float best = 0, least = 2;
    for (int i = 0; i < 4; i++) {
        float azimuth = (i & 1 ? PI : 0) + (i & 2 ? THREE_QUARTER : -THREE_QUARTER);
        float miss = fabsf(vec3_dot(vec3_heading(azimuth, 0), vec3_unit(vec3_level(rest))) - cos_f(FALL_ASIDE));
        if (miss < least) best = azimuth, least = miss;
    }
    return best;
}

void demo_rehearse(Show *show, const RoundDef *round) {
    Rehearsal seen = rehearse(show->fight, round);
    float squashed = (float)min_i(seen.clash + SQUASH_STEPS, seen.decision), decision = (float)seen.decision;
    float landing = (float)seen.landing;
    const DemoMark marks[DEMO_MARKS] = {
        {0, 0},
        {0.4f, (float)seen.charge},
        {0.8f, squashed},
        {0.9f, squashed},
        {1.2f, min_f(squashed + 0.24f * STEPS_PER_SECOND, decision)},
        {2.0f, decision},
        {2.9f, lerp_f(decision, landing, 0.5f)},
        {3.35f, landing},
        {4.0f, landing + 0.65f * STEPS_PER_SECOND},
    };
    for (int i = 0; i < DEMO_MARKS; i++) show->play.marks[i] = marks[i];
    show->play.demo_ticks = 0;
    show->play.director.angle = best_view_of(seen.rest);
}

float demo_pace(Play *play) {
    const DemoMark *to = play->marks + 1;
    play->demo_ticks++;
    while (to < play->marks + DEMO_MARKS - 1 && play->demo_ticks > steps_in(to->seconds)) to++;
    return (to->place - to[-1].place) / (float)(steps_in(to->seconds) - steps_in(to[-1].seconds));
}
