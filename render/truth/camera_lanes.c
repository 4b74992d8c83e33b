/* Paths from the camera. */
#define LANES_PACKED
#include "truth/path.h"

#include "parallel.h"
#include "shade/metal.h"
#include "shade/pattern.h"
#include "shade/prop.h"

/* Candy is by far the noisiest thing in the picture, so a sample that meets it first is followed several times.
 * Haze is noisier still, since its paths find the lamps only by chance. */
enum { SHUTTER_SLICES = 16, CANDY_PATHS = 4, HAZE_PATHS = 8 };

static const float PHOTON_SHARE = 0.1f; /* of the work, for the progress report */
static const float ROUGH_ALPHA = 0.02f; /* a prop's gloss this rough finds the lamps by aiming at them */
static const float WIDE_ALPHA = 0.25f;  /* and one this rough scatters a path, even straight from the camera */
static const float OFF_SURFACE = 1e-4f;

typedef struct {
    Path path;
    bool sees_lamps; /* false when their light along this ray has been counted already */
} Sight;

static Vec3 caustic_at(const Truth *truth, Vec3 position, Draws *draws) {
    /* A random texel nearby, which on average is a bilinear lookup. */
    const DrawnPair aside = draw_pair(draws);
    for (int map = 0; map < CAUSTIC_MAPS; map++) {
        const int texel = caustic_texel(truth, map, position, aside.x, aside.y);
        if (texel < 0) continue;
        const uint64_t *counts = truth->caustics[map][caustic_layer(position)][texel];
        return vec3_scale(vec3((float)counts[0], (float)counts[1], (float)counts[2]),
                          truth->caustic_unit / square_f(caustic_width(map)));
    }
    return vec3_all(0);
}

static Vec3 gloss_reflectance(const Body *body, const Finish *finish, float cosine) {
    return body_is(body, MATERIAL_METAL) ? v3_lane(metal_reflectance(finish, vf(cosine)), 0)
                                         : vec3_all(exact_fresnel(cosine, body->material->ior));
}

static void meet_glass(Path *path, const Finish *finish, Vec3 facet) {
    Vf cosine = vf(max_f(-vec3_dot(path->ray.direction, facet), 1e-4f));
    if (draw_unit(&path->draws) < glass_reflectance(finish, cosine)[0])
        path->ray.direction = reflect_off(path->ray.direction, facet);
    else
        path->weight = vec3_mul(path->weight, v3_lane(glass_tint(finish, cosine), 0));
    path->ray.origin = vec3_mad(path->ray.origin, path->ray.direction, OFF_SURFACE);
}

/* One ray to a lamp serves the diffuse colour and, if `alpha` is not 0, the gloss. */
static void light_prop(const Truth *truth, Sight *sight, const Body *body, Vec3 normal, Vec3 diffuse, float alpha) {
    Path *path = &sight->path;
    if (normal.y > 0) path_see(path, vec3_mul(diffuse, caustic_at(truth, path->ray.origin, &path->draws)));
    LampSample lamp = sample_lamps(&path->draws, truth->shading, path->ray.origin, normal);
    float cosine = vec3_dot(normal, lamp.direction);
    if (cosine <= 0 || trace_scene(&truth->tracer, (Ray){path->ray.origin, lamp.direction}, INFINITY, true).body >= 0)
        return;
    Vec3 response = vec3_scale(diffuse, cosine);
    if (alpha > 0) {
        float at_facet = vec3_length(vec3_sub(lamp.direction, path->ray.direction)) / 2;
        response =
            vec3_mad(response, gloss_reflectance(body, &truth->shading->finishes[body->instance->material], at_facet),
                     reflection_density(path->ray.direction, lamp.direction, normal, alpha));
    }
    path_see(path, vec3_mul(response, lamp.irradiance));
}

static void meet_prop(const Truth *truth, Sight *sight, Contact contact) {
    Path *path = &sight->path;
    const Body *body = &truth->tracer.scene->bodies[contact.body];
    const Finish *finish = &truth->shading->finishes[body->instance->material];
    float alpha = square_f(body->material->roughness);
    Vec3 facet = sample_facet(&path->draws, path->ray.direction, contact.normal, alpha);
    if (body_is(body, MATERIAL_GLASS)) {
        meet_glass(path, finish, facet);
        return;
    }
    /* A reflection that points into the surface meets it again: a coat lets it in, and a metal turns it back. */
    Vec3 reflection = reflect_off(path->ray.direction, facet),
         gloss = gloss_reflectance(body, finish, -vec3_dot(path->ray.direction, facet));
    float below = min_f(vec3_dot(reflection, contact.normal), 0);
    bool metal = body_is(body, MATERIAL_METAL), aimed = alpha >= ROUGH_ALPHA;
    float glossy = metal ? 1 : below < 0 ? 0 : gloss.x;
    path->ray.origin = vec3_mad(path->ray.origin, contact.normal, OFF_SURFACE);
    Vec3 albedo = v3_lane(prop_albedo(finish, v3_splat(path->ray.origin), vf(0)), 0);
    /* Lamp light that gloss throws on a diffuse surface is left out: it is under 1% of the light, and all noise. */
    light_prop(truth, sight, body, contact.normal, vec3_scale(albedo, (1 - glossy) / PI),
               aimed && path->wants_lamps ? alpha : 0);
    /* A first reflection is tried more often than it happens, or the lamps that it finds through candy are fireflies.
     */
    float chance = path->events ? glossy : sqrtf(glossy);
    if (draw_unit(&path->draws) < chance) {
        path->weight = vec3_mul(path->weight, metal ? gloss : vec3_all(glossy / chance));
        path->ray.direction = vec3_mad(reflection, contact.normal, -2 * below);
        sight->sees_lamps = !aimed && path->wants_lamps;
        path->scattered |= alpha >= (path->events ? ROUGH_ALPHA : WIDE_ALPHA);
    } else {
        path->weight = vec3_mul(path->weight, vec3_scale(albedo, (1 - glossy) / (1 - chance)));
        path->ray.direction = sample_diffuse(&path->draws, contact.normal);
        sight->sees_lamps = false, path->wants_lamps = false;
    }
}

static void meet_matte(const Truth *truth, Sight *sight, Contact contact) {
    Path *path = &sight->path;
    const Body *body = &truth->tracer.scene->bodies[contact.body];
    Spot spot = {.position = v3_splat(path->ray.origin),
                 .normal = v3_splat(contact.normal),
                 .rest = v3_splat(contact.rest),
                 .direction = v3_splat(path->ray.direction)};
    Facing facing = matte_facing(truth->shading, &truth->shading->finishes[body->instance->material], spot);
    path_see(path, vec3_scale(body->material->glow, contact.cut));
    path->weight = vec3_mul(path->weight, vec3_scale(v3_lane(facing.albedo, 0), 1 - contact.cut));
    path->ray.origin = vec3_mad(path->ray.origin, contact.normal, OFF_SURFACE);
    light_prop(truth, sight, body, v3_lane(facing.normal, 0), vec3_all(1 / PI), 0);
    path->ray.direction = sample_diffuse(&path->draws, contact.normal);
    sight->sees_lamps = false, path->wants_lamps = false;
}

static void see_lamps(const Truth *truth, Sight *sight) {
    Path *path = &sight->path;
    path_see(path, (path->scattered ? broad_lamps : exact_lamps)(truth->shading, path->ray, path->aim));
}

/* Scenery casts no shadow, so a path from candy that is not scenery sees the lamps behind it. */
static void look_past_scenery(const Truth *truth, Sight *sight, const Body *met) {
    if (!sight->sees_lamps || sight->path.in_scenery || !met->instance->shadowless) return;
    if (trace_scene(&truth->tracer, sight->path.ray, INFINITY, true).body < 0) see_lamps(truth, sight);
    sight->sees_lamps = false;
}

static void follow(const Truth *truth, Sight *sight, Hit hit) {
    Path *path = &sight->path;
    for (; hit.body >= 0; hit = path_trace(truth, path)) {
        if (path->in_candy) look_past_scenery(truth, sight, &truth->tracer.scene->bodies[hit.body]);
        Contact contact = path_arrive(truth, path, hit, false);
        if (path->in_candy) {
            if (!LANES_NAME(truth_cross_candy)(truth, path, contact)) return;
            sight->sees_lamps = path->wants_lamps;
        } else if (body_is(&truth->tracer.scene->bodies[contact.body], MATERIAL_MATTE)) {
            meet_matte(truth, sight, contact);
        } else {
            meet_prop(truth, sight, contact);
        }
        if (!path_survives(path)) return;
    }
    path_see(path, v3_lane(backdrop_radiance(truth->shading, v3_splat(path->ray.direction)), 0));
    if (sight->sees_lamps && path->events) see_lamps(truth, sight);
}

/* For a cut-out: the first body along the ray that it keeps. */
static Hit first_kept(const Truth *truth, Path *path) {
    Hit hit = trace_scene(&truth->tracer, path->ray, INFINITY, true);
    while (hit.body >= 0 && !body_is_cut_out(&truth->tracer.scene->bodies[hit.body])) {
        path->ray.origin = vec3_mad(path->ray.origin, path->ray.direction, hit.at.distance + OFF_SURFACE);
        hit = trace_scene(&truth->tracer, path->ray, INFINITY, true);
    }
    return hit;
}

static int paths_from(const Body *body) {
    return !body_is(body, MATERIAL_CANDY) ? 1 : body->material->haze > 0 ? HAZE_PATHS : CANDY_PATHS;
}

static Vec4 take_sample(const Truth *truth, const View *view, int x, int y, int sample) {
    const Camera *camera = &truth->tracer.scene->frame->camera;
    Sight sight = {{.weight = vec3_all(1),
                    .wants_lamps = true,
                    .draws = draws_of((uint64_t)y << 32 | (uint64_t)x, (uint32_t)sample)},
                   .sees_lamps = true};
    Path *path = &sight.path;
    DrawnPair within = draw_pair(&path->draws);
    float across = (float)x + within.x, down = (float)y + within.y;
    Vec3 focused = affine_apply(view->from_screen, vec3_scale(vec3(across, down, 1), camera->focus));
    Vec3 eye =
        vec3_mad(view->from_screen.origin, mat3_apply(view->axes, sample_disc(&path->draws)), camera->lens_radius);
    Vec3 aim = vec3_unit(vec3_sub(focused, eye));
    path->ray = (Ray){eye, aim};
    bool cut_out = truth->def->background != BACKGROUND_SET;
    Hit hit = cut_out ? first_kept(truth, path) : path_trace(truth, path);
    if (cut_out && hit.body < 0) return (Vec4){0};
    int paths = hit.body < 0 ? 1 : paths_from(&truth->tracer.scene->bodies[hit.body]);
    Vec3 light = vec3_all(0);
    for (int i = 0; i < paths; i++) {
        Sight branch = sight;
        branch.path.draws.path = (uint32_t)(sample * paths + i);
        follow(truth, &branch, hit);
        light = vec3_mad(light, branch.path.light, 1 / (float)paths);
    }
    if (cut_out) return vec4_of(light, 1);
    return vec4_of(light, hit.body < 0 ? 0 : 1 / (hit.at.distance * -vec3_dot(aim, view->axes.z)));
}

static bool middle_shows_candy(const Truth *truth, const View *view, int x, int y) {
    const Vec3 way = mat3_apply(view->from_screen.linear, vec3((float)x + 0.5f, (float)y + 0.5f, 1));
    const Hit hit = trace_scene(&truth->tracer, (Ray){view->from_screen.origin, vec3_unit(way)}, INFINITY, false);
    return hit.body >= 0 && body_is(&truth->tracer.scene->bodies[hit.body], MATERIAL_CANDY);
}

static void trace_row(void *context, int y, int worker) {
    const Truth *truth = context;
    const RenderDef *def = truth->def;
    View view = view_of(&truth->tracer.scene->frame->camera, def->width, def->height, (Exposure){0});
    (void)worker;
    for (int x = 0; x < def->width; x++) {
        Row sum = {0};
        const bool wanted = !def->without_candy || !middle_shows_candy(truth, &view, x, y);
        for (int sample = truth->slice; wanted && sample < def->samples; sample += truth->slices) {
            Vec4 light = take_sample(truth, &view, x, y, sample);
            sum += *(Row *)&light;
        }
        for (int k = 0; k < 4; k++) {
            float *to = truth->canvas->planes[k] + canvas_index(truth->canvas, x, y);
            *to = sum[k] / (float)def->samples + (truth->slice ? *to : 0);
        }
    }
}

static void pose_slice(Truth *truth, Scene *scene, float done) {
    bool all[MAX_INSTANCES];
    memset(all, true, sizeof all);
    scene_pose(scene, scene->frame, exposure_of(truth->slice, truth->slices).time);
    tracer_update(&truth->tracer, scene, all, all);
    if (truth->def->progress) truth->def->progress(truth->def->progress_context, done);
}

static const Lamp *brightest_lamp(const Lighting *lighting) {
    const Lamp *brightest = lighting->lamps;
    for (const Lamp *lamp = brightest + 1; lamp < lighting->lamps + LAMP_COUNT; lamp++)
        if (lamp->radiance.y > brightest->radiance.y) brightest = lamp;
    return brightest;
}

void LANES_NAME(truth_render)(Truth *truth, const RenderDef *def, Scene *scene, const Shading *shading,
                              const Canvas *canvas) {
    truth->def = def, truth->shading = shading, truth->canvas = canvas;
    truth->brightest = brightest_lamp(&shading->lighting);
    truth->slices = min_i(def->samples, SHUTTER_SLICES);
    memset(truth->caustics, 0, sizeof truth->caustics);
    for (truth->slice = 0; truth->slice < truth->slices; truth->slice++) {
        pose_slice(truth, scene, PHOTON_SHARE * (float)truth->slice / (float)truth->slices);
        LANES_NAME(truth_send_photons)(truth);
    }
    for (truth->slice = 0; truth->slice < truth->slices; truth->slice++) {
        pose_slice(truth, scene, lerp_f(PHOTON_SHARE, 1, (float)truth->slice / (float)truth->slices));
        parallel_for(def->threads, def->height, trace_row, truth);
    }
}
