/* What candy does to the floor: coloured shadows, caustics, contact shadows and its mirror image.
 *
 * Every patch of candy that faces a lamp takes its share of that lamp's light away from the floor straight behind it,
 * and gives back what it transmits where refraction sends it. Both are blurred by the lamp's size at that distance, so
 * shadows harden at a contact. Large bodies go first, and small ones get the light that those have left.
 * Locked bodies' shadow is cast by rays instead, through their trees or their fields, and so is the light that small
 * candy takes on its way to them. In a crowd with no trees, all the walls over one spot act as a stack of thin lenses.
 * Other candy's patches find their far walls in the same two ways. With a tracer, the main lamp's patches of small
 * candy are those of a LampView, and without one they are a closer set.
 * Every patch also hides some sky from the floor near it, and shines there. The camera's mirror image is one more lamp.
 */
#pragma once

#include "light/bake.h"
#include "light/gaps.h"
#include "light/lamp_view.h"
#include "light/pyramid.h"
#include "light/surfels.h"
#include "ray/media.h"
#include "ray/sweep.h"

enum { OVERLAP_SIZE = 96, FLOOR_BATCH = 256 };

typedef struct {
    Pyramid pyramid;
    Vec4 *overlap; /* how many layers of candy stand between each spot and one lamp */
    int32_t *lit;  /* the patches that face that lamp */
} FloorLayer;

typedef struct {
    Surfels surfels;
    FloorLayer shadow, mirror;
    Pyramid others; /* what the sky and all lamps but the main one add to `shadow` */
    Pyramid filter; /* the change that the large bodies make to one lamp's light, caustics included */
    /* Over each spot, how far the locked ones among them move that light along u and v, and then the weight and the
     * weighted rest height of the walls by which it leaves them. */
    Vec4 *bends;
    bool any_locked, any_small;
    float large;                     /* the radius above which a body is large */
    bool casts_large[MAX_INSTANCES]; /* whether a body is large candy with a shadow */
    Map gaps;                        /* from those, while rays cast their shadows */
    Map ground, soft_ground;
    Vec4 locks[MAX_INSTANCES]; /* a body's shadow lock, index of refraction, fixed depth and gain */
    Vec4 sizes[MAX_INSTANCES]; /* its radius, its patches' spacing, the entry's say in the band, the close spacing */
    Vec4 ups[MAX_INSTANCES];   /* the gradient of its rest height, as if it were rigid */
    const Scene *scene;
    const Shading *shading;
    const BodyMedium *media;
    const Bake *bake;
    Vec3 eye;
    Vec3 mirror_way;    /* of the eye's ray, once the middle of the floor has mirrored it */
    Tracer *tracer;     /* NULL if no ray meets a tree */
    float traced_share; /* of the large bodies' shadows, that rays cast */
    float few_share;    /* the part of that which is not cast as a crowd's */
    bool fine;          /* see floor_reserve */
    bool lavish;        /* far more rays, for a picture whose exposures share one floor */
    Sweep *sweep;
    LampView *lamp_view;
    Isa isa;
} Floor;

/* From 0 for a few large bodies to 1 for a crowd, which is lit by other means. */
static inline float crowding_of(int bodies) {
    const float few = 8, many = 16;
    return saturate_f(((float)bodies - few) / (many - few));
}

/* `fine` buys sharper maps and more patches, and allows a tracer. */
void floor_reserve(Floor *floor, Arena *arena, bool fine);

/* Draws the maps and hands them to `shading`, whose lighting must be complete. */
void floor_update(Floor *floor, const Scene *scene, const Bake *bake, const BodyMedium *media, Shading *shading,
                  Tracer *tracer, Isa isa, int threads);

LANES_DECLARE(void, floor_draw_shadow, (Floor * floor));
LANES_DECLARE(void, floor_draw_mirror, (Floor * floor));
LANES_DECLARE(void, floor_draw_ground, (Floor * floor));
