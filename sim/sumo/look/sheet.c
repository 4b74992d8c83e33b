#include "sumo/look/sheet.h"

void sheet_reserve(Prop *prop, Arena *arena, int points) {
    Mesh *mesh = &prop->mesh;
    *mesh = (Mesh){.vertices = ARENA_NEW(arena, Vertex, points)};
    mesh->triangles = ARENA_NEW(arena, Triangle, 2 * points);
    prop->model = (Model){{mesh, mesh, mesh}};
}

static Vec3 position_at(Mesh *mesh, Sheet sheet, int column, int row) {
    int last = sheet.columns - 1;
    column = sheet.wraps ? (column + last) % last : clamp_i(column, 0, last);
    return sheet_point(mesh, sheet, column, clamp_i(row, 0, sheet.rows - 1))->position;
}

static Vec3 normal_at(Mesh *mesh, Sheet sheet, int column, int row) {
    Vec3 here = position_at(mesh, sheet, column, row);
    Vec3 down = vec3_add(vec3_unit(vec3_sub(position_at(mesh, sheet, column, row + 1), here)),
                         vec3_unit(vec3_sub(here, position_at(mesh, sheet, column, row - 1))));
    /* An outer row may have shrunk to a point. */
    int inner = clamp_i(row, 1, sheet.rows - 2);
    Vec3 across = vec3_sub(position_at(mesh, sheet, column + 1, inner), position_at(mesh, sheet, column - 1, inner));
    return vec3_unit(vec3_cross(down, across));
}

void sheet_join(Mesh *mesh, Sheet sheet) {
    float across = 0;
    for (int column = 0; column < sheet.columns; column++) {
        float down = 0;
        if (column)
            across += vec3_distance(position_at(mesh, sheet, column, sheet.rows / 2),
                                    position_at(mesh, sheet, column - 1, sheet.rows / 2));
        for (int row = 0; row < sheet.rows; row++) {
            Vertex *vertex = sheet_point(mesh, sheet, column, row);
            down += vec3_distance(position_at(mesh, sheet, column, row), position_at(mesh, sheet, column, row - 1));
            vertex->normal = normal_at(mesh, sheet, column, row);
            vertex->rest = vec3(across, down, 1);
            if (!column || !row) continue;
            int32_t at = (int32_t)(vertex - mesh->vertices), left = at - sheet.rows;
            mesh->triangles[mesh->triangle_count++] = (Triangle){{left - 1, left, at}};
            mesh->triangles[mesh->triangle_count++] = (Triangle){{left - 1, at, at - 1}};
        }
    }
    mesh->vertex_count += sheet.columns * sheet.rows;
}

void sheet_turn(Mesh *mesh, const LathePoint *outline, int rows, int segments, Affine place) {
    Sheet sheet = {segments + 1, rows, .wraps = true};
    for (int column = 0; column <= segments; column++) {
        Mat3 turn = mat3_yaw(2 * PI * (float)(column % segments) / (float)segments);
        for (int row = 0; row < rows; row++)
            sheet_point(mesh, sheet, column, row)->position =
                affine_apply(place, mat3_apply(turn, vec3(0, outline[row].y, outline[row].radius)));
    }
    sheet_join(mesh, sheet);
}
