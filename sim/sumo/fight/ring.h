/* The ring: a round mound of clay about the y axis, its top at y = 0. Its radius is that of the straw's centre line. */
#pragma once

#define RING_RADIUS 1.35f /* unless a setting says otherwise */
#define RING_SMALLEST 1.0f
#define RING_LARGEST 2.0f

#define STRAW_RADIUS 0.055f /* of the rope of bales */
#define STRAW_HEIGHT 0.035f /* of its top; the rest is sunk in the clay */
#define RING_SHOULDER 0.2f  /* flat clay from the straw's centre line to the brink */
#define RING_HEIGHT 0.85f   /* the arena floor is this far below the top */
#define RING_SLOPE_RUN 0.6f /* from the brink out to the foot of the side */

#define FLOOR_RADIUS 4.4f /* out to the stands, which stop a flung wrestler */

/* The starting lines run along z at x = +-this. East is +x. */
#define START_LINE 0.34f
/* A wrestler starts this far from the middle, behind its line. */
#define START_MARK 0.78f
