#include "physics/hull.h"

#include <string.h>

static const float GRID_CELL = 2; /* vertex spacings */
/* No point of the surface is further than this many spacings from a vertex. */
static const float VERTEX_REACH = 0.85f;
/* Vertices whose normals' cosine is above this are on one sheet of the surface. */
static const float SAME_SHEET = 0.75f;

enum { MAX_NEAR = 256 };

typedef struct {
    float square; /* of its distance */
    int32_t vertex;
} Near;

Hull hull_reserve(Arena *arena, Jelly *jelly, int max_vertices) {
    Hull hull = {.jelly = jelly};
    hull.points = ARENA_NEW(arena, HullPoint, max_vertices);
    hull.starts = ARENA_NEW(arena, uint16_t, HULL_GRID * HULL_GRID * HULL_GRID + 1);
    return hull;
}

void hull_adopt(Hull *hull, Skin skin, float spacing) {
    hull->skin = skin;
    hull->spacing = spacing;
    hull->rest_volume = mesh_volume(&skin.mesh);
}

static inline Site grid_site(const Hull *hull, Vec3 point) {
    Vec3 p = vec3_max(vec3_scale(vec3_sub(point, hull->bounds.low), hull->per_cell), vec3_all(0));
    p = vec3_min(p, vec3_sub(site_vector(hull->size), vec3_all(1)));
    return (Site){(int)p.x, (int)p.y, (int)p.z};
}

static int grid_cell(const Hull *hull, Site s) { return (s.z * hull->size.y + s.y) * hull->size.x + s.x; }

void hull_follow(Hull *hull, Skinner *skinner) {
    const Mesh *mesh = &hull->skin.mesh;
    skin_pose(skinner, &hull->skin, hull->jelly, 1);
    hull->bounds = mesh_bounds(mesh);
    Vec3 extent = vec3_max(box_size(hull->bounds), vec3_all(0));
    hull->per_cell = 1 / max_f(GRID_CELL * hull->spacing * hull->jelly->scale, vec3_largest(extent) / (HULL_GRID - 1));
    extent = vec3_scale(extent, hull->per_cell);
    hull->size = (Site){(int)extent.x + 1, (int)extent.y + 1, (int)extent.z + 1};

    int cells = hull->size.x * hull->size.y * hull->size.z;
    int32_t *cell_of = skinner->per_vertex;
    memset(hull->starts, 0, sizeof *hull->starts * (size_t)(cells + 1));
    for (int i = 0; i < mesh->vertex_count; i++) {
        cell_of[i] = grid_cell(hull, grid_site(hull, mesh->vertices[i].position));
        hull->starts[cell_of[i]]++;
    }
    for (int cell = 1; cell <= cells; cell++) hull->starts[cell] += hull->starts[cell - 1];
    for (int i = 0; i < mesh->vertex_count; i++)
        hull->points[--hull->starts[cell_of[i]]] = (HullPoint){mesh->vertices[i].position, i};
}

/* The vertices within `reach`. Should there be too many, the nearest is still among those kept. */
static int find_near(const Hull *hull, Vec3 centre, float reach, Near near[MAX_NEAR]) {
    Site low = grid_site(hull, vec3_sub(centre, vec3_all(reach))),
         high = grid_site(hull, vec3_add(centre, vec3_all(reach)));
    int count = 0;
    for (int z = low.z; z <= high.z; z++)
        for (int y = low.y; y <= high.y; y++) {
            const uint16_t *row = &hull->starts[grid_cell(hull, (Site){0, y, z})];
            for (int i = row[low.x]; i < row[high.x + 1]; i++) {
                Vec3 offset = vec3_sub(centre, hull->points[i].position);
                Near found = {vec3_dot(offset, offset), hull->points[i].vertex};
                if (found.square >= reach * reach) continue;
                if (count < MAX_NEAR)
                    near[count++] = found;
                else if (found.square < near[0].square)
                    near[0] = found;
            }
        }
    return count;
}

/* The nearest vertex; or, given a first sheet, the nearest of another that faces the centre. NULL if there is none. */
static const Near *nearest(const Hull *hull, Vec3 centre, const Near *near, int count, const Vec3 *first_sheet) {
    const Near *best = NULL;
    for (int i = 0; i < count; i++) {
        if (best && near[i].square >= best->square) continue;
        const Vertex *vertex = &hull->skin.mesh.vertices[near[i].vertex];
        if (first_sheet &&
            (vec3_dot(vertex->normal, *first_sheet) > SAME_SHEET ||
             vec3_dot(vertex->normal, vec3_sub(centre, vertex->position)) < SAME_SHEET * sqrtf(near[i].square)))
            continue;
        best = &near[i];
    }
    return best;
}

/* Blends the tangent planes round the nearest vertex, so that a sphere rolls without feeling the vertices. The
 * separation is the centre's; the anchor is left to be made from `rest`. */
static JellyTouch touch_sheet(const Hull *hull, Vec3 centre, const Near *near, int count, const Near *best,
                              Vec3 *rest) {
    const Vertex *vertices = hull->skin.mesh.vertices;
    float reach = VERTEX_REACH * hull->spacing * hull->jelly->scale, total = 0, height = 0;
    Vec3 normal = {0};
    *rest = vec3_all(0);
    for (int i = 0; i < count; i++) {
        float weight = best->square + reach * reach - near[i].square;
        const Vertex *vertex = &vertices[near[i].vertex];
        if (weight <= 0 || (&near[i] != best && vec3_dot(vertex->normal, vertices[best->vertex].normal) < SAME_SHEET))
            continue;
        total += weight;
        height += weight * vec3_dot(vertex->normal, vec3_sub(centre, vertex->position));
        normal = vec3_mad(normal, vertex->normal, weight);
        *rest = vec3_mad(*rest, vertex->rest, weight);
    }
    *rest = vec3_scale(*rest, 1 / total);
    height /= total;
    /* Beside a sharp edge the planes pass closer than the surface does. */
    float distance = sqrtf(best->square);
    if (height > -SAME_SHEET * distance && distance > reach) height = max_f(height, distance - reach);
    return (JellyTouch){.normal = vec3_unit(normal), .separation = height};
}

int hull_touch(const Hull *hull, Vec3 centre, float radius, float margin, JellyTouch touches[HULL_TOUCHES]) {
    float reach = vec3_length(vec3(radius + margin, VERTEX_REACH * hull->spacing * hull->jelly->scale, 0));
    if (vec3_largest(vec3_max(vec3_sub(hull->bounds.low, centre), vec3_sub(centre, hull->bounds.high))) > reach)
        return 0;
    Near near[MAX_NEAR];
    int count = find_near(hull, centre, reach, near), found = 0;
    for (; found < HULL_TOUCHES; found++) {
        const Near *best = nearest(hull, centre, near, count, found ? &touches[0].normal : NULL);
        if (!best) break;
        Vec3 rest;
        touches[found] = touch_sheet(hull, centre, near, count, best, &rest);
        touches[found].separation -= radius;
        if (touches[found].separation > margin) break;
        touches[found].anchor = jelly_anchor(hull->jelly, rest);
    }
    return found;
}

/* A press is rare, so every triangle is tried (Möller and Trumbore 1997). Each overlaps its neighbours a little. */
bool hull_pick(const Hull *hull, Ray ray, HullHit *hit) {
    const Mesh *mesh = &hull->skin.mesh;
    const float overlap = 1e-3f;
    bool found = false;
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int32_t *corner = mesh->triangles[i].corner;
        const Vertex *a = &mesh->vertices[corner[0]], *b = &mesh->vertices[corner[1]], *c = &mesh->vertices[corner[2]];
        Vec3 ab = vec3_sub(b->position, a->position), ac = vec3_sub(c->position, a->position);
        Vec3 normal = vec3_cross(ab, ac), from = vec3_sub(ray.origin, a->position),
             swept = vec3_cross(from, ray.direction);
        float facing = -vec3_dot(normal, ray.direction);
        if (facing < 1e-12f) continue;
        float u = vec3_dot(ac, swept) / facing, v = -vec3_dot(ab, swept) / facing,
              distance = vec3_dot(from, normal) / facing;
        if (u < -overlap || v < -overlap || u + v > 1 + overlap || distance <= 0 || distance >= hit->distance) continue;
        hit->distance = distance;
        hit->rest = vec3_mad(vec3_mad(vec3_scale(a->rest, 1 - u - v), b->rest, u), c->rest, v);
        hit->normal = vec3_unit(vec3_mad(vec3_mad(vec3_scale(a->normal, 1 - u - v), b->normal, u), c->normal, v));
        found = true;
    }
    return found;
}
