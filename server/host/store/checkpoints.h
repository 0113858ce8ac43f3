// Running matches, as kept against a crash: each has one checkpoint, and the journal since. A match numbers its
// checkpoints and journal pieces in one sequence, so a write that was lost shows as a gap, past which nothing is
// played.
#pragma once

#include "lobby/room.h"
#include "server/host/store/database.h"

// A match that has failed to come back this often is parked.
enum { MAX_RECOVERY_ATTEMPTS = 2 };

typedef struct {
    int64_t recording;
    int64_t sequence;
    size_t replay_bytes; // recorded up to here
    RoomState room;
    Password password;
    GBytes *save;
} Checkpoint;

// Call these two inside a transaction. A checkpoint clears its match's attempts.
bool checkpoints_write(Database *database, const Checkpoint *checkpoint, GError **error);
bool checkpoints_remove(Database *database, int64_t recording, GError **error);
bool checkpoints_add_journal(Database *database, int64_t recording, int64_t sequence, GBytes *journal, GError **error);

// Rows have recording, room, written and attempts.
json_t *checkpoints_list(Database *database, bool parked, GError **error);
bool checkpoints_note_attempt(Database *database, int64_t recording, GError **error);

// Appends the unbroken journal, unless another version of the game wrote it. The checkpoint's sequence is then past any
// that is stored.
bool checkpoints_read(Database *database, int64_t recording, Checkpoint *checkpoint, GByteArray *journal,
                      GError **error);

// For a parked match: tries it again at the next start, or deletes it.
bool checkpoints_unpark(Database *database, int64_t room, bool retry, GError **error);
