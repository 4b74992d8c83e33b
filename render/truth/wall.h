/* Paths at a rough wall of candy. One would find the brightest lamp from there so seldom that the picture would be all
 * noise, so it also aims a ray at that lamp. Each function leaves the lanes that are not among `which` as they are. */
#pragma once

#include "truth/paths.h"

enum { FACET_TRIES = 8 };

static const float MIRROR_ALPHA = 0.005f; /* a smoother wall's density is lost in rounding, so no path aims from it */
static const float AIMING_ALPHA = 0.2f;   /* at a smoother wall, a scattered path does better with the broad lamps */
static const float FAINT_LIGHT = 0.1f;    /* an aimed ray that could bring less is traced only now and then */

typedef struct {
    V3 normal; /* against the path */
    Vf alpha;
    Vf least_reflections;
    float ratio; /* of the far side's index to this side's */
    bool from_inside;
} Wall;

SHADE Mask is_behind(const Wall *wall, V3 direction) { return v3_dot(direction, wall->normal) < 0.0f; }

/* Reflects or refracts at a random facet. A direction that would end on the wrong side of the surface is drawn again,
 * which stands for the further bounces between facets and loses no light. Returns the number of draws. */
SHADE_CALL Vf meet_wall(Paths *p, Mask which, const Wall *wall) {
    Draws draws = draws_apart(&p->draws);
    const V3 direction = p->direction;
    Vf count = vf(0);
    for (int attempt = 0; attempt <= FACET_TRIES && mask_any(which); attempt++) {
        const V3 facet =
            attempt < FACET_TRIES ? sample_facet(&draws, direction, wall->normal, wall->alpha) : wall->normal;
        const Vf reflectance = exact_fresnel(-v3_dot(direction, facet), wall->ratio);
        const Vf chance = vf_max(reflectance, wall->least_reflections);
        const Mask through = draw_unit(&draws) >= chance;
        const V3 onwards =
            v3_unit(v3_select(through, refracted(direction, facet, vf(wall->ratio)), mirrored(direction, facet)));
        const Mask done = attempt < FACET_TRIES ? which & (is_behind(wall, onwards) == through) : which;
        const Vf gain = vf_select(through, 1.0f - reflectance, reflectance) / vf_select(through, 1.0f - chance, chance);
        p->weight = v3_scale(p->weight, vf_select(done, gain, vf(1)));
        p->direction = v3_select(done, onwards, p->direction);
        count = vf_select(done, vf((float)attempt + 1), count);
        which &= ~done;
    }
    return count;
}

/* Returns those that go through. */
SHADE Mask cross_wall(Paths *p, Mask which, const Wall *wall) {
    meet_wall(p, which, wall);
    return which & is_behind(wall, p->direction);
}

/* The density, by solid angle, with which the first draw sends light from `direction` to `onwards`. */
SHADE_CALL Vf wall_density(const Wall *wall, V3 direction, V3 onwards) {
    const Mask through = is_behind(wall, onwards);
    /* By Snell's law, or the mirror's, the facet lies along this. */
    const V3 bend = v3_mad(direction, onwards, vf_select(through, vf(-wall->ratio), vf(-1)));
    const V3 facet = v3_scale(v3_unit(bend), vf_select(through, vf(wall->ratio > 1 ? 1 : -1), vf(-1)));
    const Vf in = -v3_dot(direction, facet), out = -v3_dot(onwards, facet),
             reflectance = exact_fresnel(in, wall->ratio);
    const Vf passed = in * out * square_f(wall->ratio) / (v3_dot(bend, bend) + 1e-12f) * (1.0f - reflectance);
    const Mask possible = (in > 0.0f) & (out > 0.0f) & ~is_behind(wall, facet);
    return facet_density(direction, facet, wall->normal, wall->alpha) *
           vf_select(through, vf_select(possible, passed, vf(0)), 0.25f * reflectance);
}

/* Scenery hides no lamp from an aimed ray, but does from other scenery. */
SHADE Mask may_aim(const Paths *p) { return paths_are(p, PATH_WANTS_LAMPS) & ~paths_are(p, PATH_ON_SCENERY); }

SHADE LampSample aim_at_brightest(const Paths *p, Draws *draws) {
    const int lamp = p->wave->truth->brightest;
    return sample_lamp(draws, p->shading, vi(lamp), beam_share(p->shading, lamp, p->origin));
}

/* `response` is the path's weight times its density towards the lamp. */
SHADE void see_aimed(const Paths *p, Mask which, Draws *draws, LampSample lamp, V3 response) {
    const V3 light = v3_mul(response, lamp.irradiance);
    const Vf chance = vf_min(v3_largest(light) * (1 / FAINT_LIGHT), vf(1)), y = p->origin.y;
    const Vf lifted = vf_select(y > -PRESSED_DEEPEST, vf_max(y, vf(PRESSED_CLEARANCE)), y);
    paths_probe(p, which & (draw_unit(draws) < chance), v3(p->origin.x, lifted, p->origin.z), lamp.direction,
                v3_scale(light, 1.0f / chance));
}

/* The share of the lamp's light that is the aimed ray's to bring; the path's own ray brings the rest. Each does better
 * where its directions are the denser (Veach's power heuristic). A scattered path's own sees only a broad lamp. */
SHADE Vf aimed_share(const Paths *p, Vf density) {
    const float solid_angle = p->shading->lighting.lamps[p->wave->truth->brightest].direction.w;
    return vf_select(paths_are(p, PATH_SCATTERED), vf(1), 1.0f / (1.0f + vf_square(density * solid_angle)));
}

/* As cross_wall, for a body's outer wall. */
SHADE_CALL Mask cross_skin(Paths *p, Mask which, const Wall *wall) {
    Draws draws = draws_apart(&p->draws);
    const V3 direction = p->direction, weight = p->weight;
    /* Drawing again makes each good direction likelier, by the mean number of draws. */
    const Vf count = meet_wall(p, which, wall);
    const Mask through = is_behind(wall, p->direction), outer_side = vi(wall->from_inside ? -1 : 0);
    const Vf least_alpha = vf_select(paths_are(p, PATH_SCATTERED), vf(AIMING_ALPHA), vf(MIRROR_ALPHA));
    const Mask aiming = which & may_aim(p) & (wall->alpha >= least_alpha);
    if (mask_any(aiming)) {
        const LampSample lamp = aim_at_brightest(p, &draws);
        const Vf density = wall_density(wall, direction, lamp.direction);
        see_aimed(p, aiming & (is_behind(wall, lamp.direction) == outer_side), &draws, lamp,
                  v3_scale(weight, count * density * aimed_share(p, density)));
        p->aimed = vf_select(aiming & (through == outer_side),
                             aimed_share(p, wall_density(wall, direction, p->direction)), p->aimed);
    }
    return which & through;
}

/* Sugar or paint. */
SHADE void meet_diffuser(Paths *p, Mask which, V3 normal) {
    Draws draws = draws_apart(&p->draws);
    if (!mask_any(which)) return;
    p->direction = v3_select(which, sample_diffuse(&draws, normal), p->direction);
    p->flags |= which & PATH_SCATTERED;
    const Mask aiming = which & may_aim(p);
    const LampSample lamp = aim_at_brightest(p, &draws);
    see_aimed(p, aiming, &draws, lamp, v3_scale(p->weight, vf_max(v3_dot(normal, lamp.direction), vf(0)) * (1 / PI)));
    p->aimed = vf_select(aiming, vf(1), p->aimed);
}
