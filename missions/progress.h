// The missions that a player has won. It is a JSON file in their folder, which is read and written whole.
#pragma once

#include "common/base/error.h"

#include <stdint.h>

#define PROGRESS_FILE "progress.json"

typedef struct Progress Progress;

typedef struct {
    bool is_won;
    int64_t score; // the highest of any win
    int64_t ticks; // the fewest
} MissionRecord;

// A missing file is no progress yet. A damaged or newer one is an error.
Progress *progress_read(const char *path, GError **error);
void progress_free(Progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

// `progress` may be NULL, for none.
MissionRecord progress_record(const Progress *progress, const char *id);

// Adds a win to the file. One that cannot be read is left untouched.
bool progress_note_win(const char *path, const char *id, int64_t score, int64_t ticks, GError **error);
