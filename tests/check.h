/* cmocka with the headers that it needs first, and comparisons that print both numbers when they fail. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A failed assertion jumps out of the test, which the static analyser cannot tell from cmocka's header. */
#ifdef __clang_analyzer__
#undef fail
#undef assert_true
#undef assert_non_null
#define fail() __builtin_trap()
#define assert_true(condition) ((condition) ? (void)0 : fail())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#endif

static inline void check_between(double value, double low, double high, const char *text, const char *file, int line) {
    if (value >= low && value <= high) return;
    print_error("%s is %.9g, outside %.9g to %.9g\n", text, value, low, high);
    _fail(file, line);
    __builtin_trap();
}

#define assert_between(value, low, high)                                                                               \
    check_between((double)(value), (double)(low), (double)(high), #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                                        \
    assert_between(value, (double)(expected) - (double)(tolerance), (double)(expected) + (double)(tolerance))

/* Defines a test that takes no fixture. */
#define TEST(name) static void name(void **state __attribute__((unused)))
