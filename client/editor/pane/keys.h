// What the keyboard does to a pane's text.
#pragma once

#include "client/editor/pane/pane.h"

// Takes the pass's key or text, if the pane has the keyboard. Escape, with nothing selected, gives the keyboard up.
void pane_take_keys(Pane *pane, Ui *ui, const PaneInput *input);

// Does what Ctrl and that letter do: 'c' copies.
void pane_run_shortcut(Pane *pane, int letter);
