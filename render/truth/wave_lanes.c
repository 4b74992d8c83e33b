#include "truth/wave.h"

#include "ray/hit.h"
#include "truth/truth.h"

/* After these, each material has a group for the paths outside it and one for those inside. */
enum { GROUP_ENDED, GROUP_MISSED, GROUP_MATERIALS, GROUP_COUNT = GROUP_MATERIALS + 2 * MAX_MATERIALS };

void LANES_NAME(wave_begin)(Wave *wave, Truth *truth, bool from_lamp) {
    wave->truth = truth, wave->from_lamp = from_lamp;
    wave->live_count = wave->probe_count = 0;
    wave->idle_count = from_lamp ? WAVE_PHOTONS : WAVE_PATHS;
    for (int i = 0; i < wave->idle_count; i++) wave->idle[i] = wave->idle_count - i;
}

static void lift_off_floor(Path *path) {
    const bool pressed =
        path->origin.y > -PRESSED_DEEPEST && path->origin.y < PRESSED_CLEARANCE && path->flags & PATH_ON_CANDY;
    path->sunk = pressed && path->direction.y < 0 ? PRESSED_GAP - path->origin.y : 0;
    if (pressed) path->origin.y = PRESSED_CLEARANCE;
}

static void note_hits(Wave *wave, const int32_t *slots, int count) {
    const Vertex *corners[SWEEP_RAYS][3];
    find_corners(&wave->truth->tracer, wave->sweep.hits, count, corners);
    for (int i = 0; i < count; i++) {
        const Hit hit = wave->sweep.hits[i];
        if (hit.body < 0) continue;
        const Vertex met = vertex_among(&wave->truth->tracer, hit, corners[i]);
        Path *path = &wave->paths[slots[i]];
        path->normal = met.normal, path->distance = hit.at.distance;
        path->met_rest = met.rest, path->cut = met.cut;
        if (wave->truth->scenery[hit.body]) path->flags |= PATH_MEETS_SCENERY;
    }
}

void LANES_NAME(wave_trace)(Wave *wave, const int32_t *slots, int count, const bool *passed) {
    Sweep *sweep = &wave->sweep;
    for (; count > 0; slots += SWEEP_RAYS, count -= SWEEP_RAYS) {
        const int rays = min_i(count, SWEEP_RAYS);
        for (int i = 0; i < rays; i++) {
            Path *path = &wave->paths[slots[i]];
            lift_off_floor(path);
            sweep->rays[i] = (StreamRay){path->origin, FAR_AWAY, path->direction, 0};
        }
        LANES_NAME(sweep_surfaces)(&wave->truth->tracer, sweep, rays, passed);
        for (int i = 0; i < rays; i++) wave->paths[slots[i]].body = sweep->hits[i].body;
        note_hits(wave, slots, rays);
    }
}

static void trace_inside(Wave *wave, const int32_t *slots, int count) {
    Sweep *sweep = &wave->sweep;
    for (; count > 0; slots += SWEEP_RAYS, count -= SWEEP_RAYS) {
        const int rays = min_i(count, SWEEP_RAYS);
        for (int i = 0; i < rays; i++) {
            Path *path = &wave->paths[slots[i]];
            sweep->rays[i] = (StreamRay){path->origin, FAR_AWAY, path->direction, (float)path->body};
            path->normal = path->direction, path->distance = 0, path->met_rest = path->rest; /* should it miss */
        }
        LANES_NAME(sweep_exits)(&wave->truth->tracer, sweep, rays);
        note_hits(wave, slots, rays);
    }
}

void LANES_NAME(wave_probe)(Wave *wave) {
    Sweep *sweep = &wave->sweep;
    LANES_NAME(sweep_surfaces)(&wave->truth->tracer, sweep, wave->probe_count, wave->truth->scenery);
    for (int i = 0; i < wave->probe_count; i++)
        if (sweep->hits[i].body < 0) wave_add_light(wave, wave->probes[i].pixel, wave->probes[i].light);
    wave->probe_count = 0;
}

static int group_of(const Scene *scene, const Path *path) {
    if (!(path->flags & PATH_ALIVE)) return GROUP_ENDED;
    if (path->body < 0) return GROUP_MISSED;
    return GROUP_MATERIALS + 2 * scene->bodies[path->body].instance->material + !!(path->flags & PATH_INSIDE);
}

/* Group g then lies in `sorted` from starts[g] up to starts[g + 1]. */
static void sort_by_group(Wave *wave, int starts[GROUP_COUNT + 1]) {
    uint8_t groups[WAVE_PATHS];
    memset(starts, 0, (GROUP_COUNT + 1) * sizeof *starts);
    const int count = wave->live_count;
    for (int i = 0; i < count; i++)
        starts[groups[i] = (uint8_t)group_of(wave->truth->tracer.scene, &wave->paths[wave->live[i]])]++;
    for (int group = 1; group <= GROUP_COUNT; group++) starts[group] += starts[group - 1];
    for (int i = count - 1; i >= 0; i--) wave->sorted[--starts[groups[i]]] = wave->live[i];
}

/* Appends to a list the sorted paths whose flags, among `mask`, are `wanted`. Returns its length. */
static int list_sorted(const Wave *wave, int mask, int wanted, int32_t *list, int length) {
    for (int i = 0; i < wave->live_count && length < WAVE_PATHS; i++) {
        list[length] = wave->sorted[i];
        length += (wave->paths[wave->sorted[i]].flags & mask) == wanted;
    }
    return length;
}

static void trace_survivors(Wave *wave) {
    const int outside = list_sorted(wave, PATH_ALIVE | PATH_INSIDE, PATH_ALIVE, wave->live, 0);
    const int alive = list_sorted(wave, PATH_ALIVE | PATH_INSIDE, PATH_ALIVE | PATH_INSIDE, wave->live, outside);
    wave->idle_count = list_sorted(wave, PATH_ALIVE, 0, wave->idle, wave->idle_count);
    wave->live_count = alive;
    LANES_NAME(wave_trace)(wave, wave->live, outside, wave->from_lamp ? wave->truth->scenery : NULL);
    trace_inside(wave, wave->live + outside, alive - outside);
}

void LANES_NAME(wave_step)(Wave *wave, WaveMeet *meet) {
    const Material *materials = wave->truth->tracer.scene->frame->materials;
    int starts[GROUP_COUNT + 1];
    sort_by_group(wave, starts);
    for (int group = GROUP_MISSED; group < GROUP_COUNT; group++) {
        const int of_material = group - GROUP_MATERIALS;
        for (int first = starts[group]; first < starts[group + 1]; first += LANES)
            meet(wave, wave->sorted + first, min_i(LANES, starts[group + 1] - first),
                 group == GROUP_MISSED ? NULL : &materials[of_material / 2], of_material % 2 > 0);
    }
    LANES_NAME(wave_probe)(wave);
    trace_survivors(wave);
}
