#include <stdlib.h>
#include <string.h>

#include "film/timeline.h"
#include "shell.h"

TEST(bad_usage_is_refused_with_its_cause) {
    static const char *const CASES[][2] = {
        {"", "no command"},
        {"rendr", "'rendr'"},
        {"render teddy", "'teddy'"},
        {"render bear bear", "unexpected 'bear'"},
        {"render --colour red", "'--colour'"},
        {"render --qual draft", "did you mean --quality"},
        {"render --size", "--size needs a value"},
        {"render --quiet=yes", "--quiet takes no value"},
        {"render --size 64 --size 32", "given twice"},
        {"render --set firmness=0 --set FIRMNESS=1", "contradicts"},
        {"render --set firmness=2", "--set firmness=2"},
        {"render --set chewiness=1", "chewiness"},
        {"render --update", "not an option of render"},
        {"render --t nan", "--t nan"},
        {"render --t -1", "--t -1"},
        {"render --t 1,5", "--t 1,5"},
        {"render --t 3601", "3600"},
        {"render --fps 0", "--fps 0"},
        {"render --fps 1/0", "--fps 1/0"},
        {"render --fps 241", "240"},
        {"render --duration 0", "--duration 0"},
        {"render --duration 1e9", "3600"},
        {"render --size 0", "--size 0"},
        {"render --size 8194", "8192"},
        {"render --size 99999999999999999999x2", "8192"},
        {"render --size 853x480 -o a.mp4", "852x480 or 854x480"},
        {"render --seed 4294967296", "4294967295"},
        {"render --threads 0", "--threads 0"},
        {"render --isa sse", "auto|baseline"},
        {"render --camera 30,5", "YAW,PITCH,ZOOM"},
        {"render --camera 0,0,0", "zoom"},
        {"render --quality best", "draft|standard|film|truth"},
        {"render --samples 4", "film or truth"},
        {"render --background red", "--background red"},
        {"render --background transparent", "MP4 has no alpha"},
        {"render --background transparent -o a.gif", "GIF has no alpha"},
        {"render --crf 52", "51"},
        {"render --crf 10 -o a.mkv", "only MP4 and WebM"},
        {"render --sound -o a.gif", "GIF has no sound"},
        {"render --sound --no-sound", "cannot go with"},
        {"render --sound --frames 0-9x2", "no gaps"},
        {"render --frames 5-2", "ends before it starts"},
        {"render --frames 0-9x0", "step"},
        {"render --frames 1,,2", "expected a list"},
        {"render --frames 240", "the last frame is 239"},
        {"render --shard 4/4 -o ##.png", "--shard 4/4"},
        {"render --shard 0/4", "numbered sequence"},
        {"render --sheet 20x20", "16384"},
        {"render --sheet 2x2 -o a.mp4", "is a .png"},
        {"render -o a.png", "give --t"},
        {"render --t 1 -o %04d.png", "not with --t"},
        {"render -o a.avi", ".mp4, .webm"},
        {"render -o absent/a.mp4", "absent/a.mp4"},
        {"render --t 0 -o absent/a.png", "absent/a.png"},
        {"render -o absent/deeper/##.png", "absent/deeper"},
        {"render --take absent.take", "absent.take"},
        {"state --take .", "Is a directory"},
        {"state --take /dev/zero", "64 MiB"},
        {"export --t 1", "needs -o"},
        {"encode ##.png -o a.mp4", "no frames"},
        {"encode a.png -o a.mp4", "needs ####"},
        {"diff a.png", "too few"},
        {"diff . . --threshold 0.1", "--metric flip"},
        {"golden absent", "absent/cases.txt"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char *line = format_text("read -ra words <<< '%s'; gummy \"${words[@]}\"", CASES[i][0]);
        expect_refusal(line, CASES[i][1]);
        free(line);
    }
}

TEST(a_fault_in_a_take_names_its_file_and_line) {
    write_text("à moi.take", "gummy-take 1\ntoy bear\n\n0.5 pokee 0.5 0.5\n");
    assert_memory_equal(expect(2, "gummy state --take 'à moi.take'")->err, "à moi.take:4: ", strlen("à moi.take:4: "));
    run("truncate -s 65M long.take");
    expect_refusal("gummy state --take long.take", "64 MiB");
}

TEST(a_take_of_another_release_plays_with_a_warning) {
    write_text("old.take", "gummy-take 1\ntoy bear\nrelease 0.0.1\n");
    assert_contains(run("gummy state --take old.take --t 0")->err, "release 0.0.1");
}

TEST(help_and_the_manual_name_every_option) {
    assert_string_equal(run("gummy --version")->out, "gummy " GUMMY_VERSION "\n");
    for (Command command = 0; command < COMMAND_COUNT; command++) {
        assert_contains(run("gummy --help")->out, COMMANDS[command].summary);
        const char *help = run("gummy %s --help", COMMANDS[command].name)->out;
        assert_contains(help, "Examples:");
        for (Option option = 0; option < OPTION_COUNT; option++)
            if (command_accepts(command, option)) assert_contains(help, OPTIONS[option].name);
    }
    for (Option option = 0; option < OPTION_COUNT; option++)
        run("grep -qe '--%s[` ]' \"$PROJECT\"/docs/{commands,regression}.md", OPTIONS[option].name);
}

static void check_frames(const char *list, const char *shard, const char *expected) {
    Args args = {.value = {[OPTION_FRAMES] = list, [OPTION_SHARD] = shard}};
    Timeline timeline = timeline_from(&args, 0.2);
    timeline_keep_shard(&timeline, &args);
    char text[BUFSIZ] = "", *at = text;
    for (int i = 0; i < timeline.count; i++) at += sprintf(at, i ? " %d" : "%d", timeline.frames[i]);
    assert_string_equal(text, expected);
    free(timeline.frames);
}

TEST(frame_lists_are_inclusive_and_absolute) {
    check_frames(NULL, NULL, "0 1 2 3 4 5 6 7 8 9 10 11");
    check_frames("7-7", NULL, "7");
    check_frames(" 9 , 3, 5 - 7,6", NULL, "3 5 6 7 9");
    check_frames("0-11x4", NULL, "0 4 8");
    check_frames("9-", NULL, "9 10 11");
    check_frames("5-X3", NULL, "5 8 11");
    check_frames("2-8", "1/3", "3 6");
    check_frames("2", "1/3", "");
}

static void check_rate(const char *fps, double duration, AVRational rate, int count) {
    Timeline timeline = timeline_from(&(Args){.value = {[OPTION_FPS] = fps}}, duration);
    assert_int_equal(av_cmp_q(timeline.rate, rate), 0);
    assert_int_equal(timeline.count, count);
    free(timeline.frames);
}

TEST(frames_cover_the_duration_and_no_more) {
    check_rate("60", 4, (AVRational){60, 1}, 240);
    check_rate("60", 4.001, (AVRational){60, 1}, 241);
    check_rate("100", 0.07, (AVRational){100, 1}, 7);
    check_rate("12.5", 2, (AVRational){25, 2}, 25);
    check_rate("29.97", 4, (AVRational){30000, 1001}, 120);
    check_rate("23.976", 1.001, (AVRational){24000, 1001}, 24);
    check_rate("60000/1001", 1e-9, (AVRational){60000, 1001}, 1);
    check_rate("240", 3600, (AVRational){240, 1}, 864000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(bad_usage_is_refused_with_its_cause),
        SHELL_TEST(a_fault_in_a_take_names_its_file_and_line),
        SHELL_TEST(a_take_of_another_release_plays_with_a_warning),
        SHELL_TEST(help_and_the_manual_name_every_option),
        SHELL_TEST(frame_lists_are_inclusive_and_absolute),
        SHELL_TEST(frames_cover_the_duration_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
