#include "scene.h"

void scene_reserve(Scene *scene, Arena *arena, int moving_vertices) {
    scene->moved = ARENA_NEW(arena, Vertex, moving_vertices);
    scene->moved_capacity = moving_vertices;
}

/* A mesh that finds no room stays sharp. */
static Mesh mesh_at(Scene *scene, const Mesh *mesh, float time, int *moved_count) {
    Mesh moved = *mesh;
    if (time == 0 || !mesh->opened || *moved_count + mesh->vertex_count > scene->moved_capacity) return moved;
    moved.vertices = scene->moved + *moved_count;
    *moved_count += mesh->vertex_count;
    for (int i = 0; i < mesh->vertex_count; i++) {
        moved.vertices[i] = mesh->vertices[i];
        moved.vertices[i].position = vec3_lerp(mesh->vertices[i].position, mesh->opened[i], -time);
    }
    return moved;
}

static float twice_area(Vec3 a, Vec3 b, Vec3 c) { return vec3_length(vec3_cross(vec3_sub(b, a), vec3_sub(c, a))); }

static void measure(Form *form) {
    const Mesh *mesh = &form->level[DETAIL_COARSE];
    bool one_level = form->model->level[DETAIL_COARSE] == form->model->level[DETAIL_FINE];
    uint64_t key = mesh->deforms || !mesh->key ? 0 : mesh->key + one_level;
    if (key && key == form->measured) return;
    form->measured = key;
    float area = 0, rest_area = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int32_t *corner = mesh->triangles[i].corner;
        const Vertex *a = &mesh->vertices[corner[0]], *b = &mesh->vertices[corner[1]], *c = &mesh->vertices[corner[2]];
        area += twice_area(a->position, b->position, c->position);
        rest_area += twice_area(a->rest, b->rest, c->rest);
    }
    float per_triangle = 1 / (float)max_i(mesh->triangle_count, 1);
    form->area = max_f(area / 2, 1e-12f);
    form->volume = mesh_volume(mesh);
    form->rest_edge = sqrtf(rest_area * per_triangle);
    Vec3 margin = vec3_all(one_level ? 0 : 2 * sqrtf(area * per_triangle));
    Box bounds = mesh->vertex_count ? mesh_bounds(mesh) : (Box){vec3_all(0), vec3_all(0)};
    form->bounds = (Box){vec3_sub(bounds.low, margin), vec3_add(bounds.high, margin)};
}

static const Form *form_of(Scene *scene, const Model *model, float time, int *moved_count) {
    for (int i = 0; i < scene->form_count; i++)
        if (scene->forms[i].model == model) return &scene->forms[i];
    Form *form = &scene->forms[scene->form_count++];
    form->model = model;
    for (int i = 0; i < DETAIL_COUNT; i++) {
        bool repeated = i && model->level[i] == model->level[i - 1];
        form->level[i] = repeated ? form->level[i - 1] : mesh_at(scene, model->level[i], time, moved_count);
    }
    measure(form);
    return form;
}

static Body body_of(const Frame *frame, const Instance *instance, const Form *form, Affine pose) {
    Body body = {instance,
                 &frame->materials[instance->material],
                 form,
                 pose,
                 affine_inverse(pose),
                 .scale = pow_f(mat3_determinant(pose.linear), 1.0f / 3),
                 .bounds = box_empty()};
    body.normals = mat3_scale(mat3_transpose(body.inverse.linear), body.scale);
    body.radius = 3 * form->volume / form->area * body.scale;
    for (int i = 0; i < 8; i++) body.bounds = box_with(body.bounds, affine_apply(pose, box_corner(form->bounds, i)));
    return body;
}

void scene_level(Scene *scene, const Frame *frame, bool wanted) {
    scene->levelled = false;
    for (const Instance *at = frame->instances; wanted && at < frame->instances + frame->instance_count; at++) {
        if (!at->carries) continue;
        const Affine resting = affine_mul((Affine){.linear = mat3_yaw(frame->studio.turn)}, at->home);
        scene->levelled = !affine_equals(at->pose, resting);
        scene->to_floor = affine_mul(resting, affine_inverse(at->pose));
    }
}

static void pose_bodies(Scene *scene, const Frame *frame, float time, bool at_home) {
    scene->posing++;
    int moved_count = 0;
    scene->frame = frame;
    scene->form_count = 0;
    scene->body_count = frame->instance_count;
    for (int i = 0; i < frame->instance_count; i++) {
        const Instance *instance = &frame->instances[i];
        Affine pose = at_home     ? instance->home
                      : time == 0 ? instance->pose
                                  : affine_lerp(instance->pose, instance->opened, -time);
        if (scene->levelled && !at_home) pose = affine_mul(scene->to_floor, pose);
        scene->bodies[i] = body_of(frame, instance, form_of(scene, instance->model, time, &moved_count), pose);
    }
}

void scene_pose(Scene *scene, const Frame *frame, float time) { pose_bodies(scene, frame, time, false); }
void scene_pose_at_home(Scene *scene, const Frame *frame) { pose_bodies(scene, frame, 0, true); }
