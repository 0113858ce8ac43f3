// Controls that several of the Workshop's pages have.
#pragma once

#include "client/screens/workshop/workshop.h"
#include "client/ui/widgets.h"

// A button that asks for an action.
void action_button(Workshop *workshop, WorkshopAction *action, const char *subject, const UiButton *button);
#define ACTION_BUTTON(workshop, action, subject, ...) action_button(workshop, action, subject, &(UiButton){__VA_ARGS__})

// The same for a row of a popup, which then closes.
void action_option(Workshop *workshop, WorkshopAction *action, const char *subject, const UiOption *option);

// A button that drops down what can be done with one of the colony's files.
void file_menu_build(Workshop *workshop, const char *path, Look look);

// A drop-down of the modules that descend from `root`, the colony's own first, after `extra` unless that is NULL.
// Returns the name of the one that the player has just chosen, which for `extra` is its own; or NULL.
const char *module_choice_build(Workshop *workshop, ScriptRoot root, const char *current, const UiOption *extra,
                                float width);
