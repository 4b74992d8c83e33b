/* FLIP's model of a viewer: the filters that a picture passes through, and the distance between two colours. */
#pragma once

#include <stdint.h>

#include "vec.h"

static const float COLOUR_POWER = 0.7f;
static const float KNEE = 0.4f, KNEE_ERROR = 0.95f; /* this share of the largest distance gives this much error */

/* Three standard deviations of the widest filter, and of the features', in pixels. */
enum { RADIUS = 10, FEATURE_RADIUS = 9, TAPS = 2 * RADIUS + 1 };

/* The first four are the contrast sensitivity of the opponent channels; blue-yellow's is a sum of two Gaussians. */
enum { LIGHT, RED_GREEN, BLUE_WIDE, BLUE_NARROW, SMOOTH, EDGE, POINT, FILTER_COUNT };
static const int CHANNEL_OF[FILTER_COUNT] = {0, 1, 2, 2, 0, 0, 0};

enum { EDGE_X = SMOOTH, EDGE_Y, POINT_X, POINT_Y, RESPONSE_COUNT };
static const struct {
    int across, down;
} RESPONSES[RESPONSE_COUNT] = {
    {LIGHT, LIGHT}, {RED_GREEN, RED_GREEN}, {BLUE_WIDE, BLUE_WIDE}, {BLUE_NARROW, BLUE_NARROW},
    {EDGE, SMOOTH}, {SMOOTH, EDGE},         {POINT, SMOOTH},        {SMOOTH, POINT}};

/* Linear sRGB to XYZ over that of the D65 white, by columns. */
static const Mat3 TO_XYZ = {
    {0.4339499f, 0.2126729f, 0.0177566f}, {0.3762098f, 0.7151522f, 0.1094680f}, {0.1898403f, 0.0721749f, 0.8727754f}};

typedef struct {
    float taps[FILTER_COUNT][TAPS];
    float wide_share; /* of the blue-yellow filter's weight */
    float largest;    /* colour distance */
    Mat3 to_rgb;
    float linear[UINT8_MAX + 1];
} Eye;

Eye eye_create(void);

/* HyAB, compressed. */
float colour_distance(Vec3 first, Vec3 second);
