#include "sumo/show/lettering.h"

#include "text.h"

const Livery LIVERIES[WRESTLERS] = {
    {"CLAUDE", {1, 0.72f, 0.48f}, {0.91f, 0.475f, 0.29f}, {0.52f, 0.16f, 0.07f}, {1.5f, 0.3f, 0.06f}},
    {"CHATGPT", {0.62f, 1, 0.86f}, {0.21f, 0.815f, 0.647f}, {0.02f, 0.2f, 0.19f}, {0.06f, 0.95f, 0.55f}},
};

static const float WIDEST_TEXT = 0.88f;
static const float SMALL_TEXT = 0.035f, TIGHT = 0.03f, LOOSE = 0.12f; /* smaller text is spaced more loosely */
static const float EDGE = 0.05f, SHADOW_DROP = 0.07f;                 /* in capital heights */
static const float POP_RISE = 0.16f, POP_DECAY = 8, POP_HERTZ = 3.4f, POP_SQUASH = 0.24f;
static const float SHINE_FROM = 0.2f, SHINE_TO = 0.75f; /* seconds */

static Stamp fitted(Stamp stamp, float x, float y) {
    float scale = min_f(WIDEST_TEXT / stamp.width, 1);
    stamp.width *= scale, stamp.height *= scale;
    stamp.x = x, stamp.y = y;
    return stamp;
}

Stamp caption(const char *text, float x, float y, float height, Vec3 colour) {
    return fitted(stamp_text(FACE_BLOCK, text, height, height < SMALL_TEXT ? LOOSE : TIGHT, colour), x, y);
}

Stamp brushed(const char *text, float x, float y, float height) {
    Stamp stamp = fitted(stamp_text(FACE_BRUSH, text, height, 0, PAPER), x, y);
    stamp.lower_colour = GOLD;
    stamp.grow = 0.012f * stamp.height;
    return stamp;
}

Stamp numbered_caption(const char *text, double number, float x, float y, float height, Vec3 colour) {
    char letters[STAMP_LETTERS];
    Text line = text_over(letters, sizeof letters);
    text_add(&line, "$s$n", text, number);
    return caption(letters, x, y, height, colour);
}

Stamp plate(float x, float y, float width, float height, Vec3 colour) {
    Stamp stamp = stamp_box(x, y, width, height, colour);
    stamp.slant = LEAN;
    return stamp;
}

Stamp disc(float x, float y, float diameter, Vec3 colour) {
    Stamp stamp = stamp_box(x, y, diameter, diameter, colour);
    stamp.oval = 1;
    return stamp;
}

void letter(const Picture *picture, Stamp text) {
    Stamp edge = text;
    edge.colour = edge.lower_colour = INK;
    edge.shine = 0;
    edge.grow += EDGE * text.height;
    edge.opacity *= text.opacity; /* or it would show through a fading face */
    Stamp shadow = with_opacity(edge, 0.55f);
    shadow.y += SHADOW_DROP * text.height;
    shadow.soft = EDGE * text.height;
    overlay_add_stamp(picture->overlay, shadow);
    overlay_add_stamp(picture->overlay, edge);
    overlay_add_stamp(picture->overlay, text);
}

Stamp popped(const Picture *picture, Stamp stamp, float seconds) {
    stamp.opacity *= smoothstep_f(-POP_RISE, -POP_RISE / 3, seconds);
    if (picture->show->rules.calm) return stamp;
    float size = smoothstep_f(-POP_RISE, 0, seconds), after = clamp_f(seconds, 0, 2);
    float swing = POP_SQUASH * exp_f(-POP_DECAY * after) * cos_f(2 * PI * POP_HERTZ * after);
    stamp.width *= size * (1 + swing / 2);
    stamp.height *= size * (1 - swing);
    stamp.shine_at = lerp_f(-0.3f, 1.3f, smoothstep_f(SHINE_FROM, SHINE_TO, seconds));
    stamp.shine = seconds > SHINE_FROM && seconds < SHINE_TO ? 0.9f : 0;
    return stamp;
}

/* `side` is -1 for the mark's mirror image. */
static void draw_mark(const Picture *picture, const Mark *mark, float side, Stamp stamp) {
    float radius = stamp.height / 2, x = side * (mark->x + mark->apart) * radius, y = -mark->y * radius;
    float edge = mark->kind == MARK_OVAL ? 0 : mark->stroke;
    stamp.x += x * cos_f(stamp.turn) - y * sin_f(stamp.turn);
    stamp.y += x * sin_f(stamp.turn) + y * cos_f(stamp.turn);
    stamp.turn -= side * mark->angle;
    stamp.width = 2 * radius * (mark->radius_x + edge);
    stamp.height = 2 * radius * (mark->radius_y + edge);
    stamp.stroke = mark->kind == MARK_RING ? 2 * radius * edge : 0;
    stamp.oval = mark->kind != MARK_LINE, stamp.corner = radius * edge;
    overlay_add_stamp(picture->overlay, stamp);
}

void draw_emblem(const Picture *picture, int wrestler, Stamp disc) {
    Mark marks[MAX_MARKS];
    for (int i = 0, count = look_emblem(wrestler, marks); i < count; i++) {
        draw_mark(picture, &marks[i], 1, disc);
        if (marks[i].apart > 0 || (marks[i].mirrored && marks[i].x > 1e-3f)) draw_mark(picture, &marks[i], -1, disc);
    }
}

void draw_badge(const Picture *picture, int wrestler, float x, float y, float diameter, float opacity) {
    const Livery *livery = &LIVERIES[wrestler];
    Stamp face = with_opacity(disc(x, y, 0.86f * diameter, vec3_lerp(livery->deep, livery->colour, 0.4f)), opacity);
    Stamp rim = with_opacity(disc(x, y, diameter, livery->light), opacity);
    face.lower_colour = vec3_scale(livery->deep, 0.6f);
    rim.lower_colour = livery->colour;
    overlay_add_stamp(picture->overlay, rim);
    overlay_add_stamp(picture->overlay, face);
    draw_emblem(picture, wrestler, with_opacity(disc(x, y, 0.66f * diameter, PAPER), opacity));
}

void cover_picture(const Picture *picture, Vec3 colour, float opacity) {
    const float overlap = 0.1f;
    Stamp sheet = stamp_box(0.5f, 0.5f, picture->right - picture->left + overlap,
                            picture->bottom - picture->top + overlap, colour);
    overlay_add_stamp(picture->overlay, with_opacity(sheet, opacity));
}
