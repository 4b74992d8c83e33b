#include "files/exr_file.h"

#include <stdlib.h>
#include <string.h>

#include "fail.h"
#include "files/codec.h"

static AVFrame *split_channels(const float *rgba, Size size) {
    static const int CHANNEL_OF_PLANE[] = {1, 2, 0, 3};
    AVFrame *frame = codec_new_picture(size, AV_PIX_FMT_GBRAPF32);
    for (int y = 0; y < size.height; y++, rgba += (size_t)size.width * 4) {
        for (int plane = 0; plane < 4; plane++) {
            float *row = (float *)(frame->data[plane] + (ptrdiff_t)y * frame->linesize[plane]);
            for (int x = 0; x < size.width; x++) row[x] = rgba[4 * x + CHANNEL_OF_PLANE[plane]];
        }
    }
    return frame;
}

void exr_file_write(const char *path, const float *rgba, Size size, const char *stamp) {
    Output *output = output_open(path);
    AVFrame *frame = split_channels(rgba, size);
    AVCodecContext *codec = codec_create(output, "exr");
    codec->width = size.width;
    codec->height = size.height;
    codec->pix_fmt = frame->format;
    codec->time_base = (AVRational){1, 1};
    codec_open(output, codec, "compression=zip16 format=float");
    AVPacket *packet = must_have(ffmpeg()->av_packet_alloc());
    codec_check(output, ffmpeg()->avcodec_send_frame(codec, frame));
    codec_check(output, ffmpeg()->avcodec_send_frame(codec, NULL));
    codec_check(output, ffmpeg()->avcodec_receive_packet(codec, packet));
    output_write(output, packet->data, (size_t)packet->size);
    output_write(output, stamp, strlen(stamp));
    output_commit(output);
    ffmpeg()->av_packet_free(&packet);
    av_frame_free(&frame);
    ffmpeg()->avcodec_free_context(&codec);
}

bool exr_file_has_stamp(const char *path, const char *stamp) {
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    size_t length = strlen(stamp);
    char *tail = NEW(char, length + 1);
    bool read = fseeko(file, -(off_t)length, SEEK_END) == 0 && fread(tail, 1, length, file) == length;
    bool same = read && strcmp(tail, stamp) == 0;
    free(tail);
    fclose(file);
    return same;
}
