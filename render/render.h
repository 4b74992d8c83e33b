/* Turns a Frame into pixels. The bits depend on the frame and on the settings above `threads`, and on nothing else. */
#pragma once

#include "arena.h"
#include "frame.h"
#include "isa.h"

enum { RENDER_MAX_SIDE = 8192, RENDER_MAX_THREADS = 256, RENDER_MAX_SAMPLES = 1 << 16 };

typedef enum { QUALITY_DRAFT, QUALITY_STANDARD, QUALITY_FILM, QUALITY_TRUTH } Quality;

typedef enum { PASS_BEAUTY, PASS_CANDY, PASS_THICKNESS, PASS_DEPTH, PASS_NORMAL } Pass;

typedef enum {
    BACKGROUND_SET,         /* everything in the frame */
    BACKGROUND_TRANSPARENT, /* only the candy and its shadows, with alpha */
    BACKGROUND_COLOUR,      /* the same, over `background_colour` */
} Background;

struct Batch;
struct Glimpse;
struct Hunch;
struct Layer;
struct Mending;
struct Paint;
struct PaintWork;

typedef struct {
    int width, height;
    Quality quality;
    int samples; /* a pixel, for film and truth; see render_default_samples */
    Pass pass;
    Background background;
    uint32_t background_colour; /* sRGB 0xrrggbb */
    bool hasty;                 /* the page's lighter draft; only for the beauty pass with its set */
    bool unenlarged;            /* a small picture is painted at its own size, as a part of a large one would be */
    bool without_candy;         /* for train/: truth leaves black each pixel whose middle shows candy, to save time */
    bool keeps_fragments;       /* spends memory, so that a film need not raster again what stands still */
    int threads;
    Isa isa;
    double (*clock)(void); /* the host's, in seconds, to time the stages; NULL leaves them untimed */
    void (*progress)(void *context, float done); /* called as a film or truth frame gets on; may be NULL */
    void *progress_context;
    /* For train/, on the thread that paints: each tile that has sent cones into candy, each vector of a draft's
     * candy, and each of a Fixture, in the lanes of `isa`. What they inspect is then unmixed. Any may be NULL. */
    void (*inspect_cones)(const struct Paint *paint, const struct PaintWork *work, int tile);
    void (*inspect_hunch)(const struct Paint *paint, const struct PaintWork *work, const struct Batch *batch, int mixer,
                          const struct Hunch *hunch, const struct Layer *skin, const struct Glimpse *seen);
    void (*inspect_prop)(const struct Paint *paint, const struct PaintWork *work, const struct Batch *batch,
                         const struct Mending *mending);
    void *inspect_context;
} RenderDef;

/* The caller owns both arrays: width * height * 4 values, rows from the top. Either may be NULL. */
typedef struct {
    uint8_t *rgba; /* sRGB, tone mapped and dithered, with straight alpha */
    float *linear; /* linear light with premultiplied alpha, or a pass's raw values */
} Image;

typedef struct {
    const char *name;
    double seconds; /* over all frames so far */
} RenderStage;

typedef struct Renderer Renderer;

RenderDef render_defaults(void);
int render_default_samples(Quality quality);
FrameNeeds render_needs(const RenderDef *def);

/* Whether the picture is neither a pass nor a cut-out. */
static inline bool render_shows_set(const RenderDef *def) {
    return def->pass == PASS_BEAUTY && def->background == BACKGROUND_SET;
}

/* The size of arena that render_create needs. Only the pages that a picture touches become resident. */
size_t render_memory(const RenderDef *def);
Renderer *render_create(Arena *arena, const RenderDef *def); /* NULL when the arena is full */
void render_frame(Renderer *renderer, const Frame *frame, Image out);

/* Goes on with this def's size and haste, keeping the caches. Neither side may exceed what it was at creation. */
void render_adjust(Renderer *renderer, const RenderDef *def);

/* The stages in order, and their number in `count`. */
const RenderStage *render_stages(const Renderer *renderer, int *count);
