#include "protocol/session/local_server.h"

#include "common/base/data_path.h"
#include "common/base/error.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

struct LocalServer {
    GPid pid;
    int lifeline; // the child's standard input, which the system closes however this process ends
    Invite invite;
};

// A server's only line on standard output is its invite.
static bool read_invite(int output, Invite *invite) {
    g_autoptr(GIOChannel) channel = g_io_channel_unix_new(output);
    g_io_channel_set_close_on_unref(channel, TRUE);
    g_autofree char *line = NULL;
    return g_io_channel_read_line(channel, &line, NULL, NULL, NULL) == G_IO_STATUS_NORMAL &&
           invite_parse(invite, line, NULL);
}

// Ctrl+C in a terminal then reaches only the parent, which may want a last save before it stops the server.
static void leave_process_group(void *unused G_GNUC_UNUSED) {
    setpgid(0, 0);
}

LocalServer *local_server_start(const char *program, const char *const *arguments, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, "--exit-with-input", NULL);
    for (const char *const *argument = arguments; *argument; argument++)
        g_strv_builder_add(builder, *argument);
    g_auto(GStrv) command = g_strv_builder_end(builder);

    g_autofree LocalServer *server = g_new0(LocalServer, 1);
    int output = -1;
    if (!g_spawn_async_with_pipes(NULL, command, NULL, G_SPAWN_DO_NOT_REAP_CHILD, leave_process_group, NULL,
                                  &server->pid, &server->lifeline, &output, NULL, error))
        return NULL;
    if (!read_invite(output, &server->invite)) {
        local_server_stop(g_steal_pointer(&server));
        error_set(error, "%s did not start; its message is on standard error", program);
    }
    return g_steal_pointer(&server);
}

LocalServer *local_server_start_private(const PublicKey *owner, GError **error) {
    g_autofree char *program = program_path("mirror44-server");
    const Fingerprint fingerprint = fingerprint_of(owner);
    const char *const arguments[] = {"--private", fingerprint.text, "--listen", "127.0.0.1:0", NULL};
    return local_server_start(program, arguments, error);
}

const Invite *local_server_invite(const LocalServer *server) {
    return &server->invite;
}

GPid local_server_pid(const LocalServer *server) {
    return server->pid;
}

bool local_server_stop(LocalServer *server) {
    if (!server)
        return true;
    // A forked copy of this process may hold the lifeline too, so closing it is not enough.
    kill(server->pid, SIGTERM);
    close(server->lifeline);
    int status = 0;
    const bool ended = TEMP_FAILURE_RETRY(waitpid(server->pid, &status, 0)) == server->pid;
    g_free(server);
    return ended && g_spawn_check_wait_status(status, NULL);
}
