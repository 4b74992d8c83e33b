/* The view through candy: cones are followed to their real exits, round total internal reflections, and on into other
 * candy. Each round traces a whole queue and then shades it, so lanes stay full however the cones part ways. */
#pragma once

#include "hints.h"
#include "light/cloud.h"
#include "ray/sweep.h"
#include "ray/trail.h"

enum { MAX_CONES = 4096, MAX_ROUNDS = 8 };

typedef struct {
    Vec3 origin;
    float spread;
    Vec3 direction;
    float entry; /* band column at which it came into this candy */
    Vec3 weight;
    float column;     /* band column at the origin */
    float slot, body; /* whole numbers: where its light goes, and the candy that it is in */
    float blind;      /* outside: how far it is taken to meet no candy, without looking */
    float unused;
} Cone;

typedef struct {
    Cone cones[MAX_CONES + 1]; /* the last takes the lanes that have nothing to store */
    int count;
} ConeQueue;

typedef struct {
    Vec3 normal;
    float distance;
    Vec3 rest;
    float body; /* negative for a miss */
} ConeHit;

typedef struct {
    int rounds;  /* straight runs inside candy that a cone may make */
    float faint; /* a cone lighter than this is taken to find the ambient light; at twice as much it is fully traced */
    /* Rigid candy is small and comes in heaps. After this many rounds a cone that meets some is only tinted by it, and
     * after this many one that leaves some does not look for other candy. */
    int rigid_entries, rigid_exits;
    float rigid_worth; /* against `faint`, a cone in such candy counts for this share of its weight */
} Effort;

typedef struct {
    const Tracer *tracer;
    const Shading *shading;
    const BodyMedium *media;
    const Cloud *cloud;
    Vec3 eye;
    Effort effort;
    /* With many exposures, each tilts the walls as one facet of their roughness would, and the cones are narrower. */
    Vec3 tilts[MAX_ROUNDS]; /* for a GGX alpha of 1 */
    float cone_share;       /* of the roughness, that is left to the cones */
    Hints hints[RUN_ENDS];  /* for this view */
} Through;

/* One thread's scratch. */
typedef struct {
    ConeQueue inside[2], outside;
    ConeHit hits[MAX_CONES];
    Trail trails[MAX_CONES];
    int count; /* of the trails */
    Sweep sweep;
} ThroughWork;

void through_tilt_walls(Through *through, int exposure, int exposures);

/* Follows the cones of inside[0], each just inside its candy, and leaves the trail of cone i in trails[i], whose
 * `rest_origin` is the caller's to fill. */
LANES_DECLARE(void, through_follow, (const Through *through, ThroughWork *work));
