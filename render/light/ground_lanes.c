/* The picture of the set that cones and gloss see. */
#include "light/floor.h"

#include "shade/prop.h"

static const float GLAZE_SHADE = 2; /* a shadow hides the lamps from the glaze this many times as fast as it darkens */

/* The bare set, under the new shadows. */
static void draw_sharp(const Floor *floor) {
    const Shading *s = floor->shading;
    const Map *bare = &floor->bake->studio->ground;
    const int side = floor->ground.size;
    const float cosine = s->lighting.maps.z, sine = s->lighting.maps.w;
    for (int at = 0; at < side * side; at += LANES) {
        const int row = at / side;
        const Vf u = (vf_from(vi_iota() + at % side) + 0.5f) / (float)side, v = vf(((float)row + 0.5f) / (float)side);
        const V3 place = ground_place(s->lighting.maps.y, u, v);
        const V3 light =
            floor_light(s, v3(place.x * cosine + place.z * sine, vf(0), place.z * cosine - place.x * sine));
        const V4 set = map_sample(bare, u, v);
        const Vf shaded = vf_saturate(GLAZE_SHADE * (1.0f + v3_largest(v3_neg(light))));
        v4_store_rows(floor->ground.texels + at,
                      v4_of(v3_mul(v3_of(set), light), set.w - shaded * vf_max(set.w - 1.0f, vf(0))));
    }
}

/* Each texel is the mean of a block of the sharp map's. */
static void draw_soft(const Map *soft, const Map *sharp) {
    const int block = sharp->size / soft->size;
    for (int y = 0; y < soft->size; y++) {
        for (int x = 0; x < soft->size; x++) {
            const Row *corner = (const Row *)sharp->texels + (ptrdiff_t)block * (y * sharp->size + x);
            Row sum = {0};
            for (int j = 0; j < block; j++)
                for (int i = 0; i < block; i++) sum += corner[j * sharp->size + i];
            *(Row *)&soft->texels[y * soft->size + x] = sum / (float)(block * block);
        }
    }
}

void LANES_NAME(floor_draw_ground)(Floor *floor) {
    draw_sharp(floor);
    if (floor->fine) draw_soft(&floor->soft_ground, &floor->ground);
}
