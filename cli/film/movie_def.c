/* What the options ask of a film. */
#include "fail.h"
#include "film/movie.h"

static bool wants_sound(const Args *args, const Format *format, const Timeline *timeline, const Take *take) {
    args_exclude(args, OPTION_SOUND, OPTION_NO_SOUND);
    bool asked = args_has(args, OPTION_SOUND) || !format->video;
    if (asked && args_has(args, OPTION_NO_SOUND)) args_refuse(args, OPTION_NO_SOUND, "a WAV file is only sound");
    if (asked && !format->audio) args_refuse(args, OPTION_SOUND, format_text("%s has no sound", format->name));
    if (asked && !timeline_is_unbroken(timeline)) args_refuse(args, OPTION_FRAMES, "sound needs a range with no gaps");
    return asked || ((args_has(args, OPTION_TAKE) || take->open_ended) && !args_has(args, OPTION_NO_SOUND) &&
                     format->audio && timeline_is_unbroken(timeline));
}

MovieDef movie_def_from(const Args *args, const char *path, const Timeline *timeline, Performance *performance) {
    const Format *format = format_of(path);
    if (args_has(args, OPTION_CRF) && !format->max_crf) args_refuse(args, OPTION_CRF, "only MP4 and WebM take it");
    int crf = (int)args_integer(args, OPTION_CRF, 0, format->max_crf, format->default_crf);
    if (wants_sound(args, format, timeline, &performance->take))
        performance->soundtrack = soundtrack_create(timeline_time(timeline, 0));
    return (MovieDef){path,
                      format,
                      .rate = timeline->rate,
                      .crf = crf,
                      .isa = performance->isa,
                      .soundtrack = performance->soundtrack};
}
