// All that the network thread knows. No other thread reads it. The files that work on it, each using only earlier
// ones: clients, rooms, play, saves, setup, login, operator, requests, door, server.
#pragma once

#include "lobby/room.h"
#include "protocol/channel/endpoint.h"
#include "server/host/rate_limit.h"
#include "server/host/store/state_folder.h"
#include "server/host/threads/runner.h"

enum { MAX_PLAYERS = 512, MAX_ROOMS = 128, MAX_LINKS_PER_ADDRESS = 16 };

typedef struct {
    Room room;
    GPtrArray *members;   // of Client: those who are connected
    GHashTable *colonies; // slot id to Colony; a person who brings none has no entry
    Runner *runner;       // from the start of a match to its last report
    int64_t empty_since_us;
    bool closed; // it is out of the list, and waits only for its match to be recorded
} HostedRoom;

typedef enum { CLIENT_STRANGER, CLIENT_LOGGING_IN, CLIENT_PLAYER, CLIENT_OPERATOR, CLIENT_GONE } ClientRole;

struct Client {
    uint64_t serial;
    Link *link; // NULL once it is gone
    ClientRole role;
    int64_t connected_us;
    Fingerprint key;
    PlayerId player;
    char name[NAME_SIZE];

    HostedRoom *room;
    uint32_t epoch; // 0 unless it views a match
    uint32_t commands_received;
    bool commands_throttled;

    // Requests take effect in order, so they wait here while a job for an earlier one is out.
    bool awaits_job;
    GQueue held; // GBytes
    size_t held_bytes;

    RateLimit requests, commands, inputs, remarks, uploads;
};

struct Server {
    bool is_private;
    bool quiet;
    Fingerprint owner; // a private server's one player, or a public one's local operator
    Identity identity;
    StateFolder *folder; // NULL for a private server
    Invite invite;
    int64_t started_us;
    bool stopping;

    Endpoint *endpoint;
    Mailbox *mailbox;
    Database *database; // used only by the librarian's jobs
    Crew *librarian;
    Crew *compiler;
    Arena scratch; // the message being read

    Stock *stock;
    Colony *plain_colony;  // for a person who brings none
    GTree *stock_colonies; // name to Colony

    GPtrArray *clients; // those that are gone are swept out between events
    GPtrArray *rooms;   // of HostedRoom, oldest first
    uint64_t last_serial;
    uint32_t last_room_id;
    uint32_t last_epoch;
    bool room_list_changed;
    int64_t room_list_due_us;

    int64_t past_late_ticks; // of matches that have ended
    uint64_t matches_played;
};
