#include "sumo/show/picture.h"

#include "sumo/show/lettering.h"

static const float BLOOM = 0.16f, GRAIN = 0.012f, REPLAY_GRAIN = 0.04f;
static const float SMEAR_RADIUS = 0.75f;
static const float LEAST_EFFECTS_FOR_BLOOM = 0.3f, LEAST_EFFECTS_FOR_LENS = 0.6f, LEAST_EFFECTS_FOR_SMEARS = 0.8f;
enum { GRAIN_PATTERNS = 1000, TICKS_A_GRAIN = 4 };

/* The ticks' clock runs on between them, unless a cut has just set it. */
static float seconds_at(int64_t ticks, float between) { return max_f((float)ticks + between - 1, 0) * STEP_SECONDS; }

/* A smear is the travel of a whole body, so it leaves the limbs' own motion sharp. */
static void smear(const Picture *picture, const LookState *opened) {
    for (int w = 0; w < WRESTLERS; w++) {
        Vec3 now = picture->look->wrestlers[w].bones[BONE_TORSO].position;
        Vec3 travel = vec3_scale(vec3_sub(now, opened->wrestlers[w].bones[BONE_TORSO].position), 2);
        overlay_add_smear(picture->overlay, (Smear){picture->view->wrestlers[w].centre, SMEAR_RADIUS, travel});
    }
}

static void develop(const Picture *picture, const LookState *opened) {
    const ShowRules *rules = &picture->show->rules;
    Overlay *overlay = picture->overlay;
    if (picture->effects >= LEAST_EFFECTS_FOR_BLOOM) overlay->bloom = BLOOM;
    if (rules->demo) return;
    if (picture->effects >= LEAST_EFFECTS_FOR_SMEARS) smear(picture, opened);
    overlay->grain = picture->play->beat == BEAT_REPLAY ? REPLAY_GRAIN : GRAIN;
    overlay->grain_pattern = rules->calm ? 0 : (int32_t)(picture->play->ticks / TICKS_A_GRAIN % GRAIN_PATTERNS);
}

static void fade(const Picture *picture, float between) {
    const Play *play = picture->play;
    if (!play->fade.length) return;
    float faded = fade_progress(play->fade, between);
    cover_picture(picture, INK, smoothstep_f(0, FADE_TURN, faded) * smoothstep_f(1, FADE_TURN, faded));
}

static void write_overlay(const Picture *picture, float between) {
    const ShowRules *rules = &picture->show->rules;
    air_draw(picture);
    if (rules->xray) xray_draw(picture);
    streamers_draw(picture);
    particles_draw(picture);
    if (rules->hud && !rules->demo) {
        hud_draw(picture);
        banners_draw(picture);
        wipe_draw(picture);
    }
    fade(picture, between);
}

void picture_write(Show *show, Moment moment, FrameNeeds needs, Frame *frame) {
    const Play *play = &show->play;
    double travel = play->place - play->place_before, place = play->place_before + travel * moment.between;
    LookState look = reel_look(&show->reel, place), opened = reel_look(&show->reel, place - travel * moment.shutter);
    const Picture picture = {
        .show = show,
        .play = play,
        .camera = &frame->camera,
        .overlay = &frame->overlay,
        .place = place,
        .look = &look,
        .view = &scene_on_show(show)->view,
        .seconds = seconds_at(play->beat_ticks, moment.between),
        .clock = seconds_at(play->ticks, moment.between),
        .leaving =
            play->leaving ? seconds_at(steps_in(WIPE_SECONDS) - play->leaving, moment.between) / WIPE_SECONDS : 0,
        .effects = 1 - needs.spared,
        .left = -needs.beside,
        .right = 1 + needs.beside,
        .top = -needs.above,
        .bottom = 1 + needs.above,
        .free_top = needs.covered - needs.above,
    };
    Staging staging = {
        .spotlight = is_spotlit(play), .spot = play->spot, .cheer = play->excitement, .seconds = picture.clock};
    if (picture.effects < LEAST_EFFECTS_FOR_LENS) frame->camera.lens_radius = 0;
    stopwatch_start(show->host);
    look_write(show->look, &look, &opened, &show->clay, &staging, needs, frame);
    stopwatch_lap(show->host, SHOW_STAGE_SKIN);
    develop(&picture, &opened);
    write_overlay(&picture, moment.between);
    stopwatch_lap(show->host, SHOW_STAGE_OVERLAY);
}
