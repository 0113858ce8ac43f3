// The page on which a design is made.
#pragma once

#include "client/screens/workshop/workshop.h"

typedef struct Designer Designer;

Designer *designer_new(Workshop *workshop);
void designer_free(Designer *designer);

// Fills a row. It edits the Workshop's sketch.
void designer_build(Designer *designer);
