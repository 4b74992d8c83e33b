/* What 400 sumo matches must come to. It is a program of its own, for slow builds to leave out. */
#include "shell.h"
#include "sumo/fight/match.h"

static double item(const json_t *tally, const char *name, size_t index) {
    return json_number_value(json_array_get(json_object_get(tally, name), index));
}

TEST(the_fight_is_even_and_ends_in_time_in_every_way) {
    const char *text = run("gummy tally --matches 400 --json --quiet")->out;
    json_t *tally = json_loads(text, 0, NULL);
    double draws = json_field(text, "draws"), rounds = item(tally, "rounds", 0) + item(tally, "rounds", 1) + draws;
    for (size_t w = 0; w < WRESTLERS; w++) assert_near(item(tally, "wins", w), 200, 30);
    assert_between(json_field(text, "medianRoundSeconds"), 4, 15);
    assert_between(draws / rounds, 0, 0.05);
    for (int move = 0; move < MOVE_COUNT; move++) {
        const json_t *count = json_object_get(json_object_get(tally, "moves"), MOVE_NAMES[move].name);
        assert_between(json_number_value(count) / rounds, 0.005, 0.5);
    }
    json_decref(tally);
}

int main(void) {
    const struct CMUnitTest tests[] = {SHELL_TEST(the_fight_is_even_and_ends_in_time_in_every_way)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
