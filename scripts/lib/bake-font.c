/* Prints src/font_table.c from one font file for each Face: bake-font BLOCK.otf BRUSH.otf */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <stb/stb_truetype.h>

#include "font.h"

enum { MOST_POINTS = 1 << 15, MOST_BYTES = 1 << 22, POINTS_A_LINE = 8, PAIRS_A_LINE = 6 };
enum { LEAST_KERNING = 8 }; /* table units */

static const double FLATNESS = 0.8; /* table units between a curve and its chords */

/* In order of their codes. */
static const char *const LETTERS[FACE_COUNT] = {
    [FACE_BLOCK] = " !',-./0123456789:?ABCDEFGHIJKLMNOPQRSTUVWXYZ" FONT_DOT,
    [FACE_BRUSH] = " !ABCDEFGHIJKLMNOPQRSTUVWXYZ",
};

typedef struct {
    double x, y;
} Point;

typedef struct {
    stbtt_fontinfo info;
    double scale; /* to table units */
} Font;

static long points[MOST_POINTS][2];
static int point_count, contour_start;

static void require(int holds, const char *problem, const char *subject) {
    if (holds) return;
    fprintf(stderr, "bake-font: %s: %s\n", subject, problem);
    exit(2);
}

static Font open_font(const char *path, unsigned char *bytes) {
    FILE *file = fopen(path, "rb");
    require(file && fread(bytes, 1, MOST_BYTES, file) > 0 && fclose(file) == 0, "it cannot be read", path);
    Font font;
    int left = 0, bottom = 0, right = 0, top = 0;
    require(stbtt_InitFont(&font.info, bytes, 0), "it is not a font", path);
    require(stbtt_GetCodepointBox(&font.info, 'H', &left, &bottom, &right, &top), "it has no H", path);
    font.scale = (double)FONT_UNITS / top;
    return font;
}

static int is_point(int at, long x, long y) { return points[at][0] == x && points[at][1] == y; }

/* A contour's first point marks its end, so it may come only twice. */
static void add_point(Point p) {
    long x = lround(p.x), y = lround(p.y);
    if (point_count > contour_start && (is_point(point_count - 1, x, y) || is_point(contour_start, x, y))) return;
    require(point_count + 1 < MOST_POINTS, "there are too many", "points");
    points[point_count][0] = x, points[point_count++][1] = y;
}

static void close_contour(void) {
    if (point_count == contour_start) return;
    points[point_count][0] = points[contour_start][0], points[point_count][1] = points[contour_start][1];
    contour_start = ++point_count;
}

static Point mix(Point a, Point b, double t) { return (Point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t}; }
static double bend(Point a, Point b, Point c) { return hypot(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y); }

/* The number of chords is Wang's bound. */
static void add_cubic(Point a, Point b, Point c, Point d) {
    int chords = (int)ceil(sqrt(0.75 * fmax(bend(a, b, c), bend(b, c, d)) / FLATNESS));
    for (int i = 1; i < chords; i++) {
        double t = (double)i / chords;
        Point middle = mix(b, c, t);
        add_point(mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t));
    }
}

static void add_outline(const Font *font, int letter) {
    stbtt_vertex *steps = NULL;
    int count = stbtt_GetCodepointShape(&font->info, letter, &steps);
    Point pen = {0};
    for (const stbtt_vertex *step = steps; step < steps + count; step++) {
        double s = font->scale;
        Point to = {step->x * s, step->y * s}, pull = {step->cx * s, step->cy * s};
        if (step->type == STBTT_vmove) close_contour();
        if (step->type == STBTT_vcurve) add_cubic(pen, mix(pen, pull, 2.0 / 3), mix(to, pull, 2.0 / 3), to);
        if (step->type == STBTT_vcubic) add_cubic(pen, pull, (Point){step->cx1 * s, step->cy1 * s}, to);
        add_point(to);
        pen = to;
    }
    close_contour();
    stbtt_FreeShape(&font->info, steps);
}

static void print_glyph(const Font *font, int face, int letter) {
    int first = point_count, advance = 0;
    add_outline(font, letter);
    stbtt_GetCodepointHMetrics(&font->info, letter, &advance, NULL);
    long box[4] = {0};
    for (int i = first; i < point_count; i++)
        for (int axis = 0; axis < 2; axis++) {
            if (i == first || points[i][axis] < box[axis]) box[axis] = points[i][axis];
            if (i == first || points[i][axis] > box[axis + 2]) box[axis + 2] = points[i][axis];
        }
    printf("{%d,%d,%ld,%ld,%ld,%ld,%ld,%d,%d},\n", face, letter, lround(advance * font->scale), box[0], box[1], box[2],
           box[3], first, point_count - first);
}

static void print_kernings(const Font *font, int face, int *printed) {
    for (const unsigned char *first = (const unsigned char *)LETTERS[face]; *first; first++)
        for (const unsigned char *second = (const unsigned char *)LETTERS[face]; *second; second++) {
            long shift = lround(stbtt_GetCodepointKernAdvance(&font->info, *first, *second) * font->scale);
            if (labs(shift) >= LEAST_KERNING)
                printf("{%d,%d,%d,%ld},%s", face, *first, *second, shift, ++*printed % PAIRS_A_LINE ? "" : "\n");
        }
}

int main(int argc, char **argv) {
    static unsigned char bytes[FACE_COUNT][MOST_BYTES];
    Font fonts[FACE_COUNT];
    require(argc == 1 + FACE_COUNT, "expected BLOCK.otf BRUSH.otf", "usage");
    for (int face = 0; face < FACE_COUNT; face++) fonts[face] = open_font(argv[1 + face], bytes[face]);
    puts("/* Written by scripts/bake-font. These outlines are under the SIL Open Font License: see font_licence.txt. "
         "*/");
    puts("#include \"font.h\"\n\n/* clang-format off */\nconst Glyph FONT_GLYPHS[] = {");
    for (int face = 0; face < FACE_COUNT; face++)
        for (const char *letter = LETTERS[face]; *letter; letter++)
            print_glyph(&fonts[face], face, (unsigned char)*letter);
    puts("};\n\nconst int16_t FONT_POINTS[][2] = {");
    for (int i = 0; i < point_count; i++)
        printf("{%ld,%ld},%s", points[i][0], points[i][1], (i + 1) % POINTS_A_LINE ? "" : "\n");
    puts("\n};\n\nconst Kerning FONT_KERNINGS[] = {");
    for (int face = 0, printed = 0; face < FACE_COUNT; face++) print_kernings(&fonts[face], face, &printed);
    puts("\n};\n/* clang-format on */\n\nconst int FONT_GLYPH_COUNT = sizeof FONT_GLYPHS / sizeof *FONT_GLYPHS;");
    puts("const int FONT_KERNING_COUNT = sizeof FONT_KERNINGS / sizeof *FONT_KERNINGS;");
    puts("_Static_assert(sizeof FONT_GLYPHS / sizeof *FONT_GLYPHS <= MAX_GLYPHS, \"the glyphs must fit\");");
    return 0;
}
