#include <stdlib.h>

#include "files/png_file.h"
#include "shell.h"

static void make_goldens(void) {
    run("mkdir 'my shots'");
    write_text("my shots/a poke.take", "gummy-take 1\ntoy bear\n0 poke 0.5 0.45\n");
    write_text("my shots/cases.txt", "\xef\xbb\xbf# As Notepad saves it.\r\n\r\n"
                                     "rest\t--size 24 --quality draft --background #ffffff # at 0 s\r\n"
                                     "'<poked>' --take \"a poke.take\" --t 0.1 --size 24x16 --quality draft");
    assert_contains(run("gummy golden 'my shots' --update")->out, "<poked>: updated");
}

static void change_one_pixel(const char *path) {
    Picture picture = png_file_load(path);
    uint8_t *rgba = picture_narrow(&picture);
    rgba[41] ^= 1;
    png_file_write(path, rgba, picture.size, NULL);
    free(rgba);
    free(picture.rgba);
}

TEST(one_changed_pixel_fails_and_leaves_the_evidence) {
    make_goldens();
    run("gummy render --size 24 --quality draft --background '#ffffff' --t 0; gummy diff frame.png my*/rest.png");
    change_one_pixel("my shots/rest.png");
    const char *json = expect(1, "gummy golden 'my shots' --json --junit r.xml --report r.html")->out;
    assert_near(json_field(json, "pixels"), 1, 0);
    assert_string_equal(run("ls my*/failed")->out, "rest.heat.png\nrest.png\n");
    run("gummy diff frame.png my*/failed/rest.png");
    assert_contains(read_text("r.xml"), "tests=\"2\" failures=\"1\"");
    assert_contains(read_text("r.html"), "Heat map");
    assert_string_equal(run("gummy golden 'my shots' --update")->out, "rest: updated\ngolden: 2 passed, 0 failed\n");
    run("test ! -e 'my shots/failed' && gummy diff frame.png my*/rest.png");
}

TEST(a_missing_golden_fails_and_a_cut_one_is_trouble) {
    make_goldens();
    run("mv my*/rest.png .");
    assert_contains(expect(1, "gummy golden 'my shots' --report r.html")->out, "rest: missing from my shots");
    run("cmp rest.png my*/failed/rest.png; head -c 99 rest.png > 'my shots/rest.png'");
    assert_contains(expect(2, "gummy golden 'my shots'")->err, "cut short");
}

TEST(a_bad_case_is_named_by_its_line_before_any_is_rendered) {
    static const char *const CASES[][2] = {
        {"a --size 8\nb --size huge\n", "cases.txt:2: --size huge"},
        {"a --size 8\n\nA --size 8\n", "cases.txt:3: line 1 has the name"},
        {"../a --size 8\n", "cases.txt:1: the name '../a' has a slash"},
        {"--size 8\n", "cases.txt:1: a line starts with the case's name"},
        {"a -o b.png\n", "cases.txt:1: --output b.png"},
        {"a --frames 0-1\n", "cases.txt:1: --frames 0-1"},
        {"a --take 'b\n", "cases.txt:1: a ' is never closed"},
        {"a --take absent.take\n", "cases.txt:1: cannot read ./absent.take"},
        {"# nothing\n", "has no cases"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        write_text("cases.txt", CASES[i][0]);
        expect_refusal("gummy golden . --update", CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(one_changed_pixel_fails_and_leaves_the_evidence),
        SHELL_TEST(a_missing_golden_fails_and_a_cut_one_is_trouble),
        SHELL_TEST(a_bad_case_is_named_by_its_line_before_any_is_rendered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
