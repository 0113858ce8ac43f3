#include "client/render/effects/soundscape.h"

#define FULL_LOUDNESS_WIDTH_M 150.0F // a wider view is as if heard from higher up
#define WIDEST_PAN 0.8F

// Sounds of one kind that begin in one frame are played as one, between their places.
typedef struct {
    float power;
    float weighted_pan;
} Chorus;

static void join(Chorus *chorus, const Stage *stage, Vec2 place, float loudness) {
    const Vec2 off_centre = {2 * place.x / (float)stage->camera.width - 1,
                             2 * place.y / (float)stage->camera.height - 1};
    const float nearness = stage_share(1.25F - 0.55F * hypotf(off_centre.x, off_centre.y));
    const float power = loudness * nearness * loudness * nearness;
    chorus->power += power;
    chorus->weighted_pan += power * CLAMP(off_centre.x, -1, 1) * WIDEST_PAN;
}

static float pan_of(Chorus chorus) {
    return chorus.power > 0 ? chorus.weighted_pan / chorus.power : 0;
}

static float loudness_of(Chorus chorus, const Stage *stage) {
    const float height = MAX(1, (float)(stage->shown.right - stage->shown.left) / FULL_LOUDNESS_WIDTH_M);
    return sqrtf(MIN(1, chorus.power) / height);
}

static void play_spectacles(Audio *audio, const Stage *stage) {
    static const struct {
        Sound sound;
        float loudness;
    } VOICES[SPECTACLE_KIND_COUNT] = {
        [SPECTACLE_CANNON_SHOT] = {SOUND_CANNON, 0.55F},
        [SPECTACLE_IMPACT] = {SOUND_CANNON, 0.35F},
        [SPECTACLE_DISCHARGE] = {SOUND_DISCHARGE, 0.55F},
        [SPECTACLE_ROCKET_LAUNCH] = {SOUND_ROCKET, 0.55F},
        [SPECTACLE_BLAST] = {SOUND_BLAST, 0.7F},
        [SPECTACLE_FIELD_HIT] = {SOUND_SHIELD_HIT, 0.45F},
        [SPECTACLE_DESTROYED] = {SOUND_DESTRUCTION, 0.9F},
        [SPECTACLE_TELEPORTED] = {SOUND_TELEPORT, 0.7F},
        [SPECTACLE_JUMPED] = {SOUND_ROCKET, 0.25F},
        [SPECTACLE_GUN_FIRED] = {SOUND_CANNON, 0.35F},
        [SPECTACLE_BULLET_HIT] = {SOUND_SHIELD_HIT, 0.25F},
        [SPECTACLE_LASER] = {SOUND_DISCHARGE, 0.5F},
        [SPECTACLE_BLOW] = {SOUND_BLAST, 0.45F},
    };
    Chorus choruses[SOUND_COUNT] = {0};
    size_t count = 0;
    const Spectacle *spectacles = view_spectacles(stage->view, &count);
    for (size_t i = 0; i < count; i++) {
        const Spectacle *spectacle = &spectacles[i];
        join(&choruses[VOICES[spectacle->kind].sound], stage,
             stage_place(stage, stage_metres(spectacle->from.x), stage_metres(spectacle->from.y)),
             VOICES[spectacle->kind].loudness * (0.8F + 0.05F * (float)spectacle->strength));
    }
    for (Sound sound = 0; sound < SOUND_COUNT; sound++)
        if (choruses[sound].power > 0)
            audio_play_placed(audio, sound, pan_of(choruses[sound]), loudness_of(choruses[sound], stage));
}

void soundscape_play(Audio *audio, const Stage *stage, const Cast *cast) {
    play_spectacles(audio, stage);
    Chorus hums[HUM_COUNT] = {0};
    for (CastGroup group = CAST_GROUND; group <= CAST_AIR && stage->elapsed_seconds > 0; group++) {
        size_t count = 0;
        const Actor *actors = cast_actors(cast, group, &count);
        for (size_t i = 0; i < count; i++) {
            const ObjectRecord *record = actors[i].record;
            if (record->flags & OBJECT_REMEMBERED)
                continue;
            if (record->flags & OBJECT_FLYING)
                join(&hums[HUM_ROTORS], stage, actors[i].centre, 0.4F);
            else if (record->flags & OBJECT_DIGGING)
                join(&hums[HUM_DRILLS], stage, actors[i].centre, 0.35F);
            else if (!point_is_zero(record->course.velocity))
                join(&hums[HUM_ENGINES], stage, actors[i].centre, 0.2F + 0.08F * stage_metres(record->radius));
        }
    }
    for (Hum hum = 0; hum < HUM_COUNT; hum++)
        audio_set_hum(audio, hum, pan_of(hums[hum]), loudness_of(hums[hum], stage));
}

void soundscape_hush(Audio *audio) {
    for (Hum hum = 0; hum < HUM_COUNT; hum++)
        audio_stop_hum(audio, hum);
}
