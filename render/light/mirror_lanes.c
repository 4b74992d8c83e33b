/* The candy's image in the floor's glaze. */
#include "light/patches.h"

#include "ray/media_gather.h"

/* Fitted to the path tracer. */
static const float MIRROR_GLOW = 0.7f;   /* candy's brightness in the glaze, against the mean light... */
static const float MIRROR_DEPTH = 2.5f;  /* ...through this many of its escape lengths */
static const float MIRROR_COVER = 1.3f;  /* makes up for the patches that layers' precedence loses */
static const float GLAZE_BLUR = 0.1f;    /* across the image, for each unit of height */
static const float MIRROR_HEIGHT = 0.6f; /* higher candy is too blurred in the glaze to matter */

static void mirror_patches(const Floor *floor, Vi index, Splats *splats, int at) {
    const Lighting *lighting = &floor->shading->lighting;
    const Vec4 axes = lighting->mirror_axes;
    const float density = (axes.x * axes.w - axes.y * axes.z) / floor->mirror_way.y; /* of an area that faces the ray */
    const Patches p = load_patches(floor, index, floor->mirror_way);
    const Vf cover = overlap_at(&floor->mirror, &p).sending * (MIRROR_COVER * density) *
                     (1.0f - vf_smoothstep(MIRROR_HEIGHT / 2, MIRROR_HEIGHT, p.position.y));
    const Vf depth = MIRROR_DEPTH * medium_gather(floor->media, p.body).escape;
    const V3 colour =
        v3_mul(v3_exp(v3_scale(absorption_at(floor, p.body, p.height), -depth)), v3_uniform(lighting->mean));
    /* The image lies on the line from the eye to the patch's twin under the floor. */
    const Vf height = vf_max(p.position.y, vf(0)), pull = height / (height + floor->eye.y);
    const Vf x = vf_lerp(p.position.x, vf(floor->eye.x), pull), z = vf_lerp(p.position.z, vf(floor->eye.z), pull);
    const Vf spacing = v4_gather_at(floor->sizes, sizeof(Vec4), p.body).y;
    put(splats, at, 0.5f + x * axes.x + z * axes.y, 0.5f + x * axes.z + z * axes.w,
        hypot2(GLAZE_BLUR * height, PATCH_BLUR * spacing) * lighting->maps.x,
        v4_of(v3_scale(colour, MIRROR_GLOW * cover), cover));
}

void LANES_NAME(floor_draw_mirror)(Floor *floor) {
    FloorLayer *layer = &floor->mirror;
    int count = list_patches(floor, layer, (Choice){vec3_neg(floor->mirror_way), MIRROR_HEIGHT, 0, INFINITY});
    count_overlap(floor, layer, floor->mirror_way, count);
    LANES_NAME(pyramid_clear)(&layer->pyramid);
    for (int first = 0; first < count; first += FLOOR_BATCH) {
        Splats splats;
        int batch = min_i(FLOOR_BATCH, count - first);
        for (int i = 0; i < batch; i += LANES) mirror_patches(floor, vi_load(layer->lit + first + i), &splats, i);
        LANES_NAME(pyramid_splat)(&layer->pyramid, splats.places, splats.amounts, batch);
    }
    LANES_NAME(pyramid_collapse)(&layer->pyramid);
}
