/* Two wrestlers and a ring, stepped at 120 Hz. All points and directions are in world space. */
#pragma once

#include "arena.h"
#include "sumo/fight/view.h"

typedef struct Fight Fight;

enum { FIGHT_MEMORY = 64 << 10 }; /* enough arena for fight_create */

Fight *fight_create(Arena *arena); /* NULL when the arena is full; call fight_begin or fight_open next */

/* Forgets everything, the user's hand too, and starts a round with both on their marks. */
void fight_begin(Fight *fight, const RoundDef *def);
/* Forgets everything and starts FIGHT_FREE, each standing on the ground at its spot and facing the middle. */
void fight_open(Fight *fight, float ring_radius, const Vec3 spots[WRESTLERS]);
void fight_step(Fight *fight);
void fight_copy(Fight *into, const Fight *fight);

FightPhase fight_phase(const Fight *fight);
RoundResult fight_result(const Fight *fight);
void fight_view(const Fight *fight, FightView *view);
/* Those of the last step. Returns how many. */
int fight_events(const Fight *fight, FightEvent events[MAX_FIGHT_EVENTS]);
float fight_kinetic_energy(const Fight *fight);
uint64_t fight_hash(const Fight *fight);

typedef enum {
    ORDER_STAND,  /* gets up if it is down */
    ORDER_WALK,   /* to `spot`, leaping onto the ring if need be; then turns to `face` and stands */
    ORDER_STOMP,  /* once, in about 1.1 s */
    ORDER_SALT,   /* once, in about 0.9 s */
    ORDER_CROUCH, /* this and the rest go on until the next order */
    ORDER_CHEER,  /* bounces with its arms up */
    ORDER_CLAP,   /* sits on the ground and claps */
} OrderKind;

typedef struct {
    OrderKind kind;
    Vec3 spot; /* for ORDER_WALK; its height is ignored */
    Vec3 face; /* a direction to turn to; zero keeps the one it has */
} Order;

/* Ignored in FIGHT_READY and FIGHT_BOUT; after the decision the winner first pulls up. A wrestler that is down, or is
 * knocked down, gets up and then obeys. */
void fight_order(Fight *fight, int wrestler, Order order);
/* It is on its feet and has finished its walk, stomp or salt. */
bool fight_is_idle(const Fight *fight, int wrestler);

typedef struct {
    int wrestler; /* NOBODY for a miss */
    Bone bone;
    Vec3 point, normal;
    float distance;
} FightPick;

/* The first capsule of `view` on a ray. `direction` is a unit vector. */
FightPick fight_pick(const FightView *view, Vec3 origin, Vec3 direction);

/* Rocks the body, but not while a round is on: a poke never changes one. The dent belongs to the skin. */
void fight_poke(Fight *fight, const FightPick *pick, Vec3 direction);

typedef enum { HOLD_SHOVE, HOLD_FLING } HoldKind;

/* The user's hand takes the picked point. A shove pushes it level towards the target with a limited force; a fling
 * carries the wrestler as a ragdoll, which keeps its speed when let go. Either marks a round that is on as assisted. */
void fight_hold(Fight *fight, HoldKind kind, const FightPick *pick);
void fight_drag(Fight *fight, Vec3 target);
void fight_let_go(Fight *fight);
