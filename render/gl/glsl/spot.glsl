/* The start of every fragment shader that draws a body. */
#pragma once

#include "shade/optics.h"

#define FLOW in
#include "body.glsl"

out vec4 colour;

/* One over the depth. */
#define NEARNESS gl_FragCoord.w

Spot spot_here() {
    vec3 across = dFdx(normal_at_centre), up = dFdy(normal_at_centre);
    Spot spot;
    spot.position = position_and_cut.xyz;
    spot.normal = v3_unit(normal_here);
    spot.rest = rest_here;
    spot.direction = normalize(spot.position - lens.eye.xyz);
    spot.cut = vf_saturate(position_and_cut.w);
    spot.pixel = lens.eye.w / NEARNESS;
    spot.bend = min(sqrt(0.5f * (dot(across, across) + dot(up, up))), 0.5f);
    return spot;
}
