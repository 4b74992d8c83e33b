/* How fast the fight is shown. */
#include "sumo/show/show.h"

/* The bellies sink into each other before the picture freezes. */
enum { SQUASH_TICKS = 4, FREEZE_TICKS = 10 };

static const float FALL_PACE = 0.2f;
/* Seconds of the show: slowing down, until the end of the slowest part, and speeding up again. */
static const float SLOWING = 0.08f, SLOW_SECONDS = 1.15f, CALM_SLOW_SECONDS = 0.4f, QUICKENING = 1;
/* A replay lingers from just before the decision until the fall is under way. */
static const float REPLAY_PACE = 0.75f, LINGERING_PACE = 0.36f, CALM_REPLAY_PACE = 0.75f;

void pace_hit_stop(Play *play) { play->hit_stop = SQUASH_TICKS + FREEZE_TICKS; }

static float fall_pace(const Show *show) {
    float seconds = beat_seconds(&show->play), slow = show->rules.calm ? CALM_SLOW_SECONDS : SLOW_SECONDS;
    return lerp_f(1, FALL_PACE, smoothstep_f(0, SLOWING, seconds) * smoothstep_f(slow + QUICKENING, slow, seconds));
}

static float replay_pace(const Show *show) {
    float since = since_decision(&show->play);
    float lingering = smoothstep_f(-0.7f, -0.2f, since) * smoothstep_f(1, 0.5f, since);
    return show->rules.calm ? CALM_REPLAY_PACE : lerp_f(REPLAY_PACE, LINGERING_PACE, lingering);
}

float pace_step(Show *show) {
    Play *play = &show->play;
    if (show->rules.demo) return demo_pace(play);
    if (play->hit_stop > 0 && --play->hit_stop < FREEZE_TICKS) return 0;
    if (play->beat == BEAT_REPLAY) return min_f(replay_pace(show), (float)((double)show->reel.last - play->place));
    return play->beat == BEAT_FALL && show->rules.show ? fall_pace(show) : 1;
}
