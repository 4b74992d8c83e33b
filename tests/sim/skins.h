/* Measures of drawn surfaces that do not depend on how a body lies. */
#pragma once

#include "mesh.h"

/* The standard deviations of the vertices along their principal axes, from the longest down. */
Vec3 skin_extents(const Mesh *mesh);

/* The least distance from a vertex of `a` to the surface of `b`, negative inside it. Past `within` it is `within`. */
float skin_gap(const Mesh *a, const Mesh *b, float within);

/* The most, in radians, by which a face has turned further from its smooth normal than it was at rest. */
float skin_crumple(const Mesh *posed, const Mesh *rest);
