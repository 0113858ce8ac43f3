// Draws the boxes of the last pass.
#pragma once

#include "client/ui/ui.h"

void ui_draw(Ui *ui);
