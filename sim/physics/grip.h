/* A soft hold on a ball of a jelly's material: a damped spring of limited force, strongest at the ball's centre. */
#pragma once

#include "physics/jelly_body.h"

enum { GRIP_NODES = 1024 };

typedef struct {
    float radius;    /* in the rest space */
    float frequency; /* of the spring, in radians a second */
    float limit;     /* the most that it accelerates the centre, in units a second squared */
    float steadied;  /* the share of its force that the material round it takes back, which keeps the effect local */
} GripDef;

typedef struct {
    Jelly *jelly; /* NULL while it holds nothing */
    GripDef def;
    Vec3 target;
    Vec3 rest;      /* of the point that is drawn to the target: the mean of what is held */
    float response; /* of the held point, to that acceleration */
    int count;
    int32_t node[GRIP_NODES];
    float share[GRIP_NODES], weight[GRIP_NODES]; /* of the acceleration; in the mean */
} Grip;

/* The target starts where the held point is. */
void grip_take(Grip *grip, Jelly *jelly, Vec3 rest, GripDef def);
Vec3 grip_position(const Grip *grip);
/* Before each of the jelly's substeps. */
void grip_pull(const Grip *grip);
