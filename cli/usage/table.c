#include "usage/table.h"

#include <stddef.h>

const char PROGRAM_SUMMARY[] = "Simulates and films translucent candy, with the same bits on every machine.";
const char EXIT_STATUSES[] =
    "0 done or equal, 1 images differ, 2 bad usage, bad input or failed I/O, 128 + N signal N.";

const CommandEntry COMMANDS[COMMAND_COUNT] = {
    [COMMAND_RENDER] =
        {"render",
         "[TOY] [-o OUT]",
         0,
         1,
         "Make a film, a numbered sequence or one frame",
         "Plays the toy's four-second demo, or a take. The ending of OUT picks the format: .mp4, .webm, .gif, .mkv "
         "(lossless), .wav, .png or .exr (linear light). #### or %04d in the name makes a sequence. OUT is demo.mp4 "
         "unless given, frame.png with --t, and sheet.png with --sheet.",
         {{"", "the demo, as demo.mp4"},
          {"--t 1.5 --size 2160 --quality film -o hero.png", "one fine frame"},
          {"--take my.take --size 1080x1920 -o reel.mp4", "a take, upright, with sound"},
          {"--size 480 --fps 25 --set colours=sour -o loop.gif", "a looping GIF"},
          {"--sheet 6x4 --size 256", "the whole demo at a glance"},
          {"--shard 0/4 --skip-existing -o 'frames/####.png'", "a quarter of the frames"}}},
    [COMMAND_STATE] = {"state",
                       "[TOY]",
                       0,
                       1,
                       "Print the simulation's state as JSON",
                       "Prints one line at --t, or else one line a frame. Nothing is rendered.",
                       {{"--t 1.5", "one instant"}, {"--take my.take --fps 10", "ten lines a second"}}},
    [COMMAND_EXPORT] = {"export",
                        "[TOY] --t S -o F.obj",
                        0,
                        1,
                        "Save the drawn surfaces as an OBJ file",
                        "Writes an object for each candy and then each prop, in world space with y up.",
                        {{"--t 1.5 -o bear.obj", "the bear in the rain"}}},
    [COMMAND_ENCODE] = {"encode",
                        "PATTERN -o OUT",
                        1,
                        1,
                        "Turn a numbered PNG sequence into a film",
                        "Encodes from the lowest number found to the highest, or what --frames or --duration asks "
                        "for, and stops at a missing frame. OUT is an .mp4, .webm, .gif or .mkv. Give the --fps that "
                        "the frames were rendered at, and for the sound their --take, --seed and --set.",
                        {{"'frames/####.png' -o film.mp4", "a silent film"},
                         {"'frames/####.png' --take my.take -o film.mp4", "with the take's sound"}}},
    [COMMAND_DIFF] = {"diff",
                      "A B",
                      2,
                      2,
                      "Compare two PNG images, or two folders of them",
                      "Is exact unless given --max-pixels or --threshold. Folders are compared by relative name, and "
                      "an image on one side only is a difference. -o names a heat map, or for folders a folder of "
                      "them. Exits with 0 for equal, 1 for different and 2 for trouble.",
                      {{"old.png new.png -o heat.png", "where they differ"},
                       {"old.png new.png --metric flip --threshold 0.05", "whether anyone would see it"},
                       {"expected actual --report diff.html --junit diff.xml", "two folders, for CI"}}},
    [COMMAND_GOLDEN] = {"golden",
                        "[DIR]",
                        0,
                        1,
                        "Render a folder's cases and compare them with its images",
                        "Each line of DIR/cases.txt is a name and then the options of render, and its picture must "
                        "equal DIR/NAME.png. DIR is golden unless given. A failure leaves the picture and a heat map "
                        "in DIR/failed.",
                        {{"", "check every case"},
                         {"shots --update", "accept the pictures as they are now"},
                         {"shots --report golden.html --junit golden.xml", "for CI"}}},
    [COMMAND_BENCH] = {"bench",
                       "",
                       0,
                       0,
                       "Time each stage of simulation and rendering",
                       "Prints milliseconds a stage on fixed scenes, and the rate of refracted rays on one thread.",
                       {{"", "a table"}, {"--threads 1 --json", "one core, for a script"}}},
};

enum {
    RENDER = 1 << COMMAND_RENDER,
    STATE = 1 << COMMAND_STATE,
    EXPORT = 1 << COMMAND_EXPORT,
    ENCODE = 1 << COMMAND_ENCODE,
    DIFF = 1 << COMMAND_DIFF,
    GOLDEN = 1 << COMMAND_GOLDEN,
    BENCH = 1 << COMMAND_BENCH,
    PLAYING = RENDER | STATE | EXPORT,
    ALL = (1 << COMMAND_COUNT) - 1,
    BARE = 1 << COMMAND_NONE,
};

/* The choices of --quality and --pass are in the order of their enums. */
const OptionEntry OPTIONS[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"output", "OUT", RENDER | EXPORT | ENCODE | DIFF, 'o', "The file to write"},
    [OPTION_T] = {"t", "S", PLAYING, 0, "Freeze at S seconds"},
    [OPTION_TAKE] = {"take", "FILE", PLAYING | ENCODE, 0, "Play this take in place of the demo"},
    [OPTION_SEED] = {"seed", "N", PLAYING | ENCODE, 0, "Replace the seed"},
    [OPTION_SET] = {"set", "NAME=VALUE", PLAYING | ENCODE, 0,
                    "Replace an opening setting, such as firmness=0.2, colours=pastel or sugar=on; may be repeated"},
    [OPTION_DURATION] = {"duration", "S", PLAYING | ENCODE, 0, "Seconds of film (4, or the take's)"},
    [OPTION_FPS] = {"fps", "F", RENDER | STATE | ENCODE, 0, "Frames a second, as 60, 29.97 or 30000/1001 (60)"},
    [OPTION_FRAMES] = {"frames", "LIST", RENDER | STATE | ENCODE, 0,
                       "Only these frames, counted from 0: 0-59, or 3,5-10, or 0-239x4, or 100-"},
    [OPTION_SIZE] = {"size", "N|WxH", RENDER | BENCH, 0, "Pixels (1080)"},
    [OPTION_CAMERA] = {"camera", "YAW,PITCH,ZOOM", PLAYING, 0,
                       "Degrees added to the camera, and a magnification (0,0,1)"},
    [OPTION_QUALITY] = {"quality", "draft|standard|film|truth", RENDER, 0,
                        "From raster only to a path tracer (standard)"},
    [OPTION_SAMPLES] = {"samples", "N", RENDER, 0, "Samples a pixel, for film and truth"},
    [OPTION_PASS] = {"pass", "beauty|candy|thickness|depth|normal", RENDER, 0, "What to draw (beauty)"},
    [OPTION_BACKGROUND] = {"background", "transparent|#rrggbb", RENDER, 0, "Only the candy and its shadows, over this"},
    [OPTION_CRF] = {"crf", "N", RENDER | ENCODE, 0, "Video quality; lower is finer (16 for MP4, 14 for WebM)"},
    [OPTION_SOUND] = {"sound", NULL, RENDER | ENCODE, 0, "Give the film sound, as a take's has"},
    [OPTION_NO_SOUND] = {"no-sound", NULL, RENDER | ENCODE, 0, "Leave the film silent, as a demo's is"},
    [OPTION_SHEET] = {"sheet", "CxR", RENDER, 0, "One PNG of evenly spaced frames, each of --size"},
    [OPTION_SHARD] = {"shard", "I/N", RENDER, 0, "Part I, from 0, of N parts of a sequence"},
    [OPTION_SKIP_EXISTING] = {"skip-existing", NULL, RENDER, 0,
                              "Leave frames that are whole and were made with the same settings"},
    [OPTION_DRY_RUN] = {"dry-run", NULL, RENDER, 0, "Check everything and say what would be rendered"},
    [OPTION_UPDATE] = {"update", NULL, GOLDEN, 0, "Rewrite the images that differ or are missing"},
    [OPTION_MAX_PIXELS] = {"max-pixels", "N", DIFF, 0, "How many pixels may differ (0)"},
    [OPTION_METRIC] = {"metric", "exact|flip", DIFF, 0, "flip also measures the perceived error, 0 to 1 (exact)"},
    [OPTION_THRESHOLD] = {"threshold", "X", DIFF, 0, "The mean FLIP error that still passes"},
    [OPTION_MASK] = {"mask", "M.png", DIFF, 0, "Count only where this image is white"},
    [OPTION_REPORT] = {"report", "F.html", DIFF | GOLDEN, 0, "Write a page of the differences, worst first"},
    [OPTION_JUNIT] = {"junit", "F.xml", DIFF | GOLDEN, 0, "Write the results as JUnit XML"},
    [OPTION_THREADS] = {"threads", "N", ALL, 0, "Changes the speed, never the result (all cores)"},
    [OPTION_ISA] = {"isa", "auto|baseline", ALL & ~DIFF, 0, "Likewise: baseline does without AVX2 (auto)"},
    [OPTION_QUIET] = {"quiet", NULL, ALL, 'q', "No progress"},
    [OPTION_JSON] = {"json", NULL, ALL, 0, "The result as one line of JSON, and progress as JSON lines on stderr"},
    [OPTION_HELP] = {"help", NULL, ALL | BARE, 'h', "Show this help"},
    [OPTION_VERSION] = {"version", NULL, ALL | BARE, 0, "Show the version"},
};
