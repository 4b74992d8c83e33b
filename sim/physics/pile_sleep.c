/* Bodies that touch form an island, which sleeps and wakes as one. Soft bodies and the ground join no islands. */
#include "physics/pile_inner.h"

static const float STILL_SPEED = 0.02f; /* units per second, of a body's fastest point */
enum { STILL_STEPS = 24 };              /* before it may sleep */

static int root_of(int *parents, int place) {
    while (parents[place] != place) place = parents[place] = parents[parents[place]];
    return place;
}

static void put_to_sleep(Pile *pile, int place, int island) {
    Body *body = &pile->bodies[place];
    body->asleep = true;
    body->velocity = body->spin = vec3_all(0);
    body->speed = 0;
    pile->inner[place].island = island;
    pile->inner[place].intrusion = pile_soft_intrusion(pile, place);
    pile->loads_changed |= pile->inner[place].soft_count > 0;
    pile_place_spheres(pile, place);
}

void pile_sleep(Pile *pile, bool soft_moves) {
    int parents[PILE_BODIES];
    bool restless[PILE_BODIES] = {0};
    for (int place = 0; place < PILE_BODIES; place++) parents[place] = place;
    for (const Contact *c = pile->contacts; c < pile->contacts + pile->contact_count; c++) {
        if (c->b >= PILE_BODIES) continue;
        int root = root_of(parents, c->a);
        parents[root_of(parents, c->b)] = root;
    }
    for (int turn = 0; turn < pile->awake_count; turn++) {
        int place = pile->awake[turn], *still_steps = &pile->inner[place].still_steps;
        bool still = pile->bodies[place].speed < STILL_SPEED && place != pile->held;
        *still_steps = still ? min_i(*still_steps + 1, STILL_STEPS) : 0;
        if (*still_steps < STILL_STEPS || (soft_moves && pile_bears_loose_jelly(pile, place)))
            restless[root_of(parents, place)] = true;
    }
    for (int turn = 0; turn < pile->awake_count; turn++) {
        int place = pile->awake[turn], island = root_of(parents, place);
        if (!restless[island]) put_to_sleep(pile, place, island);
    }
}

static void stir(Pile *pile, int place) {
    pile->inner[place].still_steps = 0;
    pile->inner[place].searched = false;
}

void pile_wake(Pile *pile, int place) {
    stir(pile, place);
    if (!pile->bodies[place].asleep) return;
    int island = pile->inner[place].island;
    for (int i = 0; i < PILE_BODIES; i++) {
        if (!pile->bodies[i].asleep || pile->inner[i].island != island) continue;
        pile->bodies[i].asleep = false;
        stir(pile, i);
        pile->loads_changed |= pile->inner[i].soft_count > 0;
    }
}
