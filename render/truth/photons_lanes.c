/* Lamp light that meets candy, followed to the set. */
#include "truth/paths.h"

#include "parallel.h"
#include "shade/skin.h"

enum { PHOTON_BATCH = 16384 };
enum { FEWEST_PHOTONS = 4096, MOST_PHOTONS = 1 << 30 }; /* in a slice of the shutter */

static const float START_DISTANCE = 8;    /* from a body towards the lamp: outside everything that could shade it */
static const float PHOTON_COUNTS = 65536; /* of the caustic map, for an average photon */

typedef struct {
    Truth *truth;
    float typical; /* irradiance, by which a photon's weight is about 1 */
    int count;
} Job;

static void deposit_at(Truth *truth, Vec3 position, Vec3 counts) {
    for (int map = 0; map < CAUSTIC_MAPS; map++) {
        const int texel = caustic_texel(truth, map, position, 0.5f, 0.5f);
        for (int k = 0; k < 3 && texel >= 0; k++)
            __atomic_fetch_add(&truth->caustics[map][caustic_layer(position)][texel][k],
                               (int64_t)clamp_f(vec3_axis(counts, k), 0, 1e9f), __ATOMIC_RELAXED);
    }
}

static void deposit(const Paths *p, const Contacts *contacts) {
    /* A texel holds more of a slope's area than of a floor's. */
    const V3 counts = v3_scale(p->weight, contacts->normal.y * PHOTON_COUNTS);
    for (unsigned lanes = mask_bits(paths_are(p, PATH_ALIVE) & (contacts->normal.y > 0.0f)); lanes;
         lanes &= lanes - 1) {
        const int i = __builtin_ctz(lanes);
        deposit_at(p->wave->truth, v3_lane(contacts->position, i),
                   vec3_mul(v3_lane(counts, i), p->wave->logs[p->slots[i]].locked));
    }
}

/* The shadow lock: the light is bent only a little, and its colour is that of the band where it last went in. */
static void enter_locked(Paths *p, const Contacts *contacts) {
    const float ior = contacts->material->candy.shadow_ior;
    const Vf passed = 1.0f - exact_fresnel(-v3_dot(p->direction, contacts->normal), ior);
    for (int i = 0; i < LANES; i++) p->wave->logs[p->slots[i]].locked = vec3_all(passed[i]);
    p->origin = contacts->position, p->rest = contacts->rest;
    p->direction = v3_unit(refracted(p->direction, contacts->normal, vf(ior)));
    p->flags |= PATH_INSIDE;
}

static void leave_locked(Paths *p, const Contacts *contacts) {
    const Candy *candy = &contacts->material->candy;
    const Vec4 bands = contacts->finish->bands;
    const Vf height = vf_lerp(contacts->rest.y, p->rest.y, vf(candy->shadow_lock));
    const V3 absorption = v3_mul(band_lookup(p->shading, vf(bands.x + BAND_ABSORPTION), height * bands.y),
                                 v3_of(flavours_of(p, contacts)));
    const V3 colour = v3_scale(v3_exp(v3_scale(absorption, vf(-candy->shadow_depth))), vf(candy->shadow_gain));
    for (int i = 0; i < LANES; i++) {
        Vec3 *locked = &p->wave->logs[p->slots[i]].locked;
        *locked = p->slots[i] ? vec3_mul(*locked, v3_lane(colour, i)) : vec3_all(0);
    }
    p->origin = contacts->position;
    p->direction = v3_unit(refracted(p->direction, contacts->normal, vf(1 / candy->shadow_ior)));
    p->flags &= ~PATH_INSIDE;
}

static void meet(Wave *wave, const int32_t *slots, int count, const Material *material, bool inside) {
    Paths p;
    paths_load(&p, wave, slots, count);
    if (!material) {
        paths_end(&p);
        return;
    }
    const Contacts contacts = paths_arrive(&p, material, inside);
    if (material->kind != MATERIAL_CANDY) {
        deposit(&p, &contacts);
        paths_end(&p);
        return;
    }
    if (material->candy.shadow_lock > 0)
        (inside ? leave_locked : enter_locked)(&p, &contacts);
    else
        (inside ? LANES_NAME(truth_wander) : LANES_NAME(truth_enter_candy))(&p, &contacts);
    paths_go_on(&p);
}

/* Evenly over the outline that a body's goal has from a lamp. That is the image of a disc in the unit ball. */
static void aim_photons(const Job *job, Paths *p) {
    const Goal *goals = job->truth->goals.of_body;
    const Vf pick = draw_unit(&p->draws);
    for (int i = 0; i < LANES; i++) p->goal[i] = goals_pick(&job->truth->goals, pick[i]);
    const V4 centre = v4_gather_at(&goals->centre, sizeof *goals, p->goal);
    const Axes axes = {v3_of(v4_gather_at(&goals->axes[0], sizeof *goals, p->goal)),
                       v3_of(v4_gather_at(&goals->axes[1], sizeof *goals, p->goal)),
                       v3_of(v4_gather_at(&goals->axes[2], sizeof *goals, p->goal))};
    const LampSample lamp = sample_lamps(&p->draws, p->shading, v3_of(centre), v3_splat(vec3(0, 1, 0)));
    const Axes faces = {v3_cross(axes.y, axes.z), v3_cross(axes.z, axes.x), v3_cross(axes.x, axes.y)};
    const V3 pole = to_axes(faces, lamp.direction); /* of the disc; its length is the outline's area over pi */
    const V3 aim =
        v3_add(v3_of(centre), from_axes(axes, from_axes(axes_around(v3_unit(pole)), sample_disc(&p->draws))));
    p->origin = v3_mad(aim, lamp.direction, vf(START_DISTANCE)), p->direction = v3_neg(lamp.direction);
    p->weight = v3_scale(lamp.irradiance, PI * v3_length(pole) / (centre.w * job->typical));
}

static void launch(const Job *job, Wave *wave, int number, int count) {
    const Truth *truth = job->truth;
    const int32_t *slots = wave_open(wave, count);
    for (int first = 0; first < count; first += LANES) {
        Paths p;
        paths_start(&p, wave, slots + first, count - first, (Vu)vi(~truth->slice), (Vu)(vi_iota() + number + first));
        aim_photons(job, &p);
        paths_store(&p);
    }
    LANES_NAME(wave_trace)(wave, slots, count, truth->scenery);
    for (int i = 0; i < count; i++) {
        Path *path = &wave->paths[slots[i]];
        /* Outlines overlap, so a photon counts only for the body that it was aimed at. */
        if (path->body != path->goal || !body_is(&truth->tracer.scene->bodies[path->goal], MATERIAL_CANDY))
            path->flags = 0;
        wave->logs[slots[i]].run_count = 0, wave->logs[slots[i]].locked = vec3_all(1);
    }
}

static void send_batch(void *context, int batch, int worker) {
    const Job *job = context;
    Wave *wave = truth_wave(job->truth, worker);
    LANES_NAME(wave_begin)(wave, job->truth, true);
    const int end = batch * PHOTON_BATCH + min_i(PHOTON_BATCH, job->count - batch * PHOTON_BATCH);
    for (int next = batch * PHOTON_BATCH; next < end || wave->live_count;) {
        const int count = min_i(wave->idle_count, end - next);
        launch(job, wave, next, count);
        next += count;
        LANES_NAME(wave_step)(wave, meet);
    }
}

void LANES_NAME(truth_send_photons)(Truth *truth) {
    const Lighting *lighting = &truth->shading->lighting;
    Job job = {.truth = truth};
    const float area = goals_fit(&truth->goals, &truth->tracer);
    for (int i = 0; i < LAMP_COUNT; i++) job.typical += vec3_largest(lamp_irradiance(&lighting->lamps[i]));
    if (area <= 0 || job.typical <= 0) return;

    const float samples =
        (float)(truth->def->width * truth->def->height) * (float)truth->def->samples / (float)truth->slices;
    job.count = (int)clamp_f(samples, FEWEST_PHOTONS, MOST_PHOTONS);
    /* The first slice sets the unit. The others' bounds differ a little, and their photons make up for it. */
    float unit = job.typical * area * square_f(CAUSTIC_SIZE * lighting->maps.x) /
                 ((float)job.count * (float)truth->slices * PHOTON_COUNTS);
    if (truth->slice == 0) truth->caustic_unit = unit;
    job.typical *= truth->caustic_unit / unit;
    parallel_for(truth->def->threads, (job.count + PHOTON_BATCH - 1) / PHOTON_BATCH, send_batch, &job);
}
