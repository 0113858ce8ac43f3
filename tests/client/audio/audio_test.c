#include "client/audio/synth.h"
#include "tests/support/test.h"

#include <SDL_mixer.h>
#include <stdatomic.h>

static const AudioVolumes FULL = {1, 1, 1};

TEST(every_sound_is_audible_unclipped_and_ends_softly) {
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        const Recording recording = synth_record(recipe_of_sound(sound), 0, false);
        int peak = 0;
        for (size_t i = 0; i < 2 * recording.frame_count; i++)
            peak = MAX(peak, abs(recording.samples[i]));
        ck_assert_msg(peak > 3000 && peak < 31000, "sound %d peaks at %d", sound, peak);
        ck_assert_int_lt(abs(recording.samples[0]), 50);
        ck_assert_int_lt(abs(recording.samples[2 * recording.frame_count - 1]), 50);
        g_free(recording.samples);
    }
}

typedef struct {
    atomic_long left, right;
} Ears;

// NOLINTNEXTLINE(readability-non-const-parameter): SDL's type
static void listen_to_mix(void *context, Uint8 *stream, int size) {
    Ears *ears = context;
    const int16_t *samples = (const void *)stream;
    for (int i = 0; i < size / 4; i++) {
        ears->right += abs(samples[2 * i + 1]);
        ears->left += abs(samples[2 * i]);
    }
}

TEST(a_sound_on_the_left_is_heard_on_the_left) {
    g_setenv("SDL_AUDIODRIVER", "dummy", true);
    Audio *audio = audio_open(FULL);
    Ears ears = {0};
    Mix_SetPostMix(listen_to_mix, &ears);
    audio_play_placed(audio, SOUND_CANNON, -0.9F, 1);
    while (ears.left < 100000)
        g_usleep(1000);
    audio_close(audio);
    ck_assert_int_gt(ears.left, 2 * ears.right);
}

TEST(volumes_silence_their_own_sounds) {
    g_setenv("SDL_AUDIODRIVER", "dummy", true);
    Audio *audio = audio_open((AudioVolumes){.master = 1, .world = 0, .interface = 1});
    audio_play(audio, SOUND_DESTRUCTION);
    audio_set_hum(audio, HUM_ENGINES, 0, 1);
    ck_assert_int_eq(Mix_Playing(-1), 0);
    audio_set_volumes(audio, FULL);
    audio_set_hum(audio, HUM_ENGINES, 0, 1);
    ck_assert_int_eq(Mix_Playing(-1), 1);
    audio_stop_hum(audio, HUM_ENGINES);
    ck_assert_int_eq(Mix_Playing(-1), 0);
    audio_close(audio);
}

TEST(with_no_device_nothing_plays) {
    g_setenv("SDL_AUDIODRIVER", "none", true);
    Audio *audio = audio_open(FULL);
    audio_play(audio, SOUND_VICTORY);
    audio_set_hum(audio, HUM_DRILLS, 0, 1);
    ck_assert_int_eq(Mix_QuerySpec(NULL, NULL, NULL), 0);
    audio_close(audio);
}
