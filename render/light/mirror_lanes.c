/* The candy's image in the floor's glaze. */
#include "light/patches.h"

#include "ray/media_gather.h"
#include "shade/world.h"

static const float MIRROR_LEAN = 0.132f; /* mean cosine between a ray into candy and where its light came from */
static const float MIRROR_GLOW = 0.467f; /* candy's brightness in the glaze, against the ambient light */
static const float GLAZE_BLUR = 0.105f;  /* of the mirror image, for each unit of distance */
static const float MIRROR_HEIGHT = 0.5f; /* higher candy is too blurred in the glaze to matter */

static void mirror_patches(const Floor *floor, Vec3 towards, Vi index, Splats *splats, int at) {
    const float scale = floor->shading->lighting.maps.x;
    Patches p = load_patches(floor, index, towards);
    Medium medium = medium_gather(floor->media, p.body);
    Vf cover = overlap_at(&floor->mirror, &p).sending * (scale * scale / towards.y);
    cover *= 1.0f - vf_smoothstep(MIRROR_HEIGHT / 2, MIRROR_HEIGHT, p.position.y);
    V3 colour = v3_exp(v3_scale(absorption_at(floor, p.body, p.height), -medium.escape));
    colour = v3_mul(colour, ambient_radiance(floor->shading, v3_splat(towards), MIRROR_LEAN));
    /* The image lies on the line from the eye to the patch's twin under the floor. */
    Vf height = vf_max(p.position.y, vf(0)), pull = height / (height + floor->eye.y);
    Vf spacing = v4_gather_at(floor->sizes, sizeof(Vec4), p.body).y;
    put(splats, at, 0.5f + vf_lerp(p.position.x, vf(floor->eye.x), pull) * scale,
        0.5f + vf_lerp(p.position.z, vf(floor->eye.z), pull) * scale,
        hypot2(GLAZE_BLUR * p.distance, PATCH_BLUR * spacing / sqrtf(towards.y)) * scale,
        v4_of(v3_scale(colour, MIRROR_GLOW * cover), cover));
}

void LANES_NAME(floor_draw_mirror)(Floor *floor) {
    FloorLayer *layer = &floor->mirror;
    Vec3 towards = vec3_unit(vec3(-floor->eye.x, max_f(floor->eye.y, 0.1f), -floor->eye.z));
    int count = list_patches(floor, layer, (Choice){vec3_neg(towards), MIRROR_HEIGHT, 0, INFINITY});
    count_overlap(floor, layer, towards, count);
    LANES_NAME(pyramid_clear)(&layer->pyramid);
    for (int first = 0; first < count; first += FLOOR_BATCH) {
        Splats splats;
        int batch = min_i(FLOOR_BATCH, count - first);
        for (int i = 0; i < batch; i += LANES)
            mirror_patches(floor, towards, vi_load(layer->lit + first + i), &splats, i);
        LANES_NAME(pyramid_splat)(&layer->pyramid, splats.places, splats.amounts, batch);
    }
    LANES_NAME(pyramid_collapse)(&layer->pyramid);
}
