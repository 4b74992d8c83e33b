/* How the big bear moves. */
#include "alone.h"
#include "bear/big_inner.h"
#include "check.h"
#include "random.h"

static const Vec3 BELLY = {0, 0.3f, 0}, HEAD = {0, 0.78f, 0}, BROW = {0.08f, 0.82f, 0}, EAR_TIP = {0.21f, 0.97f, 0};

static void assert_sound(const Alone *alone) {
    assert_between(alone->seen.least_volume, 0.97, 1);
    assert_between(alone->seen.most_volume, 1, 1.03);
    assert_true(alone->seen.least_det > 0);
    assert_between(alone->seen.lowest, -0.005, 0);
}

static void drop_until_landed(Alone *alone) {
    big_drop(alone->big, 0.2f, 0.35f);
    for (int i = 0; i < STEPS_PER_SECOND && big_landing(alone->big) == 0; i++) alone_run(alone, 1);
    assert_true(big_landing(alone->big) > 0);
}

/* How often the head swings past a twentieth of its first swing along `axis`, in two and a half seconds. */
static int count_wobbles(Alone *alone, Vec3 axis) {
    enum { STEPS = 300 };
    float swing[STEPS], widest = 0;
    for (int i = 0; i < STEPS; i++) {
        alone_run(alone, 1);
        swing[i] = vec3_dot(alone_shift(alone, HEAD), axis);
    }
    alone_settle(alone);
    float rest = vec3_dot(alone_shift(alone, HEAD), axis);
    int wobbles = 0;
    for (int i = 0; i < STEPS; i++) widest = fmaxf(widest, swing[i] - rest);
    for (int i = 1; i < STEPS; i++) wobbles += swing[i] - rest > widest / 20 && swing[i - 1] - rest <= widest / 20;
    return wobbles;
}

TEST(has_the_stated_number_of_tets) {
    assert_between(CELL_TETS * big_jelly(alone_begin(0.5f, 0.5f)->big)->cell_count, 2000, 4000);
}

TEST(starts_in_equilibrium) {
    Alone *alone = alone_begin(0.5f, 0.5f);
    for (int i = 0; i < STEPS_PER_SECOND; i++) {
        big_wake(alone->big);
        alone_run(alone, 1);
        assert_near(vec3_length(alone_shift(alone, EAR_TIP)), 0, 1e-4);
    }
}

TEST(dropped_bear_falls_freely) {
    Alone *alone = alone_begin(0.5f, 0.5f);
    big_drop(alone->big, 0.6f, 0.4f);
    alone_run(alone, 55);
    float before = jelly_rigid_motion(big_jelly(alone->big)).velocity.y;
    alone_run(alone, 24);
    assert_near((jelly_rigid_motion(big_jelly(alone->big)).velocity.y - before) / 0.2f, -GRAVITY, 0.01f * GRAVITY);
}

TEST(landing_squashes_it_and_the_head_and_ears_follow) {
    Alone *alone = alone_begin(0.5f, 0.5f);
    drop_until_landed(alone);
    float belly = 1, head = 1, flop = 0;
    int belly_step = 0, head_step = 0;
    for (int i = 0; i < 36; i++) {
        alone_run(alone, 1);
        if (alone_shift(alone, BELLY).y < belly) belly = alone_shift(alone, BELLY).y, belly_step = i;
        if (alone_shift(alone, HEAD).y < head) head = alone_shift(alone, HEAD).y, head_step = i;
        flop = fmaxf(flop, vec3_distance(alone_shift(alone, EAR_TIP), alone_shift(alone, BROW)));
    }
    assert_between(alone->seen.shortest, 0.85, 0.94);
    assert_between(head_step - belly_step, 2, 12);
    assert_true(flop > 0.035f);
    assert_sound(alone);
}

TEST(wobbles_four_to_six_times) {
    Alone *alone = alone_begin(0.5f, 0.5f);
    drop_until_landed(alone);
    assert_between(count_wobbles(alone, vec3(0, -1, 0)), 4, 6);
    BigHit hit = alone_pick(alone, 0.1f, 0.75f);
    big_poke(alone->big, &hit);
    assert_between(count_wobbles(alone, vec3(0, 0, -1)), 4, 6);
}

TEST(wobble_sets_how_many) {
    int wobbles[2];
    for (int wobble = 0; wobble < 2; wobble++) {
        Alone *alone = alone_begin(0.5f, (float)wobble);
        drop_until_landed(alone);
        wobbles[wobble] = count_wobbles(alone, vec3(0, -1, 0));
    }
    assert_true(wobbles[0] >= 2 && wobbles[1] >= wobbles[0] + 2);
}

TEST(rests_standing_in_two_to_four_seconds_at_every_setting) {
    float squash[2];
    for (int corner = 0; corner < 4; corner++) {
        Alone *alone = alone_begin((float)(corner & 1), (float)(corner >> 1));
        Vec3 before = alone_shift(alone, HEAD);
        drop_until_landed(alone);
        assert_between(alone_settle(alone), 2, 4);
        assert_near(vec3_distance(alone_shift(alone, HEAD), before), 0, 0.003);
        assert_between(before.y, corner & 1 ? -1e-4 : -0.06, corner & 1 ? 1e-4 : -0.02);
        assert_sound(alone);
        squash[corner & 1] = 1 - alone->seen.shortest;
    }
    assert_true(squash[0] > 1.5f * squash[1]);
}

TEST(poke_leaves_a_hollow_that_springs_back) {
    Alone *alone = alone_begin(0.5f, 0.5f);
    BigHit hit = alone_pick(alone, 0, 0.35f);
    big_poke(alone->big, &hit);
    alone_run(alone, 9);
    float rim = (alone_pick(alone, -0.09f, 0.35f).point.z + alone_pick(alone, 0.09f, 0.35f).point.z) / 2;
    assert_between(rim - alone_pick(alone, 0, 0.35f).point.z, 0.01, 0.08);
    alone_settle(alone);
    assert_near(alone_pick(alone, 0, 0.35f).point.z, hit.point.z, 0.002);
    assert_sound(alone);
}

TEST(ear_follows_the_hand_only_so_far) {
    Alone *alone = alone_begin(0.5f, 0.5f);
    BigHit hit = alone_pick(alone, 0.19f, 0.94f);
    big_grab(alone->big, &hit);
    Vec3 near = vec3_add(hit.point, vec3(0.12f, 0.05f, 0));
    big_move(alone->big, near);
    alone_run(alone, 60);
    assert_near(vec3_distance(jelly_position_at(&hit.anchor), near), 0, 0.035);
    assert_true(vec3_length(alone_shift(alone, BELLY)) < 0.04f);

    big_move(alone->big, vec3(50, 30, 0));
    alone_run(alone, 60);
    assert_between(vec3_distance(jelly_position_at(&hit.anchor), hit.point), 0.3, 0.6);
    big_release(alone->big);
    assert_between(alone_settle(alone), 2, 4);
    assert_near(vec3_length(alone_shift(alone, HEAD)), 0, 0.003);
    assert_sound(alone);
}

/* Gnawed and yanked at once, nearly empty tets get crushed between full ones. */
TEST(mauled_bear_never_jams) {
    Alone *alone = alone_begin(0.2f, 1);
    Random random = random_stream(3, 0);
    for (int round = 0; round < 24; round++) {
        Vec3 direction = vec3_heading(random_between(&random, 0, 2 * PI), -0.2f);
        BigHit hit;
        if (!big_pick(alone->big,
                      (Ray){vec3_mad(vec3(0, random_between(&random, 0.3f, 0.9f), 0), direction, -3), direction}, &hit))
            continue;
        if (round < 5) {
            big_bite(alone->big, &hit);
            continue;
        }
        big_shimmy(alone->big);
        big_grab(alone->big, &hit);
        big_move(alone->big, vec3_add(hit.point, random_direction(&random)));
        alone_run(alone, 15);
        assert_true(big_motion(alone->big) > 0.1f);
    }
    big_release(alone->big);
    assert_between(alone_settle(alone), 2, 6);
    assert_between(alone->seen.least_det, 0.01, 0.2);
    assert_true(vec3_length(alone_shift(alone, BELLY)) < 0.05f);
}

TEST(flick_keeps_its_momentum) {
    Alone *alone = alone_begin(0.5f, 0.5f);
    BigHit hit = alone_pick(alone, 0, 0.8f);
    big_grab(alone->big, &hit);
    for (int i = 1; i <= 8; i++) {
        big_move(alone->big, vec3_add(hit.point, vec3(0.02f * (float)i, 0, 0)));
        alone_run(alone, 1);
    }
    big_release(alone->big);
    float at_release = alone_shift(alone, HEAD).x;
    alone_run(alone, 10);
    assert_true(alone_shift(alone, HEAD).x > at_release + 0.03f);
}

TEST(shimmy_throws_the_head_about_and_leaves_the_feet) {
    Alone *alone = alone_begin(0.5f, 0.5f);
    big_shimmy(alone->big);
    JellyAnchor crown = jelly_anchor(big_jelly(alone->big), vec3(0, 0.93f, 0));
    float fastest = 0;
    for (int i = 0; i < STEPS_PER_SECOND; i++) {
        alone_run(alone, 1);
        fastest = fmaxf(fastest, fabsf(jelly_velocity_at(&crown).x));
        assert_near(vec3_length(alone_shift(alone, vec3(0.14f, 0, 0.05f))), 0, 0.01);
    }
    assert_true(fastest > 1.5f);
    assert_sound(alone);
}

TEST(grows_smoothly_to_twice_its_height) {
    Alone *alone = alone_begin(0.5f, 0.5f);
    big_grow(alone->big, 5);
    for (int i = 0; i < 2 * STEPS_PER_SECOND; i++) {
        float before = big_bounds(alone->big).high.y;
        alone_run(alone, 1);
        assert_near(big_bounds(alone->big).high.y, before, 0.03);
    }
    assert_true(alone_settle(alone) < 3);
    assert_near(big_bounds(alone->big).high.y, 2, 0.01);
    big_drop(alone->big, 0.2f, 0.35f);
    assert_between(alone_settle(alone), 2, 5);
    assert_between(alone->seen.least_volume, 0.97, 1);
    assert_between(alone->seen.lowest, -0.01, 0);
}

TEST(rides_a_tilting_tray_and_leans_downhill) {
    Alone *alone = alone_begin(0.5f, 0.5f);
    for (int i = 1; i <= 60; i++) {
        alone->tray = (Affine){quat_matrix(quat_about(vec3(0, 0, 1), -0.003f * (float)i)), {0, 0.003f * (float)i, 0}};
        alone_run(alone, 1);
    }
    alone_settle(alone);
    const Vec3 sole = {0.14f, 0, 0.05f};
    assert_near(vec3_distance(big_place(alone->big, sole, 1), affine_apply(alone->tray, sole)), 0, 0.002);
    assert_between(big_place(alone->big, HEAD, 1).x - affine_apply(alone->tray, HEAD).x, 0.004, 0.05);
}

TEST(load_presses_without_waking_and_push_wakes) {
    Alone *alone = alone_begin(0.5f, 0.5f);
    JellyTouch touches[BIG_MAX_TOUCHES];
    assert_int_equal(big_touch(alone->big, vec3(0, 0.97f, 0.01f), 0.03f, 0.01f, touches), 1);
    assert_near(touches[0].separation, 0, 0.002);
    jelly_load(&touches[0].anchor, vec3(0, -0.2f, 0));
    alone_run(alone, 2);
    assert_true(big_asleep(alone->big));
    jelly_push(&touches[0].anchor, vec3(0, -1e-5f, 0));
    assert_between(alone_settle(alone), 0.25, 4);
    assert_between(alone_shift(alone, HEAD).y, -0.03, -0.005);
}

TEST(calm_ends_in_the_starting_pose) {
    Alone *alone = alone_begin(0.1f, 1);
    drop_until_landed(alone);
    for (int i = 1; i <= 96; i++) {
        big_set_calm(alone->big, (float)i / 96);
        alone_run(alone, 1);
    }
    assert_near(vec3_length(alone_shift(alone, EAR_TIP)), 0, 1e-6);
}

/* Hashes the state and what is drawn after some of everything. Frames may be drawn on the way. */
static uint64_t perform(Alone *alone, bool watched) {
    BigHit hit = alone_pick(alone, 0.23f, 0.48f);
    big_grab(alone->big, &hit);
    big_move(alone->big, vec3(0.5f, 0.6f, 0.3f));
    alone_run(alone, 10);
    if (watched) alone_frame(alone, DETAIL_FINE);
    hit = alone_pick(alone, -0.14f, 0.86f);
    big_bite(alone->big, &hit);
    big_grow(alone->big, 1.2f);
    big_shimmy(alone->big);
    big_drop(alone->big, 0.1f, 0.1f);
    for (int i = 0; i < 6; i++) {
        alone_run(alone, 10);
        if (watched) alone_frame(alone, DETAIL_MEDIUM);
    }
    const Mesh *mesh = alone_frame(alone, DETAIL_MEDIUM)->instances[0].model->level[DETAIL_MEDIUM];
    return hash_bytes(big_hash(alone->big, mesh->key), mesh->vertices, sizeof(Vertex) * (size_t)mesh->vertex_count);
}

TEST(bits_depend_on_neither_lanes_nor_frames_nor_resets) {
    uint64_t hash = perform(alone_begin_on(ISA_BASELINE), false);
    assert_true(perform(alone_begin_on(isa_best()), true) == hash);
    Alone *alone = alone_begin(0.5f, 0.5f);
    big_drop(alone->big, 0.3f, 0.2f);
    alone_run(alone, 20);
    assert_true(perform(alone_begin(0.5f, 0.5f), false) == hash);
}

TEST(frames_and_the_shutter_fall_between_steps) {
    Alone *alone = alone_begin(0.5f, 0.5f);
    big_drop(alone->big, 0.3f, 0.2f);
    alone_run(alone, 14);
    float height[3];
    for (int i = 0; i < 3; i++) {
        alone_run(alone, 1);
        height[i] = alone_frame(alone, DETAIL_COARSE)->instances[0].model->level[DETAIL_FINE]->vertices[0].position.y;
    }
    assert_true(fabsf(height[2] - height[1]) > 1e-3f);
    alone->frame.instance_count = 0;
    big_write(alone->big, 0.25f, -0.25f, (FrameNeeds){DETAIL_COARSE, .shutter = true}, &alone->frame);
    const Mesh *mesh = alone->frame.instances[0].model->level[DETAIL_COARSE];
    assert_near(mesh->vertices[0].position.y, lerp_f(height[1], height[2], 0.25f), 1e-5);
    assert_near(mesh->opened[0].y, lerp_f(height[1], height[0], 0.25f), 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(has_the_stated_number_of_tets),
        cmocka_unit_test(starts_in_equilibrium),
        cmocka_unit_test(dropped_bear_falls_freely),
        cmocka_unit_test(landing_squashes_it_and_the_head_and_ears_follow),
        cmocka_unit_test(wobbles_four_to_six_times),
        cmocka_unit_test(wobble_sets_how_many),
        cmocka_unit_test(rests_standing_in_two_to_four_seconds_at_every_setting),
        cmocka_unit_test(poke_leaves_a_hollow_that_springs_back),
        cmocka_unit_test(ear_follows_the_hand_only_so_far),
        cmocka_unit_test(mauled_bear_never_jams),
        cmocka_unit_test(flick_keeps_its_momentum),
        cmocka_unit_test(shimmy_throws_the_head_about_and_leaves_the_feet),
        cmocka_unit_test(grows_smoothly_to_twice_its_height),
        cmocka_unit_test(rides_a_tilting_tray_and_leans_downhill),
        cmocka_unit_test(load_presses_without_waking_and_push_wakes),
        cmocka_unit_test(calm_ends_in_the_starting_pose),
        cmocka_unit_test(bits_depend_on_neither_lanes_nor_frames_nor_resets),
        cmocka_unit_test(frames_and_the_shutter_fall_between_steps),
    };
    return cmocka_run_group_tests(tests, NULL, alone_end);
}
