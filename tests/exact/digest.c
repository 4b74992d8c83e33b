/* Prints hashes of state, pixels and sound along each toy's demo and its rough take, FOLDER/TOY.take.
 *
 *     digest FOLDER THREADS auto|baseline SECONDS [TOY]
 *
 * Each take is played for SECONDS at most. State and sound cover everything up to their line's time. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hash.h"
#include "rig.h"
#include "sound/sound.h"

enum { BLOCKS_A_SECOND = 20, BLOCK = SOUND_RATE / BLOCKS_A_SECOND, BLOCKS_A_LINE = 31 };

/* A line each, in turn. The demos are long enough for the first two. */
static const Quality QUALITIES[] = {QUALITY_STANDARD, QUALITY_DRAFT, QUALITY_FILM, QUALITY_STANDARD, QUALITY_DRAFT};
enum { QUALITY_COUNT = sizeof QUALITIES / sizeof *QUALITIES, TRUTH_LINE = 3 };

static void hear(void *sound, const Cue *cue) { sound_add(sound, cue); }

static uint64_t hash_picture(Rig *rig, int line) {
    Sketch sketch = rig_draw(rig, line == TRUTH_LINE ? QUALITY_TRUTH : QUALITIES[line % QUALITY_COUNT]);
    uint64_t hash = hash_bytes(HASH_START, sketch.image.rgba, (size_t)sketch.values);
    return hash_bytes(hash, sketch.image.linear, (size_t)sketch.values * sizeof(float));
}

static uint64_t hash_state(uint64_t hash, const Player *player) {
    PlayerState state = player_state(player);
    for (const Reading *reading = state.readings; reading < state.readings + state.reading_count; reading++) {
        hash = hash_bytes(hash, (double[]){reading->value, reading->second}, 2 * sizeof(double));
        if (reading->word) hash = hash_bytes(hash, reading->word, strlen(reading->word));
    }
    return hash_add(hash, state.hash);
}

static void digest(Rig *rig, const char *name, double seconds) {
    static float samples[BLOCK][SOUND_CHANNELS];
    Arena arena = arena_over(rig_allocate(SOUND_MEMORY), SOUND_MEMORY);
    Sound *sound = sound_create(&arena);
    rig_start(rig, hear, sound);
    uint64_t state = HASH_START, heard = HASH_START;
    int lines = (int)(fmin(seconds, rig->take.duration) * BLOCKS_A_SECOND) / BLOCKS_A_LINE;
    for (int block = 1; block <= lines * BLOCKS_A_LINE; block++) {
        double time = (double)block / BLOCKS_A_SECOND;
        player_seek(rig->player, time);
        sound_render(sound, samples[0], BLOCK);
        state = hash_state(state, rig->player);
        heard = hash_bytes(heard, samples, sizeof samples);
        if (block % BLOCKS_A_LINE) continue;
        uint64_t pixels = hash_picture(rig, block / BLOCKS_A_LINE - 1);
        printf("%s %s %5.2f state %016" PRIx64 " pixels %016" PRIx64 " sound %016" PRIx64 "\n", rig->take.toy->name,
               name, time, state, pixels, heard);
    }
    free(arena.base);
}

int main(int argc, char **argv) {
    if (argc != 5 && argc != 6) rig_fail("usage", "digest FOLDER THREADS auto|baseline SECONDS [TOY]");
    Isa isa = strcmp(argv[3], "baseline") == 0 ? ISA_BASELINE : isa_best();
    double seconds = strtod(argv[4], NULL);
    for (const Toy *const *toy = TOYS; *toy; toy++) {
        if (argv[5] && *toy != toy_find(argv[5])) continue;
        Rig *rig = rig_create(isa, (int)strtol(argv[2], NULL, 10));
        take_demo(&rig->take, *toy);
        digest(rig, "demo", seconds);
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "%s/%s.take", argv[1], (*toy)->name);
        rig_read_take(rig, path);
        digest(rig, "rough", seconds);
        rig_free(rig);
    }
    return 0;
}
