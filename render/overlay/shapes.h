/* The overlay as pixels see it. Only Vec4 fields, so that C and GLSL share the layout. Places and lengths are in
 * pixels, from the top left; `bounds` are left, top, right and bottom. */
#pragma once

/* A sprite. */
struct Blot {
    Vec4 bounds;
    Vec4 start, course; /* x, y, radius and nearness; and how much each changes on the way to the end */
    Vec4 light;         /* w: cover */
    Vec4 fade;          /* opacity, its change, the soft share of the radius, and the least width of the edge */
    Vec4 form;          /* 1 / length squared, a pixel's width at depth 1, raggedness, pattern */
};

/* A box, or one letter. A row dotted with (x, y, 1) gives a coordinate. */
struct Print {
    Vec4 bounds;
    Vec4 to_u, to_v;           /* from the middle of a box, or in the atlas; w: pixels a unit, and 1 for a letter */
    Vec4 to_along;             /* from 0 to 1 along the whole stamp; w: its length over its height */
    Vec4 shape;                /* half width, half height and corner; or the letter's first and last texels */
    Vec4 edge;                 /* grow, soft, stroke, and how far along it is written */
    Vec4 colour, lower_colour; /* w: opacity; and nothing */
    Vec4 shine;                /* strength, place; and the scale and offset that take v to 0 at the top, 1 below */
};

/* A smear. */
struct Drag {
    Vec4 bounds;
    Vec4 ball;   /* x, y, depth, and its radius in world units */
    Vec4 travel; /* x and y; z: a pixel's width at the ball's depth */
};

#define BLOT_VECTORS 6
#define PRINT_VECTORS 9
#define DRAG_COUNT 4
#define DRAG_TAPS 8.0f

#define ATLAS_WIDTH 1024
#define ATLAS_SCALE 100.0f /* texels in a capital height */
#define ATLAS_REACH 14.0f  /* texels; distances stop here */
