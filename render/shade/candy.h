/* Candy without noise: the gloss on its skin, a cone's passage through it, and its way out. */
#pragma once

#include "shade/skin.h"
#include "shade/world.h"

#define SCATTER_LEAN 0.26f /* mean cosine between a ray and where its scattered light came from, once refracted */
#define FROST_LEAN 0.667f  /* the same for a white diffuse surface */
#define GLINT_SPREAD 0.02f

/* Fitted to the path tracer. */
#define SCATTER_GAIN 0.45f      /* scattered light is this much of the ambient light... */
#define SCATTER_WALL 0.74f      /* ...and, as it goes mostly forwards, this much of the wall behind the candy */
#define SCATTER_DEPTH 0.84f     /* the share of a run that the light scattered into it has crossed */
#define ENTRY_BEND 0.26f        /* share of the normal's turn across a pixel that widens the cone */
#define SPREAD_ON_WALL 1.08f    /* how much the wall's normal varies under a cone, for each radian of its spread */
#define CRITICAL_SOFTNESS 0.54f /* the same variation, as a change of the cosine near the critical angle */
#define REFLECTED_SPREAD 1.2f   /* and as the spread of what the wall reflects */
#define GUESS_SPREAD 0.04f      /* draft: added, since the far wall is not known */
#define GUESS_DIRECT 0.9f       /* draft: the share of the light that a real shape lets out as a ball would */
#define GUESS_TRAPPED 0.7f      /* draft: what the rest finds, against the ambient light */
#define OUTLINE_BEND 0.2f       /* share of the normal's turn across a pixel that eases Fresnel's rise at an outline */
#define GUESS_DETOUR 0.18f      /* draft: added to the thickness, in radii */

#define NO_BUBBLE v4_of(v3_all(vf(1.0f)), vf(0.0f))
#define BUBBLE_SPREAD 0.2f
#define BUBBLE_RADIUS 0.005f /* a usual one */
#define BUBBLE_DEPTH 1.1f    /* the deepest that can be seen, in radii of the candy */

/* The candy that a cone is in. */
struct Medium {
    V3 flavour;
    Vf row, lock, scattering;
    Vf ior, alpha; /* of its wall, from inside */
    Vf escape;     /* how far scattered light goes, on average, before it is out */
};

struct Exit {
    V3 direction;
    Vf share, spread; /* of the light that leaves */
    Vf inner_spread;  /* of the rest */
};

/* The light that the skin sends back, and its share of what comes through from inside. */
SHADE Layer candy_surface(ShadingRef s, FinishRef f, Spot spot, Skin skin) {
    Vf ior = vf(FINISH(f).colour.w), clear = 1.0f - skin.frost;
    Vf reflectance =
        rough_fresnel(facing_cosine(spot.direction, skin.normal), ior, skin.alpha + OUTLINE_BEND * spot.bend);
    Layer layer;
    layer.light = without_glare(v3_scale(gloss_radiance(s, spot, skin.normal, skin.alpha), reflectance * clear));
    layer.light = v3_mad(layer.light, ambient_radiance(s, skin.normal, FROST_LEAN), skin.frost);
    if (FINISH(f).outside.y > 0.0f) {
        Vf glint = skin.glint * fresnel(vf_max(-v3_dot(spot.direction, skin.facet), vf(GLINT_COSINE)), ior);
        layer.light =
            v3_mad(layer.light, lamps_radiance(s, mirrored(spot.direction, skin.facet), vf(GLINT_SPREAD)), glint);
    }
    layer.pass = v3_scale(skin.tint, (1.0f - reflectance) * clear);
    return layer;
}

/* The width of the cone that goes in. */
SHADE Vf entry_spread(Vf alpha, Vf bend, Vf ior) { return (1.15f - 1.0f / ior) * hypot2(alpha, ENTRY_BEND * bend); }

/* The mean absorption between two columns, for a ray that came in at column `entry`. */
SHADE V3 mean_absorption(ShadingRef s, Medium medium, Vf entry, Vf from, Vf to) {
    Vf middle = vf_lerp(0.5f * (from + to), entry, medium.lock);
    Vf reach = vf_max(0.5f * vf_abs(to - from) * (1.0f - medium.lock), vf(0.25f));
    Vf low = vf_clamp(middle - reach, 0.0f, BAND_LAST - 0.6f), high = vf_clamp(middle + reach, 0.5f, BAND_LAST - 0.1f);
    V3 integral =
        v3_sub(band_lookup(s, medium.row + BAND_INTEGRAL, high), band_lookup(s, medium.row + BAND_INTEGRAL, low));
    return v3_mul(v3_scale(integral, 1.0f / (high - low)), medium.flavour);
}

/* The light that is left of a wandering ray's by the time it finds a way out. */
SHADE V3 escape_transmittance(Medium medium, V3 absorption) {
    V3 loss = v3_mad(v3_all(vf(1.0f)), absorption, medium.escape);
    return v3(1.0f / loss.x, 1.0f / loss.y, 1.0f / loss.z);
}

/* The same for light that was scattered near a column, by a ray that came in at `entry`. */
SHADE V3 wander_transmittance(ShadingRef s, Medium medium, Vf entry, Vf column) {
    return escape_transmittance(
        medium, v3_mul(band_lookup(s, medium.row + BAND_WANDER, vf_lerp(column, entry, medium.lock)), medium.flavour));
}

/* Beer-Lambert over a straight run, and the light that is scattered into it, of which `wandered` has got that far. */
SHADE Layer candy_passage(ShadingRef s, Medium medium, V3 absorption, V3 wandered, V3 direction, Vf run) {
    V3 dimming = v3_exp(v3_scale(absorption, -SCATTER_DEPTH * run));
    Vf unscattered = vf_exp(-medium.scattering * run);
    V3 scattered = v3_mad(v3_scale(v3_uniform(LIGHTING(s).wall), vf(SCATTER_WALL)),
                          ambient_radiance(s, direction, SCATTER_LEAN), vf(SCATTER_GAIN));
    Layer layer;
    layer.light = v3_mul(v3_mul(dimming, wandered), v3_scale(scattered, 1.0f - unscattered));
    layer.pass = v3_scale(v3_exp(v3_scale(absorption, -run)), unscattered);
    return layer;
}

/* A cone meets the rough wall, whose `normal` points out. Near the critical angle only some facets let it through, and
 * x / sqrt(x^2 + alpha^2) is exactly how many under GGX; so total internal reflection sets in softly. */
SHADE Exit candy_exit(Medium medium, V3 direction, V3 normal, Vf spread) {
    Vf cosine = vf_saturate(v3_dot(direction, normal)), critical = vf_sqrt(1.0f - 1.0f / vf_square(medium.ior));
    Vf wall = hypot2(medium.alpha, SPREAD_ON_WALL * spread), width = CRITICAL_SOFTNESS * wall + 0.001f;
    Vf past = cosine - critical, softened = hypot2(past, width);
    Vf leaving = vf_min(critical + 0.5f * (past + softened) + 0.5f * width * (1.0f - past / softened), vf(1.0f));
    Vf out_cosine = vf_max(snell_cosine(leaving, 1.0f / medium.ior), vf(0.02f));
    V3 sideways = v3_unit(v3_mad(direction, normal, -v3_dot(direction, normal)));
    Vf turning = medium.ior * leaving / out_cosine;
    Exit way;
    way.direction = v3_unit(v3_mad(v3_scale(normal, out_cosine), sideways, vf_sqrt(1.0f - out_cosine * out_cosine)));
    way.share = vf_ease(0.5f + 0.5f * past / softened) * (1.0f - fresnel(leaving, 1.0f / medium.ior));
    way.spread =
        hypot2(medium.ior * spread, wall * vf_sqrt(vf_abs((turning - 1.0f) * (medium.ior * leaving - out_cosine))));
    way.inner_spread = hypot2(spread, REFLECTED_SPREAD * wall);
    return way;
}

/* A run's mean absorption with a blob on its way: `ball` is its centre and radius, `flavour` its absorption. */
SHADE V3 blob_absorption(V3 absorption, Vec4 ball, V3 flavour, Vf strength, V3 origin, V3 direction, Vf run) {
    V3 to_centre = v3_scale(v3_sub(v3_uniform(ball), origin), vf(1.0f / ball.w));
    Vf along = v3_dot(to_centre, direction);
    Vf crossed = vf_ease(0.5f + 0.3f * (run * (1.0f / ball.w) - along)) - vf_ease(0.5f - 0.3f * along);
    Vf in_blob = 1.7725f * ball.w * crossed * vf_exp(along * along - v3_dot(to_centre, to_centre));
    return v3_lerp(absorption, flavour, vf_saturate(strength * in_blob / (run + 1e-6f)));
}

/* Where a ray passes a bubble (`ball` is its centre and radius): the offset from the centre in radii, and in w how far
 * along the ray. Start from NO_BUBBLE, and this keeps the bubble that the ray passes nearest. */
SHADE V4 bubble_nearer(V4 nearest, Vec4 ball, Spot spot, V3 direction, float candy_radius) {
    V3 to_centre = v3_sub(v3_uniform(ball), spot.position);
    Vf along = v3_dot(to_centre, direction);
    Vf radius = ball.w + 0.5f * spot.pixel;
    Mask within = v3_dot(to_centre, to_centre) - along * along < radius * radius;
    if (!mask_any(within)) return nearest;
    V3 offset = v3_scale(v3_sub(v3_scale(direction, along), to_centre), 1.0f / radius);
    Mask nearer = mask_and(v3_dot(offset, offset) < vf_min(v3_dot(v3_of(nearest), v3_of(nearest)), vf(1.0f)),
                           mask_and(within, mask_and(along > 0.0f, along < BUBBLE_DEPTH * candy_radius)));
    return v4_of(v3_select(nearer, offset, v3_of(nearest)), vf_select(nearer, along, nearest.w));
}

/* Puts that bubble behind the skin. It is a diverging lens in its middle and a mirror at its rim. */
SHADE Layer bubble_behind(ShadingRef s, Layer skin, Medium medium, V4 passing, Spot spot, V3 direction, Vf column,
                          float candy_radius) {
    if (!mask_any(passing.w > 0.0f)) return skin;
    Vf offset = v3_length(v3_of(passing)), turn = vf_min(1.9f * offset, 5.2f - 5.0f * offset);
    V3 onwards = v3_unit(v3_mad(v3_scale(direction, 1.0f - 0.5f * turn * turn), v3_unit(v3_of(passing)), turn));
    Vf cover = 0.85f * vf_smoothstep(0.0f, 0.5f, offset) * (1.0f - vf_smoothstep(0.7f, 1.0f, offset));
    /* It was widened by half a pixel, and is that much fainter. */
    cover *= vf_square(BUBBLE_RADIUS / (BUBBLE_RADIUS + 0.5f * spot.pixel));
    /* A rough skin blurs a deep bubble away. */
    cover *= (1.0f - vf_smoothstep(0.5f, 1.0f, passing.w * (1.0f / (BUBBLE_DEPTH * candy_radius)))) *
             (1.0f - vf_smoothstep(0.1f, 0.3f, medium.alpha));
    V3 dimming =
        v3_exp(v3_scale(mean_absorption(s, medium, column, column, column), -passing.w - 1.4f * medium.escape));
    V3 light = v3_mul(world_radiance(s, spot.position, onwards, vf(BUBBLE_SPREAD)), dimming);
    Layer layer;
    layer.light = v3_mad(skin.light, v3_mul(skin.pass, light), cover);
    layer.pass = v3_scale(skin.pass, 1.0f - cover);
    return layer;
}

/* The draft rung's run through the candy, with no ray: the candy is taken for the ball that has this normal and is
 * `thickness` deep along the line of sight. `direction` is the refracted one. */
SHADE Vf guess_run(Spot spot, Skin skin, V3 direction, Vf thickness, float candy_radius) {
    Vf diameter = (vf_max(thickness, vf(0.0f)) + GUESS_DETOUR * candy_radius) /
                  hypot2(facing_cosine(spot.direction, skin.normal), vf(0.25f));
    return vf_min(diameter, vf(3.0f * candy_radius)) * -v3_dot(direction, skin.normal);
}

/* Its absorption, for a run that is `travel` in rest units. The candy is taken to be upright. */
SHADE V3 guess_absorption(ShadingRef s, FinishRef f, Medium medium, Skin skin, V3 travel) {
    return mean_absorption(s, medium, skin.column, skin.column, skin.column + travel.y * FINISH(f).bands.y);
}

/* And its view through: a ray leaves a ball at the angle at which it came in. */
SHADE V3 guess_view(ShadingRef s, Medium medium, Spot spot, Skin skin, V3 direction, Vf run, V3 absorption) {
    V3 wandered = wander_transmittance(s, medium, skin.column, skin.column);
    Layer passage = candy_passage(s, medium, absorption, wandered, direction, run);
    V3 far_normal = v3_mad(skin.normal, direction, -2.0f * v3_dot(direction, skin.normal));
    Exit way =
        candy_exit(medium, direction, far_normal, entry_spread(skin.alpha, spot.bend, medium.ior) + GUESS_SPREAD);
    V3 beyond = world_radiance(s, v3_mad(spot.position, direction, run), way.direction, way.spread);
    V3 trapped = v3_mul(v3_scale(v3_uniform(LIGHTING(s).mean), vf(GUESS_TRAPPED)), wandered);
    return v3_add(passage.light, v3_mul(passage.pass, v3_lerp(trapped, beyond, GUESS_DIRECT * way.share)));
}
