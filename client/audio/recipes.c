#include "client/audio/recipes.h"

// Notes of the scale that the interface is tuned to, in hertz.
enum {
    D3 = 147,
    A3 = 220,
    D4 = 294,
    F4 = 349,
    A4 = 440,
    D5 = 587,
    E5 = 659,
    F5_SHARP = 740,
    A5 = 880,
    D6 = 1175,
    E6 = 1319
};

#define NOTE(start, length, hz, loudness) \
    { WAVE_BELL, start, length, hz, hz, loudness, 0.004F, 0 }

static const Recipe SOUNDS[SOUND_COUNT] = {
    [SOUND_CLICK] = {{{WAVE_SINE, 0, 0.045F, 1500, 900, 0.22F, 0.001F, 0},
                      {WAVE_NOISE, 0, 0.02F, 6000, 3000, 0.08F, 0.001F, 0}}},
    [SOUND_SELECT] = {{NOTE(0, 0.09F, A5, 0.16F), NOTE(0.04F, 0.12F, D6, 0.14F)}},
    [SOUND_ORDER] = {{NOTE(0, 0.08F, D5, 0.2F), NOTE(0.055F, 0.14F, A5, 0.18F)}},
    [SOUND_ATTACK_ORDER] = {{{WAVE_SAW, 0, 0.09F, A4, A4, 0.14F, 0.003F, 0},
                             {WAVE_SAW, 0.07F, 0.18F, D4, D4, 0.18F, 0.003F, 0}}},
    [SOUND_REFUSED] = {{{WAVE_SAW, 0, 0.12F, 160, D3, 0.22F, 0.005F, 0},
                        {WAVE_SAW, 0.12F, 0.2F, D3, 125, 0.22F, 0.005F, 0}}},
    [SOUND_CHAT] = {{NOTE(0, 0.18F, E6, 0.13F), NOTE(0.08F, 0.3F, A5, 0.15F)}},
    [SOUND_PING] = {{{WAVE_SINE, 0, 0.6F, E6, 1290, 0.28F, 0.003F, 0},
                     {WAVE_SINE, 0.22F, 0.6F, E6, 1290, 0.1F, 0.003F, 0}}},
    [SOUND_UNDER_ATTACK] = {{{WAVE_SAW, 0, 0.3F, E5, E5, 0.24F, 0.02F, 0},
                             {WAVE_SAW, 0.16F, 0.3F, 466, 466, 0.24F, 0.02F, 0},
                             {WAVE_SAW, 0.36F, 0.3F, E5, E5, 0.24F, 0.02F, 0},
                             {WAVE_SAW, 0.52F, 0.45F, 466, 466, 0.24F, 0.02F, 0}}},
    [SOUND_UNIT_READY] = {{NOTE(0, 0.25F, A4, 0.17F), NOTE(0.09F, 0.4F, D5, 0.17F)}},
    [SOUND_RESEARCHED] = {{NOTE(0, 0.4F, D5, 0.18F), NOTE(0.1F, 0.4F, F5_SHARP, 0.18F), NOTE(0.2F, 0.5F, A5, 0.18F),
                           NOTE(0.3F, 0.8F, D6, 0.18F)}},
    [SOUND_FAULT] = {{{WAVE_SAW, 0, 0.4F, F4, A3, 0.24F, 0.005F, 28}}},
    [SOUND_MATCH_START] = {{{WAVE_SAW, 0, 1.6F, D3, D3, 0.16F, 0.35F, 0},
                            {WAVE_SAW, 0, 1.6F, A3, A3, 0.12F, 0.45F, 0},
                            NOTE(0.45F, 1.1F, D5, 0.2F),
                            NOTE(0.6F, 1.2F, A5, 0.16F)}},
    [SOUND_VICTORY] = {{NOTE(0, 0.6F, A4, 0.24F),
                        NOTE(0.18F, 0.6F, D5, 0.24F),
                        NOTE(0.36F, 1.9F, F5_SHARP, 0.2F),
                        NOTE(0.54F, 2, A5, 0.22F),
                        {WAVE_SAW, 0.36F, 2.2F, D3, D3, 0.14F, 0.2F, 0},
                        {WAVE_SAW, 0.36F, 2.2F, A3, A3, 0.1F, 0.2F, 0}}},
    [SOUND_DEFEAT] = {{NOTE(0, 0.9F, A4, 0.24F),
                       NOTE(0.35F, 0.9F, F4, 0.24F),
                       NOTE(0.7F, 1.9F, D4, 0.26F),
                       {WAVE_SAW, 0.7F, 2, D3, 139, 0.16F, 0.25F, 0}}},

    [SOUND_CANNON] = {{{WAVE_SAW, 0, 0.2F, 1500, 130, 0.3F, 0.001F, 0},
                       {WAVE_SINE, 0, 0.24F, 190, 55, 0.42F, 0.002F, 0},
                       {WAVE_NOISE, 0, 0.13F, 6000, 700, 0.26F, 0.001F, 0}}},
    [SOUND_ROCKET] = {{{WAVE_NOISE, 0, 0.7F, 700, 4200, 0.42F, 0.05F, 0},
                       {WAVE_SINE, 0, 0.14F, 150, 70, 0.3F, 0.003F, 0}}},
    [SOUND_DISCHARGE] = {{{WAVE_NOISE, 0, 0.3F, 9000, 3000, 0.36F, 0.002F, 73},
                          {WAVE_SAW, 0, 0.3F, 125, 98, 0.34F, 0.004F, 47}}},
    [SOUND_SHIELD_HIT] = {{{WAVE_BELL, 0, 0.32F, 820, 560, 0.28F, 0.002F, 34},
                           {WAVE_SINE, 0, 0.26F, 250, 200, 0.22F, 0.004F, 0}}},
    [SOUND_BLAST] = {{{WAVE_NOISE, 0, 0.75F, 2400, 110, 0.58F, 0.002F, 0},
                      {WAVE_SINE, 0, 0.45F, 115, 38, 0.5F, 0.003F, 0}}},
    [SOUND_DESTRUCTION] = {{{WAVE_NOISE, 0, 1.6F, 1700, 55, 0.66F, 0.003F, 0},
                            {WAVE_SINE, 0, 0.9F, 90, 28, 0.55F, 0.004F, 0},
                            {WAVE_NOISE, 0.13F, 0.7F, 4200, 600, 0.18F, 0.01F, 19},
                            {WAVE_BELL, 0.03F, 0.5F, 317, 290, 0.09F, 0.002F, 0}}},
    [SOUND_TELEPORT] = {{{WAVE_SINE, 0, 0.7F, 220, 2400, 0.28F, 0.2F, 22},
                         {WAVE_BELL, 0.25F, 0.6F, D6, D6, 0.14F, 0.02F, 13}}},
};

static const Recipe HUMS[HUM_COUNT] = {
    [HUM_ENGINES] = {{{WAVE_SAW, 0, 1, 55, 55, 0.13F, 0, 11},
                      {WAVE_SINE, 0, 1, 83, 83, 0.07F, 0, 0},
                      {WAVE_NOISE, 0, 1, 260, 260, 0.1F, 0, 0}}},
    [HUM_ROTORS] = {{{WAVE_NOISE, 0, 1, 700, 700, 0.2F, 0, 17}, {WAVE_SAW, 0, 1, 102, 102, 0.08F, 0, 17}}},
    [HUM_DRILLS] = {{{WAVE_NOISE, 0, 1, 1500, 1500, 0.09F, 0, 31}, {WAVE_SAW, 0, 1, 148, 148, 0.06F, 0, 7}}},
};

const Recipe *recipe_of_sound(Sound sound) {
    return &SOUNDS[sound];
}

const Recipe *recipe_of_hum(Hum hum) {
    return &HUMS[hum];
}
