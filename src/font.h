/* The lettering of the picture: capitals, digits and a little punctuation, as polygons. scripts/bake-font writes the
 * table, and font_licence.txt goes with it. Lengths are in capital heights, with y up from the baseline. */
#pragma once

#include <stdint.h>

typedef enum { FACE_BLOCK, FACE_BRUSH, FACE_COUNT } Face;

enum { FONT_UNITS = 1000, MAX_GLYPHS = 96 }; /* the table's units in a capital height */

/* Text is Latin-1; this is its middle dot. */
#define FONT_DOT "\xb7"

/* The points are those of closed contours, each of which ends on its first. */
typedef struct {
    uint8_t face, letter;
    int16_t advance;
    int16_t left, bottom, right, top;
    uint16_t first_point, point_count;
} Glyph;

typedef struct {
    uint8_t face, first, second;
    int16_t shift;
} Kerning;

extern const Glyph FONT_GLYPHS[];
extern const int16_t FONT_POINTS[][2];
extern const Kerning FONT_KERNINGS[]; /* in order of face, first and second */
extern const int FONT_GLYPH_COUNT, FONT_KERNING_COUNT;

/* Small letters are drawn as capitals, and what the face lacks as a space. */
const Glyph *font_glyph(Face face, char letter);

/* From the start of the first letter of `text` to the start of the next, or to its own end if it is the last. */
float font_advance(Face face, const char *text, float spacing);
float font_width(Face face, const char *text, float spacing);
