/* One thread's paths, which go forward together an event at a time: first every ray is traced, and then the paths that
 * have met the same material from the same side are shaded a lane each. */
#pragma once

#include "ray/sweep.h"

/* Candy is by far the noisiest thing in the picture, so a sample that meets it first, or the glass of its jar, becomes
 * several paths. */
enum { WAVE_SAMPLES = 256, CANDY_BRANCHES = 8, WAVE_PATHS = SWEEP_RAYS + WAVE_SAMPLES * CANDY_BRANCHES };
enum { WAVE_PIXELS = SWEEP_RAYS, WAVE_PHOTONS = 512, ABSORPTION_TAPS = 4, MAX_RUNS = 48 };

/* The counts of a pixel's sum that make 1. In fixed point the order of a sum does not matter. */
#define LIGHT_COUNTS 0x1p24f

typedef enum {
    PATH_ALIVE = 1 << 0,
    PATH_INSIDE = 1 << 1,        /* its body */
    PATH_HAZED = 1 << 2,         /* it is among the share that meets the haze there */
    PATH_SCATTERED = 1 << 3,     /* its direction has been thoroughly shuffled */
    PATH_WANTS_LAMPS = 1 << 4,   /* it brings the camera their light; after a diffuse surface the photons bring that */
    PATH_SEES_LAMPS = 1 << 5,    /* their light along this ray has not been counted yet */
    PATH_ON_CANDY = 1 << 6,      /* its ray starts on candy... */
    PATH_ON_SCENERY = 1 << 7,    /* ...or on a body that casts no shadow... */
    PATH_MEETS_SCENERY = 1 << 8, /* ...or ends on one */
} PathFlag;

/* A path of light from the camera or from a lamp, in rows of four words. */
typedef struct {
    Vec3 origin;
    float aimed; /* the share of the brightest lamp's light that a ray aimed from there has brought */
    Vec3 direction;
    float share; /* of its sample */
    Vec3 weight;
    int32_t flags;
    Vec3 rest;            /* of its origin, inside candy... */
    float entry;          /* ...and the band column where it went in */
    uint32_t key, number; /* of its draws */
    int32_t events;
    int32_t goal; /* a camera path's pixel, or the body that a photon is aimed at */

    /* Where its ray ends. */
    Vec3 normal;    /* outwards, and not at unit length */
    float distance; /* 0 if a smooth normal has sent it out of candy through its own triangle */
    Vec3 met_rest;
    float cut;
    float sunk;   /* how far below the floor the ray has left candy, if it falls */
    int32_t body; /* negative for a miss */
    int32_t unused[2];
} Path;

/* Points along one straight run inside candy: their band columns, and the length of its own colour that each has. */
typedef struct {
    float columns[ABSORPTION_TAPS], lengths[ABSORPTION_TAPS];
} Taps;

typedef struct {
    /* A photon learns the band column on the camera's side only as it leaves candy, so its runs are absorbed then. */
    Taps runs[MAX_RUNS];
    int run_count;
    Vec3 locked; /* the colour that the shadow lock gives it */
} PhotonLog;

/* Light that a pixel gets if a ray to the lamps is clear. */
typedef struct {
    Vec3 light;
    int32_t pixel;
} Probe;

typedef struct Truth Truth;

typedef struct {
    Truth *truth;
    bool from_lamp;
    /* The first of each is no path's: spare lanes write there. */
    Path paths[1 + WAVE_PATHS];
    PhotonLog logs[1 + WAVE_PHOTONS];
    int32_t live[WAVE_PATHS], sorted[WAVE_PATHS], idle[WAVE_PATHS];
    int live_count, idle_count;
    Probe probes[SWEEP_RAYS + MAX_LANES]; /* their rays wait in the sweep */
    int probe_count;
    int64_t sums[WAVE_PIXELS][4];
    Sweep sweep;
} Wave;

/* Takes up to a vector's paths through the event at the end of their rays. `material` is NULL if they met nothing. */
typedef void WaveMeet(Wave *wave, const int32_t *slots, int count, const Material *material, bool inside);

LANES_DECLARE(void, wave_begin, (Wave * wave, Truth *truth, bool from_lamp));

/* Returns the slots of new paths, which the caller fills and traces. */
static inline const int32_t *wave_open(Wave *wave, int count) {
    for (int i = 0; i < count; i++) wave->live[wave->live_count++] = wave->idle[--wave->idle_count];
    return wave->live + wave->live_count - count;
}

/* Finds where the rays of paths that are outside end. `passed` has a flag for each body, or is NULL. */
LANES_DECLARE(void, wave_trace, (Wave * wave, const int32_t *slots, int count, const bool *passed));

/* Traces the probes, and adds the light of those that are clear. */
LANES_DECLARE(void, wave_probe, (Wave * wave));

/* One event for every path, and its next ray. */
LANES_DECLARE(void, wave_step, (Wave * wave, WaveMeet *meet));

/* Candy presses a little into the floor. A ray that leaves it there is lifted, so that it meets the floor, and is then
 * put back under the candy, which would not hide the lamps from a point inside it. */
#define PRESSED_DEEPEST 0.012f
#define PRESSED_CLEARANCE 1e-5f
#define PRESSED_GAP 3e-4f

static inline void wave_add_light(Wave *wave, int pixel, Vec3 light) {
    for (int k = 0; k < 3; k++) wave->sums[pixel][k] += (int64_t)(vec3_axis(light, k) * LIGHT_COUNTS);
}
