#pragma once

#include "protocol/schema/match.pb-c.h"

#include <stdbool.h>

// Whether a result, from a server or a replay, is safe to index with and to draw.
bool result_is_sound(const M44__MatchResult *result);
