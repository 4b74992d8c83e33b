#include "truth/goals.h"

static const float THINNEST = 1e-4f; /* half of an ellipsoid, should a mesh be flat */
static const float SPARE = 1.001f;   /* for rounding, and the triangles' overlap */

/* The least ellipsoid that holds the mesh and has the proportions of its box. */
static Affine ellipsoid_round(const Mesh *mesh) {
    const Box box = mesh_bounds(mesh);
    const Vec3 centre = box_centre(box), half = vec3_max(vec3_scale(box_size(box), 0.5f), vec3_all(THINNEST));
    const Vec3 shrink = {1 / half.x, 1 / half.y, 1 / half.z};
    float furthest2 = 1;
    for (int i = 0; i < mesh->vertex_count; i++) {
        const Vec3 offset = vec3_mul(vec3_sub(mesh->vertices[i].position, centre), shrink);
        furthest2 = max_f(furthest2, vec3_dot(offset, offset));
    }
    const Vec3 radii = vec3_scale(half, SPARE * sqrtf(furthest2));
    return (Affine){{{radii.x, 0, 0}, {0, radii.y, 0}, {0, 0, radii.z}}, centre};
}

/* Its area is the root mean square over all directions. */
static Goal goal_of(Affine ellipsoid) {
    const Mat3 axes = ellipsoid.linear, faces = mat3_cofactor(axes);
    const float sum = vec3_dot(faces.x, faces.x) + vec3_dot(faces.y, faces.y) + vec3_dot(faces.z, faces.z);
    return (Goal){vec4_of(ellipsoid.origin, PI * sqrtf(sum / 3)),
                  {vec4_of(axes.x, 0), vec4_of(axes.y, 0), vec4_of(axes.z, 0)}};
}

float goals_fit(Goals *goals, const Tracer *tracer) {
    const Scene *scene = tracer->scene;
    Affine of_form[MAX_MODELS];
    bool fitted[MAX_MODELS] = {0};
    float area = 0;
    goals->count = scene->body_count;
    for (int i = 0; i < scene->body_count; i++) {
        const Body *body = &scene->bodies[i];
        const ptrdiff_t form = body->form - scene->forms;
        goals->of_body[i] = (Goal){0};
        if (body_is_shading_candy(body)) {
            if (!fitted[form]) of_form[form] = ellipsoid_round(tracer->mesh_of[i]), fitted[form] = true;
            goals->of_body[i] = goal_of(affine_mul(body->pose, of_form[form]));
        }
        goals->areas[i] = area += goals->of_body[i].centre.w;
    }
    return area;
}
