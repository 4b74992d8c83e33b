/* Matrices over lanes, and the solver's packed arrays as lanes. */
#pragma once

#include "lanes_maths.h"
#include "physics/squish_inner.h"

/* x, y and z are the columns. */
typedef struct {
    V3 x, y, z;
} M3;

LANES_INLINE M3 m3_splat(const Mat3 *m) { return (M3){v3_splat(m->x), v3_splat(m->y), v3_splat(m->z)}; }
LANES_INLINE M3 m3_scaling(Vf s) { return (M3){v3(s, vf(0), vf(0)), v3(vf(0), s, vf(0)), v3(vf(0), vf(0), s)}; }
LANES_INLINE M3 m3_scale(M3 m, Vf s) { return (M3){v3_scale(m.x, s), v3_scale(m.y, s), v3_scale(m.z, s)}; }
LANES_INLINE M3 m3_sub(M3 a, M3 b) { return (M3){v3_sub(a.x, b.x), v3_sub(a.y, b.y), v3_sub(a.z, b.z)}; }
/* a + b * s */
LANES_INLINE M3 m3_mad(M3 a, M3 b, Vf s) { return (M3){v3_mad(a.x, b.x, s), v3_mad(a.y, b.y, s), v3_mad(a.z, b.z, s)}; }
/* m + a * transpose(b) */
LANES_INLINE M3 m3_add_outer(M3 m, V3 a, V3 b) {
    return (M3){v3_mad(m.x, a, b.x), v3_mad(m.y, a, b.y), v3_mad(m.z, a, b.z)};
}
LANES_INLINE V3 m3_apply(M3 m, V3 v) { return v3_mad(v3_mad(v3_scale(m.x, v.x), m.y, v.y), m.z, v.z); }
LANES_INLINE M3 m3_mul(M3 a, M3 b) { return (M3){m3_apply(a, b.x), m3_apply(a, b.y), m3_apply(a, b.z)}; }
LANES_INLINE M3 m3_transpose(M3 m) {
    return (M3){v3(m.x.x, m.y.x, m.z.x), v3(m.x.y, m.y.y, m.z.y), v3(m.x.z, m.y.z, m.z.z)};
}
LANES_INLINE M3 m3_symmetric(M3 m) { return m3_scale(m3_mad(m, m3_transpose(m), vf(1)), vf(0.5f)); }
LANES_INLINE M3 m3_cofactor(M3 m) { return (M3){v3_cross(m.y, m.z), v3_cross(m.z, m.x), v3_cross(m.x, m.y)}; }
LANES_INLINE Vf m3_determinant(M3 m) { return v3_dot(m.x, v3_cross(m.y, m.z)); }
LANES_INLINE Vf m3_trace(M3 m) { return m.x.x + m.y.y + m.z.z; }
/* Frobenius's */
LANES_INLINE Vf m3_dot(M3 a, M3 b) { return v3_dot(a.x, b.x) + v3_dot(a.y, b.y) + v3_dot(a.z, b.z); }

/* `a`, shortened if it is longer than `length`. */
LANES_INLINE V3 v3_within(V3 a, Vf length) {
    return v3_scale(a, vf_min(length / vf_max(v3_length(a), vf(1e-12f)), vf(1)));
}

/* Some lanes of a pack. Stores leave alone those that are asleep or empty. */
typedef struct {
    int first;
    Mask awake;
} Slice;

LANES_INLINE Slice slice_of(const Pack *pack, int first) { return (Slice){first, vi_load(pack->awake + first)}; }

LANES_INLINE void slice_set(Slice s, float *to, Vf v) {
    vf_store(to + s.first, vf_select(s.awake, v, vf_load(to + s.first)));
}
LANES_INLINE V3 slice_get3(Slice s, const PackedVec3 *p) {
    return v3(vf_load(p->x + s.first), vf_load(p->y + s.first), vf_load(p->z + s.first));
}
LANES_INLINE void slice_set3(Slice s, PackedVec3 *p, V3 v) {
    slice_set(s, p->x, v.x), slice_set(s, p->y, v.y), slice_set(s, p->z, v.z);
}
LANES_INLINE M3 slice_get9(Slice s, const PackedMat3 *m) {
    return (M3){slice_get3(s, &m->x), slice_get3(s, &m->y), slice_get3(s, &m->z)};
}
LANES_INLINE void slice_set9(Slice s, PackedMat3 *to, M3 m) {
    slice_set3(s, &to->x, m.x), slice_set3(s, &to->y, m.y), slice_set3(s, &to->z, m.z);
}

/* Where a cluster's members are now, against where they are at rest. */
typedef struct {
    V3 centre;
    M3 moment; /* the covariance of the two */
    M3 linear; /* the map that fits best */
} Fit;

LANES_INLINE Fit cluster_fit(const SquishMould *mould, const SquishCluster *cluster, const Pack *pack, Slice s) {
    const SquishMember *member = mould->members + cluster->first, *end = member + cluster->count;
    /* Measured from a member, so that rounding does not grow with the distance from the origin. */
    V3 origin = slice_get3(s, &pack->position[member->particle]);
    Fit fit = {0};
    for (; member < end; member++) {
        V3 p = v3_scale(v3_sub(slice_get3(s, &pack->position[member->particle]), origin), vf(member->share));
        fit.centre = v3_add(fit.centre, p);
        fit.moment = m3_add_outer(fit.moment, p, v3_splat(member->offset));
    }
    fit.centre = v3_add(fit.centre, origin);
    fit.linear = m3_mul(fit.moment, m3_splat(&cluster->unspread));
    return fit;
}

LANES_INLINE M3 rotation_matrix(V3 v, Vf w) {
    V3 twice = v3_add(v, v), own = v3_mul(twice, v), turn = v3_scale(twice, w);
    Vf xy = twice.x * v.y, yz = twice.y * v.z, zx = twice.z * v.x;
    return (M3){v3(1.0f - own.y - own.z, xy + turn.z, zx - turn.y), v3(xy - turn.z, 1.0f - own.z - own.x, yz + turn.x),
                v3(zx + turn.y, yz - turn.x, 1.0f - own.x - own.y)};
}
