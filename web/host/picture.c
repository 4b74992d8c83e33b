/* The software renderer. New settings make a new renderer in the same memory. */
#include "heap.h"
#include "render.h"
#include "session.h"

/* Draft is made for this size and then shrunk, so that the scaler's steps keep its caches and take no memory. */
enum { LIVE_SIDE = 2048 };

static Arena arena;
static RenderDef def;    /* as at creation */
static RenderDef wanted; /* for the next picture */
static Renderer *renderer;
static uint8_t *rgba;

static bool serves(const RenderDef *made) {
    return made->width >= wanted.width && made->height >= wanted.height && made->quality == wanted.quality &&
           made->samples == wanted.samples && made->pass == wanted.pass && made->background == wanted.background &&
           made->background_colour == wanted.background_colour;
}

static void create_renderer(void) {
    def = wanted;
    if (def.quality == QUALITY_DRAFT && def.pass == PASS_BEAUTY)
        def.width = max_i(def.width, LIVE_SIDE), def.height = max_i(def.height, LIVE_SIDE);
    heap_renew(&arena, render_memory(&def) + 4 * (size_t)def.width * (size_t)def.height);
    rgba = ARENA_NEW(&arena, uint8_t, 4 * def.width * def.height);
    renderer = rgba ? render_create(&arena, &def) : NULL;
}

/* `samples` may be 0 for the quality's own. */
ENTRY void picture_choose(int width, int height, Quality quality, Pass pass, Background background, int samples,
                          uint32_t background_colour, bool hasty) {
    wanted = render_defaults();
    wanted.width = width;
    wanted.height = height;
    wanted.quality = quality;
    wanted.samples = samples ? samples : render_default_samples(quality);
    wanted.pass = pass;
    wanted.background = background;
    wanted.background_colour = background_colour;
    wanted.hasty = hasty;
}

/* `coarse` draws the candy without its relief, which no command does. */
ENTRY void picture_pose(float yaw, float pitch, float zoom, bool coarse, bool live) {
    FrameNeeds needs = render_needs(&wanted);
    if (live) needs = session_live_needs(needs);
    if (coarse) needs.finest = DETAIL_COARSE;
    session_frame((Orbit){yaw, pitch, zoom}, needs);
}

/* Returns NULL, or the cause of a failure. */
ENTRY const char *picture_prepare(void) {
    if (!renderer || !serves(&def)) create_renderer();
    if (!renderer) return "a picture of this size and quality does not fit the page's memory";
    render_adjust(renderer, &wanted);
    return NULL;
}

ENTRY const uint8_t *picture_draw(void) {
    render_frame(renderer, session_last_frame(), (Image){.rgba = rgba});
    return rgba;
}
