/* Cues wait for their sample, merge with others of their kind, and strike voices. Everything is decided a sample at a
 * time, which is why the size of a block never shows. */
#include "sound.h"

#include "master.h"
#include "patch.h"

enum { MAX_VOICES = 64 };

static const float SLOWEST = 1.0f / 16, FASTEST = 4; /* speeds beyond these sound like these */
static const float FAINTEST = 0.02f;                 /* strength; anything weaker is not heard */
static const float STEREO_WIDTH = 0.7f;              /* the pan at the picture's edge */
static const float GAP_JITTER = 0.35f;               /* share of a gap; an even beat of ticks would hum */
static const float REPEAT_SCATTER = 0.35f;           /* octaves, either way */
static const float REPEAT_SPREAD = 0.3f;             /* pan, either way */

/* The cues of one kind that have come since it last sounded. */
typedef struct {
    Cue strongest;
    float power;       /* 0 when there are none */
    int64_t free_from; /* the first sample at which it may sound again */
} Crowd;

struct Sound {
    Cue waiting[SOUND_MAX_WAITING]; /* a ring */
    int first_waiting, waiting_count;
    Crowd crowds[CUE_KIND_COUNT];
    Voice voices[MAX_VOICES];
    int voice_count;
    Master master;
    int64_t now; /* the next sample */
};

_Static_assert(sizeof(Sound) + 64 <= SOUND_MEMORY, "SOUND_MEMORY must hold a Sound and its alignment");

Sound *sound_create(Arena *arena) { return ARENA_NEW(arena, Sound, 1); }

void sound_add(Sound *sound, const Cue *cue) {
    if (sound->waiting_count == SOUND_MAX_WAITING || !(cue->strength >= FAINTEST)) return;
    sound->waiting[(sound->first_waiting + sound->waiting_count++) % SOUND_MAX_WAITING] = *cue;
}

static void join_crowd(Crowd *crowd, const Cue *cue) {
    if (crowd->power == 0 || cue->strength > crowd->strongest.strength) crowd->strongest = *cue;
    float power = square_f(saturate_f(cue->strength));
    crowd->power = max_f(crowd->power, power) + patch_for(cue->kind)->crowd * min_f(crowd->power, power);
}

static void admit_cues(Sound *sound) {
    while (sound->waiting_count > 0) {
        const Cue *cue = &sound->waiting[sound->first_waiting];
        if (cue->time * SOUND_RATE >= (double)sound->now + 0.5) return;
        join_crowd(&sound->crowds[cue->kind], cue);
        sound->first_waiting = (sound->first_waiting + 1) % SOUND_MAX_WAITING;
        sound->waiting_count--;
    }
}

/* When all are busy the faintest gives way, which may be the newcomer. */
static void add_voice(Sound *sound, Voice voice) {
    if (sound->voice_count < MAX_VOICES) {
        sound->voices[sound->voice_count++] = voice;
        return;
    }
    Voice *faintest = &voice;
    for (int i = 0; i < MAX_VOICES; i++)
        if (voice_loudness(&sound->voices[i]) < voice_loudness(faintest)) faintest = &sound->voices[i];
    *faintest = voice;
}

static float scattered(Random *random, float octaves) { return pow_f(2, random_between(random, -octaves, octaves)); }

static void strike_layer(Sound *sound, const Layer *layer, Strike first, Random *random) {
    first.delay = layer->at;
    for (int i = 0; i <= layer->repeats; i++) {
        Strike strike = first;
        if (i > 0) {
            strike.gain *= 1 - (float)i / (float)(layer->repeats + 1);
            strike.delay += layer->every * ((float)i + random_between(random, -GAP_JITTER, GAP_JITTER));
            strike.pitch *= scattered(random, REPEAT_SCATTER);
            strike.pan += random_between(random, -REPEAT_SPREAD, REPEAT_SPREAD);
        }
        add_voice(sound, voice_start(layer, strike, random_stream(random_bits(random), 0)));
    }
}

/* Slow motion stretches a sound with the picture, and lowers it by half as many octaves: at a quarter of the pitch
 * most of these sounds would be too deep to hear. */
static void sound_crowd(Sound *sound, Crowd *crowd) {
    const Cue *cue = &crowd->strongest;
    const Patch *patch = patch_for(cue->kind);
    Random random = random_stream((uint64_t)sound->now, cue->kind);
    float speed = clamp_f(cue->speed, SLOWEST, FASTEST);
    float pitch = sqrtf(speed) * pow_f(2, patch->tone_octaves * (saturate_f(cue->tone) - 0.5f));
    Strike strike = {.gain = sqrtf(min_f(crowd->power, 1)),
                     .pitch = pitch * scattered(&random, patch->scatter),
                     .stretch = 1 / speed,
                     .pan = STEREO_WIDTH * clamp_f(cue->pan, -1, 1)};
    for (int i = 0; i < patch->layer_count; i++) strike_layer(sound, &patch->layers[i], strike, &random);

    float jitter = patch->crowd > 0 ? random_between(&random, -GAP_JITTER, GAP_JITTER) : 0;
    crowd->free_from = sound->now + (int64_t)(patch->gap * (1 + jitter) * strike.stretch * SOUND_RATE);
    crowd->power = 0;
}

static void sound_crowds(Sound *sound) {
    for (Crowd *crowd = sound->crowds; crowd < sound->crowds + CUE_KIND_COUNT; crowd++)
        if (crowd->power > 0 && sound->now >= crowd->free_from) sound_crowd(sound, crowd);
}

static void mix_voices(Sound *sound, float sample[2]) {
    sample[0] = sample[1] = 0;
    for (int i = sound->voice_count - 1; i >= 0; i--)
        if (!voice_next(&sound->voices[i], sample)) sound->voices[i] = sound->voices[--sound->voice_count];
}

void sound_render(Sound *sound, float *out, int count) {
    for (int i = 0; i < count; i++, out += SOUND_CHANNELS, sound->now++) {
        admit_cues(sound);
        sound_crowds(sound);
        mix_voices(sound, out);
        master_next(&sound->master, out);
    }
}
