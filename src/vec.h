/* Vectors, matrices and rotations, passed by value. Right-handed, y up. */
#pragma once

#include <stdbool.h>

#include "maths.h"

typedef struct {
    float x, y, z;
} Vec3;

typedef struct {
    float x, y, z, w;
} Vec4;

/* x, y and z are the columns: where the three axes go. */
typedef struct {
    Vec3 x, y, z;
} Mat3;

typedef struct {
    Mat3 linear;
    Vec3 origin;
} Affine;

typedef struct {
    Vec3 v;
    float w;
} Quat;

typedef struct {
    Vec3 low, high;
} Box;

static inline Vec3 vec3(float x, float y, float z) { return (Vec3){x, y, z}; }
static inline Vec3 vec3_all(float s) { return vec3(s, s, s); }
static inline Vec4 vec4_of(Vec3 v, float w) { return (Vec4){v.x, v.y, v.z, w}; }
static inline Vec3 vec3_of(Vec4 v) { return vec3(v.x, v.y, v.z); }
static inline Vec3 vec3_add(Vec3 a, Vec3 b) { return vec3(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline Vec3 vec3_sub(Vec3 a, Vec3 b) { return vec3(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline Vec3 vec3_mul(Vec3 a, Vec3 b) { return vec3(a.x * b.x, a.y * b.y, a.z * b.z); }
static inline Vec3 vec3_scale(Vec3 a, float s) { return vec3(a.x * s, a.y * s, a.z * s); }
static inline Vec3 vec3_neg(Vec3 a) { return vec3(-a.x, -a.y, -a.z); }
/* a + b * s */
static inline Vec3 vec3_mad(Vec3 a, Vec3 b, float s) { return vec3_add(a, vec3_scale(b, s)); }
static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, float t) { return vec3_mad(a, vec3_sub(b, a), t); }
static inline Vec3 vec3_min(Vec3 a, Vec3 b) { return vec3(min_f(a.x, b.x), min_f(a.y, b.y), min_f(a.z, b.z)); }
static inline Vec3 vec3_max(Vec3 a, Vec3 b) { return vec3(max_f(a.x, b.x), max_f(a.y, b.y), max_f(a.z, b.z)); }
static inline float vec3_largest(Vec3 a) { return max_f(a.x, max_f(a.y, a.z)); }
static inline float vec3_axis(Vec3 a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }
static inline float vec3_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float vec3_length(Vec3 a) { return sqrtf(vec3_dot(a, a)); }
static inline float vec3_distance(Vec3 a, Vec3 b) { return vec3_length(vec3_sub(a, b)); }
static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline Vec3 vec3_level(Vec3 a) { return vec3(a.x, 0, a.z); }
/* The zero vector stays zero. */
static inline Vec3 vec3_unit(Vec3 a) { return vec3_scale(a, 1 / sqrtf(max_f(vec3_dot(a, a), 1e-30f))); }

/* `a`, shortened if it is longer than `length`. */
static inline Vec3 vec3_within(Vec3 a, float length) {
    return vec3_scale(a, min_f(length / max_f(vec3_length(a), 1e-9f), 1));
}

static inline bool vec3_equals(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static inline Mat3 mat3_scaling(float s) { return (Mat3){{s, 0, 0}, {0, s, 0}, {0, 0, s}}; }
static inline Mat3 mat3_identity(void) { return mat3_scaling(1); }
/* Adds the outer product of a column and a row. */
static inline Mat3 mat3_add_outer(Mat3 m, Vec3 column, Vec3 row) {
    return (Mat3){vec3_mad(m.x, column, row.x), vec3_mad(m.y, column, row.y), vec3_mad(m.z, column, row.z)};
}
/* Longer by this factor along a unit axis, and as much thinner across it as keeps the volume. */
static inline Mat3 mat3_stretching(Vec3 axis, float length) {
    float wide = 1 / sqrtf(length), extra = length - wide;
    Mat3 plain = mat3_scaling(wide);
    return mat3_add_outer(plain, axis, vec3_scale(axis, extra));
}
static inline Mat3 mat3_scale(Mat3 m, float s) {
    return (Mat3){vec3_scale(m.x, s), vec3_scale(m.y, s), vec3_scale(m.z, s)};
}
static inline Vec3 mat3_apply(Mat3 m, Vec3 v) { return vec3_mad(vec3_mad(vec3_scale(m.x, v.x), m.y, v.y), m.z, v.z); }
static inline Mat3 mat3_mul(Mat3 a, Mat3 b) {
    return (Mat3){mat3_apply(a, b.x), mat3_apply(a, b.y), mat3_apply(a, b.z)};
}
static inline Mat3 mat3_transpose(Mat3 m) {
    return (Mat3){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}
static inline float mat3_determinant(Mat3 m) { return vec3_dot(m.x, vec3_cross(m.y, m.z)); }
/* Carries normals as `m` carries points. */
static inline Mat3 mat3_cofactor(Mat3 m) {
    return (Mat3){vec3_cross(m.y, m.z), vec3_cross(m.z, m.x), vec3_cross(m.x, m.y)};
}
static inline Mat3 mat3_inverse(Mat3 m) {
    return mat3_scale(mat3_transpose(mat3_cofactor(m)), 1 / mat3_determinant(m));
}
/* A rotation whose z column is the unit vector `z` (Duff et al. 2017). */
static inline Mat3 mat3_around(Vec3 z) {
    float sign = z.z < 0 ? -1.0f : 1.0f, a = -1 / (sign + z.z), b = z.x * z.y * a;
    return (Mat3){{1 + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
}

static inline Affine affine_identity(void) { return (Affine){.linear = mat3_identity()}; }
static inline Affine affine_translation(Vec3 by) { return (Affine){mat3_identity(), by}; }
static inline Vec3 affine_apply(Affine a, Vec3 p) { return vec3_add(mat3_apply(a.linear, p), a.origin); }
/* `b` first, then `a`. */
static inline Affine affine_mul(Affine a, Affine b) {
    return (Affine){mat3_mul(a.linear, b.linear), affine_apply(a, b.origin)};
}
static inline Affine affine_inverse(Affine a) {
    Mat3 inverse = mat3_inverse(a.linear);
    return (Affine){inverse, vec3_neg(mat3_apply(inverse, a.origin))};
}
static inline bool affine_equals(Affine a, Affine b) {
    return vec3_equals(a.linear.x, b.linear.x) && vec3_equals(a.linear.y, b.linear.y) &&
           vec3_equals(a.linear.z, b.linear.z) && vec3_equals(a.origin, b.origin);
}
static inline Affine affine_lerp(Affine a, Affine b, float t) {
    Mat3 m = a.linear, n = b.linear;
    return (Affine){{vec3_lerp(m.x, n.x, t), vec3_lerp(m.y, n.y, t), vec3_lerp(m.z, n.z, t)},
                    vec3_lerp(a.origin, b.origin, t)};
}

static inline Quat quat_identity(void) { return (Quat){.w = 1}; }
static inline Quat quat_about(Vec3 unit_axis, float angle) {
    return (Quat){vec3_scale(unit_axis, sin_f(angle / 2)), cos_f(angle / 2)};
}
/* `b` first, then `a`. */
static inline Quat quat_mul(Quat a, Quat b) {
    return (Quat){vec3_mad(vec3_mad(vec3_cross(a.v, b.v), b.v, a.w), a.v, b.w), a.w * b.w - vec3_dot(a.v, b.v)};
}
static inline Quat quat_unit(Quat q) {
    float scale = 1 / sqrtf(vec3_dot(q.v, q.v) + q.w * q.w);
    return (Quat){vec3_scale(q.v, scale), q.w * scale};
}
static inline Vec3 quat_apply(Quat q, Vec3 v) {
    return vec3_mad(v, vec3_cross(q.v, vec3_mad(vec3_cross(q.v, v), v, q.w)), 2);
}
static inline Quat quat_inverse(Quat q) { return (Quat){vec3_neg(q.v), q.w}; }
/* The shorter turn from one to the other, as its axis times twice the sine of half its angle: about the angle. */
static inline Vec3 quat_arc(Quat from, Quat to) {
    Quat turn = quat_mul(to, quat_inverse(from));
    return vec3_scale(turn.v, turn.w < 0 ? -2.0f : 2.0f);
}
static inline Mat3 quat_matrix(Quat q) {
    return (Mat3){quat_apply(q, vec3(1, 0, 0)), quat_apply(q, vec3(0, 1, 0)), quat_apply(q, vec3(0, 0, 1))};
}
/* Turns +z towards +x. */
static inline Mat3 mat3_yaw(float angle) {
    float s = sin_f(angle), c = cos_f(angle);
    return (Mat3){{c, 0, -s}, {0, 1, 0}, {s, 0, c}};
}
/* The unit vector at an azimuth (from +z towards +x) and an elevation, in radians. */
static inline Vec3 vec3_heading(float azimuth, float elevation) {
    return vec3(sin_f(azimuth) * cos_f(elevation), sin_f(elevation), cos_f(azimuth) * cos_f(elevation));
}

static inline Box box_empty(void) { return (Box){vec3_all(1e30f), vec3_all(-1e30f)}; }
static inline Box box_with(Box box, Vec3 p) { return (Box){vec3_min(box.low, p), vec3_max(box.high, p)}; }
static inline Box box_union(Box a, Box b) { return (Box){vec3_min(a.low, b.low), vec3_max(a.high, b.high)}; }
static inline Vec3 box_centre(Box box) { return vec3_scale(vec3_add(box.low, box.high), 0.5f); }
static inline Vec3 box_size(Box box) { return vec3_sub(box.high, box.low); }
