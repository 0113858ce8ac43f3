#include "server/host/store/checkpoints.h"

#include "protocol/codec/message.h"
#include "protocol/codec/room_codec.h"

#include <inttypes.h>

static json_t *key_of(int64_t recording) {
    return json_pack("[I]", (json_int_t)recording);
}

bool checkpoints_remove(Database *database, int64_t recording, GError **error) {
    return database_run(database, "DELETE FROM checkpoints WHERE recording = ?", key_of(recording), error) &&
           database_run(database, "DELETE FROM journals WHERE recording = ?", key_of(recording), error);
}

bool checkpoints_write(Database *database, const Checkpoint *checkpoint, GError **error) {
    g_autoptr(GBytes) room = room_state_encode(&checkpoint->room);
    return checkpoints_remove(database, checkpoint->recording, error) &&
           database_run(database,
                        "INSERT INTO checkpoints (recording, room, written, attempts, version, sequence, replay_bytes, "
                        "password, "
                        "room_state, save) VALUES (?, ?, unixepoch(), 0, ?, ?, ?, ?, ?, ?)",
                        json_pack("[IIsIIsoo]", (json_int_t)checkpoint->recording, (json_int_t)checkpoint->room.id,
                                  MIRROR44_VERSION, (json_int_t)checkpoint->sequence,
                                  (json_int_t)checkpoint->replay_bytes, checkpoint->password.digest,
                                  blob_parameter(room), blob_parameter(checkpoint->save)),
                        error);
}

bool checkpoints_add_journal(Database *database, int64_t recording, int64_t sequence, GBytes *journal, GError **error) {
    return database_run(database, "INSERT INTO journals (recording, sequence, bytes) VALUES (?, ?, ?)",
                        json_pack("[IIo]", (json_int_t)recording, (json_int_t)sequence, blob_parameter(journal)),
                        error);
}

json_t *checkpoints_list(Database *database, bool parked, GError **error) {
    return database_query(
        database,
        "SELECT room, datetime(written, 'unixepoch') AS written, attempts, recording FROM checkpoints "
        "WHERE (attempts >= ?) = ? ORDER BY room",
        json_pack("[ib]", MAX_RECOVERY_ATTEMPTS, parked), error);
}

bool checkpoints_note_attempt(Database *database, int64_t recording, GError **error) {
    return database_run(database, "UPDATE checkpoints SET attempts = attempts + 1 WHERE recording = ?",
                        key_of(recording), error);
}

static bool read_room(const json_t *row, RoomState *room) {
    g_autoptr(GBytes) bytes = row_blob(row, "room_state");
    g_auto(Arena) arena = {0};
    const M44__ServerMessage *message =
        message_read(&m44__server_message__descriptor, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &arena);
    return message && message->body_case == M44__SERVER_MESSAGE__BODY_ROOM && room_state_decode(message->room, room);
}

bool checkpoints_read(Database *database, int64_t recording, Checkpoint *checkpoint, GByteArray *journal,
                      GError **error) {
    json_auto_t *rows =
        database_query(database, "SELECT * FROM checkpoints WHERE recording = ?", key_of(recording), error);
    json_auto_t *pieces =
        rows ? database_query(database, "SELECT sequence, bytes FROM journals WHERE recording = ? ORDER BY sequence",
                              key_of(recording), error)
             : NULL;
    if (!pieces)
        return false;
    const json_t *row = json_array_get(rows, 0);
    *checkpoint = (Checkpoint){.recording = recording,
                               .sequence = row_integer(row, "sequence"),
                               .replay_bytes = (size_t)row_integer(row, "replay_bytes")};
    g_strlcpy(checkpoint->password.digest, row_text(row, "password"), sizeof checkpoint->password.digest);
    if (!read_room(row, &checkpoint->room))
        return error_set(error, "the room in its checkpoint is damaged");
    checkpoint->save = row_blob(row, "save");

    bool unbroken = g_str_equal(row_text(row, "version"), MIRROR44_VERSION);
    for (size_t i = 0; i < json_array_size(pieces); i++) {
        const json_t *piece = json_array_get(pieces, i);
        unbroken = unbroken && row_integer(piece, "sequence") == checkpoint->sequence + 1;
        checkpoint->sequence = row_integer(piece, "sequence");
        g_autoptr(GBytes) bytes = row_blob(piece, "bytes");
        if (unbroken)
            g_byte_array_append(journal, g_bytes_get_data(bytes, NULL), (guint)g_bytes_get_size(bytes));
    }
    checkpoint->sequence++;
    return true;
}

bool checkpoints_unpark(Database *database, int64_t room, bool retry, GError **error) {
    int64_t recording = 0;
    if (!database_number(database, "SELECT recording FROM checkpoints WHERE room = ? AND attempts >= ?",
                         json_pack("[Ii]", (json_int_t)room, MAX_RECOVERY_ATTEMPTS), &recording, error))
        return false;
    if (recording == 0)
        return error_set(error, "no match of room %" PRId64 " is parked", room);
    if (retry)
        return database_run(database, "UPDATE checkpoints SET attempts = 0 WHERE recording = ?", key_of(recording),
                            error);
    return database_begin(database, error) &&
           database_end(
               database,
               checkpoints_remove(database, recording, error) &&
                   database_run(database, "DELETE FROM replay_pieces WHERE recording = ?", key_of(recording), error),
               error);
}
