/* Sprites and smears, from the world to the picture. */
#include <string.h>

#include "overlay/layout.h"

static const float NEAREST_DEPTH = 0.1f;
static const float ON_TOP_NEARNESS = 1e4f;
static const float SHARP_EDGE = 1.4f;      /* pixels */
static const float DEFOCUS_EDGE = 0.3f;    /* of the circle of confusion: a lens's disc has a fairly crisp rim */
static const float SMALLEST_RADIUS = 0.7f; /* pixels; a smaller sprite grows fainter instead */
static const float LEAST_OPACITY = 1.0f / 1024;
static const float SHORTEST_DRAG = 1.5f;  /* pixels */
static const float LONGEST_DRAG = 0.016f; /* of the picture's square */

/* One end of a sprite. */
typedef struct {
    Vec3 place; /* x and y times the depth, and the depth */
    float radius, opacity;
} End;

Layout *layout_create(Arena *arena) {
    Layout *layout = ARENA_NEW(arena, Layout, 1);
    if (layout) atlas_reserve(&layout->atlas, arena);
    return arena->full ? NULL : layout;
}

static End clipped(End end, End other) {
    if (end.place.z >= NEAREST_DEPTH) return end;
    float t = (NEAREST_DEPTH - end.place.z) / (other.place.z - end.place.z);
    return (End){vec3_lerp(end.place, other.place, t), lerp_f(end.radius, other.radius, t),
                 lerp_f(end.opacity, other.opacity, t)};
}

static float confusion(const View *view, float depth) { return fabsf(1 - view->focus / depth) * view->blur; }

/* As a Blot's `start`. What spreads a sprite dims it, by its area or, for a rod, by its width. */
static Vec4 project(End *end, const View *view, float blur, float edge, float length) {
    float nearness = 1 / end->place.z, radius = end->radius * nearness / view->pixel_angle;
    float spread = max_f(sqrtf(square_f(radius) + square_f(blur)), SMALLEST_RADIUS);
    end->opacity *= radius / spread * (radius + length) / (spread + length);
    return (Vec4){end->place.x * nearness, end->place.y * nearness, spread + edge / 2, nearness};
}

static bool place_blot(Blot *blot, const Sprite *sprite, const View *view) {
    End a = {affine_apply(view->to_screen, sprite->from), sprite->radius, sprite->opacity};
    End b = {affine_apply(view->to_screen, sprite->to), sprite->end_radius, sprite->end_opacity};
    if (!(max_f(a.place.z, b.place.z) > NEAREST_DEPTH)) return false;
    a = clipped(a, b), b = clipped(b, a);
    float dx = b.place.x / b.place.z - a.place.x / a.place.z, dy = b.place.y / b.place.z - a.place.y / a.place.z;
    float length2 = dx * dx + dy * dy;
    float blur = sprite->on_top ? 0 : confusion(view, (a.place.z + b.place.z) / 2);
    float edge = max_f(SHARP_EDGE, blur * DEFOCUS_EDGE);
    Vec4 from = project(&a, view, blur, edge, sqrtf(length2)), to = project(&b, view, blur, edge, sqrtf(length2));
    if (sprite->on_top) from.w = to.w = ON_TOP_NEARNESS;
    *blot =
        (Blot){.bounds = {min_f(from.x - from.z, to.x - to.z), min_f(from.y - from.z, to.y - to.z),
                          max_f(from.x + from.z, to.x + to.z), max_f(from.y + from.z, to.y + to.z)},
               .start = from,
               .course = {to.x - from.x, to.y - from.y, to.z - from.z, to.w - from.w},
               .light = vec4_of(sprite->light, sprite->cover),
               .fade = {a.opacity, b.opacity - a.opacity, sprite->soft, edge},
               .form = {1 / max_f(length2, 1e-4f), view->pixel_angle, sprite->ragged, 7 * (float)sprite->pattern + 50}};
    return max_f(a.opacity, b.opacity) > LEAST_OPACITY && bounds_cut(&blot->bounds, view);
}

/* Rises as sprites come nearer, and is never the same for two. */
static uint64_t order_key(const Sprite *sprite, int index, const View *view) {
    float depth = affine_apply(view->to_screen, vec3_lerp(sprite->from, sprite->to, 0.5f)).z;
    float nearness = sprite->on_top ? ON_TOP_NEARNESS : 1 / max_f(depth, NEAREST_DEPTH);
    uint32_t bits;
    memcpy(&bits, &nearness, sizeof bits);
    return (uint64_t)bits << 32 | (uint32_t)index;
}

/* Shell's sort, with Ciura's gaps. */
static void sort_keys(uint64_t *keys, int count) {
    static const int GAPS[] = {701, 301, 132, 57, 23, 10, 4, 1, 0};
    for (const int *gap = GAPS; *gap; gap++)
        for (int i = *gap; i < count; i++) {
            uint64_t key = keys[i];
            int at = i;
            for (; at >= *gap && keys[at - *gap] > key; at -= *gap) keys[at] = keys[at - *gap];
            keys[at] = key;
        }
}

void layout_sprites(Layout *layout, const Overlay *overlay, const View *view) {
    for (int i = 0; i < overlay->sprite_count; i++) layout->order[i] = order_key(&overlay->sprites[i], i, view);
    sort_keys(layout->order, overlay->sprite_count);
    layout->blot_count = 0;
    for (int i = 0; i < overlay->sprite_count; i++)
        if (place_blot(&layout->blots[layout->blot_count], &overlay->sprites[(uint32_t)layout->order[i]], view))
            layout->blot_count++;
}

static bool place_drag(Drag *drag, const Smear *smear, const View *view) {
    Vec3 at = affine_apply(view->to_screen, smear->centre), step = mat3_apply(view->to_screen.linear, smear->travel);
    if (!(at.z > smear->radius + NEAREST_DEPTH)) return false;
    float x = at.x / at.z, y = at.y / at.z, pixel = view->pixel_angle * at.z;
    Vec3 travel = vec3_within(vec3((step.x - x * step.z) / at.z, (step.y - y * step.z) / at.z, 0),
                              LONGEST_DRAG * (float)min_i(view->width, view->height));
    float reach = smear->radius / pixel + vec3_length(travel) / 2 + 1;
    *drag = (Drag){
        {x - reach, y - reach, x + reach, y + reach}, {x, y, at.z, smear->radius}, {travel.x, travel.y, pixel, 0}};
    return vec3_length(travel) > SHORTEST_DRAG && bounds_cut(&drag->bounds, view);
}

void layout_smears(Layout *layout, const Overlay *overlay, const View *view) {
    layout->drag_count = 0;
    for (int i = 0; i < overlay->smear_count; i++)
        if (place_drag(&layout->drags[layout->drag_count], &overlay->smears[i], view)) layout->drag_count++;
}
