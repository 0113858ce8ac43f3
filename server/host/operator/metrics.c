#include "server/host/operator/metrics.h"

#include "server/host/core/clients.h"
#include "server/host/operator/live_commands.h"

#include <errno.h>
#include <microhttpd.h>
#include <netdb.h>

enum { MAX_CONNECTIONS = 32, CONNECTION_TIMEOUT_S = 10 };

struct Metrics {
    struct MHD_Daemon *daemon;
};

// Each is a figure of `status`; a list gives its length.
static const struct {
    const char *figure;
    const char *name;
    double factor;
    const char *help;
} SERIES[] = {
    {"players", "players", 1, "Players connected."},
    {"rooms", "rooms", 1, "Rooms, open or playing."},
    {"matches", "matches", 1, "Matches running."},
    {"uptime_s", "uptime_seconds", 1, "Time since the server started."},
    {"peak_rss_mb", "peak_memory_bytes", MEBIBYTE, "The most memory that the server has held."},
    {"free_disk_mb", "free_disk_bytes", MEBIBYTE, "Free space where the state folder is."},
    {"cpu_seconds", "cpu_seconds_total", 1, "Processor time used."},
    {"matches_played", "matches_played_total", 1, "Matches that have ended."},
    {"ticks", "ticks_total", 1, "Ticks that matches in rooms have run."},
    {"tick_cpu_ms", "tick_cpu_seconds_total", 1e-3, "Processor time of those ticks, with their views."},
    {"late_ticks", "late_ticks_total", 1, "Ticks that began more than a tick after their time."},
    {"refused_packets", "refused_packets_total", 1, "Packets that were forged, replayed or garbled."},
    {"failed_writes", "failed_writes_total", 1, "Writes of checkpoints, journals and results that failed."},
};

static char *format_metrics(Server *server) {
    json_auto_t *status = live_status(server, NULL, NULL);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(SERIES); i++) {
        const json_t *figure = json_object_get(status, SERIES[i].figure);
        const double value = json_is_array(figure) ? (double)json_array_size(figure) : json_number_value(figure);
        const char *name = SERIES[i].name;
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(text, "# HELP mirror44_%s %s\n# TYPE mirror44_%s %s\nmirror44_%s %s\n", name,
                               SERIES[i].help, name, g_str_has_suffix(name, "_total") ? "counter" : "gauge", name,
                               g_ascii_formatd(number, sizeof number, "%.15g", value * SERIES[i].factor));
    }
    return g_string_free(text, FALSE);
}

// Takes the text.
static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, char *text) {
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback(strlen(text), text, g_free);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8");
    const enum MHD_Result queued = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

// A failing disk leaves the server healthy: its matches go on, and a restart would lose them.
static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *path,
                                  const char *method G_GNUC_UNUSED, const char *version G_GNUC_UNUSED,
                                  const char *upload G_GNUC_UNUSED, size_t *upload_size G_GNUC_UNUSED,
                                  void **state G_GNUC_UNUSED) {
    if (g_str_equal(path, "/metrics"))
        return respond(connection, MHD_HTTP_OK, format_metrics(server));
    if (g_str_equal(path, "/health"))
        return respond(connection, MHD_HTTP_OK, g_strdup("ok\n"));
    return respond(connection, MHD_HTTP_NOT_FOUND, g_strdup("There are /metrics and /health.\n"));
}

Metrics *metrics_start(Server *server, const Invite *address, GError **error) {
    g_autofree char *port = g_strdup_printf("%u", address->port);
    struct addrinfo *found = NULL;
    const int failure =
        getaddrinfo(address->host, port, &(struct addrinfo){.ai_family = AF_INET, .ai_socktype = SOCK_STREAM}, &found);
    struct MHD_Daemon *daemon =
        failure ? NULL
                : MHD_start_daemon(MHD_USE_EPOLL, address->port, NULL, NULL, on_request, server, MHD_OPTION_SOCK_ADDR,
                                   found->ai_addr, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
                                   MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)CONNECTION_TIMEOUT_S, MHD_OPTION_END);
    if (!daemon)
        error_set(error, "cannot serve metrics on %s:%s: %s", address->host, port,
                  failure ? gai_strerror(failure) : g_strerror(errno));
    g_clear_pointer(&found, freeaddrinfo);
    if (!daemon)
        return NULL;
    server->metrics_port = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    server_log(server, "metrics are at http://%s:%u/metrics", address->host, server->metrics_port);
    return g_memdup2(&(Metrics){daemon}, sizeof(Metrics));
}

void metrics_stop(Metrics *metrics) {
    MHD_stop_daemon(metrics->daemon);
    g_free(metrics);
}

int metrics_descriptor(const Metrics *metrics) {
    return MHD_get_daemon_info(metrics->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

void metrics_serve(Metrics *metrics) {
    MHD_run(metrics->daemon);
}
