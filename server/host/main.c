#include "common/base/cli.h"
#include "protocol/session/server_files.h"
#include "server/host/server.h"

#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <unistd.h>

// Threads inherit the mask, so this comes before any is started.
static int catch_stop_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

static ExitStatus run(const ServerConfig *config, bool exit_with_input) {
    const int signals = catch_stop_signals();
    g_autoptr(GError) error = NULL;
    g_autoptr(Server) server = server_open(config, &error);
    if (!server)
        return cli_fail(error);
    g_autofree char *invite = invite_format(server_invite(server));
    puts(invite);
    fflush(stdout);
    server_run(server, signals, exit_with_input ? STDIN_FILENO : -1);
    return EXIT_DONE;
}

int main(int argc, char **argv) {
    g_autofree char *state = NULL;
    g_autofree char *listen = NULL;
    g_autofree char *owner = NULL;
    gboolean quiet = FALSE;
    gboolean exit_with_input = FALSE;
    const GOptionEntry options[] = {
        {"state", 0, 0, G_OPTION_ARG_FILENAME, &state,
         "Keep keys and the database here (~/.local/state/mirror44-server)", "DIR"},
        {"listen", 0, 0, G_OPTION_ARG_STRING, &listen, "Listen here, by UDP (0.0.0.0:24444); port 0 takes a free one",
         "ADDR:PORT"},
        {"quiet", 0, 0, G_OPTION_ARG_NONE, &quiet, "Write no log", NULL},
        {"private", 0, 0, G_OPTION_ARG_STRING, &owner, "For single player: admit this key alone, and store nothing",
         "FINGERPRINT"},
        {"exit-with-input", 0, 0, G_OPTION_ARG_NONE, &exit_with_input, "Stop when standard input closes", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const CommandLine command_line = {
        .name = "mirror44-server",
        .operands = "",
        .summary = "Hosts Mirror-44 matches. It prints an invite for players, and logs to standard error.",
        .options = options,
    };
    cli_parse(&command_line, &argc, &argv);

    if (owner && state)
        return cli_usage_error("a private server stores nothing, so it takes no --state");
    if (!owner && !state)
        state = default_state_folder();
    ServerConfig config = {.state_folder = state, .quiet = quiet || owner};
    g_autoptr(GError) error = NULL;
    const char *default_listen = owner ? "127.0.0.1:0" : "0.0.0.0";
    if (!invite_parse(&config.listen, listen ? listen : default_listen, &error) ||
        (owner && !fingerprint_parse(&config.owner, owner, &error)))
        return cli_usage_error("%s", error->message);
    return run(&config, exit_with_input);
}
