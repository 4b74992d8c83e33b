#include "sumo/show/show.h"

enum { FORESIGHT = STEPS_PER_SECOND / 2 }; /* one that topples and has not lost by then is only in trouble */
static const float SPOT_RATE = 9;          /* per second */

void show_wind(Show *show, int64_t step) {
    Play *play = &show->play;
    play->played = step;
    play->place = play->place_before = (double)step;
    play->hit_stop = 0;
}

void show_cut(Show *show) {
    reel_cut(&show->reel, show->fight);
    show_wind(show, show->reel.last);
    show->play.hand.wrestler = show->play.fall.forecast.loser = NOBODY;
    for (int w = 0; w < WRESTLERS; w++) show->play.gauges[w] = (Gauge){.level = 1, .trail = 1};
}

void show_reset(Show *show) {
    show->play = (Play){.pace = 1};
    show->score = (Score){0};
    show_watch(show, show->rules.seed);
}

void show_fade(Show *show, float seconds) { show->play.fade = fade_lasting(steps_in(seconds)); }

/* The opening scene comes back while the picture is dark. Returns whether it waits there for the fade to end. */
static bool waits_in_fade(Show *show) {
    Fade fade = show->play.fade;
    FadeStage stage = fade_count_down(&fade, FADE_TURN);
    if (stage == FADE_RESETS) show_reset(show);
    show->play.fade = fade;
    return stage != FADE_PLAYS;
}

static void simulate(Show *show) {
    stopwatch_lap(show->host, SHOW_STAGE_SHOW);
    fight_step(show->fight);
    stopwatch_lap(show->host, SHOW_STAGE_FIGHT);
    reel_record(&show->reel, show->fight, show->rules.wobble);
    const Scene *scene = reel_latest(&show->reel);
    clay_tread(&show->clay, &scene->look, &scene->view);
}

/* A wrestler that the user throws about is no drama until it has lost. */
static void watch_for_fall(Show *show, const Scene *scene, const FightEvent *event) {
    Play *play = &show->play;
    bool decided = event->kind == EVENT_DECIDED, assisted = scene->view.result.assisted;
    if (decided) play->decided_at = play->played;
    if (play->beat != BEAT_BOUT || !(decided || (event->kind == EVENT_TOPPLE && !assisted))) return;
    if (faller_of(play) != NOBODY && !assisted) return;
    play->fall = (Fall){.forecast = forecast_round(show->scratch, show->fight, FORESIGHT), .began = play->ticks};
    play->fall.lands_at = play->played + play->fall.forecast.landing;
    director_swing(show);
}

static void react(Show *show, const Scene *scene) {
    for (const FightEvent *event = scene->events; event < scene->events + scene->event_count; event++) {
        if (event->kind == EVENT_CLASH) pace_hit_stop(&show->play);
        watch_for_fall(show, scene, event);
        director_feel(&show->play.director, event);
        noises_of_event(show, event);
    }
}

static void roll(Show *show) {
    Play *play = &show->play;
    play->pace = pace_step(show);
    play->place_before = play->place;
    play->place += play->pace;
    while ((double)play->played < play->place) {
        if (++play->played > show->reel.last) simulate(show);
        react(show, scene_on_show(show));
    }
}

static void follow_with_spotlight(Show *show) {
    Play *play = &show->play;
    if (!is_spotlit(play)) return;
    Vec3 star = scene_on_show(show)->view.wrestlers[play->star].centre;
    play->spot = vec3_lerp(play->spot, vec3(star.x, star.y - WAIST_HEIGHT, star.z), SPOT_RATE * STEP_SECONDS);
}

void show_step(Show *show) {
    Play *play = &show->play;
    if (waits_in_fade(show)) return;
    stopwatch_start(show->host);
    play->ticks++, play->beat_ticks++;
    if (play->beat == BEAT_BOUT && play->hand.wrestler != NOBODY) play->fall.forecast.loser = NOBODY;
    roll(show);
    director_step(show);
    beats_step(show);
    follow_with_spotlight(show);
    noises_step(show);
    for (int w = 0; w < WRESTLERS; w++) gauge_step(&play->gauges[w], scene_on_show(show)->view.wrestlers[w].balance);
    stopwatch_lap(show->host, SHOW_STAGE_SHOW);
}
