// Things that leave the Workshop or come into it: imports, exports and deletions.
#pragma once

#include "client/screens/workshop/workshop.h"

// Each lets the player choose a file. What is exported is a path in the colony, or with NULL the whole of it.
WorkshopAction workshop_import;
WorkshopAction workshop_export;

// A path in the colony, or with NULL the whole of it.
WorkshopAction workshop_delete;
// Of the last deletion or import that still stands.
WorkshopAction workshop_undo;

WorkshopAction workshop_open_trash;

// Imports what has been dropped or chosen, up to the first that needs a question.
void transfers_update(Workshop *workshop);
// The file browser, the trash, and that question.
void transfers_build(Workshop *workshop);
