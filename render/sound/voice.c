#include "voice.h"

#include "sound.h"

static const float FADED = 1e-3f;        /* of its peak: a voice ends 60 dB down */
static const float HIGHEST_PITCH = 0.2f; /* turns a sample; the filter's tangent is a short series */
static const float GLIDE_DONE = 1e-9f;   /* turns a sample; keeps denormals out */
static const float DAMPING = 0.002f;     /* seconds */

static int samples_in(float seconds) { return (int)(seconds * SOUND_RATE + 0.5f); }

/* The factor a sample of a decay with this time constant. */
static float fall_for(float seconds) { return seconds > 0 ? exp_f(-1 / (seconds * SOUND_RATE)) : 1; }

static float fraction(float turns) { return turns - floorf(turns); }

/* Good to 2e-4, which is 74 dB under the tone, and several times quicker than sin_f. */
static float sine_of_turns(float turns) {
    float x = 4 * fabsf(fraction(turns - 0.25f) - 0.5f) - 1, q = x * x;
    return x * (1.5706268f - q * (0.6432292f - q * 0.0727102f));
}

Voice voice_start(const Layer *layer, Strike strike, Random noise) {
    float to_turns = strike.pitch / SOUND_RATE, hz_to = layer->glide > 0 ? layer->hz_to : layer->hz;
    float angle = (strike.pan + 1) * (PI / 4); /* equal power */
    return (Voice){.layer = layer,
                   .age = -samples_in(strike.delay * strike.stretch),
                   .attack = max_i(samples_in(layer->attack * strike.stretch), 1),
                   .decay_from = samples_in((layer->attack + layer->hold) * strike.stretch),
                   .gain = layer->level * strike.gain,
                   .left = cos_f(angle),
                   .right = sin_f(angle),
                   .envelope = 1,
                   .fall = fall_for(layer->decay * strike.stretch),
                   .pitch_to = hz_to * to_turns,
                   .pitch_gap = (layer->hz - hz_to) * to_turns,
                   .glide = fall_for(layer->glide * strike.stretch),
                   .flutter_pitch = layer->flutter_hz / (strike.stretch * SOUND_RATE),
                   .noise = noise};
}

static float next_tone(Voice *voice, float pitch, float envelope) {
    voice->phase = fraction(voice->phase + pitch);
    float bend = voice->layer->overtones * (0.5f / PI) * envelope * sine_of_turns(voice->phase);
    return sine_of_turns(voice->phase + bend);
}

void voice_damp(Voice *voice) {
    if (voice->age <= 0) voice->age = 0, voice->envelope = FADED;
    voice->decay_from = 0;
    voice->fall = fall_for(DAMPING);
    voice->damped = true;
}

bool voice_next(Voice *voice, float sum[2]) {
    int age = voice->age++;
    if (age < 0) return true;
    const Layer *layer = voice->layer;

    voice->flutter_phase = fraction(voice->flutter_phase + voice->flutter_pitch);
    float flutter = sine_of_turns(voice->flutter_phase);
    float pitch = min_f((voice->pitch_to + voice->pitch_gap) * (1 + layer->flutter_pitch * flutter), HIGHEST_PITCH);
    voice->pitch_gap = fabsf(voice->pitch_gap) > GLIDE_DONE ? voice->pitch_gap * voice->glide : 0;

    float envelope = smoothstep_f(0, (float)voice->attack, (float)age) * (voice->envelope - FADED) *
                     (1 - layer->flutter_level * 0.5f * (1 - flutter));
    float sample =
        layer->q > 0 ? band_next(&voice->band, &voice->noise, pitch, layer->q) : next_tone(voice, pitch, envelope);
    sample *= voice->gain * envelope;
    sum[0] += sample * voice->left;
    sum[1] += sample * voice->right;

    if (age >= voice->decay_from) voice->envelope *= voice->fall;
    return voice->envelope > FADED;
}
