/* What hides a cut: the title card for the first, and a sweep of bars for the rest. */
#include "sumo/show/lettering.h"

static const float TITLE_TILT = -0.1f, TITLE_OPENING = 0.4f; /* radians; seconds */
static const float BAR_SLANT = 0.35f, BAR_LEAD = 0.16f;
static const Vec3 PURPLE = {0.3f, 0.1f, 0.55f};

/* Moves a stamp to a point of the tilted card, from the picture's middle. */
static Stamp on_card(Stamp stamp, float x, float y) {
    stamp.x = 0.5f + x * cos_f(TITLE_TILT) - y * sin_f(TITLE_TILT);
    stamp.y = 0.5f + x * sin_f(TITLE_TILT) + y * cos_f(TITLE_TILT);
    stamp.turn += TITLE_TILT;
    return stamp;
}

/* Claude's half lies above the seam and ChatGPT's below. Each is `apart` from it. */
static void draw_half(const Picture *picture, int w, float seconds, float apart, float opacity) {
    const Livery *livery = &LIVERIES[w];
    float side = hud_side(w), wide = picture->right - picture->left + 0.6f, tall = picture->bottom - 0.5f + 0.1f * wide;
    float drift = picture->show->rules.calm ? 0 : side * (0.03f * (1 - seconds) + 0.45f * apart);
    Stamp panel = stamp_box(0, 0, wide, tall, vec3_lerp(livery->deep, livery->colour, w ? 0.45f : 0.9f));
    *(w ? &panel.lower_colour : &panel.colour) = vec3_scale(livery->deep, w ? 0.25f : 0.8f);
    overlay_add_stamp(picture->overlay, with_opacity(on_card(panel, 0, side * (apart + tall / 2)), opacity));
    Stamp ghost =
        on_card(disc(0, 0, 0.62f, livery->light), -side * (0.2f + 0.3f * picture->right), side * (apart + 0.35f));
    ghost.turn = side * 0.25f * seconds;
    draw_emblem(picture, w, with_opacity(ghost, 0.13f * opacity));
    overlay_add_stamp(picture->overlay,
                      with_opacity(on_card(stamp_box(0, 0, wide, 0.008f, PAPER), 0, side * (apart + 0.003f)), opacity));
    Stamp name = caption(livery->name, 0, 0, 0.17f, PAPER),
          badge = on_card(name, drift + side * (name.width / 2 + 0.015f), side * (apart + 0.23f));
    name.lower_colour = livery->light;
    name.slant = LEAN;
    name.shine = 0.9f, name.shine_at = lerp_f(-0.4f, 1.4f, smoothstep_f(0.55f, 1.15f, seconds));
    letter(picture, with_opacity(on_card(name, drift - side * 0.105f, side * (apart + 0.23f)), opacity));
    draw_badge(picture, w, badge.x, badge.y, 0.185f, opacity);
}

/* `shut` runs from 0 to 1 as the halves close. */
static void draw_title(const Picture *picture, float seconds, float shut) {
    bool calm = picture->show->rules.calm;
    float since = seconds - TITLE_SLAM, reach = picture->bottom - 0.5f + 0.07f * (picture->right - picture->left);
    for (int w = 0; w < WRESTLERS; w++) draw_half(picture, w, seconds, calm ? 0 : reach * (1 - shut), calm ? shut : 1);
    Stamp seal = with_opacity(popped(picture, disc(0.5f, 0.5f, 0.25f, INK), since), smoothstep_f(0.88f, 1, shut)),
          rim = seal;
    seal.shine = 0;
    rim.colour = PAPER, rim.lower_colour = GOLD, rim.stroke = 0.008f;
    overlay_add_stamp(picture->overlay, seal);
    overlay_add_stamp(picture->overlay, rim);
    letter(picture,
           with_opacity(popped(picture, on_card(brushed("VS", 0, 0, 0.115f), -0.012f, 0), since), seal.opacity));
    if (!calm && since >= 0) cover_picture(picture, PAPER, 0.5f * (1 - ease_out(0, 0.3f, since)));
}

/* `along` runs from -1 to 1, and at 0 all is hidden. */
static void draw_bars(const Picture *picture, float along) {
    const Vec3 colours[] = {LIVERIES[0].colour, LIVERIES[1].colour, PURPLE};
    float tall = picture->bottom - picture->top + 0.1f, wide = picture->right - picture->left + BAR_SLANT * tall + 0.3f;
    float x = 0.5f + along * (wide + 2 * BAR_LEAD - 0.15f);
    for (int i = 0; i < 3; i++) {
        bool middle = i == 2;
        Stamp bar = stamp_box(x + (middle ? 0 : hud_side(i) * (wide + BAR_LEAD - 0.01f) / 2), 0.5f,
                              middle ? wide : BAR_LEAD, tall, colours[i]);
        bar.slant = BAR_SLANT;
        bar.lower_colour = vec3_scale(colours[i], middle ? 0.3f : 0.75f);
        overlay_add_stamp(picture->overlay, bar);
    }
    letter(picture, on_card(brushed("SUMO", 0, 0, 0.17f), (x - 0.5f), -0.05f - (x - 0.5f) * TITLE_TILT));
    letter(picture, on_card(caption("SHOWDOWN", 0, 0, 0.075f, PAPER), (x - 0.5f), 0.11f - (x - 0.5f) * TITLE_TILT));
}

void wipe_draw(const Picture *picture) {
    const Play *play = picture->play;
    float seconds = picture->seconds;
    if (play->beat == BEAT_TITLE) {
        draw_title(picture, seconds, lerp_f(0.76f, 1, square_f(saturate_f(seconds / TITLE_SLAM))));
    } else if (play->wiped_from == BEAT_TITLE && seconds < TITLE_OPENING) {
        draw_title(picture, TITLE_SECONDS + seconds, 1 - square_f(seconds / TITLE_OPENING));
    } else if (play->leaving || (play->wiped_from != BEAT_COUNT && seconds < WIPE_SECONDS)) {
        float along = play->leaving ? picture->leaving - 1 : seconds / WIPE_SECONDS;
        if (picture->show->rules.calm)
            cover_picture(picture, INK, 1 - fabsf(along));
        else
            draw_bars(picture, along * (0.25f + 0.75f * fabsf(along)));
    }
}
