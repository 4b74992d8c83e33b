/* Stamps, from the picture's square to its pixels. A stamp's own axes are in pixels from its middle, with y down. */
#include "overlay/layout.h"

static const float SHARP_EDGE = 0.7f; /* pixels; half width */
static const float SHORTEST = 1e-3f;  /* pixels */
static const float ALL_WRITTEN = 1e3f;

typedef struct {
    Affine to_picture; /* in x and y */
    float width, height;
    Print print; /* what all its letters share */
} Placed;

static Vec4 row_of(Affine a, int axis, float w) {
    return (Vec4){vec3_axis(a.linear.x, axis), vec3_axis(a.linear.y, axis), vec3_axis(a.origin, axis), w};
}

static Affine stretch_and_shift(float scale_x, float scale_y, float x, float y) {
    return (Affine){{{scale_x, 0, 0}, {0, scale_y, 0}, {0, 0, 1}}, {x, y, 0}};
}

static Placed place(const Stamp *stamp, const View *view) {
    float square = (float)min_i(view->width, view->height), s = sin_f(stamp->turn), c = cos_f(stamp->turn);
    float width = max_f(stamp->width * square, SHORTEST), height = max_f(stamp->height * square, SHORTEST);
    Affine turned = {
        {{c, s, 0}, {-s - c * stamp->slant, c - s * stamp->slant, 0}, {0, 0, 1}},
        {(float)view->width / 2 + (stamp->x - 0.5f) * square, (float)view->height / 2 + (stamp->y - 0.5f) * square, 0}};
    Affine to_picture = affine_mul(turned, stretch_and_shift(1, 1, (0.5f - stamp->align) * width, 0));
    Affine to_along = affine_mul(stretch_and_shift(1 / width, 1, 0.5f, 0), affine_inverse(to_picture));
    /* The pen starts a height before the stamp and ends as far after it. */
    float written = stamp->hidden > 0 ? lerp_f(1 + height / width, -height / width / 4, stamp->hidden) : ALL_WRITTEN;
    return (Placed){to_picture, width, height,
                    (Print){.to_along = row_of(to_along, 0, width / height),
                            .edge = {stamp->grow * square, max_f(stamp->soft * square, SHARP_EDGE),
                                     stamp->stroke * square, written},
                            .colour = vec4_of(stamp->colour, saturate_f(stamp->opacity)),
                            .lower_colour = vec4_of(stamp->lower_colour, 0),
                            .shine = {stamp->shine, stamp->shine_at, 0, 0}}};
}

/* `area` is what it may paint, in its own u and v. */
static void add_print(Layout *layout, Print print, Affine to_picture, Vec4 area, const View *view) {
    Box box = box_empty();
    for (int corner = 0; corner < 4; corner++)
        box = box_with(box,
                       affine_apply(to_picture, vec3(corner & 1 ? area.z : area.x, corner & 2 ? area.w : area.y, 0)));
    Affine from_picture = affine_inverse(to_picture);
    print.to_u = row_of(from_picture, 0, print.to_u.w);
    print.to_v = row_of(from_picture, 1, print.to_v.w);
    print.bounds = (Vec4){box.low.x, box.low.y, box.high.x, box.high.y};
    if (layout->print_count < MAX_PRINTS && bounds_cut(&print.bounds, view))
        layout->prints[layout->print_count++] = print;
}

static void add_box(Layout *layout, const Stamp *stamp, const View *view) {
    Placed placed = place(stamp, view);
    Print print = placed.print;
    /* An oval is a stretched circle, so its edge is softer at the ends. */
    float stretch = stamp->oval ? placed.width / placed.height : 1;
    float x = placed.width / stretch / 2, y = placed.height / 2, reach = max_f(print.edge.x, 0) + print.edge.y;
    float corner = stamp->oval ? y : stamp->corner * placed.height / stamp->height;
    print.shape = (Vec4){x, y, clamp_f(corner, 0, min_f(x, y)), 0};
    print.to_u.w = 1;
    print.shine.z = 1 / placed.height, print.shine.w = 0.5f;
    add_print(layout, print, affine_mul(placed.to_picture, stretch_and_shift(stretch, 1, 0, 0)),
              (Vec4){-x - reach, -y - reach, x + reach, y + reach}, view);
}

/* `pen` is where the letter starts, and `scale_x` the pixels across a texel. */
static void add_letter(Layout *layout, const Placed *placed, const Cell *cell, float pen, float scale_x,
                       const View *view) {
    Print print = placed->print;
    float scale_y = placed->height / ATLAS_SCALE;
    Affine from_atlas = stretch_and_shift(scale_x, scale_y, pen - cell->origin_x * scale_x,
                                          placed->height / 2 - cell->origin_y * scale_y);
    print.shape = (Vec4){(float)cell->left, (float)cell->top, (float)(cell->left + cell->width - 1),
                         (float)(cell->top + cell->height - 1)};
    print.to_u.w = sqrtf(scale_x * scale_y), print.to_v.w = 1;
    print.shine.z = 1 / ATLAS_SCALE, print.shine.w = 1 - cell->origin_y / ATLAS_SCALE;
    add_print(layout, print, affine_mul(placed->to_picture, from_atlas), print.shape, view);
}

static void add_text(Layout *layout, const Stamp *stamp, const View *view) {
    Placed placed = place(stamp, view);
    float scale = placed.width / max_f(font_width(stamp->face, stamp->text, stamp->spacing), SHORTEST);
    float pen = -placed.width / 2;
    for (const char *at = stamp->text; *at; at++) {
        const Glyph *glyph = font_glyph(stamp->face, *at);
        if (glyph->point_count)
            add_letter(layout, &placed, atlas_cell(&layout->atlas, glyph), pen, scale / ATLAS_SCALE, view);
        pen += scale * font_advance(stamp->face, at, stamp->spacing);
    }
}

void layout_stamps(Layout *layout, const Overlay *overlay, const View *view) {
    layout->print_count = 0;
    for (const Stamp *stamp = overlay->stamps; stamp < overlay->stamps + overlay->stamp_count; stamp++)
        (stamp->text[0] ? add_text : add_box)(layout, stamp, view);
}
