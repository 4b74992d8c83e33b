#include "gl/bodies.h"

#include <string.h>

#include "hash.h"
#include "raster/raster.h"

enum { ROW_VECTORS = sizeof(BodyRow) / sizeof(Vec4), NOT_DRAWN = -1 };

/* A GPU shades whole squares of four pixels for every triangle, so the many rigid bodies step down this much sooner. */
static const float RIGID_COARSENING = 2;

void bodies_attach(Bodies *bodies) {
    memset(bodies, 0, sizeof *bodies);
    bodies->frame = 1;
    for (MeshSlot *slot = bodies->slots; slot < bodies->slots + MESH_SLOTS; slot++) {
        glGenBuffers(1, &slot->vertices);
        glGenBuffers(1, &slot->triangles);
    }
    glGenBuffers(1, &bodies->row_buffer);
    glGenBuffers(1, &bodies->baked_buffer);
    glGenVertexArrays(1, &bodies->layout);
    glBindVertexArray(bodies->layout);
    for (GLuint input = 0; input < INPUT_BODY + ROW_VECTORS; input++) {
        glEnableVertexAttribArray(input);
        glVertexAttribDivisor(input, input >= INPUT_BODY);
    }
    glVertexAttrib4f(INPUT_BAKED, 0, 0, 0, -1); /* what a body with no baked light reads */
}

/* Giving a buffer new storage, rather than writing over the old, never waits for the frame that still reads it. */
static void upload(GLenum target, GLuint buffer, const void *items, size_t item_size, int count, bool each_frame) {
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)(item_size * (size_t)count), items, each_frame ? GL_STREAM_DRAW : GL_STATIC_DRAW);
}

static MeshSlot *find_slot(Bodies *bodies, const Mesh *mesh, uint64_t key) {
    MeshSlot *spare = NULL;
    for (MeshSlot *slot = bodies->slots; slot < bodies->slots + MESH_SLOTS; slot++) {
        /* Two deforming meshes may have one key and different poses. */
        bool taken = mesh->deforms && slot->used == bodies->frame && slot->mesh->vertices != mesh->vertices;
        if (slot->used && slot->key == key && !taken) return slot;
        if (!spare && slot->used < bodies->frame - 1) spare = slot;
        if (!slot->used) break;
    }
    return spare;
}

static const MeshSlot *upload_mesh(Bodies *bodies, const Mesh *mesh) {
    uint64_t key = hash_add(mesh->key, mesh->deforms);
    MeshSlot *slot = find_slot(bodies, mesh, key);
    bool is_new = !slot->used || slot->key != key;
    if (is_new)
        upload(GL_ELEMENT_ARRAY_BUFFER, slot->triangles, mesh->triangles, sizeof(Triangle), mesh->triangle_count,
               false);
    if (is_new || (mesh->deforms && slot->used != bodies->frame))
        upload(GL_ARRAY_BUFFER, slot->vertices, mesh->vertices, sizeof(Vertex), mesh->vertex_count, mesh->deforms);
    slot->key = key, slot->mesh = mesh, slot->used = bodies->frame;
    return slot;
}

static Detail detail_for_gpu(const Body *body, const View *view) {
    View coarser = *view;
    if (!body_deforms(body)) coarser.pixel_angle *= RIGID_COARSENING;
    return body_detail(body, &coarser, true);
}

static int join_batch(Bodies *bodies, const Body *body, const Mesh *mesh, int form, int baked) {
    BodyBatch wanted = {upload_mesh(bodies, mesh), body->instance->material, form, body->material->kind,
                        .baked = baked};
    int i = 0;
    for (const BodyBatch *batch = bodies->batches; i < bodies->batch_count; i++, batch++)
        if (batch->slot == wanted.slot && batch->material == wanted.material && batch->baked == baked) break;
    if (i == bodies->batch_count) bodies->batches[bodies->batch_count++] = wanted;
    bodies->batches[i].count++;
    return i;
}

/* Appends a body's bubbles and blobs after the ranges `last`. Returns its own: bubbles from x to y, blobs from z to w.
 */
static Vec4 inclusions_of(const Scene *scene, int body, Vec4 last, Inclusions *inclusions) {
    const Frame *frame = scene->frame;
    int bubbles = (int)last.y, blobs = (int)last.w;
    for (const Bubble *bubble = frame->bubbles; bubble < frame->bubbles + frame->bubble_count; bubble++)
        if (bubble->instance == body)
            inclusions->bubbles[bubbles++] = vec4_of(scene_point(scene, bubble->centre), bubble->radius);
    for (const Blob *blob = frame->blobs; blob < frame->blobs + frame->blob_count; blob++) {
        if (blob->instance != body) continue;
        inclusions->blob_flavours[blobs] = vec4_of(blob->absorption, blob->strength);
        inclusions->blobs[blobs++] = vec4_of(scene_point(scene, blob->centre), blob->radius);
    }
    return (Vec4){last.y, (float)bubbles, last.w, (float)blobs};
}

static BodyRow row_of(const Lights *lights, int index, Vec4 inclusions) {
    const Body *body = &lights->scene.bodies[index];
    const BodyMedium *medium = &lights->media[index];
    Mat3 m = body->pose.linear;
    return (BodyRow){{vec4_of(m.x, 0), vec4_of(m.y, 0), vec4_of(m.z, 0), vec4_of(body->pose.origin, 1)},
                     vec4_of(medium->flavour, medium->row),
                     vec4_of(medium->crowd, medium->first_clump),
                     {medium->escape, body->radius, body->scale, (float)index},
                     vec4_of(medium->room, medium->lamplight),
                     inclusions};
}

/* In this order the depth test spares most of a heap's hidden pixels. */
static void list_nearest_first(const Scene *scene, Vec3 eye, int *order) {
    float distances[MAX_INSTANCES];
    for (int i = 0; i < scene->body_count; i++) {
        distances[i] = vec3_distance(box_centre(scene->bodies[i].bounds), eye);
        int at = i;
        for (; at > 0 && distances[order[at - 1]] > distances[i]; at--) order[at] = order[at - 1];
        order[at] = i;
    }
}

void bodies_upload(Bodies *bodies, const Lights *lights, const View *view, Inclusions *inclusions) {
    const Scene *scene = &lights->scene;
    int batch_of[MAX_INSTANCES], order[MAX_INSTANCES], row_count = 0;
    bodies->frame++;
    bodies->batch_count = 0;
    glBindVertexArray(bodies->layout);
    for (int i = 0; i < scene->body_count; i++) {
        const Body *body = &scene->bodies[i];
        const Mesh *mesh = &body->form->level[detail_for_gpu(body, view)];
        int form = (int)(body->form - scene->forms);
        batch_of[i] =
            body_out_of_view(body, view) ? NOT_DRAWN : join_batch(bodies, body, mesh, form, lights->bake.first[i]);
    }
    for (BodyBatch *batch = bodies->batches; batch < bodies->batches + bodies->batch_count; batch++) {
        batch->first = row_count;
        row_count += batch->count;
        batch->count = 0;
    }
    Vec4 ranges = {0};
    list_nearest_first(scene, view->from_screen.origin, order);
    for (int k = 0; k < scene->body_count; k++) {
        const int i = order[k];
        if (batch_of[i] == NOT_DRAWN) continue;
        BodyBatch *batch = &bodies->batches[batch_of[i]];
        ranges = inclusions_of(scene, i, ranges, inclusions);
        bodies->rows[batch->first + batch->count++] = row_of(lights, i, ranges);
    }
    upload(GL_ARRAY_BUFFER, bodies->row_buffer, bodies->rows, sizeof(BodyRow), row_count, true);
    if (bodies->bake_key != lights->bake.light_key)
        upload(GL_ARRAY_BUFFER, bodies->baked_buffer, lights->bake.light, sizeof(Vec4), lights->bake.vertex_count,
               false);
    bodies->bake_key = lights->bake.light_key;
}

static void point_at(GLuint input, size_t stride, size_t offset) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset into a buffer as a pointer */
    glVertexAttribPointer(input, 4, GL_FLOAT, GL_FALSE, (GLsizei)stride, (const void *)offset);
}

static void draw_batch(const Bodies *bodies, const BodyBatch *batch) {
    glBindBuffer(GL_ARRAY_BUFFER, batch->slot->vertices);
    point_at(INPUT_POSITION, sizeof(Vertex), offsetof(Vertex, position));
    point_at(INPUT_NORMAL, sizeof(Vertex), offsetof(Vertex, normal));
    point_at(INPUT_REST, sizeof(Vertex), offsetof(Vertex, rest));
    glBindBuffer(GL_ARRAY_BUFFER, bodies->row_buffer);
    for (GLuint i = 0; i < ROW_VECTORS; i++)
        point_at(INPUT_BODY + i, sizeof(BodyRow), sizeof(BodyRow) * (size_t)batch->first + sizeof(Vec4) * i);
    if (batch->baked >= 0) {
        glBindBuffer(GL_ARRAY_BUFFER, bodies->baked_buffer);
        point_at(INPUT_BAKED, sizeof(Vec4), sizeof(Vec4) * (size_t)batch->baked);
        glEnableVertexAttribArray(INPUT_BAKED);
    } else {
        glDisableVertexAttribArray(INPUT_BAKED);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch->slot->triangles);
    glDrawElementsInstanced(GL_TRIANGLES, 3 * batch->slot->mesh->triangle_count, GL_UNSIGNED_INT, NULL, batch->count);
}

void bodies_draw(const Bodies *bodies, const Inputs *inputs, MaterialKind kind) {
    glBindVertexArray(bodies->layout);
    for (const BodyBatch *batch = bodies->batches; batch < bodies->batches + bodies->batch_count; batch++) {
        if (batch->kind != kind) continue;
        inputs_choose_finish(inputs, batch->material);
        if (kind == MATERIAL_CANDY) fields_choose(&inputs->fields, batch->form);
        draw_batch(bodies, batch);
    }
    glBindVertexArray(0);
}
