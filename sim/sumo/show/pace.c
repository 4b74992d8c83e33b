/* How fast the fight is shown. */
#include "sumo/show/show.h"

/* The bellies sink into each other before the picture freezes. */
enum { SQUASH_TICKS = 4, FREEZE_TICKS = 10 };

static const float FALL_PACE = 0.2f, TUMBLE_PACE = 0.5f;
/* Seconds of the show: slowing down, the slowest part, on to the tumble's pace, and back to full speed. */
static const float SLOWING = 0.08f, SLOW_SECONDS = 1, CALM_SLOW_SECONDS = 0.35f, QUICKENING = 0.5f, RECOVERY = 0.3f;
static const float REPLAY_PACE = 0.8f, LINGERING_PACE = 0.4f;

void pace_hit_stop(Play *play) { play->hit_stop = SQUASH_TICKS + FREEZE_TICKS; }

/* One that goes over the edge is followed slowly until it is about to land, or the user catches it. */
static float fall_pace(Show *show) {
    Play *play = &show->play;
    float seconds = fall_seconds(play), slow = show->rules.calm ? CALM_SLOW_SECONDS : SLOW_SECONDS;
    bool aloft = !show->rules.calm && since_landing(play) < -TUMBLE_PACE * RECOVERY;
    if ((seconds > slow && !aloft) || play->fall.recovery > 0 || play->hand.wrestler != NOBODY)
        play->fall.recovery = min_f(play->fall.recovery + STEP_SECONDS / RECOVERY, 1);
    float pace = lerp_f(FALL_PACE, TUMBLE_PACE, smoothstep_f(slow, slow + QUICKENING, seconds));
    return lerp_f(1, pace, smoothstep_f(0, SLOWING, seconds) * smoothstep_f(1, 0, play->fall.recovery));
}

/* It lingers over the second in which the loser falls. */
static float replay_pace(const Show *show) {
    float since = since_landing(&show->play);
    float lingering = smoothstep_f(-1.2f, -0.8f, since) * smoothstep_f(0.3f, 0, since);
    return show->rules.calm ? REPLAY_PACE : lerp_f(REPLAY_PACE, LINGERING_PACE, lingering);
}

float pace_step(Show *show) {
    Play *play = &show->play;
    if (show->rules.demo) return demo_pace(&play->demo);
    if (play->hit_stop > 0 && --play->hit_stop < FREEZE_TICKS) return 0;
    if (play->beat == BEAT_REPLAY) return min_f(replay_pace(show), (float)((double)show->reel.last - play->place));
    return shows_fall(show) ? fall_pace(show) : 1;
}
