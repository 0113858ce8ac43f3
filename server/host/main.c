#include "common/base/cli.h"
#include "common/base/text.h"
#include "protocol/session/server_files.h"
#include "server/host/server.h"

#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

// Threads inherit the mask, so this comes before any is started.
static int catch_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // a limit on file size is then an error, as a full disk is
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

static ExitStatus run(const ServerOptions *options, bool exit_with_input) {
    const int signals = catch_signals();
    umask(S_IRWXG | S_IRWXO); // the database holds players' source, and the state folder may be open to all
    g_autoptr(GError) error = NULL;
    g_autoptr(Server) server = server_open(options, &error);
    if (!server)
        return cli_fail(error);
    g_autofree char *invite = invite_format(server_invite(server));
    puts(invite);
    fflush(stdout);
    server_run(server, signals, exit_with_input ? STDIN_FILENO : -1);
    return EXIT_DONE;
}

static ExitStatus report_check(const char *config_path) {
    g_autofree char *shown = text_printable(config_path ? config_path : "", false);
    printf(config_path ? "%s: the settings are sound\n" : "There is no configuration file%s; the defaults apply.\n",
           shown);
    return EXIT_DONE;
}

int main(int argc, char **argv) {
    g_autofree char *state = NULL;
    g_autofree char *config_path = NULL;
    g_autofree char *listen = NULL;
    g_autofree char *metrics = NULL;
    g_autofree char *owner = NULL;
    gboolean check = FALSE;
    gboolean quiet = FALSE;
    gboolean exit_with_input = FALSE;
    const GOptionEntry entries[] = {
        {"state", 0, 0, G_OPTION_ARG_FILENAME, &state,
         "Keep keys and the database here (~/.local/state/mirror44-server)", "DIR"},
        {"config", 0, 0, G_OPTION_ARG_FILENAME, &config_path,
         "Read settings from this file (" CONFIG_FILE " in the state folder, if it exists)", "FILE"},
        {"listen", 0, 0, G_OPTION_ARG_STRING, &listen, "Listen here, by UDP (0.0.0.0:24444); port 0 takes a free one",
         "ADDR:PORT"},
        {"metrics", 0, 0, G_OPTION_ARG_STRING, &metrics, "Serve /metrics and /health here, by HTTP", "ADDR:PORT"},
        {"check", 0, 0, G_OPTION_ARG_NONE, &check, "Check the settings, and exit", NULL},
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
        .options = entries,
    };
    cli_parse(&command_line, &argc, &argv);

    if (owner && (state || config_path))
        return cli_usage_error("a private server takes neither --state nor --config");
    ServerOptions options = {.config_is_optional = !config_path, .quiet = quiet || owner};
    if (!owner) {
        options.state_folder = state = state ? state : default_state_folder();
        options.config_path = config_path = config_path ? config_path : g_build_filename(state, CONFIG_FILE, NULL);
    } else if (!listen) {
        listen = g_strdup("127.0.0.1:0");
    }
    g_autoptr(GError) error = NULL;
    const char *file = host_config_file(config_path, options.config_is_optional);
    if (!host_config_load(&options.config, file, &error))
        return cli_fail(error);
    if ((listen && !invite_parse(&options.config.listen, listen, &error)) ||
        (metrics && !invite_parse(&options.config.metrics, metrics, &error)) ||
        (owner && !fingerprint_parse(&options.owner, owner, &error)))
        return cli_usage_error("%s", error->message);
    return check ? report_check(file) : run(&options, exit_with_input);
}
