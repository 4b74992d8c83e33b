#include "shade/candy.h"
#include "spot.glsl"

/* Of the bubbles that the ray inside goes through, the one whose centre it passes nearest. */
vec4 nearest_bubble(Spot spot, vec3 direction, float deepest) {
    vec4 nearest = vec4(1.0f, 0.0f, 0.0f, 0.0f);
    float least = 1.0f;
    for (int i = int(body_inclusions.x); i < int(body_inclusions.y); i++) {
        vec4 passing = bubble_passing(inclusions.bubbles[i], spot.position, direction, spot.pixel);
        float offset2 = dot(passing.xyz, passing.xyz);
        if (offset2 < least && passing.w > 0.0f && passing.w < deepest) nearest = passing, least = offset2;
    }
    return nearest;
}

void main() {
    Spot spot = spot_here();
    Medium medium = Medium(body_flavour.xyz, body_flavour.w, body_optics.x, body_optics.y, body_optics.z, body_optics.w, body_size.x);
    float radius = body_size.y, scale = body_size.z;
    Skin skin = candy_skin(UNIFORMS, UNIFORMS, spot, medium.flavour, scale);
    vec3 direction = v3_unit(refracted(spot.direction, skin.normal, medium.ior));
    Layer layer = candy_surface(UNIFORMS, UNIFORMS, spot, skin);
    //BUBBLES
    float far_nearness = (1.0f - texelFetch(far_depths, ivec2(gl_FragCoord.xy), 0).x) / NEAR_PLANE;
    float thickness = 1.0f / max(far_nearness, 1e-3f) - 1.0f / NEARNESS;
    colour = vec4(layer.light + layer.pass * candy_guess(UNIFORMS, medium, spot, skin, thickness, radius), NEARNESS);
}
