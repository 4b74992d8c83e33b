#include "pool.h"

/* 0 unless voice `first` is the first of its sound that is still to be heard. */
static float sound_loudness(const Pool *pool, int first) {
    float loudness = 0;
    for (int i = 0; i < pool->count; i++) {
        if (pool->sounds[i] != pool->sounds[first] || pool->voices[i].damped) continue;
        if (i < first) return 0;
        loudness += voice_loudness(&pool->voices[i]);
    }
    return pool->voices[first].damped ? 0 : loudness;
}

void pool_begin_sound(Pool *pool, int most) {
    pool->newest++;
    if (pool->count < most) return;
    int playing = 0;
    uint32_t faintest = 0;
    float least = 0;
    for (int i = 0; i < pool->count; i++) {
        float loudness = sound_loudness(pool, i);
        if (loudness == 0) continue;
        if (playing++ == 0 || loudness < least) least = loudness, faintest = pool->sounds[i];
    }
    for (int i = 0; i < pool->count && playing >= most; i++)
        if (pool->sounds[i] == faintest) voice_damp(&pool->voices[i]);
}

void pool_add(Pool *pool, Voice voice) {
    int place = pool->count;
    if (place < MAX_VOICES) {
        pool->count++;
    } else {
        float least = voice_loudness(&voice);
        for (int i = 0; i < MAX_VOICES; i++)
            if (voice_loudness(&pool->voices[i]) < least) least = voice_loudness(&pool->voices[i]), place = i;
        if (place == MAX_VOICES) return;
    }
    pool->voices[place] = voice;
    pool->sounds[place] = pool->newest;
}

void pool_next(Pool *pool, float sample[2]) {
    sample[0] = sample[1] = 0;
    for (int i = pool->count - 1; i >= 0; i--) {
        if (voice_next(&pool->voices[i], sample)) continue;
        pool->count--;
        pool->voices[i] = pool->voices[pool->count];
        pool->sounds[i] = pool->sounds[pool->count];
    }
}
