#include "raster/clip.h"

#include <string.h>

static float inside_by(Vec3 p, int plane) {
    const float guard = GUARD_BAND * p.z;
    const float distances[CLIP_PLANES] = {p.z - NEAR_DEPTH, guard - p.x, guard + p.x, guard - p.y, guard + p.y};
    return distances[plane];
}

/* Sutherland and Hodgman. A cut is always measured from the inner end, so two triangles cut their shared edge alike. */
static int clip_polygon(Vec3 *points, int count, int plane) {
    Vec3 kept[MAX_CLIPPED];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count < MAX_CLIPPED; i++) {
        Vec3 p = points[i], q = points[(i + 1) % count];
        float at_p = inside_by(p, plane), at_q = inside_by(q, plane);
        if (at_p >= 0) kept[kept_count++] = p;
        if ((at_p >= 0) == (at_q >= 0) || kept_count == MAX_CLIPPED) continue;
        kept[kept_count++] = at_p >= 0 ? vec3_lerp(p, q, at_p / (at_p - at_q)) : vec3_lerp(q, p, at_q / (at_q - at_p));
    }
    memcpy(points, kept, sizeof(Vec3) * (size_t)kept_count);
    return kept_count;
}

static float snap(float pixels) { return floorf(clamp_f(pixels, -GUARD_BAND, GUARD_BAND) * SUBPIXELS + 0.5f); }

int clip_triangle(const Draw *draw, int triangle, Vec4 *points) {
    Vec3 polygon[MAX_CLIPPED];
    int count = 3;
    for (int k = 0; k < 3; k++)
        polygon[k] =
            affine_apply(draw->to_screen, draw->mesh->vertices[draw->mesh->triangles[triangle].corner[k]].position);
    for (int plane = 0; plane < CLIP_PLANES; plane++) count = clip_polygon(polygon, count, plane);
    for (int k = 0; k < count; k++) {
        float nearness = 1 / max_f(polygon[k].z, NEAR_DEPTH);
        points[k] = (Vec4){snap(polygon[k].x * nearness), snap(polygon[k].y * nearness), nearness, 0};
    }
    return count;
}
