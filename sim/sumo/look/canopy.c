#include "sumo/look/hall.h"

#include "sumo/look/belt.h"
#include "sumo/look/sheet.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

enum { CORNERS = 4, CURTAIN_COLUMNS = 97, CURTAIN_ROWS = 6, LAMP_SEGMENTS = 16 };

static const float EAVES = 2.95f, HALF_WIDTH = 1.75f;
static const float CURTAIN_DROP = 0.42f, SWAG = 0.13f, PLEAT = 0.018f, PLEATS = 16;
static const float TASSEL_LENGTH = 1.05f, TASSEL_SWAY = 0.025f;
static const float LAMP_RING = 1.3f, LAMP_HEIGHT = 2.45f;
static const float KEPT_CLEAR = 1.35f; /* nothing hangs between the camera and this height over the ring */

/* One side of the roof, from its peak out over the eaves and back underneath: how far out, and how high above them. */
static const LathePoint ROOF[] = {
    {0, 1.15f},   {0.5f, 0.72f},   {1.2f, 0.32f},  {2.05f, 0.1f}, {2.1f, 0.1f},
    {2.1f, 0.0f}, {2.05f, -0.01f}, {1.7f, -0.01f}, {0, 0.3f},
};

/* A can that shines down -y. Its last rows are the lens. */
static const LathePoint LAMP[] = {
    {0, 0.6f},  {0.015f, 0.6f}, {0.015f, 0.24f},  {0.07f, 0.22f},    {0.1f, 0.12f},
    {0.11f, 0}, {0.095f, 0},    {0.09f, -0.004f}, {0.055f, -0.025f}, {0, -0.035f},
};
enum { LENS_ROWS = 3 };

static Vec3 curtain_point(int column, int row) {
    float across = 2 * (float)column / (CURTAIN_COLUMNS - 1) - 1, down = (float)row / (CURTAIN_ROWS - 1);
    float drop = CURTAIN_DROP - SWAG + SWAG * fabsf(sin_f(PI * across));
    return vec3(across * HALF_WIDTH, -down * drop, HALF_WIDTH + PLEAT * (0.3f + down) * sin_f(PI * PLEATS * across));
}

/* One side's, with a face each way. */
static void make_curtain(Prop *curtain) {
    const Sheet sheet = {CURTAIN_COLUMNS, CURTAIN_ROWS, false};
    for (int face = 0; face < 2; face++) {
        for (int column = 0; column < CURTAIN_COLUMNS; column++)
            for (int row = 0; row < CURTAIN_ROWS; row++)
                sheet_point(&curtain->mesh, sheet, column, row)->position =
                    curtain_point(face ? CURTAIN_COLUMNS - 1 - column : column, row);
        sheet_join(&curtain->mesh, sheet);
    }
    for (Vertex *v = curtain->mesh.vertices; v < curtain->mesh.vertices + curtain->mesh.vertex_count; v++)
        v->rest = vec3(v->position.x, v->position.y, 1);
    mesh_seal(&curtain->mesh);
}

void canopy_paint(Pigment *curtain) {
    const Vec3 white = {0.6f, 0.58f, 0.62f}, gold = {0.6f, 0.38f, 0.09f};
    const float radius = 0.12f, braid = 0.012f;
    Mark crest = {MARK_RING,
                  0,
                  -0.55f * CURTAIN_DROP,
                  .radius_x = radius,
                  .radius_y = radius,
                  .stroke = braid,
                  .apart = HALF_WIDTH / 2,
                  .colour = white,
                  .opacity = 1};
    curtain->marks[curtain->mark_count++] = crest;
    crest.kind = MARK_OVAL, crest.radius_x = crest.radius_y = 0.55f * radius;
    curtain->marks[curtain->mark_count++] = crest;
    curtain->marks[curtain->mark_count++] =
        (Mark){MARK_LINE, 0, -5 * braid, .radius_x = HALF_WIDTH, .stroke = braid, .colour = gold, .opacity = 1};
}

static void make_roof(Prop *roof) {
    const Sheet sheet = {2, COUNT(ROOF), false};
    for (int row = 0; row < sheet.rows; row++)
        for (int column = 0; column < 2; column++)
            sheet_point(&roof->mesh, sheet, column, row)->position =
                vec3(column ? ROOF[row].radius : -ROOF[row].radius, ROOF[row].y, ROOF[row].radius);
    sheet_join(&roof->mesh, sheet);
    mesh_seal(&roof->mesh);
}

void canopy_make(Canopy *canopy, Arena *arena) {
    sheet_reserve(&canopy->roof, arena, 2 * COUNT(ROOF));
    sheet_reserve(&canopy->curtain, arena, 2 * CURTAIN_COLUMNS * CURTAIN_ROWS);
    sheet_reserve(&canopy->lamp, arena, COUNT(LAMP) * (LAMP_SEGMENTS + 1));
    if (arena->full) return;
    make_roof(&canopy->roof);
    make_curtain(&canopy->curtain);
    Mesh *lamp = &canopy->lamp.mesh;
    sheet_turn(lamp, LAMP, COUNT(LAMP), LAMP_SEGMENTS, affine_identity());
    for (int i = 0; i < lamp->vertex_count; i++) lamp->vertices[i].cut = i % COUNT(LAMP) >= COUNT(LAMP) - LENS_ROWS;
    mesh_seal(lamp);
}

static float canopy_lift(const Camera *camera) {
    Vec3 eye = camera_pose(camera).origin;
    float corner = HALF_WIDTH * sqrtf(2), out = vec3_length(vec3(eye.x, 0, eye.z));
    return max_f(lerp_f(KEPT_CLEAR, eye.y, corner / max_f(out, corner)) - (EAVES - TASSEL_LENGTH), 0);
}

Vec3 look_lamp(const Camera *camera, int lamp) {
    Vec3 outwards = vec3_heading(2 * PI * (float)lamp / HALL_LAMPS, 0);
    return vec3_mad(vec3(0, LAMP_HEIGHT + canopy_lift(camera), 0), outwards, LAMP_RING);
}

void canopy_write(const Canopy *canopy, const Model *tassel, const Staging *staging, Frame *frame) {
    Vec3 eaves = {0, EAVES + canopy_lift(&frame->camera), 0};
    for (int i = 0; i < CORNERS; i++) {
        Affine side = {mat3_yaw(2 * PI * (float)i / CORNERS), eaves};
        float phase = 1.7f * staging->seconds + 2.1f * (float)i;
        Vec3 down = {TASSEL_SWAY * sin_f(phase), -TASSEL_LENGTH, TASSEL_SWAY * cos_f(0.8f * phase)};
        add_scenery(frame, "roof", i, &canopy->roof.model, SUMO_TIMBER, side);
        add_scenery(frame, "curtain", i, &canopy->curtain.model, SUMO_CURTAIN, side);
        add_scenery(frame, "canopy-tassel", i, tassel, SUMO_SILK,
                    tassel_pose(affine_apply(side, vec3(HALF_WIDTH, 0, HALF_WIDTH)), down, side.linear.x));
    }
    for (int i = 0; i < HALL_LAMPS; i++) {
        Vec3 lens = look_lamp(&frame->camera, i);
        add_scenery(frame, "lamp", i, &canopy->lamp.model, SUMO_TIMBER,
                    tassel_pose(lens, vec3_unit(vec3_neg(lens)), vec3(1, 0, 0)));
    }
}
