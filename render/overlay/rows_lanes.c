#include "overlay/rows.h"

#include "overlay/shade.h"
#include "post/planes.h"

/* Spans are whole groups of the widest lanes, so that every width paints the same pixels. */
typedef struct {
    int from, to;
} Columns;

LANES_INLINE Columns columns_of(float left, float right) {
    return (Columns){(int)left / MAX_LANES * MAX_LANES, pad_to_lanes((int)right)};
}

LANES_INLINE bool reaches(Vec4 bounds, int top, int bottom) {
    return bounds.y < (float)bottom && bounds.w > (float)top;
}
LANES_INLINE Vf centres(int x) { return vf_from(vi_iota() + x) + 0.5f; }

void LANES_NAME(overlay_shortlist)(const Layout *layout, int top, int bottom, Shortlist *list) {
    list->blot_count = list->print_count = 0;
    for (int i = 0; i < layout->blot_count; i++)
        if (reaches(layout->blots[i].bounds, top, bottom)) list->blots[list->blot_count++] = (uint16_t)i;
    for (int i = 0; i < layout->print_count; i++)
        if (reaches(layout->prints[i].bounds, top, bottom)) list->prints[list->print_count++] = (uint16_t)i;
}

/* A tap counts where it or the pixel itself moved. Those off the picture's sides are read, and then weigh nothing. */
static void drag_row(Drag drag, const Canvas *canvas, float *const *row, int y) {
    Columns span = columns_of(drag.bounds.x, drag.bounds.z);
    for (int x = span.from; x < span.to; x += LANES) {
        V3 own = load_colour(row, (size_t)x), sum = own;
        Vf moved =
            drag_share(drag, centres(x), vf((float)y + 0.5f), vf_load(canvas->planes[3] + canvas_index(canvas, x, y)));
        for (int tap = 0; tap < (int)DRAG_TAPS; tap++) {
            int tap_x = x + (int)floorf(drag.travel.x * drag_tap((float)tap) + 0.5f);
            int tap_y = clamp_i(y + (int)floorf(drag.travel.y * drag_tap((float)tap) + 0.5f), 1, canvas->height - 2);
            size_t at = canvas_index(canvas, 0, tap_y) + (size_t)tap_x;
            Vf column = centres(tap_x);
            Vf share =
                vf_max(moved, drag_share(drag, column, vf((float)tap_y + 0.5f), vf_load(canvas->planes[3] + at)));
            V3 mixed = v3_mad(sum, v3_sub(load_colour(canvas->planes, at), own), share * (1 / DRAG_TAPS));
            sum = v3_select((column > 0.0f) & (column < (float)canvas->width), mixed, sum);
        }
        store_colour(row, (size_t)x, sum);
    }
}

/* A slanting rod fills little of its bounds, and a ball not its corners. */
LANES_INLINE Columns blot_columns(const Blot *blot, float y) {
    float radius = max_f(blot->start.z, blot->start.z + blot->course.z), rise = blot->course.y, first = 0, last = 1;
    if (fabsf(rise) > 1) {
        first = saturate_f((y - radius - blot->start.y) / rise);
        last = saturate_f((y + radius - blot->start.y) / rise);
    }
    float beyond = max_f(fabsf(y - blot->start.y - rise / 2) - fabsf(rise) / 2, 0);
    float half = sqrtf(max_f(square_f(radius) - square_f(beyond), 0));
    float a = blot->start.x + first * blot->course.x, b = blot->start.x + last * blot->course.x;
    return columns_of(clamp_f(min_f(a, b) - half, blot->bounds.x, blot->bounds.z),
                      clamp_f(max_f(a, b) + half + 1, blot->bounds.x, blot->bounds.z));
}

static void blot_row(Blot blot, const float *nearness, float *const *row, float y) {
    Columns span = blot_columns(&blot, y);
    float *const planes[3] = {row[0], row[1], row[2]};
    for (int x = span.from; x < span.to; x += LANES) {
        Vf share = blot_share(blot, centres(x), vf(y), vf_load(nearness + x));
        V3 behind = v3_scale(load_colour(planes, (size_t)x), 1.0f - share * blot.light.w);
        store_colour(planes, (size_t)x, v3_mad(behind, v3_uniform(blot.light), share));
    }
}

void LANES_NAME(overlay_light_row)(const Layout *layout, const Shortlist *list, const Canvas *canvas, float *const *row,
                                   int y) {
    for (int i = 0; i < layout->drag_count; i++)
        if (reaches(layout->drags[i].bounds, y, y + 1)) drag_row(layout->drags[i], canvas, row, y);
    for (int i = 0; i < list->blot_count; i++) {
        const Blot *blot = &layout->blots[list->blots[i]];
        if (reaches(blot->bounds, y, y + 1))
            blot_row(*blot, canvas->planes[3] + canvas_index(canvas, 0, y), row, (float)y + 0.5f);
    }
}

/* It stays short of the cell's last texels, whose neighbours may not have been drawn. */
LANES_INLINE Vf sample_atlas(const Atlas *atlas, Vec4 cell, Vf u, Vf v) {
    Vf x = vf_clamp(u, cell.x, cell.z - 0.01f), y = vf_clamp(v, cell.y, cell.w - 0.01f);
    Vi left = vi_from(x), top = vi_from(y), at = top * ATLAS_WIDTH + left;
    V4 upper = v4_gather_at(atlas->texels, sizeof(float), at);
    V4 lower = v4_gather_at(atlas->texels + ATLAS_WIDTH, sizeof(float), at);
    Vf across = x - vf_from(left);
    return vf_lerp(vf_lerp(upper.x, upper.y, across), vf_lerp(lower.x, lower.y, across), y - vf_from(top));
}

static void print_row(Print print, const Atlas *atlas, float *const *row, Vf y) {
    Columns span = columns_of(print.bounds.x, print.bounds.z);
    for (int x = span.from; x < span.to; x += LANES) {
        Vf column = centres(x), u = print_coordinate(print.to_u, column, y),
           v = print_coordinate(print.to_v, column, y);
        Vf away =
            print.to_v.w > 0 ? letter_distance(sample_atlas(atlas, print.shape, u, v)) : box_distance(print, u, v);
        V4 paint = print_paint(print, column, y, v, away);
        store_colour(row, (size_t)x, v3_lerp(load_colour(row, (size_t)x), v3_of(paint), paint.w));
    }
}

void LANES_NAME(overlay_stamp_row)(const Layout *layout, const Shortlist *list, float *const *row, int y) {
    for (int i = 0; i < list->print_count; i++) {
        const Print *print = &layout->prints[list->prints[i]];
        if (reaches(print->bounds, y, y + 1)) print_row(*print, &layout->atlas, row, vf((float)y + 0.5f));
    }
}
