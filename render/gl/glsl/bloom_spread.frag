#include "post/film.h"

uniform sampler2D bloom_image;
uniform vec3 spread; /* the direction, and the cells across the picture's square */
out vec4 colour;

void main() {
    ivec2 size = textureSize(bloom_image, 0);
    colour = vec4(0.0f);
    for (int tap = -BLOOM_TAPS; tap <= BLOOM_TAPS; tap++) {
        ivec2 at = ivec2(gl_FragCoord.xy) + tap * ivec2(spread.xy);
        if (min(at.x, at.y) >= 0 && all(lessThan(at, size)))
            colour += texelFetch(bloom_image, at, 0) * bloom_weight(float(tap), spread.z);
    }
}
