// All that a client can send once its link is open, to a public and a private server in this process. The clients are
// real Sessions, so every answer must make sense to the game; and when they have gone, nothing of them may be left.
#include "protocol/channel/link_private.h"
#include "protocol/codec/envelope.h"
#include "protocol/session/server_files.h"
#include "protocol/session/session_private.h"
#include "server/host/core/rooms.h"
#include "server/host/core/scribe.h"
#include "server/host/server.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/requests/script.h"

#include <glib/gstdio.h>
#include <poll.h>
#include <string.h>
#include <time.h>

enum {
    MOST_STEPS = 24,
    LARGEST_SIDE_M = 256,
    FRAME_NS = 1000 * 1000,
    MATCH_ROUNDS = 1,
    CLOSING_ROUNDS = 2,
    REST_MS = 1
};

struct Fuzzer {
    Server *servers[2]; // public, then private
    Identity identities[ACTOR_COUNT];
    Server *server;
    Session *sessions[ACTOR_COUNT];
};

// Only a match's thread calls it, between frames. So matches run fifty times as fast.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int clock_nanosleep(clockid_t clock G_GNUC_UNUSED, int flags G_GNUC_UNUSED, const struct timespec *time G_GNUC_UNUSED,
                    struct timespec *left) {
    return nanosleep(&(struct timespec){.tv_nsec = FRAME_NS}, left);
}

// ---- Waiting

static void pump(Fuzzer *fuzzer) {
    server_serve(fuzzer->server);
    fuzzer->server->stopping = false;
    for (Actor actor = 0; actor < ACTOR_COUNT; actor++) {
        Session *session = fuzzer->sessions[actor];
        if (!session)
            continue;
        session_poll(session);
        g_assert_null(strstr(session_failure(session).reason, "this game cannot understand"));
        size_t count = 0;
        const SessionEvent *events = session_events(session, &count);
        for (size_t i = 0; i < count; i++)
            g_assert_true(events[i].kind != SESSION_EVENT_REFUSED || *events[i].problem.reason);
    }
}

static void rest(Fuzzer *fuzzer) {
    poll(&(struct pollfd){.fd = mailbox_descriptor(fuzzer->server->mailbox), .events = POLLIN}, 1, REST_MS);
    pump(fuzzer);
}

static bool is_busy(const Server *server) {
    for (guint i = 0; i < server->clients->len; i++)
        if (((const Client *)server->clients->pdata[i])->awaits_job)
            return true;
    for (guint i = 0; i < server->rooms->len; i++) {
        const HostedRoom *hosted = server->rooms->pdata[i];
        if (hosted->room.state.phase != ROOM_OPEN && (hosted->room.state.phase == ROOM_STARTING || !hosted->runner))
            return true;
    }
    return false;
}

static void settle(Fuzzer *fuzzer) {
    pump(fuzzer);
    for (int round = 0; is_busy(fuzzer->server) || (rooms_in_matches(fuzzer->server) > 0 && round++ < MATCH_ROUNDS);)
        rest(fuzzer);
}

// ---- Acting

static void hang_up(Fuzzer *fuzzer, Actor actor) {
    Session *session = fuzzer->sessions[actor];
    if (!session)
        return;
    if (session->link)
        link_finish(session->link);
    // When both ends hang up at once, the client would wait seconds for an acknowledgement.
    for (int round = 0; session->status == SESSION_CLOSED && round < CLOSING_ROUNDS; round++)
        pump(fuzzer);
    session_abandon(g_steal_pointer(&fuzzer->sessions[actor]));
}

// NULL if the server will not have the actor.
static Session *session_of(Fuzzer *fuzzer, Actor actor) {
    if (fuzzer->sessions[actor] && fuzzer->sessions[actor]->status != SESSION_ONLINE)
        hang_up(fuzzer, actor);
    const SessionConfig config = {.server = *server_invite(fuzzer->server),
                                  .identity = &fuzzer->identities[actor],
                                  .name = "Someone",
                                  .administer = actor == ACTOR_OPERATOR};
    if (!fuzzer->sessions[actor])
        fuzzer->sessions[actor] = session_open(&config, NULL);
    while (fuzzer->sessions[actor]->status == SESSION_CONNECTING)
        settle(fuzzer);
    return fuzzer->sessions[actor]->link ? fuzzer->sessions[actor] : NULL;
}

static bool has_large_sector(const Server *server) {
    for (guint i = 0; i < server->rooms->len; i++) {
        const RoomOptions *options = &((const HostedRoom *)server->rooms->pdata[i])->room.state.options;
        if (MAX(options->width_m, options->height_m) > LARGEST_SIDE_M)
            return true;
    }
    return false;
}

// A session takes a save or a replay only if it has asked for one. Large sectors are too slow to make.
static void request(Fuzzer *fuzzer, Session *session, const uint8_t *bytes, size_t size) {
    g_auto(Arena) arena = {0};
    const M44__ClientMessage *message = message_read(&m44__client_message__descriptor, bytes, size, &arena);
    const M44__ClientMessage__BodyCase body = message ? message->body_case : M44__CLIENT_MESSAGE__BODY__NOT_SET;
    if (body == M44__CLIENT_MESSAGE__BODY_START)
        settle(fuzzer);
    if (size == 0 || (body == M44__CLIENT_MESSAGE__BODY_START && has_large_sector(fuzzer->server)))
        return;
    if (body == M44__CLIENT_MESSAGE__BODY_SAVE)
        g_queue_push_tail(&session->save_paths, fuzz_path("match.save"));
    if (body == M44__CLIENT_MESSAGE__BODY_FETCH_REPLAY) {
        if (session->downloads.length > 0)
            return;
        const Download download = {message->fetch_replay->match, fuzz_path("match.replay"), g_byte_array_new()};
        g_queue_push_tail(&session->downloads, g_memdup2(&download, sizeof download));
    }
    session_request(session, g_bytes_new(bytes, size));
}

static void take_step(Fuzzer *fuzzer, uint8_t choice, const uint8_t *bytes, size_t size) {
    const Actor actor = choice % ACTOR_COUNT;
    const Deed deed = choice / ACTOR_COUNT % DEED_COUNT;
    if (deed == DEED_HANG_UP)
        hang_up(fuzzer, actor);
    Session *session = deed == DEED_HANG_UP ? NULL : session_of(fuzzer, actor);
    if (session && deed == DEED_INPUT) {
        link_send_datagram(session->link, bytes, MIN(size, (size_t)MAX_DATAGRAM_BYTES));
        endpoint_flush(session->endpoint);
    } else if (session && deed == DEED_COMMAND) {
        M44__NumberedCommand body = {MESSAGE_OF(numbered_command), .epoch = session->epoch,
                                     .number = outbox_add(&session->outbox, g_bytes_new(bytes, size)),
                                     .command = field_of(bytes, size)};
        session_request(session, CLIENT_MESSAGE(COMMAND, .command = &body));
    } else if (session) {
        request(fuzzer, session, bytes, size);
    }
    if (deed != DEED_HASTY_REQUEST)
        settle(fuzzer);
}

// ---- Between inputs

typedef struct {
    Job job;
    Database *database;
    bool is_done;
} Emptying;

// Players keep their numbers, and stored colonies begin at 100.
static void empty_database(Job *job) {
    static const char *const STATEMENTS[] = {
        "DELETE FROM matches",
        "DELETE FROM replay_pieces",
        "DELETE FROM grants",
        "DELETE FROM sanctions",
        "DELETE FROM audit",
        "DELETE FROM colonies WHERE owner IS NOT NULL",
        "UPDATE players SET rating = 1500, games = 0, wins = 0",
        "UPDATE sqlite_sequence SET seq = iif(name = 'colonies', 99, 0) WHERE name != 'players'",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(STATEMENTS); i++)
        g_assert_true(database_run(((Emptying *)job)->database, STATEMENTS[i], NULL, NULL));
}

static void finish_emptying(Job *job, Server *server G_GNUC_UNUSED, Client *nobody G_GNUC_UNUSED) {
    ((Emptying *)job)->is_done = true;
}

static void remove_backups(void) {
    g_autofree char *path = fuzz_path("state/backups");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_unlink(file);
    }
}

static void clear_server(Fuzzer *fuzzer) {
    Server *server = fuzzer->server;
    settle(fuzzer);
    for (Actor actor = 0; actor < ACTOR_COUNT; actor++)
        hang_up(fuzzer, actor);
    while (server->clients->len > 0)
        pump(fuzzer);
    for (guint i = server->rooms->len; i-- > 0;) {
        HostedRoom *hosted = server->rooms->pdata[i];
        g_assert_true(hosted->room.state.phase != ROOM_OPEN && hosted->members->len == 0);
        rooms_close(server, hosted, "");
    }
    while (server->rooms->len > 0 || server->encores->len > 0 || !scribe_is_idle(server))
        rest(fuzzer);
    Emptying emptying = {{empty_database, finish_emptying, 0}, server->database, false};
    crew_add(server->librarian, &emptying.job);
    while (!emptying.is_done)
        rest(fuzzer);
    remove_backups();
    server->draining = false;
    server->last_room_id = server->last_epoch = 0;
}

Fuzzer *fuzz_begin(void) {
    static const char CONFIG[] = "[server]\nlisten = 127.0.0.1:0\ntrial_fights = 0\n[limits]\nrooms = 2\n";
    Fuzzer *fuzzer = g_new0(Fuzzer, 1);
    for (Actor actor = 0; actor < ACTOR_COUNT; actor++)
        fuzzer->identities[actor] = identity_generate();
    g_autofree char *state = fuzz_path("state");
    g_autofree char *config = fuzz_write("state/" CONFIG_FILE, CONFIG, strlen(CONFIG));
    g_autofree char *operator_key = fuzz_path("state/" OPERATOR_KEY_FILE);
    ServerOptions options = {.owner = fingerprint_of(&fuzzer->identities[ACTOR_HOST].public_key), .quiet = true};
    g_assert_true(host_config_load(&options.config, config, NULL));
    fuzzer->servers[1] = server_open(&options, NULL);
    options.config_path = config;
    options.state_folder = state;
    fuzzer->server = fuzzer->servers[0] = server_open(&options, NULL);
    g_assert_true(fuzzer->servers[0] && fuzzer->servers[1] &&
                  identity_load(&fuzzer->identities[ACTOR_OPERATOR], operator_key, NULL));
    g_assert_true(database_run(fuzzer->server->database, "PRAGMA synchronous = OFF", NULL, NULL));
    for (Actor actor = 0; actor < ACTOR_COUNT; actor++)
        g_assert_nonnull(session_of(fuzzer, actor));
    clear_server(fuzzer);
    script_seed();
    // The servers' threads free memory in their own time, so that every input would set off a search for leaks. The one
    // at exit remains.
    fuzz_add_flag("-detect_leaks=0");
    fuzz_add_flag("-entropic_scale_per_exec_time=1"); // a match costs twenty times what the lobby does
    return fuzzer;
}

void fuzz_one(Fuzzer *fuzzer, const uint8_t *bytes, size_t size) {
    if (size == 0)
        return;
    fuzzer->server = fuzzer->servers[bytes[0] % 2];
    for (size_t at = 1, steps = 0; at < size && steps < MOST_STEPS; steps++) {
        const uint8_t *separator = memmem(bytes + at + 1, size - at - 1, STEP_SEPARATOR, strlen(STEP_SEPARATOR));
        const size_t end = separator ? (size_t)(separator - bytes) : size;
        take_step(fuzzer, bytes[at], bytes + at + 1, end - at - 1);
        at = end + strlen(STEP_SEPARATOR);
    }
    clear_server(fuzzer);
}
