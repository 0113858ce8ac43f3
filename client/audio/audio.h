// The game's sound. All of it is synthesised; with no audio device every call does nothing.
#pragma once

#include <stdbool.h>

typedef struct Audio Audio;

typedef enum {
    // The interface
    SOUND_CLICK,
    SOUND_SELECT,
    SOUND_ORDER,
    SOUND_ATTACK_ORDER,
    SOUND_REFUSED,
    SOUND_CHAT,
    SOUND_PING,
    // Alerts
    SOUND_UNDER_ATTACK,
    SOUND_UNIT_READY,
    SOUND_RESEARCHED,
    SOUND_FAULT,
    SOUND_MATCH_START,
    SOUND_VICTORY,
    SOUND_DEFEAT,
    // The world, which the scene plays
    SOUND_CANNON,
    SOUND_ROCKET,
    SOUND_DISCHARGE,
    SOUND_SHIELD_HIT,
    SOUND_BLAST,
    SOUND_DESTRUCTION,
    SOUND_TELEPORT,
    SOUND_COUNT
} Sound;

// Sounds that go on for as long as something on screen makes them.
typedef enum { HUM_ENGINES, HUM_ROTORS, HUM_DRILLS, HUM_COUNT } Hum;

// Each from 0 to 1.
typedef struct {
    float master;
    float world;
    float interface; // alerts too
} AudioVolumes;

// Never fails. Each sound is made when it is first played.
Audio *audio_open(AudioVolumes volumes);
void audio_close(Audio *audio);
void audio_set_volumes(Audio *audio, AudioVolumes volumes);

// These accept a NULL `audio`. `pan` runs from -1 (left) to 1 (right), `loudness` from 0 to 1.
void audio_play(Audio *audio, Sound sound);
void audio_play_placed(Audio *audio, Sound sound, float pan, float loudness);
// Call once a frame: the hum eases towards the loudness.
void audio_set_hum(Audio *audio, Hum hum, float pan, float loudness);
void audio_stop_hum(Audio *audio, Hum hum);
