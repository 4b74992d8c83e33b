/* The tray is jolted and tipped. */
#include "bear/rules.h"

const Dish TRAY_DISH = {.foot_radius = 0.735f,
                        .foot_height = -0.012f,
                        .rim_radius = 0.789f,
                        .rim_height = 0.073f,
                        .half_thickness = 0.022f};

static const float SHAKE_SECONDS = 0.45f, SHAKE_HOP = 0.055f, SHAKE_SWAY = 0.026f;
enum { SHAKE_HOPS = 3 };

static const float EMPTY_SECONDS = 1.7f, TIPPING_SECONDS = 0.4f, TIP_ANGLE = 0.14f /* radians */;
/* The sweep steers each bear towards a velocity, as a draught would. Speeds are in units per second. */
static const float SWEEP_SPEED = 2.4f, SWEEP_GRIP = 14 /* per second */;
static const float SWEEP_HEIGHT = 0.2f, SWEEP_LIFT = 9 /* per second */, SWEEP_BERTH = 0.45f;

void tray_shake(Bear *bear) {
    Tray *tray = &bear->play.tray;
    if (tray->shaking) return;
    tray->shaking = steps_in(SHAKE_SECONDS);
    tray->jolt_heading = random_between(&bear->random, 0, 2 * PI);
    bear_cue(bear, CUE_SHAKE, 1, 0, vec3_all(0));
}

void tray_empty(Bear *bear, const Camera *view) {
    Tray *tray = &bear->play.tray;
    jar_stop(bear);
    if (bear->play.hand.grip == GRIP_SMALL) bear_hand_let_go(bear);
    bear->play.tray.swept_births = bear->play.births;
    if (tray->emptying) return;
    tray->emptying = steps_in(EMPTY_SECONDS);
    tray->downhill = camera_pose(view).linear.x;
    bear_cue(bear, CUE_SHAKE, 0.5f, 0, vec3_all(0));
}

static Vec3 jolt(const Tray *tray) {
    float t = 1 - (float)tray->shaking / (float)steps_in(SHAKE_SECONDS), phase = PI * SHAKE_HOPS * t;
    Vec3 sway = vec3_scale(vec3_heading(tray->jolt_heading, 0), SHAKE_SWAY * sin_f(2 * phase) * sin_f(PI * t));
    return vec3(sway.x, SHAKE_HOP * square_f(sin_f(phase)) * (1 - t * t), sway.z);
}

/* It turns about the foot of its downhill wall, so that no part goes into the table. */
static Affine tip(const Tray *tray) {
    float left = (float)tray->emptying * STEP_SECONDS;
    float angle = TIP_ANGLE * smoothstep_f(0, TIPPING_SECONDS, min_f(left, EMPTY_SECONDS - left));
    Mat3 turn = quat_matrix(quat_about(vec3_cross(vec3(0, 1, 0), tray->downhill), angle));
    Vec3 hinge = vec3_scale(tray->downhill, TRAY_DISH.foot_radius);
    return (Affine){turn, vec3_sub(hinge, mat3_apply(turn, hinge))};
}

static void sweep(Bear *bear, int place) {
    const Tray *tray = &bear->play.tray;
    Body *body = &bear->bodies[place];
    Vec3 at = body->now.position, sideways = vec3_cross(vec3(0, 1, 0), tray->downhill);
    float along = vec3_dot(at, tray->downhill), aside = vec3_dot(at, sideways), framed = bear->play.feeding.framed;
    float height = vec3_dot(vec3_sub(at, tray->pose.origin), tray->pose.linear.y);
    /* Those uphill of the big bear go round it. */
    float swerve = along < 0 ? copysignf(saturate_f(3 * (1 - fabsf(aside) / (SWEEP_BERTH * framed))), aside) : 0;
    Vec3 wanted = vec3_scale(vec3_unit(vec3_mad(tray->downhill, sideways, 1.5f * swerve)), SWEEP_SPEED);
    wanted.y = height < SWEEP_HEIGHT ? SWEEP_LIFT * (SWEEP_HEIGHT - height) : body->velocity.y;
    /* It comes from uphill, like a hand across the tray. */
    float swept = EMPTY_SECONDS - (float)tray->emptying * STEP_SECONDS;
    float grip = SWEEP_GRIP * smoothstep_f(0, TIPPING_SECONDS / 2, swept - (along + TRAY_RADIUS) / SWEEP_SPEED);
    pile_wake(bear->pile, place);
    body->velocity = vec3_lerp(body->velocity, wanted, grip * STEP_SECONDS);
    /* Whatever is still caught when the tray comes down shrinks away. */
    if (tray->emptying <= steps_in(TIPPING_SECONDS)) smalls_dismiss(bear, place, 0);
}

void tray_step(Bear *bear) {
    Tray *tray = &bear->play.tray;
    tray->shaking = max_i(tray->shaking - 1, 0);
    tray->emptying = max_i(tray->emptying - 1, 0);
    tray->before = tray->pose;
    tray->pose = tray->emptying ? tip(tray) : affine_identity();
    if (tray->shaking) tray->pose.origin = vec3_add(tray->pose.origin, jolt(tray));
    for (int place = 0; tray->emptying && place < PILE_BODIES; place++)
        if (bear->bodies[place].shape && bear->play.smalls[place].number < tray->swept_births) sweep(bear, place);
}
