#include <stdlib.h>

#include "commands/commands.h"
#include "fail.h"
#include "files/output.h"
#include "files/path.h"
#include "files/text.h"
#include "film/performance.h"
#include "film/progress.h"

typedef struct {
    FILE *file;
    int objects, vertices, triangles;
} Obj;

/* The fine level of a rigid model shows only in close-ups, and hundreds of copies would make a huge file. */
static const Mesh *drawn_mesh(const Model *model) {
    return model->level[model->level[DETAIL_FINE]->deforms ? DETAIL_FINE : DETAIL_MEDIUM];
}

static void write_object(Obj *obj, const Instance *instance) {
    const Mesh *mesh = drawn_mesh(instance->model);
    Mat3 for_normals = mat3_cofactor(instance->pose.linear);
    if (instance->number < 0)
        fprintf(obj->file, "o %s\n", instance->name);
    else
        fprintf(obj->file, "o %s-%d\n", instance->name, instance->number);
    for (int i = 0; i < mesh->vertex_count; i++) {
        Vec3 p = affine_apply(instance->pose, mesh->vertices[i].position);
        fprintf(obj->file, "v %.9g %.9g %.9g\n", p.x, p.y, p.z);
    }
    for (int i = 0; i < mesh->vertex_count; i++) {
        Vec3 n = vec3_unit(mat3_apply(for_normals, mesh->vertices[i].normal));
        fprintf(obj->file, "vn %.4f %.4f %.4f\n", n.x, n.y, n.z);
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int32_t *corner = mesh->triangles[i].corner;
        int a = obj->vertices + corner[0] + 1, b = obj->vertices + corner[1] + 1, c = obj->vertices + corner[2] + 1;
        fprintf(obj->file, "f %d//%d %d//%d %d//%d\n", a, a, b, b, c, c);
    }
    obj->objects++;
    obj->vertices += mesh->vertex_count;
    obj->triangles += mesh->triangle_count;
}

int command_export(const Args *args) {
    const char *path = args->value[OPTION_OUTPUT];
    if (!path) fail("export needs -o and the name of an .obj file");
    if (!path_ends_with(path, ".obj")) fail("-o %s: the name must end with .obj", path);
    double time = args_number(args, OPTION_T, 0, TAKE_MAX_SECONDS, 0);
    Performance performance = performance_from(args, args->operands[0]);
    Output *output = output_open(path);
    Frame *frame = NEW(Frame, 1);
    performance_seek(&performance, time);
    player_frame(performance.player, performance.orbit, (FrameNeeds){.finest = DETAIL_FINE}, frame);
    Obj obj = {.file = output->file};
    for (int i = 0; i < frame->instance_count; i++) write_object(&obj, &frame->instances[i]);
    output_commit(output);
    print_result(args,
                 json_pack("{sosisisi}", "output", text_json(path), "objects", obj.objects, "vertices", obj.vertices,
                           "triangles", obj.triangles),
                 "%s: %d objects, %d triangles", path, obj.objects, obj.triangles);
    free(frame);
    performance_free(&performance);
    return 0;
}
