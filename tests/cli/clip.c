#include "clip.h"

#include <libavcodec/avcodec.h>
#include <stdlib.h>

#include "check.h"
#include "files/png_file.h"

static AVCodecContext *open_decoder(const AVStream *stream) {
    enum AVCodecID id = stream->codecpar->codec_id;
    /* FFmpeg's own VP9 decoder drops the alpha. */
    const AVCodec *decoder =
        id == AV_CODEC_ID_VP9 ? avcodec_find_decoder_by_name("libvpx-vp9") : avcodec_find_decoder(id);
    AVCodecContext *codec = avcodec_alloc_context3(decoder);
    assert_true(avcodec_parameters_to_context(codec, stream->codecpar) >= 0);
    codec->pkt_timebase = stream->time_base;
    assert_int_equal(avcodec_open2(codec, decoder, NULL), 0);
    return codec;
}

static void keep_samples(Clip *clip, const AVFrame *frame) {
    int64_t at = clip->sample_count;
    if (!at) at = av_rescale_q(frame->pts, clip->sound->time_base, (AVRational){1, frame->sample_rate});
    assert_between(at, 0, CLIP_MAX_SAMPLES - frame->nb_samples);
    for (int i = 0; i < frame->nb_samples; i++)
        clip->left[at + i] = frame->format == AV_SAMPLE_FMT_FLTP ? ((const float *)frame->data[0])[i]
                                                                 : ((const int16_t *)frame->data[0])[2 * i] / 32767.0f;
    clip->sample_count = (int)at + frame->nb_samples;
}

static void decode(Clip *clip, AVCodecContext *codec, const AVPacket *packet) {
    assert_non_null(codec);
    assert_int_equal(avcodec_send_packet(codec, packet), 0);
    AVFrame *frame = av_frame_alloc();
    while (avcodec_receive_frame(codec, frame) == 0) {
        assert_true(clip->frame_count < CLIP_MAX_FRAMES);
        if (codec->codec_type == AVMEDIA_TYPE_AUDIO)
            keep_samples(clip, frame);
        else
            clip->frames[clip->frame_count++] = av_frame_clone(frame);
    }
    av_frame_free(&frame);
}

Clip *clip_read(const char *path) {
    av_log_set_level(AV_LOG_ERROR);
    Clip *clip = calloc(1, sizeof(Clip));
    assert_int_equal(avformat_open_input(&clip->file, path, NULL, NULL), 0);
    assert_true(avformat_find_stream_info(clip->file, NULL) >= 0);
    unsigned streams = clip->file->nb_streams;
    assert_true(streams <= 2);
    AVCodecContext *codecs[2] = {NULL};
    for (unsigned i = 0; i < streams; i++) {
        const AVStream *stream = clip->file->streams[i];
        *(stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO ? &clip->sound : &clip->video) = stream;
        codecs[i] = open_decoder(stream);
    }
    AVPacket *packet = av_packet_alloc();
    for (; av_read_frame(clip->file, packet) == 0; av_packet_unref(packet)) {
        if (clip->video && packet->stream_index == clip->video->index)
            clip->end = fmax(clip->end, (double)(packet->pts + packet->duration) * av_q2d(clip->video->time_base));
        decode(clip, codecs[packet->stream_index], packet);
    }
    av_packet_free(&packet);
    for (unsigned i = 0; i < streams; i++) {
        decode(clip, codecs[i], NULL);
        avcodec_free_context(&codecs[i]);
    }
    return clip;
}

void clip_free(Clip *clip) {
    for (int i = 0; i < clip->frame_count; i++) av_frame_free(&clip->frames[i]);
    avformat_close_input(&clip->file);
    free(clip);
}

static const uint8_t *row_of(const AVFrame *frame, int plane, int y) {
    return frame->data[plane] + (ptrdiff_t)y * frame->linesize[plane];
}

static void yuv_pixel(const AVFrame *frame, int x, int y, double rgba[4]) {
    int stored[3] = {row_of(frame, 0, y)[x], row_of(frame, 1, y / 2)[x / 2], row_of(frame, 2, y / 2)[x / 2]};
    double luma = (stored[0] - 16) * 255.0 / 219;
    double blue = (stored[1] - 128) * 255.0 / 224, red = (stored[2] - 128) * 255.0 / 224;
    rgba[0] = luma + 1.5748 * red;
    rgba[1] = luma - 0.1873 * blue - 0.4681 * red;
    rgba[2] = luma + 1.8556 * blue;
    rgba[3] = frame->format == AV_PIX_FMT_YUVA420P ? row_of(frame, 3, y)[x] : 255;
}

void clip_pixel(const AVFrame *frame, int x, int y, double rgba[4]) {
    static const int PLANES[] = {2, 0, 1, 3}, SHIFTS[] = {16, 8, 0, 24};
    if (frame->format == AV_PIX_FMT_YUV420P || frame->format == AV_PIX_FMT_YUVA420P) {
        yuv_pixel(frame, x, y, rgba);
    } else if (frame->format == AV_PIX_FMT_GBRAPF32) {
        for (int c = 0; c < 4; c++) rgba[c] = ((const float *)row_of(frame, PLANES[c], y))[x];
    } else {
        assert_true(frame->format == AV_PIX_FMT_RGB32 || frame->format == AV_PIX_FMT_0RGB32);
        for (int c = 0; c < 4; c++) rgba[c] = ((const uint32_t *)row_of(frame, 0, y))[x] >> SHIFTS[c] & 255;
        if (frame->format == AV_PIX_FMT_0RGB32) rgba[3] = 255;
    }
}

static double block_gap(const AVFrame *frame, const Picture *picture, int left, int top, int side) {
    double sums[4] = {0}, rgba[4], worst = 0;
    for (int y = top; y < top + side; y++) {
        for (int x = left; x < left + side; x++) {
            clip_pixel(frame, x, y, rgba);
            for (int c = 0; c < 4; c++)
                sums[c] += rgba[c] - (double)picture->rgba[4 * (y * frame->width + x) + c] / PICTURE_LEVEL;
        }
    }
    for (int c = 0; c < 4; c++) worst = fmax(worst, fabs(sums[c]) / (side * side));
    return worst;
}

Gap clip_gap(const AVFrame *frame, const char *png, int side) {
    Picture picture = png_file_load(png);
    assert_true(size_equal(picture.size, (Size){frame->width, frame->height}));
    int columns = frame->width / side, rows = frame->height / side;
    Gap gap = {0};
    for (int i = 0; i < columns * rows; i++) {
        double block = block_gap(frame, &picture, i % columns * side, i / columns * side, side);
        gap.mean += block / (columns * rows);
        gap.worst = fmax(gap.worst, block);
    }
    free(picture.rgba);
    return gap;
}
