// Replay files: see ReplayPart in the schema.
#pragma once

#include "common/base/arena.h"
#include "common/base/error.h"
#include "protocol/schema/replay.pb-c.h"

#define REPLAY_EXTENSION ".replay"

enum { REPLAY_VERSION = 2, MAX_REPLAY_BYTES = 256 << 20 };

// Sets the part's version, and appends it.
void replay_file_append(GByteArray *file, M44__ReplayPart *part);

// Unpacks the part at `*offset` into the arena and moves past it. NULL at the end, and where the file is cut off or
// damaged; the error is set only if this is not a replay at all, or is a newer one.
const M44__ReplayPart *replay_file_read(GBytes *file, size_t *offset, Arena *arena, GError **error);

// A copy without the proof, and so without anyone's source or commands. Serve only this to players.
GBytes *replay_file_public_copy(GBytes *file);

// A saved game is a match's save, followed by its replay so far if it has one. This is that replay, which may be empty.
GBytes *replay_file_of_saved_game(GBytes *saved_game);
