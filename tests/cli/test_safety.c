/* No failure harms an old file or leaves half of a new one. */
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "film/movie.h"
#include "shell.h"
#include "swatch.h"

static bool film_is_under_way(void) {
    struct stat status;
    return stat("progress", &status) == 0 && status.st_size > 0;
}

static void interrupt_a_film(int signal_number) {
    enum { PAUSE_MICROSECONDS = 20000, MOST_PAUSES = 6000 };
    write_text("a.mp4", "the old film");
    pid_t pid = shell_start("exec gummy render --size 32 --quality draft --duration 3600 --json -o a.mp4 2> progress");
    for (int i = 0; i < MOST_PAUSES && !film_is_under_way(); i++) usleep(PAUSE_MICROSECONDS);
    bool under_way = film_is_under_way();
    kill(pid, signal_number);
    assert_int_equal(shell_finish(pid)->status, 128 + signal_number);
    assert_true(under_way);
    assert_string_equal(read_text("a.mp4"), "the old film");
    run("rm progress");
}

TEST(a_signal_leaves_the_old_film_and_nothing_else) {
    interrupt_a_film(SIGINT);
    interrupt_a_film(SIGTERM);
    assert_string_equal(run("ls -A")->out, "a.mp4\n");
    interrupt_a_film(SIGKILL);
}

/* A limit on a file's size makes writes fail as a full disk does. */
TEST(a_full_disk_is_named_and_nothing_is_half_written) {
    static const char *const CASES[][2] = {
        {"render --frames 0-3 -o a.mp4", "a.mp4"},
        {"render --frames 0 -o a.mkv", "a.mkv"},
        {"render --frames 0 -o a.gif", "a.gif"},
        {"render --t 0 -o a.png", "a.png"},
        {"render --t 0 -o a.exr", "a.exr"},
        {"render --duration 0.1 -o a.wav", "a.wav"},
        {"export -o a.obj", "a.obj"},
        {"diff 1.png 2.png --report a.html", "a.html"},
    };
    swatch_write("1.png", (Swatch){0});
    swatch_write("2.png", (Swatch){.marked = 1});
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char line[BUFSIZ];
        snprintf(line, sizeof line, "ulimit -f 1; gummy -q %s %s", CASES[i][0],
                 CASES[i][0][0] == 'r' ? "--size 64" : "");
        write_text(CASES[i][1], "old");
        expect_refusal(line, CASES[i][1]);
        assert_string_equal(read_text(CASES[i][1]), "old");
    }
    expect_refusal("gummy state --t 0 > /dev/full", "standard output");
}

TEST(a_place_that_cannot_be_written_is_refused) {
    run("mkdir folder.mp4; touch file; mkfifo pipe.mp4");
    expect_refusal("gummy render -o folder.mp4", "folder.mp4: it is a folder");
    expect_refusal("gummy render -o pipe.mp4", "pipe.mp4: it is not a regular file");
    expect_refusal("gummy render -o file/a.mp4", "file/a.mp4");
    expect_refusal("gummy render -o 'file/##.png'", "file");
    if (geteuid() != 0) expect_refusal("chmod a-w folder.mp4; gummy render -o folder.mp4/a.mp4", "Permission denied");
}

TEST(an_encoder_that_ffmpeg_lacks_is_named) {
    pid_t pid = fork();
    if (pid == 0) {
        if (freopen("message", "w", stderr)) setbuf(stderr, NULL);
        Format format = *format_of("a.mp4");
        format.video = "libx999";
        movie_open(&(MovieDef){"a.mp4", &format, .size = {2, 2}, .rate = {60, 1}});
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(pid, &status, 0), pid);
    assert_int_equal(WEXITSTATUS(status), EXIT_TROUBLE);
    assert_contains(read_text("message"), "a.mp4: this system's FFmpeg was built without the libx999 encoder");
    assert_string_equal(run("ls -A")->out, "message\n");
}

TEST(writing_over_a_file_keeps_its_link_and_its_mode) {
    swatch_write("1.png", (Swatch){0});
    run("touch real.png; chmod 640 real.png; ln -s real.png link.png; gummy diff 1.png 1.png -o link.png");
    assert_string_equal(run("test -L link.png -a -s real.png && stat -c %%a real.png")->out, "640\n");
}

TEST(a_closed_pipe_ends_it_quietly) {
    assert_string_equal(expect(128 + SIGPIPE, "gummy state --duration 3600 | head -n 1")->err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_signal_leaves_the_old_film_and_nothing_else),
        SHELL_TEST(a_full_disk_is_named_and_nothing_is_half_written),
        SHELL_TEST(a_place_that_cannot_be_written_is_refused),
        SHELL_TEST(an_encoder_that_ffmpeg_lacks_is_named),
        SHELL_TEST(writing_over_a_file_keeps_its_link_and_its_mode),
        SHELL_TEST(a_closed_pipe_ends_it_quietly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
