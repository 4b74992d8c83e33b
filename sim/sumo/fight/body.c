#include "sumo/fight/body.h"

#include "sumo/fight/rules.h"

static const float LEAN_PER_THRUST = 0.065f; /* radians for each unit of force through the feet */
static const float FULL_LEAN = 0.4f;         /* the sine of the lean at which the feet dig in fully */
static const float TURN_GAIN = 10, TURN_DRAG = 0.9f, TURN_SHARE = 0.6f;
static const float FEEL_RATE = 10;   /* shares a second at which a push is noticed */
static const float FOOTING_RATE = 9; /* shares a second at which the assist fades in the air */
static const float SLACK_TONE = 0.03f, SLACKEN_SECONDS = 0.5f;
static const float STILL_SPEED = 0.35f, LIE_SECONDS = 1, LONGEST_LIE = 4.5f, RISE_SECONDS = 0.45f;
static const float ARM_SINK = 0.05f; /* how far a hand or an elbow may press into its own jelly */

Posture posture_standing(float heading) {
    Posture posture = {.stance = {.squat = 0.03f, .width = 0.16f},
                       .drive = PUSH_FORCE / 2,
                       .heading = heading,
                       .turn_rate = 4,
                       .quickness = 12,
                       .arm_power = 1,
                       .brace = 1,
                       .keep_within = ANYWHERE};
    set_hands(&posture, 0.49f, 0.39f, 0.11f);
    set_feet(&posture, 0.16f, 0.1f, 0);
    return posture;
}

/* A small turn, by its angles about x, y and z. */
static Quat tilt(float x, float y, float z) { return quat_unit((Quat){vec3(x / 2, y / 2, z / 2), 1}); }

static void ease(Stance *now, const Stance *goal, float quickness) {
    float share = min_f(quickness * STEP_SECONDS, 1);
    now->squat = lerp_f(now->squat, goal->squat, share);
    now->width = lerp_f(now->width, goal->width, share);
    now->pitch = ease_f(now->pitch, goal->pitch, share);
    now->roll = ease_f(now->roll, goal->roll, share);
    now->twist = ease_f(now->twist, goal->twist, share);
    now->head_roll = ease_f(now->head_roll, goal->head_roll, share);
    for (int side = 0; side < SIDES; side++) now->hands[side] = vec3_ease(now->hands[side], goal->hands[side], share);
}

/* Turning gets only a share of the assist, or a quick turn would leave none for staying upright. */
static void steer(Body *body, const Posture *posture) {
    Motor *assist = &body->figure.motors[BONE_PELVIS];
    float spin = body->figure.links[BONE_PELVIS].spin.y, most = TURN_SHARE * assist->limit;
    float wanted =
        clamp_f(TURN_GAIN * heading_gap(body->heading, posture->heading), -posture->turn_rate, posture->turn_rate);
    assist->torque.y = clamp_f(TURN_DRAG * (wanted - spin), -most, most);
    assist->spin.y = spin;
}

/* The trunk leans into whatever the feet push against, and the head stays level. */
static void hold_trunk(Body *body, float assist, float tone) {
    const Stance *stance = &body->stance;
    Quat yaw = body->yaw = quat_about(vec3(0, 1, 0), body->heading);
    body->forward = quat_apply(yaw, vec3(0, 0, 1));
    float pitch = stance->pitch + LEAN_PER_THRUST * max_f(vec3_dot(body->gait.thrust, body->forward), -2);
    float roll = stance->roll - LEAN_PER_THRUST / 2 * vec3_dot(body->gait.thrust, left_of(body->forward));
    anatomy_drive(&body->figure, BONE_PELVIS, quat_mul(yaw, tilt(0.6f * pitch, 0, 0.7f * roll)), tone);
    body->figure.motors[BONE_PELVIS].limit = assist;
    anatomy_drive(&body->figure, BONE_TORSO, tilt(0.4f * pitch, stance->twist, 0.3f * roll), tone);
    Quat nod = tilt(-0.7f * pitch, -0.6f * stance->twist, stance->head_roll - roll / 2);
    anatomy_drive(&body->figure, BONE_HEAD, nod, tone);
}

static void hold_arms(Body *body, float tone) {
    for (int side = 0; side < SIDES; side++) {
        anatomy_reach(&body->figure, upper_arm_bone(side), body->stance.hands[side], quat_identity(), tone);
        figure_fend(&body->figure, forearm_bone(side), HAND, BONE_TORSO, ARM_SINK);
        figure_fend(&body->figure, forearm_bone(side), ELBOW, BONE_TORSO, ARM_SINK);
        figure_fend(&body->figure, forearm_bone(side), HAND, BONE_HEAD, ARM_SINK);
    }
}

static void feel_push(Body *body) {
    Vec3 force = {0};
    for (int bone = 0; bone < BONE_COUNT; bone++) force = vec3_add(force, body->figure.forces[bone]);
    body->pushed = vec3_ease(body->pushed, vec3_within(vec3_level(force), GRAVITY), FEEL_RATE * STEP_SECONDS);
}

static void hold(Body *body, const Posture *posture, float assist, float tone) {
    ease(&body->stance, &posture->stance, posture->quickness);
    const Link *pelvis = &body->figure.links[BONE_PELVIS];
    body->heading = 2 * atan2_f(pelvis->turn.v.y, pelvis->turn.w) + pelvis->spin.y * STEP_SECONDS;
    hold_trunk(body, assist, tone);
    steer(body, posture);
    hold_arms(body, tone * posture->arm_power);
    gait_hold(body, posture, assist, tone);
    float lean = vec3_dot(up_of(&body->figure.links[BONE_TORSO]), body->forward);
    body->figure.traction = body->state == BODY_UP ? lerp_f(1, DIG_IN, saturate_f(lean / FULL_LEAN)) : 1;
}

/* The arms splay and the knees come up as the motors fade. What is left of the assist is only a drag, which ends a
 * roll. */
static void hold_slack(Body *body) {
    const float ROLLING_DRAG = 0.22f, TUMBLE_SECONDS = 1.1f;
    Posture posture = posture_standing(body->heading);
    posture.feet_mode = FEET_LOOSE;
    set_hands(&posture, 0.52f, 0.7f, 0.15f);
    set_feet(&posture, 0.22f, 0.16f, 0.14f);
    float tone = lerp_f(0.5f, SLACK_TONE, saturate_f(body->state_seconds / SLACKEN_SECONDS));
    hold(body, &posture, 0, tone);
    bool rolling = body->figure.touch_count > 0 && body->state_seconds > TUMBLE_SECONDS;
    body->figure.motors[BONE_PELVIS] = (Motor){quat_identity(), .damping = 0.2f, .limit = rolling ? ROLLING_DRAG : 0};
}

/* It tucks its legs in and rolls upright on its round bottom. */
static void hold_rising(Body *body) {
    Posture posture = posture_standing(body->heading);
    posture.feet_mode = FEET_LOOSE;
    set_hands(&posture, 0.5f, 0.6f, 0.18f);
    set_feet(&posture, 0.2f, 0.2f, 0.03f);
    float tone = lerp_f(SLACK_TONE, 1, square_f(saturate_f(body->state_seconds / RISE_SECONDS)));
    hold(body, &posture, RISE_TORQUE * tone, tone);
}

void body_hold(Body *body, const Posture *posture) {
    feel_push(body);
    if (body->state == BODY_DOWN) {
        hold_slack(body);
    } else if (body->state == BODY_RISING) {
        hold_rising(body);
    } else {
        float assist = ASSIST_TORQUE * min_f(posture->brace, MOST_BRACE) * lerp_f(ASSIST_UNBALANCED, 1, body->balance) *
                       body->footing;
        hold(body, posture, posture->feet_mode == FEET_LOOSE ? RISE_TORQUE : assist, 1);
        figure_launch(&body->figure, posture->launch);
    }
}

void body_build(Body *body, const Posture *posture, Vec3 spot) {
    *body = (Body){.stance = posture->stance, .heading = posture->heading, .balance = 1, .stamina = 1, .footing = 1};
    body->gait = (Gait){.swinging = NO_SIDE, .ground = spot.y};
    Figure *figure = &body->figure;
    anatomy_build(figure);
    hold_trunk(body, 0, 1);
    figure_place(figure, vec3_add(spot, vec3(0, SKELETON[BONE_PELVIS].pivot.y - body->stance.squat, 0)));
    hold_arms(body, 1);
    gait_place(body);
    figure_place(figure, figure->links[BONE_PELVIS].pivot);
}

static void enter(Body *body, BodyState state) {
    body->state = state;
    body->state_seconds = body->still_seconds = 0;
}

void body_topple(Body *body) {
    if (body->state != BODY_DOWN) enter(body, BODY_DOWN);
    body->still_seconds = 0;
    body->state_seconds = min_f(body->state_seconds, 2 * SLACKEN_SECONDS);
}

static void feel_ground(Body *body) {
    Gait *gait = &body->gait;
    for (int side = 0; side < SIDES; side++) gait->airtime[side] = min_f(gait->airtime[side] + STEP_SECONDS, 1);
    float lowest = 1;
    gait->load = 0;
    for (int t = 0; t < body->figure.touch_count; t++) {
        const GroundTouch *touch = &body->figure.touches[t];
        if (!is_foot(touch->link) || touch->load == 0 || touch->normal.y < 0.6f) continue;
        gait->airtime[touch->link == BONE_LEFT_FOOT ? LEFT : RIGHT] = 0;
        lowest = min_f(lowest, touch->point.y);
        gait->load += touch->load;
    }
    if (lowest < 1) gait->ground = lerp_f(gait->ground, lowest, fabsf(lowest - gait->ground) > 0.1f ? 1 : 0.2f);
    bool down = body_planted(body, LEFT) || body_planted(body, RIGHT);
    body->footing = ease_f(body->footing, down ? 1 : 0, (down ? 4 : 1) * FOOTING_RATE * STEP_SECONDS);
}

/* It has gone too far from the vertical, and not by its own choice. */
static bool is_overturned(const Body *body) {
    const float CHOSEN = 0.35f; /* radians from its posture */
    float most = radians(lerp_f(TOPPLE_UNBALANCED, TOPPLE_DEGREES, body->balance));
    return vec3_length(body->tipped) > CHOSEN && up_of(&body->figure.links[BONE_PELVIS]).y < cos_f(most);
}

/* One that is wedged against something settles for less, and lets its legs do the rest. */
static bool has_risen(const Body *body) {
    const float UPRIGHT = 0.97f, LESS_EACH_SECOND = 0.1f;
    float late = body->state_seconds - RISE_SECONDS;
    return late > 0 && up_of(&body->figure.links[BONE_PELVIS]).y > UPRIGHT - LESS_EACH_SECOND * late &&
           vec3_length(body->figure.velocity) < 2 * STILL_SPEED;
}

void body_feel(Body *body, const Posture *posture) {
    feel_ground(body);
    const Figure *figure = &body->figure;
    Vec3 error = quat_arc(figure->motors[BONE_PELVIS].target, figure->links[BONE_PELVIS].turn);
    body->tipped = vec3_cross(error, vec3(0, 1, 0));
    float speed = vec3_length(body->figure.velocity);
    body->state_seconds = min_f(body->state_seconds + STEP_SECONDS, 2 * LONGEST_LIE);
    body->still_seconds = speed < STILL_SPEED ? min_f(body->still_seconds + STEP_SECONDS, LONGEST_LIE) : 0;
    if (body->state == BODY_UP) {
        if (is_overturned(body) && posture->feet_mode != FEET_LOOSE) enter(body, BODY_DOWN);
    } else if (body->state == BODY_DOWN) {
        if (body->still_seconds > LIE_SECONDS || body->state_seconds > LONGEST_LIE) enter(body, BODY_RISING);
    } else if (has_risen(body)) {
        body->stance.squat = 0.145f;
        body->balance = 1;
        enter(body, BODY_UP);
    }
}
