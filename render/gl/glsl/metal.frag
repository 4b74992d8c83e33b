#include "shade/metal.h"
#include "spot.glsl"

void main() { colour = vec4(metal_radiance(UNIFORMS, UNIFORMS, spot_here()), NEARNESS); }
