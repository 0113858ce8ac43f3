// The commands of a match, from which an earlier save can catch up with it.
#pragma once

#include "protocol/schema/replay.pb-c.h"
#include "server/match/match.h"

// Appends to the packed m44.Journal in `journal`. Note each command before it is applied, refused or not; note a
// resignation as a RESIGN command.
void journal_note_command(GByteArray *journal, const Match *match, size_t slot, const M44__Command *command);
// The same for a change of code, which compiles. A witness is not told of one.
void journal_note_change(GByteArray *journal, const Match *match, size_t slot, const M44__CodeChange *change);
// Notes that the match has come as far as it has.
void journal_note_progress(GByteArray *journal, const Match *match);

typedef struct {
    void (*before_command)(void *context, size_t slot, const M44__Command *command);
    void (*after_tick)(void *context);
    void *context;
} JournalWitness;

// Plays a journal that began where the match stands. `witness` may be NULL.
bool journal_play_packed(Match *match, const uint8_t *bytes, size_t size, const JournalWitness *witness,
                         GError **error);
