/* Points of a jelly's material. */
#include <string.h>

#include "physics/jelly_body.h"

static int cell_along(float located, int cells) { return (int)clamp_f(located, 0, (float)(cells - 1)); }

Site jelly_cell_near(const Jelly *jelly, Vec3 located) {
    const int *cells = jelly->lattice->cells;
    Site best = {cell_along(located.x, cells[0]), cell_along(located.y, cells[1]), cell_along(located.z, cells[2])};
    if (jelly->has_cell[lattice_node(jelly->lattice, best)]) return best;

    float nearest = 1e30f;
    for (int i = 0; i < jelly->node_count; i++) {
        if (!jelly->has_cell[jelly->nodes[i]]) continue;
        Site cell = jelly->sites[jelly->nodes[i]];
        Vec3 offset = vec3_sub(vec3_add(site_vector(cell), vec3_all(0.5f)), located);
        if (vec3_dot(offset, offset) >= nearest) continue;
        nearest = vec3_dot(offset, offset);
        best = cell;
    }
    return best;
}

JellyAnchor jelly_anchor(Jelly *jelly, Vec3 rest) {
    JellyAnchor anchor = {.jelly = jelly};
    Vec3 located = lattice_locate(jelly->lattice, rest);
    Site cell = jelly_cell_near(jelly, located);
    int tet = lattice_tet_at(cell, located, anchor.weight);
    for (int k = 0; k < 4; k++) anchor.node[k] = lattice_corner_node(jelly->lattice, cell, TET_CORNERS[tet][k]);
    return anchor;
}

static Vec3 blend(const JellyAnchor *anchor, const Vec3 *values) {
    Vec3 sum = vec3_scale(values[anchor->node[0]], anchor->weight[0]);
    for (int k = 1; k < 4; k++) sum = vec3_mad(sum, values[anchor->node[k]], anchor->weight[k]);
    return sum;
}

Vec3 jelly_position_at(const JellyAnchor *anchor) { return blend(anchor, anchor->jelly->position); }
Vec3 jelly_velocity_at(const JellyAnchor *anchor) { return blend(anchor, anchor->jelly->velocity); }

Vec3 jelly_rest_at(const JellyAnchor *anchor) {
    Vec3 sum = {0};
    for (int k = 0; k < 4; k++) sum = vec3_mad(sum, jelly_node_rest(anchor->jelly, anchor->node[k]), anchor->weight[k]);
    return sum;
}

Vec3 jelly_position_then(const JellyAnchor *anchor, float when) {
    Vec3 sum = {0};
    for (int k = 0; k < 4; k++)
        sum = vec3_mad(sum, jelly_node_then(anchor->jelly, anchor->node[k], when), anchor->weight[k]);
    return sum;
}

static float inverse_growth(const Jelly *jelly) { return 1 / (jelly->scale * jelly->scale * jelly->scale); }

float jelly_inverse_mass_at(const JellyAnchor *anchor) {
    float sum = 0;
    for (int k = 0; k < 4; k++) sum += square_f(anchor->weight[k]) * anchor->jelly->trial[anchor->node[k]].w;
    return sum * inverse_growth(anchor->jelly);
}

/* Adds to each node its share of `amount` over its mass. */
static void spread(const JellyAnchor *anchor, Vec3 *values, Vec3 amount) {
    amount = vec3_scale(amount, inverse_growth(anchor->jelly));
    for (int k = 0; k < 4; k++) {
        int node = anchor->node[k];
        values[node] = vec3_mad(values[node], amount, anchor->weight[k] * anchor->jelly->trial[node].w);
    }
}

void jelly_push(const JellyAnchor *anchor, Vec3 impulse) {
    spread(anchor, anchor->jelly->velocity, impulse);
    anchor->jelly->pushed |= vec3_dot(impulse, impulse) > 0;
}

void jelly_correct(const JellyAnchor *anchor, Vec3 impulse) {
    spread(anchor, anchor->jelly->velocity, impulse);
    spread(anchor, anchor->jelly->position, vec3_scale(impulse, SUBSTEP_SECONDS));
}

void jelly_load(const JellyAnchor *anchor, Vec3 force) {
    spread(anchor, anchor->jelly->load, force);
    anchor->jelly->loaded = true;
}

void jelly_clear_loads(Jelly *jelly) {
    if (jelly->loaded) memset(jelly->load, 0, sizeof(Vec3) * (size_t)lattice_node_count(jelly->lattice));
    jelly->loaded = false;
}

Vec3 jelly_rest_direction(const JellyAnchor *anchor, Vec3 direction) {
    Vec3 now[4], rest[4];
    for (int k = 0; k < 4; k++) {
        now[k] = vec3_sub(anchor->jelly->position[anchor->node[k]], anchor->jelly->position[anchor->node[0]]);
        rest[k] =
            vec3_sub(jelly_node_rest(anchor->jelly, anchor->node[k]), jelly_node_rest(anchor->jelly, anchor->node[0]));
    }
    return mat3_apply((Mat3){rest[1], rest[2], rest[3]},
                      mat3_apply(mat3_inverse((Mat3){now[1], now[2], now[3]}), direction));
}
