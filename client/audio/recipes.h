// What each sound is made of.
#pragma once

#include "client/audio/audio.h"

typedef enum { WAVE_NONE, WAVE_SINE, WAVE_BELL, WAVE_SAW, WAVE_NOISE } Wave;

// One tone or hiss. Its pitch glides from `from_hz` to `to_hz`; noise is filtered to lie below its pitch.
typedef struct {
    Wave wave;
    float start_s, length_s;
    float from_hz, to_hz;
    float loudness;
    float attack_s;   // then it dies away
    float flutter_hz; // of its loudness; 0 for none
} Voice;

enum { MOST_VOICES = 6 };

typedef struct {
    Voice voices[MOST_VOICES]; // up to the first WAVE_NONE
} Recipe;

const Recipe *recipe_of_sound(Sound sound);
// Its voices last one second, do not glide or die away, and have whole pitches, so that it can be repeated.
const Recipe *recipe_of_hum(Hum hum);
