/* From the toy's state to a Frame. Nothing here changes the simulation. */
#include "bear/rules.h"

static const float CROSS_FADE_SECONDS = 0.6f;
static const float PINCH = 0.14f;          /* how much the fingers squash a small bear */
static const float SMALLEST_DRAWN = 0.01f; /* of its full size: a pose is never singular */
enum { FLAVOUR_STREAM = 1 };

static BearLook dress_at(const Dress *dress, double time) {
    float t = smoothstep_f(0, CROSS_FADE_SECONDS, (float)(time - dress->start));
    return t == 1 ? dress->to : bear_look_blend(&dress->from, &dress->to, t);
}

void dress_change(Dress *dress, const Action *action) {
    BearLook *look = &dress->to;
    dress->from = dress_at(dress, action->time);
    dress->start = action->time > 0 ? action->time : NEVER;
    if (action->setting == SETTING_COLOURS && action->has_colours)
        bear_look_set_colours(look, action->colours, action->count);
    if (action->setting == SETTING_COLOURS && !action->has_colours)
        bear_look_set_palette(look, (Palette)action->values[0]);
    if (action->setting == SETTING_BACKDROP && action->has_colours) bear_look_set_backdrop(look, action->colours[0]);
    if (action->setting == SETTING_BACKDROP && !action->has_colours) {
        look->wall = bear_look_defaults().wall;
        look->glow = bear_look_defaults().glow;
    }
    if (action->setting == SETTING_TRAY && action->has_colours) bear_look_set_tray(look, action->colours[0]);
    if (action->setting == SETTING_TRAY && !action->has_colours) look->tray = bear_look_defaults().tray;
    if (action->setting == SETTING_SUGAR) look->sugar = action->values[0];
    if (action->setting == SETTING_SHADOW_LOCK) look->shadow_lock = action->values[0];
}

Flavour draw_flavour(const Bear *bear, int number) {
    Random random = random_stream(bear->seed, FLAVOUR_STREAM + (uint64_t)number);
    return bear_flavour_draw(&random);
}

Mat3 draw_squashed(Mat3 linear, Vec3 axis, float amount) { return mat3_mul(mat3_stretching(axis, 1 - amount), linear); }

void draw_small(const Bear *bear, int number, BearPart part, Affine about_centre, Affine opened, FrameNeeds needs,
                Frame *frame) {
    Affine to_centre = affine_translation(vec3_neg(bear->compounds[part].centre));
    Flavour flavour = draw_flavour(bear, number);
    Instance *instance =
        frame_add(frame, part == BEAR_HEAD ? "piece" : "small", bear_small_model(bear->moulds[part], needs),
                  flavour.material, affine_mul(about_centre, to_centre));
    instance->number = part == BEAR_HEAD ? BIG_MAX_PIECES + 1 + number : number;
    instance->absorption = flavour.absorption;
    instance->opened = affine_mul(opened, to_centre);
}

/* Quickly flat, back past its shape, and still: `t` runs from 0 to 1. */
static float squash_curve(float t) {
    return t <= 0 || t >= 1 ? 0 : 1.3f * sin_f(PI * (sqrtf(t) + t)) * (1 - t) * (1 - t / 2);
}

static Affine small_pose(const Bear *bear, int place, float between) {
    const Body *body = &bear->bodies[place];
    const Small *small = &bear->play.smalls[place];
    Quat a = body->before.rotation, b = body->now.rotation;
    bool still = a.w == b.w && vec3_distance(a.v, b.v) == 0;
    Quat rotation = still ? b : quat_unit((Quat){vec3_lerp(a.v, b.v, between), lerp_f(a.w, b.w, between)});
    float size = max_f(smoothstep_f(0, 1, lerp_f(small->presence_before, small->presence, between)), SMALLEST_DRAWN);
    Affine pose = {mat3_scale(quat_matrix(rotation), small->height * size),
                   vec3_lerp(body->before.position, body->now.position, between)};
    if (small->squash_steps) {
        float amount = small->squash * squash_curve(1 - ((float)small->squash_steps - between) / SQUASH_STEPS);
        pose.linear = draw_squashed(pose.linear, small->squash_axis, amount);
        pose.origin = vec3_mad(pose.origin, small->squash_axis, -max_f(amount, 0) * small->squash_depth);
    }
    if (small->pinch > 0)
        pose.linear =
            draw_squashed(pose.linear, quat_apply(rotation, vec3(0, 0, 1)), PINCH * smoothstep_f(0, 1, small->pinch));
    return pose;
}

static float framed_at(const Bear *bear, float between) {
    return lerp_f(bear->play.feeding.framed_before, bear->play.feeding.framed, between);
}

Camera draw_camera(const void *toy, float between) { return bear_camera(framed_at(toy, between)); }

void draw_frame(void *toy, Moment moment, FrameNeeds needs, Frame *frame) {
    Bear *bear = toy;
    const Tray *tray = &bear->play.tray;
    float opened = max_f(moment.between - moment.shutter, -1), framed = framed_at(bear, moment.between);
    BearLook look = dress_at(&bear->dress, moment.time);
    stopwatch_start(bear->host);
    bear_look_write(&look, framed, frame);
    int big_instance = frame->instance_count;
    big_write(bear->big, moment.between, opened, needs, frame);
    for (int place = 0; place < PILE_BODIES; place++) {
        const Small *small = &bear->play.smalls[place];
        if (bear->bodies[place].shape)
            draw_small(bear, small->number, (BearPart)small->part, small_pose(bear, place, moment.between),
                       small_pose(bear, place, opened), needs, frame);
    }
    feed_write(bear, moment, &look, big_instance, needs, frame);
    stage_write(bear->stage,
                &(StagePose){.tray = affine_lerp(tray->before, tray->pose, moment.between),
                             .tray_opened = affine_lerp(tray->before, tray->pose, opened),
                             .jar_lift = jar_lift(framed),
                             .jar_level = bear->play.jar.level / JAR_BEARS,
                             .small_bear = bear_small_model(bear->moulds[BEAR_WHOLE], needs)},
                frame);
    stopwatch_lap(bear->host, STAGE_FRAME);
}
