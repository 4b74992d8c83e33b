/* Rigid bodies against a real jelly. */
#include <stdlib.h>

#include "bear/rules.h"
#include "check.h"

enum { MEMORY = BIG_MEMORY + PILE_MEMORY + BEAR_SMALL_MEMORY };

static void *memory;
static BigBear *big;
static Pile *pile;
static Compound bear;

static const float SMALL_MASS = 1.8e-3f;
static const Vec3 CROWN = {0, 0.93f, 0};

static int set_up(void **state) {
    (void)state;
    memory = calloc(1, MEMORY);
    Arena arena = arena_over(memory, MEMORY);
    big = big_create(&arena, isa_best());
    pile = coupling_create_pile(&arena, big, isa_best());
    bear = smalls_fit(bear_small_mould(&arena, isa_best(), BEAR_WHOLE), BEAR_WHOLE);
    return arena.full;
}

static int tear_down(void **state) {
    (void)state;
    free(memory);
    return 0;
}

static void run(int steps) {
    ToyHost untimed = {0};
    for (int i = 0; i < steps; i++) coupling_step(pile, big, affine_identity(), true, &untimed);
}

static const Body *start_with(Vec3 at, Quat rotation, Vec3 velocity, float mass) {
    big_reset(big);
    pile_clear(pile);
    Body body = {.shape = &bear, .now = {at, rotation}, .velocity = velocity, .scale = SMALL_HEIGHT, .mass = mass};
    return &pile_bodies(pile)[pile_add(pile, &body)];
}

static bool is_inside_big(Vec3 point) {
    BigHit hit;
    Ray inwards = {vec3_mad(point, vec3(0, 0, 1), 2), {0, 0, -1}},
        back = {vec3_mad(point, vec3(0, 0, -1), 2), {0, 0, 1}};
    return big_pick(big, inwards, &hit) && hit.distance < 1.98f && big_pick(big, back, &hit) && hit.distance < 1.98f;
}

TEST(nothing_tunnels_into_the_jelly_at_top_speed) {
    Random random = random_stream(1, 0);
    for (int shot = 0; shot < 40; shot++) {
        Vec3 target = vec3(0, shot % 2 ? 0.3f : 0.75f, 0), from = vec3_heading(2.4f * (float)shot, 0.1f);
        Quat rotation = quat_about(random_direction(&random), (float)shot);
        const Body *body = start_with(vec3_mad(target, from, random_between(&random, 0.45f, 0.52f)), rotation,
                                      vec3_scale(from, -PILE_TOP_SPEED), SMALL_MASS);
        run(24);
        assert_false(is_inside_big(body->now.position));
        assert_between(vec3_dot(vec3_sub(body->now.position, target), from), 0.05, 2);
        assert_between(big_state(big).min_det, 0.1, 1.1);
    }
}

TEST(fast_bear_bounces_off_and_slow_one_sticks) {
    Quat lying = quat_about(vec3(1, 0, 0), -PI / 2);
    const Body *body = start_with(vec3(0, 1.05f, 0), lying, vec3(0, -3, 0), SMALL_MASS);
    run(12);
    assert_between(body->velocity.y, 0.6, 2);
    body = start_with(vec3(0, 0.95f, 0.09f), lying, vec3_all(0), SMALL_MASS);
    run(3 * STEPS_PER_SECOND);
    assert_true(body->asleep && big_asleep(big));
    assert_between(body->now.position.y, 0.85, 1);
}

TEST(sleeper_keeps_its_weight_on_the_jelly_and_wakes_when_that_moves) {
    const Body *body = start_with(vec3(0, 0.97f, 0), quat_about(vec3(1, 0, 0), -PI / 2), vec3_all(0), 1e-2f);
    float unloaded = big_place(big, CROWN, 1).y;
    run(4 * STEPS_PER_SECOND);
    float sag = unloaded - big_place(big, CROWN, 1).y;
    assert_between(sag, 0.002, 0.05);
    for (int i = 0; i < 30; i++) {
        big_wake(big);
        run(1);
    }
    assert_true(body->asleep);
    assert_near(unloaded - big_place(big, CROWN, 1).y, sag, 0.2 * sag);
    big_drop(big, 0.2f, 0.3f);
    run(20);
    assert_between(body->now.position.y, 1, 1.2);
}

TEST(sleeper_is_pushed_aside_by_a_jelly_that_comes_slowly) {
    const Body *body =
        start_with(vec3(0.33f, 0.03f, 0.05f), quat_about(vec3(1, 0, 0), -PI / 2), vec3_all(0), SMALL_MASS);
    run(STEPS_PER_SECOND);
    assert_true(body->asleep);
    for (int i = 1; i <= 600; i++) {
        big_grow(big, 1 + (float)i / 1000);
        run(1);
    }
    assert_between(vec3_length(body->now.position), 0.36, 0.7);
    assert_between(body->soft_gap, -0.01, 1e9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_tunnels_into_the_jelly_at_top_speed),
        cmocka_unit_test(fast_bear_bounces_off_and_slow_one_sticks),
        cmocka_unit_test(sleeper_keeps_its_weight_on_the_jelly_and_wakes_when_that_moves),
        cmocka_unit_test(sleeper_is_pushed_aside_by_a_jelly_that_comes_slowly),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
