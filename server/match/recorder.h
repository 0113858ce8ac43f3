// Records a match's replay, as parts to append to a file (protocol/replay/replay_file.h).
#pragma once

#include "server/match/match.h"

typedef struct Recorder Recorder;

// Seeking starts from the beginning of a scene, and each flush ends one.
enum { RECORDER_SCENE_TICKS = 30 * TICKS_PER_SECOND };

// `recorded_bytes` is the size of the replay so far: 0 for a new one, or that of the file which was flushed when the
// match was saved. The match must outlive the recorder.
Recorder *recorder_new(Match *match, size_t recorded_bytes);
void recorder_free(Recorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recorder, recorder_free)

// Call before each command is applied, and after each tick.
void recorder_note_command(Recorder *recorder, size_t slot, const M44__Command *command);
void recorder_observe(Recorder *recorder);
// For a command or a change of code that is a piece of journal already.
void recorder_note_journal(Recorder *recorder, GBytes *piece);

// The bytes recorded since the last flush; with them the file reaches the present tick. Flush at each checkpoint or
// save, and as often otherwise as suits: scenes also end by themselves.
GBytes *recorder_flush(Recorder *recorder);
// The same, and match_snapshot, for far less than the two apart.
GBytes *recorder_flush_with_snapshot(Recorder *recorder, Archive **snapshot);
// The last flush, which adds the result.
GBytes *recorder_finish(Recorder *recorder);
