/* A path's way through one piece of candy: rough walls, absorption, scattering and bubbles. */
#define LANES_PACKED
#include "truth/wall.h"

#include "shade/marks.h"
#include "shade/skin.h"

enum { ABSORPTION_TAPS = 4, MAX_BUBBLE_CHORDS = 8, MAX_RUNS = 48 };

/* A camera path's first reflection is tried at least this often, since the highlights are there. */
static const float FIRST_REFLECTIONS = 0.25f;

/* A straight run inside. */
typedef struct {
    Ray ray;
    float length;
    Vec3 from, to; /* rest positions */
} Run;

typedef struct {
    const Truth *truth;
    Path *path;
    int index;
    const Body *body;
    const Finish *finish;
    Vec3 rest;   /* of the path's position */
    float entry; /* band column on the camera's side */
    bool hazed;  /* it is among the share that meets the haze */
    /* A photon learns that column only as it leaves, so its runs are absorbed then. */
    Run *runs;
    int run_count;
} Inside;

static Skin skin_at(const Inside *in, Contact contact, Vec3 inwards) {
    Spot spot = {.normal = v3_splat(contact.normal),
                 .rest = v3_splat(contact.rest),
                 .direction = v3_splat(inwards),
                 .cut = vf(contact.cut)};
    return candy_skin(in->truth->shading, in->finish, spot, v3_splat(in->body->instance->absorption), in->body->scale);
}

/* Paint sends a path that has come through the gloss back out. False if it has done so. */
static bool pass_coat(Inside *in, Contact contact) {
    Path *path = in->path;
    V4 paint = pigment_at(in->finish, v3_splat(contact.rest), vf(0));
    float pick = draw_unit(&path->draws), opacity = paint.w[0];
    if (pick >= opacity) {
        in->hazed = pick < lerp_f(in->body->material->haze, 1, opacity);
        return true;
    }
    path->weight = vec3_mul(path->weight, vec3_scale(v3_lane(v3_of(paint), 0), 1 / opacity));
    meet_diffuser(in->truth, path, contact.normal);
    return false;
}

static bool go_in(Inside *in, Contact contact) {
    Path *path = in->path;
    Skin skin = skin_at(in, contact, path->ray.direction);
    Vec3 normal = v3_lane(skin.normal, 0), facet = v3_lane(skin.facet, 0);
    if (vec3_dot(normal, path->ray.direction) > -0.01f) normal = contact.normal;
    float ior = in->body->material->ior, pick = draw_unit(&path->draws);
    if (pick < skin.frost[0]) {
        meet_diffuser(in->truth, path, normal);
        return false;
    }
    if (pick < skin.frost[0] +
                   skin.glint[0] * exact_fresnel(max_f(-vec3_dot(path->ray.direction, facet), GLINT_COSINE), ior)) {
        path->ray.direction = reflect_off(path->ray.direction, facet);
        return false;
    }
    const Wall wall = {normal, ior, skin.alpha[0],
                       .least_reflections = path->from_lamp || path->events ? 0 : FIRST_REFLECTIONS};
    if (!crosses_skin(in->truth, path, wall)) return false;
    if (!path->from_lamp) path->weight = vec3_mul(path->weight, v3_lane(skin.tint, 0));
    in->entry = skin.column[0];
    return in->finish->coat.z == 0 || pass_coat(in, contact);
}

static void absorb(const Inside *in, const Run *run) {
    Path *path = in->path;
    const Frame *frame = in->truth->tracer.scene->frame;
    Vf along = (vf_from(vi_iota() & (ABSORPTION_TAPS - 1)) + draw_unit(&path->draws)) * (1.0f / ABSORPTION_TAPS);
    Vf column = band_column(in->finish, v3_lerp(v3_splat(run->from), v3_splat(run->to), along));
    column = vf_lerp(column, vf(in->entry), vf(in->finish->bands.w));
    V3 absorption = v3_mul(band_lookup(in->truth->shading, vf(in->finish->bands.x + BAND_ABSORPTION), column),
                           v3_splat(in->body->instance->absorption));
    for (const Blob *blob = frame->blobs; blob < frame->blobs + frame->blob_count; blob++) {
        if (blob->instance != in->index) continue;
        V3 offset = v3_mad(v3_splat(vec3_sub(run->ray.origin, blob->centre)), v3_splat(run->ray.direction),
                           along * run->length);
        absorption = v3_lerp(absorption, v3_splat(blob->absorption),
                             blob->strength * vf_exp(-v3_dot(offset, offset) / square_f(blob->radius)));
    }
    Vec3 depth = vec3_all(0);
    for (int i = 0; i < ABSORPTION_TAPS; i++)
        depth = vec3_mad(depth, v3_lane(absorption, i), run->length / ABSORPTION_TAPS);
    path->weight = vec3_mul(path->weight, v3_lane(v3_exp(v3_splat(vec3_neg(depth))), 0));
}

static const Bubble *first_bubble(const Inside *in, float *reach) {
    const Frame *frame = in->truth->tracer.scene->frame;
    const Bubble *first = NULL;
    for (const Bubble *bubble = frame->bubbles; bubble < frame->bubbles + frame->bubble_count; bubble++) {
        if (bubble->instance != in->index) continue;
        Vec3 to_centre = vec3_sub(bubble->centre, in->path->ray.origin);
        float along = vec3_dot(to_centre, in->path->ray.direction);
        float half_chord2 = square_f(bubble->radius) - vec3_dot(to_centre, to_centre) + along * along;
        if (half_chord2 <= 0 || along <= 0) continue;
        float distance = along - sqrtf(half_chord2);
        if (distance > 0 && distance < *reach) *reach = distance, first = bubble;
    }
    return first;
}

static void cross_bubble(Path *path, const Bubble *bubble, float ior) {
    Ray *ray = &path->ray;
    if (!crosses_wall(path, (Wall){vec3_unit(vec3_sub(ray->origin, bubble->centre)), .ratio = 1 / ior})) return;
    for (int i = 0; i < MAX_BUBBLE_CHORDS; i++) {
        ray->origin =
            vec3_mad(ray->origin, ray->direction, 2 * vec3_dot(vec3_sub(bubble->centre, ray->origin), ray->direction));
        if (crosses_wall(path, (Wall){vec3_unit(vec3_sub(bubble->centre, ray->origin)), .ratio = ior})) return;
    }
}

static void photon_leaves(Inside *in, Contact contact) {
    Skin skin = skin_at(in, contact, vec3_neg(in->path->ray.direction));
    in->entry = skin.column[0];
    in->path->weight = vec3_mul(in->path->weight, v3_lane(skin.tint, 0));
    for (int i = 0; i < in->run_count; i++) absorb(in, &in->runs[i]);
}

/* One straight run and the event that ends it. True while the path is still inside. */
static bool wander(Inside *in) {
    Path *path = in->path;
    const Material *material = in->body->material;
    Hit hit = {trace_body(&in->truth->tracer, in->index, path->ray, INFINITY, FACES_BACK), in->index};
    if (hit.at.triangle < 0) return false; /* a smooth normal has sent it out through its own triangle */
    float scattering = in->hazed ? HAZE_SCATTERING : material->candy.scattering;
    float free_run = -log_f(1 - draw_unit(&path->draws)) / max_f(scattering, 1e-20f);
    Run run = {path->ray, min_f(hit.at.distance, free_run), .from = in->rest};
    const Bubble *bubble = first_bubble(in, &run.length);
    Contact wall = path_arrive(in->truth, path, hit, true);
    in->rest = run.to = vec3_lerp(run.from, wall.rest, run.length / hit.at.distance);
    if (path->from_lamp)
        in->runs[in->run_count++] = run;
    else
        absorb(in, &run);
    if (run.length == hit.at.distance)
        return !crosses_skin(in->truth, path,
                             (Wall){wall.normal, 1 / material->ior, in->finish->inside.y, .from_inside = true});
    path->ray.origin = vec3_mad(run.ray.origin, run.ray.direction, run.length);
    if (bubble) {
        cross_bubble(path, bubble, material->ior);
    } else {
        path->ray.direction =
            sample_scatter(&path->draws, path->ray.direction, in->hazed ? 0 : material->candy.anisotropy);
        path->scattered = true;
    }
    return true;
}

bool LANES_NAME(truth_cross_candy)(const Truth *truth, Path *path, Contact contact) {
    const Body *body = &truth->tracer.scene->bodies[contact.body];
    Run runs[MAX_RUNS];
    Inside in = {truth,        path,        contact.body, body, &truth->shading->finishes[body->instance->material],
                 contact.rest, .runs = runs};
    if (!go_in(&in, contact)) return true;
    while (wander(&in))
        if (!path_survives(path) || in.run_count == MAX_RUNS) return false;
    if (path->from_lamp) photon_leaves(&in, (Contact){in.index, vec3_unit(path->ray.direction), in.rest, 0});
    return true;
}
