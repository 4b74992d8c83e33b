/* One instant, as plain data. sim/ writes it and render/ reads it; a picture depends on nothing else but the render
 * settings. The meshes that it points to belong to the toy, and stay valid until the toy next steps or is asked for a
 * frame. Lengths are world units, y is up, and candy stands on the plane y = 0. */
#pragma once

#include "camera.h"
#include "material.h"
#include "mesh.h"

enum {
    MAX_INSTANCES = 640,
    MAX_MODELS = 64, /* different ones among a frame's instances */
    MAX_MATERIALS = 16,
    MAX_LIGHTS = 4,
    MAX_BUBBLES = 80,
    MAX_BLOBS = 16,
};

/* The shutter is open from this long before a frame's time until as long after it, in seconds of film. */
#define HALF_SHUTTER (1.0f / 240)

typedef enum {
    DETAIL_COARSE, /* what the fast rungs' rays and shadows meet: the form without its relief */
    DETAIL_MEDIUM, /* drawn where the fine mesh would not show, and in live play */
    DETAIL_FINE,
    DETAIL_COUNT,
} Detail;

/* One surface at each level of detail. Levels may be the same mesh; none is NULL. A candy's are closed. */
typedef struct {
    const Mesh *level[DETAIL_COUNT];
} Model;

typedef struct {
    const char *name; /* for export: `big`, or with a number `small-7`; NULL leaves it out */
    int number;       /* negative for none */
    const Model *model;
    int material;
    Vec3 absorption; /* multiplies a candy's; ones leave it alone */
    Affine pose;     /* from the mesh to the world; never singular */
    Affine opened;   /* the pose when the shutter opened */
    Affine home;     /* a prop's pose at rest, in the studio's axes: the light on the set is worked out there */
    bool shadowless; /* light passes it by; only the camera sees it */
} Instance;

/* A distant rectangle whose radiance fades over the outer fifth of each half width. */
typedef struct {
    float azimuth, elevation, width, height; /* radians */
    Vec3 radiance;
    float bars; /* width of a window's cross of bars, as a fraction of the light's; 0 for none */
} Light;

/* The radiance of every direction that meets nothing: a wall with a glow on it, dimmer behind the camera, under a sky.
 */
typedef struct {
    Vec3 wall, glow, sky;
    Vec3 glow_direction;
    float glow_width;   /* radians */
    Vec3 lit_direction; /* level; the wall is at full strength around it... */
    float unlit;        /* ...and at this share of it on the other side */
} Backdrop;

/* Lights and backdrop stand on a turntable, so that they can follow the camera round the subject. */
typedef struct {
    float turn; /* radians about y, from the studio's axes to the world's */
    Light lights[MAX_LIGHTS];
    int light_count;
    Backdrop backdrop;
    float reach; /* candy casts shadows on the floor this far from the origin, in x and in z */
} Studio;

/* A sphere of air inside a candy instance. */
typedef struct {
    Vec3 centre; /* world */
    float radius;
    int instance;
} Bubble;

/* A soft ball of another flavour inside a candy instance. */
typedef struct {
    Vec3 centre;     /* world */
    float radius;    /* of its Gaussian */
    Vec3 absorption; /* per world unit */
    float strength;  /* how far it replaces the candy's own absorption at its centre, 0 to 1 */
    int instance;
} Blob;

typedef struct {
    Camera camera;
    Studio studio;
    Material materials[MAX_MATERIALS];
    Instance instances[MAX_INSTANCES];
    Bubble bubbles[MAX_BUBBLES];
    Blob blobs[MAX_BLOBS];
    int material_count, instance_count, bubble_count, blob_count;
} Frame;

/* What a renderer will read of a frame, so that the toy can leave out the rest. */
typedef struct {
    Detail finest; /* a model's finer levels may point at this one */
    bool shutter;  /* deforming meshes need their `opened` positions */
} FrameNeeds;

/* Appends an unnumbered instance that is at rest in `pose`, for the caller to adjust. The frame must have room. */
static inline Instance *frame_add(Frame *frame, const char *name, const Model *model, int material, Affine pose) {
    Instance *instance = &frame->instances[frame->instance_count++];
    *instance = (Instance){.name = name,
                           .number = -1,
                           .model = model,
                           .material = material,
                           .absorption = {1, 1, 1},
                           .pose = pose,
                           .opened = pose,
                           .home = pose};
    return instance;
}
