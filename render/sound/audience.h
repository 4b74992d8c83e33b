/* A crowd's bed of sound: a murmur that swells slowly and rises with its excitement, and applause. */
#pragma once

#include "band.h"

enum { MURMUR_BANDS = 4 };

/* A level that heads for one random value after another. */
typedef struct {
    float now, to;
    int wait; /* samples until the next */
} Wander;

typedef struct {
    Band murmur[MURMUR_BANDS], claps;
    Wander chatter[MURMUR_BANDS];
    float clap; /* the envelope of the latest */
} Stand;

/* All zeros is an empty hall. */
typedef struct {
    float presence; /* 0 to 1 */
    float excitement;
    float cheer, hush; /* each is set to as much as 1, and dies away */
    Wander swell;
    Stand stands[2];
    Random random;
} Audience;

/* Adds the next sample to a left and a right. At an excitement of 0 the crowd fades out; `pitch` is a factor. */
void audience_next(Audience *audience, float excitement, float pitch, float sum[2]);
