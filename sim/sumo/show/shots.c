/* What the camera wants to see in each beat. Lengths are in body heights, and azimuths in radians. */
#include "sumo/fight/ring.h"
#include "sumo/show/show.h"

static const float HOME = PI + 0.38f; /* the default view; in the first round Claude is on its left, as in the HUD */
static const float LONG_LENS = 0.24f, USUAL_LENS = 0.33f, WIDE_LENS = 0.44f;
static const float SLIGHT_BLUR = 0.014f, STRONG_BLUR = 0.024f;
static const float PAIR_MARGIN = 0.72f, WIDEST = 3;          /* beside the two of them; of any shot's reach */
static const float TUMBLE_ASIDE = 0.95f, FLOP_ASIDE = 1.25f; /* radians from the way that the loser falls */
static const float SWAY = 0.22f, SWAY_SECONDS = 7;           /* radians each way */
static const float LEAD = 0.3f; /* seconds by which the camera aims ahead of a runner, since its spring trails */

static Vec3 centre_of(const Show *show, int wrestler) { return scene_on_show(show)->view.wrestlers[wrestler].centre; }

static Vec3 ahead_of(const Show *show, int wrestler) {
    Vec3 velocity = scene_on_show(show)->view.wrestlers[wrestler].velocity;
    Vec3 ahead = vec3_mad(centre_of(show, wrestler), velocity, LEAD * show->play.pace);
    return vec3(ahead.x, max_f(ahead.y, WAIST_HEIGHT / 2 - RING_HEIGHT), ahead.z);
}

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
    return (Shot){.target = raised(vec3_lerp(a, b, 0.5f), 0.18f),
                  .azimuth = azimuth,
                  .elevation = radians(degrees_up),
                  .reach = reach,
                  .spread = USUAL_LENS,
                  .blur = SLIGHT_BLUR};
}

static Shot ring_shot(const Show *show) {
    return (Shot){.target = {0, 0.45f, 0},
                  .azimuth = HOME,
                  .elevation = radians(20),
                  .reach = show->rules.ring_radius + 0.6f,
                  .spread = USUAL_LENS,
                  .blur = SLIGHT_BLUR};
}

/* The ring under its canopy. */
static Shot hall_shot(const Show *show) {
    return (Shot){.target = {0, 0.75f, 0},
                  .azimuth = HOME + 0.25f,
                  .elevation = radians(9),
                  .reach = show->rules.ring_radius + 1.15f,
                  .spread = WIDE_LENS,
                  .blur = SLIGHT_BLUR};
}

/* Both of them, above a banner. */
static Shot aftermath_shot(const Show *show) {
    Shot shot = pair_shot(show, show->play.director.shot.azimuth, 15);
    shot.target.y -= 0.2f, shot.reach += 0.4f;
    return shot;
}

/* From across the ring, closing in. */
static Shot entrance_shot(const Show *show) {
    const Play *play = &show->play;
    Vec3 star = vec3_lerp(centre_of(show, play->star), ahead_of(show, play->star), 0.5f);
    float along = smoothstep_f(0, 3.6f, (float)(play->beat_ticks - play->entrance.began) * STEP_SECONDS);
    float azimuth = PI - copysignf(lerp_f(0.45f, 0.9f, along), -star.x);
    return (Shot){.target = raised(star, lerp_f(0.05f, 0.3f, along)),
                  .azimuth = azimuth,
                  .elevation = radians(lerp_f(17, 7, along)),
                  .reach = lerp_f(1.3f, 1.05f, along),
                  .spread = USUAL_LENS,
                  .blur = STRONG_BLUR};
}

/* From the whole ring down to the two at their lines. */
static Shot ready_shot(const Show *show) {
    Shot near = pair_shot(show, HOME - 0.2f, 11);
    if (beat_seconds(&show->play) > 0.2f) return near;
    return show->rules.show ? hall_shot(show) : ring_shot(show);
}

/* Low and close for the charge. Then it sways about the pair's side to show each face in turn, and leans in as either
 * loses its balance. */
static Shot bout_shot(const Show *show, float *haste) {
    const Play *play = &show->play;
    Vec3 line = vec3_level(vec3_sub(centre_of(show, 1), centre_of(show, 0)));
    float seconds = beat_seconds(play), settled = smoothstep_f(0.45f, 1.3f, seconds);
    float peril = smoothstep_f(0.7f, 0.2f, min_f(play->gauges[0].trail, play->gauges[1].trail));
    float azimuth = nearer_side(show, line, PI / 2) + SWAY * cos_f(2 * PI * seconds / SWAY_SECONDS);
    Shot shot = pair_shot(show, azimuth, lerp_f(5, lerp_f(18, 10, peril), settled));
    shot.reach += lerp_f(-0.14f, lerp_f(0.26f, 0.08f, peril), settled);
    shot.spread = lerp_f(WIDE_LENS, USUAL_LENS, settled);
    *haste = lerp_f(8, 4, settled);
    return shot;
}

/* Low and close on the loser, with the winner behind. */
static Shot fall_shot(const Show *show) {
    const Play *play = &show->play;
    Vec3 loser = ahead_of(show, faller_of(play)), winner = centre_of(show, 1 - faller_of(play));
    float reach = min_f(0.78f + 0.33f * vec3_distance(loser, winner), WIDEST);
    return (Shot){.target = raised(vec3_lerp(loser, winner, 0.25f), 0.1f),
                  .azimuth = play->director.angle,
                  .elevation = radians(5),
                  .reach = reach,
                  .spread = WIDE_LENS,
                  .blur = STRONG_BLUR};
}

/* By turns from the side, from overhead and from below, drifting round. */
static Shot replay_shot(const Show *show) {
    static const float DEGREES_UP[MOST_ROUNDS] = {10, 56, 2}, LENSES[MOST_ROUNDS] = {LONG_LENS, USUAL_LENS, WIDE_LENS};
    const Play *play = &show->play;
    Shot shot = pair_shot(show, play->director.angle + 0.12f * since_landing(play), DEGREES_UP[play->round]);
    shot.target = vec3_lerp(shot.target, ahead_of(show, faller_of(play)), 0.35f);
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
    winner.y = min_f(winner.y, WAIST_HEIGHT); /* the camera does not bounce with it */
    return (Shot){.target = raised(winner, 0.03f),
                  .azimuth = play->director.angle,
                  .elevation = radians(9),
                  .reach = 1.4f - 0.06f * seconds,
                  .spread = USUAL_LENS,
                  .blur = STRONG_BLUR};
}

/* Close on the winner through the drum roll, then back and down to make room for the card. */
static Shot winner_shot(const Show *show) {
    float seconds = beat_seconds(&show->play);
    Shot shot = pair_shot(show, PI - 0.15f + 0.2f * sin_f(0.45f * seconds - 1), 8);
    Vec3 winner = centre_of(show, show->play.match.winner);
    shot.target = vec3(lerp_f(shot.target.x, winner.x, 0.45f), 0, winner.z);
    shot.target.y = winner.y > 0 ? lerp_f(0.7f, 0.3f, smoothstep_f(0.3f, WINNER_CARD, seconds)) : winner.y;
    shot.reach = lerp_f(0.95f, 1.3f, smoothstep_f(0, 2 * WINNER_CARD, seconds));
    return shot;
}

/* A tumble is seen from outside the ring, and a replay from the side that the fall was not. */
float shot_angle(const Show *show) {
    const Play *play = &show->play;
    const Forecast *fall = &play->fall.forecast;
    if (fall->loser == NOBODY) return HOME;
    if (play->beat == BEAT_RESULT)
        return nearer_side(show, vec3_sub(centre_of(show, fall->loser), centre_of(show, 1 - fall->loser)), 1.35f);
    Vec3 way = fall->tumbles ? fall->rest : fall->heading;
    float aside = fall->tumbles ? TUMBLE_ASIDE : FLOP_ASIDE;
    if (play->beat != BEAT_REPLAY) return nearer_side(show, way, aside);
    return azimuth_of(way) - copysignf(aside, turn_between(azimuth_of(way), play->director.angle));
}

Shot shot_wanted(const Show *show, float *haste) {
    const Play *play = &show->play;
    *haste = play->beat == BEAT_READY ? 2.6f : 5;
    if (show->rules.demo) return play->demo.shot;
    if (shows_fall(show)) return fall_shot(show);
    if (play->beat == BEAT_TITLE) return ring_shot(show);
    if (play->beat == BEAT_ENTRANCE) return entrance_shot(show);
    if (play->beat == BEAT_READY) return ready_shot(show);
    if (play->beat == BEAT_BOUT) return bout_shot(show, haste);
    if (play->beat == BEAT_REPLAY) return replay_shot(show);
    if (play->beat == BEAT_WINNER) return winner_shot(show);
    return faller_of(play) != NOBODY && show->rules.show ? result_shot(show) : aftermath_shot(show);
}
