/* Everything solid that the sumo toy shows, written into a Frame. */
#pragma once

#include "arena.h"
#include "isa.h"
#include "sumo/look/clay.h"

typedef struct Look Look;

enum { LOOK_MEMORY = 16 << 20 }; /* enough arena for look_create */
enum { HALL_LAMPS = 6, HALL_SEATS = 912 };

/* What the director decides. All zeros is a usual round. */
typedef struct {
    float spotlight; /* 0 lights the whole ring; 1 dims the hall and leaves a small pool... */
    Vec3 spot;       /* ...on this point */
    float cheer;     /* 0 to 1: how high the crowd bounces */
    float seconds;   /* of film, for the crowd and the canopy's tassels */
} Staging;

Look *look_create(Arena *arena, Isa isa); /* NULL when the arena is full */

/* Fills in the materials, studio and instances of a frame that is empty but for its camera. `opened` is the state when
 * the shutter opened, and is read only if `needs` asks for that. */
void look_write(Look *look, const LookState *state, const LookState *opened, const Clay *clay, const Staging *staging,
                FrameNeeds needs, Frame *frame);

/* The lens of a lamp under the canopy, which rises out of the way of a high camera. Each is aimed at the ring. */
Vec3 look_lamp(const Camera *camera, int lamp);

/* Just above a spectator's head, where it would hold a phone. */
Vec3 look_seat(int seat);

/* A point just above a wrestler's topknot, for its name tag. */
Vec3 look_crown(const LookState *state, int wrestler);

/* A wrestler's chest mark as paint, one unit in radius about the origin, for the HUD. Returns how many marks. */
int look_emblem(int wrestler, Mark marks[MAX_MARKS]);
