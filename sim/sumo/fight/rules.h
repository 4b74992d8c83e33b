/* The numbers that make a wrestler. There is one set, and parameters.c shows it. A wrestler weighs 1 and is about 1
 * tall, so its weight is GRAVITY, and a torque of 1 is that weight on a lever of 1/8. */
#pragma once

#include "physics/world.h"

#define FOOT_FRICTION 0.75f /* upright */
#define DIG_IN 1.4f         /* times as much when leaning fully forward */
#define BELLY_STIFFNESS 450.0f
#define HIP_TORQUE 4.0f
#define WAIST_TORQUE 4.5f
#define SHOULDER_TORQUE 2.2f
/* The upright assist is a torque on the pelvis. It gives no force, so all push comes through the feet. */
#define ASSIST_TORQUE 2.2f
#define ASSIST_UNBALANCED 0.3f  /* the share of it that is left at no balance */
#define THROW_BRACE 3.0f        /* times as much in a throw or a side-step */
#define RISE_TORQUE 3.5f        /* the assist while getting up, sitting or leaping */
#define TOPPLE_DEGREES 60.0f    /* forced this far from its posture, it is a ragdoll... */
#define TOPPLE_UNBALANCED 27.0f /* ...or this far, at no balance */

#define PUSH_FORCE 6.0f
#define TIRED_STRENGTH 0.45f /* the share of it that is left at no stamina */
#define CHARGE_SPEED 2.2f
#define CHARGE_BURST 1.5f
#define STEP_TIME 0.13f /* seconds that a foot is in the air */
#define REACTION_STEPS 18
#define GRIP_STRENGTH 18.0f /* the pull that tears a hand from the belt */
#define THROW_FORCE 9.0f    /* of each arm */

#define BALANCE_REFILL 0.22f /* a second, with both feet planted */
#define BALANCE_PER_HIT 0.2f /* for each unit of impulse from a hand */
#define STAMINA_DRAIN 0.11f  /* a second, at full effort */
#define STAMINA_REFILL 0.12f /* a second, at none */
