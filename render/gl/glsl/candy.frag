#include "shade/candy.h"
#include "shade/coat.h"
#include "shade/hunch.h"
#include "shade/inclusions.h"
#include "shade/own_shade.h"
#include "spot.glsl"

uniform vec3 field_place[3]; /* as in FieldSlot */
uniform bool thorough;       /* follows a reflection, looks for candy in the light's way, and asks the mixer */

Chart chart_here() {
    vec3 scale = field_place[1];
    return Chart(body_inverse[0] * scale, body_inverse[1] * scale, body_inverse[2] * scale,
                 (model_here - field_place[0]) * scale, field_place[2], body_size.z, body_size.y);
}

Glimpse view_through(Chart chart, Medium medium, Spot spot, Skin skin, vec3 direction) {
    Crossing run = guess_run(UNIFORMS, UNIFORMS, chart, skin.column, direction, MARCH_STEPS);
    vec3 absorption = mean_absorption(UNIFORMS, medium, skin.column, skin.column, run.column);
    for (int i = int(body_inclusions.z); i < int(body_inclusions.w); i++) {
        vec4 ball = inclusions.blobs[i], flavour = inclusions.blob_flavours[i];
        absorption = blob_absorption(absorption, ball, flavour.xyz, flavour.w, spot.position, direction, run.span);
    }
    return guess_view(UNIFORMS, UNIFORMS, UNIFORMS, chart, medium, spot, skin, run, absorption, thorough ? GUESS_RUNS : 1);
}

void main() {
    Spot spot = spot_here();
    Chart chart = chart_here();
    Medium medium = Medium(body_flavour.xyz, body_flavour.w, finish.bands.w, finish.inside.x, finish.colour.w,
                           finish.inside.y, body_size.x, body_light.xyz, body_light.w);
    float radius = body_size.y, scale = body_size.z;
    Skin skin = candy_skin(UNIFORMS, UNIFORMS, spot, medium.flavour, scale);
    vec3 direction = v3_unit(refracted(spot.direction, skin.normal, medium.ior));

    vec4 bubble = NO_BUBBLE;
    for (int i = int(body_inclusions.x); i < int(body_inclusions.y); i++)
        bubble = bubble_nearer(bubble, inclusions.bubbles[i], spot, direction, radius);
    Layer layer = candy_surface(UNIFORMS, UNIFORMS, medium, spot, skin);
    if (thorough) {
        layer.light = frost_shaded(UNIFORMS, UNIFORMS, UNIFORMS, chart, medium, spot.normal, layer.light);
        layer.light = gloss_shaded(UNIFORMS, UNIFORMS, UNIFORMS, chart, medium, spot, skin, layer.light);
    }
    layer = candy_coat(UNIFORMS, UNIFORMS, spot, skin, layer, medium.flavour, scale);
    layer = bubble_behind(UNIFORMS, layer, medium, bubble, spot, direction, skin.column, radius);
    Glimpse seen = view_through(chart, medium, spot, skin, direction);
    colour = vec4(glimpse_under(layer, seen), NEARNESS);
    if (thorough && finish.outside.w > 0.0f) {
        Hunch hunch = hunch_of(UNIFORMS, UNIFORMS, UNIFORMS, chart, medium, spot, skin.column, layer, seen,
                               Company(body_size.w, int(body_crowd.w), body_crowd.xyz));
        colour.rgb = hunch_light(UNIFORMS, UNIFORMS, hunch);
    }
}
