#include "server/host/operator.h"

#include "common/base/cli.h"
#include "common/base/clock.h"
#include "common/base/text.h"
#include "protocol/codec/envelope.h"
#include "protocol/codec/room_codec.h"
#include "protocol/session/admin_commands.h"
#include "server/host/clients.h"
#include "server/host/login.h"
#include "server/host/play.h"
#include "server/host/rooms.h"
#include "server/host/store/records.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

enum { DEFAULT_RESULTS = 20, MAX_RESULTS = 1000 };

typedef struct {
    Server *server;
    Client *client;
    char **operands; // NULL-terminated
} Call;

// Takes the object. Always true, to end a command with.
static bool reply(Client *client, json_t *object) {
    char *json = json_dumps(object, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(10));
    M44__AdminReply body = {MESSAGE_OF(admin_reply), .json = field_of_text(json)};
    client_send(client, SERVER_MESSAGE(ADMIN, .admin = &body));
    free(json);
    json_decref(object);
    return true;
}

// The rest of the words as one line, which may be empty.
static bool read_line(char **words, char text[CHAT_SIZE], GError **error) {
    g_autofree char *joined = g_strjoinv(" ", words);
    return field_read_chat(field_of_text(joined), text) ||
           error_set(error, "the text is longer than the limit of %d characters", MAX_CHAT_CHARACTERS);
}

// ---- Looking

static bool status_command(const Call *call, GError **error G_GNUC_UNUSED) {
    const Server *server = call->server;
    json_t *matches = json_array();
    json_int_t late_ticks = server->past_late_ticks;
    int rooms = 0;
    for (guint i = 0; i < server->rooms->len; i++) {
        const HostedRoom *hosted = server->rooms->pdata[i];
        const RoomState *state = &hosted->room.state;
        const json_int_t late = hosted->runner ? runner_late_ticks(hosted->runner) : 0;
        late_ticks += late;
        rooms += !hosted->closed;
        if (hosted->runner && !hosted->closed)
            json_array_append_new(matches, json_pack("{sI ss sI sI sb}", "id", (json_int_t)state->id, "room",
                                                     state->name, "tick", (json_int_t)runner_tick(hosted->runner),
                                                     "late_ticks", late, "paused", state->paused));
    }
    g_autofree char *invite = invite_format(&server->invite);
    const EndpointCounters counters = endpoint_counters(server->endpoint);
    return reply(call->client,
                 json_pack("{ss ss sI sf sI sI si sI sI sI sI so}", "version", MIRROR44_VERSION, "invite", invite,
                           "uptime_s", (json_int_t)((g_get_monotonic_time() - server->started_us) / G_USEC_PER_SEC),
                           "cpu_seconds", round(clock_cpu_seconds() * 1000) / 1000, "peak_rss_mb",
                           (json_int_t)clock_peak_rss_mb(), "players", (json_int_t)clients_playing(server), "rooms",
                           rooms, "matches_played", (json_int_t)server->matches_played, "late_ticks", late_ticks,
                           "refused_packets", (json_int_t)counters.refused_packets, "socket_errors",
                           (json_int_t)counters.socket_errors, "matches", matches));
}

static bool players_command(const Call *call, GError **error G_GNUC_UNUSED) {
    json_t *players = json_array();
    for (guint i = 0; i < call->server->clients->len; i++) {
        const Client *client = call->server->clients->pdata[i];
        if (client->role != CLIENT_PLAYER)
            continue;
        char address[ADDRESS_TEXT_SIZE];
        link_address(client->link, address);
        json_t *room = client->room ? json_integer(client->room->room.state.id) : json_null();
        json_array_append_new(players,
                              json_pack("{sI ss so si ss ss}", "id", (json_int_t)client->player, "name", client->name,
                                        "room", room, "ping_ms", (int)link_round_trip_ms(client->link), "address",
                                        address, "fingerprint", client->key.text));
    }
    return reply(call->client, json_pack("{so}", "players", players));
}

static bool rooms_command(const Call *call, GError **error G_GNUC_UNUSED) {
    static const char *const PHASES[ROOM_PHASE_COUNT] = {"open", "starting", "running"};
    json_t *rooms = json_array();
    for (guint i = 0; i < call->server->rooms->len; i++) {
        const HostedRoom *hosted = call->server->rooms->pdata[i];
        const RoomSummary room = room_summary(&hosted->room);
        if (!hosted->closed)
            json_array_append_new(rooms, json_pack("{sI ss ss ss so si si}", "id", (json_int_t)room.id, "name",
                                                   room.name, "host", room.host_name, "phase", PHASES[room.phase],
                                                   "sector", json_sprintf("%" PRIu64, room.options.sector), "colonies",
                                                   (int)room.slot_count, "people", (int)room.people));
    }
    return reply(call->client, json_pack("{so}", "rooms", rooms));
}

// ---- Acting

static bool say_command(const Call *call, GError **error) {
    ChatLine line = {.kind = CHAT_OPERATOR};
    if (!read_line(call->operands, line.text, error))
        return false;
    g_autoptr(GBytes) message = chat_line_encode(&line);
    for (guint i = 0; i < call->server->clients->len; i++) {
        Client *client = call->server->clients->pdata[i];
        if (client->role == CLIENT_PLAYER)
            client_send(client, g_bytes_ref(message));
    }
    return reply(call->client, json_pack("{sI}", "told", (json_int_t)clients_playing(call->server)));
}

static bool kick_command(const Call *call, GError **error) {
    uint64_t player = NO_PLAYER;
    char reason[CHAT_SIZE];
    if (!cli_number("PLAYER", call->operands[0], 1, INT64_MAX, &player, error) ||
        !read_line(call->operands + 1, reason, error))
        return false;
    Client *client = client_of_player(call->server, player);
    if (!client)
        return error_set(error, "player %" PRIu64 " is not connected; 'players' lists those who are", player);
    rooms_leave(call->server, client);
    login_dismiss(call->server, client, N_("The server's operator has disconnected you."), reason);
    return reply(call->client, json_pack("{ss}", "kicked", client->name));
}

static HostedRoom *named_room(const Call *call, GError **error) {
    uint64_t id = 0;
    if (!cli_number("ROOM", call->operands[0], 1, UINT32_MAX, &id, error))
        return NULL;
    HostedRoom *hosted = rooms_find(call->server, (uint32_t)id);
    if (hosted && !hosted->closed)
        return hosted;
    error_set(error, "there is no room %" PRIu64 "; 'rooms' lists them", id);
    return NULL;
}

static bool hold(const Call *call, bool paused, GError **error) {
    HostedRoom *hosted = named_room(call, error);
    if (!hosted || !room_hold(&hosted->room, paused, error))
        return false;
    play_follow_pace(call->server, hosted);
    return reply(call->client, json_pack("{sb}", "paused", paused));
}

static bool pause_command(const Call *call, GError **error) {
    return hold(call, true, error);
}

static bool resume_command(const Call *call, GError **error) {
    return hold(call, false, error);
}

static bool close_command(const Call *call, GError **error) {
    HostedRoom *hosted = named_room(call, error);
    if (!hosted)
        return false;
    json_t *answer = json_pack("{ss}", "closed", hosted->room.state.name);
    rooms_close(call->server, hosted, N_("The server's operator has closed the room."));
    return reply(call->client, answer);
}

static bool shutdown_command(const Call *call, GError **error G_GNUC_UNUSED) {
    call->server->stopping = true;
    return reply(call->client, json_pack("{sb}", "stopping", true));
}

// ---- The database

typedef struct {
    Job job;
    AdminCommand command;
    Database *database;
    Fingerprint key;
    char label[CHAT_SIZE];
    int64_t count;
    char *path;
    json_t *answer;
    GError *error;
} QueryJob;

static json_t *run_query(QueryJob *query) {
    Database *database = query->database;
    GError **error = &query->error;
    switch (query->command) {
    case ADMIN_results:
        return json_pack("{so}", "results", records_latest_results(database, query->count, error));
    case ADMIN_grant:
        return records_grant(database, &query->key, query->label, error) ? json_pack("{ss}", "granted", query->key.text)
                                                                         : NULL;
    case ADMIN_revoke:
        return records_revoke(database, &query->key, error) ? json_pack("{ss}", "revoked", query->key.text) : NULL;
    case ADMIN_backup: {
        g_autofree char *shown = g_filename_display_name(query->path);
        return database_back_up(database, query->path, error) ? json_pack("{ss}", "backup", shown) : NULL;
    }
    default:
        return json_pack("{so}", "keys", records_operators(database, error));
    }
}

static void work_on_query(Job *job) {
    QueryJob *query = (QueryJob *)job;
    query->answer = run_query(query);
}

static void dismiss_revoked(Server *server, const Fingerprint *key) {
    for (guint i = 0; i < server->clients->len; i++) {
        Client *client = server->clients->pdata[i];
        if (client->role == CLIENT_OPERATOR && g_str_equal(client->key.text, key->text))
            login_dismiss(server, client, "This key has been revoked.", "");
    }
}

static void finish_query(Job *job, Server *server, Client *client) {
    g_autofree QueryJob *query = (QueryJob *)job;
    g_autoptr(GError) error = query->error;
    json_auto_t *answer = query->answer;
    g_free(query->path);
    if (client && answer)
        reply(client, json_incref(answer));
    else if (client)
        client_refuse(client, error->message, "");
    if (answer && query->command == ADMIN_revoke)
        dismiss_revoked(server, &query->key);
}

// Always true, to end a command with.
static bool ask(const Call *call, QueryJob query) {
    query.job = (Job){work_on_query, finish_query, 0};
    query.database = call->server->database;
    Job *job = g_memdup2(&query, sizeof query);
    client_await(call->client, job);
    crew_add(call->server->librarian, job);
    return true;
}

static bool results_command(const Call *call, GError **error) {
    uint64_t count = DEFAULT_RESULTS;
    return (!call->operands[0] || cli_number("COUNT", call->operands[0], 1, MAX_RESULTS, &count, error)) &&
           ask(call, (QueryJob){.command = ADMIN_results, .count = (int64_t)count});
}

static bool keys_command(const Call *call, GError **error G_GNUC_UNUSED) {
    return ask(call, (QueryJob){.command = ADMIN_keys});
}

static bool grant_command(const Call *call, GError **error) {
    QueryJob query = {.command = ADMIN_grant};
    return fingerprint_parse(&query.key, call->operands[0], error) &&
           read_line(call->operands + 1, query.label, error) && ask(call, query);
}

static bool revoke_command(const Call *call, GError **error) {
    QueryJob query = {.command = ADMIN_revoke};
    return fingerprint_parse(&query.key, call->operands[0], error) && ask(call, query);
}

static bool backup_command(const Call *call, GError **error) {
    if (!call->server->folder)
        return error_set(error, "a private server stores nothing");
    return ask(call, (QueryJob){.command = ADMIN_backup, .path = state_folder_backup_path(call->server->folder)});
}

// ---- Dispatch

static bool (*const HANDLERS[])(const Call *call, GError **error) = {
#define ADMIN_COMMAND(name, operands, fewest, most, summary) name##_command,
#include "protocol/session/admin_commands.def"
#undef ADMIN_COMMAND
};

bool operator_request(Server *server, Client *client, const M44__AdminRequest *request, GError **error) {
    g_auto(GStrv) words = g_new0(char *, request->n_words + 1);
    for (size_t i = 0; i < request->n_words; i++) {
        const ProtobufCBinaryData word = request->words[i];
        if (!text_check_line("an operand", (const char *)word.data, word.len, MAX_CHAT_CHARACTERS, error))
            return false;
        words[i] = g_strndup((const char *)word.data, word.len);
    }
    AdminCommand command;
    if (!admin_command_parse((const char *const *)words, &command, error))
        return false;
    g_autofree char *line = g_strjoinv(" ", words);
    server_log(server, "operator %s: %s", client->key.text, line);
    return HANDLERS[command](&(Call){server, client, words + 1}, error);
}
