// Plays a replay into a spectator's View, with no simulation.
#pragma once

#include "protocol/view/view.h"

typedef struct Playback Playback;

// Stands at the first tick. A file that is cut off plays as far as it goes.
Playback *playback_new(GBytes *file, GError **error);
Playback *playback_open(const char *path, GError **error);
void playback_free(Playback *playback);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playback, playback_free)

// The same object throughout. Call view_advance on it once a frame, as for a live match.
View *playback_view(const Playback *playback);
// NULL if the recording stops short of the match's end.
const M44__MatchResult *playback_result(const Playback *playback);

int32_t playback_first_tick(const Playback *playback);
int32_t playback_last_tick(const Playback *playback);
int32_t playback_tick(const Playback *playback);

// Goes to any tick, kept within the recording. A step of up to two seconds forward is playing, and brings its
// spectacles; anything else is a seek.
void playback_go_to(Playback *playback, int32_t tick);
