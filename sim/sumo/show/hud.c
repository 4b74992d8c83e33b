/* The bars, dots and clock across the top, and the name tags. */
#include "sumo/show/lettering.h"

static const float MARGIN = 0.022f, WIDEST = 0.86f; /* from the picture's edge; from its middle */
static const float BADGE = 0.088f, CLOCK_HALF_WIDTH = 0.088f;
/* Each row's middle, below the HUD's top, and its height. */
static const float NAME_Y = 0.016f, NAME_HEIGHT = 0.033f, BAR_Y = 0.059f, BAR_HEIGHT = 0.03f;
static const float STAMINA_Y = 0.087f, STAMINA_HEIGHT = 0.009f, DOT_Y = 0.111f, DOT = 0.021f, HUD_HEIGHT = 0.125f;
static const float BAR_LEAN = 0.5f, BAR_RIM = 0.004f, BAR_SHAKE = 0.006f, LOW_BALANCE = 0.25f;
static const float TAG_HEIGHT = 0.02f, TAG_PADDING = 0.012f, TAG_FADE = 0.2f;
static const float DOT_FILLS = BANNER_POP + 0.4f; /* seconds into the result */

static float hud_top(const Picture *picture) { return picture->free_top + MARGIN; }

/* A bar that starts at its outer end and runs towards the clock. */
static Stamp bar(int wrestler, float outer, float y, float length, float height, Vec3 colour) {
    Stamp stamp = stamp_box(outer, y, length, height, colour);
    stamp.align = (float)wrestler;
    stamp.slant = hud_side(wrestler) * BAR_LEAN;
    return stamp;
}

static void draw_track(const Picture *picture, Stamp track) {
    track.grow = BAR_RIM;
    overlay_add_stamp(picture->overlay, with_opacity(track, 0.85f));
    track.colour = track.lower_colour = MIST;
    track.stroke = BAR_RIM / 3;
    overlay_add_stamp(picture->overlay, with_opacity(track, 0.35f));
}

static void draw_balance(const Picture *picture, int w, float outer, float length) {
    const Gauge *gauge = &picture->play->gauges[w];
    bool calm = picture->show->rules.calm;
    float y = hud_top(picture) + BAR_Y + (calm ? 0 : BAR_SHAKE * gauge->jolt * sin_f(75 * picture->seconds));
    float pulse = gauge->level < LOW_BALANCE && !calm ? 0.2f + 0.2f * sin_f(14 * picture->seconds) : 0;
    float flash = max_f((calm ? 0.3f : 0.8f) * gauge->jolt, pulse);
    Stamp fill = bar(w, outer, y, length * gauge->level, BAR_HEIGHT, vec3_lerp(LIVERIES[w].colour, PAPER, flash));
    Stamp gloss = bar(w, outer, y, fill.width, BAR_HEIGHT, PAPER);
    fill.lower_colour = vec3_lerp(fill.colour, LIVERIES[w].deep, 0.25f);
    fill.colour = vec3_lerp(fill.colour, LIVERIES[w].light, 0.7f);
    gloss.stroke = BAR_RIM / 3;
    draw_track(picture, bar(w, outer, y, length, BAR_HEIGHT, INK));
    overlay_add_stamp(picture->overlay, bar(w, outer, y, length * gauge->trail, BAR_HEIGHT, ALARM));
    overlay_add_stamp(picture->overlay, fill);
    overlay_add_stamp(picture->overlay, with_opacity(gloss, 0.3f));
}

static void draw_stamina(const Picture *picture, int w, float outer, float length) {
    float y = hud_top(picture) + STAMINA_Y;
    draw_track(picture, bar(w, outer, y, length, STAMINA_HEIGHT, INK));
    overlay_add_stamp(picture->overlay,
                      bar(w, outer, y, length * picture->view->wrestlers[w].stamina, STAMINA_HEIGHT, GOLD));
}

/* The dot of the round on show fills during its result. */
static void draw_dots(const Picture *picture, int w, float outer) {
    const Play *play = picture->play;
    for (int i = 0; i < ROUNDS_TO_WIN; i++) {
        Stamp dot = disc(outer - hud_side(w) * DOT * (0.6f + 1.4f * (float)i), hud_top(picture) + DOT_Y, DOT, INK);
        overlay_add_stamp(picture->overlay, with_opacity(dot, 0.7f));
        dot.colour = LIVERIES[w].light, dot.lower_colour = LIVERIES[w].colour;
        dot.stroke = DOT / 9;
        overlay_add_stamp(picture->overlay, dot);
        dot.stroke = 0;
        if (play->result.winner == w && i == play->match.wins[w] - 1) {
            float since = play->beat == BEAT_RESULT ? picture->seconds - DOT_FILLS : -1;
            dot.grow = picture->show->rules.calm ? 0 : DOT * (1 - ease_out(0, 0.4f, since));
            dot.opacity = smoothstep_f(0, 0.15f, since);
        }
        if (i < play->match.wins[w]) overlay_add_stamp(picture->overlay, dot);
    }
}

static void draw_corner(const Picture *picture, int w) {
    float side = hud_side(w), top = hud_top(picture), reach = min_f(picture->right - 0.5f - MARGIN, WIDEST);
    float outer = 0.5f + side * (reach - BADGE - 0.018f), length = fabsf(outer - 0.5f) - CLOCK_HALF_WIDTH;
    Stamp name = caption(LIVERIES[w].name, outer, top + NAME_Y, NAME_HEIGHT, PAPER);
    name.align = (float)w;
    draw_badge(picture, w, 0.5f + side * (reach - BADGE / 2), top + BADGE / 2 + 0.004f, BADGE, 1);
    letter(picture, name);
    draw_balance(picture, w, outer, length);
    draw_stamina(picture, w, outer, 0.72f * length);
    draw_dots(picture, w, outer);
}

/* Each figure has its own place, so that the clock does not twitch as it runs. */
static void draw_timer(const Picture *picture, float y) {
    const float height = 0.046f, pitch = 0.029f, hurry = DRAW_SECONDS - 5;
    int tenths = (int)(picture->view->seconds * 10 + 0.01f);
    Vec3 colour = picture->view->seconds > hurry ? ALARM : PAPER;
    letter(picture, numbered_caption("", tenths / 100 % 10, 0.5f - 1.25f * pitch, y, height, colour));
    letter(picture, numbered_caption("", tenths / 10 % 10, 0.5f - 0.25f * pitch, y, height, colour));
    letter(picture, caption(".", 0.5f + 0.5f * pitch, y, height, colour));
    letter(picture, numbered_caption("", tenths % 10, 0.5f + 1.25f * pitch, y, height, colour));
}

static void draw_clock(const Picture *picture) {
    float top = hud_top(picture);
    letter(picture, numbered_caption("ROUND ", picture->play->round + 1, 0.5f, top + 0.011f, 0.022f, GOLD));
    draw_timer(picture, top + BAR_Y - 0.003f);
    letter(picture, numbered_caption("SEED ", picture->play->match.seed, 0.5f, top + 0.1f, 0.018f, MIST));
    if (picture->view->result.assisted) letter(picture, caption("ASSISTED", 0.5f, top + 0.13f, 0.02f, ALARM));
}

static void draw_tag(const Picture *picture, int w, Stamp name, float opacity) {
    Stamp pill = stamp_box(name.x, name.y, name.width + 2 * TAG_PADDING, TAG_HEIGHT + 1.2f * TAG_PADDING, INK);
    pill.corner = pill.height / 2;
    overlay_add_stamp(picture->overlay, with_opacity(pill, 0.7f * opacity));
    pill.colour = pill.lower_colour = LIVERIES[w].colour;
    pill.stroke = 0.002f;
    overlay_add_stamp(picture->overlay, with_opacity(pill, opacity));
    overlay_add_stamp(picture->overlay, with_opacity(name, opacity));
}

/* Tags that would overlap part sideways. They give way to a slow fall. */
static void draw_tags(const Picture *picture) {
    const Play *play = picture->play;
    float opacity = shows_fall(picture->show) ? smoothstep_f(TAG_FADE, 0, fall_seconds(play)) : 1;
    Stamp names[WRESTLERS];
    for (int w = 0; w < WRESTLERS; w++) {
        Vec3 crown = look_crown(picture->look, w);
        crown.y =
            max_f(crown.y, picture->look->wrestlers[w].bones[BONE_PELVIS].position.y + WAIST_HEIGHT); /* upside down */
        Vec3 at = camera_project(picture->camera, crown);
        if (!(at.z > 0.3f)) return;
        float y = max_f(at.y - TAG_HEIGHT, hud_top(picture) + HUD_HEIGHT + 1.5f * TAG_HEIGHT);
        names[w] = caption(LIVERIES[w].name, at.x, y, TAG_HEIGHT, PAPER);
    }
    float gap = names[1].x - names[0].x, room = (names[0].width + names[1].width) / 2 + 2.5f * TAG_PADDING;
    float level = smoothstep_f(3 * TAG_HEIGHT, 1.7f * TAG_HEIGHT, fabsf(names[1].y - names[0].y));
    float push = clamp_f(gap / TAG_PADDING, -1, 1) * max_f(room - fabsf(gap), 0) * level / 2;
    for (int w = 0; w < WRESTLERS; w++) {
        names[w].x += hud_side(w) * push;
        draw_tag(picture, w, names[w], opacity);
    }
}

/* It dims the hall's lights behind the lettering. */
static void draw_shade(const Picture *picture) {
    const float soft = 0.06f;
    Stamp shade = stamp_box(0.5f, picture->top, picture->right - picture->left + 4 * soft,
                            2 * (hud_top(picture) + HUD_HEIGHT + 0.01f - picture->top), INK);
    shade.soft = soft;
    overlay_add_stamp(picture->overlay, with_opacity(shade, 0.72f));
}

void hud_draw(const Picture *picture) {
    Beat beat = picture->play->beat;
    if (beat < BEAT_READY || beat == BEAT_REPLAY || beat == BEAT_WINNER) return;
    draw_shade(picture);
    if (!picture->show->rules.cinema && beat != BEAT_RESULT) draw_tags(picture);
    for (int w = 0; w < WRESTLERS; w++) draw_corner(picture, w);
    draw_clock(picture);
}
