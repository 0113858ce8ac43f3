// What is wrong: the compiler's findings, and the bars that speak of a file or of the last action.
#pragma once

#include "client/editor/desk/desk.h"

// False if the problem is not in this document, or its line has been edited since it was found.
bool problem_range(const Problem *problem, const Document *document, TextRange *range);
Colour problem_colour(const Problem *problem);

// Of Squiggle, for the current document.
GArray *problems_squiggles(const Desk *desk);
// Goes to the first after the caret's, round all the files.
void problems_go_to_next(Desk *desk);

void problems_build_list(Desk *desk, Ui *ui);
void problems_build_bars(Desk *desk, Ui *ui);
