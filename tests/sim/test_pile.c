/* Rigid bodies on their own, against mechanics that can be worked by hand. */
#include <stdlib.h>
#include <string.h>

#include "bear/rules.h"
#include "check.h"

enum { MEMORY = 16 << 20 };

static void *memory;
static Pile *pile;
static Body *bodies;
static SmallMould *mould;
static Compound bear;
static const Compound BALL = {.spheres = {.radius = {1}, .count = 1}, .reach = 1, .volume = 4.19f, .gyration = 0.4f};
static const float BALL_RADIUS = 0.03f;

static void unload_nothing(void *context) { (void)context; }

static void start(Isa isa) {
    free(memory);
    memory = calloc(1, MEMORY);
    Arena arena = arena_over(memory, MEMORY);
    pile = pile_create(&arena, &(PileDef){TRAY_DISH, TABLE_HEIGHT, {.clear_loads = unload_nothing}, isa});
    assert_in_range(arena.used, 1, PILE_MEMORY);
    bodies = pile_bodies(pile);
    mould = bear_small_mould(&arena, isa, BEAR_WHOLE);
    bear = smalls_fit(mould, BEAR_WHOLE);
}

static void run(int steps, bool may_sleep) {
    for (int i = 0; i < steps; i++) {
        pile_begin_step(pile, &(Surroundings){affine_identity(), box_empty(), .may_sleep = may_sleep});
        for (int k = 0; k < SUBSTEPS; k++) pile_substep(pile);
        pile_end_step(pile, false);
    }
}

static Body *add_ball(Vec3 at, Vec3 velocity, float mass) {
    Body body = {
        .shape = &BALL, .now = {at, quat_identity()}, .velocity = velocity, .scale = BALL_RADIUS, .mass = mass};
    return &bodies[pile_add(pile, &body)];
}

static Body *add_bear(Random *random, Vec3 at, Vec3 velocity) {
    Vec3 axis = random_direction(random);
    Body body = {.shape = &bear,
                 .now = {at, quat_about(axis, random_between(random, 0, 2 * PI))},
                 .velocity = velocity,
                 .scale = SMALL_HEIGHT,
                 .mass = 1e-3f};
    body.spin = vec3_scale(random_direction(random), TUMBLE_SPIN);
    return &bodies[pile_add(pile, &body)];
}

/* Into a heap several deep, at 40 a second, until the last has landed. */
static void pour(uint32_t seed, int count, bool may_sleep) {
    Random random = random_stream(seed, 0);
    for (int i = 0; i < count; i++) {
        Vec3 at = vec3_scale(vec3_heading(2.4f * (float)i, 0), random_between(&random, 0.1f, 0.3f));
        add_bear(&random, vec3(at.x, 1, at.z), vec3_all(0));
        run(3, may_sleep);
    }
    run(STEPS_PER_SECOND / 2, may_sleep);
}

static float lowest_drawn(const Body *body) {
    const Mesh *mesh = bear_small_mesh(mould, DETAIL_MEDIUM);
    float lowest = 1e9f;
    for (int i = 0; i < mesh->vertex_count; i++)
        lowest = min_f(lowest, quat_apply(body->now.rotation, vec3_sub(mesh->vertices[i].position, bear.centre)).y);
    return body->now.position.y + lowest * body->scale;
}

TEST(body_falls_freely) {
    start(isa_best());
    const Body *ball = add_ball(vec3(0, 2, 0), vec3(0.2f, 0, 0), 1);
    run(60, true);
    assert_near(ball->now.position.y, 2 - GRAVITY * 0.25 / 2, 0.005);
    assert_near(ball->now.position.x, 0.1, 1e-5);
    assert_near(pile_kinetic_energy(pile), (square_f(GRAVITY / 2) + 0.04) / 2, 1e-3);
}

TEST(collision_keeps_momentum_and_bounces_a_little) {
    start(isa_best());
    const Body *a = add_ball(vec3(-0.2f, 5, 0), vec3(3, 0, 0), 1), *b = add_ball(vec3(0, 5, 0), vec3_all(0), 3);
    run(20, true);
    assert_near(a->velocity.x + 3 * b->velocity.x, 3, 1e-4);
    assert_near((b->velocity.x - a->velocity.x) / 3, 0.3, 0.02);
}

/* Angular momentum about the contact leaves a solid ball 5/7 of its speed; rolling resistance then stops it. */
TEST(skidding_ball_starts_to_roll_and_then_stops) {
    start(isa_best());
    const Body *ball = add_ball(vec3(-0.5f, BALL_RADIUS, 0), vec3(1, 0, 0), 1);
    run(6, true);
    assert_near(-ball->spin.z * BALL_RADIUS, ball->velocity.x, 0.01);
    assert_between(ball->velocity.x, 0.6, 5.0 / 7);
    run(STEPS_PER_SECOND, true);
    assert_true(ball->asleep);
}

TEST(drawn_bears_neither_float_nor_sink) {
    start(isa_best());
    Random random = random_stream(1, 0);
    for (int row = 0; row < 5; row++)
        for (int column = 0; column < 5; column++)
            add_bear(&random, vec3(0.2f * (float)(row - 2), 0.1f, 0.2f * (float)(column - 2)), vec3_all(0));
    run(2 * STEPS_PER_SECOND, true);
    for (int i = 0; i < 25; i++) assert_between(lowest_drawn(&bodies[i]), -0.005, 0.003);
}

TEST(heap_sleeps_within_two_seconds_and_then_never_moves) {
    start(isa_best());
    pour(1, 200, true);
    run(2 * STEPS_PER_SECOND, true);
    for (int i = 0; i < 200; i++) assert_true(bodies[i].asleep);
    uint64_t hash = pile_hash(pile, 0);
    run(STEPS_PER_SECOND, true);
    assert_true(pile_hash(pile, 0) == hash);
}

TEST(heap_is_still_without_sleep) {
    start(isa_best());
    pour(2, 200, false);
    run(2 * STEPS_PER_SECOND, false);
    for (int step = 0; step < 30; step++) {
        run(1, false);
        for (int i = 0; i < 200; i++) assert_between(bodies[i].speed, 0, 0.02);
    }
    for (int i = 0; i < 200; i++) assert_between(lowest_drawn(&bodies[i]), -0.01, 0.4);
}

TEST(sleeper_wakes_when_its_support_goes_and_others_sleep_on) {
    start(isa_best());
    add_ball(vec3(0, BALL_RADIUS, 0), vec3_all(0), 1);
    const Body *top = add_ball(vec3(0, 3 * BALL_RADIUS, 0), vec3_all(0), 1);
    const Body *apart = add_ball(vec3(0.3f, BALL_RADIUS, 0), vec3_all(0), 1);
    run(60, true);
    assert_true(top->asleep);
    assert_near(top->now.position.y, 3 * BALL_RADIUS, 1e-3);
    pile_remove(pile, 0);
    run(1, true);
    assert_true(apart->asleep);
    run(60, true);
    assert_near(top->now.position.y, BALL_RADIUS, 1e-3);
}

TEST(nothing_tunnels_at_top_speed) {
    start(isa_best());
    Random random = random_stream(3, 0);
    for (int shot = 0; shot < 200; shot++) {
        pile_clear(pile);
        Vec3 way = vec3_heading((float)shot, shot % 2 ? -0.02f : -1.4f);
        const Body *body =
            add_bear(&random,
                     vec3_add(vec3(0, 0.03f, 0), vec3_scale(way, shot % 2 ? random_between(&random, 0.3f, 0.4f)
                                                                          : -random_between(&random, 0.2f, 0.3f))),
                     vec3_scale(way, PILE_TOP_SPEED));
        for (int step = 0; step < 20; step++) {
            run(1, true);
            Vec3 at = body->now.position;
            float radius = sqrtf(at.x * at.x + at.z * at.z);
            /* It may go over the wall, but never through. */
            if (radius > TRAY_RADIUS) break;
            assert_between(at.y, radius > TRAY_LIP_RADIUS ? TRAY_RIM_HEIGHT : 0.015, 2);
        }
    }
}

TEST(lane_width_changes_no_bit) {
    start(ISA_BASELINE);
    pour(4, 60, true);
    uint64_t hash = pile_hash(pile, 0);
    start(isa_best());
    pour(4, 60, true);
    assert_true(pile_hash(pile, 0) == hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(body_falls_freely),
        cmocka_unit_test(collision_keeps_momentum_and_bounces_a_little),
        cmocka_unit_test(skidding_ball_starts_to_roll_and_then_stops),
        cmocka_unit_test(drawn_bears_neither_float_nor_sink),
        cmocka_unit_test(heap_sleeps_within_two_seconds_and_then_never_moves),
        cmocka_unit_test(heap_is_still_without_sleep),
        cmocka_unit_test(sleeper_wakes_when_its_support_goes_and_others_sleep_on),
        cmocka_unit_test(nothing_tunnels_at_top_speed),
        cmocka_unit_test(lane_width_changes_no_bit),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(memory);
    return failed;
}
