// Turns events into the toolkit's state, by the places of the last pass.
#pragma once

#include "client/ui/ui.h"

// Returns whether the toolkit took the event; a pass should then follow. `takes_all_keys` is for a screen that has no
// keys of its own. Places in mouse events are pixels.
bool ui_feed(Ui *ui, const SDL_Event *event, bool takes_all_keys);

// Finds what is under the pointer. Returns whether that has changed.
bool ui_update_hover(Ui *ui);
