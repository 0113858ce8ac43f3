#include "server/host/operator/operator.h"

#include "common/base/text.h"
#include "protocol/codec/envelope.h"
#include "server/host/core/clients.h"
#include "server/host/core/login.h"
#include "server/host/operator/live_commands.h"
#include "server/host/operator/stored_commands.h"

typedef enum {
    ONLY_LOOKS,
    ACTS,
    ACTS_IF_GIVEN_OPERANDS,
    CHANGES_ACCESS,
} Effect;

static const struct {
    LiveCommand *live;
    StoredCommand *stored;
    Effect effect;
} HANDLERS[] = {
    [ADMIN_status] = {live_status, NULL, ONLY_LOOKS},
    [ADMIN_players] = {live_players, NULL, ONLY_LOOKS},
    [ADMIN_rooms] = {live_rooms, NULL, ONLY_LOOKS},
    [ADMIN_say] = {live_say, NULL, ACTS},
    [ADMIN_kick] = {live_kick, NULL, ACTS},
    [ADMIN_mute] = {NULL, stored_mute, CHANGES_ACCESS},
    [ADMIN_ban] = {NULL, stored_ban, CHANGES_ACCESS},
    [ADMIN_unban] = {NULL, stored_unban, CHANGES_ACCESS},
    [ADMIN_bans] = {NULL, stored_bans, ONLY_LOOKS},
    [ADMIN_pause] = {live_pause, NULL, ACTS},
    [ADMIN_resume] = {live_resume, NULL, ACTS},
    [ADMIN_close] = {live_close, NULL, ACTS},
    [ADMIN_results] = {NULL, stored_results, ONLY_LOOKS},
    [ADMIN_ladder] = {NULL, stored_ladder, ONLY_LOOKS},
    [ADMIN_colonies] = {NULL, stored_colonies, ONLY_LOOKS},
    [ADMIN_machines] = {NULL, stored_machines, ONLY_LOOKS},
    [ADMIN_discard] = {NULL, stored_discard, ACTS},
    [ADMIN_replays] = {NULL, stored_replays, ONLY_LOOKS},
    [ADMIN_export] = {NULL, stored_export, ACTS},
    [ADMIN_parked] = {NULL, stored_parked, ACTS_IF_GIVEN_OPERANDS},
    [ADMIN_grant] = {NULL, stored_grant, CHANGES_ACCESS},
    [ADMIN_revoke] = {NULL, stored_revoke, CHANGES_ACCESS},
    [ADMIN_keys] = {NULL, stored_keys, ONLY_LOOKS},
    [ADMIN_audit] = {NULL, stored_audit, ONLY_LOOKS},
    [ADMIN_backup] = {NULL, stored_backup, ACTS},
    [ADMIN_reload] = {live_reload, NULL, ACTS},
    [ADMIN_drain] = {live_drain, NULL, ACTS},
    [ADMIN_shutdown] = {live_shutdown, NULL, ACTS},
};

// One command, on its way to the librarian to be run, or only to be audited.
typedef struct {
    Job job;
    StoredCommand *run;
    StoredCall call;
    char **words;
    Fingerprint actor;
    bool audited;
    bool changes_access;
    GBytes *answer;
    GError *error;
} Request;

// Takes the object, which may be NULL.
static GBytes *pack_answer(json_t *answer) {
    json_auto_t *object = answer;
    if (!object)
        return NULL;
    char *json = json_dumps(object, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(10));
    M44__AdminReply body = {MESSAGE_OF(admin_reply), .json = field_of_text(json)};
    GBytes *packed = SERVER_MESSAGE(ADMIN, .admin = &body);
    free(json);
    return packed;
}

static void answer(Client *client, const Request *request) {
    if (request->answer)
        client_send(client, g_bytes_ref(request->answer));
    else
        client_refuse(client, request->error->message, "");
}

static char *describe_outcome(const Request *request) {
    return text_printable(request->error ? request->error->message : "done", false);
}

static void work_on_request(Job *job) {
    Request *request = (Request *)job;
    if (request->run)
        request->answer = pack_answer(request->run(&request->call, &request->error));
    if (request->audited) {
        g_autofree char *target = g_strjoinv(" ", request->call.operands);
        g_autofree char *outcome = describe_outcome(request);
        // The server's log has the same line, should this one fail.
        access_audit(request->call.database, request->actor.text, request->words[0], target, outcome, NULL);
    }
}

static void finish_request(Job *job, Server *server, Client *client) {
    g_autofree Request *request = (Request *)job;
    if (client)
        answer(client, request);
    if (request->audited) {
        g_autofree char *line = g_strjoinv(" ", request->words);
        g_autofree char *outcome = describe_outcome(request);
        server_log(server, "administrator %s: %s: %s", request->actor.text, line, outcome);
    }
    if (request->changes_access && request->answer && !server->stopping)
        login_review(server);
    g_clear_pointer(&request->answer, g_bytes_unref);
    g_clear_error(&request->error);
    g_strfreev(request->words);
}

static char **read_words(const M44__AdminRequest *message, GError **error) {
    g_auto(GStrv) words = g_new0(char *, message->n_words + 1);
    for (size_t i = 0; i < message->n_words; i++) {
        const ProtobufCBinaryData word = message->words[i];
        if (!text_check_line("an operand", (const char *)word.data, word.len, MAX_CHAT_CHARACTERS, error))
            return NULL;
        words[i] = g_strndup((const char *)word.data, word.len);
    }
    return g_steal_pointer(&words);
}

bool operator_request(Server *server, Client *client, const M44__AdminRequest *message, GError **error) {
    g_auto(GStrv) words = read_words(message, error);
    AdminCommand command;
    if (!words || !admin_command_parse((const char *const *)words, &command, error))
        return false;
    const bool allowed = client->role >= admin_command_role(command);
    const Effect effect = HANDLERS[command].effect;
    Request request = {
        .job = {work_on_request, finish_request, 0},
        .run = allowed ? HANDLERS[command].stored : NULL,
        .call = {server->database, server->librarian, server->folder ? state_folder_path(server->folder) : NULL,
                 words + 1},
        .actor = client->key,
        .audited = !allowed || (effect == ACTS_IF_GIVEN_OPERANDS ? words[1] != NULL : effect != ONLY_LOOKS),
        .changes_access = effect == CHANGES_ACCESS,
    };
    request.words = g_steal_pointer(&words);
    if (request.run) {
        client_await(client, server->librarian, JOB_COPY(request));
        return true;
    }
    // The rest are answered at once, so that they work even when the database is stuck.
    if (allowed)
        request.answer = pack_answer(HANDLERS[command].live(server, request.call.operands, &request.error));
    else
        error_set(&request.error, "only an operator may use %s", request.words[0]);
    answer(client, &request);
    crew_add(server->librarian, JOB_COPY(request));
    return true;
}
