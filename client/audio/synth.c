#include "client/audio/synth.h"

#include "common/base/random.h"

#include <glib.h>
#include <math.h>

#define TURN (2 * (float)M_PI)
#define SAW_BRIGHTNESS 5.0F // a saw is filtered to lie below this many times its pitch

typedef struct {
    float phase; // turns
    float filtered[2];
    Random random;
} Oscillator;

// Two simple low-pass filters, one after the other.
static float low_pass(Oscillator *oscillator, float input, float share) {
    oscillator->filtered[0] += (input - oscillator->filtered[0]) * share;
    return oscillator->filtered[1] += (oscillator->filtered[0] - oscillator->filtered[1]) * share;
}

static float next_sample(Oscillator *oscillator, Wave wave, float hz, float spent) {
    const float step = hz / SAMPLE_RATE;
    oscillator->phase += step;
    oscillator->phase -= floorf(oscillator->phase);
    const float angle = oscillator->phase * TURN;
    switch (wave) {
    case WAVE_BELL:
        return sinf(angle + 1.3F * (1 - spent) * (1 - spent) * sinf(2 * angle));
    case WAVE_SAW:
        return low_pass(oscillator, 2 * oscillator->phase - 1, MIN(1, step * TURN * SAW_BRIGHTNESS)) * 1.3F;
    case WAVE_NOISE: {
        // The less that the filter lets through, the more it is amplified.
        const float share = 1 - expf(-step * TURN);
        return low_pass(oscillator, (float)random_fraction(&oscillator->random) * 2 - 1, share) * 1.4F / sqrtf(share);
    }
    default:
        return sinf(angle);
    }
}

static float envelope(const Voice *voice, float seconds) {
    if (seconds < voice->attack_s)
        return seconds / voice->attack_s;
    const float left = 1 - (seconds - voice->attack_s) / (voice->length_s - voice->attack_s);
    return left * left * left;
}

static void add_voice(float *mix, const Voice *voice, int take, bool is_hum) {
    Oscillator oscillator = {.random = {random_derive((uint64_t)take, (uint64_t)voice->from_hz)}};
    const int frames = (int)(voice->length_s * SAMPLE_RATE);
    const double glide = pow(voice->to_hz / voice->from_hz, 1.0 / frames);
    double hz = voice->from_hz * (1 + 0.06 * (take % 2 ? take : -take / 2.0));
    // A hum's filters are run in first, so that it begins as it ends.
    for (int i = 0; is_hum && i < SAMPLE_RATE / 10; i++)
        next_sample(&oscillator, voice->wave, (float)hz, 0);
    mix += (int)(voice->start_s * SAMPLE_RATE);
    for (int i = 0; i < frames; i++) {
        const float seconds = (float)i / SAMPLE_RATE;
        const float flutter = voice->flutter_hz > 0 ? 0.6F + 0.4F * cosf(seconds * voice->flutter_hz * TURN) : 1;
        mix[i] += next_sample(&oscillator, voice->wave, (float)hz, seconds / voice->length_s) * voice->loudness *
                  flutter * (is_hum ? 1 : envelope(voice, seconds));
        hz *= glide;
    }
}

Recording synth_record(const Recipe *recipe, int take, bool is_hum) {
    int count = 0;
    size_t frame_count = 0;
    for (; count < MOST_VOICES && recipe->voices[count].wave != WAVE_NONE; count++) {
        const Voice *voice = &recipe->voices[count];
        frame_count =
            MAX(frame_count, (size_t)(voice->start_s * SAMPLE_RATE) + (size_t)(voice->length_s * SAMPLE_RATE));
    }
    g_autofree float *mix = g_new0(float, frame_count);
    for (int i = 0; i < count; i++)
        add_voice(mix, &recipe->voices[i], take, is_hum);
    const Recording recording = {g_new(int16_t, 2 * frame_count), frame_count};
    for (size_t i = 0; i < frame_count; i++) {
        const float rounded = mix[i] / sqrtf(1 + mix[i] * mix[i]); // loud peaks are squeezed, not clipped
        recording.samples[2 * i] = recording.samples[2 * i + 1] = (int16_t)(rounded * INT16_MAX);
    }
    return recording;
}
