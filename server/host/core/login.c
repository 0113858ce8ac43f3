#include "server/host/core/login.h"

#include "protocol/codec/envelope.h"
#include "server/host/core/clients.h"
#include "server/host/core/rooms.h"

#include <glib/gi18n.h>
#include <inttypes.h>

enum { LOGIN_DEADLINE_US = 10 * G_USEC_PER_SEC };

typedef struct {
    uint64_t serial;
    Fingerprint key;
    char address[ADDRESS_TEXT_SIZE];
    Access access;
} Applicant;

typedef struct {
    Job job;
    Database *database;
    Applicant applicant;
    bool administer;
    bool allow_list;
    char name[NAME_SIZE];
    PlayerId player;
    uint32_t rating;
    GError *error;
} LoginJob;

typedef struct {
    Job job;
    Database *database;
    GArray *applicants;
} ReviewJob;

// ---- Leaving

void login_lose(Server *server, Client *client, const char *cause) {
    if (client->kind == CLIENT_PLAYER)
        server_log(server, "player %" PRIu64 " (%s) left: %s", client->player, client->name, cause);
    else if (client->kind == CLIENT_LOGGING_IN)
        server_log(server, "%s from %s did not get in: %s", client->name, client->address, cause);
    client->link = NULL;
    client->kind = CLIENT_GONE;
    rooms_drop(server, client);
}

void login_dismiss(Server *server, Client *client, const char *reason, const char *detail) {
    if (client->kind == CLIENT_GONE)
        return;
    if (reason)
        client_send(client, goodbye_pack(reason, detail));
    link_close(client->link);
    login_lose(server, client, reason ? reason : "the server is stopping");
}

void login_sweep(Server *server, int64_t now_us) {
    for (guint i = server->clients->len; i-- > 0;) {
        Client *client = server->clients->pdata[i];
        if (client->kind == CLIENT_STRANGER && now_us - client->connected_us > LOGIN_DEADLINE_US)
            login_dismiss(server, client, N_("The login took too long."), "");
        if (client->kind == CLIENT_GONE)
            g_ptr_array_remove_index(server->clients, i);
    }
}

// ---- Arriving

static void welcome(const Server *server, Client *client, bool rejoining) {
    const size_t count = (size_t)g_tree_nnodes(server->stock_colonies);
    g_autofree M44__StockColony *colonies = g_new(M44__StockColony, count);
    g_autofree M44__StockColony **list = g_new(M44__StockColony *, count);
    GTreeNode *node = g_tree_node_first(server->stock_colonies);
    for (size_t i = 0; i < count; i++, node = g_tree_node_next(node)) {
        const Colony *colony = g_tree_node_value(node);
        colonies[i] = (M44__StockColony){MESSAGE_OF(stock_colony), .name = field_of_text(g_tree_node_key(node)),
                                         .description = field_of_text(colony->description)};
        list[i] = &colonies[i];
    }
    M44__Welcome body = {MESSAGE_OF(welcome),
                         .player = client->player,
                         .private_server = server->is_private,
                         .match_unit_cap = (uint32_t)server->config.match_units,
                         .n_colonies = count,
                         .colonies = list,
                         .server_name = field_of_text(server->config.name),
                         .rejoining = rejoining};
    client_send(client, SERVER_MESSAGE(WELCOME, .welcome = &body));
}

static int64_t players_from(const Server *server, const char *address) {
    int64_t count = 0;
    for (guint i = 0; i < server->clients->len; i++) {
        const Client *client = server->clients->pdata[i];
        count += client->kind == CLIENT_PLAYER && g_str_equal(client->address, address);
    }
    return count;
}

static void admit_player(Server *server, Client *client, PlayerId player) {
    // The earlier link may be a dead one that has not yet timed out.
    Client *earlier = client_of_player(server, player);
    if (earlier)
        login_dismiss(server, earlier, N_("You have connected to this server from another window."), "");
    if (!server_allows_address(server, client->address, players_from(server, client->address))) {
        login_dismiss(server, client, N_("As many players are connected from your address as this server allows."), "");
        return;
    }
    HostedRoom *hosted = rooms_awaiting(server, player);
    if (!hosted && clients_playing(server) >= (size_t)server->config.players) {
        login_dismiss(server, client, N_("This server is full."), "");
        return;
    }
    client->kind = CLIENT_PLAYER;
    client->player = player;
    server_log(server, "player %" PRIu64 " (%s) came from %s", player, client->name, client->address);
    welcome(server, client, hosted != NULL);
    if (!hosted) {
        rooms_send_list(server, client);
        return;
    }
    room_return(&hosted->room, player);
    rooms_admit(server, hosted, client, CHAT_RETURNED);
}

static bool is_owner(const Server *server, const Client *client) {
    return g_str_equal(client->key.text, server->owner.text);
}

static Applicant applicant_of(const Client *client) {
    Applicant applicant = {.serial = client->serial, .key = client->key};
    g_strlcpy(applicant.address, client->address, sizeof applicant.address);
    return applicant;
}

static bool may_play(const Access *access, bool allow_list) {
    return access->banned_until == 0 && (!allow_list || access->role != ROLE_NONE);
}

static char *describe_ban(const Access *access) {
    g_autoptr(GDateTime) until =
        access->banned_until == FOR_EVER ? NULL : g_date_time_new_from_unix_utc(access->banned_until);
    g_autofree char *time = until ? g_date_time_format(until, "until %F %R UTC") : g_strdup("");
    return g_strstrip(g_strconcat(access->ban_reason, "\n", time, NULL));
}

// Dismisses the client unless it may stay. Bans are for players: they never lock out an administrator's tool.
static bool judge(Server *server, Client *client, bool administers, const Access *access) {
    client->role = is_owner(server, client) ? ROLE_OPERATOR : access->role;
    client->muted_until = access->muted_until;
    if (administers ? client->role >= ROLE_MODERATOR : may_play(access, server->config.allow_list))
        return true;
    g_autofree char *detail = NULL;
    if (administers) {
        detail = g_strdup_printf("An operator can allow it: mirror44-admin grant %s operator", client->key.text);
        login_dismiss(server, client, "This key may not administer the server.", detail);
    } else if (access->banned_until != 0) {
        detail = describe_ban(access);
        rooms_leave(server, client);
        login_dismiss(server, client, N_("You are banned from this server."), detail);
    } else {
        rooms_leave(server, client);
        login_dismiss(server, client,
                      N_("This server admits only keys on its list. Give its operator this fingerprint."),
                      client->key.text);
    }
    return false;
}

static void look_up(Job *job) {
    LoginJob *login = (LoginJob *)job;
    Applicant *applicant = &login->applicant;
    if (access_look_up(login->database, &applicant->key, applicant->address, &applicant->access, &login->error) &&
        !login->administer && may_play(&applicant->access, login->allow_list))
        access_visit(login->database, &applicant->key, login->name, &login->player, &login->rating, &login->error);
}

static void admit_administrator(Server *server, Client *client) {
    client->kind = CLIENT_ADMINISTRATOR;
    welcome(server, client, false);
}

static void finish_login(Job *job, Server *server, Client *client) {
    g_autofree LoginJob *login = (LoginJob *)job;
    g_autoptr(GError) error = login->error;
    if (!client || (!error && !judge(server, client, login->administer, &login->applicant.access)))
        return;
    client->rating = login->rating;
    if (login->player != NO_PLAYER) {
        admit_player(server, client, login->player);
    } else if (login->administer && !error) {
        admit_administrator(server, client);
    } else {
        server_log(server, "a login failed: %s", error ? error->message : "the allow-list changed meanwhile");
        login_dismiss(server, client, N_("The server cannot take you just now. Try again, or tell its operator."), "");
    }
}

void login_begin(Server *server, Client *client, const M44__Login *request) {
    g_autoptr(GError) error = NULL;
    if (server->is_private && !is_owner(server, client)) {
        login_dismiss(server, client, N_("This server is private."), "");
    } else if (!read_name("a player's name", request->name, client->name, &error)) {
        login_dismiss(server, client, N_("The server does not accept that name."), error->message);
    } else if (request->administer && is_owner(server, client)) {
        // The local operator gets in even when the database is stuck.
        client->role = ROLE_OPERATOR;
        admit_administrator(server, client);
    } else {
        client->kind = CLIENT_LOGGING_IN;
        // What follows a login may be an upload, and arrives before the look-up is done.
        if (!request->administer)
            link_allow_messages(client->link,
                                (server->is_private ? MAX_TRANSFER_BYTES : MAX_UPLOAD_BYTES) + ENVELOPE_BYTES);
        LoginJob login = {.job = {look_up, finish_login, 0},
                          .database = server->database,
                          .applicant = applicant_of(client),
                          .administer = request->administer,
                          .allow_list = server->config.allow_list};
        g_strlcpy(login.name, client->name, sizeof login.name);
        client_await(client, server->librarian, JOB_COPY(login));
    }
}

// ---- Staying

static void look_up_all(Job *job) {
    const ReviewJob *review = (ReviewJob *)job;
    for (guint i = 0; i < review->applicants->len; i++) {
        Applicant *applicant = &g_array_index(review->applicants, Applicant, i);
        if (!access_look_up(review->database, &applicant->key, applicant->address, &applicant->access, NULL))
            applicant->serial = 0;
    }
}

static void finish_review(Job *job, Server *server, Client *nobody G_GNUC_UNUSED) {
    g_autofree ReviewJob *review = (ReviewJob *)job;
    g_autoptr(GArray) applicants = review->applicants;
    for (guint i = 0; i < applicants->len; i++) {
        const Applicant *applicant = &g_array_index(applicants, Applicant, i);
        Client *client = client_with_serial(server, applicant->serial);
        if (client)
            judge(server, client, client->kind == CLIENT_ADMINISTRATOR, &applicant->access);
    }
}

// The librarian works in order, so a login that is under way has finished by the time the review has.
void login_review(Server *server) {
    const ReviewJob review = {
        {look_up_all, finish_review, 0}, server->database, g_array_new(FALSE, FALSE, sizeof(Applicant))};
    for (guint i = 0; i < server->clients->len; i++) {
        const Client *client = server->clients->pdata[i];
        const Applicant applicant = applicant_of(client);
        if (client->kind != CLIENT_STRANGER)
            g_array_append_val(review.applicants, applicant);
    }
    crew_add(server->librarian, JOB_COPY(review));
}
