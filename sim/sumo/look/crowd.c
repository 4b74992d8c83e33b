#include "sumo/look/hall.h"

#include "sumo/fight/ring.h"
#include "sumo/look/sheet.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

enum { WEDGES = 12, WEDGE_SEATS = HALL_SEATS / WEDGES, FIGURE_SEGMENTS = 8, TIER_COLUMNS = 7, SEAT_SEED = 5 };

static const int ROW_SEATS[] = {5, 6, 7, 8, 8, 9, 10, 11, 12}; /* in one wedge */
enum { ROWS = COUNT(ROW_SEATS), TIER_ROWS = 4 * ROWS + 2 };
_Static_assert(WEDGE_SEATS == 5 + 6 + 7 + 8 + 8 + 9 + 10 + 11 + 12, "every seat is in a row");

static const float FIRST_ROW = 4.7f, ROW_DEPTH = 0.72f, ROW_RISE = 0.27f, WALL_HEIGHT = 0.8f;
static const float CLEAR_RADIUS = 3.6f; /* the haze starts here */
static const float BOUNCE = 0.12f, FIDGET = 0.012f, BOUNCE_HERTZ = 2.3f;
static const float HEADROOM = 1.1f; /* a camera that is less than this above the seats under it is among them */

/* A round head on round shoulders. */
static const LathePoint FIGURE[] = {
    {0, 0.62f},       {0.065f, 0.603f}, {0.115f, 0.55f}, {0.128f, 0.485f}, {0.108f, 0.42f},
    {0.085f, 0.385f}, {0.15f, 0.345f},  {0.2f, 0.25f},   {0.21f, 0.1f},    {0.18f, -BOUNCE - 0.03f},
};

/* Paper lanterns hang in swags above the last row. */
static const LathePoint LANTERN[] = {{0, 0.2f},       {0.07f, 0.19f},  {0.14f, 0.11f}, {0.16f, 0},
                                     {0.14f, -0.11f}, {0.07f, -0.19f}, {0, -0.2f}};
static const float LANTERN_RING = 11.2f, LANTERN_HEIGHT = 2.75f, LANTERN_SAG = 0.4f;
enum { WEDGE_LANTERNS = 6 };

static float wedge_turn(int wedge) { return 2 * PI * (float)wedge / WEDGES; }

static Affine seat_pose(int seat) {
    int row = 0, place = seat;
    for (; place >= ROW_SEATS[row]; row++) place -= ROW_SEATS[row];
    Random random = random_stream(SEAT_SEED, (uint64_t)seat);
    float along = ((float)place + random_between(&random, 0.35f, 0.65f)) / (float)ROW_SEATS[row];
    float radius = FIRST_ROW + ROW_DEPTH * (float)row + random_between(&random, -0.08f, 0.08f);
    Mat3 size = mat3_scaling(random_between(&random, 0.88f, 1.12f));
    size.y.y *= random_between(&random, 0.92f, 1.12f);
    size.y.x = random_between(&random, -0.08f, 0.08f);
    Vec3 origin = vec3_scale(vec3_heading(wedge_turn(1) * (along - 0.5f), 0), radius);
    return (Affine){size, {origin.x, ROW_RISE * (float)row - RING_HEIGHT, origin.z}};
}

void fade_into_haze(Mesh *mesh) {
    for (Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        v->cut = saturate_f((vec3_length(vec3(v->position.x, 0, v->position.z)) - CLEAR_RADIUS) /
                            (HALL_RADIUS - CLEAR_RADIUS));
    mesh_seal(mesh);
}

/* From the foot of the stands outwards. Each corner is there twice, which keeps it sharp. */
static LathePoint tier_point(int index) {
    const float bevel = 0.02f;
    int row = index / 4, corner = index % 4;
    float radius = FIRST_ROW + ROW_DEPTH * ((float)row - 0.5f), y = ROW_RISE * (float)row - RING_HEIGHT + 0.002f;
    if (row == ROWS) return (LathePoint){corner ? HALL_RADIUS + ROW_DEPTH : radius, y + (float)corner * WALL_HEIGHT};
    if (corner < 2) return (LathePoint){radius + (float)corner * bevel, y};
    return (LathePoint){radius + ROW_DEPTH - (float)(3 - corner) * bevel, y};
}

static void make_tiers(Prop *tiers, Arena *arena) {
    const Sheet sheet = {TIER_COLUMNS, TIER_ROWS, false};
    sheet_reserve(tiers, arena, TIER_COLUMNS * TIER_ROWS);
    if (arena->full) return;
    for (int column = 0; column < TIER_COLUMNS; column++) {
        Mat3 turn = mat3_yaw(wedge_turn(1) * ((float)column / (TIER_COLUMNS - 1) - 0.5f) * 1.002f);
        for (int row = 0; row < TIER_ROWS; row++)
            sheet_point(&tiers->mesh, sheet, column, row)->position =
                mat3_apply(turn, vec3(0, tier_point(row).y, tier_point(row).radius));
    }
    sheet_join(&tiers->mesh, sheet);
    fade_into_haze(&tiers->mesh);
}

static void make_lanterns(Prop *lanterns, Arena *arena) {
    Mesh *mesh = &lanterns->mesh;
    sheet_reserve(lanterns, arena, WEDGE_LANTERNS * COUNT(LANTERN) * (FIGURE_SEGMENTS + 1));
    if (arena->full) return;
    for (int i = 0; i < WEDGE_LANTERNS; i++) {
        float along = ((float)i + 0.5f) / WEDGE_LANTERNS;
        Vec3 place = vec3_scale(vec3_heading(wedge_turn(1) * (along - 0.5f), 0), LANTERN_RING);
        place.y = LANTERN_HEIGHT - LANTERN_SAG * sin_f(PI * along);
        sheet_turn(mesh, LANTERN, COUNT(LANTERN), FIGURE_SEGMENTS, (Affine){mat3_scaling(1), place});
    }
    for (Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        v->cut = saturate_f(1 - fabsf(v->normal.y));
    mesh_seal(mesh);
}

void crowd_make(Crowd *crowd, Arena *arena) {
    make_lanterns(&crowd->lanterns, arena);
    make_tiers(&crowd->tiers, arena);
    for (int group = 0; group < CROWD_GROUPS; group++) {
        Mesh *mesh = &crowd->groups[group].mesh;
        sheet_reserve(&crowd->groups[group], arena,
                      (WEDGE_SEATS / CROWD_GROUPS + 1) * COUNT(FIGURE) * (FIGURE_SEGMENTS + 1));
        if (arena->full) return;
        for (int seat = group; seat < WEDGE_SEATS; seat += CROWD_GROUPS)
            sheet_turn(mesh, FIGURE, COUNT(FIGURE), FIGURE_SEGMENTS, seat_pose(seat));
        fade_into_haze(mesh);
    }
}

/* A camera that has backed into the stands sees past the wedges on its own side. */
static bool hides_the_ring(int wedge, Vec3 eye) {
    Vec3 level = {eye.x, 0, eye.z};
    float row = (vec3_length(level) - FIRST_ROW) / ROW_DEPTH;
    return row > -1 && eye.y < ROW_RISE * row - RING_HEIGHT + HEADROOM &&
           vec3_dot(vec3_unit(level), vec3_heading(wedge_turn(wedge), 0)) > 0.7f;
}

void crowd_write(const Crowd *crowd, const Staging *staging, Frame *frame) {
    Vec3 eye = camera_pose(&frame->camera).origin;
    for (int wedge = 0; wedge < WEDGES; wedge++) {
        if (hides_the_ring(wedge, eye)) continue;
        Affine pose = {.linear = mat3_yaw(wedge_turn(wedge))};
        add_scenery(frame, "tiers", wedge, &crowd->tiers.model, SUMO_FLOOR, pose);
        if (vec3_dot(eye, vec3_heading(wedge_turn(wedge), 0)) < FIRST_ROW)
            add_scenery(frame, "lanterns", wedge, &crowd->lanterns.model, SUMO_PAPER, pose);
        for (int group = 0; group < CROWD_GROUPS; group++) {
            int number = wedge * CROWD_GROUPS + group;
            float hop = fabsf(sin_f(PI * BOUNCE_HERTZ * staging->seconds + 2.4f * (float)number));
            pose.origin.y = lerp_f(FIDGET, BOUNCE, saturate_f(staging->cheer)) * hop;
            add_scenery(frame, "crowd", number, &crowd->groups[group].model,
                        SUMO_CROWD + (wedge + group) % CROWD_GROUPS, pose);
        }
    }
}

Vec3 look_seat(int seat) {
    const Vec3 raised_hand = {0.13f, 0.72f, -0.1f};
    return mat3_apply(mat3_yaw(wedge_turn(seat / WEDGE_SEATS)),
                      affine_apply(seat_pose(seat % WEDGE_SEATS), raised_hand));
}
