/* A Mark as the shading reads it. */
#pragma once

#include "shading.h"

_Static_assert(STROKE_COUNT == MAX_MARKS && (int)STROKE_RING == MARK_RING && (int)STROKE_LINE == MARK_LINE &&
                   (int)STROKE_SPIRAL == MARK_SPIRAL,
               "the uniforms must hold every mark");

static inline Stroke stroke_of(const Mark *mark) {
    float wide = max_f(mark->radius_x, 1e-5f), tall = max_f(mark->radius_y, 1e-5f);
    float furthest = mark->kind == MARK_SPIRAL ? wide + tall : max_f(wide, tall);
    float reach = furthest + fabsf(mark->bend) * wide * wide + mark->stroke + mark->soft;
    return (Stroke){.place = {mark->x, mark->y, cos_f(mark->angle), sin_f(mark->angle)},
                    .size = {wide, tall, mark->stroke, mark->bend},
                    .edges = {mark->lid > 0 ? tall * (1 - mark->lid) : 2 * reach, max_f(mark->soft, 1e-6f), reach, 0},
                    .colour = vec4_of(mark->colour, mark->opacity),
                    .form = {(float)mark->kind, mark->apart, mark->mirrored ? 1 : 0, mark->within ? 1 : 0}};
}
