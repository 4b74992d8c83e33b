/* The fast rungs against the path tracer's pictures in the docs, which take minutes to make. */
#include "shell.h"

#define RENDER "gummy render %s --size 224 --quiet"
#define FLIP "gummy diff '" PROJECT_FOLDER "/docs/pictures/%s' rung.png --metric flip --threshold 1 --json"

typedef struct {
    double whole, candy;
} Error;

static Error error_of(const char *moment, const char *truth, const char *quality) {
    run(RENDER " --quality %s -o rung.png", moment, quality);
    double whole = json_field(run(FLIP, truth)->out, "flip");
    return (Error){whole, json_field(run(FLIP " --mask candy.png", truth)->out, "flip")};
}

static void assert_on_the_ladder(const char *moment, const char *truth) {
    run(RENDER " --pass candy -o candy.png", moment);
    Error draft = error_of(moment, truth, "draft"), standard = error_of(moment, truth, "standard");
    assert_between(draft.whole, 0, 0.13);
    assert_between(draft.candy, 0, 0.22);
    assert_between(standard.whole, 0, 0.09);
    assert_between(standard.candy, 0, 0.15);
}

TEST(draft_and_standard_stay_near_the_path_tracer) { assert_on_the_ladder("--t 2.7", "truth.png"); }

TEST(sumos_draft_and_standard_stay_near_the_path_tracer) { assert_on_the_ladder("sumo --t 1.5", "sumo-truth.png"); }

int main(void) {
    const struct CMUnitTest tests[] = {SHELL_TEST(draft_and_standard_stay_near_the_path_tracer),
                                       SHELL_TEST(sumos_draft_and_standard_stay_near_the_path_tracer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
