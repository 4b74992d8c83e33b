#include "film/frame_copy.h"

#include <stdlib.h>
#include <string.h>

#include "fail.h"

/* The originals met so far in this frame; each has the same place here as its copy. */
typedef struct {
    const void *at[MAX_FRAME_MESHES];
    int count;
} Seen;

/* Whether it is new. */
static bool find_or_add(Seen *seen, const void *original, int *place) {
    for (*place = 0; *place < seen->count; ++*place)
        if (seen->at[*place] == original) return false;
    seen->at[seen->count++] = original;
    return true;
}

static void make_room(MeshCopy *copy, const Mesh *mesh) {
    if (!copy->opened || mesh->vertex_count > copy->vertex_room) {
        size_t room = (size_t)mesh->vertex_count + 1;
        copy->mesh.vertices = must_have(reallocarray(copy->mesh.vertices, room, sizeof(Vertex)));
        copy->opened = must_have(reallocarray(copy->opened, room, sizeof(Vec3)));
        copy->vertex_room = mesh->vertex_count;
    }
    if (!copy->mesh.triangles || mesh->triangle_count > copy->triangle_room) {
        size_t room = (size_t)mesh->triangle_count + 1;
        copy->mesh.triangles = must_have(reallocarray(copy->mesh.triangles, room, sizeof(Triangle)));
        copy->triangle_room = mesh->triangle_count;
    }
}

static void copy_mesh(MeshCopy *copy, const Mesh *mesh) {
    make_room(copy, mesh);
    Mesh old = copy->mesh;
    size_t vertices = (size_t)mesh->vertex_count, triangles = (size_t)mesh->triangle_count;
    bool same =
        old.key == mesh->key && old.vertex_count == mesh->vertex_count && old.triangle_count == mesh->triangle_count;
    if (!same) memcpy(old.triangles, mesh->triangles, triangles * sizeof(Triangle));
    if (!same || old.deforms || mesh->deforms) memcpy(old.vertices, mesh->vertices, vertices * sizeof(Vertex));
    copy->mesh = *mesh;
    copy->mesh.vertices = old.vertices;
    copy->mesh.triangles = old.triangles;
    if (mesh->opened) copy->mesh.opened = memcpy(copy->opened, mesh->opened, vertices * sizeof(Vec3));
}

static Model copy_model(FrameCopy *copy, Seen *meshes, const Model *model) {
    Model result;
    for (int level = 0, place = 0; level < DETAIL_COUNT; level++) {
        if (find_or_add(meshes, model->level[level], &place)) copy_mesh(&copy->meshes[place], model->level[level]);
        result.level[level] = &copy->meshes[place].mesh;
    }
    return result;
}

void frame_copy_detach(FrameCopy *copy, Frame *frame) {
    Seen models = {0}, meshes = {0};
    for (int i = 0, place = 0; i < frame->instance_count; i++) {
        Instance *instance = &frame->instances[i];
        if (find_or_add(&models, instance->model, &place))
            copy->models[place] = copy_model(copy, &meshes, instance->model);
        instance->model = &copy->models[place];
    }
}

void frame_copy_free(FrameCopy *copy) {
    for (int i = 0; i < MAX_FRAME_MESHES; i++) {
        free(copy->meshes[i].mesh.vertices);
        free(copy->meshes[i].mesh.triangles);
        free(copy->meshes[i].opened);
    }
}
