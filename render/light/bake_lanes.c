#define LANES_PACKED
#include "light/bake.h"

#include "parallel.h"
#include "ray/tracer_walk.h"
#include "shade/prop.h"

enum { LAMP_RAYS = 21, SKY_RAYS = 32, AMBIENT_RAYS = 128, SMOOTHINGS = 1 };
/* Light changes slowly round a turned prop, so only one vertex in this many of a ring casts all its rays. */
enum { SPAN = 8 };

static const float GOLDEN = 0.61803399f;
static const float LIFT = 5e-4f;       /* rays start this far off the surface */
static const float OPEN_SKY = 1.3f;    /* a bounce has seen this many skies: the excess stands for the later bounces */
static const float VIEWPOINT = 0.462f; /* height from which the ground map and the ambient light are seen */

/* Every vertex casts the same rays, so the error is smooth across the mesh and not noise. */
typedef struct {
    Bake *bake;
    Vec3 lamp_rays[LAMP_COUNT][LAMP_RAYS], lamp_corners[LAMP_COUNT][4], sky_rays[SKY_RAYS];
    int main_lamp, body;
} Job;

/* A bit for each ray that reaches its lamp. */
typedef struct {
    uint32_t rays[LAMP_COUNT];
} Sight;

static float fraction(float x) { return x - floorf(x); }

/* Point i of a Fibonacci spiral about z, at the given z. */
static Vec3 spiral(int i, float z) {
    float angle = 2 * PI * fraction((float)i * GOLDEN), radius = sqrtf(1 - z * z);
    return vec3(radius * cos_f(angle), radius * sin_f(angle), z);
}

static void aim_rays(Job *job) {
    const float edge = 1 - LAMP_FADE / 2;
    for (int l = 0; l < LAMP_COUNT; l++) {
        const Lamp *lamp = &job->bake->studio->lighting.lamps[l];
        for (int i = 0; i < 4; i++) job->lamp_corners[l][i] = lamp_direction(lamp, i & 1 ? 1 : -1, i & 2 ? 1 : -1);
        for (int i = 0; i < LAMP_RAYS; i++)
            job->lamp_rays[l][i] = lamp_direction(lamp, edge * (2 * fraction(((float)i + 0.5f) * GOLDEN) - 1),
                                                  edge * ((2 * (float)i + 1) / LAMP_RAYS - 1));
    }
    for (int i = 0; i < SKY_RAYS; i++) job->sky_rays[i] = spiral(i, sqrtf(((float)i + 0.5f) / SKY_RAYS));
}

static Hit trace(const Job *job, Vec3 origin, Vec3 direction) {
    return trace_scene(&job->bake->tracer, (Ray){origin, direction}, INFINITY);
}

static const Mesh *mesh_of(const Job *job) {
    return &job->bake->tracer.scene->bodies[job->body].form->level[DETAIL_FINE];
}

static int ring_size(const Job *job) { return max_i(mesh_of(job)->ring, 1); }

/* A ring's vertex as a ray along its normal. */
static Ray site(const Job *job, int ring, int place) {
    const Body *body = &job->bake->tracer.scene->bodies[job->body];
    const Vertex *v = &mesh_of(job)->vertices[ring * ring_size(job) + place];
    Vec3 normal = vec3_unit(mat3_apply(body->normals, v->normal));
    return (Ray){vec3_mad(affine_apply(body->pose, v->position), normal, LIFT), normal};
}

static Vec4 *ring_in(const Job *job, Vec4 *values, int ring) {
    return values + job->bake->first[job->body] + (ptrdiff_t)ring * ring_size(job);
}

static uint32_t rays_facing(const Job *job, Vec3 normal, int lamp) {
    uint32_t rays = 0;
    for (int i = 0; i < LAMP_RAYS; i++) rays |= (uint32_t)(vec3_dot(normal, job->lamp_rays[lamp][i]) > 0) << i;
    return rays;
}

static uint32_t rays_unblocked(const Job *job, Vec3 origin, const Vec3 *directions, uint32_t rays) {
    for (uint32_t left = rays; left; left &= left - 1)
        if (trace(job, origin, directions[__builtin_ctz(left)]).body >= 0) rays ^= 1U << __builtin_ctz(left);
    return rays;
}

/* A lamp whose corners agree is all seen or all hidden. */
static Sight sight_from(const Job *job, Ray at) {
    const uint32_t all_corners = 15;
    Sight sight = {0};
    for (int l = 0; l < LAMP_COUNT; l++) {
        uint32_t facing = rays_facing(job, at.direction, l);
        uint32_t corners = facing ? rays_unblocked(job, at.origin, job->lamp_corners[l], all_corners) : 0;
        if (corners)
            sight.rays[l] = corners == all_corners ? facing : rays_unblocked(job, at.origin, job->lamp_rays[l], facing);
    }
    return sight;
}

/* Only the rays that the vertices on either side disagree about are traced. */
static Sight sight_between(const Job *job, Ray at, Sight a, Sight b) {
    for (int l = 0; l < LAMP_COUNT; l++) {
        uint32_t doubtful = a.rays[l] ^ b.rays[l];
        if (doubtful) doubtful &= rays_facing(job, at.direction, l);
        a.rays[l] = (a.rays[l] & b.rays[l]) | rays_unblocked(job, at.origin, job->lamp_rays[l], doubtful);
    }
    return a;
}

static Vec4 lamp_light(const Job *job, Vec3 normal, Sight sight) {
    Vec3 sum = vec3_all(0);
    float from_main = 0;
    for (int l = 0; l < LAMP_COUNT; l++) {
        Vec3 towards = vec3_all(0);
        for (uint32_t left = sight.rays[l]; left; left &= left - 1)
            towards = vec3_add(towards, job->lamp_rays[l][__builtin_ctz(left)]);
        float share = max_f(vec3_dot(normal, towards), 0) / (PI * LAMP_RAYS);
        Vec3 light = vec3_scale(lamp_irradiance(&job->bake->studio->lighting.lamps[l]), share);
        sum = vec3_add(sum, light);
        if (l == job->main_lamp) from_main = light.y;
    }
    return vec4_of(sum, from_main);
}

/* Each span between two traced vertices is filled in by halving. */
static void light_directly(void *context, int ring, int worker) {
    const Job *job = context;
    (void)worker;
    int size = ring_size(job);
    Sight start = sight_from(job, site(job, ring, 0)), sights[SPAN + 1] = {start};
    for (int first = 0; first < size; first += SPAN) {
        int length = min_i(SPAN, size - first);
        sights[length] = first + length < size ? sight_from(job, site(job, ring, first + length)) : start;
        for (int step = SPAN / 2; step; step /= 2)
            for (int i = step; i < length; i += 2 * step)
                sights[i] =
                    sight_between(job, site(job, ring, first + i), sights[i - step], sights[min_i(i + step, length)]);
        for (int i = 0; i < length; i++)
            ring_in(job, job->bake->direct, ring)[first + i] =
                lamp_light(job, site(job, ring, first + i).direction, sights[i]);
        sights[0] = sights[length];
    }
}

/* The diffuse radiance at a hit, under the per-vertex `light` plus `extra`. */
static Vec3 radiance_at(const Bake *bake, Hit hit, const Vec4 *light, Vec3 extra) {
    const Body *body = &bake->tracer.scene->bodies[hit.body];
    const int32_t *corner = body->form->level[DETAIL_FINE].triangles[hit.at.triangle].corner;
    light += bake->first[hit.body];
    Vec3 arriving =
        mix_corners(vec3_of(light[corner[0]]), vec3_of(light[corner[1]]), vec3_of(light[corner[2]]), hit.at);
    const Material *m = body->material;
    bool mixed = vec3_length(m->streak_axis) > 0 || m->pattern != PATTERN_PLAIN;
    Vec3 albedo = mixed ? vec3_lerp(m->colour, m->streak_colour, 0.5f) : m->colour;
    return vec3_mul(albedo, vec3_add(arriving, extra));
}

static Vec3 backdrop_towards(const Bake *bake, Vec3 direction) {
    return v3_lane(backdrop_radiance(bake->studio, v3_splat(direction)), 0);
}

static Vec3 gather(const Job *job, Ray at) {
    const Bake *bake = job->bake;
    /* The rays turn with the vertex's place round the axis, which keeps the error even round a turned prop. */
    Vec3 around = vec3_unit(vec3_cross(vec3(at.origin.x + 1e-4f, 0, at.origin.z), vec3(0, 1, 0)));
    Vec3 side = vec3_unit(vec3_mad(vec3_cross(around, at.direction), mat3_around(at.direction).x, 1e-3f));
    Mat3 axes = {side, vec3_cross(at.direction, side), at.direction};
    Vec3 sky = vec3_scale(bake->sky_irradiance, OPEN_SKY / PI), sum = vec3_all(0);
    for (int k = 0; k < SKY_RAYS; k++) {
        Vec3 direction = mat3_apply(axes, job->sky_rays[k]);
        Hit hit = trace(job, at.origin, direction);
        sum =
            vec3_add(sum, hit.body < 0 ? backdrop_towards(bake, direction) : radiance_at(bake, hit, bake->direct, sky));
    }
    return vec3_scale(sum, 1.0f / SKY_RAYS);
}

static void light_indirectly(void *context, int ring, int worker) {
    const Job *job = context;
    (void)worker;
    int size = ring_size(job);
    Vec3 start = gather(job, site(job, ring, 0)), from = start;
    for (int first = 0; first < size; first += SPAN) {
        int length = min_i(SPAN, size - first);
        Vec3 to = first + length < size ? gather(job, site(job, ring, first + length)) : start;
        for (int i = 0; i < length; i++)
            ring_in(job, job->bake->light, ring)[first + i] = vec4_of(vec3_lerp(from, to, (float)i / (float)length), 0);
        from = to;
    }
}

/* Averages each vertex's indirect light with its triangles', and adds the direct light, which is smooth already. */
static void finish_body(const Job *job) {
    const Bake *bake = job->bake;
    const Mesh *mesh = mesh_of(job);
    Vec4 *light = bake->light + bake->first[job->body], *direct = bake->direct + bake->first[job->body];
    for (int pass = 0; pass < SMOOTHINGS; pass++) {
        for (int i = 0; i < mesh->vertex_count; i++) bake->gathered[i] = vec4_of(vec3_of(light[i]), 1);
        for (int t = 0; t < mesh->triangle_count; t++) {
            const int32_t *corner = mesh->triangles[t].corner;
            Row sum = *(Row *)&light[corner[0]] + *(Row *)&light[corner[1]] + *(Row *)&light[corner[2]];
            sum[3] = 3;
            for (int k = 0; k < 3; k++) *(Row *)&bake->gathered[corner[k]] += sum;
        }
        for (int i = 0; i < mesh->vertex_count; i++)
            *(Row *)&light[i] = *(Row *)&bake->gathered[i] / bake->gathered[i].w;
    }
    for (int i = 0; i < mesh->vertex_count; i++)
        light[i] =
            vec4_of(vec3_add(vec3_of(light[i]), vec3_of(direct[i])), direct[i].w / (light[i].y + direct[i].y + 1e-6f));
}

/* The set as the candy in its middle sees it, with a little of its gloss. W is as in Shading's `ground`. */
static Vec4 ground_towards(const Job *job, Vec3 direction) {
    Hit hit = trace(job, vec3(0, VIEWPOINT, 0), direction);
    if (hit.body < 0) return (Vec4){0};
    const Material *material = job->bake->tracer.scene->bodies[hit.body].material;
    V3 normal = v3_unit(v3_splat(hit_vertex(&job->bake->tracer, hit).normal)), along = v3_splat(direction);
    const Vf ior = vf(material->kind == MATERIAL_METAL ? 1 : material->ior), alpha = vf(square_f(material->roughness));
    float gloss = rough_fresnel(facing_cosine(along, normal), ior, alpha)[0];
    Vec3 diffuse = radiance_at(job->bake, hit, job->bake->light, vec3_all(0));
    const bool mirrors = material->kind == MATERIAL_GLAZED && material->roughness < MATTE_ROUGHNESS;
    return vec4_of(vec3_lerp(diffuse, backdrop_towards(job->bake, v3_lane(mirrored(along, normal), 0)), gloss),
                   1 + (mirrors ? smoothstep_f(0.9f, 1, normal.y[0]) : 0));
}

static void draw_ground_row(void *context, int row, int worker) {
    const Job *job = context;
    (void)worker;
    for (int column = 0; column < GROUND_SIZE; column++) {
        const Vf u = vf(((float)column + 0.5f) / GROUND_SIZE), v = vf(((float)row + 0.5f) / GROUND_SIZE);
        Vec3 to_floor = v3_lane(ground_place(job->bake->studio->lighting.maps.y, u, v), 0);
        to_floor.y = -VIEWPOINT;
        job->bake->studio->ground.texels[row * GROUND_SIZE + column] = ground_towards(job, vec3_unit(to_floor));
    }
}

static void add_ambient(Bake *bake, Vec3 direction, Vec3 share) {
    bake->mean = vec3_add(bake->mean, share);
    for (int axis = 0; axis < 3; axis++)
        bake->lean[axis] = vec3_mad(bake->lean[axis], share, vec3_axis(direction, axis));
}

static void measure_ambient(const Job *job) {
    Bake *bake = job->bake;
    bake->mean = bake->lean[0] = bake->lean[1] = bake->lean[2] = vec3_all(0);
    for (int i = 0; i < AMBIENT_RAYS; i++) {
        Vec3 direction = spiral(i, (2 * (float)i + 1) / AMBIENT_RAYS - 1);
        Vec4 ground = ground_towards(job, direction);
        Vec3 radiance = ground.w > 0 ? vec3_of(ground) : backdrop_towards(bake, direction);
        add_ambient(bake, direction, vec3_scale(radiance, 1.0f / AMBIENT_RAYS));
    }
    for (int l = 0; l < LAMP_COUNT; l++) {
        const Lamp *lamp = &bake->studio->lighting.lamps[l];
        add_ambient(bake, vec3_of(lamp->direction), vec3_scale(lamp_irradiance(lamp), 1 / (4 * PI)));
    }
}

/* The highest point of the set that is well below the viewpoint. */
static Vec4 find_rim(const Bake *bake) {
    const Scene *scene = bake->tracer.scene;
    Vec3 top = {1, 0, 0};
    for (int i = 0; i < scene->body_count; i++) {
        const Mesh *mesh = &scene->bodies[i].form->level[DETAIL_FINE];
        for (int k = 0; bake->first[i] >= 0 && k < mesh->vertex_count; k++) {
            Vec3 at = affine_apply(scene->bodies[i].pose, mesh->vertices[k].position);
            if (at.y > top.y && at.y < VIEWPOINT / 2) top = at;
        }
    }
    return (Vec4){top.y, 1 / (vec3_length(vec3(top.x, 0, top.z)) + 1e-3f), VIEWPOINT, 0};
}

/* As Lighting's `bank`; all 0 if there is none. */
static Vec4 find_bank(const Job *job, float height) {
    Hit hit = trace(job, vec3(0, height, 0), vec3(1, 0, 0));
    if (height <= 0 || hit.body < 0) return (Vec4){0};
    Vec3 normal = vec3_unit(hit_vertex(&job->bake->tracer, hit).normal);
    return (Vec4){hit.at.distance, -normal.x, normal.y, 0};
}

static void for_each_ring(Job *job, ParallelJob *work, int threads) {
    for (job->body = 0; job->body < job->bake->tracer.scene->body_count; job->body++)
        if (job->bake->first[job->body] >= 0)
            parallel_for(threads, mesh_of(job)->vertex_count / ring_size(job), work, job);
}

void LANES_NAME(bake_trace)(Bake *bake, int threads) {
    Job job = {.bake = bake, .main_lamp = main_lamp(&bake->studio->lighting)};
    aim_rays(&job);
    bake->sky_irradiance = vec3_all(0);
    for (int i = 0; i < SKY_RAYS; i++) {
        Vec3 up = {job.sky_rays[i].x, job.sky_rays[i].z, job.sky_rays[i].y};
        bake->sky_irradiance = vec3_mad(bake->sky_irradiance, backdrop_towards(bake, up), PI / SKY_RAYS);
    }
    for_each_ring(&job, light_directly, threads);
    for_each_ring(&job, light_indirectly, threads);
    for (job.body = 0; job.body < bake->tracer.scene->body_count; job.body++)
        if (bake->first[job.body] >= 0) finish_body(&job);
    parallel_for(threads, GROUND_SIZE, draw_ground_row, &job);
    measure_ambient(&job);
    bake->rim = find_rim(bake);
    bake->bank = find_bank(&job, bake->rim.x / 2);
}
