#include "sumo/look/belt.h"

#include "sumo/look/warp.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

enum { DRAPE_STEPS = 12, TASSEL_SEGMENTS = 10 };

/* Cloth that lies on the body along a circle of directions from a point inside it. Angles are in radians. */
typedef struct {
    Vec3 centre;
    Vec3 start, onwards;        /* the directions at angles of 0 and of a quarter turn, before... */
    float latitude, half_width; /* ...they are tipped towards the circle's pole, start x onwards */
    float from, to;             /* a whole turn has no ends */
    float thickness;
    int folds;
    int columns, rows;
    bool on_head;
} Strap;

#define WAIST .centre = {0, 0.445f, 0.03f}
#define LEVEL .start = {0, -0.1f, 0.995f}, .onwards = {1, 0, 0}
#define UPRIGHT .start = {0, 0, 1}, .onwards = {0, -1, 0}

static const Strap STRAPS[] = {
    {WAIST, LEVEL, -0.35f, 0.225f, 0, 2 * PI, 0.036f, 3, 73, 25, false},
    {WAIST, UPRIGHT, 0, 0.17f, 0.6f, 2.9f, 0.018f, 2, 29, 13, false},               /* between the legs */
    {WAIST, UPRIGHT, 0, 0.2f, 0.21f, 0.94f, 0.05f, 1, 15, 13, false},               /* its end, tucked over the front */
    {WAIST, LEVEL, -0.36f, 0.22f, PI - 0.66f, PI - 0.04f, 0.07f, 2, 13, 15, false}, /* the bow's loops and knot */
    {WAIST, LEVEL, -0.36f, 0.22f, PI + 0.04f, PI + 0.66f, 0.07f, 2, 13, 15, false},
    {WAIST, UPRIGHT, 0, 0.15f, 2.6f, 3.15f, 0.088f, 1, 13, 13, false},
    {{0, 1.047f, -0.033f}, {0, 0.16f, 0.987f}, {1, 0, 0}, 0, 0.36f, 0, 2 * PI, 0.013f, 1, 21, 9, true},
};

static const float FOLD_DEPTH = 0.3f;  /* as a share of the thickness */
static const float FOLD_SHADE = 0.75f; /* share of the light that is lost deep in a fold */
static const float TUCK = 0.004f;      /* the edges lie this far under the skin */
static const float SQUARENESS = 0.36f; /* 1 would make the cloth's section half an ellipse */

static const float TASSEL_SPLAY = 0.05f; /* one that is set straight down on the clay slides outwards */
static const float TASSEL_AZIMUTHS[BELT_TASSELS] = {-1.2f, -0.8f, -0.42f, 0.42f, 0.8f, 1.2f};

/* A cord, a bead and a tuft. */
static const LathePoint TASSEL[] = {
    {0, 0.03f},       {0.035f, 0.01f}, {0.028f, -0.05f}, {0.028f, -0.4f},  {0.06f, -0.42f},
    {0.085f, -0.47f}, {0.08f, -0.53f}, {0.052f, -0.56f}, {0.052f, -0.59f}, {0.085f, -0.66f},
    {0.11f, -0.8f},   {0.12f, -0.97f}, {0.1f, -1},       {0, -1},
};

/* The points crowd towards the edges, where the cloth curves: -1 to 1 across, and how much of the thickness is there.
 */
typedef struct {
    float across, height;
} Section;

static Section section_at(int index, int count) {
    float angle = PI * (float)index / (float)(count - 1);
    return (Section){-cos_f(angle), index == 0 || index == count - 1 ? 0 : pow_f(sin_f(angle), 2 * SQUARENESS)};
}

/* Brings each point of a batch along its ray from `centre` to the surface. */
static void drape(const Sculpt *body, Vec3 centre, ShapeBatch *batch) {
    for (int step = 0; step < DRAPE_STEPS; step++) {
        body->shape.sample(&body->shape, batch);
        int count = batch->count;
        for (batch->count = 0; batch->count < count;) {
            Vec3 point = shape_batch_point(batch, batch->count);
            shape_batch_add(batch, vec3_mad(point, vec3_unit(vec3_sub(point, centre)), -batch->distance[batch->count]));
        }
    }
}

static void lay_column(Mesh *mesh, Sheet sheet, const Strap *strap, const Sculpt *body, int column) {
    Section along = sheet.wraps ? (Section){2 * (float)column / (float)(sheet.columns - 1) - 1, 1}
                                : section_at(column, sheet.columns);
    float angle = lerp_f(strap->from, strap->to, 0.5f + 0.5f * along.across);
    Vec3 round = vec3_mad(vec3_scale(strap->start, cos_f(angle)), strap->onwards, sin_f(angle));
    Vec3 pole = vec3_cross(strap->start, strap->onwards);
    ShapeBatch batch = {0};
    for (int row = 0; row < sheet.rows; row++) {
        float latitude = strap->latitude - strap->half_width * section_at(row, sheet.rows).across;
        Vec3 direction = vec3_mad(vec3_scale(round, cos_f(latitude)), pole, sin_f(latitude));
        shape_batch_add(&batch, vec3_mad(strap->centre, direction, strap->on_head ? 0.02f : 0.25f));
    }
    drape(body, strap->centre, &batch);
    for (int row = 0; row < sheet.rows; row++) {
        Section section = section_at(row, sheet.rows);
        float fold = fabsf(sin_f(0.5f * PI * (float)strap->folds * (section.across + 1)));
        float lift = strap->thickness * along.height * section.height * (1 - FOLD_DEPTH * (1 - fold)) - TUCK;
        Vec3 point = shape_batch_point(&batch, row);
        sheet_point(mesh, sheet, column, row)->position =
            vec3_mad(point, vec3_unit(vec3_sub(point, strap->centre)), lift);
        sheet_point(mesh, sheet, column, row)->cut = FOLD_SHADE * square_f(1 - fold * along.height);
    }
}

void belt_make(Prop *belt, Arena *arena, Isa isa) {
    int points = 0;
    for (int i = 0; i < COUNT(STRAPS); i++) points += STRAPS[i].columns * STRAPS[i].rows;
    sheet_reserve(belt, arena, points);
    for (const Strap *strap = STRAPS; strap < STRAPS + COUNT(STRAPS) && !arena->full; strap++) {
        Sheet sheet = {strap->columns, strap->rows, .wraps = strap->to - strap->from >= 2 * PI};
        Sculpt body = strap->on_head ? body_shape(isa) : body_trunk(isa);
        for (int column = 0; column < sheet.columns; column++) lay_column(&belt->mesh, sheet, strap, &body, column);
        sheet_join(&belt->mesh, sheet);
    }
}

void tassel_make(Prop *tassel, Arena *arena) {
    sheet_reserve(tassel, arena, COUNT(TASSEL) * (TASSEL_SEGMENTS + 1));
    if (arena->full) return;
    sheet_turn(&tassel->mesh, TASSEL, COUNT(TASSEL), TASSEL_SEGMENTS, affine_identity());
    /* Fibres run along the rest position's x. */
    for (Vertex *v = tassel->mesh.vertices; v < tassel->mesh.vertices + tassel->mesh.vertex_count; v++)
        v->rest = vec3(v->rest.y, v->rest.x, 1);
    mesh_seal(&tassel->mesh);
}

Vec3 belt_tassel_root(int tassel) {
    const float reach = 0.318f, height = 0.325f, dip = 0.035f; /* the belt is lower in front */
    Vec3 outwards = vec3_heading(TASSEL_AZIMUTHS[tassel], 0);
    return vec3(outwards.x * reach, height - dip * outwards.z, 0.03f + outwards.z * reach);
}

Vec3 belt_tassel_grounded(Vec3 hang, Vec3 root, Vec3 inside, float ring_radius) {
    Vec3 up;
    float short_by = TASSEL_CLEARANCE - ground_clearance(vec3_add(root, hang), ring_radius, &up);
    if (short_by <= 0) return hang;
    float rise = min_f(vec3_dot(hang, up) + short_by, BELT_TASSEL_LENGTH);
    Vec3 aside = vec3_mad(hang, vec3_sub(root, inside), TASSEL_SPLAY);
    aside = vec3_unit(vec3_mad(aside, up, -vec3_dot(aside, up)));
    return vec3_mad(vec3_scale(up, rise), aside, sqrtf(max_f(square_f(BELT_TASSEL_LENGTH) - square_f(rise), 0)));
}

Affine tassel_pose(Vec3 root, Vec3 hang, Vec3 side) {
    Vec3 up = vec3_unit(vec3_neg(hang)), z = vec3_unit(vec3_mad(vec3_cross(side, up), mat3_around(up).x, 0.01f));
    return (Affine){mat3_scale((Mat3){vec3_cross(up, z), up, z}, vec3_length(hang)), root};
}
