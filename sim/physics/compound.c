#include "physics/compound.h"

enum { FIT_ROUNDS = 16 };

/* A body that floats shows more than two that overlap, so a sphere that stands proud of the mesh counts for more. */
static const float BULGE_COST = 6;

/* Sums the tets between the origin and each triangle. */
static void weigh(const Mesh *mesh, Compound *compound) {
    float volume = 0, second_moment = 0;
    Vec3 first_moment = {0};
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int32_t *corner = mesh->triangles[i].corner;
        Mat3 tet = {mesh->vertices[corner[0]].position, mesh->vertices[corner[1]].position,
                    mesh->vertices[corner[2]].position};
        Vec3 sum = vec3_add(vec3_add(tet.x, tet.y), tet.z);
        float part = mat3_determinant(tet) / 6;
        volume += part;
        first_moment = vec3_mad(first_moment, sum, part / 4);
        second_moment +=
            part / 20 * (vec3_dot(sum, sum) + vec3_dot(tet.x, tet.x) + vec3_dot(tet.y, tet.y) + vec3_dot(tet.z, tet.z));
    }
    compound->volume = volume;
    compound->centre = vec3_scale(first_moment, 1 / volume);
    compound->gyration = (second_moment / volume - vec3_dot(compound->centre, compound->centre)) * 2 / 3;
}

/* One step of least squares: each sphere moves and swells towards the vertices that are nearest to it. */
static void refine(const Mesh *mesh, Vec4 *spheres, int count) {
    Vec3 pull[COMPOUND_SPHERES] = {{0}};
    float swell[COMPOUND_SPHERES] = {0}, votes[COMPOUND_SPHERES] = {0};
    for (int i = 0; i < mesh->vertex_count; i++) {
        Vec3 point = mesh->vertices[i].position;
        int nearest = 0;
        float error = 1e30f;
        for (int k = 0; k < count; k++) {
            float distance = vec3_distance(point, vec3_of(spheres[k])) - spheres[k].w;
            nearest = distance < error ? k : nearest;
            error = min_f(distance, error);
        }
        Vec3 outwards = vec3_unit(vec3_sub(point, vec3_of(spheres[nearest])));
        /* A vertex in a hollow touches nothing, so only those that face the way the sphere does have a say. */
        float vote = square_f(square_f(max_f(vec3_dot(outwards, mesh->vertices[i].normal), 0)));
        if (error < 0) vote *= BULGE_COST;
        pull[nearest] = vec3_mad(pull[nearest], outwards, error * vote);
        swell[nearest] += error * vote;
        votes[nearest] += vote;
    }
    for (int k = 0; k < count; k++) {
        float rate = 0.5f / max_f(votes[k], 1);
        spheres[k] = vec4_of(vec3_mad(vec3_of(spheres[k]), pull[k], rate), spheres[k].w + swell[k] * rate);
    }
}

Compound compound_fit(const Mesh *mesh, const Vec4 *lumps, int count) {
    Compound compound = {0};
    weigh(mesh, &compound);
    Vec4 spheres[COMPOUND_SPHERES] = {{0}};
    for (int k = 0; k < count; k++) spheres[k] = lumps[k];
    for (int round = 0; round < FIT_ROUNDS; round++) refine(mesh, spheres, count);
    for (int k = 0; k < count; k++) {
        Vec3 centre = vec3_sub(vec3_of(spheres[k]), compound.centre);
        spheres_add(&compound.spheres, centre, spheres[k].w);
        compound.reach = max_f(compound.reach, vec3_length(centre) + spheres[k].w);
    }
    return compound;
}
