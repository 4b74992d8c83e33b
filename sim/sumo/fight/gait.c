/* The legs. The body is an inverted pendulum: a level force needs the feet behind the centre of mass in proportion, so
 * a foot steps to where the wanted force will need it (the capture point of Pratt et al. 2006). The standing legs exert
 * the ground's force through their joints, and springs on the same joints hold the hips at their height. */
#include "sumo/fight/body.h"
#include "sumo/fight/rules.h"

static const float ANKLE_HEIGHT = 0.07f, ANKLE_BEHIND = 0.025f; /* from the middle of the sole */
static const float SPEED_GAIN = 6;                              /* force for each unit of speed that is wrong */
static const float CENTRING = 4;        /* speed for each unit that a standing body is off its feet */
static const float STRIDE = 0.085f;     /* the furthest that a step lands from under its hip */
static const float DRAG_RADIUS = 0.19f; /* a planted foot that is further away than this is dragged */
static const float STEP_UNDER = 0.5f;   /* how far the feet go after a body that is tipped, for each radian */
static const float STEP_HEIGHT = 0.05f, STEP_ERROR = 0.055f;
static const float TOES_OUT = 0.3f, KNEES_OUT = 0.55f; /* radians */
static const float FOOT_SPEED = 5;                     /* of an ankle's target, in units a second */

static const float BOB_DAMPING = 20; /* force for each unit of speed at which the body rises or sinks */
static const float HURRY = 0.12f;    /* the share of a step's time that each unit of speed takes off */
static const float LEAST_STRIDE = 0.07f;
static const float STRAIGHT = 0.98f; /* of a leg's length */

static float leg_length(void) { return SKELETON[BONE_LEFT_THIGH].pivot.y - ANKLE_HEIGHT; }
static float pendulum(const Body *body) { return max_f(body->figure.centre.y - body->gait.ground, 0.25f) / GRAVITY; }

static float hips_height(const Body *body) {
    return (body->figure.links[BONE_LEFT_THIGH].pivot.y + body->figure.links[BONE_RIGHT_THIGH].pivot.y) / 2;
}

static Vec3 sole_of(const Body *body, int side) {
    return vec3_mad(vec3_level(body_ankle(body, side)), body->forward, ANKLE_BEHIND);
}

static Vec3 wanted_force(const Body *body, const Posture *posture, Vec3 velocity) {
    Vec3 error = vec3_sub(velocity, vec3_level(body->figure.velocity));
    return vec3_within(vec3_mad(vec3_neg(body->pushed), error, SPEED_GAIN), posture->drive);
}

/* Where a foot's sole should land `seconds` from now. The body then passes over it, and the leg must reach all the way.
 */
static Vec3 foothold(const Body *body, const Posture *posture, int side, float seconds) {
    const float CROSSING = 0.07f; /* a foot lands no further than this inside its hip */
    const Figure *figure = &body->figure;
    Vec3 velocity = vec3_level(figure->velocity), across = vec3_scale(left_of(body->forward), side_sign(side));
    Vec3 hip = vec3_level(figure->links[thigh_bone(side)].pivot), half_pass = vec3_scale(velocity, STEP_TIME / 2);
    Vec3 needed = vec3_mad(vec3_level(figure->centre), wanted_force(body, posture, posture->velocity), -pendulum(body));
    needed = vec3_mad(needed, body->tipped, STEP_UNDER);
    Vec3 reach = vec3_sub(vec3_mad(needed, across, body->stance.width), hip);
    reach = vec3_add(vec3_within(reach, max_f(STRIDE - vec3_length(half_pass), STRIDE / 4)), half_pass);
    reach = vec3_within(vec3_mad(reach, across, max_f(-CROSSING - vec3_dot(reach, across), 0)), DRAG_RADIUS);
    return vec3_within(vec3_add(vec3_mad(hip, velocity, seconds), reach), posture->keep_within);
}

/* Two planted feet can stop a sway from side to side without a step, so that part counts for less. */
static float misplacement(const Body *body, const Posture *posture, int side) {
    Vec3 error = vec3_sub(foothold(body, posture, side, STEP_TIME / 2), sole_of(body, side)),
         left = left_of(body->forward);
    error = vec3_mad(error, left, -0.4f * vec3_dot(error, left));
    return vec3_length(error) * (side == body->gait.last ? 0.6f : 1);
}

static float step_seconds(const Body *body) {
    const float UNBALANCED = 1.2f, TOP_SPEED = 3;
    float speed = min_f(vec3_length(vec3_level(body->figure.velocity)), TOP_SPEED);
    return STEP_TIME * lerp_f(UNBALANCED, 1, body->balance) * (1 - HURRY * speed);
}

static void plan_step(Body *body, const Posture *posture) {
    Gait *gait = &body->gait;
    if (gait->swinging != NO_SIDE) {
        gait->progress += STEP_SECONDS / step_seconds(body);
        if (gait->progress < 1 && posture->feet_mode != FEET_LOOSE) return;
        gait->last = gait->swinging;
        gait->swinging = NO_SIDE;
        return;
    }
    if (posture->feet_mode != FEET_STEP || body->footing < 0.5f) return;
    float worst = STEP_ERROR;
    for (int side = 0; side < SIDES; side++) {
        float error = misplacement(body, posture, side);
        if (error <= worst || !body_planted(body, 1 - side)) continue;
        worst = error;
        gait->swinging = side;
    }
    if (gait->swinging == NO_SIDE) return;
    gait->progress = 0;
    gait->from = sole_of(body, gait->swinging);
}

static Vec3 swinging_sole(const Body *body, const Posture *posture, int side) {
    float t = body->gait.progress;
    Vec3 sole =
        vec3_lerp(body->gait.from, foothold(body, posture, side, (1 - t) * STEP_TIME), smoothstep_f(0, 0.9f, t));
    sole.y = STEP_HEIGHT * (4.3f * t * (1 - t) - 0.15f * t);
    return sole;
}

static Vec3 standing_sole(const Body *body, int side) {
    Vec3 hip = vec3_level(body->figure.links[thigh_bone(side)].pivot);
    Vec3 sole = vec3_mad(sole_of(body, side), vec3_level(body->figure.velocity), -STEP_SECONDS);
    return vec3_add(hip, vec3_within(vec3_sub(sole, hip), DRAG_RADIUS));
}

static Vec3 sole_target(const Body *body, const Posture *posture, int side) {
    const float LOST_SECONDS = 0.15f; /* off the ground for this long, a foot feels for a new place */
    if (side == body->gait.swinging) return swinging_sole(body, posture, side);
    if (body->gait.airtime[side] < LOST_SECONDS) return standing_sole(body, side);
    if (posture->feet_mode == FEET_STEP || !body_planted(body, 1 - side)) return foothold(body, posture, side, 0);
    return vec3_mad(sole_of(body, 1 - side), left_of(body->forward), 2 * side_sign(side) * body->stance.width);
}

/* The hips sink as far as a long stride needs, and come up more slowly. */
static void sink(Body *body, const Vec3 soles[SIDES]) {
    const float SINK_RATE = 25, LIFT_RATE = 8; /* shares a second */
    const float DEEPEST = 0.08f;               /* any lower, and a trailing knee would touch the ground */
    float leg = leg_length(), needed = 0;
    for (int side = 0; side < SIDES; side++) {
        Vec3 reach = vec3_level(vec3_sub(soles[side], body->figure.links[thigh_bone(side)].pivot));
        float out = min_f(vec3_length(vec3_mad(reach, body->forward, -ANKLE_BEHIND)), DRAG_RADIUS);
        needed = max_f(needed, leg - sqrtf(square_f(0.95f * leg) - out * out));
    }
    Gait *gait = &body->gait;
    gait->sink =
        ease_f(gait->sink, min_f(needed, DEEPEST), (needed > gait->sink ? SINK_RATE : LIFT_RATE) * STEP_SECONDS);
    gait->squat = max_f(body->stance.squat, gait->sink);
}

/* As the pelvis would see it with the hips at their wanted height. A leg that is too short gives up distance, not
 * ground. */
static Vec3 ankle_target(const Body *body, int side, Vec3 sole) {
    const Link *links = body->figure.links;

    Vec3 hip = links[thigh_bone(side)].pivot, leg = vec3_sub(vec3_mad(sole, body->forward, -ANKLE_BEHIND), hip);
    float drop = leg.y + hips_height(body) - leg_length() + body->gait.squat;
    leg = vec3_within(vec3_level(leg),
                      sqrtf(max_f(square_f(STRAIGHT * leg_length()) - drop * drop, square_f(LEAST_STRIDE))));
    leg.y = drop;
    return link_rest_point(&links[BONE_PELVIS], &body->figure.defs[BONE_PELVIS], vec3_add(hip, leg));
}

static Quat small_yaw(float angle) { return quat_unit((Quat){vec3(0, angle / 2, 0), 1}); }

static void aim_leg(Body *body, int side, bool level_foot, float tone) {
    Figure *figure = &body->figure;
    Bone thigh = thigh_bone(side);
    anatomy_reach(figure, thigh, body->gait.ankles[side], small_yaw(side_sign(side) * KNEES_OUT), tone);
    Quat foot = quat_identity();
    if (level_foot) {
        Quat shin = quat_mul(figure->motors[thigh].target, figure->motors[thigh + 1].target);
        shin = quat_mul(figure->links[BONE_PELVIS].turn, shin);
        foot = quat_mul(quat_inverse(shin), quat_mul(body->yaw, small_yaw(side_sign(side) * TOES_OUT)));
    }
    anatomy_drive(figure, foot_bone(side), foot, tone);
}

/* The velocity that brings a standing body over its feet. On one foot it goes only part of the way. */
static Vec3 centring(const Body *body, const bool bearing[SIDES]) {
    Vec3 home = vec3_lerp(sole_of(body, LEFT), sole_of(body, RIGHT), 0.5f);
    for (int side = 0; side < SIDES; side++)
        if (!bearing[1 - side])
            home = vec3_mad(sole_of(body, side), left_of(body->forward), -0.65f * side_sign(side) * body->stance.width);
    return vec3_scale(vec3_sub(vec3_mad(home, body->pushed, -pendulum(body)), vec3_level(body->figure.centre)),
                      CENTRING);
}

/* What the pendulum gives from the point between the feet that is nearest to the one needed, and as much more as the
 * assist can answer for. */
static void push_ground(Body *body, const Posture *posture, const bool bearing[SIDES], float assist) {
    const float SOLE_REACH = 0.04f, ASSIST_SPENT = 2.3f;
    Vec3 left = sole_of(body, bearing[LEFT] ? LEFT : RIGHT), right = sole_of(body, bearing[RIGHT] ? RIGHT : LEFT);
    Vec3 centre = vec3_level(body->figure.centre), velocity = posture->velocity, span = vec3_sub(right, left);
    float weight = clamp_f(GRAVITY - BOB_DAMPING * body->figure.velocity.y, 0, 2 * GRAVITY), lever = pendulum(body);
    if (vec3_dot(velocity, velocity) == 0 && body->gait.swinging == NO_SIDE) velocity = centring(body, bearing);
    Vec3 wanted = wanted_force(body, posture, velocity), needed = vec3_mad(centre, wanted, -lever);
    float on_right = saturate_f(vec3_dot(vec3_sub(needed, left), span) / max_f(vec3_dot(span, span), 1e-6f));
    if (!bearing[LEFT]) on_right = 1;
    Vec3 pressed = vec3_mad(left, span, on_right), offset = vec3_within(vec3_sub(needed, pressed), SOLE_REACH);
    offset = vec3_scale(body->forward, vec3_dot(offset, body->forward));
    Vec3 force = vec3_scale(vec3_sub(centre, vec3_add(pressed, offset)), 1 / lever);
    force = vec3_add(force, vec3_within(vec3_sub(wanted, force), ASSIST_SPENT * assist));
    force = vec3_within(force, FOOT_FRICTION * body->figure.traction * (body->gait.load + 1));
    force.y = weight;

    for (int side = 0; side < SIDES; side++) {
        if (!bearing[side]) continue;
        Vec3 point = vec3_add(sole_of(body, side), offset);
        point.y = body_ankle(body, side).y - ANKLE_HEIGHT;
        anatomy_exert(&body->figure, thigh_bone(side), 3, point,
                      vec3_scale(force, side == LEFT ? on_right - 1 : -on_right));
    }
}

void gait_hold(Body *body, const Posture *posture, float assist, float tone) {
    const float LEAN_RATE = 8;      /* shares a second */
    const float MOST_LEANED_ON = 5; /* a deeper lean would lift the feet */
    Gait *gait = &body->gait;
    bool loose = posture->feet_mode == FEET_LOOSE, bearing[SIDES];
    plan_step(body, posture);
    Vec3 soles[SIDES] = {sole_target(body, posture, LEFT), sole_target(body, posture, RIGHT)};
    sink(body, soles);
    for (int side = 0; side < SIDES; side++) {
        bool free = loose || posture->raised[side];
        Vec3 target = free ? posture->feet[side] : ankle_target(body, side, soles[side]);
        Vec3 move = vec3_within(vec3_sub(target, gait->ankles[side]), FOOT_SPEED * STEP_SECONDS);
        gait->ankles[side] = vec3_add(gait->ankles[side], move);
        aim_leg(body, side, !free, tone);
        bearing[side] = !free && side != gait->swinging && body_planted(body, side);
    }
    Vec3 thrust = loose ? vec3_all(0) : vec3_within(wanted_force(body, posture, posture->velocity), MOST_LEANED_ON);
    gait->thrust = vec3_ease(gait->thrust, thrust, LEAN_RATE * STEP_SECONDS);
    if (bearing[LEFT] || bearing[RIGHT]) push_ground(body, posture, bearing, assist);
}

void gait_place(Body *body) {
    body->gait.squat = body->stance.squat;
    for (int side = 0; side < SIDES; side++) {
        Vec3 across = vec3_scale(left_of(body->forward), side_sign(side) * body->stance.width);
        body->gait.ankles[side] = ankle_target(body, side, vec3_add(vec3_level(body->figure.centre), across));
        aim_leg(body, side, true, 1);
    }
}
