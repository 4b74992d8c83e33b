/* Each kind of film, read back with FFmpeg's decoders. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "clip.h"
#include "files/png_file.h"
#include "random.h"
#include "shell.h"
#include "swatch.h"

#define SMALL "gummy render --quiet --quality draft --size 48 "

static const char TAKE[] = "gummy-take 1\ntoy bear\nduration 1\n0.5 poke 0.5 0.45\n";

static void check_length(const char *path, int frames, double seconds) {
    Clip *clip = clip_read(path);
    assert_int_equal(clip->frame_count, frames);
    assert_near(clip->end, seconds, 0.0015);
    clip_free(clip);
}

TEST(the_demo_is_four_seconds_of_tagged_h264) {
    run("gummy render --quality draft --size 32");
    Clip *clip = clip_read("demo.mp4");
    const AVCodecParameters *video = clip->video->codecpar;
    assert_int_equal(video->codec_id, AV_CODEC_ID_H264);
    assert_int_equal(video->format, AV_PIX_FMT_YUV420P);
    assert_int_equal(video->color_range, AVCOL_RANGE_MPEG);
    assert_int_equal(video->color_space, AVCOL_SPC_BT709);
    assert_int_equal(video->color_primaries, AVCOL_PRI_BT709);
    assert_int_equal(video->color_trc, AVCOL_TRC_BT709);
    assert_int_equal(clip->frame_count, 240);
    assert_int_equal(clip->file->duration, 4 * AV_TIME_BASE);
    assert_null(clip->sound);
    clip_free(clip);
    assert_string_equal(run("grep -aoE 'moov|mdat' demo.mp4 | sed -n 1p; ls -A")->out, "moov\ndemo.mp4\n");
}

TEST(a_decoded_frame_has_the_colours_of_its_still) {
    run("gummy render --size 128 --frames 20-22 -o a.mp4 && gummy render --size 128 --t 0.35");
    Clip *clip = clip_read("a.mp4");
    assert_between(clip_gap(clip->frames[1], "frame.png", 8).mean, 0, 2);
    clip_free(clip);
    swatch_write("green1.png", (Swatch){.flat = 0x00ff00ff});
    run("gummy encode 'green#.png' -o green.mp4");
    clip = clip_read("green.mp4");
    assert_near(clip->frames[0]->data[0][0], 173, 1); /* BT.709's published value; BT.601 gives 145 */
    assert_between(clip_gap(clip->frames[0], "green1.png", 16).worst, 0, 2);
    clip_free(clip);
}

/* A band is a stretch where the local mean stays on one step while the truth slopes away from it. */
TEST(a_gradient_like_the_backdrop_has_no_bands) {
    enum { WIDTH = 512, HEIGHT = 64 };
    static const double FROM[4] = {208, 170, 146, 255}, TO[4] = {222, 198, 176, 255};
    static uint8_t rgba[HEIGHT][WIDTH][4];
    Random random = random_stream(1, 0);
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
        double dither = random_unit(&random), along = (double)(i % WIDTH) / WIDTH;
        for (int c = 0; c < 4; c++)
            rgba[i / WIDTH][i % WIDTH][c] = (uint8_t)(FROM[c] + (TO[c] - FROM[c]) * along + dither);
    }
    png_file_write("0.png", rgba[0][0], (Size){WIDTH, HEIGHT}, NULL);
    run("for i in {1..29}; do ln 0.png $i.png; done; gummy encode '#.png' -o a.mp4 && gummy encode '#.png' -o a.webm");
    for (int i = 0; i < 2; i++) {
        Clip *clip = clip_read(i ? "a.webm" : "a.mp4");
        assert_between(clip_gap(clip->frames[29], "0.png", 16).mean, 0, 0.3);
        clip_free(clip);
    }
}

TEST(a_webm_of_odd_size_is_right_to_its_edges_on_both_instruction_sets) {
    swatch_write("0.png", (Swatch){.width = 19, .height = 5, .flat = 0x1f8dd780, .alpha = true});
    run("gummy encode '#.png' --crf 0 -o a.webm; gummy encode '#.png' --crf 0 --isa baseline -o b.webm; cmp ?.webm");
    Clip *clip = clip_read("a.webm");
    assert_between(clip_gap(clip->frames[0], "0.png", 1).worst, 0, 4);
    clip_free(clip);
}

TEST(television_rates_are_exact) {
    run(SMALL "--fps 29.97 --duration 0.2 -o a.mp4");
    Clip *clip = clip_read("a.mp4");
    assert_int_equal(av_cmp_q(clip->video->avg_frame_rate, (AVRational){30000, 1001}), 0);
    assert_int_equal(av_cmp_q(clip->video->r_frame_rate, (AVRational){30000, 1001}), 0);
    clip_free(clip);
}

TEST(short_films_keep_every_frame_and_its_duration) {
    static const char *const FILMS[] = {"a.mp4", "a.webm", "a.mkv", "a.gif"};
    run(SMALL "--fps 25 --frames 7-9 -o '##.png'");
    for (int i = 0; i < COUNT_OF(FILMS); i++) {
        for (int count = 1; count <= 3; count++) {
            run("gummy encode '##.png' --fps 25 --frames 7-%d -o %s", 6 + count, FILMS[i]);
            check_length(FILMS[i], count, count / 25.0);
        }
    }
    run(SMALL "--frames 7-7 -o a.mp4");
    check_length("a.mp4", 1, 1.0 / 60);
}

TEST(a_gif_loops_at_the_right_speed_in_good_colours) {
    run("gummy render --quality draft --size 128 --duration 0.2 -o a.gif");
    run("gummy render --quality draft --size 128 --t 0");
    run("grep -qaP 'NETSCAPE2.0\\x03\\x01\\x00\\x00' a.gif");
    check_length("a.gif", 10, 0.2);
    Clip *clip = clip_read("a.gif");
    assert_between(clip_gap(clip->frames[0], "frame.png", 4).mean, 0, 2);
    clip_free(clip);
}

TEST(a_gif_changes_its_palette_with_the_picture) {
    const Swatch swatches[] = {{0}, {.marked = 5, .mark = 0x1ea101ff}, {.flat = 0x701ca9ff}, {.flat = 0x701ca9ff}, {0}};
    char name[] = "0.png";
    for (int i = 0; i < COUNT_OF(swatches); i++, name[0]++) swatch_write(name, swatches[i]);
    run("gummy encode '#.png' --fps 10 -o a.gif");
    check_length("a.gif", COUNT_OF(swatches), 0.5);
    Clip *clip = clip_read("a.gif");
    name[0] = '0';
    for (int i = 0; i < COUNT_OF(swatches); i++, name[0]++)
        assert_between(clip_gap(clip->frames[i], name, 1).worst, 0, 2);
    clip_free(clip);
}

TEST(transparency_survives_in_the_formats_that_have_it) {
    static const char *const OUTPUTS[] = {"'#.png'", "a.mkv", "a.webm", "a.exr"};
    for (int i = 0; i < COUNT_OF(OUTPUTS); i++) run(SMALL "--background transparent --frames 0 -o %s", OUTPUTS[i]);
    for (int i = 1; i < COUNT_OF(OUTPUTS); i++) {
        Clip *clip = clip_read(OUTPUTS[i]);
        double corner[4], centre[4], opaque = i == 3 ? 1 : 255;
        clip_pixel(clip->frames[0], 0, 0, corner);
        clip_pixel(clip->frames[0], 24, 24, centre);
        assert_between(corner[3] / opaque, 0, 0.01);
        assert_between(centre[3] / opaque, 0.5, 1);
        if (i == 1) assert_near(clip_gap(clip->frames[0], "0.png", 1).worst, 0, 0);
        clip_free(clip);
    }
    expect_refusal("gummy encode '#.png' -o a.mp4", "0.png is transparent, but MP4 has no alpha");
}

/* Where nothing is opaque, a colour behind the picture is what a compositor makes of the transparent one. */
TEST(transparent_laid_over_black_or_white_is_that_background) {
    run("gummy render --size 64 --t 0 --background transparent -o clear.png");
    Picture clear = png_file_load("clear.png");
    for (int ground = 0; ground <= 1; ground++) {
        run("gummy render --size 64 --t 0 --background '#%s'", ground ? "FFFFFF" : "000000");
        Picture solid = png_file_load("frame.png");
        double error = 0;
        size_t values = size_area(solid.size) * 4;
        assert_false(picture_has_alpha(&solid));
        for (size_t i = 0; i < values; i++) {
            double alpha = (double)clear.rgba[i | 3] / PICTURE_WHITE;
            if (i % 4 != 3) error += fabs(clear.rgba[i] * alpha + ground * PICTURE_WHITE * (1 - alpha) - solid.rgba[i]);
        }
        assert_between(error / PICTURE_LEVEL / (0.75 * (double)values), 0, 1);
        free(solid.rgba);
    }
    free(clear.rgba);
}

TEST(an_exr_holds_a_pass_raw) {
    run(SMALL "--t 0 --pass depth -o a.exr");
    Clip *clip = clip_read("a.exr");
    double depth[4];
    clip_pixel(clip->frames[0], 24, 24, depth);
    assert_between(depth[0], 3.5, 3.9); /* the camera is 3.9 from the bear's axis */
    clip_free(clip);
}

TEST(a_lower_crf_is_larger_and_closer) {
    run(SMALL "--frames 0 -o '#.png'");
    for (int i = 0; i < 2; i++) {
        const char *ending = i ? "webm" : "mp4";
        run("gummy encode '#.png' --crf 5 -o a.%s; gummy encode '#.png' --crf 45 -o b.%s", ending, ending);
        Clip *fine = clip_read(i ? "a.webm" : "a.mp4"), *rough = clip_read(i ? "b.webm" : "b.mp4");
        assert_true(clip_gap(fine->frames[0], "0.png", 2).mean < clip_gap(rough->frames[0], "0.png", 2).mean / 2);
        assert_true(avio_size(fine->file->pb) > avio_size(rough->file->pb));
        clip_free(fine);
        clip_free(rough);
    }
}

/* The shift of `b` against `a`, in samples, at which they agree best. */
static int lag_between(const Clip *a, const Clip *b) {
    enum { REACH = 1500, FROM = 23000, TO = 30000 };
    int best = 0;
    double least = INFINITY;
    for (int lag = -REACH; lag <= REACH; lag++) {
        double error = 0;
        for (int i = FROM; i < TO; i += 4) error += fabsf(a->left[i] - b->left[i + lag]);
        if (error >= least) continue;
        least = error;
        best = lag;
    }
    return best;
}

static int first_loud_sample(const Clip *clip) {
    int at = 0;
    while (at < clip->sample_count && fabsf(clip->left[at]) < 0.005f) at++;
    return at;
}

TEST(a_takes_sound_is_in_time_in_every_film) {
    static const char *const FILMS[] = {"a.mp4", "a.webm", "a.mkv"};
    write_text("a.take", TAKE);
    run("gummy render --take a.take -o a.wav");
    Clip *wav = clip_read("a.wav");
    assert_int_equal(wav->sound->codecpar->sample_rate, 48000);
    assert_int_equal(wav->sound->codecpar->ch_layout.nb_channels, 2);
    assert_int_equal(wav->sample_count, 48000);
    assert_between(first_loud_sample(wav) / 48000.0, 0.5, 0.51);
    for (int i = 0; i < COUNT_OF(FILMS); i++) {
        run(SMALL "--take a.take --fps 10 -o %s", FILMS[i]);
        Clip *film = clip_read(FILMS[i]);
        assert_int_equal(film->frame_count, 10);
        assert_near(film->sample_count, 48000, 1024);
        double picture_start = (double)film->video->start_time * av_q2d(film->video->time_base);
        assert_near(lag_between(wav, film) / 48000.0, picture_start, 0.01);
        if (i == 0) assert_int_equal(film->sound->codecpar->codec_id, AV_CODEC_ID_AAC);
        clip_free(film);
    }
    run(SMALL "--take a.take --fps 10 --frames 6-7 -o part.mkv");
    Clip *part = clip_read("part.mkv");
    assert_int_equal(part->sample_count, 9600);
    assert_memory_equal(part->left, wav->left + 28800, 9600 * sizeof(float));
    clip_free(part);
    clip_free(wav);
}

TEST(sound_can_be_turned_off_and_on) {
    write_text("a.take", TAKE);
    run(SMALL "--take a.take --fps 2 --no-sound -o off.mp4; " SMALL "--fps 2 --duration 1 --sound -o on.mp4");
    Clip *off = clip_read("off.mp4"), *on = clip_read("on.mp4");
    assert_null(off->sound);
    assert_true(first_loud_sample(on) < on->sample_count);
    clip_free(off);
    clip_free(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_demo_is_four_seconds_of_tagged_h264),
        SHELL_TEST(a_decoded_frame_has_the_colours_of_its_still),
        SHELL_TEST(a_gradient_like_the_backdrop_has_no_bands),
        SHELL_TEST(a_webm_of_odd_size_is_right_to_its_edges_on_both_instruction_sets),
        SHELL_TEST(television_rates_are_exact),
        SHELL_TEST(short_films_keep_every_frame_and_its_duration),
        SHELL_TEST(a_gif_loops_at_the_right_speed_in_good_colours),
        SHELL_TEST(a_gif_changes_its_palette_with_the_picture),
        SHELL_TEST(transparency_survives_in_the_formats_that_have_it),
        SHELL_TEST(transparent_laid_over_black_or_white_is_that_background),
        SHELL_TEST(an_exr_holds_a_pass_raw),
        SHELL_TEST(a_lower_crf_is_larger_and_closer),
        SHELL_TEST(a_takes_sound_is_in_time_in_every_film),
        SHELL_TEST(sound_can_be_turned_off_and_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
