#include "physics/grip.h"

static const float DAMPING_RATIO = 0.35f;

static Vec3 mean_of(const Grip *grip, const Vec3 *values) {
    Vec3 sum = {0};
    for (int i = 0; i < grip->count; i++) sum = vec3_mad(sum, values[grip->node[i]], grip->weight[i]);
    return sum;
}

void grip_take(Grip *grip, Jelly *jelly, Vec3 rest, GripDef def) {
    float total = 0;
    grip->count = 0;
    for (int i = 0; i < jelly->node_count && grip->count < GRIP_NODES; i++) {
        int node = jelly->nodes[i];
        float share = smoothstep_f(def.radius, 0, vec3_distance(jelly_node_rest(jelly, node), rest));
        if (share <= 0) continue;
        grip->node[grip->count] = node;
        grip->share[grip->count++] = share;
        total += share * jelly->mass[node];
    }
    grip->rest = vec3_all(0);
    for (int i = 0; i < grip->count; i++) {
        grip->weight[i] = grip->share[i] * jelly->mass[grip->node[i]] / total;
        grip->rest = vec3_mad(grip->rest, jelly_node_rest(jelly, grip->node[i]), grip->weight[i]);
    }
    grip->jelly = grip->count ? jelly : NULL;
    grip->def = def;
    grip->target = mean_of(grip, jelly->position);
}

Vec3 grip_position(const Grip *grip) { return mean_of(grip, grip->jelly->position); }

void grip_pull(const Grip *grip) {
    if (!grip->jelly) return;
    Vec3 *velocity = grip->jelly->velocity;
    float frequency = grip->def.frequency;
    Vec3 pull = vec3_scale(vec3_sub(grip->target, grip_position(grip)), frequency * frequency);
    pull = vec3_mad(pull, mean_of(grip, velocity), -2 * DAMPING_RATIO * frequency);
    pull = vec3_scale(pull, SUBSTEP_SECONDS * min_f(grip->def.limit / max_f(vec3_length(pull), 1e-9f), 1));
    for (int i = 0; i < grip->count; i++)
        velocity[grip->node[i]] = vec3_mad(velocity[grip->node[i]], pull, grip->share[i]);
}
