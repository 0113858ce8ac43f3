// Beside a fight: who is left, and the watched machine's gauges and running logic.
#pragma once

#include "client/screens/arena/fight/fight.h"

void fight_panel_build(Fight *fight);

// The machine's own name, or its slot's until that has come.
const char *fighter_name(const Fight *fight, int32_t slot);
