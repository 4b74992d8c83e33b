#include "faults.h"

#include <string.h>

enum { LOOKS_A_PICTURE = 97, LONGEST_PHASE = 45 /* seconds of the world */ };

/* World units: the largest candy is 2 tall. */
static const float FARTHEST = 30, LOWEST = -2.5f;
static const float LARGEST_BODY = 9;        /* across its bounds */
static const double LARGEST_READING = 1e10; /* a seed may be one */

static void require(Watch *watch, bool holds, const char *what, const char *subject, double value) {
    if (!holds && !watch->fault.what) watch->fault = (Fault){what, subject, value, 0};
}

static bool is_within(double value, double low, double high) { return value >= low && value <= high; }

void watch_hear(void *watch, const Cue *cue) {
    require(watch, isfinite(cue->strength + cue->tone + cue->pan), "a cue is not finite", "kind", cue->kind);
}

/* With `auto` off, the last phase waits for the user. */
static bool may_wait(const Rig *rig, const char *phase) {
    const Toy *toy = rig->take.toy;
    for (int row = 0; row < toy->setting_count; row++)
        if (strcmp(toy->settings[row].name, "auto") == 0 && player_setting(rig->player, row)->values[0] == 0)
            return strcmp(phase, "winner") == 0;
    return false;
}

static void check_phase(Watch *watch, const Rig *rig, const char *phase) {
    if (phase != watch->phase || may_wait(rig, phase)) watch->phase_start = player_steps(rig->player);
    watch->phase = phase;
    double seconds = (double)(player_steps(rig->player) - watch->phase_start) / STEPS_PER_SECOND;
    require(watch, seconds < LONGEST_PHASE, "a phase is stuck", phase, seconds);
}

static void check_readings(Watch *watch, const Rig *rig) {
    PlayerState state = player_state(rig->player);
    for (const Reading *reading = state.readings; reading < state.readings + state.reading_count; reading++) {
        const char *name = reading->name;
        double value = reading->value;
        require(watch, fabs(value) + fabs(reading->second) < LARGEST_READING, "a reading is wild", name, value);
        if (strcmp(name, "volumeRatio") == 0) require(watch, is_within(value, 0.5, 1.5), "volume is lost", name, value);
        if (strcmp(name, "minDet") == 0) require(watch, value > 0, "the jelly is inside out", name, value);
        if (strcmp(name, "phase") == 0) check_phase(watch, rig, reading->word);
    }
}

static void check_instance(Watch *watch, const Frame *frame, const Instance *instance) {
    const char *name = instance->name ? instance->name : "an unnamed instance";
    float determinant = mat3_determinant(instance->pose.linear);
    require(watch, isfinite(determinant) && determinant != 0, "a pose is singular", name, determinant);
    const Mesh *mesh = instance->model->level[DETAIL_COARSE];
    if (frame->materials[instance->material].kind != MATERIAL_CANDY || mesh->vertex_count == 0) return;

    for (const Vertex *vertex = mesh->vertices; mesh->deforms && vertex < mesh->vertices + mesh->vertex_count; vertex++)
        require(watch, isfinite(vec3_dot(vertex->position, vertex->normal)), "a vertex is not finite", name, 0);
    Box bounds = mesh_bounds(mesh);
    Vec3 low = affine_apply(instance->pose, bounds.low), high = affine_apply(instance->pose, bounds.high);
    Vec3 centre = vec3_lerp(low, high, 0.5f);
    float size = vec3_length(vec3_sub(high, low)), distance = vec3_length(centre);
    require(watch, size < LARGEST_BODY, "a body has exploded", name, size);
    require(watch, distance < FARTHEST, "a body has escaped", name, distance);
    require(watch, centre.y > LOWEST, "a body has fallen through the floor", name, centre.y);
}

static void check_frame(Watch *watch, Rig *rig) {
    const Frame *frame = &rig->frame;
    player_frame(rig->player, ORBIT_NONE, (FrameNeeds){.finest = DETAIL_COARSE}, &rig->frame);
    float eye = vec3_length(camera_pose(&frame->camera).origin);
    require(watch, isfinite(eye) && frame->camera.spread > 0, "the camera is lost", "its distance", eye);
    require(watch, frame->instance_count <= MAX_INSTANCES, "a cap is passed", "instances", frame->instance_count);
    for (int i = 0; i < frame->instance_count; i++) check_instance(watch, frame, &frame->instances[i]);
}

static void check_picture(Watch *watch, Rig *rig, Quality quality) {
    Sketch sketch = rig_draw(rig, quality);
    for (int i = 0; i < sketch.values; i++)
        require(watch, isfinite(sketch.image.linear[i]), "a pixel is not finite", "at quality", quality);
}

void watch_look(Watch *watch, Rig *rig) {
    if (watch->looks++ == 0) watch->arena_used = rig->arena.used;
    check_readings(watch, rig);
    check_frame(watch, rig);
    if (watch->looks % LOOKS_A_PICTURE == 0 && !watch->fault.what)
        check_picture(watch, rig, (Quality)(watch->looks / LOOKS_A_PICTURE % QUALITY_TRUTH));
    require(watch, rig->arena.used == watch->arena_used, "memory was taken in play", "bytes", (double)rig->arena.used);
    watch->fault.time = (double)(watch->looks - 1) / LOOKS_A_SECOND;
}
