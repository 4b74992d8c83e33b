#include "render.h"

enum { FILM_SAMPLES = 16, TRUTH_SAMPLES = 1024 };

RenderDef render_defaults(void) {
    return (RenderDef){
        .width = 1080, .height = 1080, .quality = QUALITY_STANDARD, .samples = 1, .threads = 1, .isa = isa_best()};
}

int render_default_samples(Quality quality) {
    return quality == QUALITY_TRUTH ? TRUTH_SAMPLES : quality == QUALITY_FILM ? FILM_SAMPLES : 1;
}

FrameNeeds render_needs(const RenderDef *def) {
    return (FrameNeeds){.finest = def->quality == QUALITY_DRAFT ? DETAIL_MEDIUM : DETAIL_FINE,
                        .shutter = def->quality >= QUALITY_FILM};
}
