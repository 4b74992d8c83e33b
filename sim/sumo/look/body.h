/* The wrestler's shape: one distance field round the rest skeleton, a little fatter than its capsules so that it is the
 * jelly that meets and squashes. */
#pragma once

#include "sculpt.h"
#include "sumo/fight/skeleton.h"

/* A ball inside the body, that one bone carries. */
typedef struct {
    Bone bone;
    Vec3 centre;
    float radius;
} Flesh;

enum { FLESH_TRUNK, FLESH_HEAD, FLESH_LEFT_HAND, FLESH_RIGHT_HAND, FLESH_COUNT = 14 };

/* Together they about fill it. */
extern const Flesh FLESH[FLESH_COUNT];

Sculpt body_shape(Isa isa);

/* Only what the belt goes round. */
Sculpt body_trunk(Isa isa);

/* The parts that a bone carries. Like every Sculpt it is mirrored, so a limb's shape has the other side's too. */
Sculpt body_part(Isa isa, Bone bone);
