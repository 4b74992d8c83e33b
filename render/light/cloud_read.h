/* Where a point lies among the cloud's nodes, and the light there. */
#pragma once

#include "hints_read.h"
#include "light/cloud.h"

/* The cell round each lane's point. One that is outside the grid is moved to its edge. */
typedef struct {
    int32_t lowest[LANES]; /* of its nodes */
    float shares[CELL_CORNERS][LANES];
    Mask inside;
} CloudCell;

static inline int cloud_corner(int corner) {
    return (corner & 1) + CLOUD_LAYER * (corner >> 1 & 1) + CLOUD_SIDE * (corner >> 2);
}

LANES_INLINE CloudCell cloud_cell(V3 position) {
    const float middle = 0.5f * (CLOUD_SIDE - 1), side = CLOUD_SIDE - 1.001f, top = CLOUD_HEIGHT - 1.001f;
    const V3 loose = v3_mad(v3(vf(middle), vf(0), vf(middle)), position, vf(1 / CLOUD_SPACING));
    const V3 at = v3(vf_clamp(loose.x, 0, side), vf_clamp(loose.y, 0, top), vf_clamp(loose.z, 0, side));
    const V3 node = v3(vf_floor(at.x), vf_floor(at.y), vf_floor(at.z));
    CloudCell cell;
    cell.inside = (at.x == loose.x) & (at.z == loose.z) & (at.y >= loose.y);
    vi_store(cell.lowest, vi_from(node.x + CLOUD_SIDE * node.z + CLOUD_LAYER * node.y));
    corner_shares(v3_sub(at, node), cell.shares);
    return cell;
}

/* CloudLight's rows. */
typedef struct {
    V4 each_lamp, filtered, room;
} CloudLights;

LANES_INLINE CloudLights cloud_read(const Cloud *cloud, V3 position) {
    enum { ROWS = sizeof(CloudLight) / sizeof(Row) };
    const CloudCell cell = cloud_cell(position);
    Row sums[ROWS][LANES];
    for (int lane = 0; lane < LANES; lane++) {
        const Row *lowest = (const Row *)&cloud->light[cell.lowest[lane]];
        for (int row = 0; row < ROWS; row++)
            sums[row][lane] =
                corner_blend(lowest + row, ROWS, ROWS * CLOUD_LAYER, ROWS * CLOUD_SIDE, cell.shares, lane);
    }
    return (CloudLights){v4_load_rows(sums[0]), v4_load_rows(sums[1]), v4_load_rows(sums[2])};
}
