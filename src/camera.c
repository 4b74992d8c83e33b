#include "camera.h"

static const float LOWEST_ELEVATION = 2, HIGHEST_ELEVATION = 88; /* degrees */

Camera camera_orbit(Camera camera, Orbit orbit) {
    camera.azimuth += radians(orbit.yaw);
    camera.elevation =
        clamp_f(camera.elevation + radians(orbit.pitch), radians(LOWEST_ELEVATION), radians(HIGHEST_ELEVATION));
    camera.spread /= orbit.zoom;
    /* Stop down as the lens gets longer, so that the blur keeps its size in the picture. */
    camera.lens_radius /= max_f(orbit.zoom, 1);
    return camera;
}

Affine camera_pose(const Camera *camera) {
    Vec3 back = vec3_heading(camera->azimuth, camera->elevation), right = mat3_yaw(camera->azimuth).x;
    return (Affine){{right, vec3_cross(back, right), back}, vec3_mad(camera->target, back, camera->distance)};
}

Ray camera_ray(const Camera *camera, float x, float y) {
    Affine pose = camera_pose(camera);
    Vec3 through = vec3((2 * x - 1) * camera->spread, (1 - 2 * y) * camera->spread, -1);
    return (Ray){pose.origin, vec3_unit(mat3_apply(pose.linear, through))};
}

Vec3 camera_project(const Camera *camera, Vec3 point) {
    Vec3 view = affine_apply(affine_inverse(camera_pose(camera)), point);
    float scale = 0.5f / (camera->spread * -view.z);
    return vec3(0.5f + view.x * scale, 0.5f - view.y * scale, -view.z);
}

float camera_reach(const Camera *camera, Ray ray, Vec3 point) {
    Vec3 back = camera_pose(camera).linear.z;
    return vec3_dot(vec3_sub(point, ray.origin), back) / vec3_dot(ray.direction, back);
}
