// The chip editor: a palette, the grid, and the selected chip's options.
#pragma once

#include "client/screens/arena/logic/gestures.h"
#include "client/screens/arena/logic/inspector.h"
#include "common/colony/garage.h"

typedef struct {
    Gestures gestures;
    Inspector inspector;
} LogicPage;

// Fills a row. `lesson` may be NULL.
void logic_page_build(LogicPage *page, Ui *ui, Machine *machine, const Lesson *lesson);
// The chip that is being dragged. It goes last in the window's column, to lie over the rest.
void logic_page_build_carried(const LogicPage *page, Ui *ui, const Machine *machine);
