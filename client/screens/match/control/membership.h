// Form, Disband, Auto/Manual and Module, for whatever is selected.
#pragma once

#include "client/screens/match/control/control.h"

typedef struct {
    uint32_t formation; // the only one with a member among them; 0 if there is none, or there are several
    size_t members, manual_members, lone_units;
} Membership;

Membership membership_survey(const Controls *control);

// Lone units join the one formation that is selected with them; any other selection becomes a new formation.
void membership_form(Controls *control);
void membership_disband(Controls *control);
void membership_set_manual(Controls *control, bool manual);

// The level whose module the Module button changes: that of the leader's party. The selection must be the player's.
ViewLevel membership_module_level(const Controls *control);
void membership_set_module(Controls *control, const ViewModule *module);
