/* A frame's bodies on the GPU: a cache of meshes, and one instanced draw for each pairing of mesh and material. */
#pragma once

#include "gl/inputs.h"
#include "view.h"

enum { MESH_SLOTS = 2 * MAX_MODELS * DETAIL_COUNT }; /* all that this frame and the last can have used */

typedef struct {
    GLuint vertices, triangles;
    uint64_t key;
    const Mesh *mesh; /* during the frame in which it is `used` */
    int64_t used;     /* the number of the last frame that drew it; 0 for none */
} MeshSlot;

/* What the vertex shader reads of a body. */
typedef struct {
    Vec4 pose[4];
    Vec4 flavour;    /* w: its first row in the band table */
    Vec4 crowd;      /* w: its first clump */
    Vec4 size;       /* escape, radius, scale and its number */
    Vec4 light;      /* its room and its lamplight */
    Vec4 inclusions; /* as inclusions_of gives them */
} BodyRow;

typedef struct {
    const MeshSlot *slot;
    int material, form;
    MaterialKind kind;
    int baked;        /* its place in the set's light; negative for none */
    int first, count; /* of the rows */
} BodyBatch;

typedef struct {
    MeshSlot slots[MESH_SLOTS];
    BodyRow rows[MAX_INSTANCES];
    BodyBatch batches[MAX_INSTANCES];
    int batch_count;
    int64_t frame;
    uint64_t bake_key;
    GLuint row_buffer, baked_buffer, layout;
} Bodies;

/* Forgets what an earlier context held. */
void bodies_attach(Bodies *bodies);

/* Also gathers the bubbles and blobs of the bodies in view. */
void bodies_upload(Bodies *bodies, const Lights *lights, const View *view, Inclusions *inclusions);

/* With the program that is in use. */
void bodies_draw(const Bodies *bodies, const Inputs *inputs, MaterialKind kind);
