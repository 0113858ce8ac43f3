// What can be heard from where the camera is.
#pragma once

#include "client/audio/audio.h"
#include "client/render/units/cast.h"

// Call once a frame, after the cast has been gathered.
void soundscape_play(Audio *audio, const Stage *stage, const Cast *cast);
void soundscape_hush(Audio *audio);
