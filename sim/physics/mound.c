#include "physics/mound.h"

/* In the plane through the axis: x is outward. */
static MoundGap body_gap(const Mound *mound, float out, float up) {
    Vec3 from_brink = vec3(out - mound->top_radius, up, 0);
    if (from_brink.x <= 0 && up >= 0) return (MoundGap){{0, 1, 0}, up};
    Vec3 down = vec3_unit(vec3(mound->foot_radius - mound->top_radius, -mound->height, 0));
    Vec3 side = vec3(-down.y, down.x, 0);
    if (from_brink.x > 0 && vec3_dot(from_brink, down) < 0)
        return (MoundGap){vec3_unit(from_brink), vec3_length(from_brink)};
    float from_side = vec3_dot(from_brink, side);
    return from_side > up ? (MoundGap){side, from_side} : (MoundGap){{0, 1, 0}, up};
}

static MoundGap revolved(MoundGap gap, Vec3 outward) {
    return (MoundGap){{outward.x * gap.normal.x, gap.normal.y, outward.z * gap.normal.x}, gap.distance};
}

void mound_gaps(const Mound *mound, Vec3 point, MoundGap gaps[MOUND_PARTS]) {
    Vec3 level = vec3_level(point), outward = vec3_unit(level);
    float out = vec3_length(level);
    Vec3 from_ridge = vec3(out - mound->ridge_circle, point.y - mound->ridge_height + mound->ridge_radius, 0);
    MoundGap ridge = {vec3_unit(from_ridge), vec3_length(from_ridge) - mound->ridge_radius};
    gaps[MOUND_BODY] = revolved(body_gap(mound, out, point.y), outward);
    gaps[MOUND_RIDGE] = revolved(ridge, outward);
    gaps[MOUND_FLOOR] = (MoundGap){{0, 1, 0}, point.y + mound->height};
    gaps[MOUND_WALL] = (MoundGap){vec3_neg(outward), mound->wall_radius - out};
}

float mound_height(const Mound *mound, Vec3 point) {
    float beyond = vec3_length(vec3_level(point)) - mound->top_radius;
    return -mound->height * saturate_f(beyond / (mound->foot_radius - mound->top_radius));
}
