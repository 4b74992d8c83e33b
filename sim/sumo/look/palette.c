#include "sumo/look/palette.h"

#include "sumo/fight/ring.h"
#include "sumo/look/dohyo.h"
#include "sumo/look/face.h"
#include "sumo/look/hall.h"

static const struct {
    Vec3 absorption, wash;
    float wash_opacity, haze;
} JELLIES[WRESTLERS] = {
    [WRESTLER_TERRACOTTA] = {{0.85f, 5.6f, 18}, {0.62f, 0.14f, 0.05f}, 0.03f, 0.3f},
    [WRESTLER_SMOKY] = {{8.2f, 6.6f, 6.7f}, {0.014f, 0.018f, 0.02f}, 0.02f, 0.16f},
};

const Vec3 JELLY_SHADOWS[WRESTLERS] = {{2.86f, 4.41f, 7.22f}, {4.32f, 4.6f, 6.06f}};
const Vec3 JELLY_CORES[WRESTLERS] = {{4, 14, 22}, {20, 18, 16}};

static const Vec3 BELTS[WRESTLERS] = {{0.03f, 0.035f, 0.17f}, {0.012f, 0.2f, 0.14f}};
static const Vec3 CROWDS[CROWD_GROUPS] = {{0.085f, 0.04f, 0.045f}, {0.04f, 0.045f, 0.08f}, {0.065f, 0.055f, 0.055f}};
static const Vec3 HAZE = {0.023f, 0.02f, 0.048f}, DAMP_CLAY = {0.012f, 0.007f, 0.009f}, LAMP_GLOW = {14, 9.5f, 5};
static const Vec3 LANTERN_GLOW = {0.5f, 0.15f, 0.05f};

static Material jelly(const LookState *state, int wrestler) {
    Material material = {MATERIAL_CANDY,
                         .ior = 1.42f,
                         .roughness = 0.13f,
                         .haze = JELLIES[wrestler].haze,
                         .candy = {.bands = {{1.2f, JELLIES[wrestler].absorption, {1, 1, 1}}},
                                   .band_count = 1,
                                   .scattering = 1.2f,
                                   .anisotropy = 0.6f,
                                   .inner_roughness = 0.36f,
                                   .dimples = 0.35f,
                                   .sweet = SWEET_WRESTLER},
                         .pigment = {JELLIES[wrestler].wash, JELLIES[wrestler].wash_opacity, .z_above = 0.05f}};
    chest_paint(wrestler, &material.pigment);
    face_paint(state, wrestler, &material.pigment);
    return material;
}

static Material matte(Vec3 colour, Vec3 streak_colour, Pattern pattern, float size) {
    return (Material){
        MATERIAL_MATTE,       .ior = 1,    .colour = colour, .streak_colour = streak_colour, .pattern = pattern,
        .pattern_size = size, .glow = HAZE};
}

static Material plain(Vec3 colour) { return matte(colour, colour, PATTERN_PLAIN, 0); }

static Material cloth(Vec3 colour, float thread) {
    return matte(vec3_scale(colour, 0.75f), vec3_scale(colour, 1.25f), PATTERN_WEAVE, thread);
}

static void name_fixtures(Material *materials) {
    for (int i = 0; i < WRESTLERS; i++) materials[SUMO_BELT + i].fixture = FIXTURE_BELT;
    for (int i = 0; i < CROWD_GROUPS; i++) materials[SUMO_CROWD + i].fixture = FIXTURE_CROWD;
    materials[SUMO_CLAY].fixture = FIXTURE_CLAY, materials[SUMO_FLOOR].fixture = FIXTURE_HALL;
    materials[SUMO_STRAW].fixture = materials[SUMO_CORD].fixture = FIXTURE_STRAW;
    materials[SUMO_CURTAIN].fixture = materials[SUMO_SILK].fixture = FIXTURE_SILK;
}

static void write_materials(const LookState *state, Frame *frame) {
    Material *materials = frame->materials;
    frame->material_count = SUMO_MATERIALS;
    for (int i = 0; i < WRESTLERS; i++) {
        materials[SUMO_JELLY + i] = jelly(state, i);
        materials[SUMO_BELT + i] = cloth(BELTS[i], 0.009f);
        materials[SUMO_BELT + i].glow = vec3_all(0);
    }
    materials[SUMO_CORD] = matte(vec3(0.14f, 0.07f, 0.015f), vec3(0.7f, 0.47f, 0.14f), PATTERN_FIBRES, 0.025f);
    materials[SUMO_CLAY] = matte(vec3(0.19f, 0.137f, 0.082f), vec3(0.31f, 0.235f, 0.145f), PATTERN_SAND, 0.006f);
    materials[SUMO_STRAW] = matte(vec3(0.17f, 0.105f, 0.04f), vec3(0.66f, 0.52f, 0.27f), PATTERN_FIBRES, 0.004f);
    materials[SUMO_CLAY].glow = materials[SUMO_STRAW].glow = DAMP_CLAY;
    dohyo_paint(state->ring_radius, &materials[SUMO_CLAY].pigment, &materials[SUMO_STRAW].pigment);
    materials[SUMO_FLOOR] = plain(vec3(0.062f, 0.054f, 0.07f));
    materials[SUMO_CURTAIN] = cloth(vec3(0.085f, 0.02f, 0.22f), 0.006f);
    canopy_paint(&materials[SUMO_CURTAIN].pigment);
    materials[SUMO_PAPER] = plain(vec3(0.62f, 0.6f, 0.58f));
    materials[SUMO_PAPER].glow = LANTERN_GLOW;
    materials[SUMO_SILK] = matte(vec3(0.05f, 0.012f, 0.14f), vec3(0.2f, 0.06f, 0.45f), PATTERN_FIBRES, 0.012f);
    materials[SUMO_TIMBER] = plain(vec3(0.035f, 0.02f, 0.018f));
    materials[SUMO_TIMBER].glow = LAMP_GLOW;
    for (int i = 0; i < CROWD_GROUPS; i++) materials[SUMO_CROWD + i] = plain(CROWDS[i]);
    name_fixtures(materials);
}

/* In degrees, with the camera at an azimuth of 0. */
static Light light(float azimuth, float elevation, float width, float height, Vec3 radiance) {
    return (Light){radians(azimuth), radians(elevation), radians(width), radians(height), radiance, 0};
}

static void write_studio(Studio *studio, const Camera *camera) {
    *studio = (Studio){.turn = camera->azimuth, .light_count = 4, .reach = 3};
    studio->lights[0] = light(-48, 58, 22, 20, vec3(64, 52, 39));
    studio->lights[1] = light(134, 20, 26, 62, vec3(3.6f, 8, 19));
    studio->lights[2] = light(-138, 14, 22, 56, vec3(8.5f, 6.2f, 13));
    studio->lights[3] = light(42, 8, 64, 44, vec3(2.1f, 1.85f, 1.7f));
    studio->backdrop = (Backdrop){HAZE, HAZE, HAZE, .glow_width = 1, .unlit = 1};
}

/* How far the key's pool is stretched after whoever has left the ring, so that a fall stays in the light. */
static Vec3 pool_stretch(const LookState *state) {
    const float farthest = 1.6f;
    Vec3 stretch = vec3_all(0);
    for (int i = 0; i < WRESTLERS; i++) {
        Vec3 body = state->wrestlers[i].bones[BONE_TORSO].position;
        float beyond = vec3_length(vec3_level(body)) - state->ring_radius;
        stretch = vec3_mad(stretch, body, 0.5f * smoothstep_f(-RING_SHOULDER, RING_SLOPE_RUN, beyond));
    }
    return vec3_within(stretch, farthest);
}

/* The key makes a pool a little wider than the ring, and the other lamps spill some of their light on the crowd. */
static void write_beams(Studio *studio, const LookState *state, const Staging *staging) {
    const float spot_radius = 0.8f, spot_edge = 0.35f, spot_height = 0.3f;
    float narrow = saturate_f(staging->spotlight), brink = state->ring_radius + RING_SHOULDER;
    Vec3 spot = vec3_scale(vec3(staging->spot.x, staging->spot.y + spot_height, staging->spot.z), narrow);
    Vec3 stretch = vec3_scale(pool_stretch(state), 1 - narrow);
    float radius = lerp_f(0.3f * brink, spot_radius, narrow) + 0.7f * vec3_length(stretch);
    studio->beams[0] = (Beam){vec3_add(spot, stretch), radius, lerp_f(brink + 0.6f, spot_edge, narrow),
                              lerp_f(0.8f, 0.95f, narrow), 0};
    for (int i = 1; i < MAX_LIGHTS; i++)
        studio->beams[i] = (Beam){spot, brink, 1.5f, i == 3 ? 0.9f : 0.15f, 0.55f * narrow};
}

void palette_write(const LookState *state, const Staging *staging, Frame *frame) {
    write_materials(state, frame);
    write_studio(&frame->studio, &frame->camera);
    write_beams(&frame->studio, state, staging);
}
