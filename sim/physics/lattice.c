#include "physics/lattice.h"

/* An odd number of reflections would turn the tets inside out, so such a cell swaps its own x and y as well. */
static int swaps_axes(Site cell) { return (cell.x + cell.y + cell.z) & 1; }

int lattice_corner_node(const Lattice *lattice, Site cell, int own_corner) {
    int swapped = (own_corner & 4) | (own_corner & 1) << 1 | (own_corner >> 1 & 1);
    return lattice_node(lattice, site_corner(cell, (swaps_axes(cell) ? swapped : own_corner) ^ site_colour(cell)));
}

static Vec3 own_coordinates(Site cell, Vec3 located) {
    Vec3 p = vec3_sub(located, site_vector(cell));
    p = vec3(cell.x & 1 ? 1 - p.x : p.x, cell.y & 1 ? 1 - p.y : p.y, cell.z & 1 ? 1 - p.z : p.z);
    return swaps_axes(cell) ? vec3(p.y, p.x, p.z) : p;
}

int lattice_tet_at(Site cell, Vec3 located, float weight[4]) {
    Vec3 p = own_coordinates(cell, located);
    for (int tet = 0; tet < MIDDLE_TET; tet++) {
        Vec3 from_apex = vec3_sub(p, site_vector(site_corner((Site){0}, TET_CORNERS[tet][0])));
        weight[0] = 1;
        for (int k = 1; k < 4; k++) {
            int axis_bit = TET_CORNERS[tet][k] ^ TET_CORNERS[tet][0];
            float along = vec3_axis(from_apex, axis_bit / 2);
            weight[k] = TET_CORNERS[tet][0] & axis_bit ? -along : along;
            weight[0] -= weight[k];
        }
        if (weight[0] > 0) return tet;
    }
    weight[0] = 1 - (p.x + p.y + p.z) / 2;
    weight[1] = (p.x + p.y - p.z) / 2;
    weight[2] = (p.y + p.z - p.x) / 2;
    weight[3] = (p.z + p.x - p.y) / 2;
    return MIDDLE_TET;
}
