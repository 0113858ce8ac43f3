#include "server/host/server.h"

#include "protocol/codec/envelope.h"
#include "server/host/clients.h"
#include "server/host/door.h"
#include "server/host/login.h"
#include "server/host/rooms.h"
#include "server/host/setup.h"

#include <glib/gi18n.h>
#include <poll.h>
#include <sodium.h>

enum {
    PUBLIC_LINKS = 2 * MAX_PLAYERS, // room for operators, and for connects that are never finished
    PRIVATE_LINKS = 16,
    MAX_BACKLOG_BYTES = 2 << 20,
    MAX_LOGIN_BYTES = 16 << 10, // and an operator's command
    UNATTENDED_INTERVAL_MS = 1000,
};

#define ANY_ADDRESS "0.0.0.0"

static bool open_storage(Server *server, const ServerConfig *config, GError **error) {
    if (server->is_private) {
        server->identity = identity_generate();
        server->database = database_open(NULL, error);
    } else {
        server->folder = state_folder_open(config->state_folder, error);
        if (server->folder && state_folder_keys(server->folder, &server->identity, &server->owner, error))
            server->database = state_folder_database(server->folder, error);
    }
    return server->database != NULL;
}

static bool start_listening(Server *server, const ServerConfig *config, GError **error) {
    const EndpointConfig endpoint = {
        .identity = &server->identity,
        .handlers = door_handlers(),
        .context = server,
        .message_bytes = MAX_LOGIN_BYTES,
        .backlog_bytes = MAX_BACKLOG_BYTES + (server->is_private ? MAX_TRANSFER_BYTES : 0),
        .links = server->is_private ? PRIVATE_LINKS : PUBLIC_LINKS,
        .links_per_address = MAX_LINKS_PER_ADDRESS,
    };
    server->endpoint = endpoint_listen(&config->listen, &endpoint, error);
    if (!server->endpoint)
        return false;
    server->invite = config->listen;
    server->invite.port = endpoint_port(server->endpoint);
    server->invite.fingerprint = fingerprint_of(&server->identity.public_key);
    Invite local = server->invite;
    if (g_str_equal(local.host, ANY_ADDRESS)) {
        g_strlcpy(local.host, "127.0.0.1", sizeof local.host);
        g_strlcpy(server->invite.host, g_get_host_name(), sizeof server->invite.host);
    }
    return !server->folder || state_folder_announce(server->folder, &local, error);
}

Server *server_open(const ServerConfig *config, GError **error) {
    json_object_seed(0); // before there are threads to race for it
    g_autoptr(Server) server = g_new(Server, 1);
    *server = (Server){
        .is_private = !config->state_folder,
        .quiet = config->quiet,
        .owner = config->owner,
        .started_us = g_get_monotonic_time(),
        .mailbox = mailbox_new(),
        .clients = g_ptr_array_new_with_free_func((GDestroyNotify)client_free),
        .rooms = g_ptr_array_new_with_free_func((GDestroyNotify)rooms_free_room),
    };
    server->librarian = crew_new("database", server->mailbox);
    server->compiler = crew_new("compiler", server->mailbox);
    if (!open_storage(server, config, error) || !setup_load_stock(server, error) ||
        !start_listening(server, config, error))
        return NULL;
    server_log(server, "listening on %s:%u; state is in %s", config->listen.host, server->invite.port,
               server->is_private ? "memory" : config->state_folder);
    return g_steal_pointer(&server);
}

const Invite *server_invite(const Server *server) {
    return &server->invite;
}

static void finish_jobs(Server *server) {
    GQueue jobs = mailbox_take_all(server->mailbox);
    for (Job *job; (job = g_queue_pop_head(&jobs));)
        door_finish_job(server, job);
}

// Returns how long the thread may then sleep, in milliseconds; -1 for as long as nothing happens.
static int serve(Server *server) {
    finish_jobs(server);
    const int64_t now_us = g_get_monotonic_time();
    rooms_maintain(server, now_us);
    const bool more = endpoint_service(server->endpoint);
    login_sweep(server, now_us);
    if (more)
        return 0;
    if (!endpoint_is_idle(server->endpoint))
        return ENDPOINT_SERVICE_INTERVAL_MS;
    return server->rooms->len > 0 ? UNATTENDED_INTERVAL_MS : -1;
}

// Nothing more is read from the network, so nobody can come in meanwhile.
static void wind_down(Server *server) {
    server_log(server, "stopping");
    for (guint i = 0; i < server->clients->len; i++)
        login_dismiss(server, server->clients->pdata[i], N_("The server has been shut down."), "");
    endpoint_flush(server->endpoint);
    for (guint i = server->rooms->len; i-- > 0;)
        rooms_close(server, server->rooms->pdata[i], "");
    while (server->rooms->len > 0) {
        poll(&(struct pollfd){.fd = mailbox_descriptor(server->mailbox), .events = POLLIN}, 1, -1);
        finish_jobs(server);
    }
}

void server_run(Server *server, int signals, int lifeline) {
    struct pollfd sources[] = {
        {.fd = signals, .events = POLLIN},
        {.fd = lifeline, .events = POLLIN},
        {.fd = endpoint_socket(server->endpoint), .events = POLLIN},
        {.fd = mailbox_descriptor(server->mailbox), .events = POLLIN},
    };
    for (int timeout_ms = 0; !server->stopping; timeout_ms = serve(server))
        if (poll(sources, G_N_ELEMENTS(sources), timeout_ms) > 0 && (sources[0].revents || sources[1].revents))
            break;
    wind_down(server);
}

void server_close(Server *server) {
    crew_free(server->compiler);
    crew_free(server->librarian);
    finish_jobs(server);
    endpoint_free(server->endpoint);
    g_ptr_array_unref(server->clients);
    g_ptr_array_unref(server->rooms);
    mailbox_free(server->mailbox);
    g_clear_pointer(&server->stock_colonies, g_tree_unref);
    g_clear_pointer(&server->plain_colony, colony_unref);
    g_clear_pointer(&server->stock, stock_unref);
    database_close(server->database);
    g_clear_pointer(&server->folder, state_folder_close);
    arena_free(&server->scratch);
    sodium_memzero(&server->identity, sizeof server->identity);
    g_free(server);
}
