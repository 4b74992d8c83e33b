/* What can be seen of a fight, in world space: one instant, and the events of one step. Plain data without pointers, so
 * a replay may keep copies. Every pair is by wrestler. */
#pragma once

#include "sumo/fight/match.h"
#include "sumo/fight/skeleton.h"

enum { MAX_TOUCHES = 24, MAX_FIGHT_EVENTS = 16 };

typedef enum {
    FIGHT_FREE,    /* no round: the wrestlers obey orders */
    FIGHT_READY,   /* they stomp and crouch */
    FIGHT_BOUT,    /* from the charge on */
    FIGHT_DECIDED, /* `result` holds; the loser falls and gets up, and both obey orders */
} FightPhase;

typedef enum {
    DOING_STAND,
    DOING_WALK,
    DOING_LEAP, /* from the floor back onto the ring */
    DOING_STOMP,
    DOING_SALT,
    DOING_CROUCH,
    DOING_CHEER,
    DOING_CLAP, /* sitting */
    DOING_CHARGE,
    DOING_CIRCLE,
    DOING_SLAP,
    DOING_SHOVE,
    DOING_GRIP,
    DOING_PIVOT,
    DOING_SIDESTEP,
    DOING_THROW,
    DOING_REEL, /* knocked back, with its arms flailing */
    DOING_FALL, /* a ragdoll: in the air, in the user's hand or lying */
    DOING_RISE,
    DOING_COUNT,
} Doing;

/* A point p of the rest skeleton is now at position + turn (p - the bone's rest pivot). */
typedef struct {
    Quat turn;
    Vec3 position;
} BonePose;

typedef struct {
    Vec3 point, normal; /* the normal points into this wrestler */
    float depth;        /* how far the capsule is pressed in: up to about 0.15 between bellies */
    int bone;
    int other; /* the opponent's bone, or -1 for the ground */
} Touch;

typedef struct {
    BonePose bones[BONE_COUNT];
    Vec3 centre, velocity;  /* of mass */
    float balance, stamina; /* 0 to 1 */
    float effort;           /* 0 to 1: how hard it pushes */
    Doing doing;
    float doing_seconds;  /* negative in a wind-up */
    bool planted[SIDES];  /* each foot is on the ground; those that are span the support */
    Vec3 soles[SIDES];    /* under the middle of each foot */
    float sliding[SIDES]; /* a planted foot's speed over the ground, in units a second */
    bool gripping[SIDES]; /* each hand holds the opponent's belt */
    int touch_count;
    Touch touches[MAX_TOUCHES];
} WrestlerView;

typedef enum {
    EVENT_CHARGE, /* the bout starts; `wrestler` is NOBODY */
    EVENT_CLASH,  /* the bodies first meet; `wrestler` is NOBODY */
    EVENT_BUMP,   /* they meet again; `wrestler` is NOBODY */
    EVENT_SLAP,   /* `wrestler` is the one that is hit */
    EVENT_GRIP,   /* `wrestler` takes the belt */
    EVENT_STEP,   /* a foot comes down */
    EVENT_STOMP,
    EVENT_SALT, /* it leaves the hand, at `speed` along `direction` */
    EVENT_JUMP,
    EVENT_CLAP,
    EVENT_TOPPLE,  /* it turns ragdoll */
    EVENT_LANDING, /* the trunk or head hits the ring or the floor, or the feet do after a drop or a jump */
    EVENT_DECIDED, /* `wrestler` is the loser, or NOBODY in a draw */
} FightEventKind;

typedef struct {
    FightEventKind kind;
    int wrestler;
    Vec3 point, direction; /* a blow's direction points into `wrestler` */
    float speed;           /* of the impact, in units a second: about 0.5 is soft and 3 hard */
} FightEvent;

typedef struct {
    FightPhase phase;
    float ring_radius;
    float seconds;      /* since the charge; it stops at the decision */
    RoundResult result; /* `assisted` holds in every phase of a round, the rest once it is decided */
    WrestlerView wrestlers[WRESTLERS];
} FightView;

/* Carries a bone's part of the rest skeleton to where it is. */
static inline Affine bone_transform(BonePose pose, Bone bone) {
    Mat3 turn = quat_matrix(pose.turn);
    return (Affine){turn, vec3_sub(pose.position, mat3_apply(turn, SKELETON[bone].pivot))};
}
