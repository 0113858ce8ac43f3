#include "server/host/players/library.h"

#include "protocol/codec/envelope.h"
#include "protocol/replay/replay_file.h"
#include "server/host/core/clients.h"
#include "server/host/store/entrants.h"
#include "server/host/store/results.h"

#include <glib/gi18n.h>

enum { DOWNLOAD_STEP_BYTES = 256 << 10 };

typedef struct Errand Errand;

struct Errand {
    Job job;
    GBytes *(*run)(const Errand *errand, GError **error); // on the librarian's thread; gives the packed answer
    Database *database;
    PlayerId player;
    int64_t id; // of an entrant or a match
    size_t start;
    bool with_proof;
    Entrant entrant;
    char description[CHAT_SIZE];
    EntrantQuota quota;
    GBytes *answer;
    GError *error;
};

static void run_errand(Job *job) {
    Errand *errand = (Errand *)job;
    errand->answer = errand->run(errand, &errand->error);
}

static void finish_errand(Job *job, Server *server, Client *client) {
    g_autofree Errand *errand = (Errand *)job;
    g_autoptr(GBytes) answer = errand->answer;
    g_autoptr(GError) error = errand->error;
    // Only now can the league find it.
    server->league.has_newcomers |= errand->entrant.archive && errand->entrant.ladder == LADDER_MACHINES && answer;
    g_clear_pointer(&errand->entrant.archive, g_bytes_unref);
    const bool broken = g_error_matches(error, DATABASE_ERROR, 0);
    if (broken)
        server_log(server, "%s", error->message);
    if (client && answer)
        client_send(client, g_bytes_ref(answer));
    else if (client)
        client_refuse(client, broken ? N_("The server's database is not working. Tell its operator.") : error->message,
                      "");
}

static void send_on(Server *server, Client *client, Errand errand) {
    errand.job = (Job){run_errand, finish_errand, 0};
    errand.database = server->database;
    errand.player = client->player;
    client_await(client, server->librarian, JOB_COPY(errand));
}

static int64_t as_id(uint64_t number) {
    return (int64_t)MIN(number, INT64_MAX);
}

static ProtobufCBinaryData text_field(const json_t *row, const char *column) {
    return field_of_text(row_text(row, column));
}

// ---- Ladders and their entrants

// Takes the rows.
static GBytes *pack_ladder(LadderKind kind, json_t *result) {
    json_auto_t *rows = result;
    g_auto(Arena) arena = {0};
    M44__Ladder ladder = {MESSAGE_OF(ladder), .kind = kind, .n_standings = json_array_size(rows)};
    ladder.standings = ARENA_NEW(&arena, M44__Standing *, ladder.n_standings);
    for (size_t i = 0; i < ladder.n_standings; i++) {
        const json_t *row = json_array_get(rows, i);
        const M44__Standing standing = {
            MESSAGE_OF(standing),
            .id = (uint64_t)row_integer(row, "id"),
            .name = text_field(row, "name"),
            .description = text_field(row, "description"),
            .owner = (uint64_t)row_integer(row, "owner"),
            .owner_name = text_field(row, "owner_name"),
            .rating = (uint32_t)row_integer(row, "rating"),
            .games = (uint32_t)row_integer(row, "games"),
            .wins = (uint32_t)row_integer(row, "wins"),
        };
        ladder.standings[i] = arena_copy(&arena, &standing, sizeof standing);
    }
    return rows ? SERVER_MESSAGE(LADDER, .ladder = &ladder) : NULL;
}

static GBytes *list_ladder_of(const Errand *errand, LadderKind kind, GError **error) {
    return pack_ladder(kind, kind == LADDER_PLAYERS
                                 ? results_ladder(errand->database, MAX_LADDER_RANKS, errand->player, error)
                                 : entrants_ladder(errand->database, kind, MAX_LADDER_RANKS, errand->player, error));
}

static GBytes *list_ladder(const Errand *errand, GError **error) {
    return list_ladder_of(errand, errand->entrant.ladder, error);
}

void library_list_ladder(Server *server, Client *client, LadderKind kind) {
    send_on(server, client, (Errand){.run = list_ladder, .entrant.ladder = kind});
}

static GBytes *store_entrant(const Errand *errand, GError **error) {
    return entrants_store(errand->database, errand->player, &errand->entrant, errand->description, errand->quota, error)
               ? list_ladder(errand, error)
               : NULL;
}

void library_store(Server *server, Client *client, const Colony *colony, GBytes *archive) {
    const LadderKind ladder = colony->machine ? LADDER_MACHINES : LADDER_COLONIES;
    const HostConfig *config = &server->config;
    Errand errand = {.run = store_entrant,
                     .entrant = {.ladder = ladder, .archive = g_bytes_ref(archive)},
                     .quota = {ladder == LADDER_MACHINES ? config->machines_per_player : config->colonies_per_player,
                               config->colony_quota_mb * MEBIBYTE}};
    g_strlcpy(errand.entrant.name, colony->name, sizeof errand.entrant.name);
    g_strlcpy(errand.description, colony->description, sizeof errand.description);
    send_on(server, client, errand);
}

static GBytes *delete_entrant(const Errand *errand, GError **error) {
    LadderKind ladder = LADDER_COLONIES;
    return entrants_delete(errand->database, errand->id, errand->player, &ladder, error)
               ? list_ladder_of(errand, ladder, error)
               : NULL;
}

void library_delete(Server *server, Client *client, uint64_t id) {
    send_on(server, client, (Errand){.run = delete_entrant, .id = as_id(id)});
}

// ---- Replays

static GBytes *list_replays(const Errand *errand, GError **error) {
    json_auto_t *rows = results_list(errand->database, errand->id, MAX_LISTED_REPLAYS, true, error);
    g_auto(Arena) arena = {0};
    M44__ReplayList list = {MESSAGE_OF(replay_list), .n_replays = json_array_size(rows)};
    list.replays = ARENA_NEW(&arena, M44__ReplayEntry *, list.n_replays);
    for (size_t i = 0; i < list.n_replays; i++) {
        const json_t *row = json_array_get(rows, i);
        const M44__ReplayEntry entry = {
            MESSAGE_OF(replay_entry),
            .match = (uint64_t)row_integer(row, "id"),
            .room = text_field(row, "room"),
            .winners = text_field(row, "winners"),
            .others = text_field(row, "others"),
            .sector = g_ascii_strtoull(row_text(row, "sector"), NULL, 10),
            .ended_unix_s = (uint64_t)row_integer(row, "ended_unix_s"),
            .ticks = (uint32_t)row_integer(row, "ticks"),
        };
        list.replays[i] = arena_copy(&arena, &entry, sizeof entry);
    }
    return rows ? SERVER_MESSAGE(REPLAYS, .replays = &list) : NULL;
}

void library_list_replays(Server *server, Client *client, uint64_t before_match) {
    send_on(server, client, (Errand){.run = list_replays, .id = before_match == 0 ? INT64_MAX : as_id(before_match)});
}

// It never fails, as the client counts on an answer: a replay that cannot be read is one that is not there.
static GBytes *fetch_replay(const Errand *errand, GError **error G_GNUC_UNUSED) {
    g_autoptr(GBytes) stored = replays_read(errand->database, errand->id, errand->start, DOWNLOAD_STEP_BYTES, NULL);
    const size_t size = stored ? g_bytes_get_size(stored) : 0;
    M44__ReplayPieces pieces = {MESSAGE_OF(replay_pieces)};
    g_autoptr(GBytes) served = NULL;
    if (stored && (size > 0 || errand->start > 0)) {
        served = errand->with_proof ? g_bytes_ref(stored) : replay_file_public_copy(stored);
        pieces.has_bytes = true;
        pieces.bytes = field_of_bytes(served);
        pieces.has_next = size >= DOWNLOAD_STEP_BYTES;
        pieces.next = errand->start + size;
    }
    return SERVER_MESSAGE(REPLAY_PIECES, .replay_pieces = &pieces);
}

void library_fetch_replay(Server *server, Client *client, const M44__FetchReplay *request) {
    send_on(server, client,
            (Errand){.run = fetch_replay,
                     .id = as_id(request->match),
                     .start = MIN(request->start, MAX_REPLAY_BYTES),
                     .with_proof = server->is_private});
}
