/* Rigid sphere compounds in a dish on a table, among soft bodies. docs/piles.md describes the method.
 *
 * A step is pile_begin_step, then SUBSTEPS times pile_substep and the soft bodies' own, then pile_end_step. Everything
 * else is called between steps. The tolerances suit bodies about a tenth of a unit long. */
#pragma once

#include "arena.h"
#include "physics/compound.h"
#include "physics/dish.h"
#include "physics/jelly.h"
#include "physics/world.h"

enum { PILE_BODIES = 256, PILE_MAX_TOUCHES = 2 };

#define PILE_MEMORY ((size_t)4 << 20) /* of arena that pile_create needs at most */
#define PILE_TOP_SPEED 7.0f           /* units per second */

/* How the pile reaches the soft bodies. */
typedef struct {
    void *context;
    /* The surfaces within `margin` of a sphere, nearest first. Returns how many. */
    int (*touch)(void *context, Vec3 centre, float radius, float margin, JellyTouch touches[PILE_MAX_TOUCHES]);
    /* Whether that soft body could be lying on the pile, with nothing else to hold it up. */
    bool (*is_loose)(void *context, const JellyAnchor *anchor);
    void (*clear_loads)(void *context);
} SoftBodies;

typedef struct {
    Dish dish;
    float table_height;
    SoftBodies soft;
    Isa isa;
} PileDef;

/* What a step happens among. */
typedef struct {
    Affine dish;     /* its pose at the end of the step */
    Box soft_bounds; /* box_empty() where there is no soft body */
    bool soft_moves;
    float soft_speed; /* of their fastest point */
    bool may_sleep;
} Surroundings;

typedef enum { SURFACE_BODY, SURFACE_GROUND, SURFACE_SOFT } Surface;

typedef struct {
    float speed; /* of closing; 0 for no hit */
    Surface surface;
    Vec3 normal; /* towards the body */
    float depth; /* from the body's centre to the surface, along the normal */
} Hit;

typedef struct {
    Vec3 position; /* of the centre of mass */
    Quat rotation;
} Placement;

/* The owner may change the velocity, spin and scale of a body that is awake. */
typedef struct {
    const Compound *shape; /* NULL for a free place */
    Placement now, before; /* after the last step, and the one before */
    Vec3 velocity, spin;
    float scale, mass;
    bool asleep;
    bool grounded;  /* it bore on the dish or the table in its last step */
    float speed;    /* of its fastest point over the last step */
    float soft_gap; /* to the nearest soft body, if that is close; else large */
    Hit hit;        /* the hardest of the last step */
} Body;

typedef struct Pile Pile;

Pile *pile_create(Arena *arena, const PileDef *def); /* NULL when the arena is full */
void pile_clear(Pile *pile);

/* All PILE_BODIES places. A body keeps its place for life. */
Body *pile_bodies(Pile *pile);
/* Reads the shape, `now`, velocity, spin, scale and mass. Returns the body's place, or -1 when there is none. */
int pile_add(Pile *pile, const Body *body);
void pile_remove(Pile *pile, int place);
void pile_wake(Pile *pile, int place); /* and all that it lies among */

/* Call when the soft bodies' anchors and loads are gone. */
void pile_forget_soft(Pile *pile);
/* Where a body is nearest to a soft one; NULL when none is close. */
const JellyAnchor *pile_soft_anchor(const Pile *pile, int place);

/* Pulls one point of one body, given from its centre in its own axes, towards a target. Place -1 lets go. */
void pile_hold(Pile *pile, int place, Vec3 point, Vec3 target);

void pile_begin_step(Pile *pile, const Surroundings *surroundings);
void pile_substep(Pile *pile);
/* After the soft bodies have ended theirs. */
void pile_end_step(Pile *pile, bool soft_moves);

float pile_kinetic_energy(const Pile *pile);
uint64_t pile_hash(const Pile *pile, uint64_t hash);
