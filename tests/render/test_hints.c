/* The big bear's hints, between the grid's nodes and between views. */
#include "check.h"
#include "hints_read.h"
#include "shading.h"

/* The first three of each four are the node's own place, plus the four's number. */
static const Hints *hints_of_places(void) {
    static Hints hints;
    const Vec3 low = HINT_LOW, high = HINT_HIGH;
    for (int i = 0; i < HINT_FOURS * HINT_NODES; i++) {
        const int column = i % HINT_COLUMNS, row = i / HINT_COLUMNS % HINT_ROWS, four = i / HINT_NODES;
        const int layer = i % HINT_NODES / (HINT_COLUMNS * HINT_ROWS);
        float *node = hints.values + (ptrdiff_t)i * 4;
        node[0] = lerp_f(low.x, high.x, (float)column / (HINT_COLUMNS - 1)) + (float)four;
        node[1] = lerp_f(low.y, high.y, (float)row / (HINT_ROWS - 1)) + (float)four;
        node[2] = lerp_f(low.z, high.z, (float)layer / (HINT_LAYERS - 1)) + (float)four;
    }
    return &hints;
}

static void assert_read_at(Vec3 point, Vec3 read) {
    Vf clues[HINTS_A_NODE];
    hints_read(hints_of_places(), v3_splat(point), clues);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(clues[axis][LANES - 1], vec3_axis(read, axis), 2e-4);
        assert_near(clues[4 + axis][0], vec3_axis(read, axis) + 1, 2e-4);
    }
}

TEST(a_point_is_read_between_its_nodes) {
    const Vec3 high = {0.11f, 0.73f, 0.2f}, low = {-0.27f, 0.06f, -0.13f};
    assert_read_at(high, high), assert_read_at(low, low);
}

TEST(a_point_outside_the_grid_is_read_at_its_edge) {
    assert_read_at(vec3_all(50), HINT_HIGH), assert_read_at(vec3_all(-50), HINT_LOW);
}

static float largest_change(Camera from, Camera to) {
    static Hints before, after;
    hints_for_view(&before, DRAFT_HINTS, &from), hints_for_view(&after, DRAFT_HINTS, &to);
    float most = 0;
    for (int i = 0; i < HINT_VALUES; i++) most = max_f(most, fabsf(after.values[i] - before.values[i]));
    return most;
}

/* No step of a degree may make more than its part of the greatest change that a table can hold. */
TEST(hints_change_by_degrees_as_the_camera_goes_round_and_up) {
    const float most = 2.0f * INT8_MAX / HINT_STEPS / 25;
    for (int degree = -400; degree < 400; degree++)
        assert_between(largest_change((Camera){.azimuth = radians((float)degree)},
                                      (Camera){.azimuth = radians((float)degree + 1)}),
                       1e-4, most);
    for (int degree = 0; degree < 90; degree++)
        assert_between(largest_change((Camera){.elevation = radians((float)degree)},
                                      (Camera){.elevation = radians((float)degree + 1)}),
                       0, most);
    assert_between(largest_change((Camera){.azimuth = -1e-9f}, (Camera){0}), 0, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_point_is_read_between_its_nodes),
                                       cmocka_unit_test(a_point_outside_the_grid_is_read_at_its_edge),
                                       cmocka_unit_test(hints_change_by_degrees_as_the_camera_goes_round_and_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
