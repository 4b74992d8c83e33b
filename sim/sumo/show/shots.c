/* What the camera wants to see in each beat. */
#include "sumo/fight/ring.h"
#include "sumo/show/show.h"

static const float HOME = PI + 0.38f; /* the default view; in the first round Claude is on its left, as in the HUD */
static const float LONG_LENS = 0.24f, USUAL_LENS = 0.33f, WIDE_LENS = 0.44f;
static const float SLIGHT_BLUR = 0.011f, STRONG_BLUR = 0.024f;
static const float PAIR_MARGIN = 0.72f, WIDEST = 3; /* beside the two of them; of any shot's reach */

static Vec3 centre_of(const Show *show, int wrestler) { return scene_on_show(show)->view.wrestlers[wrestler].centre; }
static float azimuth_of(Vec3 direction) { return atan2_f(direction.x, direction.z); }
static Vec3 raised(Vec3 point, float by) { return vec3(point.x, point.y + by, point.z); }

/* Whichever of two views, this far to either side of a direction, is nearer to the camera. */
static float nearer_side(const Show *show, Vec3 direction, float aside) {
    float azimuth = azimuth_of(direction);
    return azimuth + copysignf(aside, turn_between(azimuth, show->play.director.shot.azimuth));
}

static Shot pair_shot(const Show *show, float azimuth, float degrees_up) {
    Vec3 a = centre_of(show, 0), b = centre_of(show, 1);
    float reach = min_f(vec3_distance(a, b) / 2 + PAIR_MARGIN, WIDEST);
    return (Shot){raised(vec3_lerp(a, b, 0.5f), 0.18f), azimuth, radians(degrees_up), reach, USUAL_LENS, SLIGHT_BLUR};
}

static Shot ring_shot(const Show *show) {
    return (Shot){{0, 0.45f, 0}, HOME, radians(20), show->rules.ring_radius + 0.6f, USUAL_LENS, SLIGHT_BLUR};
}

/* The ring under its canopy. */
static Shot hall_shot(const Show *show) {
    return (Shot){{0, 0.75f, 0}, HOME + 0.25f, radians(9), show->rules.ring_radius + 1.15f, WIDE_LENS, SLIGHT_BLUR};
}

/* Both of them, above a banner. */
static Shot aftermath_shot(const Show *show) {
    Shot shot = pair_shot(show, show->play.director.shot.azimuth, 15);
    shot.target.y -= 0.2f, shot.reach += 0.4f;
    return shot;
}

static Shot demo_shot(const Show *show) {
    float reach = (show->rules.ring_radius + RING_SHOULDER) / 0.76f;
    return (Shot){{0, 0.02f, 0}, show->play.director.angle, radians(15), reach, LONG_LENS, SLIGHT_BLUR};
}

/* From across the ring, closing in. */
static Shot entrance_shot(const Show *show) {
    const Play *play = &show->play;
    Vec3 star = centre_of(show, play->entrant);
    float along = smoothstep_f(0, 4, (float)(play->beat_ticks - play->entrant_since) * STEP_SECONDS);
    float azimuth = PI - copysignf(lerp_f(0.5f, 1.15f, along), -star.x);
    return (Shot){raised(star, 0.2f),         azimuth,    radians(lerp_f(17, 7, along)),
                  lerp_f(1.3f, 1.05f, along), USUAL_LENS, STRONG_BLUR};
}

/* From the whole ring down to the two at their lines. */
static Shot ready_shot(const Show *show) {
    Shot near = pair_shot(show, HOME - 0.2f, 11);
    if (beat_seconds(&show->play) > 0.2f) return near;
    return show->rules.show ? hall_shot(show) : ring_shot(show);
}

/* Side on to the pair, and low and close for the charge. */
static Shot bout_shot(const Show *show, float *haste) {
    Vec3 line = vec3_level(vec3_sub(centre_of(show, 1), centre_of(show, 0)));
    float side_on = nearer_side(show, line, PI / 2), now = show->play.director.shot.azimuth;
    float settled = smoothstep_f(0.45f, 1.3f, beat_seconds(&show->play)), slack = 0.35f;
    float azimuth = side_on + clamp_f(turn_between(side_on, now), -slack, slack);
    Shot shot = pair_shot(show, azimuth, lerp_f(5, 15, settled));
    shot.reach += lerp_f(-0.14f, 0.2f, settled);
    shot.spread = lerp_f(WIDE_LENS, USUAL_LENS, settled);
    *haste = lerp_f(8, 3.2f, settled);
    return shot;
}

/* Low and close on the loser, with the winner behind. */
static Shot fall_shot(const Show *show) {
    const Play *play = &show->play;
    Vec3 loser = centre_of(show, play->faller), winner = centre_of(show, 1 - play->faller);
    float reach = min_f(0.78f + 0.33f * vec3_distance(loser, winner), WIDEST);
    return (Shot){
        raised(vec3_lerp(loser, winner, 0.25f), 0.1f), play->director.angle, radians(5), reach, WIDE_LENS, STRONG_BLUR};
}

/* By turns from the side, from overhead and from below, drifting round. */
static Shot replay_shot(const Show *show) {
    static const float DEGREES_UP[MOST_ROUNDS] = {10, 56, 2}, LENSES[MOST_ROUNDS] = {LONG_LENS, USUAL_LENS, WIDE_LENS};
    const Play *play = &show->play;
    Shot shot = pair_shot(show, play->director.angle + 0.12f * since_decision(play), DEGREES_UP[play->round]);
    shot.target = vec3_lerp(shot.target, centre_of(show, play->faller), 0.3f);
    shot.reach += 0.15f;
    shot.spread = LENSES[play->round];
    shot.blur = STRONG_BLUR;
    return shot;
}

/* The round's winner, above the lettering. */
static Shot result_shot(const Show *show) {
    const Play *play = &show->play;
    Vec3 winner = centre_of(show, play->result.winner);
    float seconds = min_f(beat_seconds(play), RESULT_SECONDS);
    return (Shot){raised(winner, -0.08f), play->director.angle, radians(9),
                  1.2f - 0.06f * seconds, USUAL_LENS,           STRONG_BLUR};
}

static Shot winner_shot(const Show *show) {
    float seconds = beat_seconds(&show->play);
    Shot shot = pair_shot(show, PI - 0.15f + 0.2f * sin_f(0.45f * seconds - 1), 8);
    shot.target = vec3_lerp(vec3_level(shot.target), vec3_level(centre_of(show, show->play.match.winner)), 0.55f);
    shot.target.y = lerp_f(0.7f, 0.36f, smoothstep_f(0.3f, WINNER_CARD, seconds));
    shot.reach = lerp_f(0.95f, 1.25f, smoothstep_f(0, 2 * WINNER_CARD, seconds));
    shot.blur = STRONG_BLUR;
    return shot;
}

/* The way that the faller goes: out of the ring if it is near the edge, or else away from the other. */
static Vec3 fall_direction(const Show *show, const FightView *view) {
    Vec3 faller = vec3_level(view->wrestlers[show->play.faller].centre);
    Vec3 away = vec3_unit(vec3_sub(faller, vec3_level(view->wrestlers[1 - show->play.faller].centre)));
    return vec3_mad(away, faller, 2 * smoothstep_f(0.5f, 1, vec3_length(faller) / view->ring_radius));
}

float shot_angle(const Show *show) {
    const Play *play = &show->play;
    if (play->faller == NOBODY) return HOME;
    if (play->beat == BEAT_REPLAY) {
        float away = azimuth_of(fall_direction(show, &reel_scene(&show->reel, play->decided_at)->view));
        return away - copysignf(1.3f, turn_between(away, play->director.angle));
    }
    return nearer_side(show, fall_direction(show, &scene_on_show(show)->view),
                       play->beat == BEAT_RESULT ? 1.35f : 1.1f);
}

Shot shot_wanted(const Show *show, float *haste) {
    const Play *play = &show->play;
    *haste = play->beat == BEAT_READY ? 2.6f : 5;
    if (show->rules.demo) return demo_shot(show);
    if (shows_fall(show)) return fall_shot(show);
    if (play->beat == BEAT_TITLE) return ring_shot(show);
    if (play->beat == BEAT_ENTRANCE) return entrance_shot(show);
    if (play->beat == BEAT_READY) return ready_shot(show);
    if (play->beat == BEAT_BOUT) return bout_shot(show, haste);
    if (play->beat == BEAT_REPLAY) return replay_shot(show);
    if (play->beat == BEAT_WINNER) return winner_shot(show);
    return play->faller != NOBODY && show->rules.show ? result_shot(show) : aftermath_shot(show);
}
