/* libavcodec and libavformat, loaded on first use. They bring in over a hundred other libraries, and binding those
 * takes longer than drawing a small still. libavutil is light, and is linked as usual. */
#pragma once

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

#define FFMPEG_FUNCTIONS(X)                                                                                            \
    X(av_interleaved_write_frame)                                                                                      \
    X(av_packet_alloc)                                                                                                 \
    X(av_packet_free)                                                                                                  \
    X(av_packet_rescale_ts)                                                                                            \
    X(av_write_trailer)                                                                                                \
    X(avcodec_alloc_context3)                                                                                          \
    X(avcodec_find_encoder_by_name)                                                                                    \
    X(avcodec_free_context)                                                                                            \
    X(avcodec_open2)                                                                                                   \
    X(avcodec_parameters_from_context)                                                                                 \
    X(avcodec_receive_packet)                                                                                          \
    X(avcodec_send_frame)                                                                                              \
    X(avformat_alloc_output_context2)                                                                                  \
    X(avformat_free_context)                                                                                           \
    X(avformat_new_stream)                                                                                             \
    X(avformat_write_header)                                                                                           \
    X(avio_closep)                                                                                                     \
    X(avio_open)

typedef struct {
#define FFMPEG_MEMBER(name) __typeof__(name) *(name);
    FFMPEG_FUNCTIONS(FFMPEG_MEMBER)
} Ffmpeg;

/* For any thread. Fails the program if the libraries cannot be loaded. */
const Ffmpeg *ffmpeg(void);
