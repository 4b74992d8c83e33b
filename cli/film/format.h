/* The kinds of file that render and encode write. */
#pragma once

#include "files/picture.h"

typedef enum { FORMAT_MP4, FORMAT_WEBM, FORMAT_GIF, FORMAT_MKV, FORMAT_WAV, FORMAT_PNG, FORMAT_EXR } FormatKind;

typedef struct {
    FormatKind kind;
    const char *name, *ending;
    bool alpha;
    int default_crf, max_crf; /* 0 where there is no such setting */

    /* FFmpeg's names and options. NULL where the format has no such part. */
    const char *muxer, *muxer_options;
    const char *video, *video_options;
    const char *audio;
} Format;

/* Fails unless the format can hold such pictures. `cause` is the option or the file that they come from. */
void format_check_size(const Format *format, Size size, const char *cause);
void format_check_alpha(const Format *format, const char *cause);

/* By the ending of `path`; fails for an unknown one. */
const Format *format_of(const char *path);
