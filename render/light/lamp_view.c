#include "light/lamp_view.h"

enum { LAMP_TRIANGLES = 1 << 20 };

static const float LAMP_DISTANCE = 128; /* the raster needs an eye, and from here the rays are all but parallel */

LampView *lamp_view_create(Arena *arena) {
    LampView *view = ARENA_NEW(arena, LampView, 1);
    if (view) raster_reserve(&view->raster, arena, RASTER_LAMP, LAMP_TRIANGLES);
    return view;
}

void lamp_view_aim(LampView *view, const Scene *scene, Vec3 towards, float width, float most_radius, Isa isa) {
    view->towards = towards, view->spacing = width / LAMP_VIEW_SIDE, view->raster.most_radius = most_radius;
    const float angle = view->spacing / LAMP_DISTANCE;
    const Vec3 eye = vec3_scale(towards, LAMP_DISTANCE), corner = {-width / 2, 0, -width / 2};
    const Affine from_screen = {{{angle, 0, 0}, {0, 0, angle}, vec3_scale(vec3_sub(corner, eye), 1 / LAMP_DISTANCE)},
                                eye};
    const View picture = {.from_screen = from_screen,
                          .to_screen = affine_inverse(from_screen),
                          .axes = mat3_around(towards),
                          .pixel_angle = angle,
                          .distance = LAMP_DISTANCE,
                          .width = LAMP_VIEW_SIDE,
                          .height = LAMP_VIEW_SIDE};
    raster_prepare(&view->raster, scene, &picture, true, isa, 1);
}
