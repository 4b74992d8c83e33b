#include "files/png_file.h"

#include <libavutil/intreadwrite.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "fail.h"

/* Dither leaves few repeats to search for, so run-length matching packs as well as stb's own deflate, much faster. */
static unsigned char *deflate_rows(unsigned char *rows, int size, int *packed_size, int level) {
    z_stream stream = {.next_in = rows, .avail_in = (uInt)size};
    if (deflateInit2(&stream, level, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) != Z_OK) return NULL;
    stream.avail_out = (uInt)deflateBound(&stream, (uLong)size);
    unsigned char *packed = stream.next_out = must_have(malloc(stream.avail_out));
    deflate(&stream, Z_FINISH);
    *packed_size = (int)stream.total_out;
    deflateEnd(&stream);
    return packed;
}

#define STBIW_ZLIB_COMPRESS deflate_rows
#define STBIW_CRC32(bytes, size) ((unsigned)crc32(0, bytes, (uInt)(size)))
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

/* NULL if any pixel is not opaque. */
static uint8_t *without_alpha(const uint8_t *rgba, size_t pixels) {
    for (size_t i = 0; i < pixels; i++)
        if (rgba[4 * i + 3] != UINT8_MAX) return NULL;
    uint8_t *rgb = NEW(uint8_t, 3 * pixels);
    for (size_t i = 0; i < pixels; i++) memcpy(rgb + 3 * i, rgba + 4 * i, 3);
    return rgb;
}

Bytes png_file_encode(const uint8_t *rgba, Size size) {
    uint8_t *rgb = without_alpha(rgba, size_area(size));
    int length = 0;
    uint8_t *data =
        must_have(stbi_write_png_to_mem(rgb ? rgb : rgba, 0, size.width, size.height, rgb ? 3 : 4, &length));
    free(rgb);
    return (Bytes){data, (size_t)length};
}

static void write_stamp(Output *output, const char *stamp) {
    uint8_t chunk[2 * PNG_TEXT_SIZE];
    int size = snprintf((char *)chunk + 4, sizeof chunk - 8, "tEXt%s%c%s", PNG_STAMP_KEY, '\0', stamp);
    AV_WB32(chunk, (uint32_t)size - 4);
    AV_WB32(chunk + 4 + size, (uint32_t)crc32(0, chunk + 4, (uInt)size));
    output_write(output, chunk, (size_t)size + 8);
}

void png_file_write(const char *path, const uint8_t *rgba, Size size, const char *stamp) {
    enum { HEADER_SIZE = 33 }; /* the signature and IHDR */
    Bytes png = png_file_encode(rgba, size);
    Output *output = output_open(path);
    output_write(output, png.data, HEADER_SIZE);
    if (stamp) write_stamp(output, stamp);
    output_write(output, png.data + HEADER_SIZE, png.size - HEADER_SIZE);
    output_commit(output);
    free(png.data);
}
