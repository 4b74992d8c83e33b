#include "sumo/fight/fight_inner.h"
#include "sumo/fight/ring.h"

static const float START_JITTER = 0.035f; /* of a mark, along its line */
static const float SUDDEN_DROP = 0.22f;
enum { SUDDEN_CHARGE_STEP = 2 * STEPS_PER_SECOND / 5, PULL_UP_STEPS = 3 * STEPS_PER_SECOND / 5 };

_Static_assert(sizeof(Fight) + 64 <= FIGHT_MEMORY, "FIGHT_MEMORY is too small");

Fight *fight_create(Arena *arena) { return ARENA_NEW(arena, Fight, 1); }

void fight_copy(Fight *into, const Fight *fight) { *into = *fight; }

static void clear(Fight *fight, FightPhase phase, float ring_radius, int east) {
    float brink = ring_radius + RING_SHOULDER;
    *fight = (Fight){.east = east, .phase = phase, .referee = referee_start(), .hand.wrestler = NOBODY};
    fight->ring =
        (Mound){brink, brink + RING_SLOPE_RUN, RING_HEIGHT, ring_radius, STRAW_RADIUS, STRAW_HEIGHT, FLOOR_RADIUS};
}

void fight_begin(Fight *fight, const RoundDef *def) {
    clear(fight, FIGHT_READY, def->ring_radius, def->east);
    fight->sudden = def->sudden;
    Posture posture = def->sudden ? posture_crouching(PI / 2) : posture_standing(PI / 2);
    for (int w = 0; w < WRESTLERS; w++) {
        Random random = def->streams[w];
        Vec3 spot = {-START_MARK, def->sudden ? SUDDEN_DROP : 0, random_between(&random, -START_JITTER, START_JITTER)};
        int side = random_below(&random, SIDES);
        Wrestler *wrestler = &fight->wrestlers[w];
        wrestler_build(wrestler, &posture, spot, random);
        wrestler->mind.side = side;
        wrestler->mind.hasty = def->sudden;
        if (def->sudden) mind_order(&wrestler->mind, (Order){.kind = ORDER_CROUCH});
    }
}

void fight_open(Fight *fight, float ring_radius, const Vec3 spots[WRESTLERS]) {
    clear(fight, FIGHT_FREE, ring_radius, 0);
    for (int w = 0; w < WRESTLERS; w++) {
        Vec3 spot = across(fight, w, spots[w]);
        spot.y = mound_height(&fight->ring, spot);
        Posture posture = posture_standing(heading_of(vec3_neg(spot)));
        wrestler_build(&fight->wrestlers[w], &posture, spot, (Random){0});
    }
}

static void enter(Fight *fight, FightPhase phase) {
    fight->phase = phase;
    fight->phase_steps = 0;
}

static void wait_for_charge(Fight *fight, const Senses senses[WRESTLERS]) {
    bool set = true;
    for (int w = 0; w < WRESTLERS && !fight->sudden; w++) set &= mind_prepare(&fight->wrestlers[w].mind, &senses[w]);
    if (fight->sudden ? fight->phase_steps < SUDDEN_CHARGE_STEP : !set) return;
    enter(fight, FIGHT_BOUT);
    for (int w = 0; w < WRESTLERS; w++) mind_charge(&fight->wrestlers[w].mind, &senses[w]);
    announce(fight, (FightEvent){.kind = EVENT_CHARGE, .wrestler = NOBODY});
}

/* A winner does not stop on the instant: it finishes its push or its throw, sees the fall and pulls up. */
static void think(const Fight *fight, Wrestler *wrestler, const Senses *senses) {
    Mind *mind = &wrestler->mind;
    mind->seconds += STEP_SECONDS;
    if (wrestler->body.state != BODY_UP) {
        Doing doing = wrestler->body.state == BODY_DOWN ? DOING_FALL : DOING_RISE;
        if (mind->doing != doing) mind_begin(mind, senses, doing);
        mind->duration = 0;
        wrestler->posture = posture_standing(wrestler->body.heading);
    } else if (fight->phase == FIGHT_BOUT || (fight->phase == FIGHT_DECIDED && fight->phase_steps < PULL_UP_STEPS)) {
        mind_decide(mind, senses);
        wrestler->posture = technique_posture(mind, senses);
    } else {
        wrestler->posture = mind_obey(mind, senses);
    }
}

static void decide(Fight *fight) {
    enter(fight, FIGHT_DECIDED);
    for (int w = 0; w < WRESTLERS; w++) mind_order(&fight->wrestlers[w].mind, (Order){.kind = ORDER_STAND});
    FightEvent event = {.kind = EVENT_DECIDED, .wrestler = NOBODY};
    if (fight->referee.result.winner != NOBODY) {
        event.wrestler = 1 - fight->referee.result.winner;
        Body *loser = &fight->wrestlers[event.wrestler].body;
        body_topple(loser);
        event.point = across(fight, event.wrestler, loser->figure.centre);
        event.direction = across(fight, event.wrestler, vec3_unit(loser->figure.velocity));
        event.speed = vec3_length(loser->figure.velocity);
    }
    announce(fight, event);
}

void fight_step(Fight *fight) {
    Sight rivals[WRESTLERS];
    Senses senses[WRESTLERS];
    float radius = fight->ring.ridge_circle;
    fight->event_count = 0;
    for (int w = 0; w < WRESTLERS; w++) wrestler_show(&fight->wrestlers[1 - w], &rivals[w]);
    for (int w = 0; w < WRESTLERS; w++) senses[w] = wrestler_sense(&fight->wrestlers[w], &rivals[w], radius);
    if (fight->phase == FIGHT_READY) wait_for_charge(fight, senses);
    user_hand_pull(fight);
    for (int w = 0; w < WRESTLERS; w++) {
        think(fight, &fight->wrestlers[w], &senses[w]);
        wrestler_move(&fight->wrestlers[w], &rivals[w], &fight->ring);
    }
    fight->phase_steps = min_i(fight->phase_steps + 1, MOST_ROUND_STEPS);
    if (fight->phase == FIGHT_BOUT && referee_watch(&fight->referee, fight->wrestlers, radius)) decide(fight);
    notice_events(fight);
}

void fight_order(Fight *fight, int wrestler, Order order) {
    if (fight->phase == FIGHT_READY || fight->phase == FIGHT_BOUT) return;
    order.spot = across(fight, wrestler, order.spot);
    order.face = across(fight, wrestler, vec3_level(order.face));
    mind_order(&fight->wrestlers[wrestler].mind, order);
}

bool fight_is_idle(const Fight *fight, int wrestler) {
    return fight->wrestlers[wrestler].body.state == BODY_UP && fight->wrestlers[wrestler].mind.obeyed;
}
