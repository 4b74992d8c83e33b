/* How fast the fight is shown. */
#include "sumo/fight/ring.h"
#include "sumo/show/show.h"

/* The bellies sink into each other before the picture freezes. */
enum { SQUASH_TICKS = 4, FREEZE_TICKS = 10 };

static const float FALL_PACE = 0.2f, TUMBLE_PACE = 0.5f;
/* Seconds of the show: slowing down, the slowest part, on to the tumble's pace, and back to full speed. */
static const float SLOWING = 0.08f, SLOW_SECONDS = 1, CALM_SLOW_SECONDS = 0.35f, QUICKENING = 0.5f, RECOVERY = 0.3f;
static const float NEAR_FLOOR = 0.55f; /* a centre of mass this high above it is about to land */
static const float REPLAY_PACE = 0.8f, LINGERING_PACE = 0.4f;

void pace_hit_stop(Play *play) { play->hit_stop = SQUASH_TICKS + FREEZE_TICKS; }

/* One that goes over the edge is followed slowly until it is about to land. */
static float fall_pace(Show *show) {
    Play *play = &show->play;
    float seconds = (float)play->fall_ticks * STEP_SECONDS, slow = show->rules.calm ? CALM_SLOW_SECONDS : SLOW_SECONDS;
    bool tumbling = play->result.out && !show->rules.calm && since_decision(play) < 0.8f * aftermath_of(play) &&
                    scene_on_show(show)->view.wrestlers[play->faller].centre.y > NEAR_FLOOR - RING_HEIGHT;
    if (play->recovery > 0 || (seconds > slow && !tumbling))
        play->recovery = min_f(play->recovery + STEP_SECONDS / RECOVERY, 1);
    float pace = lerp_f(FALL_PACE, TUMBLE_PACE, smoothstep_f(slow, slow + QUICKENING, seconds));
    return lerp_f(1, pace, smoothstep_f(0, SLOWING, seconds) * smoothstep_f(1, 0, play->recovery));
}

/* It lingers over the second in which the loser falls. */
static float replay_pace(const Show *show) {
    float left = aftermath_of(&show->play) - since_decision(&show->play);
    float lingering = smoothstep_f(1.6f, 1.2f, left) * smoothstep_f(0.1f, 0.45f, left);
    return show->rules.calm ? REPLAY_PACE : lerp_f(REPLAY_PACE, LINGERING_PACE, lingering);
}

float pace_step(Show *show) {
    Play *play = &show->play;
    if (show->rules.demo) return demo_pace(play);
    if (play->hit_stop > 0 && --play->hit_stop < FREEZE_TICKS) return 0;
    if (play->beat == BEAT_REPLAY) return min_f(replay_pace(show), (float)((double)show->reel.last - play->place));
    return shows_fall(show) ? fall_pace(show) : 1;
}
