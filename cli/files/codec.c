#include "files/codec.h"

#include "fail.h"

void codec_check(const Output *output, int result) {
    if (result < 0) output_fail(output, av_err2str(result));
}

AVCodecContext *codec_create(const Output *output, const char *name) {
    const AVCodec *encoder = ffmpeg()->avcodec_find_encoder_by_name(name);
    if (!encoder) output_fail(output, format_text("this system's FFmpeg was built without the %s encoder", name));
    AVCodecContext *codec = must_have(ffmpeg()->avcodec_alloc_context3(encoder));
    codec->flags |= AV_CODEC_FLAG_BITEXACT;
    codec->thread_count = 1;
    return codec;
}

AVDictionary *codec_options(const char *text) {
    AVDictionary *options = NULL;
    if (av_dict_parse_string(&options, text, "=", " ", 0) < 0) fail("out of memory");
    return options;
}

void codec_open(const Output *output, AVCodecContext *codec, const char *options) {
    AVDictionary *dictionary = codec_options(options);
    codec_check(output, ffmpeg()->avcodec_open2(codec, NULL, &dictionary));
    av_dict_free(&dictionary);
}

AVFrame *codec_new_picture(Size size, enum AVPixelFormat format) {
    enum { ROW_BYTES = 32 };
    AVFrame *frame = must_have(av_frame_alloc());
    frame->width = size.width;
    frame->height = size.height;
    frame->format = format;
    if (av_frame_get_buffer(frame, ROW_BYTES) < 0) fail("out of memory");
    return frame;
}
