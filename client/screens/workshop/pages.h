// The Workshop's pages but for the designer. Each fills a row below the bar.
#pragma once

#include "client/screens/workshop/workshop.h"

// `description` is the text of the field for it.
void colonies_page_build(Workshop *workshop, GString *description);
void modules_page_build(Workshop *workshop);

// The rows of the colony's source files, for a column; a click opens one.
void source_rows_build(Workshop *workshop, const char *current_path);
