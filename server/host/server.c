#include "server/host/server.h"

#include "protocol/codec/envelope.h"
#include "server/host/core/clients.h"
#include "server/host/core/league.h"
#include "server/host/core/login.h"
#include "server/host/core/recovery.h"
#include "server/host/core/rooms.h"
#include "server/host/core/scribe.h"
#include "server/host/door.h"
#include "server/host/operator/live_commands.h"
#include "server/host/operator/metrics.h"
#include "server/host/players/setup.h"

#include <glib/gi18n.h>
#include <poll.h>
#include <signal.h>
#include <sodium.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    FEWEST_PUBLIC_LINKS = 1024, // beyond the players', for administrators and for connects that are never finished
    PRIVATE_LINKS = 16,
    MAX_BACKLOG_BYTES = 2 << 20,
    MAX_LOGIN_BYTES = 16 << 10, // and an administrator's command
    UNATTENDED_INTERVAL_MS = 500,
};

#define ANY_ADDRESS "0.0.0.0"

// ---- Opening

static bool open_storage(Server *server, const char *state_folder, GError **error) {
    if (server->is_private) {
        server->identity = identity_generate();
        server->database = database_open(NULL, error);
    } else {
        server->folder = state_folder_open(state_folder, error);
        if (server->folder && state_folder_keys(server->folder, &server->identity, &server->owner, error))
            server->database = state_folder_database(server->folder, error);
    }
    return server->database != NULL;
}

static bool start_listening(Server *server, GError **error) {
    const HostConfig *config = &server->config;
    const EndpointConfig endpoint = {
        .identity = &server->identity,
        .handlers = door_handlers(),
        .context = server,
        .message_bytes = MAX_LOGIN_BYTES,
        .backlog_bytes = MAX_BACKLOG_BYTES + (server->is_private ? MAX_TRANSFER_BYTES : 0),
        .links = server->is_private ? PRIVATE_LINKS : (size_t)MAX(FEWEST_PUBLIC_LINKS, 2 * config->players),
        .links_per_address = host_config_links_per_address(config),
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
    if (*config->metrics.host && !(server->metrics = metrics_start(server, &config->metrics, error)))
        return false;
    return !server->folder || state_folder_announce(server->folder, &local, error);
}

Server *server_open(const ServerOptions *options, GError **error) {
    json_object_seed(0); // before there are threads to race for it
    g_autoptr(Server) server = g_new(Server, 1);
    *server = (Server){
        .config = options->config,
        .config_path = g_strdup(options->config_path),
        .config_is_optional = options->config_is_optional,
        .is_private = !options->state_folder,
        .quiet = options->quiet,
        .owner = options->owner,
        .started_us = g_get_monotonic_time(),
        .mailbox = mailbox_new(),
        .clients = g_ptr_array_new_with_free_func((GDestroyNotify)client_free),
        .rooms = g_ptr_array_new_with_free_func((GDestroyNotify)rooms_free_room),
        .encores = g_ptr_array_new(),
    };
    server->librarian = crew_new("database", server->mailbox);
    server->compiler = crew_new("compiler", server->mailbox);
    server->referee = crew_new("ladder", server->mailbox);
    if (!open_storage(server, options->state_folder, error) || !setup_load_stock(server, error) ||
        !start_listening(server, error) || !recovery_run(server, error))
        return NULL;
    server_log(server, "listening on %s:%u; state is in %s", server->config.listen.host, server->invite.port,
               server->is_private ? "memory" : options->state_folder);
    return g_steal_pointer(&server);
}

const Invite *server_invite(const Server *server) {
    return &server->invite;
}

// ---- Serving

static void finish_jobs(Server *server) {
    GQueue jobs = mailbox_take_all(server->mailbox);
    for (Job *job; (job = g_queue_pop_head(&jobs));)
        door_finish_job(server, job);
}

int server_serve(Server *server) {
    finish_jobs(server);
    const int64_t now_us = g_get_monotonic_time();
    rooms_maintain(server, now_us);
    const bool more = endpoint_service(server->endpoint);
    login_sweep(server, now_us);
    scribe_maintain(server, now_us);
    league_maintain(server, now_us);
    if (server->draining && rooms_in_matches(server) == 0 && server->encores->len == 0)
        server->stopping = true;
    if (more)
        return 0;
    if (!endpoint_is_idle(server->endpoint))
        return ENDPOINT_SERVICE_INTERVAL_MS;
    const bool has_timers =
        server->rooms->len > 0 || !scribe_is_idle(server) || server->config.ladder_interval_s > 0 || server->metrics;
    return has_timers ? UNATTENDED_INTERVAL_MS : -1;
}

static void take_signal(Server *server, int signals) {
    struct signalfd_siginfo signal;
    if (read(signals, &signal, sizeof signal) != sizeof signal || signal.ssi_signo != SIGHUP || server->is_private) {
        server->stopping = true;
        return;
    }
    g_autoptr(GError) error = NULL;
    json_decref(live_reload(server, NULL, &error));
    server_log(server, "%s%s", error ? "the settings stay as they were: " : "the settings were reloaded",
               error ? error->message : "");
}

// Nothing more is read from the network, so nobody can come in meanwhile.
static void wind_down(Server *server) {
    server_log(server, "stopping");
    server->league.cancelled = true;
    // First, so that a match is kept even if its room is about to look deserted.
    for (guint i = 0; i < server->rooms->len && !server->is_private; i++) {
        const HostedRoom *hosted = server->rooms->pdata[i];
        if (hosted->runner && !hosted->closed)
            runner_suspend(hosted->runner);
    }
    for (guint i = 0; i < server->clients->len; i++) {
        Client *client = server->clients->pdata[i];
        const bool will_return = !server->is_private && client->room && client->room->runner &&
                                 room_slot_of(&client->room->room.state, client->player);
        login_dismiss(server, client, will_return ? NULL : N_("The server has been shut down."), "");
    }
    endpoint_flush(server->endpoint);
    for (guint i = server->rooms->len; i-- > 0;)
        rooms_close(server, server->rooms->pdata[i], "");
    while (server->rooms->len > 0 || server->encores->len > 0 || !scribe_is_idle(server)) {
        scribe_maintain(server, 0);
        poll(&(struct pollfd){.fd = mailbox_descriptor(server->mailbox), .events = POLLIN}, 1, -1);
        finish_jobs(server);
    }
}

void server_run(Server *server, int signals, int lifeline) {
    enum { SIGNALS, LIFELINE, METRICS, SOCKET, MAILBOX };
    struct pollfd sources[] = {
        [SIGNALS] = {.fd = signals, .events = POLLIN},
        [LIFELINE] = {.fd = lifeline, .events = POLLIN},
        [METRICS] = {.fd = server->metrics ? metrics_descriptor(server->metrics) : -1, .events = POLLIN},
        [SOCKET] = {.fd = endpoint_socket(server->endpoint), .events = POLLIN},
        [MAILBOX] = {.fd = mailbox_descriptor(server->mailbox), .events = POLLIN},
    };
    for (int timeout_ms = 0; !server->stopping; timeout_ms = server_serve(server)) {
        poll(sources, G_N_ELEMENTS(sources), timeout_ms);
        if (sources[SIGNALS].revents)
            take_signal(server, signals);
        if (sources[LIFELINE].revents)
            server->stopping = true;
        if (server->metrics)
            metrics_serve(server->metrics);
    }
    wind_down(server);
}

void server_close(Server *server) {
    crew_free(server->referee);
    crew_free(server->compiler);
    crew_free(server->librarian);
    finish_jobs(server);
    g_clear_pointer(&server->metrics, metrics_stop);
    endpoint_free(server->endpoint);
    g_ptr_array_unref(server->clients);
    g_ptr_array_unref(server->rooms);
    g_ptr_array_unref(server->encores);
    mailbox_free(server->mailbox);
    g_clear_pointer(&server->stock_colonies, g_tree_unref);
    g_clear_pointer(&server->plain_colony, colony_unref);
    g_clear_pointer(&server->stock, stock_unref);
    database_close(server->database);
    g_clear_pointer(&server->folder, state_folder_close);
    arena_free(&server->scratch);
    sodium_memzero(&server->identity, sizeof server->identity);
    g_free(server->config_path);
    g_free(server);
}
