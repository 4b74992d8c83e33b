#include "light/field.h"

#include "hash.h"
#include "lanes_rows.h"

/* The first few models may have large grids. */
enum { LEAST_SIDE = 6, SMALL_SIDE = 14, LARGE_SIDE = 32, LARGE_FIELDS = 3 };
/* Deforming models are the subjects, so each has at least this side, as far as they can share so many voxels. */
enum { SUBJECT_SIDE = 20, SUBJECT_VOXELS = 1 << 16 };
enum {
    POOL = MAX_MODELS * SMALL_SIDE * SMALL_SIDE * SMALL_SIDE + LARGE_FIELDS * LARGE_SIDE * LARGE_SIDE * LARGE_SIDE +
           SUBJECT_VOXELS
};

static const float FIELD_DETAIL = 0.5f;  /* voxels along a side, for the square root of the number of vertices */
static const float FIELD_REACH = 0.264f; /* over which a plane's weight falls by e, in mean voxel widths */
static const float FAINTEST = 1e-25f;    /* every voxel starts with this, so that no sweep meets a subnormal */

void fields_reserve(Fields *fields, Arena *arena) {
    fields->voxels = ARENA_NEW(arena, Vec4, POOL);
    fields->faces = ARENA_NEW(arena, FieldFace, POOL);
    fields->heights = ARENA_NEW(arena, float, POOL + 2); /* they are read four at a time */
    fields->sums = ARENA_NEW(arena, FieldSum, LARGE_SIDE * LARGE_SIDE * LARGE_SIDE);
}

static int voxel_count(int side) { return side * side * side; }

/* Until `divide`, a voxel is a weighted sum of planes. */
static void scatter_planes(Field *field, FieldSum *sums, const Mesh *mesh) {
    const int side = field->side;
    for (int i = 0; i < voxel_count(side); i++) {
        field->voxels[i] = (Vec4){FAINTEST, FAINTEST, FAINTEST, FAINTEST};
        sums[i] = (FieldSum){FAINTEST, FAINTEST};
    }
    for (const Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        Vec3 from_low = vec3_sub(v->position, field->low);
        Vec3 at = vec3_mad(vec3_all(-0.5f), vec3_mul(from_low, field->scale), (float)side);
        int x = clamp_i((int)at.x, 0, side - 2), y = clamp_i((int)at.y, 0, side - 2),
            z = clamp_i((int)at.z, 0, side - 2);
        Vec3 far = vec3_sub(at, vec3((float)x, (float)y, (float)z)), near = vec3_sub(vec3_all(1), far);
        Row plane = {v->normal.x, v->normal.y, v->normal.z, -vec3_dot(v->normal, from_low)};
        FieldSum sum = {1, v->rest.y};
        for (int k = 0; k < 4; k++) {
            int row = ((z + k / 2) * side + y + k % 2) * side + x;
            float weight = (k / 2 ? far.z : near.z) * (k % 2 ? far.y : near.y);
            *(Row *)&field->voxels[row] += plane * (weight * near.x), sums[row] += sum * (weight * near.x);
            *(Row *)&field->voxels[row + 1] += plane * (weight * far.x), sums[row + 1] += sum * (weight * far.x);
        }
    }
}

/* A sweep there and back along one axis, which weighs a voxel that is n away by `kept` to the power n. */
static void spread(Field *field, FieldSum *sums, int stride, float kept) {
    Row *planes = (Row *)field->voxels;
    const int block = stride * field->side;
    for (int first = 0; first < voxel_count(field->side); first += block) {
        for (int i = first + stride; i < first + block; i++)
            planes[i] += planes[i - stride] * kept, sums[i] += sums[i - stride] * kept;
        for (int i = first + block - stride - 1; i >= first; i--)
            planes[i] += planes[i + stride] * kept, sums[i] += sums[i + stride] * kept;
    }
}

static void divide(Field *field, const FieldSum *sums, Vec3 size, Vec3 cell) {
    for (int z = 0, i = 0; z < field->side; z++) {
        for (int y = 0; y < field->side; y++) {
            for (int x = 0; x < field->side; x++, i++) {
                Row plane = *(Row *)&field->voxels[i] / sums[i][0];
                field->heights[i] = sums[i][1] / sums[i][0];
                Row terms = plane * (Row){((float)x + 0.5f) * cell.x, ((float)y + 0.5f) * cell.y,
                                          ((float)z + 0.5f) * cell.z, 1};
                *(Row *)&field->voxels[i] = plane * (Row){size.x, size.y, size.z, 0};
                field->voxels[i].w = terms[0] + terms[1] + terms[2] + terms[3];
            }
        }
    }
}

/* No cell starts in the last row of y or z. */
static void pack_faces(Field *field) {
    const int side = field->side, layer = side * side;
    const float scale = 1 / field->unit;
    for (int i = 0; i < voxel_count(side) - layer - side; i++)
        for (int k = 0; k < 4; k++)
            field->faces[i].distances[k] =
                (int16_t)clamp_f(field->voxels[i + k % 2 * side + k / 2 * layer].w * scale, -INT16_MAX, INT16_MAX);
}

/* By the divergence theorem, with the vertices taken to be evenly spread. */
static Vec3 rest_upwards(const Mesh *mesh) {
    Vec3 moment = vec3_all(0), normals = vec3_all(0);
    float heights = 0;
    for (const Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        moment = vec3_mad(moment, v->normal, v->rest.y), normals = vec3_add(normals, v->normal), heights += v->rest.y;
    return vec3_unit(vec3_mad(moment, normals, -heights / (float)max_i(mesh->vertex_count, 1)));
}

static void fill(Field *field, FieldSum *scratch, const Mesh *mesh, float grown) {
    const int side = field->side;
    Box bounds = mesh->vertex_count ? mesh_bounds(mesh) : (Box){vec3_all(0), vec3_all(0)};
    /* The mesh reaches from the second voxel to the last but one. */
    Vec3 cell = vec3_scale(vec3_max(box_size(bounds), vec3_all(1e-3f)), 1 / (float)(side - 3));
    Vec3 size = vec3_scale(cell, (float)side);
    field->low = vec3_mad(bounds.low, cell, -1.5f);
    field->scale = vec3(1 / size.x, 1 / size.y, 1 / size.z);
    field->rise = vec3_scale(vec3_mul(rest_upwards(mesh), size), 1 / (1 + grown));
    scatter_planes(field, scratch, mesh);
    float reach = FIELD_REACH * (cell.x + cell.y + cell.z) / 3;
    for (int axis = 0, stride = 1; axis < 3; axis++, stride *= side)
        spread(field, scratch, stride, exp_f(-vec3_axis(cell, axis) / reach));
    divide(field, scratch, size, cell);
    field->unit = vec3_length(size) / INT16_MAX;
    pack_faces(field);
}

static int subject_side(const Scene *scene, const bool *is_candy) {
    int subjects = 0, side = SUBJECT_SIDE;
    for (int i = 0; i < scene->form_count; i++) subjects += is_candy[i] && scene->forms[i].level[DETAIL_COARSE].deforms;
    while (subjects * voxel_count(side) > SUBJECT_VOXELS) side--;
    return side;
}

void fields_update(Fields *fields, const Scene *scene) {
    bool is_candy[MAX_MODELS] = {0};
    float grown[MAX_MODELS] = {0};
    for (const Body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        is_candy[body->form - scene->forms] |= body_is(body, MATERIAL_CANDY);
        grown[body->form - scene->forms] = body->material->candy.grown;
    }
    const int of_subject = subject_side(scene, is_candy);
    fields->updates++;
    for (int i = 0, used = 0, large = 0; i < MAX_MODELS; i++) {
        Field *field = &fields->of_form[i];
        if (!is_candy[i]) {
            *field = (Field){0};
            continue;
        }
        const Mesh *mesh = &scene->forms[i].level[DETAIL_COARSE];
        int side = clamp_i((int)(FIELD_DETAIL * sqrtf((float)mesh->vertex_count)), LEAST_SIDE,
                           large < LARGE_FIELDS ? LARGE_SIDE : SMALL_SIDE);
        large += side > SMALL_SIDE;
        if (mesh->deforms) side = max_i(side, of_subject);
        uint64_t key = hash_add(hash_add(mesh->key, (uint64_t)side), mesh->deforms ? fields->updates : 0);
        if (key != field->key || field->voxels != fields->voxels + used) {
            *field = (Field){fields->voxels + used, fields->faces + used, .heights = fields->heights + used,
                             .side = side, .key = key};
            fill(field, fields->sums, mesh, grown[i]);
        }
        used += voxel_count(side);
    }
}
