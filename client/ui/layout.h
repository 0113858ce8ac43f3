// Gives every box of a pass its size and place.
#pragma once

#include "client/ui/tree.h"

void layout_run(Ui *ui);

// Empty for a box that has nothing to scroll.
Rect layout_scroll_thumb(const Ui *ui, const Node *node);
