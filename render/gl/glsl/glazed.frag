#include "shade/prop.h"
#include "spot.glsl"

void main() {
    Spot spot = spot_here();
    vec4 baked = baked_here.w >= 0.0f ? baked_here : vec4(ambient_radiance(UNIFORMS, spot.normal, 0.667f), 1.0f);
    colour = vec4(glazed_sheen(UNIFORMS, UNIFORMS, spot, albedo_of(UNIFORMS, UNIFORMS, spot), baked).light, NEARNESS);
}
