// mission.ini.
#pragma once

#include "missions/mission.h"

enum { MISSION_VERSION = 1 };

// Fills in a mission that has its files, stock and own colony, and compiles its parties' colonies.
bool manifest_read(Mission *mission, GError **error);
