#include "film/easel.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "fail.h"

static void read_background(const Args *args, RenderDef *def) {
    enum { DIGITS = 6 };
    const char *value = args->value[OPTION_BACKGROUND];
    if (!value) return;
    def->background = strcasecmp(value, "transparent") == 0 ? BACKGROUND_TRANSPARENT : BACKGROUND_COLOUR;
    if (def->background == BACKGROUND_TRANSPARENT) return;
    if (value[0] != '#' || strlen(value + 1) != DIGITS || strspn(value + 1, "0123456789abcdefABCDEF") != DIGITS)
        args_refuse(args, OPTION_BACKGROUND, "expected transparent, or a colour such as '#ffe0c0'");
    def->background_colour = (uint32_t)strtoul(value + 1, NULL, 16);
}

RenderDef render_def_from(const Args *args) {
    RenderDef def = render_defaults();
    Size size = args_size(args, OPTION_SIZE, RENDER_MAX_SIDE, "pixels", (Size){def.width, def.height});
    def.width = size.width;
    def.height = size.height;
    def.quality = (Quality)args_choice(args, OPTION_QUALITY, (int)def.quality);
    def.samples = (int)args_integer(args, OPTION_SAMPLES, 1, RENDER_MAX_SAMPLES, render_default_samples(def.quality));
    if (args_has(args, OPTION_SAMPLES) && def.quality < QUALITY_FILM)
        args_refuse(args, OPTION_SAMPLES, "it needs --quality film or truth");
    def.pass = (Pass)args_choice(args, OPTION_PASS, (int)def.pass);
    read_background(args, &def);
    def.keeps_fragments = true;
    def.threads = args_threads(args);
    def.isa = args_isa(args);
    return def;
}

Easel easel_create(const RenderDef *def) {
    size_t size = render_memory(def);
    Arena arena = arena_over(allocate(size, 1), size);
    return (Easel){must_have(render_create(&arena, def)), arena.base};
}
