/* What the sumo page needs besides the toy: a tally, the wrestlers' parameters and their marks. Each gives JSON. */
#include <inttypes.h>

#include "json.h"
#include "session.h"
#include "sumo/fight/parameters.h"
#include "sumo/fight/ring.h"
#include "sumo/fight/tally.h"
#include "sumo/look/look.h"

static TallyRun run;
static uint32_t first_seed;

/* The tally so far, as `gummy tally --json` has it. */
ENTRY const char *sumo_tally_advance(int steps) {
    const Tally *tally = &run.tally;
    tally_advance(&run, steps);
    json_begin();
    json_add("{\"matches\":%d,\"seed\":%" PRIu32, tally->matches, first_seed);
    json_add(",\"wins\":[%d,%d],\"rounds\":[%d,%d]", tally->wins[0], tally->wins[1], tally->rounds[0],
             tally->rounds[1]);
    json_add(",\"draws\":%d,\"moves\":{", tally->draws);
    for (int move = 0; move < MOVE_COUNT; move++)
        json_add("%s\"%s\":%d", move ? "," : "", MOVE_NAMES[move].name, tally->moves[move]);
    return json_add("},\"medianRoundSeconds\":%.9g,\"bestSeed\":%" PRIu32 "}", tally_median_seconds(tally),
                    tally->best_seed);
}

ENTRY const char *sumo_usual_ring(void) {
    json_begin();
    return json_add("%.9g", RING_RADIUS);
}

/* It has a fight of its own, so the match on the screen is left alone. */
ENTRY const char *sumo_tally_start(uint32_t seed, int matches, float ring_radius) {
    static unsigned char memory[FIGHT_MEMORY];
    Arena arena = arena_over(memory, sizeof memory);
    first_seed = seed;
    tally_start(&run, run.fight ? run.fight : fight_create(&arena), seed, matches, ring_radius);
    return sumo_tally_advance(0);
}

ENTRY const char *sumo_commonest_move(void) {
    const MoveName *move = &MOVE_NAMES[tally_commonest_move(&run.tally)];
    json_begin();
    return json_add("{\"name\":\"%s\",\"meaning\":\"%s\"}", move->name, move->meaning);
}

ENTRY const char *sumo_parameters(void) {
    json_begin();
    for (int i = 0; fight_parameter(i).name; i++) {
        FightParameter row = fight_parameter(i);
        json_add("%s{\"group\":\"%s\",\"name\":\"%s\",\"unit\":\"%s\",\"value\":%.3g}", i ? "," : "[", row.group,
                 row.name, row.unit, row.value);
    }
    return json_add("]");
}

/* Ovals and rings of the half at x >= 0. */
ENTRY const char *sumo_emblem(int wrestler) {
    Mark marks[MAX_MARKS];
    json_begin();
    for (int i = 0, count = look_emblem(wrestler, marks); i < count; i++) {
        const Mark *mark = &marks[i];
        json_add("%s{\"x\":%g,\"y\":%g,\"angle\":%g,\"radii\":[%g,%g],\"stroke\":%g}", i ? "," : "[", mark->x, mark->y,
                 mark->angle, mark->radius_x, mark->radius_y, mark->kind == MARK_RING ? mark->stroke : 0);
    }
    return json_add("]");
}
