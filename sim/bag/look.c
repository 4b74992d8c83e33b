#include "bag/look.h"

#include "bag/bears.h"
#include "candy/bear_mould.h"
#include "candy/gummy.h"
#include "colour.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

/* Per world unit. Each leaves one colour almost unabsorbed, which keeps its core from going dark. */
static const Vec3 FLAVOURS[FLAVOUR_MIXED] = {
    [FLAVOUR_CHERRY] = {2.2f, 40, 32}, [FLAVOUR_ORANGE] = {0.3f, 7, 46}, [FLAVOUR_LEMON] = {0.1f, 1.1f, 44},
    [FLAVOUR_LIME] = {11, 1.8f, 34},   [FLAVOUR_GRAPE] = {4, 60, 0.5f},
};

static const Vec3 WALL = {0.82f, 0.50f, 0.42f}, TABLE = {0.48f, 0.43f, 0.37f};
/* Radiance that the table shows for each unit of albedo. */
static const float TABLE_LIGHT = 2;
static const float SUGAR = 0.21f; /* a dusting: any more hides the gloss */
static const float FLAT_IOR = 1.01f;
static const float FACE_DEPTH = 1.5f; /* against the big bear's: at this size a face needs more contrast to be read */

/* The set's light is worked out at vertices, so rings crowd where the rim's shadow falls. */
static const LathePoint TOP_OUTLINE[] = {{0, 0},     {0.5f, 0},   {0.9f, 0},   {1.05f, 0}, {1.13f, 0}, {1.18f, 0},
                                         {1.21f, 0}, {1.235f, 0}, {1.255f, 0}, {1.27f, 0}, {1.3f, 0}};
static const LathePoint WALL_OUTLINE[] = {{1.275f, -0.01f}, {1.275f, 0.02f},  {1.275f, 0.05f}, {1.325f, 0.05f},
                                          {1.325f, 0},      {1.325f, -0.06f}, {1.325f, -0.1f}, {1.27f, -0.12f}};
static const LathePoint BEAD_OUTLINE[] = {{1.3f, 0.03f},    {1.268f, 0.03f}, {1.268f, 0.076f},
                                          {1.332f, 0.076f}, {1.332f, 0.03f}, {1.3f, 0.03f}};
static const LathePoint DESK_OUTLINE[] = {{0, 0},      {1.25f, 0}, {1.28f, 0},  {1.3f, 0},  {1.32f, 0},
                                          {1.335f, 0}, {1.35f, 0}, {1.365f, 0}, {1.38f, 0}, {1.4f, 0},
                                          {1.43f, 0},  {1.47f, 0}, {1.54f, 0},  {1.65f, 0}, {1.85f, 0},
                                          {2.3f, 0},   {4, 0},     {12, 0},     {80, 0}};
static const float DESK_HEIGHT = -0.12f;

BagColours bag_colours_of(BagFlavour flavour) {
    BagColours colours = {.count = flavour == FLAVOUR_MIXED ? FLAVOUR_MIXED : 1};
    for (int i = 0; i < colours.count; i++)
        colours.absorption[i] = FLAVOURS[flavour == FLAVOUR_MIXED ? i : (int)flavour];
    return colours;
}

BagColours bag_colours_showing(const uint32_t *colours, int count) {
    BagColours shown = {.count = count};
    for (int i = 0; i < count; i++) shown.absorption[i] = gummy_absorption_showing(colours[i], BAG_BEAR_SIZE.y);
    return shown;
}

Vec3 bag_wall_showing(const uint32_t *colour) { return colour ? colour_before_tone_map(*colour) : WALL; }

static Vec3 albedo_showing(Vec3 radiance) {
    Vec3 albedo = vec3_scale(radiance, 1 / TABLE_LIGHT);
    return vec3_scale(albedo, 0.9f / max_f(vec3_largest(albedo), 0.9f));
}

Vec3 bag_table_showing(const uint32_t *colour) {
    return colour ? albedo_showing(colour_before_tone_map(*colour)) : TABLE;
}

Camera bag_camera(float half_width) {
    float spread = tan_f(radians(13)), distance = half_width / spread;
    return (Camera){.target = {0, 0.36f - 0.16f * half_width, 0},
                    .elevation = radians(9 + 23 * half_width),
                    .distance = distance,
                    .spread = spread,
                    .lens_radius = 0.012f,
                    .focus = distance - 0.15f};
}

void bag_table_make(BagTable *table, Arena *arena) {
    lathe_turn(&table->top, arena, &(LatheDef){TOP_OUTLINE, COUNT(TOP_OUTLINE), 0, 96});
    lathe_turn(&table->wall, arena, &(LatheDef){WALL_OUTLINE, COUNT(WALL_OUTLINE), 1, 128});
    lathe_turn(&table->bead, arena, &(LatheDef){BEAD_OUTLINE, COUNT(BEAD_OUTLINE), 2, 128});
    lathe_turn(&table->desk, arena, &(LatheDef){DESK_OUTLINE, COUNT(DESK_OUTLINE), 0, 96});
}

static Material candy_material(const BagLook *look) {
    const float size = BAG_BEAR_SIZE.y;
    Material material =
        gummy_material(SWEET_BAG_BEAR, &(Band){size, {1, 1, 1}, {1, 1, 1}}, 1, 0.8f / size, look->sugar ? SUGAR : 0);
    Candy *candy = &material.candy;
    if (look->flat) material.ior = FLAT_IOR;
    candy->dimples = 0.7f;
    candy->grain = 0.02f * size;
    candy->seam = 0.04f;
    candy->skin = 0.045f * size;
    bear_mark_face(candy, BAG_BEAR_SIZE);
    for (int i = 0; i < candy->decal_count; i++) candy->decals[i].tint *= FACE_DEPTH;
    candy->shadow_lock = 0.5f;
    candy->shadow_ior = min_f(1.05f, material.ior);
    candy->shadow_depth = 0.3f;
    candy->shadow_gain = 0.85f;
    return material;
}

/* Only the key is high and small enough to cast a shadow with an edge, and it keeps that shadow under the bear. */
static void write_lights(Studio *studio) {
    studio->light_count = 4;
    studio->lights[0] = studio_light(-50, 22, 32, 34, vec3(15, 14, 12.5f));
    studio->lights[0].bars = 0.05f;
    studio->lights[1] = studio_light(220, 14, 14, 26, vec3(10, 10.5f, 11.5f));
    studio->lights[2] = studio_light(150, 72, 20, 20, vec3(42, 42, 44));
    studio->lights[3] = studio_light(140, 15, 18, 28, vec3(20, 20.5f, 22));
}

void bag_look_write(const BagLook *look, Frame *frame) {
    frame->material_count = BAG_MATERIAL_COUNT;
    frame->materials[BAG_MATERIAL_CANDY] = candy_material(look);
    frame->materials[BAG_MATERIAL_TABLE] = (Material){MATERIAL_GLAZED, .ior = 1.2f, .roughness = 0.25f,
                                                      .colour = look->table, .fixture = FIXTURE_BAG_TABLE};
    frame->materials[BAG_MATERIAL_RIM] =
        (Material){MATERIAL_METAL, .roughness = 0.33f, .colour = {0.85f, 0.62f, 0.32f}, .fixture = FIXTURE_GOLD};
    frame->materials[BAG_MATERIAL_DESK] = (Material){MATERIAL_GLAZED, .ior = 1.05f, .roughness = 0.6f,
                                                     .colour = albedo_showing(look->wall), .fixture = FIXTURE_DESK};
    frame->studio = (Studio){.turn = frame->camera.azimuth,
                             .backdrop = {.wall = vec3_scale(look->wall, 0.95f),
                                          .glow = vec3_add(vec3_scale(look->wall, 1.2f), vec3_all(0.1f)),
                                          .sky = {0.22f, 0.22f, 0.23f},
                                          .glow_direction = vec3_heading(PI, radians(-16)),
                                          .glow_width = 0.25f,
                                          .lit_direction = vec3_heading(PI, 0),
                                          .unlit = 0.3f},
                             .reach = 1.4f};
    write_lights(&frame->studio);
}

/* The table turns with the studio, so the light that is worked out on it stays true. */
void bag_table_write(const BagTable *table, Frame *frame) {
    Affine turned = {.linear = mat3_yaw(frame->studio.turn)};
    frame_add(frame, "table", &table->top.model, BAG_MATERIAL_TABLE, turned)->home = affine_identity();
    frame_add(frame, "wall", &table->wall.model, BAG_MATERIAL_TABLE, turned)->home = affine_identity();
    frame_add(frame, "rim", &table->bead.model, BAG_MATERIAL_RIM, turned)->home = affine_identity();
    Affine lowered = affine_translation(vec3(0, DESK_HEIGHT, 0));
    frame_add(frame, "desk", &table->desk.model, BAG_MATERIAL_DESK, affine_mul(turned, lowered))->home = lowered;
}
