#include "sumo/look/dohyo.h"

#include "sumo/fight/ring.h"
#include "sumo/look/hall.h"
#include "sumo/look/sheet.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))
#define BRINK (RING_RADIUS + RING_SHOULDER)
#define FOOT (BRINK + RING_SLOPE_RUN)
#define SIDE(share)                                                                                                    \
    { BRINK + (share)*RING_SLOPE_RUN, -(share)*RING_HEIGHT }

enum { SEGMENTS = 96, BALE_COLUMNS = 41, BALE_ROWS = 11 };

/* The set's light is worked out at vertices, so rings crowd where shadows fall. A ridge inside the bales casts theirs.
 */
static const LathePoint MOUND[] = {
    {0, 0},
    {0.5f, 0},
    {RING_RADIUS - 0.2f, 0},
    {RING_RADIUS - 0.11f, 0},
    {RING_RADIUS - 0.075f, 0},
    {RING_RADIUS - 0.055f, 0},
    {RING_RADIUS - 0.04f, 0},
    {RING_RADIUS - 0.03f, 0},
    {RING_RADIUS - 0.02f, 0.6f * STRAW_HEIGHT},
    {RING_RADIUS + 0.02f, 0.6f * STRAW_HEIGHT},
    {RING_RADIUS + 0.03f, 0},
    {RING_RADIUS + 0.04f, 0},
    {RING_RADIUS + 0.055f, 0},
    {RING_RADIUS + 0.075f, 0},
    {RING_RADIUS + 0.11f, 0},
    {BRINK - 0.05f, 0},
    {BRINK - 0.025f, -0.001f},
    {BRINK - 0.005f, -0.008f},
    {BRINK + 0.012f, -0.022f},
    SIDE(0.06f),
    SIDE(0.3f),
    SIDE(0.6f),
    SIDE(0.85f),
    SIDE(1.01f),
};

static const LathePoint FLOOR[] = {
    {0.9f, -RING_HEIGHT},        {FOOT + 0.005f, -RING_HEIGHT}, {FOOT + 0.06f, -RING_HEIGHT},
    {FOOT + 0.2f, -RING_HEIGHT}, {FOOT + 0.4f, -RING_HEIGHT},   {FOOT + 0.6f, -RING_HEIGHT},
    {FOOT + 0.9f, -RING_HEIGHT}, {FOOT + 1.2f, -RING_HEIGHT},   {FOOT + 1.7f, -RING_HEIGHT},
    {FOOT + 3, -RING_HEIGHT},    {FOOT + 6, -RING_HEIGHT},      {HALL_RADIUS + 1, -RING_HEIGHT},
};

static const float BROOM_GAP = 0.07f;
static const float DAMP_BRINK = 0.5f, DAMP_FOOT = 0.85f; /* the side darkens downwards */
static const float FIXED_RADIUS = 0.95f;                 /* the clay inside this stays put when the ring changes size */
static const float BALE_LENGTH = 0.44f, BALE_OVERLAP = 1.03f;
static const float BALE_SHADE = 0.7f; /* share of the light that is lost where it meets the clay */
static const float CORD_GAP = 0.11f, CORD_WIDTH = 0.007f, CORD_PINCH = 0.1f; /* the last as a share of the radius */
static const float LINE_LENGTH = 0.24f, LINE_WIDTH = 0.021f;                 /* halves */

/* It lies along x, bent round a ring's centre at -z. */
static void make_bale(Prop *bale, Arena *arena) {
    const Sheet sheet = {BALE_COLUMNS, BALE_ROWS, false};
    sheet_reserve(bale, arena, BALE_COLUMNS * BALE_ROWS);
    if (arena->full) return;
    for (int column = 0; column < BALE_COLUMNS; column++) {
        float along = 2 * (float)column / (BALE_COLUMNS - 1) - 1, x = 0.5f * BALE_LENGTH * BALE_OVERLAP * along;
        float pinch = pow_f(fabsf(sin_f(PI * x / CORD_GAP)), 8), end = pow_f(fabsf(along), 24);
        float radius = STRAW_RADIUS * (1.06f - CORD_PINCH * pinch) * (1 - 0.45f * end);
        for (int row = 0; row < BALE_ROWS; row++) {
            float angle = 1.4f * (2 * (float)row / (BALE_ROWS - 1) - 1);
            sheet_point(&bale->mesh, sheet, column, row)->position =
                vec3(x, STRAW_HEIGHT - STRAW_RADIUS + radius * cos_f(angle),
                     radius * sin_f(angle) - x * x / (2 * RING_RADIUS));
        }
    }
    sheet_join(&bale->mesh, sheet);
    for (Vertex *v = bale->mesh.vertices; v < bale->mesh.vertices + bale->mesh.vertex_count; v++)
        v->rest.x = v->position.x, v->cut = BALE_SHADE * smoothstep_f(STRAW_HEIGHT, 0, v->position.y);
    mesh_seal(&bale->mesh);
}

void dohyo_make(Dohyo *dohyo, Arena *arena) {
    lathe_turn(&dohyo->mound, arena, &(LatheDef){MOUND, COUNT(MOUND), 0, SEGMENTS});
    lathe_turn(&dohyo->floor, arena, &(LatheDef){FLOOR, COUNT(FLOOR), 0, SEGMENTS});
    make_bale(&dohyo->bale, arena);
    garland_make(&dohyo->garland, arena);
    if (arena->full) return;
    fade_into_haze(&dohyo->floor.mesh);
    Mesh *mound = &dohyo->mound.mesh;
    for (Vertex *v = mound->vertices; v < mound->vertices + mound->vertex_count; v++)
        v->cut = smoothstep_f(0, -0.06f, v->rest.y) * lerp_f(DAMP_BRINK, DAMP_FOOT, -v->rest.y / RING_HEIGHT);
}

void dohyo_paint(float radius, Pigment *clay, Pigment *straw) {
    const Vec3 chalk = {0.88f, 0.86f, 0.8f}, cord = {0.16f, 0.085f, 0.03f};
    const Vec3 dust = {0.5f, 0.4f, 0.29f};
    clay->z_above = -0.06f;
    clay->marks[clay->mark_count++] = (Mark){MARK_SPIRAL,           .radius_x = radius - 0.1f,
                                             .radius_y = BROOM_GAP, .stroke = BROOM_GAP / 5,
                                             .soft = BROOM_GAP / 4, .colour = dust,
                                             .opacity = 0.09f};
    clay->marks[clay->mark_count++] = (Mark){MARK_RING,
                                             .radius_x = radius + RING_SHOULDER / 2,
                                             .radius_y = radius + RING_SHOULDER / 2,
                                             .stroke = RING_SHOULDER / 2,
                                             .soft = 0.02f,
                                             .colour = dust,
                                             .opacity = 0.35f};
    clay->marks[clay->mark_count++] =
        (Mark){MARK_LINE,      .angle = PI / 2,     .radius_x = LINE_LENGTH, .stroke = LINE_WIDTH,
               .soft = 0.002f, .apart = START_LINE, .colour = chalk,         .opacity = 0.92f};
    for (int i = 0; i < 2; i++)
        straw->marks[straw->mark_count++] = (Mark){MARK_LINE,
                                                   0,
                                                   STRAW_RADIUS,
                                                   PI / 2,
                                                   2 * STRAW_RADIUS,
                                                   0,
                                                   CORD_WIDTH,
                                                   .soft = 0.002f,
                                                   .apart = ((float)i + 0.5f) * CORD_GAP,
                                                   .colour = cord,
                                                   .opacity = 0.85f};
}

/* From the rest positions, so that a size gives the same mesh whatever came before. */
static void widen(Mesh *mesh, float by) {
    for (Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        Vec3 level = {v->rest.x, 0, v->rest.z};
        v->position = vec3_mad(v->rest, vec3_unit(level), vec3_length(level) > FIXED_RADIUS ? by : 0);
    }
    mesh_seal(mesh);
}

static void write_bales(const Dohyo *dohyo, Frame *frame) {
    int count = (int)(2 * PI * dohyo->radius / BALE_LENGTH + 0.5f);
    for (int i = 0; i < count; i++) {
        Mat3 turn = mat3_yaw(2 * PI * (float)i / (float)count);
        turn.x = vec3_scale(turn.x, 2 * PI * dohyo->radius / ((float)count * BALE_LENGTH));
        add_scenery(frame, "bale", i, &dohyo->bale.model, SUMO_STRAW,
                    (Affine){turn, vec3_scale(turn.z, dohyo->radius)});
    }
}

void dohyo_write(Dohyo *dohyo, float radius, Frame *frame) {
    if (radius != dohyo->radius) {
        widen(&dohyo->mound.mesh, radius - RING_RADIUS);
        widen(&dohyo->floor.mesh, radius - RING_RADIUS);
        dohyo->radius = radius;
    }
    /* They turn with the studio, so the light that is worked out on them stays true. Their sand does not. */
    Affine studio = {.linear = mat3_yaw(frame->studio.turn)};
    frame_add(frame, "ring", &dohyo->mound.model, SUMO_CLAY, studio)->home = affine_identity();
    write_bales(dohyo, frame);
    garland_write(&dohyo->garland, radius, frame);
    frame_add(frame, "floor", &dohyo->floor.model, SUMO_FLOOR, studio)->home = affine_identity();
}
