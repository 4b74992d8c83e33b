#include "light/lumps.h"

/* A deforming body is cut into slices of its rest height, unless it is one of a crowd. Any other is a single lump. */
enum { SLICES = 8, MOST_SLICED = 8 };

/* Fitted to the path tracer. */
static const float WHOLE_SIZE = 1.7f, SLICE_SIZE = 1.35f; /* a lump's axes, in standard deviations of its vertices */
static const float PLUMPNESS = 0.3f;                      /* added to each of those deviations, in radii of the candy */
static const float LUMP_DEPTH = 4;                        /* of the candy that gives it its colour, in those radii */

static const float LEAST_RADIUS = 1e-4f; /* a smaller body does not show, and its matrix would have no inverse */

/* Weighted sums over vertices. They are taken from the middle of their form, so that rounding spares a small one. */
typedef struct {
    float weight;
    Vec3 places;
    Mat3 products;
} Moments;

/* Of a body, what a lump stands for. */
typedef struct {
    float height; /* from 0 to 1 through its bands */
    bool whole;
} Part;

static void add_vertex(Moments *sums, const Form *form, const Vertex *vertex, float weight) {
    const Vec3 place = vec3_sub(vertex->position, box_centre(form->bounds));
    sums->weight += weight;
    sums->places = vec3_mad(sums->places, place, weight);
    sums->products = mat3_add_outer(sums->products, place, vec3_scale(place, weight));
}

/* A vertex is shared between the two nearest slices, so that they overlap and leave no gap. */
static void measure_slices(const Body *body, const Finish *finish, Moments slices[SLICES]) {
    const Mesh *mesh = &body->form->level[DETAIL_COARSE];
    const float slices_a_unit = finish->bands.y * (SLICES / BAND_LAST);
    for (const Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        const float height = clamp_f(v->rest.y * slices_a_unit - 0.5f, 0, SLICES - 1.001f);
        const int below = (int)height;
        add_vertex(&slices[below], body->form, v, 1 - (height - (float)below));
        add_vertex(&slices[below + 1], body->form, v, height - (float)below);
    }
}

static Moments measure_whole(const Form *form) {
    const Mesh *mesh = &form->level[DETAIL_COARSE];
    Moments sums = {0};
    for (const Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) add_vertex(&sums, form, v, 1);
    return sums;
}

/* The covariance of the vertices, in the world. */
static Mat3 scatter_of(const Body *body, const Moments *sums, Vec3 middle) {
    const Mat3 own = mat3_add_outer(mat3_scale(sums->products, 1 / sums->weight), middle, vec3_neg(middle));
    Mat3 scatter = mat3_mul(mat3_mul(body->pose.linear, own), mat3_transpose(body->pose.linear));
    const float plump = square_f(PLUMPNESS * body->radius);
    scatter.x.x += plump, scatter.y.y += plump, scatter.z.z += plump;
    return scatter;
}

/* No eigenvalue of a symmetric matrix is larger, and the largest is seldom a tenth less. */
static float eigenvalue_bound(Mat3 m) {
    const Mat3 square = mat3_mul(m, m);
    return sqrtf(sqrtf(vec3_dot(square.x, square.x) + vec3_dot(square.y, square.y) + vec3_dot(square.z, square.z)));
}

static void add_lump(Lumps *lumps, const Shading *shading, const Scene *scene, int index, const Moments *sums,
                     Part part) {
    if (lumps->count == LUMP_COUNT || !(sums->weight > 0)) return;
    const Body *body = &scene->bodies[index];
    const Vec3 middle = vec3_scale(sums->places, 1 / sums->weight);
    const Mat3 m = mat3_scale(scatter_of(body, sums, middle), square_f(part.whole ? WHOLE_SIZE : SLICE_SIZE));
    /* Cholesky's factor of the inverse. */
    const Mat3 inverse = mat3_inverse(m);
    const Vec3 first = vec3_scale(inverse.x, 1 / sqrtf(inverse.x.x));
    const float yy = sqrtf(inverse.y.y - first.y * first.y), yz = (inverse.y.z - first.y * first.z) / yy;
    const float zz = sqrtf(inverse.z.z - first.z * first.z - yz * yz);

    const float row = shading->finishes[body->instance->material].bands.x + BAND_ABSORPTION;
    const Vec3 band = vec3_of(shading->bands[(int)row][(int)(part.height * BAND_LAST)]);
    const Vec3 loss = vec3_scale(vec3_mul(band, body->instance->absorption), -LUMP_DEPTH * body->radius);
    const Vec3 centre = affine_apply(body->pose, vec3_add(box_centre(body->form->bounds), middle));
    lumps->whole[lumps->count] = part.whole;
    lumps->all[lumps->count++] = (Lump){vec4_of(centre, sqrtf(eigenvalue_bound(m))),
                                        vec4_of(first, (float)index),
                                        {yy, yz, zz, 1},
                                        {exp_f(loss.x), exp_f(loss.y), exp_f(loss.z), 0}};
}

static int count_soft(const Scene *scene) {
    int count = 0;
    for (const Body *body = scene->bodies; body < scene->bodies + scene->body_count; body++)
        count += body_is(body, MATERIAL_CANDY) && body_deforms(body);
    return count;
}

void lumps_measure(Lumps *lumps, const Shading *shading, const Scene *scene) {
    const bool few_soft = count_soft(scene) <= MOST_SLICED;
    Moments of_form[MAX_MODELS] = {0};
    lumps->count = 0;
    for (int i = 0; i < scene->body_count; i++) {
        const Body *body = &scene->bodies[i];
        if (!body_is_shading_candy(body) || !(body->radius > LEAST_RADIUS)) continue;
        if (body_deforms(body) && few_soft) {
            Moments slices[SLICES] = {0};
            measure_slices(body, &shading->finishes[body->instance->material], slices);
            for (int k = 0; k < SLICES; k++)
                add_lump(lumps, shading, scene, i, &slices[k], (Part){((float)k + 0.5f) / SLICES, false});
        } else {
            Moments *whole = &of_form[body->form - scene->forms];
            if (whole->weight == 0) *whole = measure_whole(body->form);
            add_lump(lumps, shading, scene, i, whole, (Part){0.5f, true});
        }
    }
}
