#include "overlay/shade.h"

#define FLOW in
#include "patch.glsl"

out vec4 colour;

void main() {
    Blot blot = Blot(vec4(0.0f), field1, field2, field3, field4, field5);
    float nearness = texelFetch(light_image, ivec2(pixel.x, lens.picture.y - pixel.y), 0).w;
    colour = blot.light * blot_share(blot, pixel.x, pixel.y, nearness);
}
