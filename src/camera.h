/* A camera that orbits a target. Its field of view spans the picture's centred square, whatever the aspect. */
#pragma once

#include "vec.h"

typedef struct {
    Vec3 target;
    float azimuth, elevation; /* radians; where the eye is, seen from the target */
    float distance;
    float spread;      /* tangent of half the field of view */
    float lens_radius; /* 0 is a pinhole */
    float focus;       /* depth of the sharp plane */
} Camera;

/* A change of view, as `--camera` and a take's `camera` action give it. */
typedef struct {
    float yaw, pitch; /* degrees */
    float zoom;       /* a magnification */
} Orbit;

#define ORBIT_NONE ((Orbit){.zoom = 1})
#define ORBIT_MIN_ZOOM 0.25f
#define ORBIT_MAX_ZOOM 8.0f

typedef struct {
    Vec3 origin, direction;
} Ray;

/* The elevation is held between 2 and 88 degrees: never under the table, never over the top. */
Camera camera_orbit(Camera camera, Orbit orbit);

/* From view space (x right, y up, z towards the viewer, the eye at the origin) to the world. */
Affine camera_pose(const Camera *camera);

/* The unit ray through a point given in fractions of the centred square; 0 0 is its top left. */
Ray camera_ray(const Camera *camera, float x, float y);

/* The reverse: x and y in fractions of the centred square, z the depth. */
Vec3 camera_project(const Camera *camera, Vec3 point);

/* How far along one of its rays the plane through `point` that faces the camera is. */
float camera_reach(const Camera *camera, Ray ray, Vec3 point);
