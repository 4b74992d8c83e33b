#include "swatch.h"

#include <png.h>
#include <stdio.h>

#include "check.h"

static const png_color STRIPES[] = {{231, 29, 25}, {30, 161, 1}, {31, 141, 215}, {228, 211, 190}};

static uint32_t colour_at(const Swatch *swatch, int x, int y) {
    if (y * swatch->width + x < swatch->marked) return swatch->mark;
    png_color stripe = STRIPES[(x + y) % 4];
    return swatch->flat ? swatch->flat
                        : (uint32_t)stripe.red << 24 | (uint32_t)(stripe.green << 16 | stripe.blue << 8 | 255);
}

static void fill_row(const Swatch *swatch, int y, png_bytep row) {
    for (int x = 0; x < swatch->width; x++) {
        if (swatch->palette) *row++ = (png_byte)((x + y) % 4);
        for (int c = 0; c < 3 + swatch->alpha && !swatch->palette; c++)
            for (int byte = 0; byte <= swatch->deep; byte++)
                *row++ = (png_byte)(colour_at(swatch, x, y) >> (24 - 8 * c));
    }
}

void swatch_write(const char *path, Swatch swatch) {
    swatch.width = swatch.width ? swatch.width : 16;
    swatch.height = swatch.height ? swatch.height : 16;
    png_byte pixels[SWATCH_MAX_SIDE][SWATCH_MAX_SIDE * 8];
    png_bytep rows[SWATCH_MAX_SIDE];
    for (int y = 0; y < swatch.height; y++) fill_row(&swatch, y, rows[y] = pixels[y]);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(writer);
    int type = swatch.palette ? PNG_COLOR_TYPE_PALETTE : swatch.alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
    png_init_io(writer, file);
    png_set_IHDR(writer, info, (png_uint_32)swatch.width, (png_uint_32)swatch.height, swatch.deep ? 16 : 8, type,
                 swatch.interlaced, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (swatch.palette) png_set_PLTE(writer, info, STRIPES, 4);
    png_set_rows(writer, info, rows);
    png_write_png(writer, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&writer, &info);
    fclose(file);
}
