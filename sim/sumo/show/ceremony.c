/* The entrance and the winner screen. The wrestlers are given orders, and their bodies carry them out. */
#include "sumo/fight/ring.h"
#include "sumo/show/show.h"

static const float AISLE = 0.95f;         /* from the foot of the ring's side to where a wrestler waits */
static const float SALTING_INSIDE = 0.4f; /* from the straw */
static const float LONGEST_ENTRANCE = 5;  /* seconds for each: one that the user holds up loses its turn */
static const float STOMP_SHOWN = 0.95f;   /* seconds into the stomp at which the next one's turn comes */
static const float REMATCH_DELAY = 3;     /* seconds */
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
    play->entrant = wrestler;
    play->spot = reel_latest(&show->reel)->view.wrestlers[wrestler].centre;
    play->spot.y -= WAIST_HEIGHT;
}

void entrance_begin(Show *show) {
    float out = show->rules.ring_radius + RING_SHOULDER + RING_SLOPE_RUN + AISLE;
    Vec3 spots[WRESTLERS];
    for (int w = 0; w < WRESTLERS; w++) {
        spots[w] = vec3(corner_of(show, w) * out, 0, 0);
        show->play.orders[w] = 0;
    }
    fight_open(show->fight, show->rules.ring_radius, spots);
    show_cut(show);
    shine_on(show, 0);
    show->play.entrant_since = 0;
}

bool entrance_play(Show *show) {
    Play *play = &show->play;
    int w = play->entrant, *given = &play->orders[w];
    const WrestlerView *body = &reel_latest(&show->reel)->view.wrestlers[w];
    float corner = corner_of(show, w);
    if (*given < ENTRANCE_ORDERS && (*given == 0 || fight_is_idle(show->fight, w)))
        fight_order(show->fight, w,
                    (Order){ENTRANCE[(*given)++],
                            {corner * (show->rules.ring_radius - SALTING_INSIDE), 0, 0},
                            {-corner, 0, 0}});
    bool stomped = body->doing == DOING_STOMP && body->doing_seconds > STOMP_SHOWN;
    if (!stomped && play->beat_ticks - play->entrant_since < steps_in(LONGEST_ENTRANCE)) return false;
    if (w == WRESTLERS - 1) return true;
    play->entrant_since = play->beat_ticks;
    shine_on(show, w + 1);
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
