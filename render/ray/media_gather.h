/* A body's candy in lanes. */
#pragma once

#include "ray/media.h"
#include "shade/guess.h"
#include "shade/inclusions.h"

LANES_INLINE Medium medium_gather(const BodyMedium *media, Vi body) {
    V4 colour = v4_gather_at(&media->flavour, sizeof *media, body),
       optics = v4_gather_at(&media->lock, sizeof *media, body);
    V4 size = v4_gather_at(&media->escape, sizeof *media, body);
    V4 light = v4_gather_at(&media->room, sizeof *media, body);
    return (Medium){v3_of(colour), colour.w, optics.x, optics.y, optics.z, optics.w, size.x, v3_of(light), light.w};
}

LANES_INLINE Chart chart_of(const Field *field, const Body *body, V3 position) {
    Affine to = field_chart(field, body);
    return (Chart){v3_splat(to.linear.x), v3_splat(to.linear.y), v3_splat(to.linear.z), v3_transform(&to, position),
                   v3_splat(field->rise), vf(body->scale),       vf(body->radius)};
}

LANES_INLINE V3 with_blobs(const Scene *scene, V3 absorption, Vf body, V3 origin, V3 direction, Vf run) {
    const Frame *frame = scene->frame;
    for (const Blob *blob = frame->blobs; blob < frame->blobs + frame->blob_count; blob++) {
        Vf strength = vf_select(body == (float)blob->instance, vf(blob->strength), vf(0));
        absorption = blob_absorption(absorption, vec4_of(scene_point(scene, blob->centre), blob->radius),
                                     v3_splat(blob->absorption), strength, origin, direction, run);
    }
    return absorption;
}

/* How far a ray goes before it meets the floor: a very long way if it rises. */
LANES_INLINE Vf ray_reach(Vf height, Vf rise) { return (vf_max(height, vf(0)) + 0.005f) / vf_max(-rise, vf(1e-8f)); }
