// Keys that are pressed with Ctrl.
#pragma once

#include "client/ui/ui.h"

// AltGr reports itself as Ctrl with Alt on some systems.
static inline bool shortcut_has_ctrl(const SDL_Keysym *key) {
    return (key->mod & KMOD_CTRL) != 0 && (key->mod & KMOD_ALT) == 0;
}

// The letter of a key that is pressed with Ctrl: by the layout where that has Latin ones, and otherwise by the key's
// place. 0 for any other press.
SDL_Keycode shortcut_letter(const SDL_Keysym *key);

// As ui_take_key, for Ctrl with that letter, and with or without Shift. It comes before a field that is built later.
bool ui_take_shortcut(Ui *ui, SDL_Keycode letter, bool with_shift);
