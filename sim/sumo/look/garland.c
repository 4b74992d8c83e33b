#include "sumo/look/garland.h"

#include "sumo/fight/ring.h"
#include "sumo/look/palette.h"
#include "sumo/look/sheet.h"

enum { SWAGS = 14, STRANDS = 2, TWISTS = 3, ROPE_COLUMNS = 49, ROPE_ROWS = 7, FOLDS = 4, FOLD_ROWS = 3 };

/* Lengths are along the slope. */
static const float DROP = 0.15f, SAG = 0.075f, STRAND_RADIUS = 0.021f;
static const float FOLD_WIDTH = 0.055f, FOLD_LENGTH = 0.07f, FOLD_STEP = 0.024f, FOLD_LIFT = 0.012f;
static const float TOP_SHADE = 0.3f, DEEP_SHADE = 0.92f; /* shares of the light that the rope loses */

/* A point of the side of a ring of the usual size: `round` from the middle of the swag at +z, and `down` from the
 * brink. */
static Vec3 on_side(float round, float down, float lift) {
    Vec3 slope = vec3_unit(vec3(0, -RING_HEIGHT, RING_SLOPE_RUN)), normal = {0, slope.z, -slope.y};
    Vec3 point = vec3_mad(vec3_mad(vec3(0, 0, RING_RADIUS + RING_SHOULDER), slope, down), normal, lift);
    return mat3_apply(mat3_yaw(round), point);
}

static void lay_strand(Mesh *mesh, int strand) {
    const Sheet sheet = {ROPE_COLUMNS, ROPE_ROWS, false};
    for (int column = 0; column < ROPE_COLUMNS; column++) {
        float along = (float)column / (ROPE_COLUMNS - 1), twist = 2 * PI * (TWISTS * along + (float)strand / STRANDS);
        float down = DROP + SAG * sin_f(PI * along) + 0.8f * STRAND_RADIUS * cos_f(twist);
        for (int row = 0; row < ROPE_ROWS; row++) {
            float angle = 2 * (2 * (float)row / (ROPE_ROWS - 1) - 1);
            float lift = 0.3f + 0.6f * sin_f(twist) + cos_f(angle);
            Vertex *vertex = sheet_point(mesh, sheet, column, row);
            vertex->position =
                on_side(2 * PI / SWAGS * (along - 0.5f), down + STRAND_RADIUS * sin_f(angle), STRAND_RADIUS * lift);
            vertex->cut = lerp_f(DEEP_SHADE, TOP_SHADE, smoothstep_f(0, 1.7f, lift));
        }
    }
    sheet_join(mesh, sheet);
}

/* Each fold hangs from under the one before it, a little to the side. */
static void lay_fold(Mesh *mesh, int fold) {
    const Sheet sheet = {2, FOLD_ROWS, false};
    for (int column = 0; column < 2; column++) {
        for (int row = 0; row < FOLD_ROWS; row++) {
            float along = (float)row / (FOLD_ROWS - 1), across = (float)column - 0.5f;
            float aside = FOLD_WIDTH * across + FOLD_STEP * (0.6f * (float)fold - 1.4f * along + 0.5f);
            float down = DROP + SAG + FOLD_LENGTH * (0.9f * (float)fold + along + 0.3f * across);
            sheet_point(mesh, sheet, column, row)->position =
                on_side(aside / RING_RADIUS, down, FOLD_LIFT * (0.3f + along * (fold % 2 ? 1.6f : 0.8f)));
        }
    }
    sheet_join(mesh, sheet);
}

void garland_make(Garland *garland, Arena *arena) {
    sheet_reserve(&garland->rope, arena, STRANDS * ROPE_COLUMNS * ROPE_ROWS);
    sheet_reserve(&garland->paper, arena, FOLDS * 2 * FOLD_ROWS);
    if (arena->full) return;
    for (int strand = 0; strand < STRANDS; strand++) lay_strand(&garland->rope.mesh, strand);
    for (int fold = 0; fold < FOLDS; fold++) lay_fold(&garland->paper.mesh, fold);
    Mesh *rope = &garland->rope.mesh;
    for (Vertex *v = rope->vertices; v < rope->vertices + rope->vertex_count; v++) v->rest.z = -1; /* no cords */
    mesh_seal(rope);
    mesh_seal(&garland->paper.mesh);
}

void garland_write(const Garland *garland, float ring_radius, Frame *frame) {
    float usual = on_side(0, DROP, 0).z, wider = ring_radius - RING_RADIUS;
    for (int i = 0; i < SWAGS; i++) {
        Mat3 turn = mat3_yaw(2 * PI * (float)i / SWAGS);
        turn.x = vec3_scale(turn.x, 1 + wider / usual);
        Affine pose = {turn, vec3_scale(turn.z, wider)};
        add_scenery(frame, "rope", i, &garland->rope.model, SUMO_STRAW, pose);
        add_scenery(frame, "paper", i, &garland->paper.model, SUMO_PAPER, pose);
    }
}
