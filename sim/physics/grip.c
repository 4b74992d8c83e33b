#include "physics/grip.h"

static const float DAMPING_RATIO = 0.35f;
static const float SURROUND = 2.4f; /* radii */

static Vec3 mean_of(const Grip *grip, const Vec3 *values) {
    Vec3 sum = {0};
    for (int i = 0; i < grip->count; i++) sum = vec3_mad(sum, values[grip->node[i]], grip->weight[i]);
    return sum;
}

void grip_take(Grip *grip, Jelly *jelly, Vec3 rest, GripDef def) {
    float held = 0, around = 0;
    grip->count = 0;
    for (int i = 0; i < jelly->node_count && grip->count < GRIP_NODES; i++) {
        int node = jelly->nodes[i];
        float distance = vec3_distance(jelly_node_rest(jelly, node), rest) / def.radius;
        float inner = smoothstep_f(1, 0, distance), outer = smoothstep_f(SURROUND, 0, distance);
        if (outer <= 0) continue;
        held += inner * jelly->mass[node];
        around += outer * jelly->mass[node];
        grip->node[grip->count] = node;
        grip->weight[grip->count] = inner;
        grip->share[grip->count++] = outer;
    }
    grip->jelly = held > 0 ? jelly : NULL;
    if (!grip->jelly) return;

    grip->def = def;
    grip->rest = vec3_all(0);
    grip->response = 0;
    for (int i = 0; i < grip->count; i++) {
        grip->share[i] = grip->weight[i] - grip->share[i] * def.steadied * held / around;
        grip->weight[i] *= jelly->mass[grip->node[i]] / held;
        grip->response += grip->weight[i] * grip->share[i];
        grip->rest = vec3_mad(grip->rest, jelly_node_rest(jelly, grip->node[i]), grip->weight[i]);
    }
    grip->target = grip_position(grip);
}

Vec3 grip_position(const Grip *grip) { return mean_of(grip, grip->jelly->position); }

/* The spring is implicit, so it may be as stiff as a finger. */
void grip_pull(const Grip *grip) {
    Jelly *jelly = grip->jelly;
    if (!jelly) return;
    const float h = SUBSTEP_SECONDS, spring = square_f(grip->def.frequency);
    float drag = 2 * DAMPING_RATIO * grip->def.frequency + spring * h;
    Vec3 pull = vec3_mad(vec3_scale(vec3_sub(grip->target, grip_position(grip)), spring),
                         mean_of(grip, jelly->velocity), -drag);
    Vec3 change = vec3_scale(vec3_within(vec3_scale(pull, 1 / (1 + drag * h * grip->response)), grip->def.limit), h);
    for (int i = 0; i < grip->count; i++)
        jelly->velocity[grip->node[i]] = vec3_mad(jelly->velocity[grip->node[i]], change, grip->share[i]);
}
