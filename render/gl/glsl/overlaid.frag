/* Develops a picture with its smears, sprites, bloom and grain. */
#include "develop.glsl"
#include "overlay/shade.h"
#include "post/film.h"

uniform sampler2D blot_image, bloom_image;
uniform vec4 film; /* bloom, its cell in pixels, grain, and its pattern */
uniform vec4 drags[3 * DRAG_COUNT];
uniform int drag_count;

vec4 light_at(vec2 pixel) {
    vec2 inside = clamp(pixel, vec2(0.5f), lens.picture.xy - 0.5f);
    return texelFetch(light_image, ivec2(inside.x, lens.picture.y - inside.y), 0);
}

vec3 dragged(Drag drag, vec2 pixel, vec3 own) {
    if (any(lessThan(pixel, drag.bounds.xy)) || any(greaterThan(pixel, drag.bounds.zw))) return own;
    float moved = drag_share(drag, pixel.x, pixel.y, light_at(pixel).w);
    vec3 sum = own;
    for (float tap = 0.0f; tap < DRAG_TAPS; tap++) {
        vec2 place = pixel + drag.travel.xy * drag_tap(tap);
        vec4 there = light_at(place);
        sum += (there.rgb - own) * max(moved, drag_share(drag, place.x, place.y, there.w)) / DRAG_TAPS;
    }
    return sum;
}

void main() {
    vec2 pixel = vec2(gl_FragCoord.x, lens.picture.y - gl_FragCoord.y);
    vec3 light = through_lens();
    for (int i = 0; i < 3 * drag_count; i += 3) light = dragged(Drag(drags[i], drags[i + 1], drags[i + 2]), pixel, light);
    vec4 blots = textureLod(blot_image, gl_FragCoord.xy / lens.picture.xy, 0.0f);
    vec3 bloom = textureLod(bloom_image, pixel / (film.y * vec2(textureSize(bloom_image, 0))), 0.0f).rgb;
    vec3 shown = expose(light * (1.0f - blots.w) + blots.rgb + film.x * bloom);
    vec2 place = pixel / min(lens.picture.x, lens.picture.y);
    colour = dithered(film.z > 0.0f ? with_grain(shown, place.x, place.y, film.z, film.w) : shown);
}
