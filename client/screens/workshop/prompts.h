// The dialogs that ask for a name, and then make or rename something.
#pragma once

#include "client/screens/workshop/workshop.h"

// A copy of the colony in that folder; with NULL, the player chooses what to start from.
WorkshopAction workshop_new_colony;
WorkshopAction workshop_rename_colony;
// A copy of the design at that path, as it stands in the designer; with NULL, of a stock design.
WorkshopAction workshop_new_design;
// With any subject, it is for the design in the designer, which then has it as its module.
WorkshopAction workshop_new_module;

void prompt_build(Workshop *workshop);
void prompt_free(Prompt *prompt);
