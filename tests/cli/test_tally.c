#include <stdlib.h>

#include "shell.h"

TEST(a_tally_is_the_same_on_any_number_of_threads) {
    run("gummy tally --matches 5 --seed 7 --threads 1 --json > one");
    assert_contains(run("gummy tally --matches 5 --seed 7 --threads 3 --json > three")->err, "\"done\":5,\"total\":5");
    run("cmp one three");
    assert_near(json_field(read_text("one"), "matches"), 5, 0);
    assert_between(json_field(read_text("one"), "bestSeed"), 7, 11);
}

TEST(the_best_bout_goes_to_three_rounds) {
    int best = (int)json_field(run("gummy tally --matches 6 --json")->out, "bestSeed");
    json_t *tally = json_loads(run("gummy tally --matches 1 --seed %d --json", best)->out, 0, NULL);
    int rounds[2];
    assert_int_equal(json_unpack(tally, "{s[ii]}", "rounds", &rounds[0], &rounds[1]), 0);
    assert_int_equal(rounds[0] + rounds[1], 3);
    json_decref(tally);
}

TEST(the_table_says_how_to_watch_the_best_bout) {
    const Outcome *outcome = run("gummy tally --matches 1 --seed 4294967295 --quiet");
    assert_contains(outcome->out, "1 match from seed 4294967295");
    assert_contains(outcome->out, "--set show=on --seed 4294967295");
    assert_string_equal(outcome->err, "");
}

TEST(bad_counts_and_seeds_are_refused_by_name) {
    const char *options[] = {"--matches 0",       "--matches -5", "--matches 1.5", "--matches ten",
                             "--matches 1000001", "--seed -1",    "--seed 0x10",   "--seed 4294967296"};
    for (int i = 0; i < COUNT_OF(options); i++) {
        char *line = format_text("gummy tally %s", options[i]);
        expect_refusal(line, options[i]);
        free(line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_tally_is_the_same_on_any_number_of_threads),
        SHELL_TEST(the_best_bout_goes_to_three_rounds),
        SHELL_TEST(the_table_says_how_to_watch_the_best_bout),
        SHELL_TEST(bad_counts_and_seeds_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
