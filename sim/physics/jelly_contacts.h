/* Jellies against the ground and against each other. Contacts are found once a step, at their hulls' vertices, and are
 * solved after every substep. */
#pragma once

#include "physics/hull.h"

enum { MAX_JELLY_CONTACTS = 4096 };

typedef struct {
    float distance; /* negative inside */
    Vec3 normal, velocity;
} GroundSample;

/* Whatever jellies land on and cannot move, as it is at the step's start. */
typedef struct {
    GroundSample (*sample)(const void *context, Vec3 point);
    const void *context;
    float top; /* none of it is higher during this step */
} JellyGround;

typedef struct {
    JellyAnchor anchor, other; /* `other.jelly` is NULL for the ground */
    Vec3 normal, ground_velocity;
    float offset; /* the gap, less the anchors' distance along the normal */
    float mass;
} JellyContact;

typedef struct {
    JellyContact list[MAX_JELLY_CONTACTS];
    int count;
} JellyContacts;

/* Each appends contacts, and returns whether any of them is touching already. */
bool jelly_meet_ground(JellyContacts *contacts, const Hull *hull, const JellyGround *ground);
bool jelly_meet_jelly(JellyContacts *contacts, const Hull *hull, const Hull *other);

void jelly_solve_contacts(JellyContacts *contacts);
