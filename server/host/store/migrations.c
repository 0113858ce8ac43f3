#include "server/host/store/migrations.h"

#include <glib.h>

// Released entries never change. Times are Unix seconds. Blobs come last in a row, so that lists need not read them.
static const char *const MIGRATIONS[] = {
    "CREATE TABLE players ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, fingerprint TEXT NOT NULL UNIQUE, name TEXT NOT NULL,"
    "  first_seen INTEGER NOT NULL, last_seen INTEGER NOT NULL,"
    "  rating INTEGER NOT NULL, games INTEGER NOT NULL DEFAULT 0, wins INTEGER NOT NULL DEFAULT 0) STRICT;"
    "CREATE INDEX ladder ON players (rating DESC) WHERE games > 0;"

    "CREATE TABLE grants ("
    "  fingerprint TEXT PRIMARY KEY, role TEXT NOT NULL, label TEXT NOT NULL, granted INTEGER NOT NULL) STRICT;"
    // The target is a fingerprint or an address. `until` is NULL for ever.
    "CREATE TABLE sanctions ("
    "  target TEXT NOT NULL, kind TEXT NOT NULL, until INTEGER, reason TEXT NOT NULL, imposed INTEGER NOT NULL,"
    "  PRIMARY KEY (target, kind)) STRICT;"
    "CREATE TABLE audit ("
    "  id INTEGER PRIMARY KEY, time INTEGER NOT NULL, actor TEXT NOT NULL, command TEXT NOT NULL,"
    "  target TEXT NOT NULL, outcome TEXT NOT NULL) STRICT;"

    // A stock colony has no owner and no archive.
    "CREATE TABLE colonies ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER REFERENCES players, name TEXT NOT NULL,"
    "  description TEXT NOT NULL, rating INTEGER NOT NULL, games INTEGER NOT NULL DEFAULT 0,"
    "  wins INTEGER NOT NULL DEFAULT 0, archive BLOB) STRICT;"
    "CREATE UNIQUE INDEX colony_names ON colonies (ifnull(owner, 0), name);"

    // A sector's number is text because it may pass SQLite's largest integer. A recording is a random number that
    // names a match from its start.
    "CREATE TABLE matches ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, room TEXT NOT NULL, sector TEXT NOT NULL, width_m INTEGER NOT NULL,"
    "  height_m INTEGER NOT NULL, ended INTEGER NOT NULL, ticks INTEGER NOT NULL, outcome TEXT NOT NULL,"
    "  winning_team INTEGER, rated INTEGER NOT NULL, recording INTEGER NOT NULL, replay_bytes INTEGER NOT NULL) STRICT;"
    "CREATE INDEX replays ON matches (id, replay_bytes) WHERE replay_bytes > 0;"
    "CREATE TABLE match_colonies ("
    "  match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, slot INTEGER NOT NULL,"
    "  player INTEGER REFERENCES players, name TEXT NOT NULL, colony TEXT NOT NULL, team INTEGER NOT NULL,"
    "  won INTEGER NOT NULL, resigned INTEGER NOT NULL, mined_t INTEGER NOT NULL, built INTEGER NOT NULL,"
    "  lost INTEGER NOT NULL, killed INTEGER NOT NULL, faults INTEGER NOT NULL, PRIMARY KEY (match, slot)) STRICT;"
    "CREATE INDEX colonies_by_player ON match_colonies (player);"
    "CREATE TABLE replay_pieces ("
    "  recording INTEGER NOT NULL, start INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (recording, start)) STRICT;"

    "CREATE TABLE checkpoints ("
    "  recording INTEGER PRIMARY KEY, room INTEGER NOT NULL, written INTEGER NOT NULL, attempts INTEGER NOT NULL,"
    "  version TEXT NOT NULL, sequence INTEGER NOT NULL, replay_bytes INTEGER NOT NULL, password TEXT NOT NULL,"
    "  room_state BLOB NOT NULL, save BLOB NOT NULL) STRICT;"
    "CREATE TABLE journals ("
    "  recording INTEGER NOT NULL, sequence INTEGER NOT NULL, bytes BLOB NOT NULL,"
    "  PRIMARY KEY (recording, sequence)) STRICT;",

    // Machines are kept among the colonies. `ladder` is a LadderKind; lists read it from the index.
    "ALTER TABLE colonies ADD COLUMN ladder INTEGER NOT NULL DEFAULT 1;"
    "DROP INDEX colony_names;"
    "CREATE UNIQUE INDEX entrant_names ON colonies (ladder, ifnull(owner, 0), name);",
};

size_t migration_count(void) {
    return G_N_ELEMENTS(MIGRATIONS);
}

const char *migration_script(size_t from_version) {
    return MIGRATIONS[from_version];
}
