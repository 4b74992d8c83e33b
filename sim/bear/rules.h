/* What the files of the bear toy share. Each rule keeps its state in one struct. Those that are hashed hold only 32-bit
 * fields, and their timers stop at zero, so a world at rest keeps its hash. */
#pragma once

#include "bear/big.h"
#include "bear/look.h"
#include "bear/shape.h"
#include "bear/stage.h"
#include "bear/tray.h"
#include "physics/pile.h"
#include "toy.h"

enum { SMALL_CAP = 200, HEAD_CAP = 24, BEAR_PARTS = 3, FULL_MEAL = 50, MAX_MEALS = 32, JAR_MOUTHS = 8 };

enum { SQUASH_STEPS = 20 }; /* from a hit until the shape is back */

#define NEVER (-1e9) /* the time of something that has not happened */
#define SMALL_HEIGHT 0.12f
#define TUMBLE_SPIN 9.0f /* radians per second, of a small bear that is tossed */

typedef enum {
    SETTING_FIRMNESS,
    SETTING_WOBBLE,
    SETTING_COLOURS,
    SETTING_BACKDROP,
    SETTING_TRAY,
    SETTING_SUGAR,
    SETTING_SHADOW_LOCK,
    SETTING_SLEEP,
    SETTING_CAP,
    SETTING_COUNT,
} BearSetting;

typedef enum { STAGE_RULES, STAGE_CONTACTS, STAGE_PILE, STAGE_JELLY, STAGE_FRAME, STAGE_COUNT } BearStage;

typedef enum { TOAST_HUNDRED, TOAST_BITE, TOAST_ENOUGH, TOAST_FED_10, TOAST_FED_25, TOAST_GIANT, TOAST_SHOOK } Toast;

/* A small bear or a part of one, in the same place as its body in the pile. */
typedef struct {
    int32_t number; /* in order of birth */
    int32_t part;   /* a BearPart */
    float height;
    float presence, presence_before; /* 0 to 1 as it comes and goes */
    int32_t leaving;                 /* 0 while it stays; then 1, plus the steps until it starts to shrink */
    int32_t raining;                 /* it has been poured, and has not yet reached the ground or the hand */
    int32_t offered;                 /* steps left in which the big bear will eat it */
    int32_t engulfed;                /* steps that it has been deep in the jelly */
    int32_t squash_steps;            /* left */
    float squash, squash_depth;
    Vec3 squash_axis;
    float pinch; /* 0 to 1 as the fingers close on it */
} Small;

/* A place that bears are being poured from. */
typedef struct {
    Vec3 at;
    int32_t owed; /* of handfuls */
    int32_t wait; /* steps until the next bear */
} Mouth;

typedef struct {
    float level; /* in bears */
    int32_t streaming;
    int32_t open;             /* steps until it closes */
    Mouth mouths[JAR_MOUTHS]; /* the spout, and then the spots */
} Jar;

typedef enum { GRIP_NONE, GRIP_BIG, GRIP_SMALL } Grip;

typedef struct {
    int32_t biting; /* the tool */
    int32_t grip;
    int32_t place;          /* of the small bear that it holds */
    Vec3 point, held_point; /* where it took hold: in the world, and in the small bear */
    float x, y;             /* where it went down in the picture */
    int32_t tapping;        /* it has not moved since */
} Hand;

/* A small bear on its way into the big one, and then a blob inside it. */
typedef struct {
    float age, flight, life; /* seconds; a life of 0 is a free place */
    int32_t number, part;
    float height;
    Placement from;
    Vec3 entry; /* on the big bear's rest shape */
} Meal;

typedef struct {
    int32_t fed, appetite, wait;
    int32_t served;                           /* meals in hand */
    float framed, framed_before, framed_rate; /* the size that the camera and the jar allow for */
    Meal meals[MAX_MEALS];
} Feeding;

typedef struct {
    Affine pose, before;
    int32_t shaking, emptying; /* steps left */
    int32_t swept_births;      /* bears born since are not swept */
    float jolt_heading;
    Vec3 downhill;
} Tray;

typedef struct {
    int32_t settled_steps, shake_offs;
    int32_t births; /* at the last shake */
} Burial;

typedef struct {
    Small smalls[PILE_BODIES];
    Jar jar;
    Hand hand;
    Feeding feeding;
    Tray tray;
    Burial burial;
    int32_t births;
    int32_t fade_steps, fade_length;
    uint32_t toasts; /* a bit for each that has been shown */
} Play;

/* The look, and the cross-fade that leads to it. */
typedef struct {
    BearLook from, to;
    double start; /* seconds of film */
} Dress;

typedef struct {
    ToyHost *host;
    BigBear *big;
    Pile *pile;
    Body *bodies;
    Stage *stage;
    SmallMould *moulds[BEAR_PARTS];
    Compound compounds[BEAR_PARTS]; /* each fitted when its first body comes */

    uint32_t seed;
    Random random;
    Play play;
    float firmness;
    int cap;
    bool may_sleep;
    double pressed_at, tapped_at; /* seconds of film */
    int wobble_wait;              /* steps until the next cue */
    Dress dress;
} Bear;

/* Whether a place holds something that is not on its way out. */
static inline bool small_stays(const Bear *bear, int place) {
    return bear->bodies[place].shape && !bear->play.smalls[place].leaving;
}
static inline void bear_cue(const Bear *bear, CueKind kind, float strength, float tone, Vec3 where) {
    bear->host->cue(bear->host->player, (Cue){.kind = kind, .strength = saturate_f(strength), .tone = tone}, where);
}

/* news.c: cues that no one rule gives. A toast but the last is shown only once. */
void news_toast(Bear *bear, Toast toast);
void news_step(Bear *bear);

/* coupling.c */
Pile *coupling_create_pile(Arena *arena, BigBear *big, Isa isa);
void coupling_step(Pile *pile, BigBear *big, Affine tray, bool may_sleep, ToyHost *host);

/* smalls.c */
Compound smalls_fit(SmallMould *mould, BearPart part);
/* Takes `now`, velocity and spin from `body`. False when there is no room just now. */
bool smalls_add(Bear *bear, Body body);
void smalls_remove(Bear *bear, int place);
void smalls_dismiss(Bear *bear, int place, int wait_steps);
void smalls_clear(Bear *bear, float within_seconds);
void smalls_squash(Bear *bear, int place, Vec3 axis, float amount, float depth);
bool smalls_behead(Bear *bear, int place);
int smalls_pick(const Bear *bear, Ray ray, float *distance); /* -1 for none */
int smalls_count(const Bear *bear, bool heads);
void smalls_step(Bear *bear);

/* jar.c. A pour is from the spout where `spot` is NULL. */
void jar_pour(Bear *bear, int count, const Ray *spot);
void jar_stream(Bear *bear, bool on);
void jar_stop(Bear *bear);
float jar_lift(float framed);
void jar_step(Bear *bear);

/* hand.c */
void bear_hand_press(Bear *bear, const Action *action, const Camera *view);
void bear_hand_move(Bear *bear, const Action *action, const Camera *view);
void bear_hand_release(Bear *bear, const Action *action, const Camera *view);
bool bear_hand_touches(const void *toy, Ray ray);
void bear_hand_let_go(Bear *bear);
void bear_hand_poke(Bear *bear, Ray ray);
void bear_hand_bite(Bear *bear, Ray ray);
void bear_hand_drop(Bear *bear);

/* feed.c */
void feed_nearest(Bear *bear, int count);
void feed_step(Bear *bear);
void feed_write(const Bear *bear, Moment moment, const BearLook *look, int big_instance, FrameNeeds needs,
                Frame *frame);

/* tray.c */
void tray_shake(Bear *bear);
void tray_empty(Bear *bear, const Camera *view);
void tray_step(Bear *bear);

/* burial.c */
void burial_step(Bear *bear);

/* state.c */
int bear_read(const void *toy, Reading *readings);
uint64_t bear_hash(const void *toy);

/* draw.c */
void dress_change(Dress *dress, const Action *action);
Flavour draw_flavour(const Bear *bear, int number);
/* Squashed by `amount` along a unit axis, and widened to keep its volume. */
Mat3 draw_squashed(Mat3 linear, Vec3 axis, float amount);
void draw_small(const Bear *bear, int number, BearPart part, Affine about_centre, Affine opened, FrameNeeds needs,
                Frame *frame);
Camera draw_camera(const void *toy, float between);
void draw_frame(void *toy, Moment moment, FrameNeeds needs, Frame *frame);
