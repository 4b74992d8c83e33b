#include "sumo/fight/wrestler.h"

static const float CLASP_STIFFNESS = 200, CLASP_DAMPING = 1.2f;
static const float CLASP_REACH = 0.13f, CLOSE_SPEED = 0.8f, LEAST_SLACK = 0.04f; /* the fingers draw the rest in */

static Vec3 held_point(const Figure *figure, const Link *bones, const Clasp *clasp) {
    return link_point(&bones[clasp->bone], &figure->defs[clasp->bone], clasp->rest);
}

/* On the hand. */
static Vec3 tension(const Clasp *clasp, const Link *forearm, const Link *held, Vec3 point) {
    Vec3 hand = forearm->ends[HAND], apart = vec3_sub(point, hand), along = vec3_unit(apart);
    float parting = vec3_dot(vec3_sub(link_velocity_at(held, point), link_velocity_at(forearm, hand)), along);
    float stretch = vec3_length(apart) - clasp->slack;
    return vec3_scale(along, stretch > 0 ? max_f(CLASP_STIFFNESS * stretch + CLASP_DAMPING * parting, 0) : 0);
}

void clasps_pull(Wrestler *wrestler, const Sight *rival) {
    Figure *figure = &wrestler->body.figure;
    wrestler->hauled = 0;
    for (int side = 0; side < SIDES; side++) {
        const Clasp *mine = &wrestler->clasps[side], *theirs = &rival->clasps[side];
        Bone arm = forearm_bone(side);
        if (mine->holding) {
            Vec3 point = held_point(figure, rival->bones, mine);
            figure_push(figure, arm, figure->links[arm].ends[HAND],
                        tension(mine, &figure->links[arm], &rival->bones[mine->bone], point));
        }
        if (theirs->holding) {
            Vec3 point = held_point(figure, figure->links, theirs);
            Vec3 force = tension(theirs, &rival->bones[arm], &figure->links[theirs->bone], point);
            figure_push(figure, theirs->bone, point, vec3_neg(force));
            wrestler->hauled += vec3_length(force);
        }
    }
}

/* A hand that holds goes with what it holds, so the arm's only force is the one that the posture asks for. */
void clasps_aim(Wrestler *wrestler, const Sight *rival) {
    Body *body = &wrestler->body;
    for (int side = 0; side < SIDES; side++) {
        if (!wrestler->clasps[side].holding) continue;
        Vec3 point = held_point(&body->figure, rival->bones, &wrestler->clasps[side]);
        point = link_rest_point(&body->figure.links[BONE_TORSO], &body->figure.defs[BONE_TORSO], point);
        wrestler->posture.stance.hands[side] = point;
    }
}

void clasps_exert(Wrestler *wrestler) {
    for (int side = 0; side < SIDES; side++) {
        if (wrestler->posture.arms[side].grabs && !wrestler->clasps[side].holding) continue;
        Vec3 hand = body_hand(&wrestler->body, side);
        anatomy_exert(&wrestler->body.figure, upper_arm_bone(side), 2, hand, wrestler->posture.arms[side].force);
    }
}

/* Where the middle of a hand would be, in the rest space. */
static Vec3 nearest_hold(const Body *body, const Sight *rival, Bone bone, int side) {
    const float PALM = 0.03f;
    const LinkDef *def = &body->figure.defs[bone];
    Vec3 hand = link_rest_point(&rival->bones[bone], def, body_hand(body, side));
    if (bone == BONE_PELVIS) return vec3_mad(vec3(0, BELT_HEIGHT, 0), vec3_unit(vec3_level(hand)), BELT_RADIUS + PALM);
    Vec3 middle = vec3_lerp(def->ends[0], def->ends[1], 0.5f);
    return vec3_mad(middle, vec3_unit(vec3_sub(hand, middle)), def->radius + PALM);
}

void clasps_update(Wrestler *wrestler, const Sight *rival) {
    for (int side = 0; side < SIDES; side++) {
        Clasp *clasp = &wrestler->clasps[side];
        const ArmWork *arm = &wrestler->posture.arms[side];
        if (!arm->grabs || wrestler->body.state != BODY_UP || (clasp->holding && clasp->bone != arm->bone)) {
            *clasp = (Clasp){0};
            continue;
        }
        if (!clasp->holding)
            *clasp = (Clasp){false, arm->bone, nearest_hold(&wrestler->body, rival, arm->bone, side), CLASP_REACH};
        float gap =
            vec3_distance(held_point(&wrestler->body.figure, rival->bones, clasp), body_hand(&wrestler->body, side));
        clasp->holding =
            gap < (clasp->holding ? clasp->slack + GRIP_STRENGTH * wrestler->posture.arm_power / CLASP_STIFFNESS
                                  : CLASP_REACH);
        clasp->slack = max_f(clasp->slack - CLOSE_SPEED * STEP_SECONDS, LEAST_SLACK);
    }
}
