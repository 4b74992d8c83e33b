#include "light/clumps.h"

#include <string.h>

#include "light/lumps.h"

enum { NEAR_LUMPS = NEAR_CLUMPS * CLUMP_LUMPS };

/* So that none pops, a near lump counts in full only if it looks this many times the area of the first left out. */
static const float NEAR_FADE = 1.2f;

/* The lumps that look largest from a body, in that order, and then the first that is left out. */
typedef struct {
    int order[NEAR_LUMPS + 1];
    float areas[NEAR_LUMPS + 1]; /* 0 past the last */
} Nearest;

static Box box_of_middles(const Lumps *lumps, const int *order, int count) {
    Box box = box_empty();
    for (int i = 0; i < count; i++) box = box_with(box, vec3_of(lumps->all[order[i]].ball));
    return box;
}

static void sort_along_longest_side(const Lumps *lumps, int *order, int count) {
    const Vec3 size = box_size(box_of_middles(lumps, order, count));
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float keys[LUMP_COUNT];
    for (int i = 0; i < count; i++) {
        const int lump = order[i];
        const float key = vec3_axis(vec3_of(lumps->all[lump].ball), axis);
        int at = i;
        for (; at > 0 && keys[at - 1] > key; at--) keys[at] = keys[at - 1], order[at] = order[at - 1];
        keys[at] = key, order[at] = lump;
    }
}

/* Halves them again and again, so that each clump is compact. */
static void sort_into_clumps(const Lumps *lumps, int *order) {
    for (int i = 0; i < lumps->count; i++) order[i] = i;
    for (int span = LUMP_COUNT; span > CLUMP_LUMPS; span /= 2)
        for (int first = 0; first + span / 2 < lumps->count; first += span)
            sort_along_longest_side(lumps, order + first, min_i(span, lumps->count - first));
}

static Vec4 ball_round(const Lumps *lumps, const int *order, int count) {
    const Vec3 middle = box_centre(box_of_middles(lumps, order, count));
    float radius = 0;
    for (int i = 0; i < count; i++) {
        const Vec4 ball = lumps->all[order[i]].ball;
        radius = max_f(radius, vec3_distance(vec3_of(ball), middle) + ball.w);
    }
    return vec4_of(middle, radius);
}

/* Returns the first of the row's lumps. */
static Vec4 *write_clump(Vec4 row[CLUMP_TEXELS], const Lumps *lumps, const int *order, int count) {
    memset(row, 0, sizeof(Vec4) * CLUMP_TEXELS);
    if (count > 0) row[0] = ball_round(lumps, order, count);
    for (int i = 0; i < count; i++) memcpy(&row[1 + i * LUMP_TEXELS], &lumps->all[order[i]], sizeof(Lump));
    return row + 1;
}

static Nearest nearest_to(const Lumps *lumps, int own) {
    Nearest near = {0};
    for (int i = 0; i < lumps->count; i++) {
        const Vec3 offset = vec3_sub(vec3_of(lumps->all[i].ball), vec3_of(lumps->all[own].ball));
        const float area = square_f(lumps->all[i].ball.w) / (vec3_dot(offset, offset) + 1e-12f);
        if (!(area > near.areas[NEAR_LUMPS]) || i == own) continue;
        int at = NEAR_LUMPS;
        for (; at > 0 && near.areas[at - 1] < area; at--)
            near.areas[at] = near.areas[at - 1], near.order[at] = near.order[at - 1];
        near.areas[at] = area, near.order[at] = i;
    }
    return near;
}

static void write_nearest(Vec4 rows[NEAR_CLUMPS][CLUMP_TEXELS], const Lumps *lumps, int own) {
    const Nearest near = nearest_to(lumps, own);
    const float left_out = near.areas[NEAR_LUMPS], fade = (NEAR_FADE - 1) * left_out + 1e-12f;
    for (int first = 0; first < NEAR_LUMPS; first += CLUMP_LUMPS) {
        const int count = min_i(CLUMP_LUMPS, lumps->count - 1 - first);
        Vec4 *lump = write_clump(rows[first / CLUMP_LUMPS], lumps, near.order + first, count);
        for (int i = first; i < first + count; i++, lump += LUMP_TEXELS)
            lump[LUMP_LAST_ROWS].w = min_f((near.areas[i] - left_out) / fade, 1);
    }
}

void clumps_update(Shading *shading, const Scene *scene, BodyMedium *media) {
    Lumps lumps;
    lumps_measure(&lumps, shading, scene);
    int order[LUMP_COUNT], row = 0;
    sort_into_clumps(&lumps, order);
    for (int first = 0; first < LUMP_COUNT; first += CLUMP_LUMPS)
        write_clump(shading->lumps[row++], &lumps, order + first, min_i(CLUMP_LUMPS, lumps.count - first));
    for (int i = 0; media && i < lumps.count && row < LUMP_ROWS; i++) {
        if (!lumps.whole[i]) continue;
        media[(int)lumps.all[i].first_row.w].first_clump = (float)row;
        write_nearest(&shading->lumps[row], &lumps, i);
        row += NEAR_CLUMPS;
    }
    shading->lump_rows = row;
}

void clumps_clear(Shading *shading) {
    memset(shading->lumps[0], 0, sizeof shading->lumps[0]);
    shading->lump_rows = 1;
}
