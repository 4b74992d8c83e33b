#include "bench/rays.h"

#include <stdlib.h>

#include "bvh_stream.h"
#include "fail.h"

enum { PASSES = 5, ARENA_BYTES_A_TRIANGLE = 256 };

static const float REACH = 100;   /* world units: past anything */
static const float INSET = 1e-4f; /* a ray starts this far inside */

static StreamRay refract_at(const Mesh *mesh, Ray ray, BvhHit hit, float ior) {
    const int32_t *corner = mesh->triangles[hit.triangle].corner;
    Vec3 normal = vec3_scale(mesh->vertices[corner[0]].normal, 1 - hit.u - hit.v);
    normal = vec3_mad(normal, mesh->vertices[corner[1]].normal, hit.u);
    normal = vec3_unit(vec3_mad(normal, mesh->vertices[corner[2]].normal, hit.v));
    float eta = 1 / ior, cosine = fabsf(vec3_dot(normal, ray.direction));
    float along = eta * cosine - sqrtf(1 - eta * eta * (1 - cosine * cosine));
    Vec3 bent = vec3_unit(vec3_mad(vec3_scale(ray.direction, eta), normal, along));
    return (StreamRay){vec3_mad(vec3_mad(ray.origin, ray.direction, hit.distance), bent, INSET), REACH, bent, 0};
}

/* In the mesh's own space. Returns how many. */
static int refracted_rays(const Frame *frame, const Instance *candy, const Mesh *mesh, const Bvh *bvh, int side,
                          Isa isa, StreamRay *rays) {
    Affine to_mesh = affine_inverse(candy->pose);
    int count = 0;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            Ray ray = camera_ray(&frame->camera, ((float)x + 0.5f) / (float)side, ((float)y + 0.5f) / (float)side);
            ray = (Ray){affine_apply(to_mesh, ray.origin), vec3_unit(mat3_apply(to_mesh.linear, ray.direction))};
            BvhHit hit = LANES_PICK(isa, bvh_trace)(bvh, ray, REACH, FACES_FRONT);
            if (hit.triangle >= 0) rays[count++] = refract_at(mesh, ray, hit, frame->materials[candy->material].ior);
        }
    }
    return count;
}

RayRate ray_rate_measure(const Frame *frame, const Instance *candy, Detail detail, int side, Isa isa,
                         double (*clock)(void)) {
    const Mesh *mesh = candy->model->level[detail];
    size_t size = (size_t)mesh->triangle_count * ARENA_BYTES_A_TRIANGLE;
    Arena arena = arena_over(allocate(size, 1), size);
    Bvh bvh = bvh_reserve(&arena, mesh->triangle_count);
    bvh_build(&bvh, mesh, must_have(ARENA_NEW(&arena, BvhItem, mesh->triangle_count)));
    StreamRay *rays = NEW(StreamRay, (size_t)side * (size_t)side);
    BvhHit *hits = NEW(BvhHit, (size_t)side * (size_t)side);
    BvhStream *stream = NEW(BvhStream, 1);
    RayRate rate = {refracted_rays(frame, candy, mesh, &bvh, side, isa, rays), mesh->triangle_count, 0, INFINITY};
    for (int pass = 0; pass < PASSES; pass++) {
        double start = clock();
        bvh_refit(&bvh, mesh);
        double refitted = clock();
        LANES_PICK(isa, bvh_stream_trace)(stream, &bvh, rays, rate.rays, FACES_BACK, hits);
        rate.rays_a_second = fmax(rate.rays_a_second, rate.rays / (clock() - refitted));
        rate.refit_seconds = fmin(rate.refit_seconds, refitted - start);
    }
    free(stream);
    free(hits);
    free(rays);
    free(arena.base);
    return rate;
}
