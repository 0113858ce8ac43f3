// What is kept of a running match: its replay and, against a crash, its checkpoints and journal.
#pragma once

#include "server/match/recorder.h"

// Something to store: a checkpoint, a piece of journal, or the replay's last piece. Any member may be absent.
typedef struct {
    int64_t sequence;
    Archive *snapshot;
    GBytes *journal;
    GBytes *replay;
    size_t replay_start;
} Keepsake;

void keepsake_clear(Keepsake *keepsake);

typedef struct {
    bool durable;           // otherwise there are no checkpoints, and the replay is held until the end
    int64_t sequence;       // the last one used
    size_t replay_start;    // how much of the replay has been stored
    GBytes *earlier_replay; // what follows that, from a saved game or a recovery; the keeper takes it
} KeeperConfig;

typedef struct Keeper Keeper;

Keeper *keeper_new(Match *match, KeeperConfig config);
void keeper_free(Keeper *keeper);

void keeper_note_command(Keeper *keeper, size_t slot, const M44__Command *command);
void keeper_observe(Keeper *keeper);

// For a DebuggerHost, whose keeper is never durable.
void keeper_note_journal(Keeper *keeper, GBytes *piece);
void keeper_set_recording(Keeper *keeper, bool records);

// Call once a frame. False if nothing is due.
bool keeper_take(Keeper *keeper, Keepsake *keepsake);
Keepsake keeper_checkpoint(Keeper *keeper);
Keepsake keeper_finish(Keeper *keeper);

// A snapshot and all of the replay so far, from a keeper that is not durable.
Keepsake keeper_saved_game(Keeper *keeper);
// Makes those one file. It is slow, and needs neither the keeper nor the match.
GBytes *keepsake_pack_game(const Keepsake *game);
