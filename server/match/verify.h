#pragma once

#include "server/match/match.h"

// Plays a replay's journal again from its first save, and compares each hash that it holds. Returns the match as it
// then stands, or NULL with the first difference.
Match *verify_replay(GBytes *file, GError **error);
