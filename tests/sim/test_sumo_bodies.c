/* The wrestlers' bodies: at rest, under orders and in the user's hand. */
#include "ringside.h"
#include "sumo/fight/anatomy.h"

static const Vec3 MARKS[WRESTLERS] = {{START_MARK, 0, 0}, {-START_MARK, 0, 0}};

static Fight *open_at(const Vec3 spots[WRESTLERS]) {
    fight_open(ringside_fight(0), RING_RADIUS, spots);
    return ringside_fight(0);
}

static Vec3 centre_of(const Fight *fight, int wrestler) { return view_of(fight)->wrestlers[wrestler].centre; }

static void take_hold(Fight *fight, HoldKind kind, int wrestler, Vec3 offset) {
    fight_hold(fight, kind, &(FightPick){wrestler, BONE_TORSO, .point = vec3_add(centre_of(fight, wrestler), offset)});
}

static void assert_whole(const WrestlerView *body, const Mound *ring) {
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const BoneShape *shape = &SKELETON[bone];
        Affine place = bone_transform(body->bones[bone], bone);
        Vec3 ends[] = {affine_apply(place, shape->from), affine_apply(place, shape->to)};
        for (int end = 0; end < LINK_ENDS; end++) {
            assert_between(ends[end].y - mound_height(ring, ends[end]), 0, 6);
            assert_between(vec3_length(vec3_level(ends[end])), 0, FLOOR_RADIUS);
        }
        if (shape->parent < 0) continue;
        Affine parent = bone_transform(body->bones[shape->parent], (Bone)shape->parent);
        assert_near(vec3_distance(affine_apply(parent, shape->pivot), body->bones[bone].position), 0, 1e-4);
    }
    for (int side = 0; side < SIDES; side++) {
        const BonePose *thigh = &body->bones[thigh_bone(side)];
        Vec3 knee = quat_apply(quat_inverse(thigh->turn), quat_arc(thigh->turn, thigh[1].turn));
        assert_between(knee.x, -0.2, 2);
        assert_near(vec3_length(vec3(0, knee.y, knee.z)), 0, 0.25);
    }
}

/* No limb stretched or bent backwards, nothing through the ground or the other, and no explosion. */
static void step_checked(Fight *fight) {
    fight_step(fight);
    const FightView *view = view_of(fight);
    float brink = view->ring_radius + RING_SHOULDER;
    Mound ring = {.top_radius = brink, .foot_radius = brink + RING_SLOPE_RUN, .height = RING_HEIGHT};
    for (int w = 0; w < WRESTLERS; w++) assert_whole(&view->wrestlers[w], &ring);
    assert_between(vec3_distance(view->wrestlers[0].centre, view->wrestlers[1].centre), 0.3, 2 * FLOOR_RADIUS);
    assert_between(fight_kinetic_energy(fight), 0, 70);
}

static void walk_to_marks(Fight *fight) {
    for (int w = 0; w < WRESTLERS; w++) fight_order(fight, w, (Order){ORDER_WALK, MARKS[w], MARKS[1 - w]});
    bool arrived[WRESTLERS] = {false, false};
    for (int step = 0; step < steps_in(20) && !(arrived[0] && arrived[1]); step++) {
        step_checked(fight);
        for (int w = 0; w < WRESTLERS; w++)
            arrived[w] |=
                fight_is_idle(fight, w) && vec3_distance(centre_of(fight, w), vec3(MARKS[w].x, 0.4f, 0)) < 0.2f;
    }
    assert_true(arrived[0] && arrived[1]);
}

TEST(standing_and_crouching_are_still) {
    const Vec3 spots[WRESTLERS] = {{0.5f, 0, 0.2f}, {-3, 0, 0}};
    const OrderKind orders[] = {ORDER_STAND, ORDER_CROUCH};
    for (int i = 0; i < 2; i++) {
        Fight *fight = open_at(spots);
        for (int w = 0; w < WRESTLERS; w++) fight_order(fight, w, (Order){.kind = orders[i]});
        fight_for(fight, 3);
        Vec3 start = centre_of(fight, 0);
        for (int step = 0; step < steps_in(4); step++) {
            fight_step(fight);
            assert_between(fight_kinetic_energy(fight), 0, 1e-5);
        }
        assert_near(vec3_distance(centre_of(fight, 0), start), 0, 2e-3);
    }
}

TEST(bouts_and_falls_leave_bodies_whole_and_the_loser_gets_up) {
    Fight *fight = ringside_fight(0);
    int tumbles = 0;
    for (uint32_t seed = 1; seed <= 12; seed++) {
        RoundDef def = first_round(seed);
        for (fight_begin(fight, &def); fight_phase(fight) != FIGHT_DECIDED;) step_checked(fight);
        for (int step = 0; step < steps_in(2); step++) step_checked(fight);
        tumbles += min_f(centre_of(fight, 0).y, centre_of(fight, 1).y) < -RING_HEIGHT / 2;
        walk_to_marks(fight);
    }
    assert_between(tumbles, 5, 12);
}

/* At the other wrestler, or anywhere in the hall and under it. */
static void fling_about(Fight *fight, Random *random) {
    int wrestler = random_below(random, WRESTLERS);
    take_hold(fight, HOLD_FLING, wrestler, vec3_scale(random_direction(random), 0.3f));
    for (int step = 0; step < steps_in(0.65f); step++) {
        if (step % steps_in(0.25f) == 0) {
            Vec3 anywhere = vec3_scale(random_direction(random), 4);
            fight_drag(fight, random_below(random, 3) ? anywhere : centre_of(fight, 1 - wrestler));
        }
        step_checked(fight);
    }
    fight_let_go(fight);
}

TEST(flung_wrestlers_get_up_and_find_their_marks_on_any_ring) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        Random random = random_stream(seed, 0);
        Fight *fight = ringside_fight(0);
        fight_open(fight, random_between(&random, RING_SMALLEST, RING_LARGEST), MARKS);
        for (int fling = 0; fling < 3; fling++) fling_about(fight, &random);
        walk_to_marks(fight);
    }
}

TEST(nobody_sticks_on_the_straw_the_brink_or_the_slope) {
    for (int i = -2; i <= 9; i++) {
        Fight *fight = open_at(MARKS);
        take_hold(fight, HOLD_FLING, 0, vec3_all(0));
        fight_drag(fight, vec3(0, 1.2f, RING_RADIUS + 0.1f * (float)i));
        fight_for(fight, 0.7f);
        fight_drag(fight, vec3(0, -2, RING_RADIUS + 0.1f * (float)i));
        fight_for(fight, 0.7f);
        fight_let_go(fight);
        walk_to_marks(fight);
    }
}

TEST(a_fling_before_the_charge_only_delays_it) {
    Fight *fight = ringside_fight(0);
    for (uint32_t seed = 1; seed <= 6; seed++) {
        RoundDef def = first_round(seed);
        Random random = random_stream(seed, 1);
        fight_begin(fight, &def);
        fling_about(fight, &random);
        fight_until(fight, FIGHT_BOUT, 20);
        assert_near(vec3_distance(centre_of(fight, 0), centre_of(fight, 1)), 2 * START_MARK, 0.6);
        assert_true(fight_result(fight).assisted);
    }
}

TEST(a_shove_marks_only_a_round_that_is_on) {
    Fight *fight = ringside_fight(0);
    RoundDef def = first_round(2);
    fight_out(fight, &def);
    take_hold(fight, HOLD_SHOVE, 0, vec3_all(0));
    assert_false(fight_result(fight).assisted);
    fight_begin(fight, &def);
    fight_until(fight, FIGHT_BOUT, 3);
    take_hold(fight, HOLD_SHOVE, 1, vec3_all(0));
    fight_drag(fight, vec3(-3, 0.4f, 0));
    fight_until(fight, FIGHT_DECIDED, 4);
    assert_true(fight_result(fight).assisted);
    assert_int_equal(fight_result(fight).winner, 0);
}

TEST(a_shove_is_limited_however_far_the_drag) {
    Fight *fight = open_at(MARKS);
    take_hold(fight, HOLD_SHOVE, 0, vec3_all(0));
    fight_drag(fight, vec3(0, 50, 1e6f));
    fight_for(fight, 0.2f);
    assert_between(view_of(fight)->wrestlers[0].velocity.z, 0.5, 1.8);
    assert_between(centre_of(fight, 0).y, 0.3, 0.5);
}

TEST(a_poke_rocks_the_wrestler_under_it) {
    Fight *fight = open_at(MARKS);
    fight_for(fight, 1);
    Vec3 ray = {0, 0, -1};
    assert_int_equal(fight_pick(view_of(fight), vec3(0, 0.5f, 5), ray).wrestler, NOBODY);
    FightPick pick = fight_pick(view_of(fight), vec3(-START_MARK, 0.85f, 5), ray);
    assert_int_equal(pick.wrestler, 1);
    assert_int_equal(pick.bone, BONE_HEAD);
    fight_poke(fight, &pick, ray);
    fight_step(fight);
    assert_between(view_of(fight)->wrestlers[1].velocity.z, -0.4, -0.1);
    for (int step = 0; step < steps_in(2); step++, fight_step(fight)) assert_true(fight_is_idle(fight, 1));
}

static int events_under(Fight *fight, OrderKind order, FightEventKind kind, float seconds) {
    int count = 0;
    fight_order(fight, 0, (Order){.kind = order});
    for (int step = 0; step < steps_in(seconds); step++) {
        step_checked(fight);
        count += count_events(fight, kind);
        assert_near(vec3_distance(vec3_level(centre_of(fight, 0)), MARKS[0]), 0, 0.3);
    }
    return count;
}

TEST(an_entrance_and_a_celebration_are_carried_out_on_the_spot) {
    Fight *fight = open_at((Vec3[]){{3.1f, 0, 0}, {-3.1f, 0, 0}});
    walk_to_marks(fight);
    assert_int_equal(events_under(fight, ORDER_SALT, EVENT_SALT, 1), 1);
    assert_int_equal(events_under(fight, ORDER_STOMP, EVENT_STOMP, 1.2f), 1);
    assert_true(fight_is_idle(fight, 0));
    assert_between(events_under(fight, ORDER_CHEER, EVENT_LANDING, 7), 9, 10);
    assert_int_equal(events_under(fight, ORDER_CLAP, EVENT_CLAP, 2), 5);
    assert_between(centre_of(fight, 0).y, 0.25, 0.35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(standing_and_crouching_are_still),
        cmocka_unit_test(bouts_and_falls_leave_bodies_whole_and_the_loser_gets_up),
        cmocka_unit_test(flung_wrestlers_get_up_and_find_their_marks_on_any_ring),
        cmocka_unit_test(nobody_sticks_on_the_straw_the_brink_or_the_slope),
        cmocka_unit_test(a_fling_before_the_charge_only_delays_it),
        cmocka_unit_test(a_shove_marks_only_a_round_that_is_on),
        cmocka_unit_test(a_shove_is_limited_however_far_the_drag),
        cmocka_unit_test(a_poke_rocks_the_wrestler_under_it),
        cmocka_unit_test(an_entrance_and_a_celebration_are_carried_out_on_the_spot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
