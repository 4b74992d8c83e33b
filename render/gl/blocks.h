/* What the C and the shaders of this folder agree on. Only Vec4 fields, so that C's layout is GLSL's std140. */
#pragma once

#define NEAR_PLANE 0.05f /* world units; there is no far plane */
#define BUBBLE_COUNT 80
#define BLOB_COUNT 16

/* A vertex shader's inputs: a mesh's, the set's baked light, and then a BodyRow's three parts. */
#define INPUT_POSITION 0
#define INPUT_NORMAL 1
#define INPUT_REST 2
#define INPUT_BAKED 3
#define INPUT_BODY 4
#define INPUT_MEDIUM 8
#define INPUT_INCLUSIONS 12

struct Lens {
    Vec4 to_x, to_y, to_depth;     /* each dotted with a point and 1: clip x and y, and the depth */
    Vec4 ray_x, ray_y, ray_corner; /* a ray is the corner's plus these two times the pixel's place, from bottom left */
    Vec4 eye;                      /* w: a pixel's width at depth 1 */
    Vec4 picture;                  /* width, height, depth in focus, radius in pixels of the blur at infinity */
};

/* Each body's are next to each other. */
struct Inclusions {
    Vec4 bubbles[BUBBLE_COUNT]; /* centre and radius */
    Vec4 blobs[BLOB_COUNT];
    Vec4 blob_flavours[BLOB_COUNT]; /* absorption and strength */
};
