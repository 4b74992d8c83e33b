/* What every body of one shape shares in the shape-matching solver: particles of equal mass, and overlapping clusters
 * of them. All of it comes from the shape's distances. The shape must be mirrored in x. */
#pragma once

#include "mesh.h"
#include "shape.h"

enum { SQUISH_PARTICLES = 144, SQUISH_CLUSTERS = 20, SQUISH_MEMBERS = SQUISH_PARTICLES * SQUISH_CLUSTERS };

typedef struct {
    int32_t particle;
    float weight; /* the cluster's share of the particle */
    float share;  /* the particle's share of the cluster */
    Vec3 offset;  /* from the cluster's centre, at rest */
} SquishMember;

typedef struct {
    Vec3 seed;     /* where its weight is greatest */
    Vec3 centre;   /* of mass */
    Mat3 unspread; /* the inverse of its members' covariance */
    float mass;    /* as a share of the body's */
    int first, count;
} SquishCluster;

typedef struct {
    /* Each particle is also a ball that touches the surface from inside. */
    Vec3 rest[SQUISH_PARTICLES];
    float radius[SQUISH_PARTICLES];
    float overhang; /* how far the surface stands off the balls between those touches, on average */
    Vec3 centre;    /* of mass */
    float reach;    /* from there to the farthest point of a ball */
    float volume;
    float support; /* a cluster's weight ends this far from its seed */
    SquishCluster clusters[SQUISH_CLUSTERS];
    SquishMember members[SQUISH_MEMBERS];
} SquishMould;

enum { SQUISH_SURFACE_VERTICES = 4096 };

/* `surface` is a closed mesh of `shape`, with at most SQUISH_SURFACE_VERTICES. */
void squish_mould_make(SquishMould *mould, const Shape *shape, const Mesh *surface);

/* How much each cluster moves a point of the rest shape. They sum to 1 and are smooth in space. Particles and skins use
 * the same weights, so they cannot drift apart. */
void squish_weights(const SquishMould *mould, Vec3 rest, float weights[SQUISH_CLUSTERS]);
