/* Random directions, and their densities. */
#pragma once

#include "shade/optics.h"
#include "truth/draws.h"

typedef struct {
    V3 x, y, z;
} Axes;

/* As mat3_around. */
SHADE Axes axes_around(V3 z) {
    const Vf sign = vf_select(z.z < 0.0f, vf(-1), vf(1)), a = -1.0f / (sign + z.z), b = z.x * z.y * a;
    return (Axes){{1.0f + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
}

SHADE V3 from_axes(Axes axes, V3 v) { return v3_mad(v3_mad(v3_scale(axes.x, v.x), axes.y, v.y), axes.z, v.z); }
SHADE V3 to_axes(Axes axes, V3 v) { return v3(v3_dot(axes.x, v), v3_dot(axes.y, v), v3_dot(axes.z, v)); }

SHADE Vf exact_fresnel(Vf cosine, float ratio) { return fresnel(vf_max(cosine, vf(1e-4f)), vf(ratio)); }

SHADE Vf other_leg(Vf leg) { return vf_sqrt(vf_max(1.0f - leg * leg, vf(0))); }

/* The unit vector with this z, `turns` of the way round that axis. */
SHADE V3 on_sphere(Vf z, Vf turns) {
    const Vf radius = other_leg(z), angle = 2 * PI * turns;
    return v3(radius * vf_sin(angle), radius * vf_sin(angle + PI / 2), z);
}

/* About z, by the cosine. Its x and y are then uniform in the unit disc. */
SHADE V3 sample_dome(Draws *draws) {
    const DrawnPair pair = draw_pair(draws);
    return on_sphere(vf_sqrt(1.0f - pair.x), pair.y);
}

/* Uniform in the unit disc, with z = 0. */
SHADE V3 sample_disc(Draws *draws) {
    const V3 dome = sample_dome(draws);
    return v3(dome.x, dome.y, vf(0));
}

SHADE_CALL V3 sample_diffuse(Draws *draws, V3 normal) { return from_axes(axes_around(normal), sample_dome(draws)); }

/* A GGX facet as the ray would meet it (Dupuy and Benyoub 2023: a spherical cap in the stretched space). */
SHADE_CALL V3 sample_facet(Draws *draws, V3 direction, V3 normal, Vf alpha) {
    const Axes axes = axes_around(normal);
    const V3 stretch = {alpha, alpha, vf(1)}, view = v3_unit(v3_mul(to_axes(axes, v3_neg(direction)), stretch));
    const DrawnPair pair = draw_pair(draws);
    const V3 facet = v3_mul(v3_add(on_sphere(1.0f - pair.x * (1.0f + view.z), pair.y), view), stretch);
    return from_axes(axes, v3_unit(v3(facet.x, facet.y, vf_max(facet.z, vf(1e-6f)))));
}

/* The density, by solid angle, with which sample_facet gives `facet`, over the cosine at which the ray meets that. */
SHADE Vf facet_density(V3 direction, V3 facet, V3 normal, Vf alpha) {
    const Vf view = -v3_dot(direction, normal), a2 = alpha * alpha, facet2 = vf_square(v3_dot(facet, normal));
    const Vf distribution = a2 / (PI * vf_square(facet2 * a2 + vf_max(1.0f - facet2, vf(0))) + 1e-20f);
    return 2.0f * distribution / (view + vf_sqrt(a2 + (1.0f - a2) * view * view));
}

/* That with which it reflects `direction` into `onwards`. */
SHADE Vf reflection_density(V3 direction, V3 onwards, V3 normal, Vf alpha) {
    return 0.25f * facet_density(direction, v3_unit(v3_sub(onwards, direction)), normal, alpha);
}

/* Henyey and Greenstein. */
SHADE V3 sample_scatter(Draws *draws, V3 direction, Vf g) {
    const DrawnPair pair = draw_pair(draws);
    const Vf even = 2.0f * pair.x - 1.0f;
    const Vf skewed = (1.0f + g * g - vf_square((1.0f - g * g) / (1.0f + g * even))) / (2.0f * g);
    return v3_unit(from_axes(axes_around(direction), on_sphere(vf_select(vf_abs(g) < 1e-3f, even, skewed), pair.y)));
}
