/* Soft bodies of one shape, on a floor inside a low round rim, by cluster shape matching (Müller et al. 2005).
 *
 * Bodies are numbered in the order of their coming, and leave only all together. */
#pragma once

#include "arena.h"
#include "camera.h"
#include "physics/squish_mould.h"

enum { SQUISH_BODIES = 48 };

#define SQUISH_MEMORY ((size_t)1 << 20)
#define SQUISH_TOP_SPEED 6.0f /* units per second; any faster and one body could pass into another */

typedef struct Squish Squish;

typedef struct {
    const SquishMould *mould;                    /* it outlives the bodies */
    float rim_radius, rim_height, rim_thickness; /* of the middle of the rim's round top; and half its thickness */
    int substeps;
    Isa isa;
} SquishDef;

typedef struct {
    float firmness; /* 0 sags, 1 barely gives */
    float wobble;   /* 0 stops at once, 1 rings on */
} SquishFeel;

/* How a body was at the end of the last step. It has no padding. */
typedef struct {
    Vec3 centre, velocity;
    Box bounds;
    float speed;  /* its particles' root mean square */
    float quiver; /* the same, without the body's motion as a whole */
    float volume; /* over the rest volume */
    float jolt;   /* the change of speed that contacts made in that step */
    int32_t grounded, asleep;
    int32_t calm;     /* steps since it last moved */
    int32_t age;      /* in steps, up to a second */
    uint64_t touched; /* a bit for each other body */
} SquishBody;

/* Draws some of a body's particles, each to its own offset from a target, with a limited force. */
typedef struct {
    int32_t body;   /* negative while it holds nothing */
    float strength; /* the most that it pulls, in weights of a body */
    Vec3 target;
    float grasp[SQUISH_PARTICLES]; /* each particle's share of the force */
    Vec3 offset[SQUISH_PARTICLES];
} SquishPinch;

enum { SQUISH_PINCHES = 2 };

typedef struct {
    int body; /* negative for a miss */
    Vec3 point;
} SquishHit;

Squish *squish_create(Arena *arena, const SquishDef *def); /* NULL when the arena is full */
void squish_clear(Squish *squish);

/* Any values are safe: this is the one place that holds them to the stable range. It wakes every body. */
void squish_set_feel(Squish *squish, SquishFeel feel);

/* False, and nothing happens, when there is no room for another, or it would overlap a body or the floor. */
bool squish_add(Squish *squish, Vec3 centre, Quat turn, Vec3 velocity, Vec3 spin);

/* A step is these two, so that a host can time them apart. */
void squish_find_contacts(Squish *squish);
void squish_advance(Squish *squish, bool may_sleep);

int squish_count(const Squish *squish);
const SquishBody *squish_body(const Squish *squish, int body);
Vec3 squish_particle(const Squish *squish, int body, int particle);
/* The clusters' maps from the rest shape to the world; `when` is 0 before the last step and 1 after it. */
void squish_maps(const Squish *squish, int body, float when, Affine maps[SQUISH_CLUSTERS]);
Mat3 squish_plastic(const Squish *squish, int body, int cluster); /* what yielding has done to its rest shape */
SquishHit squish_pick(const Squish *squish, Ray ray);
uint64_t squish_hash(const Squish *squish, uint64_t hash);

/* Each of these wakes the body. */
void squish_push(Squish *squish, int body, Vec3 change_of_velocity);
void squish_set_drag(Squish *squish, int body, float per_second);
/* Its muscle: the rest shape is lengthened by this factor along a unit axis of its own, and keeps its volume. */
void squish_flex(Squish *squish, int body, Vec3 axis, float length);

/* The caller fills it in and steers it. A held body stays awake. */
SquishPinch *squish_pinch(Squish *squish, int index);
