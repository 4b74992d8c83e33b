#include "shading.h"

#include "hash.h"
#include "stroke.h"

_Static_assert(LAMP_COUNT == MAX_LIGHTS && DECAL_COUNT == MAX_DECALS, "the uniforms must hold a whole frame");
_Static_assert(CASTER_COUNT == MAX_STAND_INS && CASTER_BALLS == STAND_IN_BALLS, "and all its stand-ins");
_Static_assert((int)FACING_SAND == PATTERN_SAND && (int)FACING_WEAVE == PATTERN_WEAVE &&
                   (int)FACING_FIBRES == PATTERN_FIBRES,
               "and name each pattern");

static const float PENUMBRA = 0.5f;      /* a stand-in's shadow spreads by this share of a lamp's half angle */
static const float BLEND_LENGTH = 0.25f; /* bands mix by their transmittance over this length */
static const float LINE_WIDTH = 0.008f;  /* Gaussian, in rest units */

/* Scattered light strays up to this share of the candy's height, on a way this long. The lamps are high, so its way is
 * centred this many such strays above where it is seen. */
static const float WANDER_HEIGHT = 0.304f, WANDER_LENGTH = 0.492f, WANDER_RISE = 1.03f;
enum { WANDER_TAPS = 24 };

/* The share of the change by draft's mixers that is taken. All of it dulls the glints. */
static const float HUNCH_TRUST = 0.9f;

static Lamp place_lamp(const Light *light, float turn) {
    Vec3 direction = vec3_heading(light->azimuth + turn, light->elevation), right = mat3_yaw(light->azimuth + turn).x;
    float wide = tan_f(light->width / 2), tall = tan_f(light->height / 2);
    /* The faded edge halves a fifth of each side, the bars dim a strip of it, and a plane's far parts look smaller. */
    float side = 0.9f - 0.75f * light->bars;
    float solid_angle = 4 * wide * tall * side * side / (1 + 0.42f * (wide * wide + tall * tall));
    return (Lamp){vec4_of(direction, solid_angle), vec4_of(right, wide), vec4_of(vec3_cross(direction, right), tall),
                  vec4_of(light->radiance, light->bars), .beam_edge = {0, 0, 1, PENUMBRA * sqrtf(wide * tall)}};
}

static void aim_beam(Lamp *lamp, const Beam *beam) {
    lamp->beam = vec4_of(beam->through, beam->radius);
    lamp->beam_edge = (Vec4){1 / max_f(beam->soft, 1e-4f), beam->cut, 1 - beam->dimming, lamp->beam_edge.w};
}

static Caster caster_of(const StandIn *stand_in) {
    Caster caster = {.absorption = vec4_of(stand_in->absorption, 0)};
    Box box = box_empty();
    for (int i = 0; i < stand_in->ball_count; i++) {
        Vec4 ball = caster.balls[i] = stand_in->balls[i];
        box = box_with(box_with(box, vec3_mad(vec3_of(ball), vec3_all(ball.w), 1)),
                       vec3_mad(vec3_of(ball), vec3_all(ball.w), -1));
    }
    float radius = 1e-6f;
    for (const Vec4 *ball = caster.balls; ball < caster.balls + stand_in->ball_count; ball++)
        radius = max_f(radius, vec3_distance(vec3_of(*ball), box_centre(box)) + BALL_REACH * ball->w);
    caster.bounds = vec4_of(box_centre(box), radius);
    return caster;
}

void lighting_place(Lighting *lighting, const Studio *studio, float turn) {
    const Light dark = {.width = 0.1f, .height = 0.1f};
    for (int i = 0; i < LAMP_COUNT; i++)
        lighting->lamps[i] = place_lamp(i < studio->light_count ? &studio->lights[i] : &dark, turn);
    const Backdrop *backdrop = &studio->backdrop;
    Mat3 rotation = mat3_yaw(turn);
    lighting->wall = vec4_of(backdrop->wall, backdrop->unlit);
    lighting->glow = vec4_of(backdrop->glow, 1 / square_f(backdrop->glow_width));
    lighting->sky = vec4_of(backdrop->sky, 0);
    lighting->glow_direction = vec4_of(mat3_apply(rotation, backdrop->glow_direction), 0);
    lighting->lit_direction = vec4_of(mat3_apply(rotation, backdrop->lit_direction), 0);
    lighting->world_x = (Vec4){1, 0, 0, 0}, lighting->world_y = (Vec4){0, 1, 0, 0},
    lighting->world_z = (Vec4){0, 0, 1, 0};
}

static void turn_direction(Vec4 *direction, Mat3 turn) {
    *direction = vec4_of(mat3_apply(turn, vec3_of(*direction)), direction->w);
}

void lighting_move(Lighting *lighting, Affine move) {
    for (Lamp *lamp = lighting->lamps; lamp < lighting->lamps + LAMP_COUNT; lamp++) {
        turn_direction(&lamp->direction, move.linear);
        turn_direction(&lamp->right, move.linear), turn_direction(&lamp->up, move.linear);
    }
    turn_direction(&lighting->glow_direction, move.linear), turn_direction(&lighting->lit_direction, move.linear);
    const Vec3 origin = affine_inverse(move).origin;
    lighting->world_x = vec4_of(move.linear.x, origin.x);
    lighting->world_y = vec4_of(move.linear.y, origin.y);
    lighting->world_z = vec4_of(move.linear.z, origin.z);
}

static float blend_absorption(float a, float b, float t) {
    if (t <= 0 || t >= 1) return t <= 0 ? a : b;
    return -log_f(lerp_f(exp_f(-a * BLEND_LENGTH), exp_f(-b * BLEND_LENGTH), t)) / BLEND_LENGTH;
}

static Band band_at(const Candy *candy, float height) {
    Band band = candy->bands[0];
    float line = 0;
    for (int i = 1; i < candy->band_count; i++) {
        const Band *next = &candy->bands[i];
        float above = height - candy->bands[i - 1].top, t = smoothstep_f(-candy->band_blend, candy->band_blend, above);
        band.absorption = vec3(blend_absorption(band.absorption.x, next->absorption.x, t),
                               blend_absorption(band.absorption.y, next->absorption.y, t),
                               blend_absorption(band.absorption.z, next->absorption.z, t));
        band.entry_tint = vec3_lerp(band.entry_tint, next->entry_tint, t);
        /* Where both sides are the same candy there is no boundary to draw. */
        float contrast = saturate_f(vec3_distance(candy->bands[i - 1].absorption, next->absorption));
        line += candy->band_line * contrast * exp_f(-square_f(above / LINE_WIDTH));
    }
    band.absorption = vec3_scale(band.absorption, 1 - line);
    band.entry_tint = vec3_scale(band.entry_tint, 1 + line);
    return band;
}

static float columns_per_unit(const Candy *candy) { return BAND_LAST / candy->bands[candy->band_count - 1].top; }

static void tabulate_bands(Vec4 (*rows)[BAND_COLUMNS], const Candy *candy) {
    Vec3 integral = vec3_all(0), before = vec3_all(0);
    for (int i = 0; i < BAND_COLUMNS; i++) {
        Band band = band_at(candy, (float)i / columns_per_unit(candy));
        if (i) integral = vec3_mad(integral, vec3_add(before, band.absorption), 0.5f);
        before = band.absorption;
        rows[(int)BAND_ABSORPTION][i] = vec4_of(band.absorption, 0);
        rows[(int)BAND_INTEGRAL][i] = vec4_of(integral, 0);
        rows[(int)BAND_TINT][i] = vec4_of(band.entry_tint, 0);
    }
}

/* Averages the transmittance, not the absorption: the light that survives is that which strayed into clearer candy. */
static void tabulate_wandering(Vec4 (*rows)[BAND_COLUMNS], const Candy *candy) {
    Vec3 passed[BAND_COLUMNS];
    for (int i = 0; i < BAND_COLUMNS; i++) {
        Vec3 depth = vec3_min(vec3_scale(vec3_of(rows[(int)BAND_ABSORPTION][i]), WANDER_LENGTH), vec3_all(40));
        passed[i] = vec3(exp_f(-depth.x), exp_f(-depth.y), exp_f(-depth.z));
    }
    float step = WANDER_HEIGHT * (1 - candy->band_lock) * BAND_LAST / WANDER_TAPS;
    for (int i = 0; i < BAND_COLUMNS; i++) {
        Vec3 sum = vec3_all(0);
        for (int tap = 1 - WANDER_TAPS; tap < WANDER_TAPS; tap++)
            sum = vec3_mad(
                sum, passed[clamp_i(i + (int)(((float)tap + WANDER_RISE * WANDER_TAPS) * step), 0, BAND_COLUMNS - 1)],
                (float)(WANDER_TAPS - max_i(tap, -tap)) / (WANDER_TAPS * WANDER_TAPS));
        rows[(int)BAND_WANDER][i] =
            vec4_of(vec3_scale(vec3(log_f(sum.x), log_f(sum.y), log_f(sum.z)), -1 / WANDER_LENGTH), 0);
    }
}

static void coat_finish(Finish *finish, const Material *material) {
    const Pigment *pigment = &material->pigment;
    bool coated = material->haze > 0 || pigment->wash_opacity > 0 || pigment->mark_count > 0;
    finish->pattern = (Vec4){(float)material->pattern, 1 / max_f(material->pattern_size, 1e-4f), 0, 0};
    finish->glow = vec4_of(material->glow, 0);
    finish->wash = vec4_of(pigment->wash, pigment->wash_opacity);
    finish->coat = (Vec4){material->haze, pigment->z_above, coated ? 1 : 0, HAZE_SCATTERING};
    for (int i = 0; i < pigment->mark_count; i++) finish->strokes[i] = stroke_of(&pigment->marks[i]);
}

/* From 0 to 1. The bag's sugar is only a dusting, and comes all at once. */
static float coating_of(const Candy *candy) {
    return candy->sweet == SWEET_BAG_BEAR && candy->sugar > 0 ? 1 : candy->sugar;
}

static int mixer_of(const Candy *candy) {
    return candy->sweet == SWEET_OTHER ? 0 : 2 * (int)(candy->sweet - SWEET_BIG_BEAR) + (coating_of(candy) > 0.5f);
}

/* While sugar comes or goes, one mixer fades out before the other fades in. Some say is left, since candy with none is
 * shaded more simply. */
static float mixer_say(const Candy *candy) {
    return candy->sweet == SWEET_OTHER ? 0 : HUNCH_TRUST * max_f(fabsf(2 * coating_of(candy) - 1), 1e-3f);
}

static Finish finish_of(const Material *material, int index) {
    Finish finish = {.colour = vec4_of(material->colour, material->ior),
                     .streak_colour = vec4_of(material->streak_colour, material->roughness),
                     .streak_axis = vec4_of(material->streak_axis, vec3_length(material->streak_axis) > 0 ? 1 : 0)};
    coat_finish(&finish, material);
    if (material->kind != MATERIAL_CANDY) return finish;
    const Candy *candy = &material->candy;
    float inner_roughness = lerp_f(candy->inner_roughness, SUGAR_ROUGHNESS, candy->sugar);
    finish.bands = (Vec4){MATERIAL_ROWS * (float)index, columns_per_unit(candy), candy->band_wave, candy->band_lock};
    finish.inside = (Vec4){candy->scattering, square_f(inner_roughness), candy->grain, candy->skin};
    finish.outside = (Vec4){candy->dimples, candy->sugar, candy->seam, mixer_say(candy)};
    /* Sugar scatters about as much at any size. */
    finish.growth = (Vec4){1 / (1 + candy->grown), candy->grown * (1 - candy->sugar), 0, 0};
    finish.glow.w = mixer_of(candy) < HINTED_MIXERS ? 1 : 0;
    for (int i = 0; i < candy->decal_count; i++) {
        const Decal *d = &candy->decals[i];
        finish.decal_ovals[i] = (Vec4){d->x, d->y, 1 / d->radius_x, 1 / d->radius_y};
        finish.decal_edges[i] = (Vec4){d->stroke, d->soft, d->y_below, d->z_above};
        finish.decal_paint[i] = (Vec4){d->tint, d->roughness, d->radius_y * (1 + d->stroke + d->soft), 0};
    }
    return finish;
}

void shading_update(Shading *shading, const Frame *frame) {
    lighting_place(&shading->lighting, &frame->studio, frame->studio.turn);
    for (int i = 0; i < frame->studio.light_count; i++) aim_beam(&shading->lighting.lamps[i], &frame->studio.beams[i]);
    for (int i = 0; i < CASTER_COUNT; i++)
        shading->lighting.casters[i] = i < frame->stand_in_count ? caster_of(&frame->stand_ins[i]) : (Caster){0};
    for (int i = 0; i < frame->material_count; i++) {
        const Material *material = &frame->materials[i];
        shading->finishes[i] = finish_of(material, i);
        shading->mixers[i] = mixer_of(&material->candy);
        uint64_t key = hash_bytes(HASH_START, &material->candy, sizeof material->candy);
        if (material->kind != MATERIAL_CANDY || key == shading->band_keys[i]) continue;
        tabulate_bands(&shading->bands[(size_t)MATERIAL_ROWS * i], &material->candy);
        tabulate_wandering(&shading->bands[(size_t)MATERIAL_ROWS * i], &material->candy);
        shading->band_keys[i] = key;
    }
}
