/* A film or a sound file, written through FFmpeg's libraries. Its bytes do not depend on the thread count. */
#pragma once

#include <libavutil/frame.h>

#include "film/format.h"
#include "film/performance.h"
#include "film/timeline.h"

typedef struct Movie Movie;

typedef struct {
    const char *path;
    const Format *format;
    Size size;
    AVRational rate;
    int crf;
    bool alpha;
    Isa isa;
    Soundtrack *soundtrack; /* NULL for none */
} MovieDef;

/* Reads --crf, --sound and --no-sound, refusing what the format cannot hold. For sound, it gives the performance a
 * soundtrack. */
MovieDef movie_def_from(const Args *args, const char *path, const Timeline *timeline, Performance *performance);

Movie *movie_open(const MovieDef *def);

/* Any thread may convert a picture. They are then added in order, which frees them, each once the performance has been
 * played as far as its time. */
AVFrame *movie_convert(const Movie *movie, const uint8_t *rgba);
void movie_add(Movie *movie, AVFrame *picture);

/* Encodes the sound of the film's first `seconds`, which have been played. */
void movie_add_sound(Movie *movie, double seconds);

/* Adds all the sound that is left, puts the file in its place and frees the movie. */
void movie_close(Movie *movie);
