#include "light/lumps.h"

#include <string.h>

enum { LUMP_COUNT = CLUMP_COUNT * CLUMP_LUMPS };
enum { SLICES = 8 }; /* of a deforming body's rest height; a rigid one is a single lump */

/* Fitted to the path tracer. */
static const float RIGID_SIZE = 1.7f, SLICE_SIZE = 1.35f; /* a lump's axes, in standard deviations of its vertices */
static const float PLUMPNESS = 0.3f;                      /* added to each of those deviations, in radii of the candy */
static const float LUMP_DEPTH = 4;                        /* of the candy that gives it its colour, in those radii */

static const float LEAST_RADIUS = 1e-4f; /* a smaller body does not show, and its matrix would have no inverse */

/* Weighted sums over vertices. They are taken from the middle of their form, so that rounding spares a small one. */
typedef struct {
    float weight;
    Vec3 places;
    Mat3 products;
} Moments;

typedef struct {
    Vec4 ball, first_row, last_rows, colour;
} Lump;
_Static_assert(sizeof(Lump) == LUMP_TEXELS * sizeof(Vec4), "it is copied into the table");

typedef struct {
    Lump all[LUMP_COUNT];
    int count;
} Heap;

static Mat3 add_product(Mat3 m, Vec3 a, Vec3 b) {
    return (Mat3){vec3_mad(m.x, a, b.x), vec3_mad(m.y, a, b.y), vec3_mad(m.z, a, b.z)};
}

static void add_vertex(Moments *sums, const Form *form, const Vertex *vertex, float weight) {
    const Vec3 place = vec3_sub(vertex->position, box_centre(form->bounds));
    sums->weight += weight;
    sums->places = vec3_mad(sums->places, place, weight);
    sums->products = add_product(sums->products, place, vec3_scale(place, weight));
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
    const Mat3 own = add_product(mat3_scale(sums->products, 1 / sums->weight), middle, vec3_neg(middle));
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

/* `height` runs from 0 to 1 through the body's bands. */
static void add_lump(Heap *heap, const Shading *shading, const Scene *scene, int index, const Moments *sums,
                     float height) {
    if (heap->count == LUMP_COUNT || !(sums->weight > 0)) return;
    const Body *body = &scene->bodies[index];
    const Vec3 middle = vec3_scale(sums->places, 1 / sums->weight);
    const Mat3 m = mat3_scale(scatter_of(body, sums, middle), square_f(body_deforms(body) ? SLICE_SIZE : RIGID_SIZE));
    /* Cholesky's factor of the inverse. */
    const Mat3 inverse = mat3_inverse(m);
    const Vec3 first = vec3_scale(inverse.x, 1 / sqrtf(inverse.x.x));
    const float yy = sqrtf(inverse.y.y - first.y * first.y), yz = (inverse.y.z - first.y * first.z) / yy;
    const float zz = sqrtf(inverse.z.z - first.z * first.z - yz * yz);

    const float row = shading->finishes[body->instance->material].bands.x + BAND_ABSORPTION;
    const Vec3 band = vec3_of(shading->bands[(int)row][(int)(height * BAND_LAST)]);
    const Vec3 loss = vec3_scale(vec3_mul(band, body->instance->absorption), -LUMP_DEPTH * body->radius);
    const Vec3 centre = affine_apply(body->pose, vec3_add(box_centre(body->form->bounds), middle));
    heap->all[heap->count++] = (Lump){vec4_of(centre, sqrtf(eigenvalue_bound(m))),
                                      vec4_of(first, (float)index),
                                      {yy, yz, zz, 0},
                                      {exp_f(loss.x), exp_f(loss.y), exp_f(loss.z), 0}};
}

static void gather(Heap *heap, const Shading *shading, const Scene *scene) {
    Moments of_form[MAX_MODELS] = {0};
    for (int i = 0; i < scene->body_count; i++) {
        const Body *body = &scene->bodies[i];
        if (!body_is(body, MATERIAL_CANDY) || body->instance->shadowless || !(body->radius > LEAST_RADIUS)) continue;
        if (body_deforms(body)) {
            Moments slices[SLICES] = {0};
            measure_slices(body, &shading->finishes[body->instance->material], slices);
            for (int k = 0; k < SLICES; k++) add_lump(heap, shading, scene, i, &slices[k], ((float)k + 0.5f) / SLICES);
        } else {
            Moments *whole = &of_form[body->form - scene->forms];
            if (whole->weight == 0) *whole = measure_whole(body->form);
            add_lump(heap, shading, scene, i, whole, 0.5f);
        }
    }
}

static Box box_of_middles(const Heap *heap, const int *order, int count) {
    Box box = box_empty();
    for (int i = 0; i < count; i++) box = box_with(box, vec3_of(heap->all[order[i]].ball));
    return box;
}

static void sort_along_longest_side(const Heap *heap, int *order, int count) {
    const Vec3 size = box_size(box_of_middles(heap, order, count));
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float keys[LUMP_COUNT];
    for (int i = 0; i < count; i++) {
        const int lump = order[i];
        const float key = vec3_axis(vec3_of(heap->all[lump].ball), axis);
        int at = i;
        for (; at > 0 && keys[at - 1] > key; at--) keys[at] = keys[at - 1], order[at] = order[at - 1];
        keys[at] = key, order[at] = lump;
    }
}

/* Halves them again and again, so that each clump is compact. */
static void sort_into_clumps(const Heap *heap, int *order) {
    for (int i = 0; i < heap->count; i++) order[i] = i;
    for (int span = LUMP_COUNT; span > CLUMP_LUMPS; span /= 2)
        for (int first = 0; first + span / 2 < heap->count; first += span)
            sort_along_longest_side(heap, order + first, min_i(span, heap->count - first));
}

static Vec4 ball_round(const Heap *heap, const int *order, int count) {
    const Vec3 middle = box_centre(box_of_middles(heap, order, count));
    float radius = 0;
    for (int i = 0; i < count; i++) {
        const Vec4 ball = heap->all[order[i]].ball;
        radius = max_f(radius, vec3_distance(vec3_of(ball), middle) + ball.w);
    }
    return vec4_of(middle, radius);
}

void lumps_update(Shading *shading, const Scene *scene) {
    Heap heap;
    heap.count = 0;
    gather(&heap, shading, scene);
    int order[LUMP_COUNT];
    sort_into_clumps(&heap, order);
    memset(shading->lumps, 0, sizeof shading->lumps);
    for (int first = 0; first < heap.count; first += CLUMP_LUMPS) {
        const int count = min_i(CLUMP_LUMPS, heap.count - first);
        Vec4 *row = shading->lumps[first / CLUMP_LUMPS];
        *row++ = ball_round(&heap, order + first, count);
        for (int i = 0; i < count; i++, row += LUMP_TEXELS) memcpy(row, &heap.all[order[first + i]], sizeof(Lump));
    }
}
