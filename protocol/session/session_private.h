// The inside of a Session, for the files that make it up: session_state.c (what it knows), session_library.c
// (ladders and replays), session_inbox.c (what the server says), session_requests.c (what the player asks) and
// session.c (the link).
#pragma once

#include "common/base/arena.h"
#include "protocol/channel/endpoint.h"
#include "protocol/session/outbox.h"
#include "protocol/session/session.h"

typedef struct {
    uint64_t match;
    char *path;
    GByteArray *bytes;
} Download;

struct Session {
    Identity identity;
    Invite server; // its fingerprint is the one that the server must show; empty until one is known
    char *name;
    char *known_servers_path;
    bool administer;

    Endpoint *endpoint;
    Link *link;     // NULL unless it is open
    GQueue waiting; // GBytes: requests made with no link
    SessionStatus status;
    bool link_ended;
    int64_t retry_us;   // the earliest time to connect again
    int64_t give_up_us; // while reconnecting
    char *failure_reason;
    char *failure_detail;
    Arena scratch; // the message being read

    GArray *events;     // SessionEvent; those raised between polls wait behind the reported ones
    guint reported;     // how many the last poll brought
    Arena event_memory; // their text

    ServerInfo info;
    GArray *rooms; // RoomSummary
    bool in_room;
    RoomState room;
    FillerTable filler;
    GArray *chat; // ChatEntry

    View *view;
    uint32_t epoch; // 0 unless the view is being fed
    M44__MatchResult *result;
    Arena result_memory;
    Outbox outbox;
    int64_t input_due_us;
    uint64_t recorded_match;

    uint32_t debug_requests;
    M44__DebugReport *debug_report;
    Arena debug_memory;
    DebugSources debug_sources;
    GPtrArray *uploaded_colonies;

    GArray *ladders[LADDER_COUNT]; // Standing
    GArray *replays;               // ReplayEntry
    GQueue downloads;              // Download; the first is under way
    GQueue save_paths;             // of the saves asked for and not yet received
};

// ---- session_state.c

// The event's text must be constant, or in `event_memory`.
void session_raise(Session *session, SessionEvent event);
void session_raise_refusal(Session *session, const char *reason, const char *detail);
const char *session_event_text(Session *session, const char *text);

// The first failure is the one that is kept.
void session_fail(Session *session, const char *reason, const char *detail);
bool session_in_running_match(const Session *session);
void session_forget_match(Session *session);
void session_forget_room(Session *session);

// Takes the message. With no link, it waits for one.
void session_request(Session *session, GBytes *message);

// ---- session_library.c. The readers return false if the message makes no sense.

bool session_receive_ladder(Session *session, const M44__Ladder *ladder);
bool session_receive_replays(Session *session, const M44__ReplayList *list);
bool session_receive_replay_pieces(Session *session, const M44__ReplayPieces *pieces);
// Starts the first download afresh, if there is one.
void session_restart_download(Session *session);
void download_free(Download *download);

// ---- session_debug.c

// The report lies in `scratch`. False if it makes no sense.
bool session_receive_debug_report(Session *session, M44__DebugReport *report);

// ---- session_inbox.c

// False if the message makes no sense.
bool session_receive(Session *session, const uint8_t *data, size_t size);
void session_receive_state(Session *session, const uint8_t *data, size_t size);
