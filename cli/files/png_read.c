#include "files/png_file.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"

enum { SIGNATURE_SIZE = 8 };

static void on_error(png_structp reader, const char *message) {
    PngFile *png = png_get_error_ptr(reader);
    if (!png->problem[0]) snprintf(png->problem, sizeof png->problem, "the PNG is damaged (%s)", message);
    png_longjmp(reader, 1);
}

static void on_warning(png_structp reader, const char *message) { (void)reader, (void)message; }

static _Noreturn void refuse(png_structp reader, const char *problem) {
    PngFile *png = png_get_error_ptr(reader);
    snprintf(png->problem, sizeof png->problem, "%s", problem);
    png_error(reader, problem);
}

static void read_bytes(png_structp reader, png_bytep into, size_t size) {
    FILE *file = png_get_io_ptr(reader);
    if (fread(into, 1, size, file) != size) refuse(reader, ferror(file) ? strerror(errno) : "the PNG is cut short");
}

/* Ahead of libpng, which reports a size only once it has met the pixels, and its own limits in other words. */
static void check_start(png_structp reader, FILE *file) {
    enum { WIDTH_AT = 16, HEIGHT_AT = 20, START_SIZE = 24 };
    png_byte start[START_SIZE] = {0};
    size_t size = fread(start, 1, sizeof start, file);
    if (ferror(file) || fseek(file, 0, SEEK_SET) != 0) refuse(reader, strerror(errno));
    if (size == 0) refuse(reader, "the file is empty");
    if (png_sig_cmp(start, 0, SIGNATURE_SIZE) != 0) refuse(reader, "it is not a PNG file");
    png_uint_32 width = png_get_uint_32(start + WIDTH_AT), height = png_get_uint_32(start + HEIGHT_AT);
    if (width <= PICTURE_MAX_SIDE && height <= PICTURE_MAX_SIDE) return;
    char problem[PNG_TEXT_SIZE];
    snprintf(problem, sizeof problem, "it is %ux%u, and the limit is %d pixels a side", width, height,
             PICTURE_MAX_SIDE);
    refuse(reader, problem);
}

static void read_header(png_structp reader, png_infop info, PngFile *png) {
    png_read_info(reader, info);
    png->picture.size = (Size){(int)png_get_image_width(reader, info), (int)png_get_image_height(reader, info)};
    png_textp texts = NULL;
    int count = png_get_text(reader, info, &texts, NULL);
    for (int i = 0; i < count; i++)
        if (strcmp(texts[i].key, PNG_STAMP_KEY) == 0) snprintf(png->stamp, sizeof png->stamp, "%s", texts[i].text);
}

static void read_pixels(png_structp reader, png_infop info, Picture *picture) {
    png_set_expand_16(reader); /* which also expands palettes, low depths and transparent colours */
    png_set_gray_to_rgb(reader);
    png_set_add_alpha(reader, PICTURE_WHITE, PNG_FILLER_AFTER);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) png_set_swap(reader);
    int passes = png_set_interlace_handling(reader);
    png_read_update_info(reader, info);
    picture->rgba = calloc(size_area(picture->size) * 4, sizeof(uint16_t));
    if (!picture->rgba) refuse(reader, "out of memory");
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < picture->size.height; y++)
            png_read_row(reader, (png_bytep)(picture->rgba + (size_t)y * (size_t)picture->size.width * 4), NULL);
    png_read_end(reader, NULL);
}

static bool decode(png_structp reader, png_infop info, FILE *file, PngFile *png, bool with_pixels) {
    if (setjmp(png_jmpbuf(reader))) return false;
    check_start(reader, file);
    png_set_read_fn(reader, file, read_bytes);
    read_header(reader, info, png);
    if (with_pixels) read_pixels(reader, info, &png->picture);
    return true;
}

static bool read_file(const char *path, PngFile *png, bool with_pixels) {
    *png = (PngFile){0};
    FILE *file = fopen(path, "rb");
    if (!file) {
        snprintf(png->problem, sizeof png->problem, "%s", strerror(errno));
        return false;
    }
    png_structp reader = must_have(png_create_read_struct(PNG_LIBPNG_VER_STRING, png, on_error, on_warning));
    png_infop info = must_have(png_create_info_struct(reader));
    bool whole = decode(reader, info, file, png, with_pixels);
    png_destroy_read_struct(&reader, &info, NULL);
    fclose(file);
    if (!whole) {
        free(png->picture.rgba);
        png->picture = (Picture){0};
    }
    return whole;
}

bool png_file_read(const char *path, PngFile *png) { return read_file(path, png, true); }
bool png_file_peek(const char *path, PngFile *png) { return read_file(path, png, false); }

Picture png_file_load(const char *path) {
    PngFile png;
    if (!png_file_read(path, &png)) fail("cannot read %s: %s", path, png.problem);
    return png.picture;
}
