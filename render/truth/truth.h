/* The reference rung: a volumetric path tracer over the frame's fine meshes. With the fast rungs it shares only what
 * defines the scene (skin, bands, wood, backdrop), and none of their approximations.
 *
 * A small lamp seen through candy is too rare for paths from the camera to find from the floor. So lamp light that has
 * met candy is traced from the lamps first, into a map; camera paths gather it there, and sample the lamps directly. */
#pragma once

#include "post/canvas.h"
#include "render.h"
#include "shading.h"
#include "truth/goals.h"
#include "truth/wave.h"

enum { CAUSTIC_SIZE = 512, CAUSTIC_LAYERS = 2 };

/* One map spans the studio's reach. A low lamp's shadows go far beyond that, into another that is this much wider. */
enum { CAUSTIC_MAPS = 2, CAUSTIC_WIDENING = 8 };

static inline float caustic_width(int map) { return map ? CAUSTIC_WIDENING : 1; }

/* What lies below the floor has a map of its own, or the table would get the light that falls on the tray above it. */
static inline int caustic_layer(Vec3 position) { return position.y < -0.015f; }

struct Truth {
    Tracer tracer;
    Goals goals;
    /* Irradiance from above, in fixed point so that the order of the sum does not matter. */
    int64_t caustics[CAUSTIC_MAPS][CAUSTIC_LAYERS][CAUSTIC_SIZE * CAUSTIC_SIZE][3];
    float caustic_unit; /* the irradiance of one count, in the first map */
    const RenderDef *def;
    const Shading *shading;
    int brightest; /* the lamp with the most radiance */
    const Canvas *canvas;
    int slice, slices;            /* of the shutter */
    Vec4 flavours[MAX_INSTANCES]; /* each body's share of its material's absorption, and in w its scale */
    bool scenery[MAX_INSTANCES];  /* it casts no shadow */
    bool unkept[MAX_INSTANCES];   /* a cut-out does not show it */
    char *waves;
    size_t wave_stride;
};

static inline Wave *truth_wave(const Truth *truth, int worker) {
    return (Wave *)(truth->waves + truth->wave_stride * (size_t)worker);
}

/* The texel of a map that lies from -0.5 to 0.5 of one aside from a point, as `x` and `z` go from 0 to 1; negative if
 * that is off the map. */
static inline int caustic_texel(const Truth *truth, int map, Vec3 position, float x, float z) {
    const float scale = truth->shading->lighting.maps.x / caustic_width(map);
    const float u = (0.5f + position.x * scale) * CAUSTIC_SIZE + x - 0.5f;
    const float v = (0.5f + position.z * scale) * CAUSTIC_SIZE + z - 0.5f;
    return u >= 0 && u < CAUSTIC_SIZE && v >= 0 && v < CAUSTIC_SIZE ? (int)v * CAUSTIC_SIZE + (int)u : -1;
}

/* `waves` is scratch for each thread, `stride` bytes apart. */
Truth *truth_create(Arena *arena, Wave *waves, size_t stride);

void truth_render(Truth *truth, const RenderDef *def, Scene *scene, const Shading *shading, const Canvas *canvas);

/* The present slice's photons go into the caustic maps, and its samples on to the canvas. */
LANES_DECLARE(void, truth_send_photons, (Truth * truth));
LANES_DECLARE(void, truth_trace_pixels, (Truth * truth));
