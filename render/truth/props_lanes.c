/* Paths from the camera, where they meet the set. */
#include "truth/paths.h"

#include "shade/metal.h"
#include "shade/pattern.h"
#include "shade/prop.h"

static const float ROUGH_ALPHA = 0.02f; /* a prop's gloss this rough finds the lamps by aiming at them */
static const float WIDE_ALPHA = 0.25f;  /* and one this rough scatters a path, even straight from the camera */
static const float OFF_SURFACE = 1e-4f;

static Vec3 caustic_near(const Truth *truth, Vec3 position, float x, float z) {
    for (int map = 0; map < CAUSTIC_MAPS; map++) {
        const int texel = caustic_texel(truth, map, position, x, z);
        if (texel < 0) continue;
        const int64_t *counts = truth->caustics[map][caustic_layer(position)][texel];
        return vec3_scale(vec3((float)counts[0], (float)counts[1], (float)counts[2]),
                          truth->caustic_unit / square_f(caustic_width(map)));
    }
    return vec3_all(0);
}

/* A random texel nearby, which on average is a bilinear lookup. */
static V3 caustic_at(Paths *p, Mask which) {
    const DrawnPair aside = draw_pair(&p->draws);
    Vec4 rows[LANES] = {0};
    for (unsigned lanes = mask_bits(which); lanes; lanes &= lanes - 1) {
        const int i = __builtin_ctz(lanes);
        rows[i] = vec4_of(caustic_near(p->wave->truth, v3_lane(p->origin, i), aside.x[i], aside.y[i]), 0);
    }
    return v3_of(v4_load_rows(rows));
}

static V3 gloss_reflectance(const Contacts *contacts, Vf cosine) {
    return contacts->material->kind == MATERIAL_METAL ? metal_reflectance(contacts->finish, cosine)
                                                      : v3_all(exact_fresnel(cosine, contacts->material->ior));
}

/* One ray to a lamp serves the diffuse colour and, if `alpha` is not 0, the gloss. */
static void light_prop(Paths *p, const Contacts *contacts, V3 normal, V3 diffuse, float alpha) {
    paths_see(p, v3_mul(diffuse, caustic_at(p, paths_are(p, PATH_ALIVE) & (normal.y > 0.0f))));
    const LampSample lamp = sample_lamps(&p->draws, p->shading, p->origin, normal);
    const Vf cosine = v3_dot(normal, lamp.direction);
    V3 response = v3_scale(diffuse, cosine);
    if (alpha > 0) {
        const Vf at_facet = 0.5f * v3_length(v3_sub(lamp.direction, p->direction));
        const Vf density = reflection_density(p->direction, lamp.direction, normal, vf(alpha));
        response = v3_mad(response, gloss_reflectance(contacts, at_facet),
                          vf_select(paths_are(p, PATH_WANTS_LAMPS), density, vf(0)));
    }
    paths_probe(p, cosine > 0.0f, p->origin, lamp.direction, v3_mul(p->weight, v3_mul(response, lamp.irradiance)));
}

static void meet_glass(Paths *p, const Contacts *contacts) {
    const V3 facet =
        sample_facet(&p->draws, p->direction, contacts->normal, vf(square_f(contacts->material->roughness)));
    const Vf cosine = vf_max(-v3_dot(p->direction, facet), vf(1e-4f));
    const Mask reflected = draw_unit(&p->draws) < glass_reflectance(contacts->finish, cosine);
    p->direction = v3_select(reflected, mirrored(p->direction, facet), p->direction);
    p->weight = v3_select(reflected, p->weight, v3_mul(p->weight, glass_tint(contacts->finish, cosine)));
    p->origin = v3_mad(contacts->position, p->direction, vf(OFF_SURFACE));
}

static void meet_glossy(Paths *p, const Contacts *contacts) {
    const float alpha = square_f(contacts->material->roughness);
    const bool metal = contacts->material->kind == MATERIAL_METAL, aimed = alpha >= ROUGH_ALPHA;
    const V3 normal = contacts->normal, facet = sample_facet(&p->draws, p->direction, normal, vf(alpha));
    /* A reflection that points into the surface meets it again: a coat lets it in, and a metal turns it back. */
    const V3 reflection = mirrored(p->direction, facet),
             gloss = gloss_reflectance(contacts, -v3_dot(p->direction, facet));
    const Vf below = vf_min(v3_dot(reflection, normal), vf(0));
    const Vf glossy = metal ? vf(1) : vf_select(below < 0.0f, vf(0), gloss.x);
    p->origin = v3_mad(contacts->position, normal, vf(OFF_SURFACE));
    const V3 diffuse = v3_scale(prop_albedo(contacts->finish, p->origin, vf(0)), 1.0f - glossy);
    /* Lamp light that gloss throws on a diffuse surface is left out: it is under 1% of the light, and all noise. */
    light_prop(p, contacts, normal, v3_scale(diffuse, vf(1 / PI)), aimed ? alpha : 0);
    /* A first reflection is tried more often than it happens, or the lamps that it finds through candy are fireflies.
     */
    const Mask first = p->events == 0;
    const Vf chance = vf_select(first, vf_sqrt(glossy), glossy);
    const Mask reflected = draw_unit(&p->draws) < chance;
    p->weight = v3_mul(p->weight, v3_select(reflected, metal ? gloss : v3_all(glossy / chance),
                                            v3_scale(diffuse, 1.0f / (1.0f - chance))));
    p->direction = v3_select(reflected, v3_mad(reflection, normal, -2.0f * below), sample_diffuse(&p->draws, normal));
    paths_mark(p, PATH_WANTS_LAMPS, reflected & paths_are(p, PATH_WANTS_LAMPS));
    paths_mark(p, PATH_SEES_LAMPS, aimed ? vi(0) : paths_are(p, PATH_WANTS_LAMPS));
    p->flags |= reflected & (vf_select(first, vf(WIDE_ALPHA), vf(ROUGH_ALPHA)) <= alpha) & PATH_SCATTERED;
}

static void meet_matte(Paths *p, const Contacts *contacts) {
    const Spot spot = {contacts->position, contacts->normal, contacts->rest, .direction = p->direction};
    const Facing facing = matte_facing(p->shading, contacts->finish, spot);
    paths_see(p, v3_scale(v3_splat(contacts->material->glow), contacts->cut));
    p->weight = v3_mul(p->weight, v3_scale(facing.albedo, 1.0f - contacts->cut));
    p->origin = v3_mad(contacts->position, contacts->normal, vf(OFF_SURFACE));
    light_prop(p, contacts, facing.normal, v3_all(vf(1 / PI)), 0);
    p->direction = sample_diffuse(&p->draws, contacts->normal);
    p->flags &= ~(PATH_SEES_LAMPS | PATH_WANTS_LAMPS);
}

void LANES_NAME(truth_meet_prop)(Paths *p, const Contacts *contacts) {
    if (contacts->material->kind == MATERIAL_GLASS)
        meet_glass(p, contacts);
    else if (contacts->material->kind == MATERIAL_MATTE)
        meet_matte(p, contacts);
    else
        meet_glossy(p, contacts);
}
