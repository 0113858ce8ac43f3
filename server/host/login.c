#include "server/host/login.h"

#include "protocol/codec/envelope.h"
#include "server/host/clients.h"
#include "server/host/rooms.h"
#include "server/host/store/records.h"

#include <glib/gi18n.h>
#include <inttypes.h>

enum { LOGIN_DEADLINE_US = 10 * G_USEC_PER_SEC };

typedef struct {
    Job job;
    Database *database;
    Fingerprint key;
    char name[NAME_SIZE];
    PlayerId player;
    bool is_operator;
    GError *error;
} LoginJob;

void login_lose(Server *server, Client *client, const char *cause) {
    if (client->role == CLIENT_PLAYER)
        server_log(server, "player %" PRIu64 " (%s) left: %s", client->player, client->name, cause);
    client->link = NULL;
    client->role = CLIENT_GONE;
    rooms_drop(server, client);
}

void login_dismiss(Server *server, Client *client, const char *reason, const char *detail) {
    if (client->role == CLIENT_GONE)
        return;
    client_send(client, goodbye_pack(reason, detail));
    link_close(client->link);
    login_lose(server, client, reason);
}

void login_sweep(Server *server, int64_t now_us) {
    for (guint i = server->clients->len; i-- > 0;) {
        Client *client = server->clients->pdata[i];
        if (client->role == CLIENT_STRANGER && now_us - client->connected_us > LOGIN_DEADLINE_US)
            login_dismiss(server, client, N_("The login took too long."), "");
        if (client->role == CLIENT_GONE)
            g_ptr_array_remove_index(server->clients, i);
    }
}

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
                         .match_unit_cap = MAX_MATCH_UNITS,
                         .n_colonies = count,
                         .colonies = list,
                         .server_name = field_of_text("Mirror-44"),
                         .rejoining = rejoining};
    client_send(client, SERVER_MESSAGE(WELCOME, .welcome = &body));
}

static void admit_player(Server *server, Client *client, PlayerId player) {
    // The earlier link may be a dead one that has not yet timed out.
    Client *earlier = client_of_player(server, player);
    if (earlier)
        login_dismiss(server, earlier, N_("You have connected to this server from another window."), "");
    HostedRoom *hosted = rooms_awaiting(server, player);
    if (!hosted && clients_playing(server) >= MAX_PLAYERS) {
        login_dismiss(server, client, N_("This server is full."), "");
        return;
    }
    client->role = CLIENT_PLAYER;
    client->player = player;
    char address[ADDRESS_TEXT_SIZE];
    link_address(client->link, address);
    server_log(server, "player %" PRIu64 " (%s) came from %s", player, client->name, address);
    welcome(server, client, hosted != NULL);
    if (!hosted) {
        rooms_send_list(server, client);
        return;
    }
    room_return(&hosted->room, player);
    rooms_admit(server, hosted, client, CHAT_RETURNED);
}

static void look_up_player(Job *job) {
    LoginJob *login = (LoginJob *)job;
    records_visit(login->database, &login->key, login->name, &login->player, &login->error);
}

static void look_up_operator(Job *job) {
    LoginJob *login = (LoginJob *)job;
    records_is_operator(login->database, &login->key, &login->is_operator, &login->error);
}

static void admit_operator(Server *server, Client *client) {
    client->role = CLIENT_OPERATOR;
    welcome(server, client, false);
}

static void finish_login(Job *job, Server *server, Client *client) {
    g_autofree LoginJob *login = (LoginJob *)job;
    g_autoptr(GError) error = login->error;
    if (!client)
        return;
    if (error) {
        server_log(server, "a login failed: %s", error->message);
        login_dismiss(server, client, N_("The server's database is not working. Tell its operator."), "");
    } else if (login->player != NO_PLAYER) {
        admit_player(server, client, login->player);
    } else if (login->is_operator) {
        admit_operator(server, client);
    } else {
        g_autofree char *advice =
            g_strdup_printf("An operator can allow it: mirror44-admin grant %s", client->key.text);
        login_dismiss(server, client, "This key may not administer the server.", advice);
    }
}

void login_begin(Server *server, Client *client, const M44__Login *request) {
    const bool is_owner = g_str_equal(client->key.text, server->owner.text);
    g_autoptr(GError) error = NULL;
    if (server->is_private && !is_owner) {
        login_dismiss(server, client, N_("This server is private."), "");
    } else if (!read_name("a player's name", request->name, client->name, &error)) {
        login_dismiss(server, client, N_("The server does not accept that name."), error->message);
    } else if (request->administer && is_owner) {
        admit_operator(server, client);
    } else {
        client->role = CLIENT_LOGGING_IN;
        // What follows a login may be an upload, and arrives before the look-up is done.
        if (!request->administer)
            link_allow_messages(client->link,
                                (server->is_private ? MAX_TRANSFER_BYTES : MAX_UPLOAD_BYTES) + ENVELOPE_BYTES);
        LoginJob *login = g_new(LoginJob, 1);
        *login = (LoginJob){.job = {request->administer ? look_up_operator : look_up_player, finish_login, 0},
                            .database = server->database,
                            .key = client->key};
        g_strlcpy(login->name, client->name, sizeof login->name);
        client_await(client, &login->job);
        crew_add(server->librarian, &login->job);
    }
}
