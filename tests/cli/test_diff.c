#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "files/path.h"
#include "files/png_file.h"
#include "shell.h"
#include "swatch.h"

/* Outside test data, where someone has laid it beside the project. */
#define DATA PROJECT_FOLDER "/../shared/data"

static const uint32_t GREY = 0x808080ff, WHITE = 0xffffffff, BLACK = 0x000000ff;

TEST(the_same_pixels_are_equal_however_they_are_stored) {
    const Swatch ways[] = {{.deep = true},
                           {.palette = true},
                           {.interlaced = true},
                           {.alpha = true},
                           {.deep = true, .alpha = true, .interlaced = true}};
    swatch_write("plain.png", (Swatch){0});
    for (int i = 0; i < COUNT_OF(ways); i++) {
        swatch_write("other.png", ways[i]);
        const char *json = run("gummy diff plain.png other.png --json")->out;
        assert_near(json_field(json, "equal"), 1, 0);
        assert_true(isnan(json_field(json, "psnr")));
    }
}

TEST(one_level_in_three_pixels_is_measured) {
    swatch_write("a.png", (Swatch){.flat = GREY});
    swatch_write("b.png", (Swatch){.flat = GREY, .marked = 3, .mark = 0x808180ff});
    const char *json = expect(1, "gummy diff a.png b.png --json -o heat.png")->out;
    assert_near(json_field(json, "equal"), 0, 0);
    assert_near(json_field(json, "pixels"), 3, 0);
    assert_near(json_field(json, "max"), 1, 0);
    assert_near(json_field(json, "psnr"), 10 * log10(255.0 * 255 * 256), 1e-4);
    Picture heat = png_file_load("heat.png");
    assert_true(heat.rgba[4 * 2] > 3 * heat.rgba[4 * 3]);
    free(heat.rgba);
    expect(1, "gummy diff a.png b.png --max-pixels 2");
    run("gummy diff --max-pixels 3 a.png b.png");
    expect(1, "gummy diff a.png b.png --metric flip");
    run("gummy diff a.png b.png --metric flip --threshold 0.01");
    expect(1, "gummy diff a.png b.png --metric flip --threshold 0.00001");
}

TEST(other_sizes_differ_whichever_comes_first) {
    swatch_write("a.png", (Swatch){.flat = GREY});
    swatch_write("b.png", (Swatch){.flat = GREY, .width = 17});
    assert_contains(expect(1, "gummy diff a.png b.png -o heat.png --max-pixels 1000")->out, "16x16 against 17x16");
    expect(1, "gummy diff b.png a.png --metric flip --threshold 1");
}

TEST(alpha_counts_but_colour_under_none_does_not) {
    swatch_write("opaque.png", (Swatch){.flat = WHITE, .alpha = true});
    swatch_write("clear.png", (Swatch){.flat = 0xffffff00, .alpha = true});
    swatch_write("clear-red.png", (Swatch){.flat = 0xff000000, .alpha = true});
    swatch_write("black.png", (Swatch){.flat = BLACK});
    expect(1, "gummy diff opaque.png clear.png");
    expect(1, "gummy diff opaque.png clear.png --metric flip --threshold 0.5");
    expect(1, "gummy diff black.png clear.png --metric flip --threshold 0.5");
    run("gummy diff clear.png clear-red.png");
}

TEST(a_mask_counts_only_its_white_pixels) {
    swatch_write("a.png", (Swatch){.flat = GREY});
    swatch_write("b.png", (Swatch){.flat = GREY, .marked = 32, .mark = WHITE});
    swatch_write("top.png", (Swatch){.flat = BLACK, .marked = 16, .mark = WHITE});
    swatch_write("bottom.png", (Swatch){.flat = WHITE, .marked = 128, .mark = BLACK});
    swatch_write("none.png", (Swatch){.flat = BLACK});
    swatch_write("small.png", (Swatch){.flat = WHITE, .width = 8});
    const char *json = expect(1, "gummy diff a.png b.png --mask top.png --metric flip --json")->out;
    assert_near(json_field(json, "pixels"), 16, 0);
    assert_between(json_field(json, "flip"), 0.5, 1);
    assert_between(json_field(run("gummy diff a.png b.png --mask bottom.png --metric flip --json")->out, "flip"), 0,
                   0.05);
    expect_refusal("gummy diff a.png b.png --mask none.png", "no white pixel");
    expect_refusal("gummy diff a.png b.png --mask small.png", "the mask is 8x16");
}

TEST(what_cannot_be_read_is_never_equal) {
    swatch_write("whole.png", (Swatch){0});
    run("head -c -1 whole.png > end.png; head -c 60 whole.png > cut.png; echo words > text.png; : > empty.png");
    run("cp whole.png bad.png; printf x | dd of=bad.png bs=1 seek=50 conv=notrunc; mkdir a b");
    run("{ head -c 16 whole.png; printf '\\0\\0\\100\\1'; tail -c +21 whole.png; } > huge.png");
    expect_refusal("gummy diff end.png end.png", "end.png: the PNG is cut short");
    expect_refusal("gummy diff whole.png cut.png", "cut.png: the PNG is cut short");
    expect_refusal("gummy diff text.png text.png", "text.png: it is not a PNG");
    expect_refusal("gummy diff empty.png empty.png", "empty.png: the file is empty");
    expect_refusal("gummy diff bad.png bad.png", "bad.png: the PNG is damaged");
    expect_refusal("gummy diff huge.png huge.png", "16385x16, and the limit is 16384");
    expect_refusal("gummy diff whole.png absent.png", "absent.png");
    expect_refusal("gummy diff a b", "no PNG images");
    expect_refusal("gummy diff a whole.png", "a is a folder");
    expect_refusal("gummy diff whole.png cut.png -o whole.png", "would overwrite");
    run("cp cut.png a; cp cut.png b");
    expect(2, "gummy diff a b --junit r.xml");
    assert_contains(read_text("r.xml"), "errors=\"1\"");
}

TEST(folders_pair_by_relative_name_and_report_the_worst_first) {
    run("mkdir -p a/deep b/deep; echo words > a/notes.txt");
    const char *same[] = {"a/same.PNG", "b/same.PNG", "a/slight.png", "a/deep/strong.png", "a/old.png", "b/new.png"};
    for (int i = 0; i < COUNT_OF(same); i++) swatch_write(same[i], (Swatch){.flat = GREY});
    swatch_write("b/slight.png", (Swatch){.flat = GREY, .marked = 1, .mark = WHITE});
    swatch_write("b/deep/strong.png", (Swatch){.flat = WHITE});
    const char *json = expect(1, "gummy diff a/ b --json --junit r.xml --report r.html -o heat")->out;
    assert_near(json_field(json, "failed"), 4, 0);
    assert_near(json_field(json, "pixels"), 257, 0);
    assert_string_equal(run("find heat -type f | sort")->out, "heat/deep/strong.png\nheat/slight.png\n");
    assert_contains(read_text("r.xml"), "tests=\"5\" failures=\"4\" errors=\"0\"");
    assert_string_equal(run("grep -o '>[a-z/]*.png</h2' r.html | tr -d '\\n'")->out,
                        ">new.png</h2>old.png</h2>deep/strong.png</h2>slight.png</h2");
    assert_string_equal(run("grep -c 'src=\"data:image/png' r.html; grep -c 'type=\"range\"' r.html")->out, "8\n2\n");
    run("grep -o 'base64,[^\"]*' r.html | sed -n 4p | cut -d, -f2 | base64 -d | cmp - b/deep/strong.png");
    expect(1, "gummy diff a b --max-pixels 256");
    run("rm a/old.png b/new.png; gummy diff a b --max-pixels 256");
}

TEST(names_stay_text_in_every_report) {
    run("mkdir 'é 100%%' 'b%%s'");
    swatch_write("é 100%/<u>a&b\".png", (Swatch){.flat = GREY});
    swatch_write("b%s/<u>a&b\".png", (Swatch){.flat = WHITE});
    swatch_write("b%s/latin\xe9\x01.png", (Swatch){0});
    const char *out = expect(1, "gummy diff 'é 100%%' 'b%%s' --json --junit r.xml --report r.html")->out;
    json_t *result = json_loads(out, 0, NULL), *images = json_object_get(result, "images");
    assert_string_equal(json_string_value(json_object_get(json_array_get(images, 0), "name")), "latin\uFFFD\x01.png");
    assert_string_equal(json_string_value(json_object_get(json_array_get(images, 1), "name")), "<u>a&b\".png");
    json_decref(result);
    for (int i = 0; i < 2; i++) {
        const char *report = read_text(i ? "r.html" : "r.xml");
        assert_contains(report, "&lt;u&gt;a&amp;b&quot;.png");
        assert_contains(report, "latin\uFFFD\uFFFD.png");
        assert_contains(report, "é 100%");
        assert_null(strstr(report, "<u>"));
    }
}

TEST(flip_matches_the_reference_implementation) {
    if (!path_exists(DATA "/flip")) skip();
    const char *json = expect(1, "cd '" DATA "/flip'; gummy diff tree-ref.png tree-test.png --metric flip --json")->out;
    assert_near(json_field(json, "flip"), 0.1333, 0.001);
    assert_near(json_field(json, "flipMedian"), 0.3332, 0.001);
    assert_near(json_field(json, "flipMax"), 0.9830, 0.001);
}

static void check_against_json(const char *path) {
    const char *name = path_base(path);
    char *answer = format_text(DATA "/pngsuite/json/%.*s.json", (int)(strlen(name) - strlen(".png")), name);
    json_t *values = json_load_file(answer, 0, NULL);
    Picture picture = png_file_load(path);
    assert_int_equal(json_array_size(values), size_area(picture.size) * 4);
    int scale = path_ends_with(name, "16.png") ? 1 : PICTURE_LEVEL;
    for (size_t i = 0; i < json_array_size(values); i++) {
        bool hidden = i % 4 != 3 && picture.rgba[i | 3] == 0;
        if (!hidden && picture.rgba[i] != scale * json_integer_value(json_array_get(values, i)))
            fail_msg("%s differs at value %zu", name, i);
    }
    free(picture.rgba);
    json_decref(values);
    free(answer);
}

TEST(every_file_of_pngsuite_reads_right) {
    glob_t files;
    if (glob(DATA "/pngsuite/png/*.png", 0, NULL, &files) != 0) skip();
    assert_int_equal(files.gl_pathc, 161);
    for (size_t i = 0; i < files.gl_pathc; i++) check_against_json(files.gl_pathv[i]);
    globfree(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_same_pixels_are_equal_however_they_are_stored),
        SHELL_TEST(one_level_in_three_pixels_is_measured),
        SHELL_TEST(other_sizes_differ_whichever_comes_first),
        SHELL_TEST(alpha_counts_but_colour_under_none_does_not),
        SHELL_TEST(a_mask_counts_only_its_white_pixels),
        SHELL_TEST(what_cannot_be_read_is_never_equal),
        SHELL_TEST(folders_pair_by_relative_name_and_report_the_worst_first),
        SHELL_TEST(names_stay_text_in_every_report),
        SHELL_TEST(flip_matches_the_reference_implementation),
        SHELL_TEST(every_file_of_pngsuite_reads_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
