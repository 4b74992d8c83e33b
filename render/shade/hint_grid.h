/* The grid of hints.h, for C and GLSL alike. */
#pragma once

#define HINT_COLUMNS 8
#define HINT_ROWS 13
#define HINT_LAYERS 7
#define HINTS_A_NODE 8
#define HINT_FOURS (HINTS_A_NODE / 4)

/* Its outer nodes, in rest space. */
#define HINT_LOW vec3(-0.3f, 0.0f, -0.24f)
#define HINT_HIGH vec3(0.3f, 1.0f, 0.26f)
