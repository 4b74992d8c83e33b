/* The big lettering of each beat after the title. */
#include "sumo/show/lettering.h"
#include "text.h"

static const float CLEARING = 0.15f, ROUND_BANNER_SECONDS = 1.25f; /* seconds */
static const float LETTERBOX = 0.095f;

/* A dark band across the picture, ruled in a colour, that opens from its middle line. */
static void draw_band(const Picture *picture, float y, float height, float open, Vec3 colour) {
    const float rule = 0.004f;
    float width = picture->right - picture->left + 0.1f;
    overlay_add_stamp(picture->overlay, with_opacity(stamp_box(0.5f, y, width, height * open, INK), 0.74f));
    for (int side = -1; side <= 1; side += 2)
        overlay_add_stamp(picture->overlay,
                          stamp_box(0.5f, y + (float)side * height * open / 2, width * open, rule, colour));
}

static Stamp headline(const char *text, float y, float height, Vec3 lower_colour) {
    Stamp stamp = caption(text, 0.5f, y, height, PAPER);
    stamp.lower_colour = lower_colour;
    stamp.slant = LEAN / 2;
    return stamp;
}

/* A name plate slides in from the entrant's own side. */
static void draw_entrant(const Picture *picture) {
    const float y = 0.87f, arrives = 0.3f, leaves = 2.3f;
    int w = picture->play->star;
    float seconds = picture->seconds - (float)picture->play->entrance.began * STEP_SECONDS, side = hud_side(w);
    float shown = ease_out(arrives, arrives + 0.4f, seconds) * smoothstep_f(leaves + 0.3f, leaves, seconds);
    float x =
        0.5f + side * (0.1f + min_f(picture->right - 1, 0.3f) + (picture->show->rules.calm ? 0 : 0.5f * (1 - shown)));
    Stamp board = plate(x, y, 0.56f, 0.14f, INK),
          stripe = plate(x - 0.016f, y + 0.074f, 0.56f, 0.008f, LIVERIES[w].colour);
    Stamp name = headline(LIVERIES[w].name, y - 0.017f, 0.072f, LIVERIES[w].light);
    name.x = x - side * 0.035f;
    overlay_add_stamp(picture->overlay, with_opacity(board, 0.82f * shown));
    overlay_add_stamp(picture->overlay, with_opacity(stripe, shown));
    draw_badge(picture, w, x + side * 0.265f, y, 0.17f, shown);
    letter(picture, with_opacity(name, shown));
    letter(picture,
           with_opacity(caption(w ? "FROM THE WEST" : "FROM THE EAST", name.x, y + 0.044f, 0.023f, GOLD), shown));
}

static void draw_round(const Picture *picture) {
    static const char *const NAMES[MOST_ROUNDS] = {"ROUND 1", "ROUND 2", "ROUND 3"};
    const float y = 0.8f;
    float left = smoothstep_f(ROUND_BANNER_SECONDS, ROUND_BANNER_SECONDS - CLEARING, picture->seconds);
    bool last = picture->play->round == MOST_ROUNDS - 1;
    Stamp name = headline(NAMES[picture->play->round], y - (last ? 0.022f : 0), 0.135f, GOLD);
    name.height *= picture->show->rules.calm ? 1 : left;
    draw_band(picture, y, last ? 0.25f : 0.2f, ease_out(0, BANNER_POP, picture->seconds) * left, GOLD);
    letter(picture, with_opacity(popped(picture, name, picture->seconds - BANNER_POP), left));
    if (!last) return;
    float shown = smoothstep_f(BANNER_POP, BANNER_POP + CLEARING, picture->seconds) * left * left;
    letter(picture, with_opacity(caption("THE DECIDER", 0.5f, y + 0.086f, 0.032f, PAPER), shown));
}

static void draw_replay(const Picture *picture) {
    const float dot = 0.022f;
    float depth = LETTERBOX + 0.4f * -picture->top, width = picture->right - picture->left + 0.1f;
    float x = picture->left + 0.05f, y = max_f(picture->top + depth, picture->free_top) + 0.055f;
    overlay_add_stamp(picture->overlay, stamp_box(0.5f, picture->top, width, 2 * depth, vec3_all(0)));
    overlay_add_stamp(picture->overlay, stamp_box(0.5f, picture->bottom, width, 2 * depth, vec3_all(0)));
    Stamp word = caption("REPLAY", x + 0.052f, y, 0.034f, PAPER),
          board = plate(x, y, word.width + 0.072f, 0.058f, ALARM);
    word.align = board.align = 0;
    word.slant = LEAN;
    board.lower_colour = vec3_scale(ALARM, 0.72f);
    overlay_add_stamp(picture->overlay, board);
    overlay_add_stamp(picture->overlay, word);
    float blink = picture->show->rules.calm ? 1 : 0.6f + 0.4f * cos_f(2 * PI * picture->seconds);
    overlay_add_stamp(picture->overlay, with_opacity(disc(x + 0.028f, y, dot, PAPER), blink));
}

static void draw_result(const Picture *picture) {
    const float y = 0.8f;
    RoundResult result = picture->play->result;
    bool draw = result.winner == NOBODY;
    char shout[STAMP_LETTERS], meaning[STAMP_LETTERS];
    Text shouted = text_over(shout, sizeof shout), meant = text_over(meaning, sizeof meaning);
    text_add(&shouted, "$s!", draw ? "DRAW" : MOVE_NAMES[result.move].name);
    text_add(&meant, "$s " FONT_DOT " $s$s", draw ? "NO WINNER" : MOVE_NAMES[result.move].meaning,
             draw ? "FOUGHT AGAIN" : "ROUND TO ", draw ? "" : LIVERIES[result.winner].name);
    Stamp name = popped(picture, brushed(shout, 0.488f, y - 0.032f, 0.112f), picture->seconds - BANNER_POP);
    name.turn = -0.035f;
    name.hidden = 1 - smoothstep_f(0, BANNER_POP + 0.12f, picture->seconds);
    draw_band(picture, y, 0.25f, ease_out(0, BANNER_POP, picture->seconds),
              draw ? MIST : LIVERIES[result.winner].colour);
    letter(picture, name);
    float shown = smoothstep_f(BANNER_POP + 0.15f, BANNER_POP + 0.4f, picture->seconds);
    letter(picture, with_opacity(caption(meaning, 0.5f, y + 0.083f, 0.034f, PAPER), shown));
}

/* A column for each round: its move, ruled in its winner's colour. */
static void draw_moves(const Picture *picture, float y) {
    const float pitch = 0.29f;
    const Match *match = &picture->play->match;
    for (int round = 0; round < match->round; round++) {
        const RoundResult *result = &match->results[round];
        float due = lerp_f(WINNER_CARD, WINNER_CARD_DONE, (float)(round + 1) / (MOST_ROUNDS + 1));
        float x = 0.5f + pitch * ((float)round - (float)(match->round - 1) / 2),
              shown = ease_out(due, due + 0.3f, picture->seconds);
        Stamp chip = plate(x, y, (pitch - 0.02f) * shown, 0.05f, LIVERIES[result->winner].light);
        chip.lower_colour = LIVERIES[result->winner].colour;
        overlay_add_stamp(picture->overlay, chip);
        overlay_add_stamp(picture->overlay,
                          with_opacity(caption(MOVE_NAMES[result->move].name, x, y, 0.029f, INK), shown * shown));
    }
}

static void draw_winner(const Picture *picture) {
    const float y = 0.78f;
    const Match *match = &picture->play->match;
    int w = match->winner;
    float seconds = picture->seconds - WINNER_CARD;
    char name[STAMP_LETTERS], score[STAMP_LETTERS];
    Text named = text_over(name, sizeof name), scored = text_over(score, sizeof score);
    text_add(&named, "$s WINS", LIVERIES[w].name);
    text_add(&scored, "$n - $n", (double)match->wins[w], (double)match->wins[1 - w]);
    draw_band(picture, y, 0.27f, ease_out(-BANNER_POP, 0, seconds), LIVERIES[w].colour);
    letter(picture, popped(picture, headline(name, y - 0.06f, 0.108f, LIVERIES[w].colour), seconds));
    letter(picture, popped(picture, caption(score, 0.5f, y + 0.032f, 0.044f, GOLD), seconds - BANNER_POP));
    draw_moves(picture, y + 0.095f);
}

void banners_draw(const Picture *picture) {
    static void (*const DRAW[BEAT_COUNT])(const Picture *) = {[BEAT_ENTRANCE] = draw_entrant,
                                                              [BEAT_READY] = draw_round,
                                                              [BEAT_REPLAY] = draw_replay,
                                                              [BEAT_RESULT] = draw_result,
                                                              [BEAT_WINNER] = draw_winner};
    if (DRAW[picture->play->beat]) DRAW[picture->play->beat](picture);
}
