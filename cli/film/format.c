#include "film/format.h"

#include "fail.h"
#include "files/path.h"
#include "maths.h"

/* x264 takes other shortcuts on other processors unless told not to. The rest finds the flat, still areas and spends
 * enough on them to keep their dither, without which the backdrop shows bands. */
static const char X264_OPTIONS[] = "preset=superfast x264-params=cpu-independent=1:"
                                   "mbtree=1:rc-lookahead=10:aq-strength=1.3:deadzone-intra=2:chroma-qp-offset=-4";

/* The realtime mode is seven times faster, but its loop filter wears the dither away frame by frame. */
static const char VP9_OPTIONS[] = "b=0 deadline=good cpu-used=5 lag-in-frames=0 aq-mode=1 sharpness=7";

static const Format FORMATS[] = {
    {FORMAT_MP4, "MP4", ".mp4", .default_crf = 16, .max_crf = 51, .muxer = "mp4",
     .muxer_options = "movflags=+faststart", .video = "libx264", .video_options = X264_OPTIONS, .audio = "aac"},
    {FORMAT_WEBM, "WebM", ".webm", .alpha = true, .default_crf = 14, .max_crf = 63, .muxer = "webm",
     .video = "libvpx-vp9", .video_options = VP9_OPTIONS, .audio = "libopus"},
    {FORMAT_GIF, "GIF", ".gif", .muxer = "gif", .muxer_options = "loop=0", .video = "gif",
     .video_options = "global_palette=0"},
    {FORMAT_MKV, "MKV", ".mkv", .alpha = true, .muxer = "matroska", .video = "ffv1", .video_options = "level=3 g=1",
     .audio = "flac"},
    {FORMAT_WAV, "WAV", ".wav", .muxer = "wav", .audio = "pcm_s16le"},
    {FORMAT_PNG, "PNG", ".png", .alpha = true},
    {FORMAT_EXR, "EXR", ".exr", .alpha = true},
};

void format_check_size(const Format *format, Size size, const char *cause) {
    int wide = size.width % 2, tall = size.height % 2;
    if (format->kind != FORMAT_MP4 || !(wide || tall)) return;
    Size below = {max_i(size.width - wide, 2), max_i(size.height - tall, 2)};
    fail("%s is %dx%d, but MP4 needs even sides: use %dx%d or %dx%d", cause, size.width, size.height, below.width,
         below.height, size.width + wide, size.height + tall);
}

void format_check_alpha(const Format *format, const char *cause) {
    if (!format->alpha)
        fail("%s is transparent, but %s has no alpha channel: use .webm, .mkv, .png or .exr", cause, format->name);
}

const Format *format_of(const char *path) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (path_ends_with(path, FORMATS[i].ending)) return &FORMATS[i];
    fail("-o %s: the name must end with .mp4, .webm, .gif, .mkv, .wav, .png or .exr", path);
}
