#include "server/host/threads/keeper.h"

#include "common/base/message_file.h"
#include "server/match/journal.h"
#include "server/match/replay_cut.h"

enum {
    CHECKPOINT_TICKS = RECORDER_SCENE_TICKS, // a checkpoint ends a scene anyway
    JOURNAL_FRAMES = TICKS_PER_SECOND / 2,
    MAX_JOURNAL_BYTES = 4 << 20,
};

struct Keeper {
    Match *match;
    Recorder *recorder;   // NULL while the debugger has the match in its past
    size_t earlier_bytes; // of the replay, from before the match was loaded
    KeeperConfig config;
    GByteArray *replay;  // not yet handed on
    GByteArray *journal; // likewise
    int64_t journal_tick;
    int journal_frames;
    size_t journal_bytes; // since the checkpoint
    int64_t checkpoint_due_tick;
};

void keepsake_clear(Keepsake *keepsake) {
    g_clear_pointer(&keepsake->snapshot, archive_free);
    g_clear_pointer(&keepsake->journal, g_bytes_unref);
    g_clear_pointer(&keepsake->replay, g_bytes_unref);
}

Keeper *keeper_new(Match *match, KeeperConfig config) {
    GByteArray *replay =
        config.earlier_replay ? g_bytes_unref_to_array(g_steal_pointer(&config.earlier_replay)) : g_byte_array_new();
    Keeper *keeper = g_new(Keeper, 1);
    *keeper = (Keeper){.match = match,
                       .recorder = recorder_new(match, config.replay_start + replay->len),
                       .earlier_bytes = replay->len,
                       .config = config,
                       .replay = replay,
                       .journal = g_byte_array_new()};
    return keeper;
}

void keeper_free(Keeper *keeper) {
    recorder_free(keeper->recorder);
    g_byte_array_unref(keeper->replay);
    g_byte_array_unref(keeper->journal);
    g_free(keeper);
}

void keeper_note_command(Keeper *keeper, size_t slot, const M44__Command *command) {
    recorder_note_command(keeper->recorder, slot, command);
    if (keeper->config.durable)
        journal_note_command(keeper->journal, keeper->match, slot, command);
}

void keeper_observe(Keeper *keeper) {
    if (keeper->recorder)
        recorder_observe(keeper->recorder);
}

void keeper_note_journal(Keeper *keeper, GBytes *piece) {
    if (keeper->recorder)
        recorder_note_journal(keeper->recorder, piece);
}

void keeper_set_recording(Keeper *keeper, bool records) {
    if (records && !keeper->recorder) {
        replay_cut(keeper->replay, keeper->earlier_bytes, keeper->match);
        keeper->recorder = recorder_new(keeper->match, keeper->replay->len);
    } else if (!records && keeper->recorder) {
        message_file_append_frames(keeper->replay, recorder_flush(keeper->recorder));
        g_clear_pointer(&keeper->recorder, recorder_free);
    }
}

static GBytes *empty_out(GByteArray **array) {
    GBytes *bytes = g_byte_array_free_to_bytes(*array);
    *array = g_byte_array_new();
    return bytes;
}

static Keepsake hand_on_replay(Keeper *keeper, GBytes *last_bytes) {
    message_file_append_frames(keeper->replay, last_bytes);
    const size_t start = keeper->config.replay_start;
    keeper->config.replay_start += keeper->replay->len;
    return (Keepsake){
        .sequence = ++keeper->config.sequence, .replay = empty_out(&keeper->replay), .replay_start = start};
}

Keepsake keeper_checkpoint(Keeper *keeper) {
    keeper_set_recording(keeper, true);
    Archive *snapshot = NULL;
    Keepsake keepsake = hand_on_replay(keeper, recorder_flush_with_snapshot(keeper->recorder, &snapshot));
    keepsake.snapshot = snapshot;
    g_byte_array_set_size(keeper->journal, 0);
    keeper->journal_tick = match_now(keeper->match);
    keeper->journal_bytes = 0;
    keeper->checkpoint_due_tick = keeper->journal_tick + CHECKPOINT_TICKS;
    return keepsake;
}

bool keeper_take(Keeper *keeper, Keepsake *keepsake) {
    const int64_t now = match_now(keeper->match);
    if (!keeper->config.durable)
        return false;
    if (now >= keeper->checkpoint_due_tick || keeper->journal_bytes > MAX_JOURNAL_BYTES) {
        *keepsake = keeper_checkpoint(keeper);
        return true;
    }
    if ((now == keeper->journal_tick && keeper->journal->len == 0) || ++keeper->journal_frames < JOURNAL_FRAMES)
        return false;
    journal_note_progress(keeper->journal, keeper->match);
    keeper->journal_frames = 0;
    keeper->journal_tick = now;
    keeper->journal_bytes += keeper->journal->len;
    *keepsake = (Keepsake){.sequence = ++keeper->config.sequence, .journal = empty_out(&keeper->journal)};
    return true;
}

Keepsake keeper_finish(Keeper *keeper) {
    keeper_set_recording(keeper, true);
    return hand_on_replay(keeper, recorder_finish(keeper->recorder));
}

Keepsake keeper_saved_game(Keeper *keeper) {
    Archive *snapshot = NULL;
    if (keeper->recorder)
        message_file_append_frames(keeper->replay, recorder_flush_with_snapshot(keeper->recorder, &snapshot));
    else
        snapshot = match_snapshot(keeper->match, NULL);
    GByteArray *replay = g_byte_array_append(g_byte_array_new(), keeper->replay->data, keeper->replay->len);
    if (!keeper->recorder)
        replay_cut(replay, keeper->earlier_bytes, keeper->match);
    return (Keepsake){.snapshot = snapshot, .replay = g_byte_array_free_to_bytes(replay)};
}

GBytes *keepsake_pack_game(const Keepsake *game) {
    GByteArray *file = g_bytes_unref_to_array(match_pack_snapshot(game->snapshot));
    message_file_append_frames(file, g_bytes_ref(game->replay));
    return g_byte_array_free_to_bytes(file);
}
