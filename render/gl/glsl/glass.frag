/* A blend has one colour to work with. So the tint goes first, in a draw of its own, and then the reflections. */
#include "shade/prop.h"
#include "spot.glsl"

uniform bool tinting;

void main() {
    Spot spot = spot_here();
    if (!gl_FrontFacing) spot.normal = -spot.normal;
    Layer layer = glass_layer(UNIFORMS, UNIFORMS, spot);
    colour = tinting ? vec4(layer.pass, 1.0f) : vec4(layer.light, 0.0f);
}
