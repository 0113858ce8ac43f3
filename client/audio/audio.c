#include "client/audio/audio.h"

#include "client/audio/synth.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <alsa/asoundlib.h>
#include <glib.h>
#include <math.h>

#define HUM_EASING 0.2F      // of the way to its new loudness, at each call
#define WORLD_HEADROOM 0.55F // a battle plays many sounds at once

// Channels: one for each hum, then the interface's, then the world's.
enum {
    INTERFACE_CHANNELS = 4,
    WORLD_CHANNELS = 14,
    FIRST_WORLD_CHANNEL = HUM_COUNT + INTERFACE_CHANNELS,
    INTERFACE_GROUP = 1,
    WORLD_GROUP = 2,
    BUFFER_FRAMES = 1024,
    TAKES = 3,            // of each sound of the world, so that repeats differ
    LEAST_REPEAT_MS = 55, // closer repeats would only make it louder
};

typedef struct {
    Recording recording;
    Mix_Chunk *chunk; // NULL until it is first played
} Take;

struct Audio {
    bool has_device;
    AudioVolumes volumes;
    Take sounds[SOUND_COUNT][TAKES];
    int next_take[SOUND_COUNT];
    uint64_t quiet_until_ms[SOUND_COUNT];
    Take hums[HUM_COUNT];
    float hum_loudness[HUM_COUNT];
};

// With no sound card, ALSA would fill the terminal with complaints.
static void ignore_alsa_error(const char *file G_GNUC_UNUSED, int line G_GNUC_UNUSED,
                              const char *function G_GNUC_UNUSED, int code G_GNUC_UNUSED,
                              const char *format G_GNUC_UNUSED, ...) {
}

Audio *audio_open(AudioVolumes volumes) {
    snd_lib_error_set_handler(ignore_alsa_error);
    Audio *audio = g_new0(Audio, 1);
    audio->volumes = volumes;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return audio;
    if (Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) != 0) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return audio;
    }
    audio->has_device = true;
    Mix_AllocateChannels(FIRST_WORLD_CHANNEL + WORLD_CHANNELS);
    Mix_GroupChannels(HUM_COUNT, FIRST_WORLD_CHANNEL - 1, INTERFACE_GROUP);
    Mix_GroupChannels(FIRST_WORLD_CHANNEL, FIRST_WORLD_CHANNEL + WORLD_CHANNELS - 1, WORLD_GROUP);
    return audio;
}

static void take_clear(Take *take) {
    g_clear_pointer(&take->chunk, Mix_FreeChunk);
    g_free(take->recording.samples);
}

void audio_close(Audio *audio) {
    for (int i = 0; i < SOUND_COUNT * TAKES; i++)
        take_clear(&audio->sounds[i / TAKES][i % TAKES]);
    for (int hum = 0; hum < HUM_COUNT; hum++)
        take_clear(&audio->hums[hum]);
    if (audio->has_device) {
        Mix_CloseAudio();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    g_free(audio);
}

void audio_set_volumes(Audio *audio, AudioVolumes volumes) {
    audio->volumes = volumes;
}

static Mix_Chunk *chunk_of(Take *take, const Recipe *recipe, int number, bool is_hum) {
    if (!take->chunk) {
        take->recording = synth_record(recipe, number, is_hum);
        take->chunk = Mix_QuickLoad_RAW((Uint8 *)take->recording.samples,
                                        (Uint32)(take->recording.frame_count * 2 * sizeof(int16_t)));
    }
    return take->chunk;
}

// The nearer ear hears all of it.
static void place_channel(int channel, float pan, float loudness) {
    const float left = sqrtf(CLAMP(1 - pan, 0, 1));
    const float right = sqrtf(CLAMP(1 + pan, 0, 1));
    Mix_SetPanning(channel, (Uint8)(left * UINT8_MAX), (Uint8)(right * UINT8_MAX));
    Mix_Volume(channel, (int)lroundf(CLAMP(loudness, 0, 1) * MIX_MAX_VOLUME));
}

void audio_play(Audio *audio, Sound sound) {
    audio_play_placed(audio, sound, 0, 1);
}

void audio_play_placed(Audio *audio, Sound sound, float pan, float loudness) {
    if (!audio || !audio->has_device || SDL_GetTicks64() < audio->quiet_until_ms[sound])
        return;
    const bool is_of_world = sound >= SOUND_CANNON;
    loudness *=
        audio->volumes.master * (is_of_world ? audio->volumes.world * WORLD_HEADROOM : audio->volumes.interface);
    if (loudness * MIX_MAX_VOLUME < 1)
        return;
    const int take = is_of_world ? audio->next_take[sound] : 0;
    Mix_Chunk *chunk = chunk_of(&audio->sounds[sound][take], recipe_of_sound(sound), take, false);
    audio->next_take[sound] = (take + 1) % TAKES;
    audio->quiet_until_ms[sound] = SDL_GetTicks64() + LEAST_REPEAT_MS;

    const int group = is_of_world ? WORLD_GROUP : INTERFACE_GROUP;
    int channel = Mix_GroupAvailable(group);
    if (channel < 0)
        channel = MAX(Mix_GroupOldest(group), is_of_world ? FIRST_WORLD_CHANNEL : HUM_COUNT);
    Mix_HaltChannel(channel); // first, since stopping a channel forgets its panning
    place_channel(channel, pan, loudness);
    Mix_PlayChannel(channel, chunk, 0);
}

void audio_set_hum(Audio *audio, Hum hum, float pan, float loudness) {
    if (!audio || !audio->has_device)
        return;
    audio->hum_loudness[hum] += (loudness - audio->hum_loudness[hum]) * HUM_EASING;
    const float heard = audio->hum_loudness[hum] * audio->volumes.master * audio->volumes.world;
    if (heard * MIX_MAX_VOLUME < 1) {
        Mix_HaltChannel((int)hum);
        return;
    }
    place_channel((int)hum, pan, heard);
    if (!Mix_Playing((int)hum))
        Mix_PlayChannel((int)hum, chunk_of(&audio->hums[hum], recipe_of_hum(hum), 0, true), -1);
}

void audio_stop_hum(Audio *audio, Hum hum) {
    if (!audio || !audio->has_device)
        return;
    audio->hum_loudness[hum] = 0;
    Mix_HaltChannel((int)hum);
}
