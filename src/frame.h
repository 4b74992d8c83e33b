/* One instant, as plain data. sim/ writes it and render/ reads it; a picture depends on nothing else but the render
 * settings. The meshes that it points to belong to the toy, and stay valid until the toy next steps or is asked for a
 * frame. Lengths are world units, y is up, and candy stands on the plane y = 0. */
#pragma once

#include "camera.h"
#include "material.h"
#include "mesh.h"
#include "overlay.h"

enum {
    MAX_INSTANCES = 640,
    MAX_MODELS = 64, /* different ones among a frame's instances */
    MAX_MATERIALS = 16,
    MAX_LIGHTS = 4,
    MAX_BUBBLES = 80,
    MAX_BLOBS = 16,
    MAX_STAND_INS = 2,
    STAND_IN_BALLS = 16,
    IMPRINT_SIZE = 256,
};

/* The shutter is open from this long before a frame's time until as long after it, in seconds of film. */
#define HALF_SHUTTER (1.0f / 240)

typedef enum {
    DETAIL_COARSE, /* what the patches of shadow are cut from: the form without its relief */
    DETAIL_MEDIUM, /* what the fast rungs' rays meet; drawn where the fine mesh would not show, and in live play */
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
    bool carries;    /* the candy stands on it, wherever it has moved from home; it is turned about its y axis */
    bool worn;       /* a matte thing that goes with the candy, so a cut-out keeps it */
} Instance;

/* A distant rectangle whose radiance fades over the outer fifth of each half width. */
typedef struct {
    float azimuth, elevation, width, height; /* radians */
    Vec3 radiance;
    float bars; /* width of a window's cross of bars, as a fraction of the light's; 0 for none */
} Light;

/* Makes a spot of a light: a round shaft of it, outside which there is less of it. All zeros is none. */
typedef struct {
    Vec3 through;       /* a point of its axis, in the world */
    float radius, soft; /* it fades out over `soft` beyond `radius` */
    float cut;          /* share of the light that is lost outside... */
    float dimming;      /* ...and of what is left, everywhere */
} Beam;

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
    Beam beams[MAX_LIGHTS]; /* one a light; moving them costs nothing */
    int light_count;
    Backdrop backdrop;
    float reach;   /* candy casts shadows on the floor this far from the origin, in x and in z... */
    float further; /* ...and further by this share of that, which costs nothing to change */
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

/* Balls that fill a candy body. In the fast rungs they cast its shadows on matte surfaces and paint, at any height,
 * shine on what they touch, and tell how thick its haze is. */
typedef struct {
    Vec4 balls[STAND_IN_BALLS]; /* centre and radius, in the world */
    int ball_count;
    Vec3 absorption; /* of lamp light, per world unit */
} StandIn;

/* Hollows pressed into sand where it lies at y = 0: a square about the origin, in rows along x, from -z to +z. */
typedef struct {
    float reach; /* half its width; 0 for none */
    float depth; /* of a texel of 255 */
    uint8_t texels[IMPRINT_SIZE][IMPRINT_SIZE];
} Imprint;

typedef struct {
    Camera camera;
    Studio studio;
    Material materials[MAX_MATERIALS];
    Instance instances[MAX_INSTANCES];
    Bubble bubbles[MAX_BUBBLES];
    Blob blobs[MAX_BLOBS];
    int material_count, instance_count, bubble_count, blob_count;
    StandIn stand_ins[MAX_STAND_INS];
    int stand_in_count;
    Imprint imprint;
    Overlay overlay;
} Frame;

/* What a renderer will read of a frame, so that the toy can leave out the rest. */
typedef struct {
    Detail finest; /* a model's finer levels may point at this one */
    bool shutter;  /* deforming meshes need their `opened` positions */
    bool sketch;   /* where there are many bodies, a still rougher mesh may be their coarsest */
    /* For laying out stamps, in fractions of the centred square: how far the picture reaches beyond it on each side,
     * and how much of the picture's top the host covers with labels of its own. */
    float beside, above, covered;
    float spared; /* for a slow host: 0 has every effect, and 1 the fewest particles and no haze, blur or bloom */
    int threads;  /* that the toy may use to make its meshes; it changes nothing in the frame */
} FrameNeeds;

/* The same needs, for a picture of this many pixels. */
static inline FrameNeeds needs_for_picture(FrameNeeds needs, int width, int height) {
    float square = (float)min_i(width, height);
    needs.beside = ((float)width / square - 1) / 2;
    needs.above = ((float)height / square - 1) / 2;
    return needs;
}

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
