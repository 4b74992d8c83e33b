#include "font.h"

#include <stddef.h>

static const Glyph *find_glyph(Face face, uint8_t letter) {
    for (const Glyph *glyph = FONT_GLYPHS; glyph < FONT_GLYPHS + FONT_GLYPH_COUNT; glyph++)
        if (glyph->face == face && glyph->letter == letter) return glyph;
    return NULL;
}

const Glyph *font_glyph(Face face, char letter) {
    const Glyph *glyph = find_glyph(face, (uint8_t)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter));
    return glyph ? glyph : find_glyph(face, ' ');
}

static int pair_key(int face, int first, int second) { return face << 16 | first << 8 | second; }

static int kerning(const Glyph *first, const Glyph *second) {
    int wanted = pair_key(first->face, first->letter, second->letter);
    for (int low = 0, high = FONT_KERNING_COUNT; low < high;) {
        int middle = (low + high) / 2;
        const Kerning *pair = &FONT_KERNINGS[middle];
        int key = pair_key(pair->face, pair->first, pair->second);
        if (key == wanted) return pair->shift;
        if (key < wanted) low = middle + 1;
        if (key > wanted) high = middle;
    }
    return 0;
}

float font_advance(Face face, const char *text, float spacing) {
    const Glyph *glyph = font_glyph(face, text[0]);
    if (!text[1]) return (float)glyph->advance / FONT_UNITS;
    return (float)(glyph->advance + kerning(glyph, font_glyph(face, text[1]))) / FONT_UNITS + spacing;
}

float font_width(Face face, const char *text, float spacing) {
    float width = 0;
    for (; *text; text++) width += font_advance(face, text, spacing);
    return width;
}
