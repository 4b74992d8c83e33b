/* The set: glaze and wood, and thin glass. */
#pragma once

#include "shade/noise.h"
#include "shade/world.h"

#define MEAN_STREAK 0.55f     /* the share of wood that has the streaks' colour */
#define MATTE_ROUGHNESS 0.5f  /* a coat rougher than this shows no lamp's shape */
#define OVERHANG_GLOSS 0.309f /* share of an overhang's own light that it mirrors */
#define MATTE_GAIN 1.2f       /* such a coat mirrors this much of the ambient light... */
#define MATTE_SHADE 0.5f      /* ...as far as it is in the open: this many times its own light over the mean */
#define PLAIN_FLOOR 1.5f      /* a level floor's light, against the mean */
#define BANK_SOFT 8.0f        /* the mirror image of a wall's top is blurred by this many GGX alphas... */
#define BANK_SPREAD 1.8f      /* ...and a lamp in that wall by this many... */
#define BANK_GAIN 0.8f        /* ...of which this much is left */
#define GLAZE_LOBE 0.78f    /* a broad, flat glaze shows a lamp's core, which is this much narrower than candy's lobe */
#define RIM_BEND 2.2f       /* a long thin highlight breaks into dots unless it is blurred by this many pixels' bend */
#define MOST_OF_MAIN 1.62f  /* the most by which the map of shadows is scaled up */
#define WALL_GAIN 1.2f      /* a wall out of the main lamp's light faces the others more than a floor does */
#define OPEN_FLOOR 0.1f     /* a spot whose lamps' shares and height differ by less from the floor's counts as floor */
#define ROOM_AT_MOST 1.0f   /* what a wall mirrors beyond this radiance is a lamp... */
#define GLOSS_SHADE 1.75f   /* ...of which a shadow takes this many times the share that it takes of the wall's light */
#define SHELTER_GAP 0.02f   /* a tray that is lifted this far shelters what lies twice as far below its floor */
#define LEAST_LIGHT 0.0569f /* share of the floor's light that is left in the deepest shadow */

/* The diffuse colour. `footprint` is the width that the pixel covers across the grain. Every rung shares this. */
SHADE V3 prop_albedo(FinishRef f, V3 position, Vf footprint) {
    Vec4 axis = FINISH(f).streak_axis;
    if (axis.w == 0.0f) return v3_uniform(FINISH(f).colour);
    Vf along = position.x * axis.x + position.z * axis.z, across = position.z * axis.x - position.x * axis.z;
    Vf broad = noise_flat(0.55f * along, 11.0f * across);
    /* The fine streaks drift with the broad ones, as growth rings do. */
    across += 0.012f * broad;
    Vf streaks = 0.36f * broad * noise_contrast(11.0f, footprint) +
                 0.27f * noise_flat(1.9f * along + 7.3f, 48.0f * across) * noise_contrast(48.0f, footprint) +
                 0.24f * noise_flat(6.5f * along + 3.1f, 190.0f * across) * noise_contrast(190.0f, footprint);
    return v3_lerp(v3_uniform(FINISH(f).colour), v3_uniform(FINISH(f).streak_colour), MEAN_STREAK + streaks);
}

SHADE V3 shadow_at(ShadingRef s, V3 position) {
    return v3_of(sample_shadow(s, 0.5f + position.x * LIGHTING(s).maps.x, 0.5f + position.z * LIGHTING(s).maps.x));
}

SHADE V3 others_at(ShadingRef s, V3 position) {
    return v3_of(sample_others(s, 0.5f + position.x * LIGHTING(s).maps.x, 0.5f + position.z * LIGHTING(s).maps.x));
}

/* Above the floor, the maps are read where a spot's light would have landed. */
SHADE V3 under_main_lamp(ShadingRef s, V3 position) {
    return v3_mad(position, v3(vf(LIGHTING(s).main_lamp.z), vf(0.0f), vf(LIGHTING(s).main_lamp.w)), position.y);
}

/* The share of the floor's maps that reaches a spot. A lifted tray keeps them from the table beneath it. */
SHADE Vf unsheltered(ShadingRef s, V3 position) {
    float lift = LIGHTING(s).world_y.w;
    if (lift <= 0.0f) return vf(1.0f);
    Vf beyond = vf_smoothstep(0.95f, 1.15f, hypot2(position.x, position.z) * LIGHTING(s).rim.y);
    return 1.0f - (1.0f - beyond) * vf_smoothstep(0.0f, SHELTER_GAP, vf_min(vf(lift), -position.y - SHELTER_GAP));
}

/* The change that candy makes to a spot's light, as a share of it, where `main_share` of that light is the main lamp's
 * and its colour is the open floor's. A wall that this lamp does not reach has only the others' shadows. */
SHADE V3 floor_change(ShadingRef s, V3 position, Vf main_share) {
    /* The map is drawn for a level floor, and overshoots if it is scaled up far for a slope. */
    Vf of_main = vf_min(main_share * LIGHTING(s).main_lamp.x, vf(MOST_OF_MAIN));
    Vf of_rest = (1.0f - main_share) * LIGHTING(s).main_lamp.y * vf_lerp(vf(WALL_GAIN), vf(1.0f), vf_saturate(of_main));
    V3 at = under_main_lamp(s, position);
    V3 change = v3_scale(shadow_at(s, at), of_main);
    /* On the open floor the two readings of the others cancel. */
    Vf apart = vf_smoothstep(OPEN_FLOOR, 2.0f * OPEN_FLOOR, vf_abs(of_rest - of_main) + vf_abs(position.y));
    if (!mask_any(apart > 0.0f)) return change;
    V3 rest = v3_scale(others_at(s, v3_mad(position, v3_uniform(LIGHTING(s).other_lamps), position.y)),
                       of_rest * unsheltered(s, position));
    return v3_mad(change, v3_mad(rest, others_at(s, at), -of_main), apart);
}

/* Of the open floor. */
SHADE V3 floor_light(ShadingRef s, V3 position) {
    return v3_max(v3_add(v3_all(vf(1.0f)), shadow_at(s, position)), v3_all(vf(LEAST_LIGHT)));
}

/* The floor's maps have the candy's shine on level ground. This is for the part of a normal that leans towards it. */
SHADE V3 huddle_shine(ShadingRef s, Spot spot) {
    V3 way = v3_sub(v3_uniform(LIGHTING(s).huddle), spot.position);
    Vf distance2 = v3_dot(way, way) + LIGHTING(s).huddle.w;
    Vf facing = vf_max(way.x * spot.normal.x + way.z * spot.normal.z, vf(0.0f));
    return v3_scale(v3_uniform(LIGHTING(s).huddle_light), facing / (distance2 * vf_sqrt(distance2)));
}

/* What a level glaze mirrors of the tray's wall, and in w how much of the cone meets that. The wall is glazed too, and
 * gathers a lamp that it mirrors into a patch. */
SHADE V4 bank_mirrored(ShadingRef s, FinishRef f, Spot spot, Vf alpha) {
    Vec4 bank = LIGHTING(s).bank, rim = LIGHTING(s).rim;
    V3 from = spot.position, way = v3(spot.direction.x, -spot.direction.y, spot.direction.z);
    /* To a cylinder of the wall's middle radius. */
    Vf level2 = 1.0001f - way.y * way.y, nearest = -(from.x * way.x + from.z * way.z);
    Vf inside2 = vf_max(bank.x * bank.x - from.x * from.x - from.z * from.z, vf(0.0f));
    Vf span = (nearest + vf_sqrt(nearest * nearest + level2 * inside2)) / level2;
    Vf met = vf_ease(0.5f + (RIM_HEIGHT * rim.x - span * way.y) / (BANK_SOFT * alpha * span + spot.pixel));
    if (!mask_any(met > 0.0f)) return v4_of(v3_all(vf(0.0f)), met);
    V3 at = v3_mad(from, way, span);
    at.y = vf_min(at.y, vf(RIM_HEIGHT * rim.x));
    V3 normal = v3(at.x * (-bank.y / bank.x), vf(bank.z), at.z * (-bank.y / bank.x));
    V3 lamps = lamps_radiance(s, at, mirrored(way, normal), BANK_SPREAD * alpha);
    V3 wall = v3_of(ground_at(s, v3_scale(at, rim.z / (rim.z - at.y))));
    Vf reflectance = rough_fresnel(facing_cosine(way, normal), vf(FINISH(f).colour.w), alpha);
    return v4_of(v3_mad(wall, lamps, BANK_GAIN * reflectance), met);
}

/* A wall's highlight, less what a shadow hides of its lamp. A level glaze has the candy's mirror image instead. */
SHADE V3 highlight_shaded(V3 gloss, V3 change, Vf level) {
    Vf hidden = vf_saturate((change.x + change.y + change.z) * (-GLOSS_SHADE / 3.0f)) * (1.0f - level);
    return v3_lerp(gloss, v3_min(gloss, v3_all(vf(ROOM_AT_MOST))), hidden);
}

/* What a smooth one mirrors. The ground map is not blurred by a cone, so a small shadow in it would look like a chip in
 * the tray's inner wall, which mirrors a plain floor instead. */
SHADE V3 glaze_gloss(ShadingRef s, FinishRef f, Spot spot, Vf alpha) {
    V3 way = mirrored(spot.direction, spot.normal);
    Vf spread = gloss_spread(spot, spot.normal, alpha);
    Outlook seen = world_outlook(s, spot.position, way, spread);
    Vf inwards = -(spot.normal.x * spot.position.x + spot.normal.z * spot.position.z);
    V3 plain = v3_scale(v3_mul(v3_uniform(FINISH(f).colour), v3_uniform(LIGHTING(s).mean)), vf(PLAIN_FLOOR));
    return v3_add(v3_lerp(seen.room, plain, vf_smoothstep(0.0f, 0.1f, inwards) * below_horizon(way, spread)),
                  seen.lamps);
}

/* What a coat mirrors that shows no lamp's shape. */
SHADE V3 matte_gloss(ShadingRef s, Spot spot, V3 arriving) {
    Vf open = vf_saturate(arriving.y * (MATTE_SHADE / (LIGHTING(s).mean.y + 1e-6f)));
    return v3_scale(ambient_radiance(s, mirrored(spot.direction, spot.normal), 0.6f), MATTE_GAIN * open);
}

SHADE V4 mirror_at(ShadingRef s, V3 position) {
    Vec4 axes = LIGHTING(s).mirror_axes;
    return sample_mirror(s, 0.5f + position.x * axes.x + position.z * axes.y,
                         0.5f + position.x * axes.z + position.z * axes.w);
}

/* Grain lies in the world, which a levelled scene has moved. */
SHADE V3 albedo_of(ShadingRef s, FinishRef f, Spot spot) {
    Vec4 x = LIGHTING(s).world_x, z = LIGHTING(s).world_z;
    V3 place = v3(v3_dot(spot.position, v3_uniform(x)) + x.w, vf(0.0f), v3_dot(spot.position, v3_uniform(z)) + z.w);
    return prop_albedo(f, place, spot.pixel / facing_cosine(spot.direction, spot.normal));
}

/* `baked` is the set's own irradiance over pi, and in w the main lamp's share of it. */
SHADE Sheen glazed_sheen(ShadingRef s, FinishRef f, Spot spot, V3 albedo, V4 baked) {
    Vf cosine = facing_cosine(spot.direction, spot.normal),
       alpha = vf(FINISH(f).streak_colour.w * FINISH(f).streak_colour.w);
    Vf reflectance = rough_fresnel(cosine, vf(FINISH(f).colour.w), alpha);
    V3 arriving = v3_max(v3_of(baked), v3_all(vf(0.0f))); /* at an outline it is read a little beyond its triangle */
    /* A shadow takes away light of its lamp's colour, whatever the colour of the rest. */
    V3 change = v3_mul(floor_change(s, spot.position, vf_saturate(baked.w)), v3_uniform(LIGHTING(s).floor_hue));
    V3 lit = v3_mad(arriving, change, arriving.y * vf_smoothstep(-0.1f, 0.5f, spot.normal.y));
    lit = v3_add(lit, huddle_shine(s, spot));
    lit = v3_max(lit, v3_scale(arriving, vf(LEAST_LIGHT)));
    Sheen sheen;
    sheen.diffuse = v3_scale(albedo, 1.0f - reflectance), sheen.reflectance = v3_all(reflectance);
    sheen.arriving = arriving, sheen.change = v3_sub(lit, arriving);
    spot.bend *= RIM_BEND;
    V3 gloss;
    if (FINISH(f).streak_colour.w > MATTE_ROUGHNESS)
        gloss = matte_gloss(s, spot, arriving);
    else
        gloss = glaze_gloss(s, f, spot, GLAZE_LOBE * alpha);
    /* An overhang mirrors the shade beneath it, which the ground map does not show. */
    gloss = v3_lerp(gloss, v3_scale(arriving, vf(OVERHANG_GLOSS)), vf_smoothstep(0.0f, 0.3f, -spot.normal.y));
    Vf level =
        vf_smoothstep(0.9f, 1.0f, spot.normal.y) * (1.0f - vf_smoothstep(0.005f, 0.02f, vf_abs(spot.position.y)));
    if (FINISH(f).streak_colour.w > MATTE_ROUGHNESS) level = vf(0.0f);
    gloss = highlight_shaded(gloss, change, level);
    sheen.gloss = gloss, sheen.image = v4_of(v3_all(vf(0.0f)), vf(0.0f));
    if (mask_any(level > 0.0f)) {
        if (LIGHTING(s).bank.x > 0.0f) {
            V4 bank = bank_mirrored(s, f, spot, alpha);
            sheen.gloss = v3_lerp(gloss, v3_of(bank), level * bank.w);
        }
        V4 candy = mirror_at(s, spot.position);
        level /= vf_max(candy.w, vf(1.0f));
        sheen.image = v4_of(v3_scale(v3_of(candy), level), level * candy.w);
        gloss = v3_add(v3_scale(sheen.gloss, 1.0f - sheen.image.w), v3_of(sheen.image));
    }
    sheen.light = v3_mad(without_glare(v3_scale(gloss, reflectance)), v3_mul(albedo, lit), 1.0f - reflectance);
    return sheen;
}

/* A wall has two faces, and light bounces between them. */
SHADE Vf glass_reflectance(FinishRef f, Vf cosine) {
    Vf one_face = fresnel(cosine, vf(FINISH(f).colour.w));
    return 2.0f * one_face / (1.0f + one_face);
}

/* The wall's colour deepens as the way through it gets longer. */
SHADE V3 glass_tint(FinishRef f, Vf cosine) {
    return v3_exp(v3_scale(v3_sub(v3_uniform(FINISH(f).colour), v3_all(vf(1.0f))), 1.0f / (cosine + 0.05f)));
}

SHADE Layer glass_layer(ShadingRef s, FinishRef f, Spot spot) {
    Vf cosine = facing_cosine(spot.direction, spot.normal), reflectance = glass_reflectance(f, cosine);
    Layer layer;
    layer.light = v3_scale(
        gloss_radiance(s, spot, spot.normal, vf(FINISH(f).streak_colour.w * FINISH(f).streak_colour.w)), reflectance);
    layer.pass = v3_scale(glass_tint(f, cosine), 1.0f - reflectance);
    return layer;
}
