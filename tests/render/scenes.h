/* Frames with known answers, the bear toy's frames, and pictures of either. */
#pragma once

#include "render.h"

typedef struct {
    int width, height;
    uint8_t *rgba;
    float *linear;
} Shot;

/* A renderer with its own memory. */
typedef struct {
    RenderDef def;
    Arena arena;
    Renderer *renderer;
} Rig;

RenderDef def_of(Quality quality, int width, int height);
Rig rig_create(RenderDef def);
Shot rig_shoot(const Rig *rig, const Frame *frame);
Shot shoot(const Frame *frame, RenderDef def); /* with a fresh renderer */
void shot_free(Shot shot);

/* Mean linear light and mean sRGB levels over a square of pixels about x, y. */
Vec3 shot_light(Shot shot, int x, int y, int radius);
Vec3 shot_levels(Shot shot, int x, int y, int radius);

/* In levels, between blocks of pixels that are large enough to hide the path tracer's noise. */
float mean_difference(Shot a, Shot b);

/* The mean light of a tiny picture of the frame. */
Vec3 mean_light(const Frame *frame, Quality quality, int samples);

/* The hue is in degrees, from -60 to 300. */
typedef struct {
    float hue, saturation, value;
} Tone;

#define DARK_VALUE 0.35f /* candy below this is a muddy core */

Tone tone_of(Vec3 levels);

/* No lamps and no instances; every direction has this radiance. The camera looks down -z at (0, 1, 0), from far away
 * through a pinhole, and its square is two units across there. Each call reuses one frame. */
Frame *frame_in_even_light(float radiance);

/* Unit shapes about the origin, to be scaled by a pose. */
const Model *cube_model(void);
const Model *ball_model(void);

/* Smooth, clear candy of one colour, with none of the departures from physics. */
Material plain_candy(Vec3 absorption, float ior);

/* The demo at a time, with NAME=VALUE settings up to a NULL. Each call reuses one frame. */
Frame *demo_frame(double seconds, Orbit orbit, const char *const *settings);
Frame *toy_frame(const char *toy, double seconds, Orbit orbit, const char *const *settings); /* of any toy */
Frame *take_frame(const char *text, double seconds, Orbit orbit);                            /* of a take */

/* Makes all of its candy a kind that no mixer has studied. */
void forget_candy(Frame *frame);

/* Narrows the view to `width` about a point, which is given in the studio's axes. */
Frame *close_to(Frame *frame, Vec3 point, float width);
