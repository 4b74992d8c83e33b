/* The least host that can play and draw a take. Any trouble ends the program. */
#pragma once

#include "player.h"
#include "render.h"

enum { RIG_MAX_ACTIONS = 1 << 17 };

/* It must stay where it is. */
typedef struct {
    Take take;
    Arena arena;
    Player *player;
    Frame frame;
    Isa isa;
    int threads;
    Renderer *renderers[QUALITY_TRUTH + 1];
    void *renderer_memory[QUALITY_TRUTH + 1];
} Rig;

/* Valid until the next one is drawn. */
typedef struct {
    Image image;
    int values; /* in each of its arrays */
} Sketch;

/* With an empty take of the default toy. */
Rig *rig_create(Isa isa, int threads);
void rig_free(Rig *rig);

void rig_read_take(Rig *rig, const char *path);

/* Makes the player for the take as it now is. `on_cue` may be NULL. */
void rig_start(Rig *rig, void (*on_cue)(void *context, const Cue *cue), void *context);

/* The present instant, very small and at an odd size. */
Sketch rig_draw(Rig *rig, Quality quality);

void *rig_allocate(size_t size); /* zeroed */
_Noreturn void rig_fail(const char *subject, const char *cause);
