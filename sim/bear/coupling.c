/* The pile and the big bear take their substeps in turn, and push each other. */
#include "bear/rules.h"

static int touch_big(void *big, Vec3 centre, float radius, float margin, JellyTouch touches[PILE_MAX_TOUCHES]) {
    return big_touch(big, centre, radius, margin, touches);
}

static bool is_piece(void *big, const JellyAnchor *anchor) { return !big_owns(big, anchor); }
static void unload_big(void *big) { big_clear_loads(big); }

Pile *coupling_create_pile(Arena *arena, BigBear *big, Isa isa) {
    return pile_create(arena, &(PileDef){TRAY_DISH, TABLE_HEIGHT, {big, touch_big, is_piece, unload_big}, isa});
}

void coupling_step(Pile *pile, BigBear *big, Affine tray, bool may_sleep, ToyHost *host) {
    if (!may_sleep) big_wake(big);
    big_begin_step(big, tray);
    stopwatch_lap(host, STAGE_JELLY);
    pile_begin_step(pile, &(Surroundings){.dish = tray,
                                          .soft_bounds = big_bounds(big),
                                          .soft_moves = !big_asleep(big),
                                          .soft_speed = big_top_speed(big),
                                          .may_sleep = may_sleep});
    stopwatch_lap(host, STAGE_CONTACTS);
    for (int i = 0; i < SUBSTEPS; i++) {
        pile_substep(pile);
        stopwatch_lap(host, STAGE_PILE);
        big_substep(big);
        stopwatch_lap(host, STAGE_JELLY);
    }
    big_end_step(big);
    stopwatch_lap(host, STAGE_JELLY);
    pile_end_step(pile, !big_asleep(big));
    stopwatch_lap(host, STAGE_PILE);
}
