/* What the big bear's files share. */
#pragma once

#include "bear/big.h"
#include "bear/bite.h"
#include "physics/grip.h"
#include "physics/jelly_contacts.h"
#include "sculpt.h"

enum { BIG_LUMPS = 1 + BIG_MAX_PIECES, BIG_BUBBLES = 60, MAX_SOLE_POINTS = 256, HULL_VERTICES = 8000 };

#define PIECE_REACH 1.05f /* how far from the middle a piece is free to go, for a bear of the first size */

/* The bear itself, which is the first, or a piece of it. */
typedef struct {
    bool exists;
    uint32_t bites; /* a bit for each bite that was taken out of it, before or after it came off */
    Box rest_bounds;
    Jelly *jelly;
    Hull hull;

    Skin skins[DETAIL_COUNT];
    Model model;
} Lump;

/* The rest shape of one lump. */
typedef struct {
    Shape shape;
    Sculpt mould;
    const BigBear *big;
    uint32_t bites;
    int lump;
} LumpShape;

typedef struct {
    JellyAnchor anchor;
    Vec3 rest;
    Vec3 slack; /* how far it has yet to slide to its place */
} SolePoint;

typedef struct {
    SolePoint points[MAX_SOLE_POINTS];
    int count;
    float height; /* in the rest shape: 0 until the feet are bitten off */
} Soles;

typedef struct {
    Vec3 rest;
    float radius;
    JellyAnchor anchor; /* to no jelly once it has been bitten out */
} BigBubble;

/* All that a reset clears, besides the jellies. It is hashed, so it has only 32-bit members. */
typedef struct {
    Affine tray, tray_before;
    float goal_scale, calm;
    float landing;
    int32_t bites;
    int32_t standing;    /* its soles are stuck to the tray */
    int32_t still_steps; /* it sleeps once there are enough */
    Vec3 hand_offset, hand_target;
    Vec3 poke_from, poke_by;
    Vec3 lift_from, lift_to;
    int32_t poke_steps, lift_steps, lift_length, shimmy_steps; /* still to go */
} BigPlay;

struct BigBear {
    Isa isa;
    float firmness, wobble;
    BigPlay play;
    bool begun;   /* this step's forces and contacts are ready */
    int substeps; /* taken in this step */

    Lump lumps[BIG_LUMPS];
    Bite bites[BIG_MAX_BITES];
    Soles soles;
    Grip hand, finger, lift;
    JellyContacts contacts;
    Voxels *voxels;
    Skinner skinner;
    SkinPool hull_pool;

    BigBubble bubbles[BIG_BUBBLES];
    SkinPool pools[DETAIL_COUNT];
    bool meshed[DETAIL_COUNT];
    bool posed_asleep[DETAIL_COUNT]; /* the skins already show the pose that it sleeps in */
    float posed_at[DETAIL_COUNT];    /* or this instant since the last step; negative for none */
};

static inline Jelly *big_jelly(const BigBear *big) { return big->lumps[0].jelly; }

/* big.c */
/* From the rest shape to where it stands on a tray in this pose. */
Affine big_home(const BigBear *big, Affine tray);
/* Lamé's mu over the density, at the first size. */
float big_shear(const BigBear *big);
/* Its pose has not changed for as long as a frame can look back. */
bool big_frozen(const BigBear *big);

/* big_lumps.c */
void lumps_reserve(BigBear *big, Arena *arena);
void lumps_make_whole(BigBear *big);
LumpShape lump_shape(const BigBear *big, int lump, Detail detail);
/* Meshes every lump at this detail, unless that is done. */
void lumps_mesh(BigBear *big, Detail detail, int threads);

/* big_stance.c */
void stance_find_soles(BigBear *big);
/* `ground.context` is `big`. */
JellyGround stance_ground(const BigBear *big);
/* After each substep: soles that meet the tray stick, and stuck ones are held. `done` is how much of the step is. */
void stance_hold(BigBear *big, float done);

/* big_play.c */
/* Moves the grips' targets on and works the muscles, before a step. */
void play_begin_step(BigBear *big);
bool play_busy(const BigBear *big);
void play_let_go(BigBear *big);

/* big_draw.c */
void bubbles_scatter(BigBear *big);
/* Finds the lump that each bubble is in. */
void bubbles_anchor(BigBear *big);
