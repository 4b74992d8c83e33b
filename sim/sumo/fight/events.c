/* What a step would sound like. Nothing here acts on the fight. */
#include "sumo/fight/fight_inner.h"

/* Slower impacts pass unnoticed, in units a second. */
static const float BUMP_SPEED = 0.7f, SLAP_SPEED = 0.9f, LANDING_SPEED = 0.8f;
static const float SALT_SPEED = 2.6f;
static const float STRIDE_AIRTIME = 0.05f, JUMP_AIRTIME = 0.12f;
enum { REST_STEPS = STEPS_PER_SECOND / 5 }; /* one impact lasts several steps */

void announce(Fight *fight, FightEvent event) {
    if (fight->event_count < MAX_FIGHT_EVENTS) fight->events[fight->event_count++] = event;
}

int fight_events(const Fight *fight, FightEvent events[MAX_FIGHT_EVENTS]) {
    for (int i = 0; i < fight->event_count; i++) events[i] = fight->events[i];
    return fight->event_count;
}

/* For an event in the space of the wrestler `w`. */
static void tell(Fight *fight, int w, FightEvent event) {
    event.point = across(fight, w, event.point);
    event.direction = across(fight, w, event.direction);
    announce(fight, event);
}

static void notice_blows(Fight *fight, int w) {
    const Wrestler *wrestler = &fight->wrestlers[w];
    for (int t = 0; t < wrestler->touch_count; t++) {
        const FigureTouch *touch = &wrestler->touches[t];
        FightEvent event = {EVENT_SLAP, w, touch->point, touch->normal, touch->approach};
        if (!is_trunk(touch->link)) continue;
        int *rest = &fight->ears[w].slap_rest[touch->other == BONE_LEFT_FOREARM ? LEFT : RIGHT];
        if (is_forearm(touch->other) && touch->approach > SLAP_SPEED && *rest == 0) {
            *rest = REST_STEPS;
            tell(fight, w, event);
        } else if (is_trunk(touch->other) && touch->approach > BUMP_SPEED && fight->bump_rest == 0) {
            event.kind = fight->phase == FIGHT_BOUT && !fight->clashed ? EVENT_CLASH : EVENT_BUMP;
            event.wrestler = NOBODY;
            fight->clashed |= event.kind == EVENT_CLASH;
            fight->bump_rest = REST_STEPS;
            tell(fight, w, event);
        }
    }
}

static void notice_landings(Fight *fight, int w) {
    const Wrestler *wrestler = &fight->wrestlers[w];
    Ear *ear = &fight->ears[w];
    for (int t = 0; t < wrestler->body.figure.touch_count; t++) {
        const GroundTouch *touch = &wrestler->body.figure.touches[t];
        if (touch->load == 0) continue;
        FightEvent event = {EVENT_LANDING, w, touch->point, touch->normal, max_f(touch->approach, 0)};
        bool heavy = is_trunk(touch->link) ||
                     (is_foot(touch->link) && min_f(ear->airtime[LEFT], ear->airtime[RIGHT]) > JUMP_AIRTIME);
        int side = touch->link == BONE_LEFT_FOOT ? LEFT : RIGHT;
        if (heavy && touch->approach > LANDING_SPEED && ear->landing_rest == 0) {
            ear->landing_rest = REST_STEPS;
            tell(fight, w, event);
        } else if (is_foot(touch->link) && ear->airtime[side] > STRIDE_AIRTIME && wrestler->body.state == BODY_UP) {
            bool stomp = wrestler->mind.doing == DOING_STOMP && ear->airtime[side] > 2 * STEP_TIME;
            event.kind = stomp ? EVENT_STOMP : EVENT_STEP;
            ear->airtime[side] = 0;
            tell(fight, w, event);
        }
    }
}

/* Whether a doing that repeats has just reached a moment of its period. */
static bool on_beat(const Mind *mind, float period, float moment) {
    return mind_reaches(mind, moment + period * floorf(mind->seconds / period));
}

static void notice_gestures(Fight *fight, int w) {
    const Body *body = &fight->wrestlers[w].body;
    const Mind *mind = &fight->wrestlers[w].mind;
    Vec3 up = {0, 1, 0}, feet = vec3_lerp(body_ankle(body, LEFT), body_ankle(body, RIGHT), 0.5f);
    Vec3 hands = vec3_lerp(body_hand(body, LEFT), body_hand(body, RIGHT), 0.5f);
    if (mind->doing == DOING_SALT && mind_reaches(mind, SALT_LEAVES))
        tell(fight, w,
             (FightEvent){EVENT_SALT, w, body_hand(body, RIGHT), vec3_unit(vec3_mad(body->forward, up, 1.5f)),
                          SALT_SPEED});
    if ((mind->doing == DOING_CHEER && on_beat(mind, CHEER_PERIOD, CHEER_SPRINGS + 0.05f)) ||
        (mind->doing == DOING_LEAP && mind_reaches(mind, LEAP_SPRINGS)))
        tell(fight, w, (FightEvent){EVENT_JUMP, w, feet, up, fabsf(body->figure.velocity.y)});
    if (mind->doing == DOING_CLAP && on_beat(mind, CLAP_PERIOD, 0.8f * CLAP_PERIOD))
        tell(fight, w, (FightEvent){EVENT_CLAP, w, hands, body->forward, 1});
    if (grips_belt(fight->wrestlers[w].clasps) && !fight->ears[w].gripping)
        tell(fight, w, (FightEvent){EVENT_GRIP, w, hands, body->forward, 1});
    if (body->state == BODY_DOWN && fight->ears[w].state != BODY_DOWN)
        tell(fight, w,
             (FightEvent){EVENT_TOPPLE, w, body->figure.centre, vec3_unit(body->figure.velocity),
                          vec3_length(body->figure.velocity)});
}

static void remember(Ear *ear, const Wrestler *wrestler) {
    ear->state = wrestler->body.state;
    ear->gripping = grips_belt(wrestler->clasps);
    ear->landing_rest = max_i(ear->landing_rest - 1, 0);
    for (int side = 0; side < SIDES; side++) {
        ear->airtime[side] = wrestler->body.gait.airtime[side];
        ear->slap_rest[side] = max_i(ear->slap_rest[side] - 1, 0);
    }
}

void notice_events(Fight *fight) {
    for (int w = 0; w < WRESTLERS; w++) {
        notice_blows(fight, w);
        notice_landings(fight, w);
        notice_gestures(fight, w);
        remember(&fight->ears[w], &fight->wrestlers[w]);
    }
    fight->bump_rest = max_i(fight->bump_rest - 1, 0);
}
