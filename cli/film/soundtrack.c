#include "film/soundtrack.h"

#include <libavutil/audio_fifo.h>
#include <pthread.h>
#include <stdlib.h>

#include "fail.h"

enum { BLOCK = SOUND_RATE / 100 }; /* samples: short enough that the cues of one never fill the queue */

struct Soundtrack {
    Sound *sound;
    int64_t first, made; /* samples */
    pthread_mutex_t lock;
    AVAudioFifo *queue;
    unsigned char memory[SOUND_MEMORY];
};

static int64_t sample_at(double seconds) { return llround(seconds * SOUND_RATE); }

Soundtrack *soundtrack_create(double start) {
    Soundtrack *soundtrack = NEW(Soundtrack, 1);
    Arena arena = arena_over(soundtrack->memory, sizeof soundtrack->memory);
    soundtrack->sound = must_have(sound_create(&arena));
    soundtrack->first = sample_at(start);
    soundtrack->queue = must_have(av_audio_fifo_alloc(AV_SAMPLE_FMT_FLT, SOUND_CHANNELS, SOUND_RATE));
    pthread_mutex_init(&soundtrack->lock, NULL);
    return soundtrack;
}

void soundtrack_free(Soundtrack *soundtrack) {
    if (!soundtrack) return;
    av_audio_fifo_free(soundtrack->queue);
    pthread_mutex_destroy(&soundtrack->lock);
    free(soundtrack);
}

void soundtrack_hear(void *soundtrack, const Cue *cue) { sound_add(((Soundtrack *)soundtrack)->sound, cue); }

static void make_block(Soundtrack *soundtrack, int count) {
    float pairs[BLOCK][SOUND_CHANNELS];
    sound_render(soundtrack->sound, pairs[0], count);
    int64_t early = soundtrack->first - soundtrack->made;
    soundtrack->made += count;
    if (early >= count) return;
    int skipped = early > 0 ? (int)early : 0;
    pthread_mutex_lock(&soundtrack->lock);
    int queued = av_audio_fifo_write(soundtrack->queue, (void *[]){pairs[skipped]}, count - skipped);
    pthread_mutex_unlock(&soundtrack->lock);
    if (queued < 0) fail("out of memory");
}

void soundtrack_follow(Soundtrack *soundtrack, Player *player, double seconds) {
    for (int64_t end = sample_at(seconds); soundtrack->made < end;) {
        int count = (int)(end - soundtrack->made < BLOCK ? end - soundtrack->made : BLOCK);
        player_seek(player, fmin((double)(soundtrack->made + count) / SOUND_RATE, seconds));
        make_block(soundtrack, count);
    }
    player_seek(player, seconds);
}

int soundtrack_take(Soundtrack *soundtrack, float *pairs, int count) {
    pthread_mutex_lock(&soundtrack->lock);
    int taken = av_audio_fifo_read(soundtrack->queue, (void *[]){pairs}, count);
    pthread_mutex_unlock(&soundtrack->lock);
    return taken;
}
