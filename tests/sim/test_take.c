#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "take.h"

#define HEAD "gummy-take 1\ntoy bear\n"

static const char CLEAN[] = HEAD "seed 7\nduration 8\n"
                                 "0 set firmness 0.3\n"
                                 "0.5 poke 0.5 0.45\n"
                                 "1 pour 25\n"
                                 "1 set colours #ff0000,#00ffaa\n"
                                 "2.3 move -0.25 1.15\n"
                                 "2.4 release\n"
                                 "4 camera 30 5 1.2 0.75\n"
                                 "5 stream on\n";

static Action actions[1024];
static Take take;
static TakeError error;

static bool parse(const char *text) {
    take = take_over(actions, take_capacity(text, strlen(text)));
    return take_parse(&take, text, strlen(text), &error);
}

static const char *written(void) {
    static char text[1024];
    size_t length = take_write(&take, text, sizeof text);
    assert_int_equal(length, strlen(text));
    return text;
}

TEST(take_holds_what_its_text_says) {
    assert_true(parse(CLEAN));
    assert_int_equal(take.seed, 7);
    assert_near(take.duration, 8, 0);
    assert_int_equal(take.action_count, 8);
    assert_near(actions[1].time, 0.5, 0);
    assert_near(actions[1].values[1], 0.45f, 0);
    assert_int_equal(actions[3].colours[1], 0x00ffaa);
    assert_string_equal(written(), CLEAN);
}

TEST(take_as_people_type_it_is_the_same_take) {
    assert_true(parse("\xef\xbb\xbf# Caf\xc3\xa9\r\n\r\n  GUMMY-TAKE\t1 \r\nToy Bear # the first\r"
                      "5. Stream ON\r\n"
                      "#1 shake\n"
                      "1.000\tPOUR\t25.0\n"
                      "+.5 poke\xc2\xa0"
                      "5e-1   0.450#\n"
                      "duration 8.0\nseed 007\n"
                      "1 set Colours #FF0000, #00FFAA # two bands\n"
                      "-0 set firmness .3\n"
                      "4 camera 30 5 1.2 0.75\n2.4 release\n2.3 move -0.25 1.15"));
    assert_string_equal(written(), CLEAN);
}

TEST(seed_and_duration_are_optional) {
    assert_true(parse(HEAD "2.5 shake\n1 drop"));
    assert_int_equal(take.seed, 1);
    assert_near(take.duration, 6.5, 0);
    assert_true(parse(HEAD "release 0.0.9\n3599 drop"));
    assert_near(take.duration, TAKE_MAX_SECONDS, 0);
    assert_string_equal(take.release, "0.0.9");
}

TEST(equal_times_keep_the_order_of_the_file) {
    static char text[16384] = HEAD;
    for (int i = 0; i < 1000; i++) {
        size_t length = strlen(text);
        assert_true(snprintf(text + length, sizeof text - length, "%d pour %d\n", i * 7 % 10, i) > 0);
    }
    assert_true(parse(text));
    for (int i = 1; i < 1000; i++)
        assert_true(actions[i - 1].time * 1000 + actions[i - 1].values[0] <
                    actions[i].time * 1000 + actions[i].values[0]);
}

TEST(mistake_is_refused_with_its_line_and_cause) {
    const struct {
        const char *text;
        int line;
        const char *cause;
    } cases[] = {
        {"", 1, "empty"},
        {"\n0 shake\n", 2, "must start with 'gummy-take 1'"},
        {"\xff\xfeg", 1, "UTF-16"},
        {"gummy-take 2\ntoy dragon", 1, "newer format 2"},
        {"gummy-take 1\n0 shake", 1, "names no toy"},
        {"gummy-take 1\ntoy baer", 2, "did you mean 'bear'"},
        {HEAD "seed 1\nseed 2", 4, "already given on line 3"},
        {HEAD "seed 4294967296", 3, "to 4294967295"},
        {HEAD "duration 0", 3, "the duration must be from"},
        {HEAD "shake", 3, "starts with its time"},
        {HEAD "0,5 shake", 3, "comma"},
        {HEAD "\r\n\r\n1 poke 0,5 0,4", 5, "comma"},
        {HEAD "1 pkoe 0.5 0.4", 3, "did you mean 'poke'"},
        {HEAD "1 \x1b[2Jxylophone", 3, "'?[2Jxylophone'; use set, press"},
        {HEAD "1", 3, "missing the action"},
        {HEAD "1 poke 0.5", 3, "missing argument Y"},
        {HEAD "1 pour 5 0.5", 3, "'pour N [X Y]'"},
        {HEAD "1 shake hard", 3, "unexpected 'hard'"},
        {HEAD "1 shake #hard", 3, "a comment needs a space"},
        {HEAD "1 poke nan 0", 3, "must be a number, not 'nan'"},
        {HEAD "NaN shake", 3, "the time must be a number"},
        {HEAD "1 poke 1e999999999999 0", 3, "must be from -100 to 100"},
        {HEAD "-1 shake", 3, "negative"},
        {HEAD "3600.01 shake", 3, "to 3600"},
        {HEAD "1 pour 99999999999999999999999999999999999999", 3, "to 10000"},
        {HEAD "1 pour 2.5", 3, "whole number"},
        {HEAD "1 speed 0", 3, "from 0.01"},
        {HEAD "1 stream yes", 3, "on|off"},
        {HEAD "1 set colors sour", 3, "did you mean 'colours'"},
        {HEAD "1 set firmness", 3, "missing the value"},
        {HEAD "1 set firmness 2", 3, "firmness must be from 0 to 1"},
        {HEAD "1 set tray #fff", 3, "#rrggbb"},
        {HEAD "1 set colours #ff0000,", 3, "#rrggbb"},
        {HEAD "1 set tray #ff0000,#00ff00", 3, "at most 1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(parse(cases[i].text));
        if (error.line != cases[i].line || !strstr(error.cause, cases[i].cause))
            fail_msg("case %zu gave %d: %s", i, error.line, error.cause);
    }
}

TEST(take_past_the_size_limit_is_refused_unread) {
    char *huge = calloc(TAKE_MAX_BYTES + 1, 1);
    take = take_over(actions, take_capacity(huge, TAKE_MAX_BYTES + 1));
    bool accepted = take_parse(&take, huge, TAKE_MAX_BYTES + 1, &error);
    free(huge);
    assert_false(accepted);
    assert_non_null(strstr(error.cause, "64 MiB"));
}

TEST(override_replaces_only_the_opening_value) {
    assert_true(parse(HEAD "0 set firmness 0.3\n0 set wobble 1\n2 set firmness 0.1"));
    assert_true(take_override(&take, "firmness=0.5", &error));
    assert_true(take_override(&take, "Firmness = 0.9", &error));
    assert_string_equal(written(), HEAD "seed 1\nduration 6\n0 set firmness 0.9\n0 set wobble 1\n2 set firmness 0.1\n");
    assert_false(take_override(&take, "firmness", &error));
    assert_non_null(strstr(error.cause, "NAME=VALUE"));
}

TEST(writing_into_a_short_buffer_reports_the_whole_length) {
    char text[8];
    assert_true(parse(CLEAN));
    assert_int_equal(take_write(&take, text, sizeof text), strlen(CLEAN));
    assert_string_equal(text, "gummy-t");
}

TEST(every_toy_has_a_demo_and_valid_defaults) {
    for (const Toy *const *toy = TOYS; *toy; toy++) {
        assert_true(parse((*toy)->demo));
        assert_ptr_equal(take.toy, toy_find((*toy)->name));
        assert_in_range(take.action_count, 1, TAKE_DEMO_ACTIONS);
        for (const SettingDef *def = (*toy)->settings; def < (*toy)->settings + (*toy)->setting_count; def++) {
            char assignment[TAKE_LINE_BYTES];
            assert_true(snprintf(assignment, sizeof assignment, "%s=%s", def->name, def->initial) > 0);
            assert_true(take_override(&take, assignment, &error));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(take_holds_what_its_text_says),
        cmocka_unit_test(take_as_people_type_it_is_the_same_take),
        cmocka_unit_test(seed_and_duration_are_optional),
        cmocka_unit_test(equal_times_keep_the_order_of_the_file),
        cmocka_unit_test(mistake_is_refused_with_its_line_and_cause),
        cmocka_unit_test(take_past_the_size_limit_is_refused_unread),
        cmocka_unit_test(override_replaces_only_the_opening_value),
        cmocka_unit_test(writing_into_a_short_buffer_reports_the_whole_length),
        cmocka_unit_test(every_toy_has_a_demo_and_valid_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
