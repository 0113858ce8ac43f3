#include "common/base/file.h"
#include "protocol/session/admin_commands.h"
#include "protocol/session/server_files.h"
#include "server/admin/console.h"

#include <limits.h>

enum { MAX_INVITE_BYTES = 1024 };

static bool find_local_server(const char *state, Invite *server, Identity *identity, GError **error) {
    g_autofree char *invite_path = g_build_filename(state, INVITE_FILE, NULL);
    g_autofree char *key_path = g_build_filename(state, OPERATOR_KEY_FILE, NULL);
    g_autoptr(GDir) folder = g_dir_open(state, 0, NULL);
    if ((folder || !g_file_test(state, G_FILE_TEST_EXISTS)) && !g_file_test(invite_path, G_FILE_TEST_EXISTS))
        return error_at(error, state, 0, 0,
                        "no server is running with this state folder; give its --state, or --connect");
    g_autofree char *invite = file_read_text(invite_path, MAX_INVITE_BYTES, error);
    return invite && invite_parse(server, invite, error) && identity_load(identity, key_path, error);
}

static bool find_remote_server(const char *invite, const char *key_path, Invite *server, Identity *identity,
                               GError **error) {
    g_autofree char *usual_key_path = g_build_filename(g_get_user_data_dir(), "mirror44", OPERATOR_KEY_FILE, NULL);
    if (!invite_parse(server, invite, error))
        return false;
    if (!*server->fingerprint.text)
        return error_set(error,
                         "--connect needs the whole invite, mirror44://HOST:PORT/FINGERPRINT, to know the server by");
    return identity_load_or_create(identity, key_path ? key_path : usual_key_path, error);
}

int main(int argc, char **argv) {
    g_autofree char *state = NULL;
    g_autofree char *invite = NULL;
    g_autofree char *key_path = NULL;
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {
        {"state", 0, 0, G_OPTION_ARG_FILENAME, &state,
         "The state folder of a server on this machine (~/.local/state/mirror44-server)", "DIR"},
        {"connect", 0, 0, G_OPTION_ARG_STRING, &invite, "A server elsewhere, which has granted your key", "INVITE"},
        {"key", 0, 0, G_OPTION_ARG_FILENAME, &key_path, "Your key for --connect (~/.local/share/mirror44/operator.key)",
         "FILE"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print each answer as a JSON object", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *commands = admin_commands_help();
    g_autofree char *summary = g_strconcat(
        "Administers a Mirror-44 server. With no COMMAND, it reads commands at a prompt.\n\n", commands, NULL);
    const CommandLine command_line = {.name = "mirror44-admin",
                                      .operands = "[COMMAND [OPERAND...]]",
                                      .summary = summary,
                                      .options = options,
                                      .max_operands = INT_MAX};
    cli_parse(&command_line, &argc, &argv);

    if (invite ? state != NULL : key_path != NULL)
        return cli_usage_error("give either --state, or --connect and perhaps --key");
    const char *const *words = (const char *const *)argv + 1;
    g_autoptr(GError) error = NULL;
    AdminCommand command;
    if (argc > 1 && !admin_command_parse(words, &command, &error))
        return cli_usage_error("%s", error->message);

    if (!invite && !state)
        state = default_state_folder();
    Identity identity;
    SessionConfig config = {.identity = &identity, .name = "operator", .administer = true};
    const bool found = invite ? find_remote_server(invite, key_path, &config.server, &identity, &error)
                              : find_local_server(state, &config.server, &identity, &error);
    g_autoptr(Session) session = found ? session_open(&config, &error) : NULL;
    if (!session)
        return cli_fail(error);
    return cli_finish(argc > 1 ? console_run(session, words, as_json) : console_converse(session, as_json));
}
