/* PNG files: libpng reads them and stb_image_write writes them. */
#pragma once

#include "files/output.h"
#include "files/picture.h"

enum { PNG_TEXT_SIZE = 200 };

typedef struct {
    Picture picture;
    char stamp[PNG_TEXT_SIZE];   /* as given to png_file_write, or empty */
    char problem[PNG_TEXT_SIZE]; /* why reading failed */
} PngFile;

/* Reads to the file's very end, so that a cut file is never taken for a whole one. */
bool png_file_read(const char *path, PngFile *png);
/* The same as far as the size and the stamp, leaving no pixels. */
bool png_file_peek(const char *path, PngFile *png);
/* Fails the program where png_file_read would return false. */
Picture png_file_load(const char *path);

typedef struct {
    uint8_t *data; /* the caller frees it */
    size_t size;
} Bytes;

/* An opaque picture is stored without alpha. */
Bytes png_file_encode(const uint8_t *rgba, Size size);
/* `stamp` may be NULL. */
void png_file_write(const char *path, const uint8_t *rgba, Size size, const char *stamp);

/* The keyword of the text chunk that holds the stamp. */
#define PNG_STAMP_KEY "gummy"
