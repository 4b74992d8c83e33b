/* The big bear and the pieces bitten off it. Its soles are tacky: it stands at the tray's centre unless it is lifted.
 *
 * A step is big_begin_step, SUBSTEPS times big_substep with the contacts' impulses in between, and big_end_step.
 * Everything else is called between steps. Only big_write depends on what has been drawn, and nothing depends on it. */
#pragma once

#include "arena.h"
#include "camera.h"
#include "frame.h"
#include "isa.h"
#include "physics/jelly.h"
#include "physics/world.h"

enum { BIG_MAX_BITES = 12, BIG_MAX_PIECES = 12, BIG_MAX_TOUCHES = 2 };

#define BIG_MEMORY ((size_t)48 << 20) /* of arena that big_create needs at most */
#define BIG_MAX_SCALE 2.0f
#define BIG_DEFAULT_FIRMNESS 0.5f
#define BIG_DEFAULT_WOBBLE 0.5f

typedef struct BigBear BigBear;

/* Where a ray meets the bear or a piece. */
typedef struct {
    JellyAnchor anchor;
    Vec3 point, normal; /* in the world */
    Vec3 direction;     /* the ray's */
    float distance;
} BigHit;

typedef struct {
    float kinetic_energy;
    float volume_ratio; /* of the surfaces, against what is left of the bear at its present size */
    float min_det;      /* the smallest tet volume over its rest volume */
    float scale;
    int bites, pieces;
    bool asleep;
} BigState;

BigBear *big_create(Arena *arena, Isa isa); /* NULL when the arena is full */
/* One whole bear of the first size, standing at rest. Firmness and wobble stay. Every anchor becomes invalid. */
void big_reset(BigBear *big);

void big_set_firmness(BigBear *big, float firmness); /* 0 to 1 */
void big_set_wobble(BigBear *big, float wobble);     /* 0 to 1 */
/* It swells towards `scale`, 1 to BIG_MAX_SCALE, with a wobble. */
void big_grow(BigBear *big, float scale);
/* 0 leaves it to physics. Towards 1 it is damped and drawn to its starting pose, which it takes exactly at 1. */
void big_set_calm(BigBear *big, float calm);

/* `tray` is the tray's pose at the end of this step: the identity at rest. A tray that moves wakes the bear. */
void big_begin_step(BigBear *big, Affine tray);
void big_substep(BigBear *big);
void big_end_step(BigBear *big);
void big_wake(BigBear *big);
bool big_asleep(const BigBear *big);

/* Round every surface, as of the last step's end. */
Box big_bounds(const BigBear *big);
/* The surfaces within `margin` of a sphere, as of the last step's end, nearest first; two in a crease. Returns how
 * many. A centre that is already deeper than the radius and the margin finds none. */
int big_touch(const BigBear *big, Vec3 centre, float radius, float margin, JellyTouch touches[BIG_MAX_TOUCHES]);
/* Forgets every jelly_load. */
void big_clear_loads(BigBear *big);
/* Where a point of the bear is in its rest shape, which is one unit tall: the belly is at y = 0.3, the head at 0.75. */
Vec3 big_rest_at(const JellyAnchor *anchor);
/* Whether the point is on the bear itself and not on a piece. */
bool big_owns(const BigBear *big, const JellyAnchor *anchor);
/* Where a point of the bear's rest shape is in the world, `between` 0 and 1 of the way through the last step. */
Vec3 big_place(const BigBear *big, Vec3 rest, float between);

bool big_pick(const BigBear *big, Ray ray, BigHit *hit);
void big_poke(BigBear *big, const BigHit *hit);
/* The hand holds the point that was hit and pulls it towards `target`, as far as it will stretch. */
void big_grab(BigBear *big, const BigHit *hit);
void big_move(BigBear *big, Vec3 target);
void big_release(BigBear *big);
/* Lifts it by `height` times its own with an ease that lasts `seconds`, and lets go. */
void big_drop(BigBear *big, float height, float seconds);
/* How fast it met the tray during the last step, in units a second; 0 if it did not. */
float big_landing(const BigBear *big);
void big_shimmy(BigBear *big);
/* False, with nothing changed, after BIG_MAX_BITES. Otherwise every anchor becomes invalid, and the loads are gone. */
bool big_bite(BigBear *big, const BigHit *hit);

/* In units a second: the bear's root mean square, and the fastest point of it or of any piece. */
float big_motion(const BigBear *big);
float big_top_speed(const BigBear *big);
BigState big_state(const BigBear *big);
uint64_t big_hash(const BigBear *big, uint64_t hash);

/* Appends `big`, then `piece-N`, and the bubbles, as they are `between` 0 and 1 of the way through the last step.
 * `opened` is when the shutter opened, on the same scale; it may reach back to -1. */
void big_write(BigBear *big, float between, float opened, FrameNeeds needs, Frame *frame);
