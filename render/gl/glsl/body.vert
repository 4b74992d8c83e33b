#include "inputs.glsl"

#define FLOW out
#include "body.glsl"

layout(location = INPUT_POSITION) in vec4 position;
layout(location = INPUT_NORMAL) in vec3 normal;
layout(location = INPUT_REST) in vec3 rest;
layout(location = INPUT_BAKED) in vec4 baked;
layout(location = INPUT_BODY) in mat4 pose;
layout(location = INPUT_MEDIUM) in mat4 medium;
layout(location = INPUT_INCLUSIONS) in vec4 ranges;

void main() {
    vec4 world = vec4((pose * vec4(position.xyz, 1.0f)).xyz, 1.0f);
    vec3 x = pose[0].xyz, y = pose[1].xyz, z = pose[2].xyz;
    position_and_cut = vec4(world.xyz, position.w);
    mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
    normal_here = normal_at_centre = normalize(cofactors * normal);
    body_inverse = transpose(cofactors / dot(x, cofactors[0]));
    rest_here = rest, model_here = position.xyz;
    baked_here = baked;
    body_flavour = medium[0], body_crowd = medium[1], body_size = medium[2], body_light = medium[3];
    body_inclusions = ranges;
    float depth = dot(lens.to_depth, world);
    gl_Position = vec4(dot(lens.to_x, world), dot(lens.to_y, world), depth - 2.0f * NEAR_PLANE, depth);
}
