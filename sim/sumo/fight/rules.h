/* The numbers that make a wrestler. There is one set, and parameters.c shows it. A wrestler weighs 1 and is about 1
 * tall, so its weight is GRAVITY, and a torque of 1 is that weight on a lever of 1/8. */
#pragma once

#include "physics/world.h"

#define FOOT_FRICTION 1.0f /* upright */
#define DIG_IN 1.3f        /* times as much when leaning fully forward */
#define BELLY_STIFFNESS 400.0f
#define HIP_TORQUE 4.5f
#define WAIST_TORQUE 4.5f
#define SHOULDER_TORQUE 2.2f

/* The upright assist is a torque on the pelvis. It gives no force, so all push comes through the feet. */
#define ASSIST_TORQUE 2.4f
#define ASSIST_UNBALANCED 0.5f  /* the share of it that is left at no balance */
#define BURST_BRACE 3.0f        /* times as much in a charge, a shove, a side-step or a throw */
#define THROW_DEFENCE 4.0f      /* times more against a throw, at full balance */
#define MOST_BRACE 5.0f         /* whatever it is doing */
#define RISE_TORQUE 3.5f        /* the assist while getting up, sitting or leaping */
#define TOPPLE_DEGREES 60.0f    /* forced this far from upright, it is a ragdoll... */
#define TOPPLE_UNBALANCED 38.0f /* ...or this far, at no balance */

#define PUSH_FORCE 6.0f   /* of the legs, for as long as it likes... */
#define BURST_FORCE 12.0f /* ...and for a moment */
#define SLAP_FORCE 6.0f   /* this and the next five are of each arm */
#define SHOVE_FORCE 10.0f
#define SWAT_FORCE 15.0f
#define LIFT_FORCE 0.7f
#define PIVOT_FORCE 2.0f
#define THROW_FORCE 6.0f
#define GRIP_STRENGTH 8.0f /* the pull that tears a hand from the belt */
#define LEAST_ZEAL 0.65f   /* each action draws the share of its strength that it puts in, from this to 1 */
#define EDGE_RESOLVE 0.65f /* the extra push and assist of a fresh wrestler with its back to the straw */

#define CHARGE_SPEED 2.5f
#define SHOVE_SPEED 1.8f
#define SIDESTEP_SPEED 2.4f
#define SLAP_PERIOD 0.22f /* seconds */
#define STEP_TIME 0.13f   /* seconds that a foot is in the air, at a slow walk */
#define REACTION_STEPS 18
#define REACTION_SECONDS (REACTION_STEPS * STEP_SECONDS)

#define BALANCE_REFILL 0.14f  /* a second with both feet planted, and up to twice that when it is low */
#define BALANCE_PER_HIT 0.14f /* for each unit of impulse from a blow */
#define JOLT_PER_HIT 0.9f     /* likewise */
#define JOLT_FADE 1.6f        /* a second */
#define JOLTED_DRIVE 0.3f     /* the share of its push that a full jolt leaves */
#define REELING_JOLT 0.55f
#define STAMINA_DRAIN 0.12f  /* a second, at full effort */
#define STAMINA_REFILL 0.12f /* a second, at none */
#define TIRED_STRENGTH 0.7f  /* the share of its strength that is left at no stamina */
