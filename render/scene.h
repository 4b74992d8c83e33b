/* A frame at one instant of its shutter, with what every stage wants to know of each instance. */
#pragma once

#include "arena.h"
#include "frame.h"
#include "view.h"

/* A model, measured on its coarse mesh in its own space. */
typedef struct {
    const Model *model;
    Mesh level[DETAIL_COUNT]; /* at this instant */
    Box bounds;               /* with room for the finer levels */
    float area, volume;
    float rest_edge;   /* the coarse mesh's typical edge in rest space */
    uint64_t measured; /* the key of the rigid mesh that those are of, or 0 */
} Form;

typedef struct {
    const Instance *instance;
    const Material *material;
    const Form *form;
    Affine pose, inverse;
    Mat3 normals; /* carries them to the world, not at unit length */
    float scale;  /* of the pose */
    float radius; /* of the ball with the same volume for its area, in the world */
    Box bounds;   /* world */
} Body;

typedef struct {
    const Frame *frame;
    Form forms[MAX_MODELS];
    Body bodies[MAX_INSTANCES]; /* one for each of the frame's instances */
    int form_count, body_count;
    Vertex *moved; /* room for deforming meshes away from the frame's own instant */
    int moved_capacity;
    uint64_t posing; /* counts the times that it has been posed */
    bool levelled;   /* see scene_level */
    Affine to_floor; /* then, from the world to the scene */
} Scene;

void scene_reserve(Scene *scene, Arena *arena, int moving_vertices);

/* The fast rungs light a floor that is the plane y = 0. So while the prop that carries the candy is away from home, the
 * scene is posed in that prop's axes, and the camera, the lamps and the rest of the set move instead. This chooses the
 * axes for the posings that follow; without `wanted` they are the world's. */
void scene_level(Scene *scene, const Frame *frame, bool wanted);

/* A point of the world, in the scene's axes. */
static inline Vec3 scene_point(const Scene *scene, Vec3 point) {
    return scene->levelled ? affine_apply(scene->to_floor, point) : point;
}

/* The frame's camera, likewise. */
static inline View scene_view(const Scene *scene, int width, int height, Exposure at) {
    const View view = view_of(&scene->frame->camera, width, height, at);
    return scene->levelled ? view_moved(view, scene->to_floor) : view;
}

/* `time` runs from -1, when the shutter opens, to 1. */
void scene_pose(Scene *scene, const Frame *frame, float time);

/* The same with every instance at its `home`, in the studio's axes. */
void scene_pose_at_home(Scene *scene, const Frame *frame);

static inline bool body_is(const Body *body, MaterialKind kind) { return body->material->kind == kind; }

/* Shadowless candy is scenery. */
static inline bool body_is_shading_candy(const Body *body) {
    return body_is(body, MATERIAL_CANDY) && !body->instance->shadowless;
}

static inline bool body_is_cut_out(const Body *body) { return body->instance->worn || body_is_shading_candy(body); }

static inline bool body_deforms(const Body *body) { return body->form->level[DETAIL_COARSE].deforms; }

static inline Vec3 box_corner(Box box, int corner) {
    return vec3(corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y,
                corner & 4 ? box.high.z : box.low.z);
}
