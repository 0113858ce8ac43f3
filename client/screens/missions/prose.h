// A mission's text on the screen.
#pragma once

#include "client/ui/ui.h"

// For a column. Empty lines part paragraphs; a line that begins "- " is an item, and one indented by four is code.
void prose_build(Ui *ui, const char *text, Font font);

// A whole dialog of such text, with one button. Returns whether the player has done with it.
bool prose_dialog_build(Ui *ui, const char *title, const char *text, const char *button);
