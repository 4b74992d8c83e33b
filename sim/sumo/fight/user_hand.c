/* Poke, Shove and Fling. */
#include "sumo/fight/fight_inner.h"

static const float POKE_IMPULSE = 0.3f;
static const float SHOVE_STIFFNESS = 30, SHOVE_DAMPING = 5, SHOVE_LIMIT = 9;
static const float FLING_STIFFNESS = 110, FLING_DAMPING = 12, FLING_FORCE = 70;
static const float FLING_SPEED = 6;    /* the hand carries it no faster, in units a second */
static const float FLING_RANGE = 3.8f; /* nor further from the ring's middle */
/* A limb could not carry the body's weight without flailing, so the hand takes hold this near to the belly's middle. */
static const float HOLD_RADIUS = 0.22f;

FightPick fight_pick(const FightView *view, Vec3 origin, Vec3 direction) {
    const float SKIN = 0.03f; /* the jelly stands out from its capsules */
    FightPick best = {.wrestler = NOBODY};
    for (int w = 0; w < WRESTLERS; w++)
        for (Bone bone = 0; bone < BONE_COUNT; bone++) {
            const BoneShape *shape = &SKELETON[bone];
            Affine place = bone_transform(view->wrestlers[w].bones[bone], bone);
            Vec3 from = affine_apply(place, shape->from), to = affine_apply(place, shape->to), normal;
            float distance = capsule_hit(from, to, shape->radius + SKIN, origin, direction, &normal);
            if (distance < 0 || (best.wrestler != NOBODY && distance >= best.distance)) continue;
            best = (FightPick){w, bone, vec3_mad(origin, direction, distance), normal, distance};
        }
    return best;
}

static bool round_is_on(const Fight *fight) { return fight->phase == FIGHT_READY || fight->phase == FIGHT_BOUT; }

/* In the wrestler's space. */
static Vec3 hold_point(const Fight *fight, const FightPick *pick) {
    Vec3 belly = fight->wrestlers[pick->wrestler].body.figure.links[BONE_TORSO].centre;
    return vec3_add(belly, vec3_within(vec3_sub(across(fight, pick->wrestler, pick->point), belly), HOLD_RADIUS));
}

void fight_poke(Fight *fight, const FightPick *pick, Vec3 direction) {
    if (pick->wrestler == NOBODY || round_is_on(fight)) return;
    Figure *figure = &fight->wrestlers[pick->wrestler].body.figure;
    Vec3 force = vec3_scale(across(fight, pick->wrestler, vec3_unit(direction)), POKE_IMPULSE / STEP_SECONDS);
    /* Pokes within one step do not add up. */
    if (vec3_length(figure->forces[BONE_TORSO]) == 0) figure_push(figure, BONE_TORSO, hold_point(fight, pick), force);
}

void fight_hold(Fight *fight, HoldKind kind, const FightPick *pick) {
    if (pick->wrestler == NOBODY) return;
    const Figure *figure = &fight->wrestlers[pick->wrestler].body.figure;
    Vec3 point = hold_point(fight, pick), seen = across(fight, pick->wrestler, point);
    fight->hand = (UserHand){.wrestler = pick->wrestler,
                             .kind = kind,
                             .rest = link_rest_point(&figure->links[BONE_TORSO], &figure->defs[BONE_TORSO], point),
                             .target = seen,
                             .offset = vec3_sub(seen, pick->point)};
    if (round_is_on(fight)) fight->referee.result.assisted = true;
}

void fight_drag(Fight *fight, Vec3 target) { fight->hand.target = vec3_add(target, fight->hand.offset); }
void fight_let_go(Fight *fight) { fight->hand.wrestler = NOBODY; }

static Vec3 carrying_force(const Fight *fight, Vec3 target, Vec3 point, Vec3 velocity) {
    target = vec3_within(target, FLING_RANGE);
    target.y = max_f(target.y, mound_height(&fight->ring, target) + HOLD_RADIUS);
    Vec3 wanted = vec3_within(vec3_scale(vec3_sub(target, point), FLING_STIFFNESS / FLING_DAMPING), FLING_SPEED);
    return vec3_within(vec3_mad(vec3(0, GRAVITY, 0), vec3_sub(wanted, velocity), FLING_DAMPING), FLING_FORCE);
}

void user_hand_pull(Fight *fight) {
    const UserHand *hand = &fight->hand;
    if (hand->wrestler == NOBODY) return;
    Body *body = &fight->wrestlers[hand->wrestler].body;
    const Link *torso = &body->figure.links[BONE_TORSO];
    Vec3 point = link_point(torso, &body->figure.defs[BONE_TORSO], hand->rest), force;
    Vec3 target = across(fight, hand->wrestler, hand->target);
    if (hand->kind == HOLD_FLING) {
        body_topple(body);
        force = carrying_force(fight, target, point, link_velocity_at(torso, point));
    } else {
        Vec3 pull = vec3_level(vec3_sub(vec3_within(target, FLING_RANGE), point));
        force = vec3_mad(vec3_scale(pull, SHOVE_STIFFNESS), vec3_level(body->figure.velocity), -SHOVE_DAMPING);
        force = vec3_within(force, SHOVE_LIMIT);
    }
    figure_push(&body->figure, BONE_TORSO, point, force);
}
