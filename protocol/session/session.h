// A client's connection to a server: its room, its chat and its view of the match.
//
// No call blocks, but for the look-up of a host name in session_open. Call session_poll once a frame, and keep doing so
// while loading. Requests may be made at any time, even while connecting; they take effect in order, so that
// create_room, add_computer, start needs no waiting in between. Success shows in the state, failure as
// SESSION_EVENT_REFUSED. A link lost in a match is made again by itself. Pointers into a session last until the next
// poll. All text is valid UTF-8.
#pragma once

#include "common/colony/bundle.h"
#include "common/room/filler_state.h"
#include "common/room/room_state.h"
#include "protocol/channel/invite.h"
#include "protocol/schema/debug.pb-c.h"
#include "protocol/schema/room.pb-c.h"

typedef struct Session Session;
typedef struct View View;

typedef struct {
    Invite server;
    const Identity *identity;
    const char *name;
    // The file in which a server's key is pinned on first use, when the invite has no fingerprint. NULL pins nothing.
    const char *known_servers_path;
    bool administer; // log in as an operator's tool, not as a player
} SessionConfig;

typedef enum {
    SESSION_CONNECTING,
    SESSION_ONLINE,
    SESSION_RECONNECTING, // the room and the view stay as they last were
    SESSION_CLOSED,       // for good; session_failure says why
} SessionStatus;

// `reason` is one fixed English sentence, marked with N_() where it is written: pass it through _() to show it.
// `detail` is empty, or lines to show as they are, such as a compiler's messages.
typedef struct {
    const char *reason;
    const char *detail;
} SessionProblem;

typedef enum {
    SESSION_EVENT_REFUSED,        // `problem`: a request failed, or the player was put out of a room
    SESSION_EVENT_CHAT,           // `chat`
    SESSION_EVENT_BEACON,         // `beacon`: a team mate, or this player, marked the map
    SESSION_EVENT_FILLER,         // session_filler has changed
    SESSION_EVENT_MATCH_ENTERED,  // session_view is a new object: at a start, a load or a rejoin
    SESSION_EVENT_MATCH_ENDED,    // session_result has come
    SESSION_EVENT_SAVED,          // `text`: the path that was written
    SESSION_EVENT_LISTED,         // session_ladder or session_replays has a new list
    SESSION_EVENT_REPLAY_FETCHED, // `text`: the path that was written
    SESSION_EVENT_ADMIN_REPLY,    // `text`: a JSON object
} SessionEventKind;

typedef struct {
    uint32_t x_m;
    uint32_t y_m;
    uint32_t slot_index;
} Beacon;

typedef struct {
    SessionEventKind kind;
    SessionProblem problem;
    const ChatLine *chat;
    Beacon beacon;
    const char *text;
} SessionEvent;

typedef struct {
    char name[NAME_SIZE];
    char description[CHAT_SIZE];
} StockColony;

typedef struct {
    char name[NAME_SIZE];
    PlayerId player; // this client
    Fingerprint fingerprint;
    bool is_private;         // saving and loading are allowed
    uint32_t match_unit_cap; // slots x unit limit may not exceed it
    StockColony *colonies;
    size_t colony_count;
} ServerInfo;

typedef struct {
    ChatLine line;
    int64_t received_unix_s;
} ChatEntry;

// ---- The connection

// Fails only if the host has no address, no socket can be made, or the file of known servers is damaged.
Session *session_open(const SessionConfig *config, GError **error);
void session_close(Session *session); // NULL is allowed
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_close)
// The same with no word to the server, which finds out by its time-out.
void session_abandon(Session *session);

void session_poll(Session *session);

// For programs with no frame loop: sleeps until one of the sessions has something to read, for 10 ms at most.
void session_wait(Session *const *sessions, size_t count);

// What the last poll brought, oldest first. Reading them uses nothing up, so several screens may.
const SessionEvent *session_events(const Session *session, size_t *count);

SessionStatus session_status(const Session *session);
SessionProblem session_failure(const Session *session);
const ServerInfo *session_server(const Session *session); // NULL until first online
uint32_t session_round_trip_ms(const Session *session);

// ---- Rooms

// The server keeps the list fresh while this client is in no room.
const RoomSummary *session_rooms(const Session *session, size_t *count);
const RoomState *session_room(const Session *session); // NULL outside a room
const Slot *session_own_slot(const Session *session);  // NULL outside a room, and for a spectator

// The latest lines since entering this room, oldest first.
const ChatEntry *session_chat(const Session *session, size_t *count);

void session_create_room(Session *session, const char *name, const RoomOptions *options, bool spectate);
void session_join_room(Session *session, uint32_t room_id, bool spectate);
void session_join_locked_room(Session *session, uint32_t room_id, bool spectate, const char *password);
void session_leave_room(Session *session); // resigns from a running match

// `colony` is a stock name, a folder or a .colony file; the last two are uploaded. For a person it may be NULL: none.
void session_choose_colony(Session *session, const char *colony);
// In an arena room. A `machine`, here and below, is what garage_bundle gives.
void session_choose_machine(Session *session, const Bundle *machine);
void session_set_ready(Session *session, bool ready);
// One's own slot, or any for the host. Taking a colour that is in use swaps the two.
void session_configure_slot(Session *session, uint32_t slot_id, const SlotSettings *settings);
void session_say(Session *session, const char *text, bool team_only);

// For the host. `team` may be OWN_TEAM. Removing a person's slot puts them out of the room.
void session_set_options(Session *session, const RoomOptions *options);
void session_add_computer(Session *session, const char *colony, uint32_t team, RoomDifficulty difficulty);
void session_add_machine(Session *session, const Bundle *machine, uint32_t team);
void session_remove_slot(Session *session, uint32_t slot_id);
// `files` are from mission_read, and are uploaded; NULL goes back to a plain match. Choose it before any colony that
// uses its stock.
void session_choose_mission(Session *session, const Bundle *files);
void session_start(Session *session);
// The id is a Standing's, from LADDER_COLONIES, or in an arena room from LADDER_MACHINES.
void session_add_stored_computer(Session *session, uint64_t colony_id, uint32_t team, RoomDifficulty difficulty);
void session_set_password(Session *session, const char *password); // empty for none
// Puts somebody out, for good. During a match, only a spectator.
void session_kick(Session *session, PlayerId player);
void session_hand_over(Session *session, PlayerId player); // the host's role

// The room's table of Filler; it is empty outside a room. `choice` is an opponent to OPEN, or a colour to PICK.
const FillerTable *session_filler(const Session *session);
void session_play_filler(Session *session, M44__FillerRequest__Kind kind, uint32_t choice);

// ---- The match

// NULL until SESSION_EVENT_MATCH_ENTERED. The object lasts until the next such event, session_dismiss_match or
// leaving the room, so the last picture can stay on screen under the result.
View *session_view(const Session *session);
const M44__MatchResult *session_result(const Session *session); // NULL until the match has ended
void session_dismiss_match(Session *session);                   // after the result: drops it, and the view

// Sends at once. Returns the command's number, or 0 outside a running match.
uint32_t session_command(Session *session, const M44__Command *command);
// The number of the last command whose effect, or refusal, has come back.
uint32_t session_commands_done(const Session *session);

void session_beacon(Session *session, uint32_t x_m, uint32_t y_m);

// When no other person plays, the host sets the pace freely. Otherwise the speed is fixed, and each player has
// Slot.pauses_left, of LONGEST_PAUSE_S each, which they alone can cut short. RoomState shows the outcome.
void session_set_pace(Session *session, bool paused, uint32_t speed_percent);

// On a private server. Loading leaves the present room for a new one, whose match runs from the save.
void session_save_match(Session *session, const char *path);
void session_load_match(Session *session, const char *path);

// ---- Debug mode, in single player

// Sends the request with a number of its own, which it returns; or 0 outside a running match.
uint32_t session_debug(Session *session, const M44__DebugRequest *request);
// The latest, or NULL until the first of this view. Its texts may hold anything: read them with field_printable.
const M44__DebugReport *session_debug_report(const Session *session);
// The files that the match is running, as of that report. A change of code makes `own` a new object.
typedef struct {
    Bundle *own;
    Bundle *stock;
} DebugSources;

DebugSources session_debug_sources(const Session *session);
// The colony folders and files that this session has uploaded, oldest first; NULL-terminated.
const char *const *session_uploaded_colonies(const Session *session);

// ---- What the server keeps. A request for a list is answered by SESSION_EVENT_LISTED.

// A person who has played a rated match, or a colony or machine that anyone may play against.
typedef struct {
    uint64_t id;
    char name[NAME_SIZE];
    char description[CHAT_SIZE]; // a colony's
    PlayerId owner;              // a colony's; NO_PLAYER for a stock one
    char owner_name[NAME_SIZE];
    uint32_t rating;
    uint32_t games;
    uint32_t wins;
} Standing;

// Best first: the top 200, and any lower ones that are this player's own.
void session_list_ladder(Session *session, LadderKind kind);
const Standing *session_ladder(const Session *session, LadderKind kind, size_t *count);

// `colony` is a folder or a .colony file; it replaces this player's stored colony of the same name. Nobody else gets
// its source. Success brings a new LADDER_COLONIES.
void session_store_colony(Session *session, const char *colony);
// The same, on LADDER_MACHINES.
void session_store_machine(Session *session, const Bundle *machine);
void session_delete_colony(Session *session, uint64_t colony_id); // or a machine

typedef struct {
    uint64_t match;
    char room[NAME_SIZE];
    char winners[CHAT_SIZE]; // names, with commas between
    char others[CHAT_SIZE];
    uint64_t sector;
    int64_t ended_unix_s;
    uint32_t ticks;
} ReplayEntry;

// Up to 100, newest first: those before a match, or with 0 the latest. A private server has them while it runs.
void session_list_replays(Session *session, uint64_t before_match);
const ReplayEntry *session_replays(const Session *session, size_t *count);
// The number of the match in session_result, or 0 if the server could not record it.
uint64_t session_recorded_match(const Session *session);
// Downloads a replay, for playback_open. Ends in SESSION_EVENT_REPLAY_FETCHED or a refusal.
void session_fetch_replay(Session *session, uint64_t match, const char *path);

// ---- Administration

// A command of mirror44-admin and its arguments, NULL-terminated. Answered by a reply or a refusal.
void session_administer(Session *session, const char *const *words);
