/* The path tracer's random numbers are even across paths, and unrelated along one. */
#include <math.h>

#include "check.h"
#include "truth/draws.h"

enum { SIDE = 16, PATHS = SIDE * SIDE, DRAWS = 12 };

static Draws after(int skipped, int path) {
    Draws draws = draws_of((Vu)vi(7), (Vu)vi(path));
    for (int i = 0; i < skipped; i++) (void)draw_unit(&draws);
    return draws;
}

TEST(every_draw_puts_one_path_in_each_cell) {
    for (int skipped = 0; skipped < DRAWS; skipped++) {
        int squares[SIDE][SIDE] = {0}, strips[PATHS] = {0};
        for (int path = 3 * PATHS; path < 4 * PATHS; path++) {
            Draws draws = after(skipped, path);
            DrawnPair pair = draw_pair(&draws);
            assert_int_equal(squares[(int)(pair.y[0] * SIDE)][(int)(pair.x[0] * SIDE)]++, 0);
            assert_int_equal(strips[(int)(draw_unit(&draws)[0] * PATHS)]++, 0);
        }
    }
}

/* The mean distance between two independent uniform numbers is a third. */
TEST(one_draw_tells_nothing_of_another) {
    enum { MANY = 16 * PATHS };
    for (int skipped = 1; skipped < DRAWS; skipped++) {
        float apart = 0;
        for (int path = 0; path < MANY; path++) {
            Draws first = after(0, path), later = after(skipped, path);
            apart += fabsf(draw_unit(&first)[0] - draw_unit(&later)[0]) / MANY;
        }
        assert_near(apart, 1.0 / 3, 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_draw_puts_one_path_in_each_cell),
                                       cmocka_unit_test(one_draw_tells_nothing_of_another)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
