#include "truth/truth.h"

#include <string.h>

enum { TRUTH_TRIANGLES = 3 << 18, SHUTTER_SLICES = 16 };

static const float PHOTON_SHARE = 0.33f; /* of the work in a usual view, for the progress report */

Truth *truth_create(Arena *arena, Wave *waves, size_t stride) {
    Truth *truth = ARENA_NEW(arena, Truth, 1);
    if (!truth) return NULL;
    truth->waves = (char *)waves, truth->wave_stride = stride;
    tracer_reserve(&truth->tracer, arena, DETAIL_FINE, TRUTH_TRIANGLES);
    return truth;
}

static void pose_slice(Truth *truth, Scene *scene, float done) {
    bool all[MAX_INSTANCES];
    memset(all, true, sizeof all);
    scene_pose(scene, scene->frame, exposure_of(truth->slice, truth->slices).time);
    tracer_update(&truth->tracer, scene, all, all);
    for (int i = 0; i < scene->body_count; i++) {
        const Body *body = &scene->bodies[i];
        truth->flavours[i] = vec4_of(body->instance->absorption, body->scale);
        truth->scenery[i] = body->instance->shadowless;
        truth->unkept[i] = body->instance->shadowless || !body_is_cut_out(body);
    }
    if (truth->def->progress) truth->def->progress(truth->def->progress_context, done);
}

static int brightest_lamp(const Lighting *lighting) {
    int brightest = 0;
    for (int i = 1; i < LAMP_COUNT; i++)
        if (lighting->lamps[i].radiance.y > lighting->lamps[brightest].radiance.y) brightest = i;
    return brightest;
}

void truth_render(Truth *truth, const RenderDef *def, Scene *scene, const Shading *shading, const Canvas *canvas) {
    truth->def = def, truth->shading = shading, truth->canvas = canvas;
    truth->brightest = brightest_lamp(&shading->lighting);
    truth->slices = min_i(def->samples, SHUTTER_SLICES);
    memset(truth->caustics, 0, sizeof truth->caustics);
    for (truth->slice = 0; truth->slice < truth->slices; truth->slice++) {
        pose_slice(truth, scene, PHOTON_SHARE * (float)truth->slice / (float)truth->slices);
        LANES_PICK(def->isa, truth_send_photons)(truth);
    }
    for (truth->slice = 0; truth->slice < truth->slices; truth->slice++) {
        pose_slice(truth, scene, lerp_f(PHOTON_SHARE, 1, (float)truth->slice / (float)truth->slices));
        LANES_PICK(def->isa, truth_trace_pixels)(truth);
    }
}
