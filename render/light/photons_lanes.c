/* Photons through the large bodies' trees. */
#include "light/photon.h"

#include "ray/hit.h"

enum { MOST_CROSSINGS = 3 };

typedef struct {
    const Floor *floor;
    Photon *all;
    int32_t live[FLOOR_BATCH];
    int count; /* of those */
} Swarm;

static const Hit *trace_live(const Swarm *swarm, Faces faces) {
    Sweep *sweep = swarm->floor->sweep;
    for (int i = 0; i < swarm->count; i++) {
        const Photon *p = &swarm->all[swarm->live[i]];
        float to_floor = p->origin.y / max_f(-p->direction.y, 1e-3f);
        sweep->rays[i] = faces == FACES_BACK ? (StreamRay){p->origin, FAR_AWAY, p->direction, p->body}
                                             : (StreamRay){p->origin, to_floor, p->direction, 0};
        sweep->spreads[i] = 0;
    }
    (faces == FACES_BACK ? LANES_NAME(sweep_exits) : LANES_NAME(sweep_entries))(swarm->floor->tracer, sweep,
                                                                                swarm->count);
    return sweep->hits;
}

static void cross_wall(Photon *p, float distance, Vec3 normal, float ratio) {
    p->origin = vec3_mad(p->origin, p->direction, distance);
    p->origin.y = max_f(p->origin.y, 0);
    p->direction = refract_through(p->direction, normal, ratio);
}

/* Only those that meet candy stay live. */
static void go_in(Swarm *swarm) {
    const Hit *hits = trace_live(swarm, FACES_FRONT);
    int kept = 0;
    for (int i = 0; i < swarm->count; i++) {
        if (hits[i].body < 0) continue;
        Photon *p = &swarm->all[swarm->live[i]];
        swarm->live[kept++] = swarm->live[i];
        Vertex met = hit_vertex(swarm->floor->tracer, hits[i]);
        Vec3 normal = vec3_unit(met.normal);
        p->cosine = -vec3_dot(p->direction, normal), p->height = met.rest.y;
        cross_wall(p, hits[i].at.distance, normal, swarm->floor->locks[hits[i].body].y);
        if (p->body < 0) p->first = p->origin.y;
        p->body = (float)hits[i].body;
    }
    swarm->count = kept;
}

static void come_out(const Swarm *swarm) {
    const Hit *hits = trace_live(swarm, FACES_BACK);
    for (int i = 0; i < swarm->count; i++) {
        if (hits[i].body < 0) continue;
        Photon *p = &swarm->all[swarm->live[i]];
        Vertex met = hit_vertex(swarm->floor->tracer, hits[i]);
        p->height = lerp_f(met.rest.y, p->height, swarm->floor->sizes[hits[i].body].z);
        cross_wall(p, hits[i].at.distance, vec3_neg(vec3_unit(met.normal)), 1 / swarm->floor->locks[hits[i].body].y);
    }
}

void LANES_NAME(photons_trace)(const Floor *floor, Photon *photons, int count) {
    Swarm swarm = {floor, photons, .count = count};
    for (int i = 0; i < count; i++) swarm.live[i] = i;
    for (int crossing = 0; crossing < MOST_CROSSINGS && swarm.count; crossing++) {
        go_in(&swarm);
        come_out(&swarm);
    }
}
