// How fast the match runs: as its room says, or for a replay as the viewer likes.
#pragma once

#include "protocol/replay/playback.h"
#include "protocol/session/session.h"

// It has a session or a playback, never both.
typedef struct {
    Session *session;
    Playback *playback;
    uint32_t percent; // as last asked for
    bool is_paused;   // of a playback
    bool is_seeking;
    int32_t sought_tick;
    double ticks_owed; // less than one
} Pace;

// The playback counts, if there is one.
Pace pace_of(Session *session, Playback *playback);

// Once a frame: plays a replay on. Returns the ticks a second at which the view's clock should run.
double pace_advance(Pace *pace, float elapsed_s);

bool pace_is_paused(const Pace *pace);
uint32_t pace_percent(const Pace *pace);

// In a replay, and for the host while no other person plays. Otherwise the speed is fixed, and pauses are counted.
bool pace_is_free(const Pace *pace);

// For a replay. It takes effect at the next pace_advance, so that the view never changes in the midst of a frame.
void pace_seek(Pace *pace, int32_t tick);
int32_t pace_replay_tick(const Pace *pace); // counting a seek that has yet to take effect

// Where the pace is not free, the server may refuse, and says why.
void pace_set_paused(Pace *pace, bool paused);
// `steps` is 1 for the next faster speed, and -1 for slower. Does nothing where the pace is not free.
void pace_step(Pace *pace, int steps);
