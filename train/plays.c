#include "plays.h"

#include <stdlib.h>

#include "fail.h"

static const float SETTLED = 1.5f; /* seconds, by when the small bears that open every play have landed */

/* Appends an action and frees it. */
static void act(Performance *show, float seconds, char *action) {
    char *longer = format_text("%s%.2f %s\n", show->text, seconds, action);
    free(show->text), free(action);
    show->text = longer;
}

/* At a place in the picture, that far from the big bear's middle. */
static char *aimed(const char *verb, Random *random, float across, float up) {
    const float x = 0.5f + random_between(random, -across, across), y = 0.46f + random_between(random, -up, up);
    return format_text("%s %.3f %.3f", verb, x, y);
}

static void bite(Performance *show, Random *random) {
    const float pause = 0.25f;
    for (int bites = 1 + random_below(random, 8); bites; bites--, show->seconds += pause)
        act(show, show->seconds, aimed("bite", random, 0.12f, 0.27f));
    show->seconds += random_unit(random);
}

static void pull(Performance *show, Random *random) {
    act(show, SETTLED, aimed("press", random, 0.09f, 0.25f));
    act(show, SETTLED + 0.2f, aimed("move", random, 0.4f, 0.35f));
    show->seconds += random_between(random, 0.3f, 0.9f);
}

Performance play_perform(Play play, Random *random) {
    const int small_bears = play == PLAY_GROWN ? 60 : 1 + random_below(random, 40);
    Performance show = {format_text("gummy-take 1\ntoy bear\n0 pour %d\n", small_bears), SETTLED};
    if (play == PLAY_BITTEN) bite(&show, random);
    if (play == PLAY_PULLED) pull(&show, random);
    if (play == PLAY_GROWN) {
        act(&show, SETTLED, format_text("feed %d", 15 + random_below(random, 46)));
        show.seconds += random_between(random, 1.5f, 4.5f);
    }
    if (play == PLAY_SHAKEN || play == PLAY_TIPPED) {
        act(&show, SETTLED, format_text("%s", play == PLAY_SHAKEN ? "shake" : "empty"));
        show.seconds += random_between(random, 0, play == PLAY_SHAKEN ? 0.4f : 1.6f);
    }
    return show;
}
