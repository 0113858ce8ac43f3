#include "tests/e2e/support/stage.h"

#include "common/base/units.h"
#include "protocol/codec/envelope.h"

#include <signal.h>
#include <sqlite3.h>

#define SERVER_PROGRAM PROGRAM_DIR "/mirror44-server"

enum { TEST_SECTOR = 44, TEST_SECTOR_SIDE_M = 256, BASE_STEP_M = 8 };

static void player_free(Player *player) {
    session_close(player->session);
    g_string_free(player->refusals, TRUE);
    g_free(player);
}

static void start_server(Stage *stage, const char *option, const char *value, uint16_t port) {
    g_autofree char *address = g_strdup_printf("127.0.0.1:%u", port);
    const char *const arguments[] = {option, value, "--listen", address, stage->logs ? NULL : "--quiet", NULL};
    g_autoptr(GError) error = NULL;
    stage->server = local_server_start(SERVER_PROGRAM, arguments, &error);
    ASSERT_NO_ERROR(error);
    stage->invite = *local_server_invite(stage->server);
}

static Stage *empty_stage(void) {
    Stage *stage = g_new0(Stage, 1);
    stage->players = g_ptr_array_new_with_free_func((GDestroyNotify)player_free);
    return stage;
}

Stage *stage_new(void) {
    Stage *stage = empty_stage();
    stage->state_folder = test_path("state");
    start_server(stage, "--state", stage->state_folder, 0);
    return stage;
}

Stage *stage_new_configured(const char *config) {
    g_free(test_write("state/server.ini", config));
    return stage_new();
}

Stage *stage_new_private(const Identity *owner) {
    Stage *stage = empty_stage();
    const Fingerprint fingerprint = fingerprint_of(&owner->public_key);
    start_server(stage, "--private", fingerprint.text, 0);
    return stage;
}

void stage_restart(Stage *stage) {
    ck_assert(local_server_stop(stage->server));
    start_server(stage, "--state", stage->state_folder, 0);
}

void stage_kill(Stage *stage) {
    kill(local_server_pid(stage->server), SIGKILL);
    local_server_stop(g_steal_pointer(&stage->server));
}

void stage_crash(Stage *stage) {
    stage_kill(stage);
    stage_restart(stage);
}

void stage_restart_in_place(Stage *stage) {
    ck_assert(local_server_stop(stage->server));
    start_server(stage, "--state", stage->state_folder, stage->invite.port);
}

void stage_crash_in_place(Stage *stage) {
    stage_kill(stage);
    stage_restart_in_place(stage);
}

void stage_free(Stage *stage) {
    g_ptr_array_unref(stage->players);
    g_clear_pointer(&stage->relay, relay_free);
    ck_assert_msg(local_server_stop(stage->server), "the server did not exit cleanly");
    g_free(stage->state_folder);
    g_free(stage);
}

static void poll_player(Player *player) {
    session_poll(player->session);
    size_t count = 0;
    const SessionEvent *events = session_events(player->session, &count);
    for (size_t i = 0; i < count; i++) {
        player->events[events[i].kind]++;
        if (events[i].kind == SESSION_EVENT_REFUSED)
            g_string_append_printf(player->refusals, "%s %s\n", events[i].problem.reason, events[i].problem.detail);
        if (events[i].kind == SESSION_EVENT_BEACON)
            player->beacon = events[i].beacon;
    }
}

void stage_pump(Stage *stage) {
    g_autofree Session **sessions = g_new(Session *, stage->players->len + 1);
    for (guint i = 0; i < stage->players->len; i++)
        sessions[i] = ((Player *)stage->players->pdata[i])->session;
    if (stage->relay)
        relay_pump(stage->relay);
    session_wait(sessions, stage->players->len);
    for (guint i = 0; i < stage->players->len; i++)
        poll_player(stage->players->pdata[i]);
}

// ---- Players

Player *stage_connect_with(Stage *stage, const SessionConfig *config) {
    g_autoptr(GError) error = NULL;
    Player *player = g_new(Player, 1);
    *player =
        (Player){.session = session_open(config, &error), .identity = *config->identity, .refusals = g_string_new("")};
    ASSERT_NO_ERROR(error);
    g_ptr_array_add(stage->players, player);
    AWAIT(stage, session_status(player->session) != SESSION_CONNECTING);
    return player;
}

static Player *connect_to(Stage *stage, const Invite *server, const char *name, const Identity *identity) {
    const Identity key = identity ? *identity : identity_generate();
    Player *player = stage_connect_with(stage, &(SessionConfig){.server = *server, .identity = &key, .name = name});
    ck_assert_msg(session_status(player->session) == SESSION_ONLINE, "%s", session_failure(player->session).reason);
    return player;
}

Player *stage_connect(Stage *stage, const char *name, const Identity *identity) {
    return connect_to(stage, &stage->invite, name, identity);
}

Player *stage_connect_relayed(Stage *stage, const char *name) {
    stage->relay = relay_new(stage->invite.port);
    Invite relayed = stage->invite;
    relayed.port = stage->relay->port;
    return connect_to(stage, &relayed, name, NULL);
}

void stage_disconnect(Stage *stage, Player *player) {
    g_ptr_array_remove(stage->players, player);
}

void stage_expect_refusal(Stage *stage, Player *player, const char *part) {
    AWAIT(stage, player->refusals->len > 0);
    ASSERT_CONTAINS(player->refusals->str, part);
    g_string_truncate(player->refusals, 0);
}

void stage_expect_failure(Stage *stage, Player *player, const char *part) {
    AWAIT(stage, session_status(player->session) == SESSION_CLOSED);
    ASSERT_CONTAINS(session_failure(player->session).reason, part);
}

RoomOptions stage_room_options(void) {
    RoomOptions options = room_default_options(TEST_SECTOR);
    options.width_m = options.height_m = TEST_SECTOR_SIDE_M;
    return options;
}

void stage_host(Stage *stage, Player *host) {
    const RoomOptions options = stage_room_options();
    session_create_room(host->session, "Test room", &options, false);
    AWAIT(stage, session_room(host->session));
}

void stage_join(Stage *stage, Player *guest, const Player *host) {
    session_join_room(guest->session, session_room(host->session)->id, false);
    AWAIT(stage, session_room(guest->session) &&
                     session_room(guest->session)->revision == session_room(host->session)->revision);
}

void stage_start(Stage *stage, Player *host, Player *guest) {
    if (guest) {
        AWAIT(stage, session_room(guest->session)->revision == session_room(host->session)->revision);
        session_set_ready(guest->session, true);
        AWAIT(stage, session_own_slot(guest->session)->ready);
    }
    session_start(host->session);
    AWAIT(stage, host->refusals->len > 0 || (player_base(host) && (!guest || player_base(guest))));
    ck_assert_str_eq(host->refusals->str, "");
}

void stage_skirmish(Stage *stage, Player *host, const char *colony) {
    stage_host(stage, host);
    session_add_computer(host->session, colony, OWN_TEAM, ROOM_NORMAL);
    stage_start(stage, host, NULL);
}

void stage_watched_skirmish(Stage *stage, Player *host, Player *watcher, uint32_t delay_s) {
    RoomOptions options = stage_room_options();
    options.allow_spectators = true;
    options.spectator_delay_s = delay_s;
    session_create_room(host->session, "Watched", &options, false);
    session_add_computer(host->session, "idle", OWN_TEAM, ROOM_NORMAL);
    stage_start(stage, host, NULL);
    session_join_room(watcher->session, session_room(host->session)->id, true);
    AWAIT(stage, session_room(watcher->session));
}

bool player_is_back_in_room(const Player *player) {
    return session_result(player->session) && session_room(player->session)->phase == ROOM_OPEN;
}

const ObjectRecord *player_base(const Player *player) {
    const View *view = session_view(player->session);
    size_t count = 0;
    const ViewObject *objects = view ? view_objects(view, &count) : NULL;
    const ObjectRecord *base = NULL;
    for (size_t i = 0; i < count; i++)
        if (objects[i].record.colony == view_match(view)->own_colony &&
            (!base || objects[i].record.radius > base->radius))
            base = &objects[i].record;
    return base;
}

int32_t player_tick(const Player *player) {
    return view_tick(session_view(player->session));
}

bool player_heard(const Player *player, ChatKind kind, const char *text) {
    size_t count = 0;
    const ChatEntry *chat = session_chat(player->session, &count);
    for (size_t i = 0; i < count; i++)
        if (chat[i].line.kind == kind && g_str_equal(kind < CHAT_JOINED ? chat[i].line.text : chat[i].line.name, text))
            return true;
    return false;
}

uint32_t player_order_move(Player *player, uint32_t unit, Point to) {
    M44__Position point = {MESSAGE_OF(position), .x = to.x, .y = to.y};
    M44__Argument *argument = &(M44__Argument){MESSAGE_OF(argument), .point = &point};
    return session_command(player->session,
                           &(M44__Command){MESSAGE_OF(command), .kind = M44__COMMAND__KIND__ORDER,
                                           .name = field_of_text("Move"), .has_name = true, .units = &unit,
                                           .n_units = 1, .arguments = &argument, .n_arguments = 1});
}

uint32_t player_order_army(Player *player, const char *algorithm) {
    return session_command(player->session, ARMY_ORDER(algorithm));
}

void player_resign(Player *player) {
    session_command(player->session, &(M44__Command){MESSAGE_OF(command), .kind = M44__COMMAND__KIND__RESIGN});
}

void stage_move_base(Stage *stage, Player *player) {
    const Course before = player_base(player)->course;
    const uint32_t order = player_order_move(player, player_base(player)->id,
                                             (Point){before.position.x + BASE_STEP_M * METRE, before.position.y});
    AWAIT(stage, session_commands_done(player->session) >= order);
    ck_assert_str_eq(player->refusals->str, "");
    AWAIT(stage,
          player_base(player)->course.velocity.x > 0 || player_base(player)->course.position.x > before.position.x);
}

// ---- The operator

json_t *stage_admin(Stage *stage, const char *command, const char *operand) {
    g_autoptr(ProgramRun) run =
        program_run("mirror44-admin", "--state", stage->state_folder, "--json", command, operand, NULL);
    return program_run_json(run);
}

char *stage_command(Stage *stage, int status, const char *line) {
    enum { MOST_WORDS = 6 };
    g_auto(GStrv) split = g_strsplit(line, " ", MOST_WORDS);
    const char *words[MOST_WORDS] = {NULL};
    memcpy(words, split, g_strv_length(split) * sizeof *words);
    g_autoptr(ProgramRun) run = program_run("mirror44-admin", "--state", stage->state_folder, words[0], words[1],
                                            words[2], words[3], words[4], words[5], NULL);
    ck_assert_msg(run->status == status, "'%s' gave %d: %s", line, run->status, run->err);
    return g_strconcat(run->out, run->err, NULL);
}

json_int_t stage_status(Stage *stage, const char *figure) {
    json_auto_t *status = stage_admin(stage, "status", NULL);
    ck_assert(json_is_integer(json_object_get(status, figure)));
    return json_integer_value(json_object_get(status, figure));
}

json_int_t stage_match_tick(Stage *stage) {
    json_auto_t *status = stage_admin(stage, "status", NULL);
    const json_t *match = json_array_get(json_object_get(status, "matches"), 0);
    return match ? json_integer_value(json_object_get(match, "tick")) : -1;
}

static sqlite3 *open_database(const Stage *stage, int flags) {
    g_autofree char *path = g_build_filename(stage->state_folder, "server.db", NULL);
    sqlite3 *database = NULL;
    ck_assert_int_eq(sqlite3_open_v2(path, &database, flags, NULL), SQLITE_OK);
    sqlite3_busy_timeout(database, AWAIT_LIMIT_US / 1000);
    return database;
}

int64_t stage_query(const Stage *stage, const char *sql) {
    sqlite3 *database = open_database(stage, SQLITE_OPEN_READONLY);
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(database, sql, -1, &statement, NULL);
    ck_assert_msg(sqlite3_step(statement) == SQLITE_ROW, "%s: %s", sql, sqlite3_errmsg(database));
    const int64_t value = sqlite3_column_int64(statement, 0);
    sqlite3_finalize(statement);
    sqlite3_close(database);
    return value;
}

void stage_tamper(const Stage *stage, const char *sql) {
    sqlite3 *database = open_database(stage, SQLITE_OPEN_READWRITE);
    ck_assert_msg(sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(database));
    sqlite3_close(database);
}

char *write_test_colony(const char *name, const char *source) {
    g_autofree char *manifest = g_strdup_printf("[colony]\nname = %s\narmy = Boss\n", name);
    g_autofree char *manifest_name = g_build_filename(name, "colony.ini", NULL);
    g_autofree char *source_name = g_build_filename(name, "boss.mir", NULL);
    g_free(test_write(manifest_name, manifest));
    g_free(test_write(source_name, source));
    return test_path(name);
}
