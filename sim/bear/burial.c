/* A buried bear shakes itself free, like a wet dog. */
#include "bear/rules.h"

enum { BURIED_ON_TRAY = 150, BURIED_TOUCHING = 15, BURIED_ABOVE_CHEST = 2 };
enum { FRESH_BEARS = 25 }; /* poured after one burial, before there can be another */

static const float CHEST_HEIGHT = 0.47f; /* of the bear's own */
static const float TOUCHING_GAP =
    0.008f; /* between the spheres, which lie a little inside what is drawn, and the jelly */
static const float SETTLED_SPEED = 0.05f; /* units per second */
static const float PATIENCE_SECONDS = 1;

typedef struct {
    int on_tray, touching, above_chest;
    bool settled;
} Cover;

static Cover survey(const Bear *bear) {
    Cover cover = {.settled = !bear->play.jar.open && bear->play.hand.grip == GRIP_NONE};
    for (int place = 0; place < PILE_BODIES; place++) {
        const Body *body = &bear->bodies[place];
        if (!small_stays(bear, place)) continue;
        Vec3 at = body->now.position;
        cover.on_tray += square_f(at.x) + square_f(at.z) < square_f(TRAY_LIP_RADIUS);
        cover.touching += body->soft_gap < TOUCHING_GAP;
        cover.above_chest += at.y > CHEST_HEIGHT * bear->play.feeding.framed;
        cover.settled &= body->speed < SETTLED_SPEED;
    }
    return cover;
}

void burial_step(Bear *bear) {
    Burial *burial = &bear->play.burial;
    Cover cover = survey(bear);
    bool buried =
        cover.on_tray >= BURIED_ON_TRAY && cover.touching >= BURIED_TOUCHING && cover.above_chest >= BURIED_ABOVE_CHEST;
    bool fresh = !burial->shake_offs || bear->play.births >= burial->births + FRESH_BEARS;
    burial->settled_steps = buried && cover.settled && fresh ? burial->settled_steps + 1 : 0;
    if (burial->settled_steps < steps_in(PATIENCE_SECONDS)) return;
    burial->births = bear->play.births;
    burial->shake_offs++;
    big_shimmy(bear->big);
    bear_cue(bear, CUE_SHIVER, 1, bear->firmness, box_centre(big_bounds(bear->big)));
    news_toast(bear, TOAST_SHOOK);
}
