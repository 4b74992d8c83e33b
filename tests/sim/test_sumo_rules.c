/* Fairness, the referee and the tally. */
#include <limits.h>
#include <string.h>

#include "ringside.h"
#include "sumo/fight/parameters.h"
#include "sumo/fight/referee.h"
#include "sumo/fight/tally.h"

TEST(swapped_streams_give_the_same_round_turned_by_half_and_the_other_winner) {
    Fight *fight = ringside_fight(0), *twin = ringside_fight(1);
    for (uint32_t seed = 1; seed <= 8; seed++) {
        RoundDef def = first_round(seed), swapped = def;
        for (int w = 0; w < WRESTLERS; w++) swapped.streams[w] = def.streams[1 - w];
        fight_begin(fight, &def);
        fight_begin(twin, &swapped);
        while (fight_phase(fight) != FIGHT_DECIDED) {
            fight_step(fight);
            fight_step(twin);
            FightView view = *view_of(fight);
            const WrestlerView *twins = view_of(twin)->wrestlers;
            for (int w = 0; w < WRESTLERS; w++)
                for (int bone = 0; bone < BONE_COUNT; bone++) {
                    Vec3 turned = half_turned(twins[1 - w].bones[bone].position);
                    assert_memory_equal(&view.wrestlers[w].bones[bone].position, &turned, sizeof turned);
                }
        }
        int winner = fight_result(fight).winner;
        assert_int_equal(fight_result(twin).winner, winner == NOBODY ? NOBODY : 1 - winner);
        assert_int_equal(fight_result(twin).move, fight_result(fight).move);
    }
}

TEST(sides_swap_every_round_and_a_draw_is_fought_again) {
    Match match = match_start(9);
    const int winners[] = {1, NOBODY, 0, 1};
    float side = 1;
    uint64_t last_stream = 0;
    for (int i = 0; i < 4; i++) {
        assert_int_equal(match.winner, NOBODY);
        RoundDef def = match_round(&match, RING_RADIUS);
        fight_begin(ringside_fight(0), &def);
        assert_near(view_of(ringside_fight(0))->wrestlers[0].centre.x, side * START_MARK, 0.1);
        assert_true(def.streams[0].state != last_stream && def.streams[0].state != def.streams[1].state);
        last_stream = def.streams[0].state;
        side = -side;
        match_record(&match, &(RoundResult){.winner = winners[i]});
    }
    assert_int_equal(match.winner, 1);
    assert_int_equal(match.round, MOST_ROUNDS);
    assert_int_equal(match.draws, 1);
}

TEST(a_round_owes_nothing_to_what_came_before_or_to_pokes) {
    Fight *fresh = ringside_fight(0), *used = ringside_fight(1);
    RoundDef def = first_round(4), other = first_round(5);
    fight_out(fresh, &def);
    fight_out(used, &other);
    fight_hold(used, HOLD_FLING, &(FightPick){.wrestler = 1});
    fight_for(used, 0.5f);
    fight_begin(used, &def);
    while (fight_phase(used) != FIGHT_DECIDED) {
        fight_poke(used, &(FightPick){.wrestler = 0}, vec3(1, 0, 0));
        fight_order(used, 1, (Order){.kind = ORDER_CLAP});
        fight_step(used);
    }
    assert_int_equal(fight_hash(used), fight_hash(fresh));
    assert_false(fight_result(used).assisted);
}

static bool has_fault(const WrestlerView *body) {
    for (int t = 0; t < body->touch_count; t++) {
        const Touch *touch = &body->touches[t];
        bool outside = vec3_length(vec3_level(touch->point)) > RING_RADIUS + SKELETON[touch->bone].radius;
        if (touch->other < 0 && (!is_foot(touch->bone) || outside)) return true;
    }
    return false;
}

TEST(both_stomp_and_charge_together_and_the_first_fault_ends_the_round) {
    Fight *fight = ringside_fight(0);
    bool done[DOING_COUNT] = {0};
    for (uint32_t seed = 1; seed <= 20; seed++) {
        RoundDef def = first_round(seed);
        int stomps = 0, clashes = 0;
        for (fight_begin(fight, &def); fight_phase(fight) != FIGHT_DECIDED;) {
            fight_step(fight);
            const FightView *view = view_of(fight);
            stomps += count_events(fight, EVENT_STOMP);
            clashes += count_events(fight, EVENT_CLASH);
            for (int w = 0; w < WRESTLERS; w++) {
                done[view->wrestlers[w].doing] = true;
                if (count_events(fight, EVENT_CHARGE)) assert_int_equal(view->wrestlers[w].doing, DOING_CHARGE);
                bool lost = view->phase == FIGHT_DECIDED && view->result.winner == 1 - w;
                if (view->phase != FIGHT_READY) assert_int_equal(has_fault(&view->wrestlers[w]), lost);
            }
        }
        assert_int_equal(stomps, WRESTLERS);
        assert_int_equal(clashes, 1);
    }
    assert_true(done[DOING_CROUCH]);
    for (Doing doing = DOING_CHARGE; doing <= DOING_FALL; doing++) assert_true(done[doing]);
}

TEST(a_round_that_nobody_loses_is_a_draw_at_25_seconds) {
    Fight *fight = ringside_fight(0);
    RoundDef def = first_round(1);
    fight_begin(fight, &def);
    fight_until(fight, FIGHT_BOUT, 3);
    fight_hold(fight, HOLD_FLING, &(FightPick){0, BONE_TORSO, .point = view_of(fight)->wrestlers[0].centre});
    fight_drag(fight, vec3(0, 3, 0));
    fight_until(fight, FIGHT_DECIDED, DRAW_SECONDS);
    assert_int_equal(fight_result(fight).winner, NOBODY);
    assert_near(view_of(fight)->seconds, 25, 1e-3);
}

TEST(moves_are_named_by_the_last_second) {
    enum { NOW = 0, LATELY = 80, NEVER = 1000, OUT = 1, DOWN = 0, FELL = 1, STEPPED = 0, FORWARDS = 1, BACK = 0 };
    const struct {
        Finish finish;
        WinningMove move;
    } cases[] = {
        {{OUT, STEPPED, BACK, {DOING_SHOVE, NOW, NEVER, NEVER}}, MOVE_OSHIDASHI},
        {{OUT, FELL, BACK, {DOING_SHOVE, NOW, LATELY, NEVER}}, MOVE_OSHIDASHI},
        {{OUT, STEPPED, FORWARDS, {DOING_SHOVE, NOW, NEVER, NEVER}}, MOVE_OSHIDASHI},
        {{OUT, FELL, BACK, {DOING_GRIP, NOW, NOW, NEVER}}, MOVE_YORIKIRI},
        {{OUT, STEPPED, BACK, {DOING_THROW, NOW, NOW, NEVER}}, MOVE_YORIKIRI},
        {{DOWN, FELL, BACK, {DOING_SLAP, NOW, NEVER, NEVER}}, MOVE_TSUKIOTOSHI},
        {{DOWN, FELL, BACK, {DOING_SIDESTEP, NOW, NEVER, NOW}}, MOVE_TSUKIOTOSHI},
        {{DOWN, FELL, BACK, {DOING_THROW, NEVER, NEVER, NEVER}}, MOVE_TSUKIOTOSHI},
        {{DOWN, FELL, BACK, {DOING_THROW, NOW, NOW, NEVER}}, MOVE_UWATENAGE},
        {{OUT, FELL, FORWARDS, {DOING_THROW, NOW, NOW, NEVER}}, MOVE_UWATENAGE},
        {{OUT, FELL, FORWARDS, {DOING_SIDESTEP, NOW, NEVER, NOW}}, MOVE_HATAKIKOMI},
        {{DOWN, FELL, FORWARDS, {DOING_SLAP, NEVER, NEVER, LATELY}}, MOVE_HATAKIKOMI},
        {{OUT, STEPPED, FORWARDS, {DOING_SLAP, LATELY, NEVER, NOW}}, MOVE_ISAMIASHI},
        {{OUT, STEPPED, BACK, {DOING_GRIP, NEVER, NEVER, NEVER}}, MOVE_ISAMIASHI},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(MOVE_NAMES[name_move(&cases[i].finish)].name, MOVE_NAMES[cases[i].move].name);
}

TEST(a_sudden_round_soon_sends_the_loser_down_to_the_floor) {
    Fight *fight = ringside_fight(0);
    for (uint32_t seed = 1; seed <= 8; seed++) {
        RoundDef def = demo_round(seed);
        RoundResult result = fight_out(fight, &def);
        assert_between(result.steps, STEPS_PER_SECOND, 5 * STEPS_PER_SECOND);
        fight_for(fight, 2);
        assert_between(view_of(fight)->wrestlers[1 - result.winner].centre.y, -RING_HEIGHT, -RING_HEIGHT / 2);
        assert_between(view_of(fight)->wrestlers[result.winner].centre.y, 0.35, 0.45);
    }
}

static float parameter(const char *name) {
    int index = 0;
    while (fight_parameter(index).name && strcmp(fight_parameter(index).name, name) != 0) index++;
    assert_non_null(fight_parameter(index).name);
    return fight_parameter(index).value;
}

TEST(the_parameters_shown_are_those_that_act) {
    static Body body;
    Posture posture = posture_standing(0);
    body_build(&body, &posture, vec3_all(0));
    body_hold(&body, &posture);
    assert_near(parameter("Mass"), body.figure.mass, 1e-6);
    assert_near(parameter("Foot friction"), body.figure.defs[BONE_LEFT_FOOT].on_ground.friction, 0);
    assert_near(parameter("Hip torque"), body.figure.motors[BONE_RIGHT_THIGH].limit, 0);
    assert_near(parameter("Torque limit"), body.figure.motors[BONE_PELVIS].limit, 0);
    posture.brace = 100;
    body.balance = 0;
    body_hold(&body, &posture);
    float most = parameter("Torque limit") * parameter("At the most") * parameter("At no balance") / 100;
    assert_near(body.figure.motors[BONE_PELVIS].limit, most, 1e-5);
}

TEST(a_tally_is_the_same_however_it_is_cut_up) {
    enum { MATCHES = 4 };
    const uint32_t first = UINT32_MAX - 1;
    static TallyRun run;
    static Tally merged;
    for (int i = MATCHES - 1; i >= 0; i--) {
        tally_start(&run, ringside_fight(0), first + (uint32_t)i, 1, RING_RADIUS);
        assert_true(tally_advance(&run, INT_MAX));
        tally_merge(&merged, &run.tally);
    }
    tally_start(&run, ringside_fight(0), first, MATCHES, RING_RADIUS);
    int pauses = 0;
    while (!tally_advance(&run, 77)) pauses++;
    assert_true(pauses > 50);
    assert_int_equal(merged.wins[0] + merged.wins[1], MATCHES);
    assert_memory_equal(&merged, &run.tally, sizeof merged);
}

/* Any change to how the wrestlers move changes this. No compiler, flag or processor may. */
TEST(a_whole_match_has_its_pinned_hash) {
    uint64_t hash = HASH_START;
    for (Match match = match_start(1); match.winner == NOBODY;) {
        RoundDef def = match_round(&match, RING_RADIUS);
        RoundResult result = fight_out(ringside_fight(0), &def);
        match_record(&match, &result);
        fight_for(ringside_fight(0), 4);
        hash = hash_add(hash, fight_hash(ringside_fight(0)));
    }
    assert_int_equal(hash, 0xaebbe57740fc5dfu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swapped_streams_give_the_same_round_turned_by_half_and_the_other_winner),
        cmocka_unit_test(sides_swap_every_round_and_a_draw_is_fought_again),
        cmocka_unit_test(a_round_owes_nothing_to_what_came_before_or_to_pokes),
        cmocka_unit_test(both_stomp_and_charge_together_and_the_first_fault_ends_the_round),
        cmocka_unit_test(a_round_that_nobody_loses_is_a_draw_at_25_seconds),
        cmocka_unit_test(moves_are_named_by_the_last_second),
        cmocka_unit_test(a_sudden_round_soon_sends_the_loser_down_to_the_floor),
        cmocka_unit_test(the_parameters_shown_are_those_that_act),
        cmocka_unit_test(a_tally_is_the_same_however_it_is_cut_up),
        cmocka_unit_test(a_whole_match_has_its_pinned_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
