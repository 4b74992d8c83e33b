/* A frame's overlay, placed in a picture's pixels. Every rung and the GL renderer draw from it. */
#pragma once

#include "overlay.h"
#include "overlay/atlas.h"
#include "view.h"

enum { MAX_PRINTS = 1024, LAYOUT_MEMORY = 8 << 20 /* enough arena for layout_create */ };

typedef struct {
    Blot blots[MAX_SPRITES]; /* from back to front */
    Print prints[MAX_PRINTS];
    Drag drags[MAX_SMEARS];
    int blot_count, print_count, drag_count;
    Atlas atlas;
    uint64_t order[MAX_SPRITES];
} Layout;

_Static_assert(sizeof(Blot) == BLOT_VECTORS * sizeof(Vec4) && sizeof(Print) == PRINT_VECTORS * sizeof(Vec4) &&
                   DRAG_COUNT == MAX_SMEARS,
               "the shaders must agree");

Layout *layout_create(Arena *arena); /* NULL when the arena is full */

/* Each leaves out what lies outside the picture. */
void layout_sprites(Layout *layout, const Overlay *overlay, const View *view);
void layout_smears(Layout *layout, const Overlay *overlay, const View *view);
void layout_stamps(Layout *layout, const Overlay *overlay, const View *view);

/* Whether there is anything to draw. */
static inline bool overlay_shows(const Overlay *overlay) {
    return overlay->sprite_count || overlay->stamp_count || overlay->smear_count || overlay->bloom > 0 ||
           overlay->grain > 0;
}

/* Cuts bounds to the picture, and says whether any of them is left. */
static inline bool bounds_cut(Vec4 *bounds, const View *view) {
    float width = (float)view->width, height = (float)view->height;
    *bounds = (Vec4){floorf(clamp_f(bounds->x, 0, width)), floorf(clamp_f(bounds->y, 0, height)),
                     ceilf(clamp_f(bounds->z, 0, width)), ceilf(clamp_f(bounds->w, 0, height))};
    return bounds->x < bounds->z && bounds->y < bounds->w;
}
