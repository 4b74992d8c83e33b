/* A strip of two triangles over the bounds of a Blot or a Print. */
#include "inputs.glsl"

#define FLOW out
#include "patch.glsl"

layout(location = 0) in vec4 bounds;
layout(location = 1) in mat4 first;
layout(location = 5) in mat4 second;

void main() {
    pixel = vec2(gl_VertexID < 2 ? bounds.x : bounds.z, (gl_VertexID & 1) == 0 ? bounds.y : bounds.w);
    field1 = first[0], field2 = first[1], field3 = first[2], field4 = first[3];
    field5 = second[0], field6 = second[1], field7 = second[2], field8 = second[3];
    gl_Position = vec4((2.0f * pixel / lens.picture.xy - 1.0f) * vec2(1.0f, -1.0f), 0.0f, 1.0f);
}
