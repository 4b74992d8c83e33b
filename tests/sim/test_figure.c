/* Jointed figures, against closed-form answers. */
#include "check.h"
#include "physics/figure.h"
#include "physics/world.h"
#include "random.h"

static const Mound GROUND = {5, 6, 1, 4.8f, 0.05f, 0.03f, 9};
static const float FRICTION = 0.6f, RADIUS = 0.1f, BEND = 0.8f, PLAY = 2.1f;

/* A heavy capsule along x, and with two links a light arm on its end. */
static Figure build(int links, float height) {
    const Surface ground = {3000, 25, FRICTION}, flesh = {400, 4, 0.3f};
    const LinkDef defs[] = {
        {-1, {0, 0, 0}, {{-0.3f, 0, 0}, {0.3f, 0, 0}}, RADIUS, 1, 0.03f, {1, 0, 0}, 0, 0, 0, ground, flesh},
        {0,
         {0.3f, 0, 0},
         {{0.3f, 0, 0}, {0.6f, 0, 0}},
         0.05f,
         0.05f,
         0.0004f,
         {1, 0, 0},
         -BEND,
         BEND,
         PLAY,
         ground,
         flesh},
    };
    Figure figure;
    figure_build(&figure, defs, links);
    figure_place(&figure, vec3(0, height, 0));
    return figure;
}

static void run(Figure *figure, float seconds, Vec3 force) {
    for (int step = 0; step < steps_in(seconds); step++) {
        figure_push(figure, 0, figure->links[0].centre, force);
        figure_step(figure, &GROUND);
    }
}

TEST(motors_cannot_move_the_centre_of_mass) {
    Figure figure = build(2, 20);
    Vec3 start = figure.centre;
    figure.motors[1] = (Motor){quat_about(vec3(0, 1, 0), 1.5f), .stiffness = 5, .damping = 0.1f, .limit = 2};
    run(&figure, 1, vec3_all(0));
    assert_between(vec3_length(quat_arc(figure.links[0].turn, figure.links[1].turn)), 1.3, 1.5);
    assert_near(figure.velocity.y, -GRAVITY, 1e-3);
    assert_near(vec3_length(vec3_level(vec3_sub(figure.centre, start))), 0, 1e-3);
}

TEST(a_motor_gives_no_more_than_its_limit) {
    const float LIMIT = 0.02f, SECONDS = 0.5f;
    Figure figure = build(1, 20);
    figure.motors[0] = (Motor){quat_about(vec3(0, 1, 0), 2), .stiffness = 50, .damping = 1, .limit = LIMIT};
    run(&figure, SECONDS, vec3_all(0));
    assert_near(figure.links[0].spin.y, LIMIT * SECONDS / figure.defs[0].inertia, 0.01);
}

TEST(friction_holds_up_to_coulombs_limit_and_then_slides) {
    Figure figure = build(1, RADIUS);
    run(&figure, 0.5f, vec3_all(0));
    run(&figure, 1, vec3(0.9f * FRICTION * GRAVITY, 0, 0));
    assert_between(figure.centre.x, 0, 0.01);
    run(&figure, 0.5f, vec3(1.5f * FRICTION * GRAVITY, 0, 0));
    float speed = figure.velocity.x;
    run(&figure, 0.5f, vec3(1.5f * FRICTION * GRAVITY, 0, 0));
    assert_near(figure.velocity.x - speed, 0.25f * FRICTION * GRAVITY, 0.1);
}

TEST(a_slack_limb_stays_within_its_limits_and_gains_no_energy_from_them) {
    Random random = random_stream(1, 0);
    for (int trial = 0; trial < 30; trial++) {
        Figure figure = build(2, 20);
        figure.links[1].spin = vec3_scale(random_direction(&random), 60);
        float start = figure_kinetic_energy(&figure);
        for (int step = 0; step < 2 * STEPS_PER_SECOND; step++) {
            figure_push(&figure, 1, figure.links[1].centre, vec3(0, GRAVITY * figure.defs[1].mass, 0));
            run(&figure, STEP_SECONDS, vec3(0, GRAVITY, 0));
            Vec3 trunk = quat_apply(figure.links[0].turn, vec3(1, 0, 0));
            assert_between(acos_f(vec3_dot(trunk, quat_apply(figure.links[1].turn, vec3(1, 0, 0)))), 0, PLAY + 0.1f);
            assert_between(figure_kinetic_energy(&figure), 0, start);
        }
    }
}

TEST(two_figures_push_each_other_equally) {
    Figure a = build(1, 3), b = build(1, 3.15f);
    FigureTouch touch;
    assert_int_equal(figure_collide(&a, b.links, &touch, 1), 1);
    assert_int_equal(figure_collide(&b, a.links, &touch, 1), 1);
    assert_near(b.forces[0].y, 0.05f * b.defs[0].on_figure.stiffness, 1e-2);
    assert_near(vec3_length(vec3_add(a.forces[0], b.forces[0])), 0, 1e-3);
}

TEST(a_ray_enters_a_capsule_at_its_surface_or_misses) {
    Vec3 from = {-1, 0, 0}, to = {1, 0, 0}, normal;
    assert_near(capsule_hit(from, to, 0.5f, vec3(0.3f, 0.3f, 4), vec3(0, 0, -1), &normal), 3.6, 0.01);
    assert_near(normal.y, 0.6, 0.01);
    assert_true(capsule_hit(from, to, 0.5f, vec3(1.6f, 0, 4), vec3(0, 0, -1), &normal) < 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motors_cannot_move_the_centre_of_mass),
        cmocka_unit_test(a_motor_gives_no_more_than_its_limit),
        cmocka_unit_test(friction_holds_up_to_coulombs_limit_and_then_slides),
        cmocka_unit_test(a_slack_limb_stays_within_its_limits_and_gains_no_energy_from_them),
        cmocka_unit_test(two_figures_push_each_other_equally),
        cmocka_unit_test(a_ray_enters_a_capsule_at_its_surface_or_misses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
