/* Our own elementary functions against libm's, in double. */
#include "check.h"
#include "lanes_maths.h"

TEST(scalar_functions_match_libm) {
    for (int i = -4000; i <= 4000; i++) {
        float x = (float)i * 0.0173f, positive = fabsf(x) + 1e-3f;
        assert_near((double)exp_f(x) / exp((double)x), 1, 2e-7);
        assert_near(log_f(positive), log((double)positive), 5e-7);
        assert_near((double)pow_f(positive, 2.4f) / pow((double)positive, 2.4f), 1, 2e-7);
        assert_near(sin_f(x), sin((double)x), 1e-7);
        assert_near(cos_f(x), cos((double)x), 1e-7);
        assert_near(atan2_f(x, 3 - positive), atan2((double)x, 3 - positive), 3e-7);
    }
}

TEST(lane_functions_match_libm) {
    for (int i = -2000; i <= 2000; i++) {
        float x = (float)i * 0.0173f, positive = fabsf(x) + 1e-3f;
        assert_near((double)vf_exp2(vf(x))[1] / exp2((double)x), 1, 4e-6);
        assert_near(vf_log2(vf(positive))[2], log2((double)positive), 4e-6);
        assert_near(vf_sin(vf(x))[3], sin((double)x), 1e-5);
        assert_near(vf_floor(vf(x))[0], floor((double)x), 0);
    }
}

TEST(min_and_max_return_the_second_when_unordered_or_equal) {
    assert_near(vf_min(vf(NAN), vf(2))[0], 2, 0);
    assert_near(vf_max(vf(NAN), vf(2))[0], 2, 0);
    assert_true(signbit(vf_min(vf(0), vf(-0.0f))[0]));
    assert_false(signbit(vf_max(vf(-0.0f), vf(0))[0]));
}

TEST(scatter_undoes_gather) {
    const Vec4 rows[4] = {{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}, {12, 13, 14, 15}};
    const int32_t order[LANES] = {2, 0, 3, 1};
    V4 columns = v4_gather(rows, sizeof rows[0], order);
    assert_near(columns.y[0], 9, 0);
    assert_near(columns.w[2], 15, 0);
    Vec4 copy[4];
    v4_scatter(copy, sizeof copy[0], order, columns);
    assert_memory_equal(copy, rows, sizeof rows);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalar_functions_match_libm),
        cmocka_unit_test(lane_functions_match_libm),
        cmocka_unit_test(min_and_max_return_the_second_when_unordered_or_equal),
        cmocka_unit_test(scatter_undoes_gather),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
