#pragma once

#include "tests/client/support/window.h"

// Drops files on the game's window as a file manager does, by the XDND protocol. `paths` ends with NULL.
void window_drop(TestWindow *window, const char *const *paths);
