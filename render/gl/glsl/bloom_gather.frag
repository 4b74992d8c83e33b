/* One cell of the bloom's grid, whose rows count from the picture's top. */
#include "post/film.h"

uniform int cell; /* pixels */
out vec4 colour;

void main() {
    ivec2 size = ivec2(lens.picture.xy), first = ivec2(gl_FragCoord.xy) * cell, end = min(first + cell, size);
    vec3 sum = vec3(0.0f);
    for (int y = first.y; y < end.y; y++)
        for (int x = first.x; x < end.x; x++) sum += bloom_source(texelFetch(light_image, ivec2(x, size.y - 1 - y), 0).rgb);
    colour = vec4(sum / float(cell * cell), 1.0f);
}
