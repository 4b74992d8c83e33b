#include "lathe.h"

enum { MAX_POINTS = 256, PATCH_SEGMENTS = 4 };

static LathePoint between(LathePoint a, LathePoint b, float t) {
    return (LathePoint){lerp_f(a.radius, b.radius, t), lerp_f(a.y, b.y, t)};
}

/* Chaikin's corner cutting, keeping both ends. */
static int smooth(LathePoint *points, int count) {
    LathePoint cut[MAX_POINTS];
    int cut_count = 0;
    for (int i = 0; i + 1 < count; i++) {
        cut[cut_count++] = between(points[i], points[i + 1], i == 0 ? 0 : 0.25f);
        cut[cut_count++] = between(points[i], points[i + 1], i + 2 == count ? 1 : 0.75f);
    }
    for (int i = 0; i < cut_count; i++) points[i] = cut[i];
    return cut_count;
}

/* Halfway between the normals of the two sides, however unequal their lengths. */
static Vec3 outline_normal(const LathePoint *points, int count, int i) {
    Vec3 sum = vec3_all(0);
    for (int k = max_i(i - 1, 0); k < min_i(i + 1, count - 1); k++)
        sum = vec3_add(sum, vec3_unit(vec3(0, points[k + 1].radius - points[k].radius, points[k].y - points[k + 1].y)));
    return vec3_unit(sum);
}

static void add_quad(Mesh *mesh, int ring, int segment, int segments) {
    int a = ring * segments + segment, b = ring * segments + (segment + 1) % segments;
    mesh->triangles[mesh->triangle_count++] = (Triangle){{a, a + segments, b + segments}};
    mesh->triangles[mesh->triangle_count++] = (Triangle){{a, b + segments, b}};
}

void lathe_turn(Prop *prop, Arena *arena, const LatheDef *def) {
    LathePoint points[MAX_POINTS];
    int count = def->point_count, segments = def->segments;
    for (int i = 0; i < count; i++) points[i] = def->outline[i];
    for (int i = 0; i < def->smoothings; i++) count = smooth(points, count);

    Mesh *mesh = &prop->mesh;
    *mesh = (Mesh){
        .vertices = ARENA_NEW(arena, Vertex, count * segments), .vertex_count = count * segments, .ring = segments};
    mesh->triangles = ARENA_NEW(arena, Triangle, 2 * (count - 1) * segments);
    prop->model = (Model){{mesh, mesh, mesh}};
    if (arena->full) return;
    for (int segment = 0; segment < segments; segment++) {
        Mat3 turn = mat3_yaw(2 * PI * (float)segment / (float)segments);
        for (int ring = 0; ring < count; ring++) {
            Vec3 position = mat3_apply(turn, vec3(0, points[ring].y, points[ring].radius));
            mesh->vertices[ring * segments + segment] =
                (Vertex){.position = position,
                         .normal = mat3_apply(turn, outline_normal(points, count, ring)),
                         .rest = position};
        }
    }
    for (int first = 0; first < segments; first += PATCH_SEGMENTS)
        for (int ring = 0; ring + 1 < count; ring++)
            for (int segment = first; segment < min_i(first + PATCH_SEGMENTS, segments); segment++)
                add_quad(mesh, ring, segment, segments);
    mesh_seal(mesh);
}
