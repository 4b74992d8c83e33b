/* The software renderer. Live frames and photos share its memory: new settings make a new renderer in the same place.
 */
#include <string.h>

#include "render.h"
#include "session.h"

enum { PICTURE_MEMORY = 192 << 20 };

static unsigned char memory[PICTURE_MEMORY];
static Arena arena;
static RenderDef def;
static Renderer *renderer;
static uint8_t *rgba;

static bool same_picture(const RenderDef *a, const RenderDef *b) {
    return a->width == b->width && a->height == b->height && a->quality == b->quality && a->samples == b->samples &&
           a->pass == b->pass && a->background == b->background && a->background_colour == b->background_colour;
}

/* Zeroes only what was written, so that pages the last renderer never touched stay free. */
static void wipe(unsigned char *from, size_t size) {
    static const unsigned char ZEROS[4096];
    for (size_t at = 0; at < size; at += sizeof ZEROS)
        if (memcmp(from + at, ZEROS, sizeof ZEROS) != 0) memset(from + at, 0, sizeof ZEROS);
}

/* `samples` may be 0 for the quality's own. Returns NULL, or the cause of a failure. */
ENTRY const char *picture_prepare(int width, int height, Quality quality, Pass pass, Background background, int samples,
                                  uint32_t background_colour) {
    RenderDef wanted = render_defaults();
    wanted.width = width;
    wanted.height = height;
    wanted.quality = quality;
    wanted.samples = samples ? samples : render_default_samples(quality);
    wanted.pass = pass;
    wanted.background = background;
    wanted.background_colour = background_colour;
    wanted.threads = 1;
    if (renderer && same_picture(&wanted, &def)) return NULL;

    def = wanted;
    wipe(memory, arena.used);
    arena = arena_over(memory, sizeof memory);
    rgba = ARENA_NEW(&arena, uint8_t, 4 * width * height);
    renderer = rgba ? render_create(&arena, &def) : NULL;
    return renderer ? NULL : "a picture of this size and quality does not fit the page's memory";
}

ENTRY const uint8_t *picture_draw(float yaw, float pitch, float zoom) {
    render_frame(renderer, session_frame((Orbit){yaw, pitch, zoom}, render_needs(&def)), (Image){.rgba = rgba});
    return rgba;
}
