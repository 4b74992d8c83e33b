/* The running order. A beat is entered in one place, so none can be played twice or left half done. */
#include <string.h>

#include "sumo/show/show.h"

/* Seconds of the fight: shown after the landing, and replayed. */
static const float AFTERMATH = 0.75f, REPLAY_SECONDS = 2.5f;
static const float LONGEST_WAIT = 4; /* seconds, for the user's hand to let go before a cut */

static void begin_round(Show *show) {
    Play *play = &show->play;
    RoundDef round = match_round(&play->match, show->rules.ring_radius);
    round.sudden = show->rules.demo;
    fight_begin(show->fight, &round);
    if (round.sudden) demo_plan(show);
    show_cut(show);
    play->round = play->match.round;
    play->result = fight_result(show->fight);
}

static void begin_fall(Show *show) {
    Play *play = &show->play;
    play->result = fight_result(show->fight);
    match_record(&play->match, &play->result);
    score_round(&show->score, &play->match, &play->result);
}

static void begin_replay(Show *show) {
    int64_t start = show->play.fall.lands_at + steps_in(AFTERMATH - REPLAY_SECONDS);
    show_wind(show, start > show->reel.first ? start : show->reel.first);
}

static void begin_result(Show *show) { show_wind(show, show->reel.last); }

static bool play_title(Show *show) { return beat_seconds(&show->play) >= TITLE_SECONDS - WIPE_SECONDS; }
static bool play_ready(Show *show) { return fight_phase(show->fight) != FIGHT_READY; }
static bool play_bout(Show *show) { return fight_phase(show->fight) != FIGHT_BOUT; }
static bool play_replay(Show *show) { return since_landing(&show->play) >= AFTERMATH - WIPE_SECONDS; }

/* The winner turns to the camera. */
static bool play_result(Show *show) {
    const Play *play = &show->play;
    float azimuth = show->rules.show ? play->director.angle : play->director.shot.azimuth;
    if (play->result.winner != NOBODY && beat_reaches(play, 0))
        fight_order(show->fight, play->result.winner, (Order){.kind = ORDER_CHEER, .face = vec3_heading(azimuth, 0)});
    return beat_seconds(play) >= RESULT_SECONDS;
}

static bool play_fall(Show *show) {
    const Play *play = &show->play;
    int winner = play->result.winner;
    if (winner == NOBODY) return !show->rules.demo;
    if (fall_reaches(play, CHEER_DELAY)) fight_order(show->fight, winner, (Order){.kind = ORDER_CHEER});
    return since_landing(play) >= AFTERMATH && !show->rules.demo;
}

static const struct {
    const char *name;
    void (*begin)(Show *show);
    bool (*play)(Show *show); /* true once it is done */
} BEATS[BEAT_COUNT] = {
    [BEAT_TITLE] = {"title", entrance_begin, play_title},
    [BEAT_ENTRANCE] = {"entrance", entrance_begin, entrance_play},
    [BEAT_READY] = {"ready", begin_round, play_ready},
    [BEAT_BOUT] = {"bout", NULL, play_bout},
    [BEAT_FALL] = {"fall", begin_fall, play_fall},
    [BEAT_REPLAY] = {"replay", begin_replay, play_replay},
    [BEAT_RESULT] = {"result", begin_result, play_result},
    [BEAT_WINNER] = {"winner", victory_begin, victory_play},
};

const char *beat_name(Beat beat) { return BEATS[beat].name; }

static bool is_showy(Beat beat) { return beat == BEAT_TITLE || beat == BEAT_ENTRANCE || beat == BEAT_REPLAY; }
static bool has_show(const Show *show) { return show->rules.show && !show->rules.demo; }

/* A replay would take the wrestler out of the user's hand. */
static bool can_replay(const Show *show) {
    const Play *play = &show->play;
    return has_show(show) && play->result.winner != NOBODY && play->hand.wrestler == NOBODY;
}

static Beat next_beat(const Show *show) {
    const Play *play = &show->play;
    if (play->beat == BEAT_FALL) return can_replay(show) ? BEAT_REPLAY : BEAT_RESULT;
    if (play->beat == BEAT_RESULT) return play->match.winner == NOBODY ? BEAT_READY : BEAT_WINNER;
    return play->beat == BEAT_WINNER ? BEAT_ENTRANCE : play->beat + 1;
}

/* Whether the picture jumps on the way to a beat. */
static bool is_cut(Beat from, Beat to) {
    return to == BEAT_RESULT ? from == BEAT_REPLAY : to != BEAT_BOUT && to != BEAT_FALL;
}

static void enter(Show *show, Beat beat) {
    Play *play = &show->play;
    bool cut = is_cut(play->beat, beat);
    play->wiped_from = cut && play->ticks > 0 ? play->beat : BEAT_COUNT;
    play->beat = beat;
    play->beat_ticks = play->overtime = play->leaving = 0;
    if (BEATS[beat].begin) BEATS[beat].begin(show);
    if (cut) director_cut(show);
    if (!cut && beat == BEAT_RESULT) director_swing(show);
}

static void open_match(Show *show, uint32_t seed, Beat first) {
    Play *play = &show->play;
    play->match = match_start(seed);
    play->round = 0;
    play->result = (RoundResult){.winner = NOBODY};
    reel_empty(&show->reel);
    memset(&show->clay, 0, sizeof show->clay);
    enter(show, has_show(show) ? first : BEAT_READY);
}

void show_watch(Show *show, uint32_t seed) { open_match(show, seed, BEAT_TITLE); }
void show_rematch(Show *show) { open_match(show, show->play.match.seed + 1, BEAT_ENTRANCE); }

static void move_on(Show *show) {
    if (show->play.beat == BEAT_WINNER)
        show_rematch(show);
    else
        enter(show, next_beat(show));
}

void beats_step(Show *show) {
    Play *play = &show->play;
    bool done = BEATS[play->beat].play(show);
    if (play->leaving) {
        if (--play->leaving == 0) move_on(show);
    } else if (done && !is_cut(play->beat, next_beat(show))) {
        move_on(show);
    } else if (done && (play->hand.wrestler == NOBODY || ++play->overtime > steps_in(LONGEST_WAIT))) {
        play->leaving = steps_in(WIPE_SECONDS);
    }
}

void show_skip(Show *show) {
    Beat beat = show->play.beat;
    if (show->rules.demo || beat == BEAT_READY || beat == BEAT_BOUT || beat == BEAT_WINNER) return;
    enter(show, beat == BEAT_FALL ? BEAT_RESULT : next_beat(show));
}

void show_follow_rules(Show *show) {
    Play *play = &show->play;
    while (is_showy(play->beat) && !has_show(show)) show_skip(show);
    bool decided = play->beat >= BEAT_FALL && play->beat <= BEAT_RESULT;
    if (decided || reel_latest(&show->reel)->view.ring_radius == show->rules.ring_radius) return;
    if (play->beat == BEAT_WINNER) {
        victory_begin(show);
    } else {
        enter(show, play->beat == BEAT_BOUT ? BEAT_READY : play->beat);
        play->wiped_from = BEAT_COUNT; /* a slider sends many values, and the ring must be seen to change */
    }
}
