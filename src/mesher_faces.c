#include "mesher_blocks.h"

/* The vertex of the patch that crosses `edge` in the cell that shares it with the low corner of cell `number`; -1 where
 * that is off the grid. `blocks` has the cell's own and those before it, by the axes along which they are before. */
static inline int32_t patch_vertex(const Mesher *m, const Block *const blocks[CUBE_CORNERS], int number, int edge) {
    int back = cube_edge_start(edge), before = 0;
#pragma GCC unroll 3
    for (int a = 0; a < 3; a++) {
        int step = back >> a & 1, wraps = step & ((number >> 2 * a & (SIDE - 1)) == 0);
        number += (wraps * SIDE - step) * (1 << 2 * a);
        before |= wraps << a;
    }
    const Block *block = blocks[before];
    return block ? block->first_vertex + block->offset[number] + m->cases[block->kind[number]].patch[edge] : -1;
}

/* Split along the shorter diagonal. */
static void write_quad(const Vertex *v, const int32_t quad[4], Triangle *pair) {
    Vec3 even = vec3_sub(v[quad[0]].position, v[quad[2]].position);
    Vec3 odd = vec3_sub(v[quad[1]].position, v[quad[3]].position);
    int s = vec3_dot(odd, odd) < vec3_dot(even, even);
    pair[0] = (Triangle){{quad[s], quad[s + 1], quad[s + 2]}};
    pair[1] = (Triangle){{quad[s], quad[s + 2], quad[(s + 3) % 4]}};
}

void mesher_connect(const Mesher *m, Block *block) {
    if (!block->crossed) return;
    Triangle *next = m->mesh->triangles + block->first_triangle;
    const Block *blocks[CUBE_CORNERS];
    for (int before = 0; before < CUBE_CORNERS; before++) {
        const int *at = block->at.axis;
        const int32_t *slot =
            slot_at(m, (Index){{at[0] - (before & 1), at[1] - (before >> 1 & 1), at[2] - (before >> 2)}});
        blocks[before] = slot && *slot ? &m->blocks[*slot - 1] : NULL;
    }
    for (uint64_t left = block->crossed; left; left &= left - 1) {
        int number = __builtin_ctzll(left), inside = block->kind[number], turn = inside & 1 ? 1 : 3;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            if (!crosses_low_edge(inside, axis)) continue;
            int32_t quad[4];
            quad[0] = patch_vertex(m, blocks, number, 4 * axis);
            quad[turn] = patch_vertex(m, blocks, number, 4 * axis + 1);
            quad[2] = patch_vertex(m, blocks, number, 4 * axis + 3);
            quad[4 - turn] = patch_vertex(m, blocks, number, 4 * axis + 2);
            block->torn |= (quad[0] | quad[1] | quad[2] | quad[3]) < 0;
            if (block->torn) return;
            write_quad(m->mesh->vertices, quad, next);
            next += 2;
        }
    }
}
