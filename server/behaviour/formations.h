// Who belongs to which formation.
#pragma once

#include "server/behaviour/state.h"

// Takes the unit from its formation, if it has one, and puts it on automatic in this one.
void formations_join(Runtime *runtime, Instance *formation, Instance *unit);
// Does nothing to a lone unit.
void formations_leave(Runtime *runtime, Instance *unit);
// Frees the members and ends the formation.
void formations_disband(Runtime *runtime, Instance *formation);
// NULL if a forged save has listed a unit that is not there.
Instance *formations_member(const Runtime *runtime, const Instance *formation, guint index);
