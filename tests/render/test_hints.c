/* The big bear's hints, between the grid's nodes and between views. */
#include "check.h"
#include "ray/hints_read.h"

/* Each end's first three hints are the node's own place, plus the end's number. */
static const Hints *hints_of_places(void) {
    static Hints hints;
    const Box box = HINT_BOX;
    for (int i = 0; i < HINT_ENDS * HINT_NODES; i++) {
        const int column = i % HINT_COLUMNS, row = i / HINT_COLUMNS % HINT_ROWS, end = i / HINT_NODES;
        const int layer = i % HINT_NODES / (HINT_COLUMNS * HINT_ROWS);
        float *node = hints.values + (ptrdiff_t)i * HINTS_AN_END;
        node[0] = lerp_f(box.low.x, box.high.x, (float)column / (HINT_COLUMNS - 1)) + (float)end;
        node[1] = lerp_f(box.low.y, box.high.y, (float)row / (HINT_ROWS - 1)) + (float)end;
        node[2] = lerp_f(box.low.z, box.high.z, (float)layer / (HINT_LAYERS - 1)) + (float)end;
    }
    return &hints;
}

static void assert_read_at(Vec3 start, Vec3 end, Vec3 start_read, Vec3 end_read) {
    Vf clues[HINT_CLUES];
    hints_read(hints_of_places(), (V3[]){v3_splat(start), v3_splat(end)}, clues);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(clues[axis][LANES - 1], vec3_axis(start_read, axis), 2e-4);
        assert_near(clues[HINTS_AN_END + axis][0], vec3_axis(end_read, axis) + 1, 2e-4);
    }
}

TEST(each_end_is_read_between_its_own_nodes) {
    const Vec3 start = {0.11f, 0.73f, 0.2f}, end = {-0.27f, 0.06f, -0.13f};
    assert_read_at(start, end, start, end);
}

TEST(a_point_outside_the_grid_is_read_at_its_edge) {
    assert_read_at(vec3_all(50), vec3_all(-50), HINT_BOX.high, HINT_BOX.low);
}

static float largest_change(Camera from, Camera to) {
    static Hints before, after;
    hints_for_view(&before, &from), hints_for_view(&after, &to);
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
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_end_is_read_between_its_own_nodes),
                                       cmocka_unit_test(a_point_outside_the_grid_is_read_at_its_edge),
                                       cmocka_unit_test(hints_change_by_degrees_as_the_camera_goes_round_and_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
