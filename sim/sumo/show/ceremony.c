/* The entrance and the winner screen. The wrestlers are given orders, and their bodies carry them out. */
#include "sumo/fight/ring.h"
#include "sumo/show/show.h"

static const float AISLE = 1.2f;           /* from the foot of the ring's side to where a wrestler waits */
static const float WAITING_INSIDE = 0.35f; /* from the straw */
static const float LONGEST_ENTRANCE = 6;   /* seconds for each: one that the user holds up loses its turn */
static const float AFTER_STOMP = 0.45f;    /* seconds for which its dust is seen */
static const float REMATCH_DELAY = 3;      /* seconds */
static const Vec3 WINNER_SPOT = {0.3f, 0, -0.15f}, LOSER_SPOT = {-0.7f, 0, 0.12f}, TO_CAMERA = {0.15f, 0, -1};
enum { TURNING_STEPS = STEPS_PER_SECOND * 6 / 5 };

static const OrderKind ENTRANCE[] = {ORDER_WALK, ORDER_SALT, ORDER_STOMP};
enum { ENTRANCE_ORDERS = sizeof ENTRANCE / sizeof *ENTRANCE };

/* Along x, to the side from which it fights the first round. */
static float corner_of(const Show *show, int wrestler) {
    return match_round(&show->play.match, show->rules.ring_radius).east == wrestler ? 1.0f : -1.0f;
}

static void shine_on(Show *show, int wrestler) {
    Play *play = &show->play;
    play->star = wrestler;
    play->spot = reel_latest(&show->reel)->view.wrestlers[wrestler].centre;
    play->spot.y -= WAIST_HEIGHT;
}

static void call_entrant(Show *show, int wrestler) {
    Play *play = &show->play;
    play->entrance = (Entrance){play->beat_ticks, play->beat_ticks + steps_in(LONGEST_ENTRANCE), 0};
    shine_on(show, wrestler);
}

/* To a point on its own side, this far out, and facing the other side. */
static void order_entrant(Show *show, int wrestler, OrderKind kind, float out) {
    float corner = corner_of(show, wrestler);
    fight_order(show->fight, wrestler, (Order){kind, {corner * out, 0, 0}, {-corner, 0, 0}});
}

void entrance_begin(Show *show) {
    float out = show->rules.ring_radius + RING_SHOULDER + RING_SLOPE_RUN + AISLE;
    Vec3 spots[WRESTLERS];
    for (int w = 0; w < WRESTLERS; w++) spots[w] = vec3(corner_of(show, w) * out, 0, 0);
    fight_open(show->fight, show->rules.ring_radius, spots);
    for (int w = 0; w < WRESTLERS; w++) order_entrant(show, w, ORDER_STAND, out);
    show_cut(show);
    call_entrant(show, 0);
}

/* It walks towards the middle, but stops where its leap lands. */
static void prompt_entrant(Show *show) {
    Play *play = &show->play;
    const Scene *scene = reel_latest(&show->reel);
    int w = play->star, *given = &play->entrance.orders;
    bool landed = scene->view.wrestlers[w].doing == DOING_WALK && scene->view.wrestlers[w].centre.y > 0;
    if (*given < ENTRANCE_ORDERS && (*given == 0 || landed || fight_is_idle(show->fight, w)))
        order_entrant(show, w, ENTRANCE[(*given)++], 0);
    for (int i = 0; i < scene->event_count; i++)
        if (scene->events[i].kind == EVENT_STOMP && scene->events[i].wrestler == w)
            play->entrance.ends = play->beat_ticks + steps_in(AFTER_STOMP);
}

bool entrance_play(Show *show) {
    Play *play = &show->play;
    prompt_entrant(show);
    if (play->beat_ticks < play->entrance.ends) return false;
    if (play->star == WRESTLERS - 1) return true;
    order_entrant(show, play->star, ORDER_WALK, show->rules.ring_radius - WAITING_INSIDE);
    call_entrant(show, play->star + 1);
    if (play->hand.wrestler == NOBODY) director_cut(show);
    return false;
}

/* Both turn to the camera before the picture cuts to them. */
void victory_begin(Show *show) {
    int winner = show->play.match.winner;
    Vec3 spots[WRESTLERS];
    for (int w = 0; w < WRESTLERS; w++) spots[w] = w == winner ? WINNER_SPOT : LOSER_SPOT;
    fight_open(show->fight, show->rules.ring_radius, spots);
    for (int w = 0; w < WRESTLERS; w++) fight_order(show->fight, w, (Order){ORDER_WALK, spots[w], TO_CAMERA});
    for (int step = 0; step < TURNING_STEPS; step++) fight_step(show->fight);
    for (int w = 0; w < WRESTLERS; w++)
        fight_order(show->fight, w, (Order){.kind = w == winner ? ORDER_CHEER : ORDER_CLAP, .face = TO_CAMERA});
    show_cut(show);
    shine_on(show, winner);
}

bool victory_play(Show *show) {
    Play *play = &show->play;
    float left = WINNER_CARD_DONE + REMATCH_DELAY - beat_seconds(play);
    play->over |= left <= WIPE_SECONDS + 0.1f; /* a film of the match, measured in tenths, ends before the wipe */
    return left <= WIPE_SECONDS && show->rules.auto_rematch;
}
