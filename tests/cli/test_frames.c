/* Stills, sequences, shards and the other views of a performance. */
#include <stdlib.h>
#include <string.h>

#include "files/png_file.h"
#include "shell.h"
#include "swatch.h"

#define SMALL "gummy render --quiet --quality draft --size 40x30 "

static const char TAKE[] = "gummy-take 1\ntoy bear\nduration 0.5\n0 pour 5\n0.1 poke 0.5 0.45\n";

TEST(an_instant_is_the_same_file_however_it_is_reached) {
    run(SMALL "--frames 5-7 -o 'f%%03d.png' && " SMALL "--t 0.1 && cmp frame.png f006.png");
    run("gummy --t 4.1 --size 40X30 -q render --quality=DRAFT -o wrapped.png bear && gummy diff frame.png wrapped.png");
    expect(1, "gummy diff f006.png f007.png");
}

TEST(options_change_the_picture) {
    static const char *const OPTIONS[] = {"--camera 20,0,1", "--set colours=sour", "--pass candy", "--pass normal"};
    run(SMALL "--t 0 -o plain.png");
    for (int i = 0; i < COUNT_OF(OPTIONS); i++) expect(1, SMALL "--t 0 %s; gummy diff plain.png frame.png", OPTIONS[i]);
}

TEST(a_sheet_is_evenly_spaced_frames) {
    run(SMALL "--sheet 3x2 --duration 0.6 && " SMALL "--t 0.4");
    Picture sheet = png_file_load("sheet.png"), cell = png_file_load("frame.png");
    assert_true(size_equal(sheet.size, (Size){120, 60}));
    for (size_t y = 0; y < 30; y++)
        assert_memory_equal(sheet.rgba + ((30 + y) * 120 + 40) * 4, cell.rgba + y * 40 * 4, sizeof(uint16_t[40][4]));
    free(sheet.rgba);
    free(cell.rgba);
}

TEST(shards_in_any_order_encode_to_the_whole_runs_bytes) {
    static const char *const ENDINGS[] = {"mp4", "gif"};
    write_text("a.take", TAKE);
    for (int shard = 2; shard >= 0; shard--)
        run(SMALL "--take a.take --fps 20 --shard %d/3 -o 'é 5%%d/a:b ##.png'", shard);
    for (int i = 0; i < COUNT_OF(ENDINGS); i++) {
        run(SMALL "--take a.take --fps 20 --threads 3 -o 'whole: 100%%.%s'", ENDINGS[i]);
        run("gummy encode 'é 5%%d/a:b ##.png' --take a.take --fps 20 --threads 1 -o parts.%s", ENDINGS[i]);
        run("cmp whole*.%s parts.%s", ENDINGS[i], ENDINGS[i]);
    }
}

static const char *remade(const char *options, const char *ending) {
    return run("touch -d yesterday *.%s; " SMALL "%s --skip-existing -o '#.%s' && find . -name '*.%s' -mmin -60 | sort",
               ending, options, ending, ending)
        ->out;
}

TEST(skip_existing_remakes_only_what_is_cut_or_stale) {
    run(SMALL "--frames 0-3 -o '#.png' && cp 1.png whole && truncate -s -1 1.png && cp 0.png 2.png");
    assert_string_equal(remade("--frames 0-4", "png"), "./1.png\n./2.png\n./4.png\n");
    run("cmp 1.png whole");
    assert_string_equal(remade("--frames 0-4 --threads 1 --isa baseline --duration 1", "png"), "");
    static const char *const OTHERS[] = {"--seed 99", "--set wobble=0.1", "--camera 1,0,1", "--fps 30", "--pass candy"};
    for (int i = 0; i < COUNT_OF(OTHERS); i++) {
        const char *json = run(SMALL "--frames 1 %s --skip-existing --dry-run --json -o '#.png'", OTHERS[i])->out;
        assert_near(json_field(json, "skipped"), 0, 0);
    }
    assert_string_equal(remade("--frames 1 --seed 99", "png"), "./1.png\n");
    assert_contains(run("gummy encode '#.png' -q -o a.mkv")->err, "frame 1 was rendered with other settings");
    run(SMALL "--frames 0-1 -o '#.exr' && truncate -s -100 1.exr");
    assert_string_equal(remade("--frames 0-1", "exr"), "./1.exr\n");
}

TEST(encode_names_the_frame_at_fault) {
    swatch_write("f0.png", (Swatch){0});
    swatch_write("f2.png", (Swatch){0});
    expect_refusal("gummy encode f%d.png -o a.mp4", "frame 1 is missing: there is no f1.png");
    swatch_write("f1.png", (Swatch){.width = 18});
    expect_refusal("gummy encode f%d.png -o a.mp4", "frame 1, f1.png, is 18x16");
    run("head -c -20 f0.png > f1.png");
    expect_refusal("gummy encode f%d.png -q -o a.mp4", "frame 1, f1.png: the PNG is cut short");
    run("cp f0.png f1.png; cp f0.png f07.png; gummy encode f%%d.png -o a.mp4");
    expect_refusal("gummy encode f%d.png --frames 0-3 -o a.mp4", "frame 3 is missing");
    expect_refusal("gummy encode f%d.png --duration 1 -o a.mp4", "frame 3 is missing");
    swatch_write("odd1.png", (Swatch){.width = 17});
    expect_refusal("gummy encode odd%d.png -o a.mp4", "16x16 or 18x16");
}

TEST(progress_and_result_come_as_json_or_not_at_all) {
    const Outcome *outcome = run("gummy render --size 16 --quality draft --frames 0-2 --json -o a.mkv");
    assert_near(json_field(outcome->out, "frames"), 3, 0);
    const char *line = outcome->err;
    for (int done = 1; done <= 3; done++, line = strchr(line, '\n') + 1) {
        assert_near(json_field(line, "done"), done, 0);
        assert_near(json_field(line, "total"), 3, 0);
    }
    assert_string_equal(line, "");
    assert_string_equal(run(SMALL "--frames 0-2 -o a.mkv 2>&1")->out, "");
    assert_contains(run("gummy render --size 16 --quality draft --frames 0-2 -o a.mkv")->err, "2/3 frames, 0:0");
}

TEST(a_printed_time_reads_back_as_the_same_state) {
    write_text("a.take", TAKE);
    run("gummy state --take a.take --fps 29.97 > all && test $(wc -l < all) = 15 && sed -n 8p all > one");
    run("gummy state --take a.take --t $(sed -E 's/.*\"t\":([^,]*),.*/\\1/' one) | cmp - one");
    assert_near(json_field(read_text("one"), "t"), 7 * 1001 / 30000.0, 1e-6);
    assert_near(json_field(read_text("one"), "volumeRatio"), 1, 0.03);
    run("gummy state --take a.take --frames 7 --fps 29.97 --camera 90,10,2 | cmp - one");
    expect(1, "gummy state --take a.take --frames 7 --fps 29.97 --seed 2 | cmp - one");
}

TEST(export_writes_the_bear_standing_on_the_tray) {
    write_text("a.take", TAKE);
    run("gummy export --take a.take --t 0.1 -o a.obj");
    assert_contains(run("grep '^o ' a.obj | tr '\\n' ' '")->out, "o big o small-");
    const char *json =
        run("awk '/^o / { n++ } /^v / { v++ } n == 1 && /^v / { if (!(v > 1) || $3 < low) low = $3; "
            "if ($3 > high) high = $3 } /^f / { for (i = 2; i <= 4; i++) if ($i + 0 > top) top = $i + 0 } "
            "END { printf \"{\\\"low\\\": %%f, \\\"high\\\": %%f, \\\"unused\\\": %%d}\", low, high, v - top }' a.obj")
            ->out;
    assert_near(json_field(json, "low"), 0, 0.01);
    assert_near(json_field(json, "high"), 1, 0.05);
    assert_near(json_field(json, "unused"), 0, 0);
}

static double bench_reading(const json_t *result, const char *section, size_t row, const char *name) {
    const json_t *scene = json_array_get(json_object_get(result, section), row);
    assert_true(json_number_value(json_object_get(scene, "ms")) > 0);
    assert_true(json_object_size(json_object_get(scene, "stages")) > 1);
    return json_number_value(json_object_get(json_object_get(scene, "state"), name));
}

TEST(bench_times_the_scenes_that_it_names) {
    json_t *result = json_loads(run("gummy bench --size 16 --threads 1 --json")->out, 0, NULL);
    assert_near(bench_reading(result, "simulation", 1, "smallAwake"), 200, 0);
    assert_between(bench_reading(result, "simulation", 2, "smallBears"), 195, 200); /* the big one shakes a few out */
    assert_near(bench_reading(result, "simulation", 2, "smallAwake"), 0, 0);
    assert_near(bench_reading(result, "rendering", 0, "smallBears"), 40, 4);
    assert_near(bench_reading(result, "rendering", 1, "smallBears"), 200, 0);
    assert_true(json_integer_value(json_object_get(json_array_get(json_object_get(result, "rays"), 0), "rays")) > 16);
    json_decref(result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(an_instant_is_the_same_file_however_it_is_reached),
        SHELL_TEST(options_change_the_picture),
        SHELL_TEST(a_sheet_is_evenly_spaced_frames),
        SHELL_TEST(shards_in_any_order_encode_to_the_whole_runs_bytes),
        SHELL_TEST(skip_existing_remakes_only_what_is_cut_or_stale),
        SHELL_TEST(encode_names_the_frame_at_fault),
        SHELL_TEST(progress_and_result_come_as_json_or_not_at_all),
        SHELL_TEST(a_printed_time_reads_back_as_the_same_state),
        SHELL_TEST(export_writes_the_bear_standing_on_the_tray),
        SHELL_TEST(bench_times_the_scenes_that_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
