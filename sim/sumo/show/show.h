/* The staging of a match. The show runs on its own clock, in ticks of 1/120 s, and takes the fight's steps at a pace
 * that it chooses. It starts each round from match_round and never touches one that is on, so it changes no result. */
#pragma once

#include "fade.h"
#include "sumo/look/look.h"
#include "sumo/show/forecast.h"
#include "sumo/show/reel.h"
#include "sumo/show/score.h"
#include "toy.h"

enum { SHOW_STAGE_FIGHT, SHOW_STAGE_SHOW, SHOW_STAGE_SKIN, SHOW_STAGE_OVERLAY, SHOW_STAGE_COUNT };
enum { DEMO_MARKS = 9 };

/* In order. READY to RESULT come round once a round. */
typedef enum {
    BEAT_TITLE,
    BEAT_ENTRANCE,
    BEAT_READY,
    BEAT_BOUT,
    BEAT_FALL,
    BEAT_REPLAY,
    BEAT_RESULT,
    BEAT_WINNER,
    BEAT_COUNT,
} Beat;

/* Moments that the picture and the sound share, in seconds from the start of their beat. */
#define WIPE_SECONDS 0.2f /* each of its halves */
#define TITLE_SLAM 0.3f
#define TITLE_SECONDS 1.5f
#define BANNER_POP 0.2f

#define RESULT_SECONDS 2.2f
#define WINNER_CARD ROLL_SECONDS
#define WINNER_CARD_DONE 2.5f

#define CHEER_DELAY 0.55f  /* seconds of the fight after the decision, for the winner and the crowd */
#define FADE_TURN 0.55f    /* share of a fade at which the picture is darkest */
#define WAIST_HEIGHT 0.45f /* of a standing wrestler's centre of mass */

typedef enum { TOOL_POKE, TOOL_SHOVE, TOOL_FLING } Tool;

/* What a reset keeps. */
typedef struct {
    uint32_t seed; /* of the first match */
    bool show, auto_rematch, xray, hud, cinema, calm, director, demo;
    float wobble, ring_radius;
    Tool tool;
} ShowRules;

/* A camera in a director's terms. Only floats, so that it can be eased as a list of them. */
typedef struct {
    Vec3 target;
    float azimuth, elevation; /* radians */
    float reach;              /* half the picture's width at the target */
    float spread;             /* as a Camera's */
    float blur;               /* radius of a far point's disc, over half the picture's width */
} Shot;

typedef struct {
    Shot shot, before, velocity;
    float angle; /* an azimuth that was chosen for this shot, and is kept */
    float shake; /* 0 to 1 */
} Director;

/* What the HUD remembers of a balance bar. */
typedef struct {
    float level, trail; /* 0 to 1 */
    float wait;         /* seconds until the trail follows */
    float jolt;         /* 0 to 1, after a sharp drop */
} Gauge;

typedef struct {
    int wrestler; /* NOBODY while it holds nothing */
    Vec3 point;   /* that it took */
    float x, y;   /* where it came down in the picture */
    Tool tool;
} Hand;

/* One wrestler's turn. */
typedef struct {
    int64_t began, ends; /* ticks of the beat */
    int orders;          /* how many it has been given */
} Entrance;

/* The show sees a fall coming a little before the referee does. */
typedef struct {
    Forecast forecast; /* its loser is NOBODY while there is none */
    int64_t lands_at;  /* a step */
    int64_t began;     /* a tick */
    float recovery;    /* 0 to 1: how far the slow motion has given way */
} Fall;

/* At this time of the demo, the fight is at this place on the reel. */
typedef struct {
    float seconds, place;
} DemoMark;

typedef struct {
    DemoMark marks[DEMO_MARKS];
    Shot shot;
    int64_t ticks;
} Demo;

/* What a reset clears. */
typedef struct {
    Match match;
    int round;          /* on show, from 0 */
    RoundResult result; /* of that round; its winner is NOBODY until it is decided */
    int64_t decided_at; /* its step */
    Fall fall;

    Beat beat;
    int64_t ticks, beat_ticks; /* since the reset, and since the beat began */
    int overtime;              /* ticks that a finished beat has waited for the user's hand */
    int leaving;               /* ticks until the next beat, once the wipe has begun */
    Beat wiped_from;           /* the beat that a wipe led here from, or BEAT_COUNT */
    int star;                  /* who is in the spotlight */
    Entrance entrance;

    double place, place_before; /* on the reel, at this tick and the last */
    int64_t played;             /* the step whose events were heard last */
    float pace;                 /* steps a tick */
    int hit_stop;               /* ticks left of it, and of the squash before it */
    Fade fade;

    Director director;
    Gauge gauges[WRESTLERS];
    Hand hand;
    float excitement; /* 0 to 1 */
    Vec3 spot;
    bool teetering[WRESTLERS]; /* the crowd has gasped at it */
    bool over;                 /* a match has been shown to its end */
    Demo demo;
} Play;

typedef struct {
    ToyHost *host;
    Fight *fight, *scratch;
    Look *look;
    ShowRules rules;
    Play play;
    Score score;
    Clay clay;
    Reel reel;
} Show;

static inline float beat_seconds(const Play *play) { return (float)play->beat_ticks * STEP_SECONDS; }
static inline bool is_spotlit(const Play *play) { return play->beat == BEAT_ENTRANCE || play->beat == BEAT_WINNER; }
/* True at one tick of each beat. */
static inline bool beat_reaches(const Play *play, float seconds) {
    return play->beat_ticks == max_i(steps_in(seconds), 1);
}
/* True at the tick that passes this many seconds of the fight after the decision. */
static inline bool fall_reaches(const Play *play, float seconds) {
    double place = (double)(play->decided_at + steps_in(seconds));
    return play->place_before < place && place <= play->place;
}
/* Seconds of the fight; negative before it. */
static inline float since_landing(const Play *play) {
    return (float)(play->place - (double)play->fall.lands_at) * STEP_SECONDS;
}
static inline int faller_of(const Play *play) { return play->fall.forecast.loser; }
static inline float fall_seconds(const Play *play) { return (float)(play->ticks - play->fall.began) * STEP_SECONDS; }
static inline const Scene *scene_on_show(const Show *show) { return reel_scene(&show->reel, show->play.played); }
/* Whether the slow motion and the camera are on a fall. */
static inline bool shows_fall(const Show *show) {
    return show->rules.show && faller_of(&show->play) != NOBODY && show->play.beat <= BEAT_FALL;
}
/* The shorter way round, in radians. */
static inline float turn_between(float from, float to) {
    return to - from - 2 * PI * floorf((to - from) / (2 * PI) + 0.5f);
}

/* show.c */
void show_reset(Show *show);
void show_step(Show *show);
void show_fade(Show *show, float seconds);
/* The picture jumps to the fight as it now stands, or to a step of the reel. */
void show_cut(Show *show);
void show_wind(Show *show, int64_t step);

/* beats.c */
const char *beat_name(Beat beat);
void beats_step(Show *show);
void show_watch(Show *show, uint32_t seed);
void show_rematch(Show *show);
void show_skip(Show *show);
void show_follow_rules(Show *show); /* after a change to `show` or `ring_radius` */

/* ceremony.c: what the wrestlers do outside a round. Each `play` returns true once it is done. */
void entrance_begin(Show *show);
bool entrance_play(Show *show);
void victory_begin(Show *show);
bool victory_play(Show *show);

/* pace.c */
float pace_step(Show *show);
void pace_hit_stop(Play *play);

/* demo.c */
void demo_plan(Show *show); /* once its round has begun */
float demo_pace(Demo *demo);

/* director.c */
void director_cut(Show *show);
void director_swing(Show *show); /* to the present beat's shot */
void director_step(Show *show);
void director_feel(Director *director, const FightEvent *event);
Camera director_camera(const Show *show, float between);

/* shots.c */
float shot_angle(const Show *show);
Shot shot_wanted(const Show *show, float *haste); /* the haste is the camera's spring, in radians a second */

/* hand.c */
bool hand_touches(const Show *show, Ray ray);
void hand_press(Show *show, const Camera *view, float x, float y);
void hand_move(Show *show, const Camera *view, float x, float y);
void hand_release(Show *show);

/* noises.c */
void noise(const Show *show, CueKind kind, float strength, float tone, Vec3 where);
void noises_of_event(const Show *show, const FightEvent *event);
void noises_step(Show *show);

/* gauge.c */
void gauge_step(Gauge *gauge, float level);
