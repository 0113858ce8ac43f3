// What is on the screen, as text for programs that cannot see it. Each named box, and each label, is one line:
//
//     PATH <tab> X <tab> Y <tab> WIDTH <tab> HEIGHT <tab> STATES <tab> TEXT
//
// The rectangle is the part that can be seen, or all of a hidden box, in pixels.
// A label with no name has the path of the box that it is in,
// and "/label". STATES holds any of the words clickable, scrolls, active, disabled, focused, hidden (scrolled out of
// sight), covered (by a dialog) and clipped (it has too little room).
#pragma once

#include "client/ui/ui.h"

// Of the last pass. The caller frees it.
char *ui_listing(const Ui *ui);
