#include "cues.h"

#include "session.h"
#include "sound/sound.h"

enum { MAX_TOASTS = 8, LONGEST_BLOCK = SOUND_RATE / 2 };

static const char *toasts[MAX_TOASTS]; /* a ring */
static int toasts_heard, toasts_read;

static Sound *sound;
static bool listening;
static int64_t samples_made;
/* Film time pauses, drops and starts again, while sound runs on. So the first cue since a block is put at the start of
 * the next block, and the others keep their distance from it. This is its film time, or negative before it comes. */
static double first_cue = -1;

void cues_hear(void *context, const Cue *cue) {
    (void)context;
    if (cue->kind == CUE_TOAST) {
        if (toasts_heard - toasts_read < MAX_TOASTS) toasts[toasts_heard++ % MAX_TOASTS] = cue->text;
    } else if (listening) {
        if (first_cue < 0 || cue->time < first_cue) first_cue = cue->time;
        Cue retimed = *cue;
        retimed.time += (double)samples_made / SOUND_RATE - first_cue;
        sound_add(sound, &retimed);
    }
}

ENTRY const char *cues_next_toast(void) {
    return toasts_read < toasts_heard ? toasts[toasts_read++ % MAX_TOASTS] : NULL;
}

/* Call this before the first cues_sound. */
ENTRY void cues_listen(bool on) {
    static unsigned char memory[SOUND_MEMORY];
    Arena arena = arena_over(memory, sizeof memory);
    if (!sound) sound = sound_create(&arena);
    listening = on;
}

ENTRY const float *cues_sound(int count) {
    static float block[LONGEST_BLOCK * SOUND_CHANNELS];
    count = min_i(count, LONGEST_BLOCK);
    sound_render(sound, block, count);
    samples_made += count;
    first_cue = -1;
    return block;
}
