#include <stdlib.h>

#include "bvh_stream.h"
#include "check.h"
#include "random.h"

enum { TRIANGLES = 1237, MEMORY = 1 << 20 };

static Vertex vertices[3 * TRIANGLES];
static Triangle triangles[TRIANGLES];
static BvhItem scratch[TRIANGLES];

static Mesh scattered_triangles(Random *random, int count) {
    for (int i = 0; i < count; i++) {
        Vec3 centre = random_direction(random);
        for (int k = 0; k < 3; k++) {
            Vec3 p = vec3_mad(centre, random_direction(random), 0.15f);
            vertices[3 * i + k] = (Vertex){.position = p, .rest = p};
            triangles[i].corner[k] = 3 * i + k;
        }
    }
    return (Mesh){.vertices = vertices, .triangles = triangles, .vertex_count = 3 * count, .triangle_count = count};
}

/* Solves origin + t direction = a + u (b - a) + v (c - a) for every triangle. */
static BvhHit brute_force(const Mesh *mesh, Ray ray, Faces faces) {
    BvhHit hit = {.distance = 10, .triangle = -1};
    for (int i = 0; i < mesh->triangle_count; i++) {
        const Vertex *v = &vertices[triangles[i].corner[0]];
        Mat3 m = {vec3_sub(v[1].position, v->position), vec3_sub(v[2].position, v->position), vec3_neg(ray.direction)};
        Vec3 s = mat3_apply(mat3_inverse(m), vec3_sub(ray.origin, v->position));
        bool wanted = mat3_determinant(m) * (float)faces <= 0;
        bool inside = min_f(min_f(s.x, s.y), 1 - s.x - s.y) >= -BVH_OVERLAP;
        if (wanted && inside && s.z > 0 && s.z < hit.distance) hit = (BvhHit){s.z, s.x, s.y, i};
    }
    return hit;
}

static int compare_rays(const Bvh *bvh, const Mesh *mesh, Random *random) {
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        Ray ray = {.origin = vec3_scale(random_direction(random), 0.6f)};
        ray.direction = i % 10 ? random_direction(random) : vec3(0, -1, 0);
        Faces faces = (Faces)(i % 3 - 1);
        BvhHit expected = brute_force(mesh, ray, faces), hit = bvh_trace_baseline(bvh, ray, 10, faces);
        BvhHit wide = LANES_PICK(isa_best(), bvh_trace)(bvh, ray, 10, faces);
        assert_memory_equal(&hit, &wide, sizeof hit);
        assert_int_equal(hit.triangle, expected.triangle);
        assert_near(hit.distance, expected.distance, 1e-3);
        assert_near(hit.u, expected.u, 1e-2);
        assert_near(hit.v, expected.v, 1e-2);
        hits += hit.triangle >= 0;
    }
    return hits;
}

TEST(tree_finds_what_brute_force_finds_before_and_after_a_refit) {
    const int counts[] = {0, 1, 9, 65, 513, TRIANGLES};
    Random random = random_stream(1, 0);
    int hits = 0;
    for (int i = 0; i < 6; i++) {
        Arena arena = arena_over(calloc(1, MEMORY), MEMORY);
        Mesh mesh = scattered_triangles(&random, counts[i]);
        Bvh bvh = bvh_reserve(&arena, counts[i]);
        bvh_build(&bvh, &mesh, scratch);
        assert_true(bvh.node_count <= bvh_node_limit(bvh_leaf_count(counts[i])));
        hits += compare_rays(&bvh, &mesh, &random);
        for (int k = 0; k < mesh.vertex_count; k++) vertices[k].position.x += square_f(vertices[k].position.y);
        bvh_refit(&bvh, &mesh);
        hits += compare_rays(&bvh, &mesh, &random);
        free(arena.base);
    }
    assert_true(hits > 300);
}

/* Neighbours face nearly alike, so the tree passes most of them by for the way that they face. */
TEST(ripples_are_found_from_the_side_that_faces_the_ray) {
    enum { SIDE = 24 };
    _Static_assert(2 * SIDE * SIDE <= TRIANGLES, "the sheet must fit");
    static const int CORNERS[6][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}};
    Random random = random_stream(3, 0);
    Arena arena = arena_over(calloc(1, MEMORY), MEMORY);
    Mesh mesh = scattered_triangles(&random, 2 * SIDE * SIDE);
    for (int k = 0; k < mesh.vertex_count; k++) {
        int column = k / 6 % SIDE + CORNERS[k % 6][0], row = k / 6 / SIDE + CORNERS[k % 6][1];
        vertices[k].rest = vertices[k].position =
            vec3(2.0f * (float)column / SIDE - 1, 0, 2.0f * (float)row / SIDE - 1);
    }
    Bvh bvh = bvh_reserve(&arena, mesh.triangle_count);
    bvh_build(&bvh, &mesh, scratch);
    for (int height = 0; height < 6; height++) {
        for (Vertex *v = vertices; v < vertices + mesh.vertex_count; v++)
            v->position.y = 0.1f * (float)height * sin_f(5 * v->rest.x) * cos_f(3 * v->rest.z);
        bvh_refit(&bvh, &mesh);
        assert_true(compare_rays(&bvh, &mesh, &random) > 40);
    }
    free(arena.base);
}

/* Long triangles make every box large, so that the stream's lists overflow and it has to halve its batches. */
TEST(stream_finds_what_the_walk_finds) {
    enum { RAYS = 700 };
    static BvhStream stream;
    static StreamRay rays[RAYS];
    static BvhHit hits[RAYS], wide[RAYS];
    Random random = random_stream(2, 0);
    Arena arena = arena_over(calloc(1, MEMORY), MEMORY);
    Mesh mesh = scattered_triangles(&random, TRIANGLES);
    Bvh bvh = bvh_reserve(&arena, TRIANGLES);
    bvh_build(&bvh, &mesh, scratch);
    for (int i = 0; i < RAYS; i++) {
        rays[i] = (StreamRay){.origin = vec3_scale(random_direction(&random), 0.6f), .reach = i % 4 ? 10 : 0.5f};
        rays[i].direction = random_direction(&random);
    }
    for (int round = 0; round < 4; round++) {
        Faces faces = round & 1 ? FACES_BACK : FACES_FRONT;
        for (int k = 0; round == 2 && k < mesh.vertex_count; k += 3) vertices[k].position = random_direction(&random);
        bvh_refit(&bvh, &mesh);
        bvh_stream_trace_baseline(&stream, &bvh, rays, RAYS, faces, hits);
        LANES_PICK(isa_best(), bvh_stream_trace)(&stream, &bvh, rays, RAYS, faces, wide);
        assert_memory_equal(hits, wide, sizeof hits);
        int found = 0;
        for (int i = 0; i < RAYS; i++) {
            BvhHit expected = bvh_trace_baseline(&bvh, (Ray){rays[i].origin, rays[i].direction}, rays[i].reach, faces);
            assert_int_equal(hits[i].triangle, expected.triangle);
            assert_near(hits[i].distance, expected.distance, 1e-5);
            assert_near(hits[i].u, expected.u, 1e-4);
            found += expected.triangle >= 0;
        }
        assert_true(found > RAYS / 5);
    }
    free(arena.base);
}

/* The rest positions of cloth and of crowds are places in a pattern, and say nothing of what lies near what. */
TEST(a_rigid_mesh_gets_the_same_tree_whatever_its_rest_positions) {
    Random random = random_stream(4, 0);
    Arena arena = arena_over(calloc(1, MEMORY), MEMORY);
    Mesh mesh = scattered_triangles(&random, TRIANGLES);
    Bvh plain = bvh_reserve(&arena, TRIANGLES), patterned = bvh_reserve(&arena, TRIANGLES);
    bvh_build(&plain, &mesh, scratch);
    for (int k = 0; k < mesh.vertex_count; k++) vertices[k].rest = random_direction(&random);
    bvh_build(&patterned, &mesh, scratch);
    assert_memory_equal(plain.nodes, patterned.nodes, sizeof(BvhNode) * (size_t)plain.node_count);
    free(arena.base);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tree_finds_what_brute_force_finds_before_and_after_a_refit),
                                       cmocka_unit_test(ripples_are_found_from_the_side_that_faces_the_ray),
                                       cmocka_unit_test(stream_finds_what_the_walk_finds),
                                       cmocka_unit_test(a_rigid_mesh_gets_the_same_tree_whatever_its_rest_positions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
