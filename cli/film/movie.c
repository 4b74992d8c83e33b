#include "film/movie.h"

#include <libavutil/channel_layout.h>
#include <libavutil/cpu.h>
#include <libavutil/opt.h>
#include <stdlib.h>

#include "fail.h"
#include "files/codec.h"
#include "film/palette.h"
#include "film/pixels.h"

enum {
    SOUND_BIT_RATE = 192000,
    SOUND_BLOCK = 4096,    /* samples, for an encoder that takes any number */
    GIF_HEADER_BYTES = 13, /* the signature and the logical screen */
    GIF_TICK_RATE = 100,   /* the format counts in hundredths of a second... */
    GIF_LEAST_TICKS = 2,   /* ...and browsers show a frame shorter than this for a whole tenth */
};

typedef struct {
    AVCodecContext *codec; /* NULL where the film has no such track */
    AVStream *stream;
    int64_t added; /* frames or samples */
} Track;

struct Movie {
    MovieDef def;
    Output *output;
    AVFormatContext *muxer;
    AVPacket *packet;
    Track video, sound;
    Quantiser *quantiser; /* for a GIF */
    int spare_header;     /* bytes to drop from the start of the next packet */
};

static enum AVPixelFormat pixel_format(const MovieDef *def) {
    if (def->format->kind == FORMAT_MP4 || def->format->kind == FORMAT_WEBM)
        return def->alpha ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P;
    return def->alpha ? AV_PIX_FMT_RGB32 : AV_PIX_FMT_0RGB32;
}

static AVCodecContext *start_codec(const Movie *movie, AVCodecContext *codec, const char *options) {
    if (movie->muxer->oformat->flags & AVFMT_GLOBALHEADER) codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    codec_open(movie->output, codec, options);
    return codec;
}

static Track add_track(Movie *movie, AVCodecContext *codec) {
    AVStream *stream = must_have(ffmpeg()->avformat_new_stream(movie->muxer, NULL));
    codec_check(movie->output, ffmpeg()->avcodec_parameters_from_context(stream->codecpar, codec));
    stream->time_base = codec->time_base;
    stream->avg_frame_rate = codec->framerate;
    return (Track){codec, stream, 0};
}

static AVCodecContext *open_video(const Movie *movie) {
    const MovieDef *def = &movie->def;
    AVCodecContext *codec = codec_create(movie->output, def->format->video);
    codec->width = def->size.width;
    codec->height = def->size.height;
    codec->sample_aspect_ratio = (AVRational){1, 1};
    codec->framerate = def->rate;
    codec->time_base = movie->quantiser ? (AVRational){1, GIF_TICK_RATE} : av_inv_q(def->rate);
    codec->pix_fmt = movie->quantiser ? AV_PIX_FMT_PAL8 : pixel_format(def);
    if (def->format->max_crf) {
        codec->color_range = AVCOL_RANGE_MPEG;
        codec->colorspace = AVCOL_SPC_BT709;
        codec->color_primaries = AVCOL_PRI_BT709;
        codec->color_trc = AVCOL_TRC_BT709;
        codec->chroma_sample_location = AVCHROMA_LOC_CENTER;
        codec_check(movie->output, av_opt_set_int(codec->priv_data, "crf", def->crf, 0));
    }
    return start_codec(movie, codec, def->format->video_options);
}

static AVCodecContext *open_sound(const Movie *movie) {
    av_force_cpu_flags(0); /* FFmpeg's vector code rounds floats differently from one processor to the next */
    AVCodecContext *codec = codec_create(movie->output, movie->def.format->audio);
    codec->sample_fmt = codec->codec_id == AV_CODEC_ID_AAC ? AV_SAMPLE_FMT_FLTP : AV_SAMPLE_FMT_S16;
    codec->sample_rate = SOUND_RATE;
    codec->time_base = (AVRational){1, SOUND_RATE};
    codec->bit_rate = SOUND_BIT_RATE;
    av_channel_layout_default(&codec->ch_layout, SOUND_CHANNELS);
    return start_codec(movie, codec, NULL);
}

/* When frame `number` starts. */
static int64_t gif_tick(AVRational rate, int64_t number) {
    int ticks = av_cmp_q(rate, (AVRational){GIF_TICK_RATE, GIF_LEAST_TICKS}) > 0 ? GIF_LEAST_TICKS : 1;
    return ticks * av_rescale_rnd(number, (int64_t)rate.den * GIF_TICK_RATE, (int64_t)rate.num * ticks,
                                  ticks > 1 ? AV_ROUND_UP : AV_ROUND_NEAR_INF);
}

Movie *movie_open(const MovieDef *def) {
    Movie *movie = NEW(Movie, 1);
    *movie = (Movie){*def, output_open(def->path), .packet = must_have(ffmpeg()->av_packet_alloc())};
    if (def->format->kind == FORMAT_GIF) movie->quantiser = quantiser_create();
    char *url = format_text("file:%s", movie->output->temporary); /* or a colon in it would name a protocol */
    codec_check(movie->output, ffmpeg()->avformat_alloc_output_context2(&movie->muxer, NULL, def->format->muxer, url));
    movie->muxer->flags |= AVFMT_FLAG_BITEXACT;
    if (def->format->video) movie->video = add_track(movie, open_video(movie));
    if (def->soundtrack) movie->sound = add_track(movie, open_sound(movie));
    codec_check(movie->output, ffmpeg()->avio_open(&movie->muxer->pb, url, AVIO_FLAG_WRITE));
    AVDictionary *options = codec_options(def->format->muxer_options);
    codec_check(movie->output, ffmpeg()->avformat_write_header(movie->muxer, &options));
    av_dict_free(&options);
    free(url);
    return movie;
}

/* Frees the frame; NULL drains the encoder. Every packet is taken at once, so the encoder never refuses a frame. */
static void encode(Movie *movie, const Track *track, AVFrame *frame) {
    codec_check(movie->output, ffmpeg()->avcodec_send_frame(track->codec, frame));
    av_frame_free(&frame);
    for (AVPacket *packet = movie->packet;;) {
        int result = ffmpeg()->avcodec_receive_packet(track->codec, packet);
        if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return;
        codec_check(movie->output, result);
        if (track == &movie->video) packet->duration = 1; /* without one, the last frame is cut off */
        packet->data += movie->spare_header;
        packet->size -= movie->spare_header;
        movie->spare_header = 0;
        packet->stream_index = track->stream->index;
        ffmpeg()->av_packet_rescale_ts(packet, track->codec->time_base, track->stream->time_base);
        codec_check(movie->output, ffmpeg()->av_interleaved_write_frame(movie->muxer, packet));
    }
}

AVFrame *movie_convert(const Movie *movie, const uint8_t *rgba) {
    AVFrame *picture = codec_new_picture(movie->def.size, pixel_format(&movie->def));
    LANES_PICK(movie->def.isa, pixels_convert)(rgba, picture);
    return picture;
}

/* FFmpeg's encoder stores only what has changed for as long as its first palette lasts, so each palette gets a new
 * encoder, whose file header is not wanted. */
static void restart_gif(Movie *movie) {
    ffmpeg()->avcodec_free_context(&movie->video.codec);
    movie->video.codec = open_video(movie);
    movie->spare_header = GIF_HEADER_BYTES;
}

/* A frame that would last no time is left out. The muxer times each of the others by the next, and the last by this
 * option. */
static void add_to_gif(Movie *movie, AVFrame *picture, int64_t number) {
    int64_t start = gif_tick(movie->def.rate, number), ticks = gif_tick(movie->def.rate, number + 1) - start;
    if (ticks > 0) {
        if (quantiser_adapt(movie->quantiser, picture) && number > 0) restart_gif(movie);
        AVFrame *reduced = quantiser_reduce(movie->quantiser, picture);
        reduced->pts = start;
        codec_check(movie->output, av_opt_set_int(movie->muxer->priv_data, "final_delay", ticks, 0));
        encode(movie, &movie->video, reduced);
    }
    av_frame_free(&picture);
}

void movie_add(Movie *movie, AVFrame *picture) {
    int64_t number = movie->video.added++;
    movie_add_sound(movie, (double)number / av_q2d(movie->def.rate));
    picture->pts = number;
    if (movie->quantiser)
        add_to_gif(movie, picture, number);
    else
        encode(movie, &movie->video, picture);
}

static AVFrame *sound_frame(const AVCodecContext *codec, const float *pairs, int count) {
    AVFrame *frame = must_have(av_frame_alloc());
    frame->format = codec->sample_fmt;
    frame->nb_samples = count;
    frame->sample_rate = SOUND_RATE;
    av_channel_layout_default(&frame->ch_layout, SOUND_CHANNELS);
    if (av_frame_get_buffer(frame, 0) < 0) fail("out of memory");
    for (int i = 0; i < count * SOUND_CHANNELS; i++) {
        if (frame->format == AV_SAMPLE_FMT_FLTP)
            ((float *)frame->data[i % SOUND_CHANNELS])[i / SOUND_CHANNELS] = pairs[i];
        else
            ((int16_t *)frame->data[0])[i] = (int16_t)lrintf(pairs[i] * INT16_MAX);
    }
    return frame;
}

static int sound_block(const Movie *movie) {
    return movie->sound.codec->frame_size ? movie->sound.codec->frame_size : SOUND_BLOCK;
}

/* False once the soundtrack has run dry. */
static bool add_sound_block(Movie *movie) {
    float *pairs = NEW(float, sound_block(movie) * SOUND_CHANNELS);
    int count = soundtrack_take(movie->def.soundtrack, pairs, sound_block(movie));
    if (count > 0) {
        AVFrame *frame = sound_frame(movie->sound.codec, pairs, count);
        frame->pts = movie->sound.added;
        movie->sound.added += count;
        encode(movie, &movie->sound, frame);
    }
    free(pairs);
    return count > 0;
}

/* Only the last block may be short, so this stays a sample clear of what rounding may have left unplayed. */
void movie_add_sound(Movie *movie, double seconds) {
    while (movie->sound.codec && (double)(movie->sound.added + sound_block(movie) + 1) < seconds * SOUND_RATE)
        if (!add_sound_block(movie)) return;
}

void movie_close(Movie *movie) {
    if (movie->video.codec) encode(movie, &movie->video, NULL);
    if (movie->sound.codec) {
        while (add_sound_block(movie)) continue;
        encode(movie, &movie->sound, NULL);
    }
    codec_check(movie->output, ffmpeg()->av_write_trailer(movie->muxer));
    codec_check(movie->output, ffmpeg()->avio_closep(&movie->muxer->pb));
    output_commit(movie->output);
    ffmpeg()->avformat_free_context(movie->muxer);
    ffmpeg()->avcodec_free_context(&movie->video.codec);
    ffmpeg()->avcodec_free_context(&movie->sound.codec);
    ffmpeg()->av_packet_free(&movie->packet);
    free(movie->quantiser);
    free(movie);
}
