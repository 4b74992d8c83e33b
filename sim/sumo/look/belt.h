/* The belt, draped on the rest shape, and the tassels that hang from it. */
#pragma once

#include "isa.h"
#include "sumo/look/sheet.h"
#include "sumo/look/state.h"

#define BELT_TASSEL_LENGTH 0.16f
#define TASSEL_CLEARANCE 0.025f /* of its tip, from the body and the ground */

/* With the topknot's tie. Check the arena after each of these. */
void belt_make(Prop *belt, Arena *arena, Isa isa);

/* One unit long, hanging from the origin. */
void tassel_make(Prop *tassel, Arena *arena);

/* Where a tassel is tied on, in the rest shape. The torso carries it. */
Vec3 belt_tassel_root(int tassel);

/* Turns a cord about its root, away from `inside`, until its tip is clear of the ground. */
Vec3 belt_tassel_grounded(Vec3 hang, Vec3 root, Vec3 inside, float ring_radius);

/* The pose of a tassel that reaches from `root` along `hang`. `side` steadies its turn about itself. */
Affine tassel_pose(Vec3 root, Vec3 hang, Vec3 side);
