/* Gives a Frame its own meshes, so that the toy can step on while the frame is being drawn. */
#pragma once

#include "frame.h"

enum { MAX_FRAME_MESHES = MAX_MODELS * DETAIL_COUNT };

typedef struct {
    Mesh mesh;
    Vec3 *opened;
    int vertex_room, triangle_room;
} MeshCopy;

/* It starts zeroed, and is meant to be used again: what has not changed is not copied twice. */
typedef struct {
    Model models[MAX_MODELS];
    MeshCopy meshes[MAX_FRAME_MESHES];
} FrameCopy;

/* Points the frame's instances into `copy`. */
void frame_copy_detach(FrameCopy *copy, Frame *frame);
void frame_copy_free(FrameCopy *copy);
