#include "sumo/show/reel.h"

static Scene *newest(Reel *reel) { return &reel->scenes[reel->last % REEL_SCENES]; }

static Scene *add_scene(Reel *reel, const Fight *fight) {
    const Scene *before = newest(reel);
    if (++reel->last - reel->first == REEL_SCENES) reel->first++;
    Scene *scene = newest(reel);
    scene->look = before->look;
    scene->event_count = 0;
    fight_view(fight, &scene->view);
    return scene;
}

void reel_empty(Reel *reel) {
    reel->first = reel->last = 0;
    *newest(reel) = (Scene){0};
}

void reel_cut(Reel *reel, const Fight *fight) {
    Scene *scene = add_scene(reel, fight);
    look_cut(&scene->look, &scene->view);
    reel->first = reel->last;
}

void reel_record(Reel *reel, const Fight *fight, float wobble) {
    Scene *scene = add_scene(reel, fight);
    scene->event_count = fight_events(fight, scene->events);
    look_step(&scene->look, &scene->view, scene->events, scene->event_count, wobble);
}

void reel_poke(Reel *reel, const FightPick *pick, Vec3 direction) { look_poke(&newest(reel)->look, pick, direction); }

const Scene *reel_scene(const Reel *reel, int64_t step) {
    return &reel->scenes[(step < reel->first ? reel->first : step > reel->last ? reel->last : step) % REEL_SCENES];
}

LookState reel_look(const Reel *reel, double place) {
    int64_t step = (int64_t)ceil(place);
    return look_blend(&reel_scene(reel, step - 1)->look, &reel_scene(reel, step)->look,
                      (float)(place - (double)(step - 1)));
}
