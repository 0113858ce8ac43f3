// All that the network thread knows. No other thread reads it. In this folder each file uses only earlier ones:
// clients, chat, rooms, encore, scribe, play, recovery, login, league.
#pragma once

#include "lobby/filler_table.h"
#include "lobby/room.h"
#include "protocol/channel/endpoint.h"
#include "server/host/core/rate_limit.h"
#include "server/host/store/access.h"
#include "server/host/store/config.h"
#include "server/host/store/state_folder.h"
#include "server/host/threads/runner.h"

#include <stdatomic.h>

typedef struct {
    Room room;
    FillerTable filler;
    GPtrArray *members;   // of Client: those who are connected
    GHashTable *colonies; // slot id to Colony; a person who brings none has no entry
    Mission *mission;     // or NULL
    Runner *runner;       // from the start of a match to its last report
    int64_t recording;    // names the present match in the database
    int64_t empty_since_us;
    char maker_address[ADDRESS_TEXT_SIZE]; // empty for a recovered room
    bool closed;                           // it is out of the list, and waits only for its match to be recorded
} HostedRoom;

// The end of a match, which is over for its players and still being shown to its delayed spectators.
typedef struct {
    Runner *runner;
    int64_t recording;
    int64_t recorded_match; // 0 until it is in the database
    GBytes *result;         // a ServerMessage
} Encore;

typedef enum { CLIENT_STRANGER, CLIENT_LOGGING_IN, CLIENT_PLAYER, CLIENT_ADMINISTRATOR, CLIENT_GONE } ClientKind;

struct Client {
    uint64_t serial;
    Link *link; // NULL once it is gone
    ClientKind kind;
    int64_t connected_us;
    Fingerprint key;
    char address[ADDRESS_TEXT_SIZE];
    Role role;
    int64_t muted_until; // Unix seconds
    PlayerId player;
    char name[NAME_SIZE];
    uint32_t rating;

    HostedRoom *room;
    uint32_t epoch;       // 0 unless it views a match
    Encore *encore;       // while it watches one, it is not told how its room stands
    GQueue belated_lines; // of chat, for a delayed spectator
    uint32_t commands_received;
    bool commands_throttled;

    // Requests take effect in order, so they wait here while a job for an earlier one is out.
    bool awaits_job;
    GQueue held; // GBytes
    size_t held_bytes;

    RateLimit requests, commands, command_bytes, inputs, remarks, uploads, guesses, filler_requests;
};

// Writes that wait for the database.
typedef struct {
    GPtrArray *entries; // or NULL
    bool writing;
    bool urgent;
    bool failing;
    int64_t due_us;
    uint64_t failures;
} Scribe;

typedef struct {
    bool playing;
    bool has_newcomers; // some machine may be owed trial fights
    bool machines_are_next;
    int64_t due_us;
    atomic_bool cancelled; // the league's thread reads it
} League;

struct Server {
    HostConfig config;
    char *config_path; // NULL for a private server
    bool config_is_optional;
    bool is_private;
    bool quiet;
    Fingerprint owner; // a private server's one player, or a public one's local operator
    Identity identity;
    StateFolder *folder; // NULL for a private server
    Invite invite;
    int64_t started_us;
    bool draining;
    bool stopping;

    Endpoint *endpoint;
    struct Metrics *metrics; // or NULL
    uint16_t metrics_port;
    RateLimit searches;
    Mailbox *mailbox;
    Database *database; // once the server is open, only the librarian's jobs use it
    Crew *librarian;
    Crew *compiler;
    Crew *referee; // plays the league's matches
    Scribe scribe;
    League league;
    Arena scratch; // the message being read

    Stock *stock;
    Colony *plain_colony;  // for a person who brings none
    GTree *stock_colonies; // name to Colony

    GPtrArray *clients; // those that are gone are swept out between events
    GPtrArray *rooms;   // of HostedRoom, oldest first
    GPtrArray *encores;
    uint64_t last_serial;
    uint32_t last_room_id;
    uint32_t last_epoch;
    bool room_list_changed;
    int64_t room_list_due_us;

    RunnerLoad past_load; // of matches that have ended
    uint64_t matches_played;
};

// The runner that feeds a client whose epoch is not 0; NULL while the result is being stored.
static inline Runner *client_runner(const Client *client) {
    return client->encore ? client->encore->runner : client->room->runner;
}

// Whether there is disk to spare for what the server can do without: replays and stored colonies.
static inline bool server_has_spare_disk(const Server *server) {
    return !server->folder ||
           state_folder_free_bytes(server->folder) >= (uint64_t)(server->config.disk_reserve_mb * MEBIBYTE);
}

// Whether an address that has this many players, or rooms, may have one more. Loopback has no limit.
static inline bool server_allows_address(const Server *server, const char *address, int64_t count) {
    return count < server->config.connections_per_address || g_str_has_prefix(address, "127.");
}
