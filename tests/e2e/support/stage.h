// A real mirror44-server on loopback, and headless players on it. A Stage keeps all their links serviced while a test
// waits for something.
#pragma once

#include "protocol/session/local_server.h"
#include "protocol/session/session.h"
#include "protocol/view/view.h"
#include "tests/e2e/support/relay.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

typedef struct {
    Session *session;
    Identity identity;
    GString *refusals;                         // each reason and detail since the last stage_expect_refusal
    int events[SESSION_EVENT_ADMIN_REPLY + 1]; // how many of each kind have come
    Beacon beacon;                             // the latest
} Player;

typedef struct {
    LocalServer *server;
    char *state_folder; // NULL for a private server
    Invite invite;
    GPtrArray *players;
    Relay *relay;
    bool logs; // from the next restart, to standard error
} Stage;

Stage *stage_new(void);
// With this text as its server.ini.
Stage *stage_new_configured(const char *config);
Stage *stage_new_private(const Identity *owner);
// Stops the server, which must exit cleanly: under a sanitizer, that is its verdict.
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

void stage_kill(Stage *stage);
// Each stops the server, if it runs, and starts another with the same state folder: after SIGTERM or SIGKILL on a new
// port, or on the same one.
void stage_restart(Stage *stage);
void stage_crash(Stage *stage);
void stage_restart_in_place(Stage *stage);
void stage_crash_in_place(Stage *stage);

// Services every link once, sleeping a little if nothing has come.
void stage_pump(Stage *stage);

enum { AWAIT_LIMIT_US = 120 * G_USEC_PER_SEC };

#define AWAIT(stage, condition)                                                                                   \
    for (const int64_t await_limit_us = g_get_monotonic_time() + AWAIT_LIMIT_US; !(condition); stage_pump(stage)) \
        if (g_get_monotonic_time() > await_limit_us)                                                              \
    ck_abort_msg("gave up waiting for %s", #condition)

// ---- Players. The stage owns them.

// Waits until the session is online or has failed.
Player *stage_connect_with(Stage *stage, const SessionConfig *config);
// With a NULL identity, a new one. It must get online.
Player *stage_connect(Stage *stage, const char *name, const Identity *identity);
// The same, by way of `stage->relay`.
Player *stage_connect_relayed(Stage *stage, const char *name);
void stage_disconnect(Stage *stage, Player *player);

// Waits for a refusal, which must contain `part`.
void stage_expect_refusal(Stage *stage, Player *player, const char *part);
// Waits for the session to close, for a reason that must contain `part`.
void stage_expect_failure(Stage *stage, Player *player, const char *part);

// A small sector, so that a match starts quickly under a sanitizer.
RoomOptions stage_room_options(void);
// These wait until it is done.
void stage_host(Stage *stage, Player *host);
void stage_join(Stage *stage, Player *guest, const Player *host);
// Marks `guest` (which may be NULL) ready, starts, and waits until both see their bases.
void stage_start(Stage *stage, Player *host, Player *guest);
// Hosts and starts a match against a stock colony.
void stage_skirmish(Stage *stage, Player *host, const char *colony);
// The same against `idle`, and waits until `watcher` is in the room as a delayed spectator.
void stage_watched_skirmish(Stage *stage, Player *host, Player *watcher, uint32_t delay_s);

// It has the result, and its room is open again.
bool player_is_back_in_room(const Player *player);
// The player's heaviest unit, or NULL while none has been seen.
const ObjectRecord *player_base(const Player *player);
int32_t player_tick(const Player *player);
bool player_heard(const Player *player, ChatKind kind, const char *text);
uint32_t player_order_move(Player *player, uint32_t unit, Point to);
uint32_t player_order_army(Player *player, const char *algorithm);
void player_resign(Player *player);
// Orders the base a few metres off, and waits to see it move.
void stage_move_base(Stage *stage, Player *player);

// ---- The operator

// Runs mirror44-admin --json with a command and at most one operand. It must succeed.
json_t *stage_admin(Stage *stage, const char *command, const char *operand);
// Runs it with the words of `line`, and gives its standard output and error together. It must exit with `status`.
char *stage_command(Stage *stage, int status, const char *line);
#define ASSERT_COMMAND(stage, status, line, part)                             \
    do {                                                                      \
        g_autofree char *command_output = stage_command(stage, status, line); \
        ASSERT_CONTAINS(command_output, part);                                \
    } while (0)
json_int_t stage_status(Stage *stage, const char *figure);
// The tick of the first running match, or -1.
json_int_t stage_match_tick(Stage *stage);
// Reads the database itself. The query gives one integer.
int64_t stage_query(const Stage *stage, const char *sql);

// Writes to the database of a server that is stopped, or idle.
void stage_tamper(const Stage *stage, const char *sql);

// Writes a colony whose army module, Boss, has this source. The caller frees the folder's path.
char *write_test_colony(const char *name, const char *source);
