#include "sumo/fight/fight_inner.h"

FightPhase fight_phase(const Fight *fight) { return fight->phase; }
RoundResult fight_result(const Fight *fight) { return fight->referee.result; }

static void add_touch(WrestlerView *view, const Fight *fight, int w, Touch touch) {
    touch.point = across(fight, w, touch.point);
    touch.normal = across(fight, w, touch.normal);
    if (view->touch_count < MAX_TOUCHES) view->touches[view->touch_count++] = touch;
}

static void view_touches(WrestlerView *view, const Fight *fight, int w) {
    const Wrestler *wrestler = &fight->wrestlers[w];
    const Figure *figure = &wrestler->body.figure;
    for (int t = 0; t < wrestler->touch_count; t++) {
        const FigureTouch *touch = &wrestler->touches[t];
        add_touch(view, fight, w, (Touch){touch->point, touch->normal, touch->depth, touch->link, touch->other});
    }
    for (int t = 0; t < figure->touch_count; t++) {
        const GroundTouch *touch = &figure->touches[t];
        if (touch->load == 0) continue;
        float depth = touch->load / figure->defs[touch->link].on_ground.stiffness;
        add_touch(view, fight, w, (Touch){touch->point, touch->normal, depth, touch->link, -1});
        for (int side = 0; side < SIDES; side++)
            if (touch->link == (int)foot_bone(side)) view->sliding[side] = max_f(view->sliding[side], touch->slip);
    }
}

static void view_wrestler(WrestlerView *view, const Fight *fight, int w) {
    const Wrestler *wrestler = &fight->wrestlers[w];
    const Body *body = &wrestler->body;
    *view = (WrestlerView){.centre = across(fight, w, body->figure.centre),
                           .velocity = across(fight, w, body->figure.velocity),
                           .balance = body->balance,
                           .stamina = body->stamina,
                           .effort = saturate_f(wrestler->posture.effort),
                           .doing = wrestler->mind.doing,
                           .doing_seconds = wrestler->mind.seconds};
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        const Link *link = &body->figure.links[bone];
        Quat turn = w == fight->east ? quat_half_turned(link->turn) : link->turn;
        view->bones[bone] = (BonePose){turn, across(fight, w, link->pivot)};
    }
    for (int side = 0; side < SIDES; side++) {
        Bone foot = foot_bone(side);
        view->planted[side] = body_planted(body, side);
        view->soles[side] = across(fight, w, body->figure.links[foot].centre);
        view->soles[side].y -= SKELETON[foot].radius;
        view->gripping[side] = holds_belt(&wrestler->clasps[side]);
    }
    view_touches(view, fight, w);
}

void fight_view(const Fight *fight, FightView *view) {
    view->phase = fight->phase;
    view->ring_radius = fight->ring.ridge_circle;
    view->result = fight->referee.result;
    view->seconds = (float)view->result.steps * STEP_SECONDS;
    for (int w = 0; w < WRESTLERS; w++) view_wrestler(&view->wrestlers[w], fight, w);
}

float fight_kinetic_energy(const Fight *fight) {
    return figure_kinetic_energy(&fight->wrestlers[0].body.figure) +
           figure_kinetic_energy(&fight->wrestlers[1].body.figure);
}

uint64_t fight_hash(const Fight *fight) {
    uint64_t hash = hash_add(hash_add(HASH_START, fight->phase), (uint64_t)fight->east);
    for (int w = 0; w < WRESTLERS; w++) {
        const Wrestler *wrestler = &fight->wrestlers[w];
        const float vigour[] = {wrestler->body.balance, wrestler->body.stamina};
        hash = hash_bytes(hash, wrestler->body.figure.links, BONE_COUNT * sizeof(Link));
        hash = hash_bytes(hash, vigour, sizeof vigour);
        hash = hash_add(hash_add(hash, wrestler->mind.random.state), wrestler->mind.doing);
    }
    return hash;
}
