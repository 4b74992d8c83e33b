#include "bear/rules.h"

static const char *const TOASTS[] = {
    [TOAST_HUNDRED] = "One hundred bears.", [TOAST_BITE] = "First bite.",        [TOAST_ENOUGH] = "That's enough bear.",
    [TOAST_FED_10] = "Ten bears fed.",      [TOAST_FED_25] = "Twenty-five fed.", [TOAST_GIANT] = "Giant bear.",
    [TOAST_SHOOK] = "Shook it off.",
};

/* Speeds in units per second that are heard at full strength. */
static const float LOUDEST_HIT = 4.5f, LOUDEST_LANDING = 2.5f, LOUDEST_WOBBLE = 0.6f;
static const float QUIETEST_WOBBLE = 0.01f;
enum { WOBBLE_CUE_STEPS = 8, HIT_CUES = 16 };

void news_toast(Bear *bear, Toast toast) {
    if (toast != TOAST_SHOOK && bear->play.toasts >> toast & 1) return;
    bear->play.toasts |= 1U << toast;
    bear->host->cue(bear->host->player, (Cue){.kind = CUE_TOAST, .text = TOASTS[toast]}, vec3_all(0));
}

static void tell_hits(const Bear *bear) {
    int told = 0;
    for (const Body *body = bear->bodies; body < bear->bodies + PILE_BODIES && told < HIT_CUES; body++) {
        if (body->hit.speed == 0) continue;
        CueKind kind = body->hit.surface == SURFACE_SOFT ? CUE_SOFT_HIT : CUE_HARD_HIT;
        bear_cue(bear, kind, body->hit.speed / LOUDEST_HIT, 0, body->now.position);
        told++;
    }
}

static void tell_wobble(Bear *bear) {
    if (big_asleep(bear->big)) return;
    Vec3 centre = box_centre(big_bounds(bear->big));
    float landing = big_landing(bear->big);
    if (landing > 0) bear_cue(bear, CUE_POKE, landing / LOUDEST_LANDING, bear->firmness, centre);
    if (--bear->wobble_wait > 0) return;
    bear->wobble_wait = WOBBLE_CUE_STEPS;
    float motion = big_motion(bear->big);
    if (motion > QUIETEST_WOBBLE) bear_cue(bear, CUE_WOBBLE, motion / LOUDEST_WOBBLE, bear->firmness, centre);
}

void news_step(Bear *bear) {
    tell_hits(bear);
    tell_wobble(bear);
}
