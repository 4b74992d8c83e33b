/* The light in the hall's air: cones under the lamps, searchlights over the stands, motes, and the crowd's phones. */
#include "sumo/fight/ring.h"
#include "sumo/show/lettering.h"

enum { SEARCHLIGHTS = 10, MOTES = 40, PHONES = 260, AIR_SEED = 11 };

static const Vec3 LAMP_HAZE = {0.075f, 0.055f, 0.035f}, SPOT_HAZE = {0.11f, 0.088f, 0.06f},
                  LAMP_HALO = {0.45f, 0.3f, 0.15f};
static const Vec3 BACK_HAZE = {0.05f, 0.04f, 0.085f};
static const Vec3 SEARCH_HAZES[2] = {{0.07f, 0.03f, 0.16f}, {0.025f, 0.055f, 0.15f}};
static const Vec3 PHONE_LIGHTS[3] = {{3.2f, 4, 5.5f}, {5.5f, 3.6f, 1.6f}, {3.6f, 2, 5.5f}},
                  MOTE_LIGHT = {1.3f, 1, 0.65f};
static const float SEARCH_CIRCLE = 7.5f, SEARCH_HEIGHT = 4.2f, LENS_GAIN = 25;
static const float PHONE_RADIUS = 0.022f, FLASH_SECONDS = 0.12f, FLASH_PERIOD = 5, FLASH_GAIN = 7;
static const float LEAST_EFFECTS_FOR_HAZE = 0.5f;

/* It thins as it widens. */
static void draw_cone(const Picture *picture, Vec3 lamp, Vec3 foot, float foot_radius, Vec3 light, float foot_opacity) {
    Sprite cone = sprite_glow(lamp, 0.12f, light);
    cone.to = foot, cone.end_radius = foot_radius, cone.end_opacity = foot_opacity;
    cone.soft = 0.7f;
    overlay_add_sprite(picture->overlay, cone);
}

/* What lies between the camera and the ring would only veil it. */
static float behind_ring(const Picture *picture, Vec3 point, float from, float to) {
    return smoothstep_f(from, to, -vec3_dot(point, vec3_heading(picture->camera->azimuth, 0)));
}

static void draw_lamps(const Picture *picture) {
    const Play *play = picture->play;
    for (int i = 0; i < HALL_LAMPS; i++) {
        Vec3 lamp = look_lamp(picture->camera, i);
        float share = is_spotlit(play) ? 0 : behind_ring(picture, lamp, -1.3f, 0.6f);
        overlay_add_sprite(picture->overlay,
                           sprite_glow(lamp, 0.3f, vec3_scale(LAMP_HALO, is_spotlit(play) ? 0.3f : 1)));
        if (share > 0)
            draw_cone(picture, lamp, vec3(0.45f * lamp.x, 0.25f, 0.45f * lamp.z), 0.6f, vec3_scale(LAMP_HAZE, share),
                      0);
    }
    if (!is_spotlit(play)) return;
    Vec3 lamp = vec3_mad(play->spot, vec3_heading(picture->camera->azimuth - 1.2f, 1.2f), 3.4f);
    draw_cone(picture, lamp, play->spot, 1, SPOT_HAZE, 0.08f);
}

static void draw_searchlights(const Picture *picture) {
    const Play *play = picture->play;
    float clock = picture->show->rules.calm || picture->show->rules.demo ? 0 : picture->clock;
    for (int i = 0; i < SEARCHLIGHTS; i++) {
        float azimuth = 2 * PI * (float)i / SEARCHLIGHTS, sweep = 0.3f * sin_f(0.7f * clock + 2.4f * (float)i);
        Vec3 lamp = vec3_mad(vec3(0, SEARCH_HEIGHT, 0), vec3_heading(azimuth, 0), SEARCH_CIRCLE);
        Vec3 foot = vec3_mad(vec3(0, -RING_HEIGHT, 0), vec3_heading(azimuth + sweep, 0), 0.6f * SEARCH_CIRCLE);
        Vec3 light = SEARCH_HAZES[i % 2];
        if (play->beat == BEAT_WINNER && i % 2) light = vec3_scale(LIVERIES[play->match.winner].radiance, 0.1f);
        float share = behind_ring(picture, lamp, 0, 3);
        if (share == 0) continue;
        draw_cone(picture, lamp, foot, 0.8f, vec3_scale(light, share), 0.12f);
        overlay_add_sprite(picture->overlay, sprite_glow(lamp, 0.17f, vec3_scale(light, LENS_GAIN * share)));
    }
}

/* It cuts out the dark wrestler's outline. */
static void draw_backlight(const Picture *picture) {
    const Camera *camera = picture->camera;
    Vec3 at = vec3_mad(vec3(camera->target.x, 0.7f, camera->target.z), vec3_heading(camera->azimuth, 0), -2.4f);
    overlay_add_sprite(picture->overlay, sprite_glow(at, 1.9f, BACK_HAZE));
}

/* They hang in the fight's own time, so they stop with it. */
static void draw_motes(const Picture *picture) {
    float seconds = picture->look->seconds;
    for (int i = 0; i < (int)(MOTES * picture->effects); i++) {
        Random random = random_stream(AIR_SEED, (uint64_t)i);
        Vec3 home = random_direction(&random), sway = random_direction(&random);
        float phase = random_between(&random, 0, 2 * PI);
        Vec3 at = vec3_mad(vec3(2 * home.x, 1.2f + home.y, 2 * home.z), sway, 0.3f * sin_f(0.35f * seconds + phase));
        float glint = square_f(sin_f(0.9f * seconds + 3 * phase));
        overlay_add_sprite(picture->overlay, sprite_glow(at, 0.007f, vec3_scale(MOTE_LIGHT, glint)));
    }
}

/* Each phone twinkles, and the more excited the crowd is, the more of them take a picture now and then. */
static void draw_phones(const Picture *picture) {
    const ShowRules *rules = &picture->show->rules;
    float clock = picture->clock, keen = rules->calm ? 0 : smoothstep_f(0.4f, 1, picture->play->excitement);
    for (int i = 0; i < (int)(PHONES * (0.3f + 0.7f * picture->effects)); i++) {
        Random random = random_stream(AIR_SEED + 1, (uint64_t)i);
        Vec3 at = look_seat(random_below(&random, HALL_SEATS));
        float phase = random_unit(&random), zeal = random_unit(&random), turns = clock / FLASH_PERIOD + phase;
        float flash = zeal < keen ? saturate_f(1 - (turns - floorf(turns)) * FLASH_PERIOD / FLASH_SECONDS) : 0;
        float twinkle = smoothstep_f(-0.5f, 0.9f, sin_f((0.5f + zeal) * clock + 40 * phase));
        Vec3 light = vec3_mad(vec3_scale(PHONE_LIGHTS[i % 3], twinkle), PHONE_LIGHTS[0], FLASH_GAIN * flash);
        Sprite phone = sprite_glow(at, PHONE_RADIUS * (0.7f + 0.6f * phase + flash), light);
        phone.soft = 0;
        phone.opacity = phone.end_opacity = behind_ring(picture, at, -1, 1);
        overlay_add_sprite(picture->overlay, phone);
    }
}

void air_draw(const Picture *picture) {
    draw_phones(picture);
    if (picture->effects < LEAST_EFFECTS_FOR_HAZE) return;
    draw_lamps(picture);
    draw_searchlights(picture);
    draw_backlight(picture);
    if (!picture->show->rules.demo && !is_spotlit(picture->play)) draw_motes(picture);
}
