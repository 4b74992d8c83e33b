#include "overlay/shade.h"

#define FLOW in
#include "patch.glsl"

uniform sampler2D atlas;
out vec4 colour;

float sample_atlas(vec4 cell, vec2 place) {
    return textureLod(atlas, (clamp(place, cell.xy, cell.zw) + 0.5f) / vec2(textureSize(atlas, 0)), 0.0f).x;
}

void main() {
    Print print = Print(vec4(0.0f), field1, field2, field3, field4, field5, field6, field7, field8);
    float u = print_coordinate(print.to_u, pixel.x, pixel.y), v = print_coordinate(print.to_v, pixel.x, pixel.y);
    float away = print.to_v.w > 0.0f ? letter_distance(sample_atlas(print.shape, vec2(u, v))) : box_distance(print, u, v);
    colour = print_paint(print, pixel.x, pixel.y, v, away);
}
