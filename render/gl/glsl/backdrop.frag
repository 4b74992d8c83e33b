#include "shade/world.h"

out vec4 colour;

void main() {
    vec3 ray = (lens.ray_corner + lens.ray_x * gl_FragCoord.x + lens.ray_y * gl_FragCoord.y).xyz;
    colour = vec4(backdrop_radiance(UNIFORMS, normalize(ray)), 0.0f);
}
