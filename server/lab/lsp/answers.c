#include "server/lab/lsp/answers.h"

#include "common/colony/workspace/snapshot.h"
#include "common/script/analysis/colours.h"
#include "server/lab/lsp/wire.h"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 };

static const char *text_of(const OpenFile *file) {
    const char *text = project_text(file->project, file->path, file->project->is_library);
    return text ? text : "";
}

static ScriptPlace place_of(const OpenFile *file, const json_t *position) {
    return (ScriptPlace){file->path, file->project->is_library, wire_offset(text_of(file), position)};
}

static json_t *range_of_word(const char *text, size_t offset) {
    return wire_range(text, script_word_start(text, offset), script_word_end(text, offset));
}

json_t *answer_completion(const OpenFile *file, const json_t *position) {
    // The protocol's CompletionItemKind.
    static const int kinds[MEANING_COUNT] = {
        [MEANING_VARIABLE] = 6,  [MEANING_FIELD] = 5,  [MEANING_FUNCTION] = 3, [MEANING_ALGORITHM] = 2,
        [MEANING_CONSTANT] = 21, [MEANING_EVENT] = 23, [MEANING_TYPE] = 7,     [MEANING_KEYWORD] = 14,
    };
    g_autoptr(GPtrArray) meanings =
        script_analysis_complete(workspace_analysis(file->project->workspace), place_of(file, position));
    json_t *items = json_array();
    for (guint i = 0; i < meanings->len; i++) {
        const ScriptMeaning *meaning = meanings->pdata[i];
        json_array_append_new(items,
                              json_pack("{ss si ss ss ss so}", "label", meaning->name, "kind", kinds[meaning->kind],
                                        "insertText", meaning->insertion, "detail", meaning->signature, "documentation",
                                        meaning->doc, "sortText", json_sprintf("%06u", i)));
    }
    return items;
}

static ScriptMeaning *explain(const OpenFile *file, const json_t *position) {
    return script_analysis_explain(workspace_analysis(file->project->workspace), place_of(file, position));
}

// A comment is text, but for what it puts in backquotes.
static void append_as_markdown(GString *markdown, const char *text) {
    for (bool in_code = false; *text; text++) {
        in_code ^= *text == '`' && (in_code || strchr(text + 1, '`'));
        if (!in_code && strchr("\\*_[]<>#&~|", *text))
            g_string_append_c(markdown, '\\');
        g_string_append_c(markdown, *text);
    }
}

json_t *answer_hover(const OpenFile *file, const json_t *position) {
    g_autoptr(ScriptMeaning) meaning = explain(file, position);
    if (!meaning)
        return NULL;
    g_autoptr(GString) markdown = g_string_new(NULL);
    g_string_printf(markdown, "```mirror\n%s\n```\n", meaning->signature);
    append_as_markdown(markdown, meaning->doc);
    return json_pack("{s{ss ss} so}", "contents", "kind", "markdown", "value", markdown->str, "range",
                     range_of_word(text_of(file), place_of(file, position).offset));
}

json_t *answer_definition(const OpenFile *file, const json_t *position) {
    g_autoptr(ScriptMeaning) meaning = explain(file, position);
    if (!meaning || !meaning->file)
        return NULL;
    g_autofree char *uri = project_uri(file->project, meaning->file, meaning->is_stock);
    const char *text = project_text(file->project, meaning->file, meaning->is_stock);
    return uri && text ? json_pack("{ss so}", "uri", uri, "range", range_of_word(text, meaning->offset)) : NULL;
}

static const char *skip_characters(const char *at, int count) {
    for (; count > 0 && *at && *at != '\n'; count--)
        at = g_utf8_next_char(at);
    return at;
}

static json_t *diagnostic_of(const Problem *problem, const char *text) {
    json_auto_t *line = json_pack("{si}", "line", problem->line - 1);
    const char *start = skip_characters(text + wire_offset(text, line), problem->column - 1);
    const char *end = skip_characters(start, problem->width > 0 ? problem->width : INT_MAX);
    g_autofree char *message = g_strjoin("\n", problem->message, problem->help, NULL);
    return json_pack("{so si ss so}", "range", wire_range(text, (size_t)(start - text), (size_t)(end - text)),
                     "severity", problem->is_warning ? SEVERITY_WARNING : SEVERITY_ERROR, "source", "mirror", "message",
                     json_string(message));
}

static json_t *list_for(json_t *lists, const char *uri) {
    if (!json_object_get(lists, uri))
        json_object_set_new(lists, uri, json_array());
    return json_object_get(lists, uri);
}

// A problem that is no file's fault is shown in an open one.
static void add_problems(json_t *lists, const Project *project) {
    g_autoptr(GList) open_paths = g_hash_table_get_keys(project->uris);
    if (!open_paths)
        return;
    for (const GList *path = open_paths; path; path = path->next)
        list_for(lists, g_hash_table_lookup(project->uris, path->data));
    g_autoptr(Snapshot) snapshot = snapshot_take(project->workspace);
    g_autoptr(GPtrArray) problems = snapshot_problems(snapshot);
    for (guint i = 0; i < problems->len; i++) {
        const Problem *problem = problems->pdata[i];
        const char *path = problem->path ? problem->path : open_paths->data;
        const char *text = project_text(project, path, false);
        g_autofree char *uri = project_uri(project, path, false);
        if (uri)
            json_array_append_new(list_for(lists, uri), diagnostic_of(problem, text ? text : ""));
    }
}

void publish_problems(Project *project) {
    json_auto_t *lists = json_object();
    g_autoptr(GList) earlier = g_hash_table_get_keys(project->published);
    for (const GList *uri = earlier; uri; uri = uri->next)
        list_for(lists, uri->data);
    g_hash_table_remove_all(project->published);
    if (!project->is_library)
        add_problems(lists, project);
    const char *uri = NULL;
    json_t *list = NULL;
    json_object_foreach (lists, uri, list) {
        if (json_array_size(list) > 0)
            g_hash_table_add(project->published, g_strdup(uri));
        wire_write(json_pack("{ss s{ss sO}}", "method", "textDocument/publishDiagnostics", "params", "uri", uri,
                             "diagnostics", list));
    }
    project->published_revision = workspace_revision(project->workspace);
}
