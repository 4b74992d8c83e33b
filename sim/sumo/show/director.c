/* The camera: it goes to each beat's shot on a critically damped spring, so only a cut is ever sudden. */
#include "sumo/show/show.h"

static const float SHAKE_DECAY = 2.6f;  /* a second */
static const float SHAKE_REACH = 0.04f; /* of half the picture, at its hardest */
static const float DEMO_SHAKE = 0.45f;  /* share of that */
static const float SHAKE_HERTZ = 13;
static const float ELBOW_ROOM = 1.6f; /* the least reach that leaves room to shove or fling */
static const float CALM_HASTE = 2.5f;
static const float FACE_DEPTH = 0.2f; /* a face is this much nearer than the target */

/* With no director, the angle and the lens stay as they are. */
static Shot next_shot(const Show *show, float *haste) {
    Shot shot = shot_wanted(show, haste), now = show->play.director.shot;
    if (show->rules.calm) *haste = min_f(*haste, CALM_HASTE);
    if (show->rules.tool != TOOL_POKE && !show->rules.demo) shot.reach = max_f(shot.reach, ELBOW_ROOM);
    if (show->rules.director || show->play.ticks == 0) return shot;
    now.target = shot.target;
    return now;
}

void director_swing(Show *show) { show->play.director.angle = shot_angle(show); }

void director_cut(Show *show) {
    Director *director = &show->play.director;
    float haste = 0;
    director_swing(show);
    director->shot = director->before = next_shot(show, &haste);
    director->velocity = (Shot){0};
    director->shake = 0;
}

static void spring(float *value, float *velocity, float wanted, float haste) {
    *velocity += haste * (haste * (wanted - *value) - 2 * *velocity) * STEP_SECONDS;
    if (fabsf(*velocity) < 1e-9f) *velocity = 0;
    *value += *velocity * STEP_SECONDS;
}

void director_step(Show *show) {
    Director *director = &show->play.director;
    Shot *shot = &director->shot, *velocity = &director->velocity;
    float haste = 0;
    Shot wanted = next_shot(show, &haste);
    /* The hand's points are places in the picture, so the picture holds still for it. */
    if (show->play.hand.wrestler != NOBODY) wanted = *shot, haste = 4 * CALM_HASTE;
    director->before = *shot;
    director->shake = max_f(director->shake - SHAKE_DECAY * STEP_SECONDS, 0);
    spring(&shot->target.x, &velocity->target.x, wanted.target.x, haste);
    spring(&shot->target.y, &velocity->target.y, wanted.target.y, haste);
    spring(&shot->target.z, &velocity->target.z, wanted.target.z, haste);
    spring(&shot->azimuth, &velocity->azimuth, shot->azimuth + turn_between(shot->azimuth, wanted.azimuth), haste);
    spring(&shot->elevation, &velocity->elevation, wanted.elevation, haste);
    spring(&shot->reach, &velocity->reach, wanted.reach, haste);
    spring(&shot->spread, &velocity->spread, wanted.spread, haste);
    spring(&shot->blur, &velocity->blur, wanted.blur, haste);
}

void director_feel(Director *director, const FightEvent *event) {
    float shake = event->kind == EVENT_CLASH     ? 1
                  : event->kind == EVENT_STOMP   ? 0.6f
                  : event->kind == EVENT_LANDING ? min_f(0.22f * event->speed, 0.8f)
                  : event->kind == EVENT_BUMP    ? min_f(0.2f * event->speed, 0.45f)
                                                 : 0;
    director->shake = max_f(director->shake, shake);
}

static Vec3 shaking(const Show *show, const Camera *camera, float between) {
    const Play *play = &show->play;
    float size = show->rules.calm ? 0 : square_f(play->director.shake) * (show->rules.demo ? DEMO_SHAKE : 1);
    float phase =
        2 * PI * SHAKE_HERTZ * ((float)(play->ticks % (60 * (int64_t)STEPS_PER_SECOND)) + between) * STEP_SECONDS;
    Vec3 swing = {0.6f * sin_f(0.7f * phase), cos_f(phase), 0};
    return vec3_scale(mat3_apply(camera_pose(camera).linear, swing), size * SHAKE_REACH * play->director.shot.reach);
}

Camera director_camera(const Show *show, float between) {
    const Shot *from = &show->play.director.before, *to = &show->play.director.shot;
    float reach = lerp_f(from->reach, to->reach, between), spread = lerp_f(from->spread, to->spread, between);
    float blur = lerp_f(from->blur, to->blur, between);
    Camera camera = {.target = vec3_lerp(from->target, to->target, between),
                     .azimuth = lerp_f(from->azimuth, to->azimuth, between),
                     .elevation = lerp_f(from->elevation, to->elevation, between),
                     .distance = reach / spread,
                     .spread = spread,
                     .lens_radius = blur * reach,
                     .focus = reach / spread - FACE_DEPTH};
    camera.target = vec3_add(camera.target, shaking(show, &camera, between));
    return camera;
}
