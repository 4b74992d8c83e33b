/* Cues wait for their sample, merge with others of their kind, and strike voices. Everything is decided a sample at a
 * time, which is why the size of a block never shows. */
#include "sound.h"

#include "audience.h"
#include "master.h"
#include "patch.h"
#include "pool.h"
#include "tape.h"

enum { MOST_SOUNDS_IN_HALL = 16 }; /* its echoes would turn more to mud */

static const float SLOWEST = 1.0f / 16, FASTEST = 4; /* speeds beyond these sound like these */
static const float FAINTEST = 0.02f;                 /* strength; anything weaker is not heard */
static const float STEREO_WIDTH = 0.7f;              /* the pan at the picture's edge */
static const float GAP_JITTER = 0.35f;               /* share of a gap; an even beat of ticks would hum */
static const float REPEAT_SCATTER = 0.35f;           /* octaves, either way */
static const float REPEAT_SPREAD = 0.3f;             /* pan, either way */
static const float HOLD = 1.5f * CUE_HOLD;           /* seconds; a live host delivers cues unevenly */

/* The cues of one kind that have come since it last sounded. */
typedef struct {
    Cue strongest;
    float power;       /* 0 when there are none */
    int64_t free_from; /* the first sample at which it may sound again */
    Cue phrase;        /* the one that last sounded, at its merged strength */
    int64_t phrase_from;
    int strokes_left;
} Heap;

/* The last cue of a kind that says how things stand. */
typedef struct {
    float value, speed;
    int64_t until; /* the sample at which it lapses */
} Standing;

struct Sound {
    Cue waiting[SOUND_MAX_WAITING]; /* a ring */
    int first_waiting, waiting_count;
    Heap heaps[CUE_KIND_COUNT];
    int64_t next_due; /* no heap has anything to sound before this sample */
    Standing crowd, slow;
    Pool pool;
    Audience audience;
    Tape tape;
    Master master;
    int64_t now; /* the next sample */
};

_Static_assert(sizeof(Sound) + 64 <= SOUND_MEMORY, "SOUND_MEMORY must hold a Sound and its alignment");

Sound *sound_create(Arena *arena) { return ARENA_NEW(arena, Sound, 1); }

void sound_add(Sound *sound, const Cue *cue) {
    if (sound->waiting_count == SOUND_MAX_WAITING || !(cue->strength >= FAINTEST)) return;
    sound->waiting[(sound->first_waiting + sound->waiting_count++) % SOUND_MAX_WAITING] = *cue;
}

static float speed_of(const Cue *cue) { return clamp_f(cue->speed, SLOWEST, FASTEST); }

static Standing standing(const Sound *sound, const Cue *cue, float value) {
    return (Standing){value, speed_of(cue), sound->now + (int64_t)(HOLD * SOUND_RATE / min_f(speed_of(cue), 1))};
}

static void join_heap(Heap *heap, const Cue *cue) {
    if (heap->power == 0 || cue->strength > heap->strongest.strength) heap->strongest = *cue;
    float power = square_f(saturate_f(cue->strength));
    heap->power = max_f(heap->power, power) + patch_for(cue->kind)->heap * min_f(heap->power, power);
}

static void admit(Sound *sound, const Cue *cue) {
    if (cue->kind == CUE_CROWD) {
        sound->crowd = standing(sound, cue, saturate_f(cue->strength));
    } else if (cue->kind == CUE_SLOW) {
        sound->slow = standing(sound, cue, clamp_f(cue->tone, SLOWEST, 1));
    } else {
        join_heap(&sound->heaps[cue->kind], cue);
        sound->next_due = sound->now;
    }
}

static void admit_cues(Sound *sound) {
    while (sound->waiting_count > 0) {
        const Cue *cue = &sound->waiting[sound->first_waiting];
        if (cue->time * SOUND_RATE >= (double)sound->now + 0.5) return;
        admit(sound, cue);
        sound->first_waiting = (sound->first_waiting + 1) % SOUND_MAX_WAITING;
        sound->waiting_count--;
    }
}

static float scattered(Random *random, float octaves) { return pow_f(2, random_between(random, -octaves, octaves)); }

static void strike_layer(Sound *sound, const Layer *layer, Strike first, Random *random) {
    first.delay = layer->at;
    first.pan = clamp_f(first.pan + layer->side, -1, 1);
    for (int i = 0; i <= layer->repeats; i++) {
        Strike strike = first;
        if (i > 0) {
            strike.gain *= 1 - (float)i / (float)(layer->repeats + 1);
            strike.delay += layer->every * ((float)i + random_between(random, -GAP_JITTER, GAP_JITTER));
            strike.pitch *= scattered(random, REPEAT_SCATTER);
            strike.pan += random_between(random, -REPEAT_SPREAD, REPEAT_SPREAD);
        }
        pool_add(&sound->pool, voice_start(layer, strike, random_stream(random_bits(random), 0)));
    }
}

/* Slow motion stretches a sound with the picture, and lowers it by half as many octaves: at a quarter of the pitch
 * most of these sounds would be too deep to hear. */
static void strike_cue(Sound *sound, const Cue *cue, Random *random) {
    const Patch *patch = patch_for(cue->kind);
    float octaves =
        patch->tone_octaves * (saturate_f(cue->tone) - 0.5f) + patch->strength_octaves * (cue->strength - 1);
    Strike strike = {.gain = cue->strength,
                     .pitch = sqrtf(speed_of(cue)) * pow_f(2, octaves) * scattered(random, patch->scatter),
                     .stretch = 1 / speed_of(cue),
                     .pan = STEREO_WIDTH * clamp_f(cue->pan, -1, 1)};
    pool_begin_sound(&sound->pool, sound->now < sound->crowd.until ? MOST_SOUNDS_IN_HALL : MAX_VOICES + 1);
    for (int i = 0; i < patch->layer_count; i++) strike_layer(sound, &patch->layers[i], strike, random);
}

static void sound_heap(Sound *sound, Heap *heap) {
    Cue cue = heap->strongest;
    cue.strength = sqrtf(min_f(heap->power, 1));
    const Patch *patch = patch_for(cue.kind);
    Random random = random_stream((uint64_t)sound->now, cue.kind);
    if (patch->stroke_count == 0) strike_cue(sound, &cue, &random);
    if (cue.kind == CUE_ROAR) sound->audience.cheer = max_f(sound->audience.cheer, cue.strength);
    if (cue.kind == CUE_GASP) sound->audience.hush = 1;

    float jitter = patch->heap > 0 ? random_between(&random, -GAP_JITTER, GAP_JITTER) : 0;
    *heap = (Heap){.free_from = sound->now + (int64_t)(patch->gap * (1 + jitter) * (1 / speed_of(&cue)) * SOUND_RATE),
                   .phrase = cue,
                   .phrase_from = sound->now,
                   .strokes_left = patch->stroke_count};
}

static const Stroke *next_stroke(const Heap *heap) {
    const Patch *patch = patch_for(heap->phrase.kind);
    return &patch->strokes[patch->stroke_count - heap->strokes_left];
}

static int64_t stroke_due(const Heap *heap) {
    if (heap->strokes_left == 0) return INT64_MAX;
    return heap->phrase_from + (int64_t)(next_stroke(heap)->at * SOUND_RATE / speed_of(&heap->phrase));
}

static void sound_stroke(Sound *sound, Heap *heap) {
    Cue cue = heap->phrase;
    cue.strength *= next_stroke(heap)->strength;
    cue.tone = next_stroke(heap)->tone;
    Random random = random_stream((uint64_t)sound->now, cue.kind);
    strike_cue(sound, &cue, &random);
    heap->strokes_left--;
}

static void sound_heaps(Sound *sound) {
    sound->next_due = INT64_MAX;
    for (Heap *heap = sound->heaps; heap < sound->heaps + CUE_KIND_COUNT; heap++) {
        if (heap->power > 0 && sound->now >= heap->free_from) sound_heap(sound, heap);
        if (sound->now >= stroke_due(heap)) sound_stroke(sound, heap);
        if (heap->power > 0 && heap->free_from < sound->next_due) sound->next_due = heap->free_from;
        if (stroke_due(heap) < sound->next_due) sound->next_due = stroke_due(heap);
    }
}

/* A toy's own slow motion drags the tape. The take's has lowered each sound already, so in a hall it only muffles. */
static void mix(Sound *sound, float sample[2]) {
    bool crowded = sound->now < sound->crowd.until;
    float rate = sound->now < sound->slow.until ? sqrtf(sound->slow.value) : 1;
    float pitch = crowded ? sqrtf(sound->crowd.speed) : 1;
    if (tape_advance(&sound->tape, rate, min_f(rate, pitch))) {
        pool_next(&sound->pool, sound->tape.newest);
        audience_next(&sound->audience, crowded ? sound->crowd.value : 0, pitch, sound->tape.newest);
    }
    tape_read(&sound->tape, sample);
}

void sound_render(Sound *sound, float *out, int count) {
    for (int i = 0; i < count; i++, out += SOUND_CHANNELS, sound->now++) {
        admit_cues(sound);
        if (sound->now >= sound->next_due) sound_heaps(sound);
        mix(sound, out);
        master_next(&sound->master, sound->audience.presence, out);
    }
}
