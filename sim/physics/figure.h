/* A tree of capsules on limited ball joints with torque-limited motors, standing on a mound.
 *
 * Each step finds the velocities nearest to the free ones that keep every joint together, with motors, limits and
 * ground contacts as implicit springs. On a tree that is one exact sweep in and one out (Featherstone's
 * articulated-body method), so light limbs carry a heavy trunk without iterations. Positions are rebuilt from the
 * joints: nothing can stretch. A figure is plain data. */
#pragma once

#include <stdbool.h>

#include "physics/mound.h"

enum { MAX_LINKS = 16, LINK_ENDS = 2 };

typedef struct {
    float stiffness, damping; /* force for each unit of depth, and of speed */
    float friction;
} Surface;

/* In the rest pose's space. */
typedef struct {
    int parent; /* an earlier link; -1 for link 0 */
    Vec3 pivot;
    Vec3 ends[LINK_ENDS];
    float radius;
    float mass, inertia;   /* about the capsule's middle, the same for every axis */
    Vec3 axis;             /* the joint turns from `low` to `high` radians about this, and up to `play` across it */
    float low, high, play; /* no play makes a hinge */
    Surface on_ground;
    Surface on_figure; /* explicit, so it must suit the link's mass; a pair of links uses the lesser of each number */
} LinkDef;

/* Drives a link's turn relative to its parent, in the parent's rest space. Link 0's parent is the world. */
typedef struct {
    Quat target;
    Vec3 spin;   /* of the target */
    Vec3 torque; /* added to the spring's, in world space */
    float stiffness, damping;
    float limit; /* on the whole torque */
} Motor;

typedef struct {
    Quat turn;
    Vec3 pivot, centre, ends[LINK_ENDS];
    Vec3 velocity, spin;
} Link;

/* What an end of a link keeps from step to step about one part of the ground. */
typedef struct {
    float load; /* the normal force; 0 when they are apart */
    float slip; /* the speed at which it slides; 0 when it sticks */
} Footing;

typedef struct {
    Vec3 point, normal;
    float depth, approach; /* before the step: how far in it was, and how fast it was coming */
    float load, slip;
    int link, end;
    MoundPart part;
} GroundTouch;

enum { MAX_GROUND_TOUCHES = 32 };

typedef struct {
    int count;
    LinkDef defs[MAX_LINKS];
    Vec3 limits[MAX_LINKS];  /* low, high and play as sines of half the angle */
    float bounds[MAX_LINKS]; /* the radius of a ball round each capsule */
    float mass;
    Link links[MAX_LINKS];
    Vec3 centre, velocity; /* of mass */

    Motor motors[MAX_LINKS];
    float traction;                             /* scales the friction on the ground; 1 at first */
    Vec3 forces[MAX_LINKS], torques[MAX_LINKS]; /* from outside, for the next step only */

    Footing footings[MAX_LINKS][LINK_ENDS][MOUND_PARTS];
    int touch_count;
    GroundTouch touches[MAX_GROUND_TOUCHES]; /* of the last step */
} Figure;

/* In its rest pose, with slack motors. */
void figure_build(Figure *figure, const LinkDef *defs, int count);
/* Stops it, with every joint at its motor's target and link 0's pivot at `where`. */
void figure_place(Figure *figure, Vec3 where);
void figure_push(Figure *figure, int link, Vec3 point, Vec3 force);
/* Adds to the velocity of every link. */
void figure_launch(Figure *figure, Vec3 velocity);
void figure_step(Figure *figure, const Mound *ground);
float figure_kinetic_energy(const Figure *figure);

static inline Vec3 link_velocity_at(const Link *link, Vec3 point) {
    return vec3_add(link->velocity, vec3_cross(link->spin, vec3_sub(point, link->centre)));
}

/* Where a point of the rest pose is, and the reverse. */
static inline Vec3 link_point(const Link *link, const LinkDef *def, Vec3 rest) {
    return vec3_add(link->pivot, quat_apply(link->turn, vec3_sub(rest, def->pivot)));
}
static inline Vec3 link_rest_point(const Link *link, const LinkDef *def, Vec3 point) {
    return vec3_add(def->pivot, quat_apply(quat_inverse(link->turn), vec3_sub(point, link->pivot)));
}

typedef struct {
    Vec3 point, normal; /* the normal points into `link` */
    float depth, approach, force;
    int link, other;
} FigureTouch;

/* Pushes `figure` out of another of the same build, whose links are `others`. It leaves the other alone: call it for
 * both before either steps, and neither goes first. Returns how many touches it wrote, at most `room`. */
int figure_collide(Figure *figure, const Link *others, FigureTouch *touches, int room);
/* Keeps one end of a link from sinking more than `allowed` into another link of the same figure. */
void figure_fend(Figure *figure, int link, int end, int other, float allowed);
/* How far along a ray with a unit direction it enters a capsule, and the normal there; negative for a miss. */
float capsule_hit(Vec3 from, Vec3 to, float radius, Vec3 origin, Vec3 direction, Vec3 *normal);
