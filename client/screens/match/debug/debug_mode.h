// Debug mode: code, variables, log and time slider, beside a smaller battlefield. It is open while the hud says so.
#pragma once

#include "client/screens/match/hud/hud.h"

typedef struct DebugMode DebugMode;

DebugMode *debug_mode_new(Hud *hud);
void debug_mode_free(DebugMode *mode);

// Once a frame, after the hud's update.
void debug_mode_update(DebugMode *mode);

// The rest do nothing, and give false, unless it is open. It takes the function keys that debuggers usually have.
bool debug_mode_take_key(DebugMode *mode, const SDL_Keysym *key);
// In place of all the hud's panels but the top bar and the dialogs.
bool debug_mode_build(DebugMode *mode);
// On the battlefield, over the hud's marks.
void debug_mode_draw(DebugMode *mode);
