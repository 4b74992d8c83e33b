/* Lamp light that meets candy, followed to the set. */
#define LANES_PACKED
#include "truth/path.h"

#include "parallel.h"
#include "shade/skin.h"

enum { PHOTON_BATCH = 4096, PATHS_A_PHOTON = 2 };

static const float START_DISTANCE = 8; /* from a body towards the lamp: outside everything that could shade it */

typedef struct {
    Truth *truth;
    float targets[MAX_INSTANCES]; /* running sum of the areas of the bodies' bounding discs */
    float typical;                /* irradiance, by which a photon's weight is about 1 */
} Job;

static float bounding_radius(const Body *body) { return vec3_length(box_size(body->bounds)) / 2; }

static void deposit(Truth *truth, Vec3 position, Vec3 normal, Vec3 weight) {
    for (int map = 0; map < CAUSTIC_MAPS && normal.y > 0; map++) {
        const int texel = caustic_texel(truth, map, position, 0.5f, 0.5f);
        /* A texel holds more of a slope's area than of a floor's. */
        for (int k = 0; k < 3 && texel >= 0; k++)
            __atomic_fetch_add(&truth->caustics[map][caustic_layer(position)][texel][k],
                               (uint64_t)clamp_f(vec3_axis(weight, k) * normal.y * PHOTON_COUNTS, 0, 1e9f),
                               __ATOMIC_RELAXED);
    }
}

/* The shadow lock: the light is bent only a little, and its colour is that of the band where it last went in. */
static Vec3 cross_locked(const Truth *truth, Path *path, Contact contact) {
    const Body *body = &truth->tracer.scene->bodies[contact.body];
    const Candy *candy = &body->material->candy;
    const Finish *finish = &truth->shading->finishes[body->instance->material];
    float passed = 1 - exact_fresnel(-vec3_dot(path->ray.direction, contact.normal), candy->shadow_ior);
    path->ray.direction = refract_through(path->ray.direction, contact.normal, candy->shadow_ior);
    Hit hit = {trace_body(&truth->tracer, contact.body, path->ray, INFINITY, FACES_BACK), contact.body};
    float height = contact.rest.y;
    if (hit.at.triangle >= 0) {
        Contact way_out = path_arrive(truth, path, hit, true);
        height = lerp_f(way_out.rest.y, height, candy->shadow_lock);
        path->ray.direction = refract_through(path->ray.direction, way_out.normal, 1 / candy->shadow_ior);
    }
    V3 absorption = band_lookup(truth->shading, vf(finish->bands.x + BAND_ABSORPTION), vf(height * finish->bands.y));
    V3 colour = v3_exp(v3_scale(v3_mul(absorption, v3_splat(body->instance->absorption)), vf(-candy->shadow_depth)));
    return vec3_scale(v3_lane(colour, 0), candy->shadow_gain * passed);
}

static void follow(Truth *truth, Path *path, Hit hit) {
    Vec3 locked = vec3_all(1);
    for (; hit.body >= 0 && path_survives(path); hit = path_trace(truth, path)) {
        const Body *body = &truth->tracer.scene->bodies[hit.body];
        Contact contact = path_arrive(truth, path, hit, false);
        if (!body_is(body, MATERIAL_CANDY)) {
            deposit(truth, path->ray.origin, contact.normal, vec3_mul(path->weight, locked));
            return;
        }
        if (body->material->candy.shadow_lock > 0)
            locked = cross_locked(truth, path, contact);
        else if (!LANES_NAME(truth_cross_candy)(truth, path, contact))
            return;
    }
}

static void send_batch(void *context, int batch, int worker) {
    const Job *job = context;
    Truth *truth = job->truth;
    const Scene *scene = truth->tracer.scene;
    (void)worker;
    for (int i = 0; i < PHOTON_BATCH; i++) {
        Path path = {.draws = draws_of(~(uint64_t)truth->slice, (uint32_t)batch * PHOTON_BATCH + (uint32_t)i),
                     .from_lamp = true};
        float pick = draw_unit(&path.draws) * job->targets[scene->body_count - 1];
        int target = 0;
        while (target < scene->body_count - 1 && pick >= job->targets[target]) target++;
        const Body *body = &scene->bodies[target];
        LampSample lamp = sample_lamps(&path.draws, truth->shading, box_centre(body->bounds), vec3(0, 1, 0));
        Vec3 offset = mat3_apply(mat3_around(lamp.direction), sample_disc(&path.draws));
        Vec3 aim = vec3_mad(box_centre(body->bounds), offset, bounding_radius(body));
        path.ray = (Ray){vec3_mad(aim, lamp.direction, START_DISTANCE), vec3_neg(lamp.direction)};
        path.weight = vec3_scale(lamp.irradiance, 1 / job->typical);
        /* Discs overlap, so a photon counts only for the body that it was aimed at. */
        Hit hit = path_trace(truth, &path);
        if (hit.body == target && body_is(body, MATERIAL_CANDY)) follow(truth, &path, hit);
    }
}

void LANES_NAME(truth_send_photons)(Truth *truth) {
    const Scene *scene = truth->tracer.scene;
    const Lighting *lighting = &truth->shading->lighting;
    Job job = {.truth = truth};
    float area = 0;
    for (int i = 0; i < scene->body_count; i++) {
        const Body *body = &scene->bodies[i];
        if (body_is_shading_candy(body)) area += PI * square_f(bounding_radius(body));
        job.targets[i] = area;
    }
    for (int i = 0; i < LAMP_COUNT; i++) job.typical += vec3_largest(lamp_irradiance(&lighting->lamps[i]));
    if (area <= 0 || job.typical <= 0) return;

    double paths = (double)truth->def->width * truth->def->height * truth->def->samples;
    int batches = (int)(paths / (PATHS_A_PHOTON * PHOTON_BATCH * truth->slices)) + 1;
    /* The first slice sets the unit. The others' bounds differ a little, and their photons make up for it. */
    float unit = job.typical * area * square_f(CAUSTIC_SIZE * lighting->maps.x) /
                 ((float)batches * PHOTON_BATCH * (float)truth->slices * PHOTON_COUNTS);
    if (truth->slice == 0) truth->caustic_unit = unit;
    job.typical *= truth->caustic_unit / unit;
    parallel_for(truth->def->threads, batches, send_batch, &job);
}
