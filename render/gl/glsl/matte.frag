#include "shade/matte.h"
#include "spot.glsl"

void main() { colour = vec4(matte_radiance(UNIFORMS, UNIFORMS, spot_here(), baked_here), NEARNESS); }
