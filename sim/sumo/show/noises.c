/* What the fight, the crowd and the drummers sound like. */
#include "sumo/show/show.h"

static const float HARD_BLOW = 3, FAST_SLIDE = 1.2f, HEARD_SLIDE = 0.12f; /* units a second */
static const float SHAKY = 0.2f, STEADY = 0.4f;                           /* balance: the crowd gasps, and recovers */
static const float EXCITEMENT_RATE = 2.5f;                                /* per second */
static const float SLOWEST_HEARD = 0.2f;
enum { REPEAT_TICKS = 6 };

/* The drummers' score: seconds into a beat. */
static const struct {
    Beat beat;
    float seconds;
    CueKind kind;
    float strength, tone;
} STROKES[] = {
    {BEAT_TITLE, 0, CUE_WHOOSH, 0.8f, 0.8f},
    {BEAT_TITLE, TITLE_SLAM, CUE_DRUM, 1, 1},
    {BEAT_READY, BANNER_POP, CUE_DRUM, 0.75f, 0.6f},

    {BEAT_RESULT, BANNER_POP, CUE_DRUM, 0.9f, 0.8f},
    {BEAT_RESULT, BANNER_POP + 0.4f, CUE_CLAPPERS, 0.8f, 0.5f},
    {BEAT_RESULT, BANNER_POP + 0.75f, CUE_CLAPPERS, 0.9f, 0.5f},
    {BEAT_WINNER, 0, CUE_ROLL, 1, 0.8f},
    {BEAT_WINNER, WINNER_CARD, CUE_ROAR, 1, 0.5f},
    {BEAT_WINNER, WINNER_CARD + 0.5f, CUE_CLAPPERS, 0.8f, 0.5f},
    {BEAT_WINNER, WINNER_CARD + 0.85f, CUE_CLAPPERS, 0.9f, 0.5f},
};

void noise(const Show *show, CueKind kind, float strength, float tone, Vec3 where) {
    show->host->cue(show->host->player, (Cue){.kind = kind, .strength = saturate_f(strength), .tone = tone}, where);
}

static void noise_in_hall(const Show *show, CueKind kind, float strength, float tone) {
    noise(show, kind, strength, tone, show->play.director.shot.target);
}

void noises_of_event(const Show *show, const FightEvent *event) {
    float force = saturate_f(event->speed / HARD_BLOW);
    Vec3 at = event->point;
    bool fallen = event->wrestler != NOBODY && scene_on_show(show)->view.wrestlers[event->wrestler].doing == DOING_FALL;
    if (event->kind == EVENT_CHARGE) noise_in_hall(show, CUE_DRUM, 1, 1);
    if (event->kind == EVENT_CLASH) noise(show, CUE_BLOOMP, 1, 0.5f, at);
    if (event->kind == EVENT_BUMP) noise(show, CUE_BLOOMP, 0.55f * force, 0.5f, at);
    if (event->kind == EVENT_SLAP) noise(show, CUE_SMACK, 0.4f + 0.6f * force, force, at);
    if (event->kind == EVENT_GRIP) noise(show, CUE_SQUASH, 0.5f, 0.7f, at);
    if (event->kind == EVENT_STEP) noise(show, CUE_SOFT_HIT, 0.25f + 0.5f * force, 0, at);
    if (event->kind == EVENT_STOMP) noise(show, CUE_STOMP, 1, 0.5f, at);
    if (event->kind == EVENT_SALT) noise(show, CUE_HISS, 0.9f, 0.5f, at);
    if (event->kind == EVENT_JUMP) noise(show, CUE_BOING, 0.7f, 0.8f, at);
    if (event->kind == EVENT_CLAP) noise(show, CUE_SMACK, 0.3f, 0.2f, at);
    if (event->kind == EVENT_LANDING)
        noise(show, fallen ? CUE_FLOP : CUE_POKE, fallen ? 0.3f + force : force, 0.3f, at);
}

static void play_drums(const Show *show) {
    const Play *play = &show->play;
    for (size_t i = 0; i < sizeof STROKES / sizeof *STROKES; i++)
        if (STROKES[i].beat == play->beat && beat_reaches(play, STROKES[i].seconds))
            noise_in_hall(show, STROKES[i].kind, STROKES[i].strength, STROKES[i].tone);
    if (play->beat == BEAT_ENTRANCE && play->beat_ticks == play->entrance.began + 1)
        noise_in_hall(show, CUE_RHYTHM, 0.85f, 0.6f);
    if (play->leaving == steps_in(WIPE_SECONDS)) noise_in_hall(show, CUE_WHOOSH, 0.45f, 0.8f);
}

static float excitement_wanted(const Show *show) {
    static const float BY_BEAT[BEAT_COUNT] = {
        [BEAT_TITLE] = 0.3f, [BEAT_ENTRANCE] = 0.45f, [BEAT_READY] = 0.15f, [BEAT_BOUT] = 0.35f,
        [BEAT_FALL] = 1,     [BEAT_REPLAY] = 0.4f,    [BEAT_RESULT] = 0.8f, [BEAT_WINNER] = 1,
    };
    const WrestlerView *both = scene_on_show(show)->view.wrestlers;
    float peril = show->play.beat == BEAT_BOUT ? 1 - min_f(both[0].balance, both[1].balance) : 0;
    return BY_BEAT[show->play.beat] + 0.5f * peril;
}

static void stir_crowd(Show *show) {
    Play *play = &show->play;
    play->excitement = lerp_f(play->excitement, excitement_wanted(show), EXCITEMENT_RATE * STEP_SECONDS);
    if (faller_of(play) != NOBODY && play->fall.began == play->ticks) noise_in_hall(show, CUE_GASP, 1, 0.5f);
    if (play->beat == BEAT_FALL && fall_reaches(play, CHEER_DELAY)) noise_in_hall(show, CUE_ROAR, 0.85f, 0.5f);
    for (int w = 0; w < WRESTLERS; w++) {
        float balance = scene_on_show(show)->view.wrestlers[w].balance;
        bool teetering = play->beat == BEAT_BOUT && balance < (play->teetering[w] ? STEADY : SHAKY);
        if (teetering && !play->teetering[w]) noise_in_hall(show, CUE_GASP, 0.6f, 0.5f);
        play->teetering[w] = teetering;
    }
}

/* These lapse unless they are repeated. */
static void hold_notes(const Show *show) {
    const Play *play = &show->play;
    noise_in_hall(show, CUE_CROWD, max_f(play->excitement, 0.1f), 0.5f);
    if (shows_fall(show) || play->beat == BEAT_REPLAY)
        noise_in_hall(show, CUE_SLOW, 1, clamp_f(play->pace, SLOWEST_HEARD, 1));
    for (int w = 0; w < WRESTLERS && play->pace > 0; w++) {
        const WrestlerView *body = &scene_on_show(show)->view.wrestlers[w];
        float slide = max_f(body->sliding[LEFT], body->sliding[RIGHT]);
        if (slide > HEARD_SLIDE) noise(show, CUE_SCRAPE, slide / FAST_SLIDE, 0.5f, body->centre);
    }
}

void noises_step(Show *show) {
    play_drums(show);
    stir_crowd(show);
    if (show->play.ticks % REPEAT_TICKS == 1) hold_notes(show);
}
