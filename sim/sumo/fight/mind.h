/* The one controller. It is given its own body, the sight of an opponent and the ring, all in a space in which it
 * starts at -x facing +x, so nothing tells it who it is or which side it has. */
#pragma once

#include "physics/world.h"
#include "sumo/fight/body.h"
#include "sumo/fight/fight.h"

typedef struct {
    Vec3 centre, velocity;
    float balance, stamina;
    Doing doing;
    float seconds; /* of the doing */
} Glimpse;

typedef struct {
    const Body *self;
    const Link *rival; /* its bones as they are: hands work by touch */
    Glimpse seen;      /* as it was a reaction time ago */
    bool belt_hands[SIDES];
    bool gripping, gripped, touching;
    bool blocked; /* the opponent is against the front of its trunk */
    float ring_radius;
} Senses;

typedef struct {
    Random random;
    bool hasty; /* in a sudden round: it only strikes, and does not dig in at the straw */
    Doing doing;
    float seconds, duration; /* of what it is doing */
    int side;                /* the hand, foot or way that it has chosen for it */
    float zeal;              /* the share of its strength that it puts in */
    float heading;           /* that it had when it began... */
    Vec3 place;              /* ...and where it was */
    int waited;              /* steps for which it has held a wind-up, to get in range */
    Order order;
    bool fresh, arrived, obeyed; /* how far it has got with the order */
} Mind;

static inline void mind_begin(Mind *mind, const Senses *senses, Doing doing) {
    mind->doing = doing;
    mind->seconds = 0;
    mind->heading = senses->self->heading;
    mind->place = vec3_level(senses->self->figure.centre);
}

/* Whether this step is the one in which the present doing reaches an age. */
static inline bool mind_reaches(const Mind *mind, float seconds) {
    return mind->seconds >= seconds && mind->seconds - STEP_SECONDS < seconds;
}

#define HEELS_IN 0.06f /* how far inside the straw's centre line a careful foot comes down */

static inline float from_middle(Vec3 point) { return vec3_length(vec3_level(point)); }

/* 0 well inside the ring, 1 with the heels on the straw. */
static inline float peril(Vec3 centre, float ring_radius) {
    return smoothstep_f(ring_radius - 0.8f, ring_radius - 0.35f, from_middle(centre));
}

/* tactics.c */
Doing mind_choose(Mind *mind, const Senses *senses);

/* timing.c: starts a bout, and keeps `doing` up to date in it. */
void mind_charge(Mind *mind, const Senses *senses);
void mind_decide(Mind *mind, const Senses *senses);

/* techniques.c: how each thing in a bout is done. */
Posture technique_posture(const Mind *mind, const Senses *senses);

/* manners.c: everything outside a bout. */
void mind_order(Mind *mind, Order order);
Posture mind_obey(Mind *mind, const Senses *senses);
/* Orders itself to its mark, a stomp and a crouch. True once it is set for the charge. */
bool mind_prepare(Mind *mind, const Senses *senses);
Posture posture_crouching(float heading);

/* walking.c: on the way to the spot of an order. */
void mind_walk(Posture *posture, Mind *mind, const Senses *senses);
void mind_leap(Posture *posture, const Mind *mind, const Senses *senses);

/* When things happen within a doing, in seconds. */
#define STOMP_LANDS 0.8f
#define SALT_LEAVES 0.5f
#define CHEER_PERIOD 0.7f
#define CHEER_SPRINGS 0.2f
#define CLAP_PERIOD 0.4f
#define LEAP_SPRINGS 0.25f
