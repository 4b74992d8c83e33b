#include "shade/candy.h"
#include "shade/coat.h"
#include "spot.glsl"

/* To the far wall, along the line of sight. Rigid candy has none drawn, and is taken for a ball. */
float thickness_here(Spot spot, Skin skin, float radius) {
    float far_nearness = (1.0f - texelFetch(far_depths, ivec2(gl_FragCoord.xy), 0).x) / NEAR_PLANE;
    if (body_size.w > 0.0f && far_nearness > 0.0f) return 1.0f / far_nearness - 1.0f / NEARNESS;
    return 2.0f * radius * facing_cosine(spot.direction, skin.normal);
}

vec3 view_through(Medium medium, Spot spot, Skin skin, vec3 direction, float radius) {
    float run = guess_run(spot, skin, direction, thickness_here(spot, skin, radius), radius);
    vec3 absorption = guess_absorption(UNIFORMS, UNIFORMS, medium, skin, direction * run / body_size.z);
    for (int i = int(body_inclusions.z); i < int(body_inclusions.w); i++) {
        vec4 ball = inclusions.blobs[i], flavour = inclusions.blob_flavours[i];
        absorption = blob_absorption(absorption, ball, flavour.xyz, flavour.w, spot.position, direction, run);
    }
    return guess_view(UNIFORMS, medium, spot, skin, direction, run, absorption);
}

void main() {
    Spot spot = spot_here();
    vec4 optics = body_optics;
    Medium medium = Medium(body_flavour.xyz, body_flavour.w, optics.x, optics.y, optics.z, optics.w, body_size.x);
    float radius = body_size.y, scale = body_size.z;
    Skin skin = candy_skin(UNIFORMS, UNIFORMS, spot, medium.flavour, scale);
    vec3 direction = v3_unit(refracted(spot.direction, skin.normal, medium.ior));

    vec4 bubble = NO_BUBBLE;
    for (int i = int(body_inclusions.x); i < int(body_inclusions.y); i++)
        bubble = bubble_nearer(bubble, inclusions.bubbles[i], spot, direction, radius);
    Layer layer = candy_surface(UNIFORMS, UNIFORMS, spot, skin);
    layer = candy_coat(UNIFORMS, UNIFORMS, spot, skin, layer, medium.flavour, scale);
    layer = bubble_behind(UNIFORMS, layer, medium, bubble, spot, direction, skin.column, radius);
    colour = vec4(layer.light + layer.pass * view_through(medium, spot, skin, direction, radius), NEARNESS);
}
