/* The steps that every use of an FFmpeg encoder shares. Each fails the program in the name of `output`. */
#pragma once

#include "files/ffmpeg.h"
#include "files/output.h"
#include "files/picture.h"

/* For a result of FFmpeg's that is negative on error. */
void codec_check(const Output *output, int result);

/* Set up to give the same bytes on every machine. The caller describes the stream, then opens it. */
AVCodecContext *codec_create(const Output *output, const char *name);
void codec_open(const Output *output, AVCodecContext *codec, const char *options);

/* From `NAME=VALUE NAME=VALUE`, or NULL. The caller frees it. */
AVDictionary *codec_options(const char *text);

/* Each row is padded to a multiple of 32 bytes. */
AVFrame *codec_new_picture(Size size, enum AVPixelFormat format);
