/* The radiance that a cone of rays finds away from all candy. `spread` is the cone's GGX width in radians: lamps are
 * blurred by it in closed form, so one ray stands for a rough lobe without noise. */
#pragma once

#include "shade/optics.h"

#define LAMP_FADE 0.2f       /* share of each half width over which a lamp fades */
#define LAMP_BAR_DEPTH 0.75f /* share of the radiance that a window bar takes */
#define HORIZON_BLUR 4.0f    /* the width over which a cone goes under the horizon, in spreads */
#define GROUND_DIP 0.082f    /* a wide cone meets the floor sooner than its axis: radians for each of its spread */
#define GROUND_SOFT 0.033f   /* one that is this wide there sees only the blurred picture of it */
#define RIM_HEIGHT 0.723f    /* the share of a rim's height at which cones meet it... */
#define RIM_FROM 1.03f       /* ...if they would land this many of its radii out... */
#define RIM_FADE 0.09f       /* ...to this many more */
#define GLAZE_HEAD_ON 0.012f /* the floor's glaze mirrors this much, by Schlick's approximation... */
#define GLAZE_SLANT 0.4f     /* ...and, being rough, only up to this much more... */
#define GLAZE_SPREAD 0.07f   /* ...in a cone at least this wide */
#define GLOSS_SPREAD 2.35f   /* of a reflection, in GGX alphas */
#define GLOSS_ROUGH 4.84f    /* and more for each alpha, as a wide lobe has a long tail */
#define GLARE_LIMIT 7.0f
#define HALF_WHITE 0.5f       /* a gloss this bright looks about half as white as one can */
#define GLOSS_BEND 0.5f       /* share of the normal's turn across a pixel that widens a reflection */
#define LOBE_CORE 0.895f      /* a GGX lobe as a compact core of this weight... */
#define LOBE_CORE_WIDTH 1.86f /* ...and half width, in spreads... */
#define LOBE_TAIL_WIDTH 3.56f /* ...plus a tail with this width that falls with the fourth power */
#define LOBE_WIDE 0.548f      /* or with this width, once the core is gone */

SHADE V3 backdrop_radiance(ShadingRef s, V3 direction) {
    Vf chord2 = 2.0f - 2.0f * v3_dot(direction, v3_uniform(LIGHTING(s).glow_direction));
    V3 wall = v3_lerp(v3_uniform(LIGHTING(s).wall), v3_uniform(LIGHTING(s).glow), vf_exp(-chord2 * LIGHTING(s).glow.w));
    Vf lit = vf_smoothstep(0.0f, 0.8f, v3_dot(direction, v3_uniform(LIGHTING(s).lit_direction)));
    wall = v3_scale(wall, vf_lerp(vf(LIGHTING(s).wall.w), vf(1.0f), lit));
    return v3_lerp(wall, v3_uniform(LIGHTING(s).sky),
                   vf_smoothstep(0.05f, 0.6f, v3_dot(direction, v3_uniform(LIGHTING(s).world_y))));
}

/* A strip of half width `reach` whose edges ease over 1 / `sharpness`, at a distance x >= 0 from its middle. */
SHADE Vf soft_strip(Vf x, float reach, Vf sharpness) {
    return vf_ease((reach - x) * sharpness + 0.5f) - vf_ease((-reach - x) * sharpness + 0.5f);
}

SHADE Vf lamp_core(ShadingRef s, int i, V3 direction, Vf towards, Vf blur) {
    float wide = LIGHTING(s).lamps[i].right.w, tall = LIGHTING(s).lamps[i].up.w, bars = LIGHTING(s).lamps[i].radiance.w;
    Vf onto_plane = 1.0f / vf_max(towards, vf(0.01f));
    Vf x = vf_abs(v3_dot(direction, v3_uniform(LIGHTING(s).lamps[i].right))) * onto_plane;
    Vf y = vf_abs(v3_dot(direction, v3_uniform(LIGHTING(s).lamps[i].up))) * onto_plane;
    Vf sharpness = 1.0f / hypot2(2.0f * blur, vf(0.5f * LAMP_FADE * (wide + tall)));
    Vf across = soft_strip(x, wide * (1.0f - 0.5f * LAMP_FADE), sharpness);
    Vf down = soft_strip(y, tall * (1.0f - 0.5f * LAMP_FADE), sharpness);
    if (bars > 0.0f) {
        Vf bar_sharpness = 0.6f / blur;
        across -= LAMP_BAR_DEPTH * across * soft_strip(x, wide * bars, bar_sharpness);
        down -= LAMP_BAR_DEPTH * down * soft_strip(y, tall * bars, bar_sharpness);
    }
    return across * down;
}

/* The share of a lamp's light that its beam leaves at a point. Every rung shares this. */
SHADE Vf beam_share(ShadingRef s, int lamp, V3 position) {
    Vec4 beam = LIGHTING(s).lamps[lamp].beam, edge = LIGHTING(s).lamps[lamp].beam_edge;
    if (edge.y == 0.0f) return vf(edge.z);
    V3 offset = v3_sub(position, v3_uniform(beam));
    Vf from_axis = v3_length(v3_cross(offset, v3_uniform(LIGHTING(s).lamps[lamp].direction)));
    return edge.z * (1.0f - edge.y * vf_ease((from_axis - beam.w) * edge.x));
}

SHADE V3 lamps_radiance(ShadingRef s, V3 origin, V3 direction, Vf spread) {
    Vf cone = vf_clamp(spread, 0.001f, 0.9f), blur = vf_min(cone, vf(0.3f)) * LOBE_CORE_WIDTH;
    /* The core is drawn on the lamp's plane, which cannot hold a wide lobe: then the tail takes it all. */
    Vf wide = vf_smoothstep(0.12f, 0.3f, cone),
       tail2 = vf_square(cone * vf_lerp(vf(LOBE_TAIL_WIDTH), vf(LOBE_WIDE), wide));
    V3 sum = v3_all(vf(0.0f));
    for (int i = 0; i < LAMP_COUNT; i++) {
        Vf towards = v3_dot(direction, v3_uniform(LIGHTING(s).lamps[i].direction)), chord2 = 2.0f - 2.0f * towards;
        float size2 = LIGHTING(s).lamps[i].direction.w * (1.0f / PI);
        /* The tail carries strength / width2 of the lamp's light, and the core the rest. */
        Vf width2 = tail2 + 0.7f * size2, strength = vf_lerp((1.0f - LOBE_CORE) * tail2, width2, wide);
        Vf cover = size2 * strength * (1.0f + 0.25f * width2) / vf_square(chord2 + width2);
        float corner = LIGHTING(s).lamps[i].right.w + LIGHTING(s).lamps[i].up.w;
        Mask near_lamp = mask_and(chord2 < vf_square(0.8f * corner + 1.3f * blur), wide < 1.0f);
        if (mask_any(near_lamp))
            cover +=
                vf_select(near_lamp, (1.0f - strength / width2) * lamp_core(s, i, direction, towards, blur), vf(0.0f));
        sum = v3_mad(sum, v3_uniform(LIGHTING(s).lamps[i].radiance), cover * beam_share(s, i, origin));
    }
    return sum;
}

/* Everything at once, blurred over about a hemisphere; `lean` is the mean cosine of that blur. */
SHADE V3 ambient_radiance(ShadingRef s, V3 direction, float lean) {
    V3 slope = v3_mad(
        v3_mad(v3_scale(v3_uniform(LIGHTING(s).lean_x), direction.x), v3_uniform(LIGHTING(s).lean_y), direction.y),
        v3_uniform(LIGHTING(s).lean_z), direction.z);
    return v3_max(v3_mad(v3_uniform(LIGHTING(s).mean), slope, vf(3.0f * lean)),
                  v3_scale(v3_uniform(LIGHTING(s).mean), vf(0.3f)));
}

/* The set counts as a picture of it, laid on the floor. It is kept as a fisheye lens above the middle would take it, so
 * it reaches the horizon, and is finest where the candy is. `width` is that of the cone which lands there. */
SHADE V4 ground_under(ShadingRef s, V3 position, Vf width) {
    Vf scale = 0.5f / vf_sqrt(position.x * position.x + position.z * position.z + LIGHTING(s).maps.y);
    Vf x = position.x * scale, z = position.z * scale;
    float cosine = LIGHTING(s).maps.z, sine = LIGHTING(s).maps.w;
    return sample_ground(s, 0.5f + x * cosine - z * sine, 0.5f + x * sine + z * cosine,
                         vf_saturate(width * (1.0f / GROUND_SOFT)));
}

SHADE V4 ground_at(ShadingRef s, V3 position) { return ground_under(s, position, vf(0.0f)); }

/* How far a falling cone goes for each unit of its height. */
SHADE Vf slant_of(V3 direction, Vf spread) { return 1.0f / (vf_max(-direction.y, vf(0.02f)) + GROUND_DIP * spread); }

/* Where in that picture a falling cone ends. One that would land beyond the tray meets or clears its rim first, and the
 * picture shows that place further out, as it was taken from above the middle. */
SHADE V3 landing_of(ShadingRef s, V3 origin, V3 direction, Vf spread) {
    Vec4 rim = LIGHTING(s).rim;
    Vf height = vf_max(origin.y, vf(0.0f)), slant = slant_of(direction, spread);
    V3 on_floor = v3_mad(origin, direction, height * slant);
    Vf beyond = vf_ease((hypot2(on_floor.x, on_floor.z) * rim.y - RIM_FROM) * (1.0f / RIM_FADE));
    Vf raised = vf_min(RIM_HEIGHT * rim.x * beyond, height);
    return v3_scale(v3_mad(on_floor, direction, -raised * slant), rim.z / (rim.z - raised));
}

SHADE Vf glaze_reflectance(Vf cosine) {
    return GLAZE_HEAD_ON + GLAZE_SLANT * (1.0f - cosine) * vf_square(vf_square(1.0f - cosine));
}

/* The share of a cone that falls. */
SHADE Vf below_horizon(V3 direction, Vf spread) {
    return vf_ease(0.5f - direction.y / (HORIZON_BLUR * spread + 0.02f));
}

/* What a cone finds, by its source. */
struct Outlook {
    V3 room, lamps;
};

/* A falling cone sees the lamps in the floor's glaze. One look at them serves that share of it and the share that
 * clears the set, since it is seldom that both count. */
SHADE Outlook world_outlook(ShadingRef s, V3 origin, V3 direction, Vf spread) {
    Vf below = below_horizon(direction, spread);
    Vf open = vf(1.0f), glazed = vf(0.0f);
    Outlook seen;
    seen.room = seen.lamps = v3_all(vf(0.0f));
    if (mask_any(below > 0.0f)) {
        V4 ground =
            ground_under(s, landing_of(s, origin, direction, spread), spread * origin.y * slant_of(direction, spread));
        seen.room = v3_scale(v3_of(ground), below);
        open -= below * vf_min(ground.w, vf(1.0f));
        glazed = below * vf_max(ground.w - 1.0f, vf(0.0f)) * glaze_reflectance(vf_abs(direction.y));
    }
    if (mask_any(open > 0.0f)) seen.room = v3_mad(seen.room, backdrop_radiance(s, direction), open);
    Vf lit = open + glazed;
    if (!mask_any(lit > 0.0f)) return seen;
    Vf turned = glazed / (lit + 1e-6f);
    direction.y += 2.0f * turned * vf_max(-direction.y, vf(0.0f));
    spread += turned * vf_max(GLAZE_SPREAD - spread, vf(0.0f));
    seen.lamps = v3_scale(lamps_radiance(s, origin, direction, spread), lit);
    return seen;
}

SHADE_CALL V3 world_radiance(ShadingRef s, V3 origin, V3 direction, Vf spread) {
    Outlook seen = world_outlook(s, origin, direction, spread);
    return v3_add(seen.room, seen.lamps);
}

/* A sliver of a lamp is bright enough to turn a whole pixel white, which shows as a jagged edge. Highlights are white
 * well before GLARE_LIMIT, so they are eased towards it. */
SHADE V3 without_glare(V3 light) {
    return v3_scale(light, 1.0f / hypot2(vf(1.0f), v3_largest(light) * (1.0f / GLARE_LIMIT)));
}

/* The share of a gloss to hide so that `cover` of it looks hidden: a tenth of a highlight is still white. */
SHADE Vf cover_to_show(Vf cover, Vf brightness) {
    return cover * (HALF_WHITE + brightness) / (HALF_WHITE + brightness * cover);
}

/* Of the cone that a surface of GGX width `alpha` mirrors. At a grazing angle the lobe is squeezed sideways. */
SHADE Vf gloss_spread(Spot spot, V3 normal, Vf alpha) {
    Vf squeeze = vf_sqrt(facing_cosine(spot.direction, normal));
    return hypot2((GLOSS_SPREAD + GLOSS_ROUGH * alpha) * alpha * squeeze, GLOSS_BEND * spot.bend);
}

/* What it mirrors, before Fresnel. */
SHADE V3 gloss_radiance(ShadingRef s, Spot spot, V3 normal, Vf alpha) {
    return world_radiance(s, spot.position, mirrored(spot.direction, normal), gloss_spread(spot, normal, alpha));
}
