/* Getting to a spot from anywhere: round the other wrestler, and up onto the ring in one bound. */
#include "sumo/fight/mind.h"
#include "sumo/fight/ring.h"
#include "sumo/fight/rules.h"

static const float WALK_SPEED = 0.85f, HURRY_SPEED = 1.4f, ARRIVED = 0.07f, STRAYED = 0.18f;
static const float BERTH = 0.8f;         /* that it gives the other, between the centres */
static const float LANDS_INSIDE = 0.45f; /* of the straw */

static const float PATIENCE = 4; /* seconds for which it makes way for the other */

static Vec3 here_of(const Senses *senses) { return vec3_level(senses->self->figure.centre); }
static Vec3 rival_of(const Senses *senses) { return vec3_level(senses->rival[BONE_TORSO].centre); }
static Vec3 landing_of(const Senses *senses) {
    return vec3_within(here_of(senses), senses->ring_radius - LANDS_INSIDE);
}

/* It crouches and bounds inward. The push is spread over some steps, or the feet's grip would take part of it. */
void mind_leap(Posture *posture, const Mind *mind, const Senses *senses) {
    const float PUSH_SECONDS = 0.07f, CLEARANCE = 0.35f, STANDING = 0.41f; /* heights of the centre of mass */
    const Figure *figure = &senses->self->figure;
    float flying = mind->seconds - LEAP_SPRINGS;
    posture->heading = heading_of(vec3_neg(mind->place));
    posture->stance.squat = flying < 0 ? 0.105f : 0.05f;
    set_hands(posture, 0.5f, flying < 0 ? 0.4f : 0.85f, 0.1f);
    if (flying < 0) return;
    posture->brace = BURST_BRACE;
    posture->drive = BURST_FORCE;
    posture->stance.pitch = -0.15f;
    if (flying > 0.3f && figure->velocity.y < 1 && figure->centre.y > 0 && senses->self->gait.load > 0) return;
    posture->feet_mode = FEET_LOOSE;
    set_feet(posture, 0.18f, 0.11f, 0.08f);
    if (flying > PUSH_SECONDS) return;
    float rise = sqrtf(2 * GRAVITY * max_f(STANDING + CLEARANCE - figure->centre.y, 0));
    float flight = rise / GRAVITY + sqrtf(2 * CLEARANCE / GRAVITY);
    Vec3 velocity = vec3_scale(vec3_sub(landing_of(senses), here_of(senses)), 1 / flight);
    posture->launch = vec3_sub(vec3(velocity.x, rise, velocity.z), figure->velocity);
}

static bool is_in_the_way(Vec3 way, const Senses *senses) {
    const float NOTICED = 1.1f, BODY = 0.65f; /* between the centres: when it starts to go round; when they touch */
    Vec3 ahead = vec3_unit(way), rival = vec3_sub(senses->rival[BONE_TORSO].centre, senses->self->figure.centre);
    float along = vec3_dot(rival, ahead);
    return along > 0 && along < min_f(NOTICED, vec3_length(way) + BODY / 2) &&
           vec3_length(vec3_mad(rival, ahead, -along)) < BODY;
}

/* Two that meet head on each keep to their right, unless the straw leaves no room there.  */
static Vec3 way_round(Vec3 way, const Senses *senses) {
    const float CLEARLY_LEFT = 0.3f, KEEPING_OFF = 5;
    Vec3 rival = rival_of(senses), apart = vec3_sub(rival, here_of(senses)), left = left_of(vec3_unit(apart));
    Vec3 round = vec3_dot(left, vec3_unit(way)) > CLEARLY_LEFT ? left : vec3_neg(left);
    float passes_at = from_middle(vec3_mad(rival, round, BERTH));
    bool no_room = from_middle(here_of(senses)) < senses->ring_radius && passes_at > senses->ring_radius;
    if (no_room && vec3_dot(round, rival) > 0) round = vec3_neg(round);
    return vec3_unit(vec3_mad(round, vec3_unit(apart), KEEPING_OFF * (vec3_length(apart) - BERTH)));
}

static void stride(Posture *posture, const Senses *senses, Vec3 way) {
    const float ARMS_HOOK = 1.1f; /* this near to the other, it holds them behind it */
    const float SHUFFLES = 0.35f; /* nearer than this, it does not turn to go */
    const Body *self = senses->self;
    Vec3 ahead = is_in_the_way(way, senses) ? way_round(way, senses) : vec3_unit(way);
    float left = vec3_length(way), speed = clamp_f(3 * left, 0.3f, clamp_f(left - 0.5f, WALK_SPEED, HURRY_SPEED));
    if (left > SHUFFLES) {
        posture->heading = heading_of(ahead);
        speed *= saturate_f(0.4f + vec3_dot(ahead, self->forward));
    }
    posture->velocity = vec3_scale(ahead, speed);
    posture->turn_rate = 6;
    if (vec3_distance(senses->rival[BONE_TORSO].centre, self->figure.centre) < ARMS_HOOK)
        set_hands(posture, 0.33f, 0.4f, -0.2f);
    for (int side = 0; side < SIDES && self->gait.swinging != NO_SIDE; side++)
        posture->stance.hands[side].z += self->gait.swinging == side ? -0.15f : 0.12f;
}

/* It goes to the foot of the mound, and along that for a while if the other stands where it would land. */
static void board(Posture *posture, Mind *mind, const Senses *senses) {
    const float RUN_UP = 0.5f;
    const Body *self = senses->self;
    float takeoff = senses->ring_radius + RING_SHOULDER + RING_SLOPE_RUN + RUN_UP;
    Vec3 here = here_of(senses), inward = vec3_neg(vec3_unit(here)), rival = rival_of(senses);
    bool on_floor = self->gait.ground < 0.1f - RING_HEIGHT;
    if (from_middle(here) > takeoff) {
        stride(posture, senses, vec3_scale(inward, from_middle(here) - takeoff + RUN_UP));
    } else if (on_floor && vec3_distance(landing_of(senses), rival) < BERTH - 0.1f && mind->seconds < PATIENCE) {
        Vec3 along = vec3_scale(left_of(inward), vec3_dot(left_of(inward), rival) > 0 ? -1 : 1);
        stride(posture, senses, vec3_mad(along, inward, 3 * (from_middle(here) - takeoff + 0.1f)));
    } else {
        posture->heading = heading_of(inward);
        bool aimed = fabsf(heading_gap(self->heading, posture->heading)) < 0.3f || !on_floor;
        if (aimed && self->footing > 0.5f) mind_begin(mind, senses, DOING_LEAP);
    }
}

void mind_walk(Posture *posture, Mind *mind, const Senses *senses) {
    const Body *self = senses->self;
    Vec3 spot = vec3_level(mind->order.spot), way = vec3_sub(spot, here_of(senses));
    float heels = max_f(from_middle(body_ankle(self, LEFT)), from_middle(body_ankle(self, RIGHT)));
    if (from_middle(spot) < senses->ring_radius && heels > senses->ring_radius) {
        board(posture, mind, senses);
        return;
    }
    if (from_middle(spot) > senses->ring_radius) posture->keep_within = ANYWHERE;
    mind->arrived = vec3_length(way) < (mind->arrived ? STRAYED : ARRIVED);
    if (mind->arrived)
        mind->obeyed = fabsf(heading_gap(self->heading, posture->heading)) < 0.05f && self->gait.swinging == NO_SIDE;
    else
        stride(posture, senses, way);
}
