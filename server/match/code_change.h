// Changing a colony's source while its match runs. Only the debugger, and a journal that it wrote, may do this.
#pragma once

#include "server/match/match.h"

// The slot's colony with these files changed or added. It leaves the match alone.
Colony *code_change_compile(const Match *match, size_t slot, const M44__CodeChange *change, GError **error);

// Between ticks. Fields that still fit keep their values, and changed algorithms start again. The hardware stays.
// Takes a reference to the colony. Viewers must rejoin the match afterwards.
void code_change_apply(Match *match, size_t slot, Colony *colony);
