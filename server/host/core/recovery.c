#include "server/host/core/recovery.h"

#include "server/host/core/clients.h"
#include "server/host/core/play.h"
#include "server/host/core/rooms.h"
#include "server/host/core/scribe.h"
#include "server/host/store/checkpoints.h"
#include "server/match/journal.h"

static void note_command(void *keeper, size_t slot, const M44__Command *command) {
    keeper_note_command(keeper, slot, command);
}

static void observe(void *keeper) {
    keeper_observe(keeper);
}

// Each recovery runs one tick past the journal. A tick that crashes the server is thus soon met inside an attempt, and
// its match is parked, where otherwise it would crash the server for ever.
static Keepsake catch_up(const Server *server, Match *match, const Checkpoint *checkpoint, const GByteArray *journal) {
    Keeper *keeper = keeper_new(match, (KeeperConfig){true, checkpoint->sequence, checkpoint->replay_bytes, NULL});
    g_autoptr(GError) error = NULL;
    if (!journal_play_packed(match, journal->data, journal->len, &(JournalWitness){note_command, observe, keeper},
                             &error))
        server_log(server, "room %u: %s", checkpoint->room.id, error->message);
    if (!match_over(match)) {
        match_tick(match);
        keeper_observe(keeper);
    }
    const Keepsake keepsake = keeper_checkpoint(keeper);
    keeper_free(keeper);
    return keepsake;
}

// Takes the match.
static void resume(Server *server, Match *match, const Checkpoint *checkpoint, const GByteArray *journal) {
    Report report = {.keepsake = catch_up(server, match, checkpoint, journal)};
    ScribeEntry entry = {&report, checkpoint->recording, checkpoint->room, checkpoint->password, {0}, NULL};
    g_autoptr(GError) error = NULL;
    if (!scribe_write_now(server, &entry, &error))
        server_log(server, "room %u: %s", checkpoint->room.id, error->message);
    const KeeperConfig keeping = {true, report.keepsake.sequence,
                                  report.keepsake.replay_start + g_bytes_get_size(report.keepsake.replay), NULL};
    keepsake_clear(&report.keepsake);

    bool resigned[MAX_COLONIES] = {false};
    for (size_t i = 0; i < match_setup(match)->slot_count; i++)
        resigned[i] = world_colony(match_world(match), i)->resigned;
    const Room room = room_recover(&checkpoint->room, resigned, &checkpoint->password, rooms_limits(server));
    HostedRoom *hosted = rooms_adopt(server, &room);
    hosted->recording = checkpoint->recording;
    server_log(server, "room %u: recovered at tick %d", room.state.id, (int)match_now(match));
    play_resume(server, hosted, match, keeping);
}

static bool recover(Server *server, int64_t recording, GError **error) {
    // On a full disk the attempt cannot be noted, and the match is worth trying all the same.
    checkpoints_note_attempt(server->database, recording, NULL);
    Checkpoint checkpoint;
    g_autoptr(GByteArray) journal = g_byte_array_new();
    if (!checkpoints_read(server->database, recording, &checkpoint, journal, error))
        return false;
    g_autoptr(GBytes) save = checkpoint.save;
    g_autoptr(Match) match = match_load(save, error);
    if (!match)
        return false;
    if (match_setup_entrant_count(match_setup(match)) != checkpoint.room.slot_count)
        return error_set(error, "its checkpoint is not of its room");
    resume(server, g_steal_pointer(&match), &checkpoint, journal);
    return true;
}

static uint32_t reserve_room(Server *server, const json_t *row) {
    const uint32_t id = (uint32_t)row_integer(row, "room");
    server->last_room_id = MAX(server->last_room_id, id);
    return id;
}

bool recovery_run(Server *server, GError **error) {
    json_auto_t *parked = checkpoints_list(server->database, true, error);
    json_auto_t *waiting = parked ? checkpoints_list(server->database, false, error) : NULL;
    if (!waiting)
        return false;
    for (size_t i = 0; i < json_array_size(parked); i++)
        server_log(server, "room %u: its match is parked; see mirror44-admin parked",
                   reserve_room(server, json_array_get(parked, i)));
    for (size_t i = 0; i < json_array_size(waiting); i++) {
        const json_t *row = json_array_get(waiting, i);
        const uint32_t room = reserve_room(server, row);
        g_autoptr(GError) failure = NULL;
        if (!recover(server, row_integer(row, "recording"), &failure))
            server_log(server, "room %u: its match cannot be recovered: %s", room, failure->message);
    }
    return true;
}
