/* The fast rungs against the path tracer's picture in the docs, which takes minutes to make. */
#include "shell.h"

#define TRUTH "'" PROJECT_FOLDER "/docs/pictures/truth.png'"
#define MOMENT "--t 2.7 --size 224 --quiet"
#define FLIP "gummy diff " TRUTH " rung.png --metric flip --threshold 1 --json"

typedef struct {
    double whole, candy;
} Error;

static Error error_of(const char *quality) {
    run("gummy render " MOMENT " --quality %s -o rung.png", quality);
    double whole = json_field(run(FLIP)->out, "flip");
    return (Error){whole, json_field(run(FLIP " --mask candy.png")->out, "flip")};
}

TEST(draft_and_standard_stay_near_the_path_tracer) {
    run("gummy render " MOMENT " --pass candy -o candy.png");
    Error draft = error_of("draft"), standard = error_of("standard");
    assert_between(draft.whole, 0, 0.13);
    assert_between(draft.candy, 0, 0.22);
    assert_between(standard.whole, 0, 0.09);
    assert_between(standard.candy, 0, 0.15);
}

int main(void) {
    const struct CMUnitTest tests[] = {SHELL_TEST(draft_and_standard_stay_near_the_path_tracer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
