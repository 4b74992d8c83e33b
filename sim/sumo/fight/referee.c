#include "sumo/fight/referee.h"

enum { LONG_AGO = 10 * STEPS_PER_SECOND, LAST_SECOND = STEPS_PER_SECOND, LAST_MOMENT = STEPS_PER_SECOND / 2 };

static const float TAKES_EFFECT = 0.1f; /* seconds into an action */
static const float CLEAR_LEAD = 0.05f;  /* in balance */

typedef enum { FAULT_NONE, FAULT_DOWN, FAULT_OUT } Fault;

Referee referee_start(void) {
    Deeds none = {DOING_STAND, LONG_AGO, LONG_AGO, LONG_AGO};
    return (Referee){{none, none}, NOBODY, {.winner = NOBODY}};
}

WinningMove name_move(const Finish *finish) {
    const Deeds *winner = &finish->winner;
    Doing action = winner->touched < LAST_SECOND ? winner->action : DOING_STAND;
    bool pushed = action != DOING_STAND && action != DOING_SIDESTEP && action != DOING_CIRCLE && action != DOING_REEL;
    bool belt = pushed && winner->gripped - winner->touched < LAST_MOMENT / 2;
    bool on_face = finish->toppled && finish->forwards;
    if (action == DOING_THROW && belt && finish->toppled) return MOVE_UWATENAGE;
    if (action == DOING_SIDESTEP && on_face) return MOVE_HATAKIKOMI;
    if (!finish->out) return on_face && !pushed && winner->dodged < LAST_SECOND ? MOVE_HATAKIKOMI : MOVE_TSUKIOTOSHI;
    if (winner->touched >= LAST_SECOND || (finish->forwards && (!pushed || winner->touched > LAST_MOMENT)))
        return MOVE_ISAMIASHI;
    return belt ? MOVE_YORIKIRI : MOVE_OSHIDASHI;
}

/* Feet may stand on the straw. */
static Fault fault_of(const Figure *figure, float ring_radius) {
    Fault fault = FAULT_NONE;
    for (int t = 0; t < figure->touch_count; t++) {
        const GroundTouch *touch = &figure->touches[t];
        if (touch->load == 0 || (is_foot(touch->link) && touch->part == MOUND_RIDGE)) continue;
        if (touch->part == MOUND_RIDGE || vec3_length(vec3_level(touch->point)) > ring_radius) return FAULT_OUT;
        if (!is_foot(touch->link)) fault = FAULT_DOWN;
    }
    return fault;
}

static int since(int steps, bool now) { return now ? 0 : min_i(steps + 1, LONG_AGO); }

/* Brushing past in a side-step is no deed: only the slap-down is. */
static void note_deeds(Deeds *deeds, const Wrestler *wrestler, bool rival_up) {
    bool holding = wrestler->clasps[LEFT].holding || wrestler->clasps[RIGHT].holding;
    bool evading = wrestler->mind.doing == DOING_SIDESTEP && !wrestler->posture.arms[LEFT].grabs;
    bool touching = holding || (wrestler->touch_count > 0 && !evading);
    deeds->touched = since(deeds->touched, rival_up && touching);
    deeds->gripped = since(deeds->gripped, rival_up && grips_belt(wrestler->clasps));
    deeds->dodged = since(deeds->dodged, rival_up && wrestler->mind.doing == DOING_SIDESTEP);
    if (deeds->touched == 0 && wrestler->mind.seconds > TAKES_EFFECT) deeds->action = wrestler->mind.doing;
}

static void note_lead(Referee *referee, const Wrestler wrestlers[WRESTLERS]) {
    for (int w = 0; w < WRESTLERS; w++) {
        if (referee->leader == w || wrestlers[w].body.balance < wrestlers[1 - w].body.balance + CLEAR_LEAD) continue;
        referee->result.lead_changes += referee->leader != NOBODY;
        referee->leader = w;
    }
}

/* One that has tipped over goes the way that its head has gone. */
static Finish finish_of(const Body *loser, Fault fault, Deeds winner) {
    const Link *torso = &loser->figure.links[BONE_TORSO];
    bool toppled = up_of(torso).y < 0.7f || fault == FAULT_DOWN;
    bool forwards = toppled ? facing_of(torso).y < -0.3f
                            : vec3_dot(facing_of(torso), vec3_unit(vec3_level(loser->figure.centre))) > 0;
    return (Finish){fault == FAULT_OUT, toppled, forwards, winner};
}

bool referee_watch(Referee *referee, const Wrestler wrestlers[WRESTLERS], float ring_radius) {
    RoundResult *result = &referee->result;
    Fault faults[WRESTLERS];
    for (int w = 0; w < WRESTLERS; w++) {
        note_deeds(&referee->deeds[w], &wrestlers[w], wrestlers[1 - w].body.state == BODY_UP);
        faults[w] = fault_of(&wrestlers[w].body.figure, ring_radius);
    }
    note_lead(referee, wrestlers);
    result->steps++;
    if (!faults[0] && !faults[1]) return result->steps == MOST_ROUND_STEPS;
    if (faults[0] && faults[1]) return true; /* a dead heat */
    int loser = faults[0] ? 0 : 1;
    Finish finish = finish_of(&wrestlers[loser].body, faults[loser], referee->deeds[1 - loser]);
    result->winner = 1 - loser;
    result->out = finish.out;
    result->move = name_move(&finish);
    return true;
}
