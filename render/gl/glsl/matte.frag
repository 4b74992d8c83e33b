#include "shade/matte.h"
#include "spot.glsl"

void main() { colour = vec4(matte_lit(UNIFORMS, UNIFORMS, spot_here(), baked_here).light, NEARNESS); }
