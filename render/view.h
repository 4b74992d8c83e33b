/* The camera as the picture's pixels see it. */
#pragma once

#include "camera.h"

typedef struct {
    Affine from_screen; /* (x * depth, y * depth, depth), x and y in pixels from the top left, to the world */
    Affine to_screen;
    Mat3 axes;         /* right, up, back */
    float pixel_angle; /* a pixel's width at depth 1 */
    float focus, distance;
    float blur; /* radius in pixels of the circle of confusion of a point at infinity */
    int width, height;
} View;

/* Where in the lens (a unit disc), the pixel (-0.5 to 0.5) and the shutter (-1 to 1) a picture is taken. */
typedef struct {
    float lens_x, lens_y, pixel_x, pixel_y, time;
} Exposure;

/* Lens and pixel step by irrational fractions, which keeps them out of step with time and with each other. */
static inline Exposure exposure_step(int i) {
    float turn = 2.39996323f * (float)i, ring = 0.41421356f * (float)i + 0.3f, radius = sqrtf(ring - floorf(ring));
    float x = 0.75487767f * (float)i, y = 0.56984029f * (float)i;
    const float shift = 0.75f; /* pixels, on top of the raster's own samples: fitted to the path tracer */
    return (Exposure){radius * cos_f(turn), radius * sin_f(turn), (x - floorf(x) - 0.5f) * shift,
                      (y - floorf(y) - 0.5f) * shift, 0};
}

/* Number i of `count`, spread evenly through all five dimensions. Their mean is the middle of each, or a few of them
 * would shift the picture. */
static inline Exposure exposure_of(int i, int count) {
    Exposure at = exposure_step(i);
    for (int k = 0; k < count; k++) {
        Exposure other = exposure_step(k);
        at.lens_x -= other.lens_x / (float)count, at.lens_y -= other.lens_y / (float)count;
        at.pixel_x -= other.pixel_x / (float)count, at.pixel_y -= other.pixel_y / (float)count;
    }
    at.time = (2 * (float)i + 1) / (float)count - 1;
    return at;
}

static inline View view_of(const Camera *camera, int width, int height, Exposure at) {
    Affine pose = camera_pose(camera);
    float pixel = 2 * camera->spread / (float)min_i(width, height);
    Vec3 lens = vec3_scale(vec3(at.lens_x, at.lens_y, 0), camera->lens_radius);
    Vec3 corner = vec3((at.pixel_x - (float)width / 2) * pixel, ((float)height / 2 - at.pixel_y) * pixel, -1);
    /* Moving the eye across the lens shears the view so that the plane of focus stays put. */
    Affine rays = {{{pixel, 0, 0}, {0, -pixel, 0}, vec3_mad(corner, lens, -1 / camera->focus)}, lens};
    Affine from_screen = affine_mul(pose, rays);
    return (View){from_screen,
                  affine_inverse(from_screen),
                  pose.linear,
                  pixel,
                  camera->focus,
                  camera->distance,
                  camera->lens_radius / (camera->focus * pixel),
                  width,
                  height};
}

/* The same view of a world that has been moved. */
static inline View view_moved(View view, Affine move) {
    view.from_screen = affine_mul(move, view.from_screen);
    view.to_screen = affine_inverse(view.from_screen);
    view.axes = mat3_mul(move.linear, view.axes);
    return view;
}

/* Pixels across a world unit, at the camera's target. */
static inline float view_magnification(const View *view) { return 1 / (view->pixel_angle * view->distance); }
