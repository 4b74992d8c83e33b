#include "mesher_inner.h"

/* A face's corners in order round it. Edge i runs from corner i to the next. */
typedef struct {
    int corner[4], edge[4];
} Face;

static Face cube_face(int face) {
    int axis = face / 2, side = face % 2, u = (axis + 1) % 3, v = (axis + 2) % 3, base = side << axis;
    return (Face){{base, base | 1 << u, base | 1 << u | 1 << v, base | 1 << v},
                  {4 * u + 2 * side, 4 * v + side + 2, 4 * u + 2 * side + 1, 4 * v + side}};
}

static bool crosses(int inside, int edge) {
    int start = cube_edge_start(edge);
    return (inside >> start & 1) != (inside >> (start | 1 << edge / 4) & 1);
}

static int crossings(int inside, const Face *face) {
    int count = 0;
    for (int i = 0; i < 4; i++) count += crosses(inside, face->edge[i]);
    return count;
}

static void merge(int sheet[CUBE_EDGES], int a, int b) {
    int from = sheet[a], to = sheet[b];
    for (int edge = 0; edge < CUBE_EDGES; edge++)
        if (sheet[edge] == from) sheet[edge] = to;
}

/* Puts the edges that the surface links across this face on one sheet. */
static void link_edges(int inside, bool joined, const Face *face, int sheet[CUBE_EDGES]) {
    bool ambiguous = crossings(inside, face) == 4;
    for (int i = 0; i < 4; i++) {
        if (ambiguous) {
            bool cut_off = (inside >> face->corner[i] & 1) != joined;
            if (cut_off) merge(sheet, face->edge[i], face->edge[(i + 3) % 4]);
            continue;
        }
        for (int j = 0; j < i; j++)
            if (crosses(inside, face->edge[i]) && crosses(inside, face->edge[j]))
                merge(sheet, face->edge[i], face->edge[j]);
    }
}

CubeCase cube_case(int inside, bool joined) {
    int sheet[CUBE_EDGES], number[CUBE_EDGES];
    for (int edge = 0; edge < CUBE_EDGES; edge++) sheet[edge] = edge;
    for (int f = 0; f < CUBE_FACES; f++) {
        Face face = cube_face(f);
        link_edges(inside, joined, &face, sheet);
    }

    CubeCase result = {.tunnel = CUBE_FACES};
    for (int edge = 0; edge < CUBE_EDGES; edge++)
        number[edge] = crosses(inside, edge) && sheet[edge] == edge ? result.patch_count++ : -1;
    for (int edge = 0; edge < CUBE_EDGES; edge++) {
        int patch = number[sheet[edge]];
        result.patch[edge] = (int8_t)patch;
        if (patch >= 0) result.edges[patch] |= (uint16_t)(1 << edge);
    }
    for (int f = 0; f < CUBE_FACES; f++) {
        Face face = cube_face(f);
        if (crossings(inside, &face) == 4 && sheet[face.edge[0]] == sheet[face.edge[2]]) result.tunnel = (uint8_t)f;
    }
    return result;
}
