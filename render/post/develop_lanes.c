#include "post/develop.h"

#include "colour.h"
#include "post/blur.h"
#include "post/film.h"
#include "post/tone_table.h"
#include "shade/prop.h"

/* An 8-bit pass shows this thickness as white, and depths from half to twice the camera's distance as white to black.
 */
static const float WHITE_THICKNESS = 0.6f;
static const float SHADOW_GAMMA = 0.4f; /* about what the tone map does to a mid-tone floor */

/* Both premultiplied. */
typedef struct {
    V3 linear, shown;
    Vf linear_alpha, shown_alpha;
} Pixels;

LANES_INLINE V3 v3_power(V3 a, float power) {
    return v3(vf_exp2(power * vf_log2(a.x)), vf_exp2(power * vf_log2(a.y)), vf_exp2(power * vf_log2(a.z)));
}

/* A filter as the colour and alpha that give the same over white. */
LANES_INLINE V4 filter_as_paint(V3 filter) {
    Vf clear = vf_min(vf_min(filter.x, filter.y), filter.z);
    return v4_of(v3_sub(filter, v3_all(clear)), 1.0f - clear);
}

/* What the candy leaves of a white floor. A caustic cannot make white brighter, so it keeps only its hue. */
static V3 floor_filter(const Develop *develop, Vf x, Vf y) {
    const Affine *rays = &develop->view.from_screen;
    V3 direction = v3_rotate(&rays->linear, v3(x, y, vf(1)));
    V3 on_floor = v3_mad(v3_splat(rays->origin), direction, rays->origin.y / vf_max(-direction.y, vf(1e-4f)));
    V3 light = floor_light(develop->shading, on_floor);
    return v3_scale(light, 1.0f / vf_max(v3_largest(light), vf(1)));
}

static Pixels cut_out(const Develop *develop, V3 colour, Vf coverage, Vf x, Vf y) {
    V3 filter = floor_filter(develop, x, y);
    V4 linear = filter_as_paint(filter), shown = filter_as_paint(v3_min(v3_power(filter, SHADOW_GAMMA), v3_all(vf(1))));
    V3 candy = v3_scale(tone_map(v3_scale(colour, 1.0f / vf_max(coverage, vf(1e-4f)))), coverage);
    Vf open = vf_saturate(1.0f - coverage);
    Pixels p = {v3_mad(colour, v3_of(linear), open), v3_mad(candy, v3_of(shown), open), 1.0f - open + linear.w * open,
                1.0f - open + shown.w * open};
    if (develop->def->background == BACKGROUND_TRANSPARENT) return p;
    Vec3 behind = colour_unpack(develop->def->background_colour);
    return (Pixels){v3_mad(colour, v3_mul(v3_splat(colour_to_linear(behind)), filter), open),
                    v3_mad(p.shown, v3_splat(behind), 1.0f - p.shown_alpha), vf(1), vf(1)};
}

static Pixels show_pass(const Develop *develop, V3 value, Vf coverage) {
    Pass pass = develop->def->pass;
    if (pass == PASS_CANDY) value = v3_all(vf_select(value.x >= 0.5f, vf(1), vf(0)));
    if (pass == PASS_DEPTH) value = v3_scale(value, 1.0f / vf_max(coverage, vf(1e-4f)));
    V3 shown = value;
    if (pass == PASS_THICKNESS) shown = v3_scale(value, vf(1 / WHITE_THICKNESS));
    if (pass == PASS_NORMAL) shown = v3_scale(v3_add(value, v3_all(coverage)), vf(0.5f));
    if (pass == PASS_DEPTH)
        shown = v3_all(coverage * vf_saturate((develop->view.distance / vf_max(value.x, vf(1e-4f)) - 0.5f) / 1.5f));
    return (Pixels){value, shown, vf(1), vf(1)};
}

LANES_INLINE Vu to_byte(Vf value, Vf offset) { return (Vu)vi_from(vf_saturate(value) * 255.0f + offset); }

LANES_INLINE Vu to_rgba(V3 shown, Vu alpha, Vf offset) {
    return to_byte(shown.x, offset) | to_byte(shown.y, offset) << 8 | to_byte(shown.z, offset) << 16 | alpha << 24;
}

LANES_INLINE void store_pixels(const Develop *develop, const Pixels *p, int x, int y, Vf offset) {
    size_t at = 4 * ((size_t)y * develop->canvas->width + x), count = (size_t)min_i(LANES, develop->canvas->width - x);
    if (develop->out.linear) {
        Row rows[LANES];
        v4_store_rows(rows, v4_of(p->linear, p->linear_alpha));
        memcpy(develop->out.linear + at, rows, sizeof *rows * count);
    }
    if (!develop->out.rgba) return;
    V3 straight = p->shown;
    Vu alpha = to_byte(p->shown_alpha, vf(0.5f));
    if (develop->def->background == BACKGROUND_TRANSPARENT)
        straight = v3_scale(straight, vf_select((Vi)alpha > 0, 1.0f / vf_max(p->shown_alpha, vf(1e-4f)), vf(0)));
    Vu packed = to_rgba(straight, alpha, offset);
    if (count == LANES)
        memcpy(develop->out.rgba + at, &packed, sizeof packed);
    else
        memcpy(develop->out.rgba + at, &packed, 4 * count);
}

LANES_INLINE Vf vignette_at(const Canvas *canvas, Vf column, Vf row) {
    const float half_width = (float)canvas->width / 2, half_height = (float)canvas->height / 2;
    return vignette((vf_square(column - half_width) + vf_square(row - half_height)) *
                    (1 / (square_f(half_width) + square_f(half_height))));
}

/* Of a pass or a cut-out. */
static void develop_bare_row(const Develop *develop, int y) {
    const Canvas *canvas = develop->canvas;
    for (int x = 0; x < canvas->width; x += LANES) {
        size_t at = canvas_index(canvas, x, y);
        Vf column = vf_from(vi_iota() + x) + 0.5f, row = vf((float)y + 0.5f), fourth = vf_load(canvas->planes[3] + at);
        V3 colour = load_colour(canvas->planes, at);
        Pixels p = develop->def->pass != PASS_BEAUTY ? show_pass(develop, colour, fourth)
                                                     : cut_out(develop, colour, fourth, column, row);
        store_pixels(develop, &p, x, y, vf(0.5f));
    }
}

static void light_row(const Develop *develop, DevelopWork *work, float *const *light, int y) {
    const Canvas canvas = *develop->canvas;
    if (develop->blur) blur_columns(develop, work, y);
    for (int x = 0; x < canvas.width; x += LANES)
        store_colour(light, (size_t)x,
                     develop->blur ? blur_along_row(develop, work, x)
                                   : load_colour(canvas.planes, canvas_index(&canvas, x, y)));
    if (!develop->overlay) return;
    LANES_NAME(overlay_light_row)(develop->layout, &work->shortlist, develop->canvas, light, y);
    if (develop->overlay->bloom > 0)
        LANES_NAME(bloom_add)(develop->bloom, develop->overlay->bloom, light, canvas.width, y);
}

/* The tone map is one long chain of steps. In short loops, the processor works on many pixels' chains at once. */
static void tone_row(const Develop *develop, float *const *light, float *const *shown, int y) {
    const Canvas canvas = *develop->canvas;
    for (int x = 0; x < canvas.width; x += LANES) {
        Vf dimming = vignette_at(&canvas, vf_from(vi_iota() + x) + 0.5f, vf((float)y + 0.5f));
        store_colour(shown, (size_t)x, tone_inset(v3_scale(load_colour(light, (size_t)x), dimming)));
    }
    for (int k = 0; k < 3; k++) {
        float *first = shown[k], *end = first + canvas.width;
        if (develop->def->hasty) {
            for (float *at = first; at < end; at += LANES) vf_store(at, tone_table_curve(develop->tones, vf_load(at)));
        } else {
            for (float *at = first; at < end; at += LANES) vf_store(at, tone_stops(vf_load(at)));
            for (float *at = first; at < end; at += LANES) vf_store(at, tone_of_stops(vf_load(at)));
        }
    }
    for (int x = 0; x < canvas.width; x += LANES)
        store_colour(shown, (size_t)x, tone_grade(load_colour(shown, (size_t)x)));
}

static void grain_row(const Develop *develop, float *const *shown, int y) {
    const Overlay *overlay = develop->overlay;
    float pixel = 1 / (float)min_i(develop->canvas->width, develop->canvas->height);
    for (int x = 0; x < develop->canvas->width; x += LANES) {
        Vf column = vf_from(vi_iota() + x) + 0.5f, row = vf((float)y + 0.5f);
        store_colour(shown, (size_t)x,
                     with_grain(load_colour(shown, (size_t)x), column * pixel, row * pixel, overlay->grain,
                                (float)overlay->grain_pattern));
    }
}

/* Grain and stamps come after the tone map, so the linear picture has neither. */
static void develop_full_row(const Develop *develop, DevelopWork *work, int y) {
    float *const light[3] = {work->layers[0], work->layers[1], work->layers[2]};
    float *const shown[3] = {work->row[0], work->row[1], work->row[2]};
    light_row(develop, work, light, y);
    tone_row(develop, light, shown, y);
    if (develop->overlay && develop->overlay->grain > 0) grain_row(develop, shown, y);
    if (develop->overlay) LANES_NAME(overlay_stamp_row)(develop->layout, &work->shortlist, shown, y);
    for (int x = 0; x < develop->canvas->width; x += LANES) {
        Pixels p = {load_colour(light, (size_t)x), load_colour(shown, (size_t)x), vf(1), vf(1)};
        store_pixels(develop, &p, x, y, 0.999f * dither(vf_from(vi_iota() + x) + 0.5f, vf((float)y + 0.5f)));
    }
}

void LANES_NAME(develop_tabulate)(Develop *develop) {
    for (int i = 0; i < TONE_TABLE_SIZE; i += LANES)
        vf_store(develop->tones + i, tone_curve(tone_table_light(vi_iota() + i)));
}

void LANES_NAME(develop_rows)(const Develop *develop, DevelopWork *work, int top, int bottom) {
    if (develop->overlay) LANES_NAME(overlay_shortlist)(develop->layout, top, bottom, &work->shortlist);
    for (int y = top; y < bottom; y++) {
        if (render_shows_set(develop->def))
            develop_full_row(develop, work, y);
        else
            develop_bare_row(develop, y);
    }
}
