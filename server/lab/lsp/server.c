#include "server/lab/lsp/server.h"

#include "server/lab/lsp/answers.h"
#include "server/lab/lsp/wire.h"

// Colonies are compiled in a pause in the typing, and their folders are looked at now and then.
enum { PAUSE_MS = 150, LOOK_PERIOD_MS = 1000 };

enum { PARSE_ERROR = -32700, INVALID_REQUEST = -32600, METHOD_NOT_FOUND = -32601, NOT_INITIALIZED = -32002 };
enum { SYNC_WHOLE_TEXT = 1 };

static void refuse(json_t *id, int code, const char *message) {
    wire_write(json_pack("{sO? s{si ss}}", "id", id, "error", "code", code, "message", message));
}

// Takes the result, which may be NULL.
static void reply(json_t *id, json_t *result) {
    wire_write(json_pack("{sO so?}", "id", id, "result", result));
}

static json_t *capabilities(void) {
    return json_pack("{s{s{sb si} s{s[s]} sb sb} s{ss ss}}", "capabilities", "textDocumentSync", "openClose", true,
                     "change", SYNC_WHOLE_TEXT, "completionProvider", "triggerCharacters", ".", "hoverProvider", true,
                     "definitionProvider", true, "serverInfo", "name", "mirror44-lab", "version", MIRROR44_VERSION);
}

static const char *uri_in(const json_t *parameters) {
    return json_string_value(json_object_get(json_object_get(parameters, "textDocument"), "uri"));
}

static Answer *find_answer(const char *method) {
    if (g_str_equal(method, "textDocument/completion"))
        return answer_completion;
    if (g_str_equal(method, "textDocument/hover"))
        return answer_hover;
    return g_str_equal(method, "textDocument/definition") ? answer_definition : NULL;
}

static void take_request(LspServer *server, json_t *id, const char *method, const json_t *parameters) {
    Answer *answer = find_answer(method);
    const char *uri = uri_in(parameters);
    const OpenFile *file = uri ? g_hash_table_lookup(server->projects.open, uri) : NULL;
    if (g_str_equal(method, "initialize")) {
        server->is_initialized = true;
        reply(id, capabilities());
    } else if (!server->is_initialized) {
        refuse(id, NOT_INITIALIZED, "'initialize' must come first");
    } else if (server->is_shut_down) {
        refuse(id, INVALID_REQUEST, "the server has been shut down");
    } else if (g_str_equal(method, "shutdown")) {
        server->is_shut_down = true;
        reply(id, NULL);
    } else if (answer) {
        reply(id, file ? answer(file, json_object_get(parameters, "position")) : NULL);
    } else {
        refuse(id, METHOD_NOT_FOUND, "this server offers completion, hover and definition");
    }
}

static void take_notification(LspServer *server, const char *method, const json_t *parameters) {
    const char *uri = uri_in(parameters);
    const json_t *changes = json_object_get(parameters, "contentChanges");
    const json_t *text = NULL;
    if (g_str_equal(method, "exit"))
        server->has_exited = true;
    else if (g_str_equal(method, "textDocument/didOpen"))
        text = json_object_get(json_object_get(parameters, "textDocument"), "text");
    else if (g_str_equal(method, "textDocument/didChange"))
        text = json_object_get(json_array_get(changes, json_array_size(changes) - 1), "text");
    else if (g_str_equal(method, "textDocument/didClose") && uri)
        projects_close(&server->projects, uri);
    if (uri && json_is_string(text))
        projects_edit(&server->projects, uri, json_string_value(text), json_string_length(text));
}

void lsp_take_message(LspServer *server, GBytes *body) {
    json_error_t failure;
    json_auto_t *message = json_loadb(g_bytes_get_data(body, NULL), g_bytes_get_size(body), JSON_ALLOW_NUL, &failure);
    const char *method = json_string_value(json_object_get(message, "method"));
    json_t *id = json_object_get(message, "id");
    if (!message)
        refuse(NULL, PARSE_ERROR, "this message is not JSON");
    else if (!method)
        refuse(id, INVALID_REQUEST, "this message has no method");
    else if (id)
        take_request(server, id, method, json_object_get(message, "params"));
    else
        take_notification(server, method, json_object_get(message, "params"));
}

// Returns whether the project is finished with.
static gboolean tend_project(G_GNUC_UNUSED void *key, void *value, G_GNUC_UNUSED void *context) {
    Project *project = value;
    const bool is_closed = g_hash_table_size(project->uris) == 0;
    workspace_refresh(project->workspace);
    if (is_closed || project->published_revision != workspace_revision(project->workspace))
        publish_problems(project);
    return is_closed;
}

void lsp_tend(LspServer *server) {
    g_hash_table_foreach_remove(server->projects.by_key, tend_project, NULL);
}

bool lsp_serve(Stock *stock, GError **error) {
    LspServer server = {0};
    projects_init(&server.projects, stock);
    GError *failure = NULL;
    for (int patience_ms = LOOK_PERIOD_MS; !server.has_exited;) {
        if (!wire_wait(patience_ms)) {
            lsp_tend(&server);
            patience_ms = LOOK_PERIOD_MS;
            continue;
        }
        g_autoptr(GBytes) body = wire_read(&failure);
        if (!body)
            break;
        lsp_take_message(&server, body);
        patience_ms = PAUSE_MS;
    }
    projects_clear(&server.projects);
    if (failure)
        g_propagate_error(error, failure);
    return !failure && (server.is_shut_down || error_set(error, "the editor went without a 'shutdown' request"));
}
