#include "rig.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TAKE_BYTES = RIG_MAX_ACTIONS * TAKE_LINE_BYTES, LARGEST_SIDE = 64 };

static const struct {
    int width, height, samples;
} SIZES[] = {[QUALITY_DRAFT] = {61, 47, 1},
             [QUALITY_STANDARD] = {45, 51, 1},
             [QUALITY_FILM] = {23, 19, 2},
             [QUALITY_TRUTH] = {13, 11, 2}};

void rig_fail(const char *subject, const char *cause) {
    fprintf(stderr, "%s: %s\n", subject, cause);
    exit(2);
}

void *rig_allocate(size_t size) {
    void *memory = calloc(1, size);
    if (!memory) rig_fail("calloc", "out of memory");
    return memory;
}

Rig *rig_create(Isa isa, int threads) {
    Rig *rig = rig_allocate(sizeof(Rig));
    rig->take = take_over(rig_allocate(RIG_MAX_ACTIONS * sizeof(Action)), RIG_MAX_ACTIONS);
    rig->isa = isa;
    rig->threads = threads;
    return rig;
}

void rig_free(Rig *rig) {
    for (int quality = 0; quality <= QUALITY_TRUTH; quality++) free(rig->renderer_memory[quality]);
    free(rig->arena.base);
    free(rig->take.actions);
    free(rig);
}

void rig_read_take(Rig *rig, const char *path) {
    static char text[MAX_TAKE_BYTES];
    FILE *file = fopen(path, "rb");
    if (!file) rig_fail(path, strerror(errno));
    size_t size = fread(text, 1, sizeof text, file);
    if (!feof(file)) rig_fail(path, "cannot read all of it");
    fclose(file);
    TakeError error;
    if (!take_parse(&rig->take, text, size, &error)) rig_fail(path, error.cause);
}

void rig_start(Rig *rig, void (*on_cue)(void *context, const Cue *cue), void *context) {
    size_t size = player_memory(rig->take.toy);
    free(rig->arena.base);
    rig->arena = arena_over(rig_allocate(size), size);
    PlayerDef def = {.take = &rig->take, .isa = rig->isa, .on_cue = on_cue, .cue_context = context};
    rig->player = player_create(&rig->arena, &def);
    if (!rig->player) rig_fail(rig->take.toy->name, "it does not fit the memory that it asks for");
}

static Renderer *renderer_for(Rig *rig, const RenderDef *def) {
    if (!rig->renderers[def->quality]) {
        size_t size = render_memory(def);
        Arena arena = arena_over(rig_allocate(size), size);
        rig->renderer_memory[def->quality] = arena.base;
        rig->renderers[def->quality] = render_create(&arena, def);
    }
    return rig->renderers[def->quality];
}

Sketch rig_draw(Rig *rig, Quality quality) {
    static uint8_t rgba[4 * LARGEST_SIDE * LARGEST_SIDE];
    static float linear[4 * LARGEST_SIDE * LARGEST_SIDE];
    RenderDef def = render_defaults();
    def.width = SIZES[quality].width;
    def.height = SIZES[quality].height;
    def.samples = SIZES[quality].samples;
    def.quality = quality;
    def.isa = rig->isa;
    def.threads = rig->threads;
    Sketch sketch = {{rgba, linear}, 4 * def.width * def.height};
    player_frame(rig->player, ORBIT_NONE, render_needs(&def), &rig->frame);
    render_frame(renderer_for(rig, &def), &rig->frame, sketch.image);
    return sketch;
}
