#include "light/surfels.h"

#include <string.h>

enum { MODEL_SURFELS = 1 << 13, SPARSE_RIGID_CELLS = 3, SPARSE_SOFT_CELLS = 24 };

static int cell_count(int side) { return side * side * side; }

void surfels_reserve(Surfels *surfels, Arena *arena, SurfelCells along) {
    *surfels = (Surfels){.along = along};
    surfels->all = ARENA_NEW(arena, Surfel, MAX_SURFELS);
    surfels->model = ARENA_NEW(arena, Surfel, MODEL_SURFELS);
    surfels->cells = ARENA_NEW(arena, int32_t, cell_count(max_i(max_i(along.rigid, along.close), along.soft)));
}

static Vec3 centre_of(Vec3 a, Vec3 b, Vec3 c) { return vec3_scale(vec3_add(vec3_add(a, b), c), 1.0f / 3); }

/* Groups the triangles by the cells of a grid in rest space. Returns how many patches there are. */
static int make_patches(Surfels *surfels, const Form *form, int rigid_cells, float *cell) {
    const Mesh *mesh = &form->level[DETAIL_COARSE];
    int side = mesh->deforms ? surfels->along.soft : rigid_cells, count = 0;
    if (surfels->sparse) side = min_i(side, mesh->deforms ? SPARSE_SOFT_CELLS : SPARSE_RIGID_CELLS);
    Box box = box_empty();
    for (int i = 0; i < mesh->vertex_count; i++) box = box_with(box, mesh->vertices[i].rest);
    *cell = max_f(vec3_largest(box_size(box)), 1e-6f) * 1.001f / (float)side;
    /* Splats as small as cells that are smaller than the triangles would leave holes between them. */
    *cell = max_f(*cell, form->rest_edge);
    memset(surfels->cells, 0, sizeof(int32_t) * (size_t)cell_count(side));
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int32_t *corner = mesh->triangles[i].corner;
        const Vertex *a = &mesh->vertices[corner[0]], *b = &mesh->vertices[corner[1]], *c = &mesh->vertices[corner[2]];
        Vec3 rest = centre_of(a->rest, b->rest, c->rest), at = vec3_scale(vec3_sub(rest, box.low), 1 / *cell);
        int32_t *number = &surfels->cells[((int)at.y * side + (int)at.z) * side + (int)at.x];
        if (!*number && count == MODEL_SURFELS) continue;
        if (!*number) surfels->model[(*number = ++count) - 1] = (Surfel){0};
        Surfel *patch = &surfels->model[*number - 1];
        Vec3 area =
            vec3_scale(vec3_cross(vec3_sub(b->position, a->position), vec3_sub(c->position, a->position)), 0.5f);
        float weight = vec3_length(area) + 1e-12f; /* summed in `body` for now */
        *patch = (Surfel){vec3_mad(patch->position, centre_of(a->position, b->position, c->position), weight),
                          patch->height + rest.y * weight, vec3_add(patch->area, area), patch->body + weight};
    }
    for (Surfel *patch = surfels->model; patch < surfels->model + count; patch++) {
        patch->position = vec3_scale(patch->position, 1 / patch->body);
        patch->height /= patch->body;
    }
    return count;
}

/* Returns the new end of the list. */
static int place_patches(Surfels *surfels, int end, const Body *body, int index, int count) {
    Mat3 areas = mat3_cofactor(body->pose.linear);
    for (int i = 0; i < count && end < MAX_SURFELS; i++) {
        const Surfel *patch = &surfels->model[i];
        surfels->all[end++] = (Surfel){affine_apply(body->pose, patch->position), patch->height,
                                       mat3_apply(areas, patch->area), (float)index};
    }
    return end;
}

static bool casts_as(const Body *body, const Form *form) { return body->form == form && body_is_shading_candy(body); }

static bool casts_large(const Scene *scene, const Form *form, float large) {
    for (const Body *body = scene->bodies; body < scene->bodies + scene->body_count; body++)
        if (casts_as(body, form) && body->radius >= large) return true;
    return false;
}

/* Adds the patches of a form's bodies under `most_radius`, as place_patches does. */
static int collect_form(Surfels *surfels, int end, const Scene *scene, const Form *form, int rigid_cells,
                        float most_radius, float *spacing) {
    int count = -1;
    float cell = 0;
    for (int i = 0; i < scene->body_count; i++) {
        const Body *body = &scene->bodies[i];
        if (!casts_as(body, form) || body->radius >= most_radius) continue;
        if (count < 0) count = make_patches(surfels, form, rigid_cells, &cell);
        spacing[i] = cell * body->scale;
        end = place_patches(surfels, end, body, i, count);
    }
    return end;
}

void surfels_collect(Surfels *surfels, const Scene *scene, float large) {
    const SurfelCells along = surfels->along;
    const Form *const last = scene->forms + scene->form_count;
    int end = 0;
    for (const Form *form = scene->forms; form < last; form++) {
        const int cells = casts_large(scene, form, large) ? along.rigid : along.small;
        end = collect_form(surfels, end, scene, form, cells, INFINITY, surfels->spacing);
    }
    surfels->count = end;
    for (const Form *form = scene->forms; form < last && along.close && !surfels->sparse; form++)
        end = collect_form(surfels, end, scene, form, along.close, large, surfels->close_spacing);
    surfels->close_count = end - surfels->count;
}
