/* The user's finger: Poke, Shove and Fling. */
#include "sumo/show/show.h"

static const float THROWN = 1.2f, HARD_THROW = 5; /* units a second */
static const float JELLY_TONE = 0.7f;

static FightPick pick_on_show(const Show *show, Ray ray) {
    if (show->play.beat == BEAT_TITLE) return (FightPick){.wrestler = NOBODY};
    return fight_pick(&scene_on_show(show)->view, ray.origin, ray.direction);
}

bool hand_touches(const Show *show, Ray ray) {
    return show->play.beat == BEAT_REPLAY || pick_on_show(show, ray).wrestler != NOBODY;
}

/* A press ends a replay. What it met there is found again on the wrestler as it is now. */
static FightPick leave_replay(Show *show, FightPick pick) {
    const FightView *then = &scene_on_show(show)->view;
    show_skip(show);
    if (pick.wrestler == NOBODY) return pick;
    Affine from = bone_transform(then->wrestlers[pick.wrestler].bones[pick.bone], pick.bone);
    Affine to = bone_transform(scene_on_show(show)->view.wrestlers[pick.wrestler].bones[pick.bone], pick.bone);
    Affine since = affine_mul(to, affine_inverse(from));
    pick.point = affine_apply(since, pick.point);
    pick.normal = mat3_apply(since.linear, pick.normal);
    return pick;
}

static void let_go(Show *show) {
    fight_let_go(show->fight);
    show->play.hand.wrestler = NOBODY;
}

void hand_press(Show *show, const Camera *view, float x, float y) {
    Ray ray = camera_ray(view, x, y);
    FightPick pick = pick_on_show(show, ray);
    let_go(show);
    if (show->play.beat == BEAT_REPLAY) {
        pick = leave_replay(show, pick);
        ray.direction = vec3_neg(pick.normal);
    }
    if (pick.wrestler == NOBODY) return;
    reel_poke(&show->reel, &pick, ray.direction);
    noise(show, show->rules.tool == TOOL_POKE ? CUE_BLUP : CUE_SQUASH, 0.8f, JELLY_TONE, pick.point);
    if (show->rules.tool == TOOL_POKE) {
        fight_poke(show->fight, &pick, ray.direction);
    } else {
        fight_hold(show->fight, show->rules.tool == TOOL_SHOVE ? HOLD_SHOVE : HOLD_FLING, &pick);
        show->play.hand = (Hand){pick.wrestler, pick.point, x, y, show->rules.tool};
    }
}

static Vec3 at_depth_of(const Camera *view, float x, float y, Vec3 point) {
    Ray ray = camera_ray(view, x, y);
    return vec3_mad(ray.origin, ray.direction, camera_reach(view, ray, point));
}

/* The hand moves as far as the finger has, so a cut or a shake of the camera does not tug at it. A shove is level: up
 * the picture is away from the camera. */
void hand_move(Show *show, const Camera *view, float x, float y) {
    const Hand *hand = &show->play.hand;
    if (hand->wrestler == NOBODY) return;
    Vec3 way = vec3_sub(at_depth_of(view, x, y, hand->point), at_depth_of(view, hand->x, hand->y, hand->point));
    if (hand->tool == TOOL_SHOVE) {
        Mat3 axes = camera_pose(view).linear;
        way =
            vec3_mad(vec3_scale(axes.x, vec3_dot(way, axes.x)), vec3_heading(view->azimuth, 0), -vec3_dot(way, axes.y));
    }
    fight_drag(show->fight, vec3_add(hand->point, way));
}

void hand_release(Show *show) {
    const Hand *hand = &show->play.hand;
    if (hand->wrestler == NOBODY) return;
    const WrestlerView *body = &reel_latest(&show->reel)->view.wrestlers[hand->wrestler];
    float speed = vec3_length(body->velocity);
    if (hand->tool == TOOL_FLING && speed > THROWN)
        noise(show, CUE_WHOOSH, speed / HARD_THROW, JELLY_TONE, body->centre);
    let_go(show);
}
