#include "shade/metal.h"
#include "spot.glsl"

void main() { colour = vec4(metal_sheen(UNIFORMS, UNIFORMS, spot_here()).light, NEARNESS); }
