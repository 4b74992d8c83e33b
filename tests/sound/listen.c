#include "listen.h"

#include <stdlib.h>

#include "check.h"
#include "random.h"

float heard[LENGTH][SOUND_CHANNELS];
Cue script[MAX_CUES];

void play_in_blocks(const Cue *cues, int count, int block) {
    Arena arena = arena_over(calloc(1, SOUND_MEMORY), SOUND_MEMORY);
    Sound *sound = sound_create(&arena);
    assert_non_null(sound);
    for (int from = 0, next = 0; from < LENGTH; from += block) {
        while (next < count && cues[next].time * SOUND_RATE <= from + block) sound_add(sound, &cues[next++]);
        sound_render(sound, heard[from], min_i(block, LENGTH - from));
    }
    free(arena.base);
}

void play(Cue cue) { play_in_blocks(&cue, 1, STEP); }
Cue cue_of(CueKind kind) { return (Cue){.kind = kind, .strength = 1, .tone = 0.5f, .speed = 1}; }

int write_storm(CueKind first, CueKind last, int each_step) {
    Random random = random_stream(1, 0);
    int count = 0;
    for (int step = 0; step < 240; step++)
        for (int i = 0; i < each_step * (int)(last - first + 1); i++) {
            script[count] = cue_of((CueKind)((int)first + i / each_step));
            script[count].time = step / 120.0;
            script[count++].pan = random_between(&random, -1, 1);
        }
    return count;
}

float peak(int from, int to) {
    float largest = 0;
    for (int i = from; i < to; i++) largest = max_f(largest, max_f(fabsf(heard[i][0]), fabsf(heard[i][1])));
    return largest;
}

double level(int channel, int from, int to) {
    double power = 0;
    for (int i = from; i < to; i++) power += square_f(heard[i][channel]);
    return sqrt(power / (to - from));
}

int first_louder_than(float floor) {
    int i = 0;
    while (i < LENGTH && peak(i, i + 1) <= floor) i++;
    return i;
}

int last_louder_than(float floor) {
    int i = LENGTH - 1;
    while (i >= 0 && peak(i, i + 1) <= floor) i--;
    return i;
}

double pitch(int from) {
    double best_hz = 0, best = 0;
    for (int hz = 30; hz < 1000; hz += 3) {
        double turn = 2 * cos_f(2 * PI * (float)hz / SOUND_RATE), a = 0, b = 0;
        for (int i = from; i < SOUND_RATE; i++) {
            double next = heard[i][0] + turn * a - b;
            b = a;
            a = next;
        }
        double power = a * a + b * b - turn * a * b;
        if (power > best) best = power, best_hz = hz;
    }
    return best_hz;
}
