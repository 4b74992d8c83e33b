#include "sumo/show/forecast.h"

#include "sumo/fight/ring.h"

enum { LONGEST_FALL = 3 * STEPS_PER_SECOND / 2 };

static void run_to_decision(Forecast *forecast, Fight *fight, int patience) {
    while (fight_phase(fight) != FIGHT_DECIDED && forecast->decision < patience) {
        FightEvent events[MAX_FIGHT_EVENTS];
        fight_step(fight);
        forecast->decision++;
        for (int i = 0, count = fight_events(fight, events); i < count; i++) {
            if (events[i].kind == EVENT_CHARGE) forecast->charge = forecast->clash = forecast->decision;
            if (events[i].kind == EVENT_CLASH) forecast->clash = forecast->decision;
            if (events[i].kind == EVENT_TOPPLE) forecast->topple = forecast->decision;
        }
    }
    int winner = fight_result(fight).winner;
    forecast->loser = winner == NOBODY ? NOBODY : 1 - winner;
    forecast->landing = forecast->decision;
}

static bool lands(const Fight *fight, int wrestler) {
    FightEvent events[MAX_FIGHT_EVENTS];
    for (int i = 0, count = fight_events(fight, events); i < count; i++)
        if (events[i].kind == EVENT_LANDING && events[i].wrestler == wrestler) return true;
    return false;
}

static bool is_on_the_floor(const WrestlerView *body) {
    for (int i = 0; i < body->touch_count; i++)
        if (body->touches[i].other < 0 && body->touches[i].point.y < -0.95f * RING_HEIGHT) return true;
    return false;
}

/* The referee may have seen only a hand or a foot touch: the body lands later. */
static void run_to_landing(Forecast *forecast, Fight *fight) {
    bool landed = false;
    for (int step = forecast->decision; step <= forecast->decision + LONGEST_FALL && !forecast->tumbles; step++) {
        FightView view;
        fight_view(fight, &view);
        Vec3 loser = view.wrestlers[forecast->loser].centre, winner = view.wrestlers[1 - forecast->loser].centre;
        bool first_landing =
            !landed && view.wrestlers[forecast->loser].doing == DOING_FALL && lands(fight, forecast->loser);
        forecast->tumbles = is_on_the_floor(&view.wrestlers[forecast->loser]);
        if (step == forecast->decision || first_landing || forecast->tumbles)
            forecast->landing = step, forecast->rest = loser,
            forecast->heading = vec3_unit(vec3_level(vec3_sub(loser, winner)));
        landed |= first_landing;
        fight_step(fight);
    }
}

Forecast forecast_round(Fight *scratch, const Fight *fight, int patience) {
    Forecast forecast = {0};
    fight_copy(scratch, fight);
    run_to_decision(&forecast, scratch, patience);
    if (forecast.loser != NOBODY) run_to_landing(&forecast, scratch);
    return forecast;
}
