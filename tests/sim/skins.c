#include "skins.h"

#include <stdlib.h>

static Mat3 covariance(const Mesh *mesh) {
    float each = 1 / (float)mesh->vertex_count;
    Vec3 mean = {0};
    Mat3 sum = {0};
    for (int i = 0; i < mesh->vertex_count; i++) mean = vec3_mad(mean, mesh->vertices[i].position, each);
    for (int i = 0; i < mesh->vertex_count; i++) {
        Vec3 p = vec3_sub(mesh->vertices[i].position, mean);
        sum = (Mat3){vec3_mad(sum.x, p, p.x * each), vec3_mad(sum.y, p, p.y * each), vec3_mad(sum.z, p, p.z * each)};
    }
    return sum;
}

static float largest_eigenvalue(Mat3 m) {
    Vec3 v = {0.3f, 0.8f, 0.5f};
    for (int i = 0; i < 200; i++) v = vec3_unit(mat3_apply(m, v));
    return vec3_length(mat3_apply(m, v));
}

Vec3 skin_extents(const Mesh *mesh) {
    Mat3 m = covariance(mesh);
    float longest = largest_eigenvalue(m), shortest = 1 / largest_eigenvalue(mat3_inverse(m));
    return vec3(sqrtf(longest), sqrtf(m.x.x + m.y.y + m.z.z - longest - shortest), sqrtf(shortest));
}

static bool is_near(Box box, Vec3 p, float within) {
    return vec3_largest(vec3_max(vec3_sub(box.low, p), vec3_sub(p, box.high))) < within;
}

float skin_gap(const Mesh *a, const Mesh *b, float within) {
    Box round_a = mesh_bounds(a), round_b = mesh_bounds(b);
    const Vertex **near = malloc(sizeof(void *) * (size_t)b->vertex_count);
    int count = 0;
    float gap = within;
    for (const Vertex *v = b->vertices; v < b->vertices + b->vertex_count; v++)
        if (is_near(round_a, v->position, within)) near[count++] = v;
    for (const Vertex *v = a->vertices; v < a->vertices + a->vertex_count; v++) {
        const Vertex *nearest = NULL;
        float least = within * within;
        for (int i = is_near(round_b, v->position, within) ? 0 : count; i < count; i++) {
            Vec3 way = vec3_sub(v->position, near[i]->position);
            if (vec3_dot(way, way) < least) least = vec3_dot(way, way), nearest = near[i];
        }
        if (nearest) gap = min_f(gap, vec3_dot(vec3_sub(v->position, nearest->position), nearest->normal));
    }
    free(near);
    return gap;
}

/* Between a triangle and the normal at its first corner. */
static float tilt(const Mesh *mesh, int triangle) {
    const int32_t *corner = mesh->triangles[triangle].corner;
    const Vertex *a = &mesh->vertices[corner[0]], *b = &mesh->vertices[corner[1]], *c = &mesh->vertices[corner[2]];
    Vec3 face = vec3_unit(vec3_cross(vec3_sub(b->position, a->position), vec3_sub(c->position, a->position)));
    return acos_f(clamp_f(vec3_dot(face, a->normal), -1, 1));
}

float skin_crumple(const Mesh *posed, const Mesh *rest) {
    float most = 0;
    for (int i = 0; i < rest->triangle_count; i++) most = max_f(most, tilt(posed, i) - tilt(rest, i));
    return most;
}
