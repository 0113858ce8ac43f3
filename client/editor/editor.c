#include "client/editor/editor_state.h"

Editor *editor_new(const EditorSetup *setup) {
    Editor *editor = g_new0(Editor, 1);
    desk_init(&editor->desk, setup);
    tabs_init(&editor->tabs);
    find_bar_init(&editor->find_bar);
    return editor;
}

void editor_free(Editor *editor) {
    help_shut(&editor->help);
    suggestions_shut(&editor->suggestions);
    find_bar_clear(&editor->find_bar);
    tabs_clear(&editor->tabs);
    desk_clear(&editor->desk);
    g_free(editor);
}

void editor_open(Editor *editor, CodeFile file, int line, int column) {
    const Document *document = desk_open(&editor->desk, file);
    if (line > 0) {
        desk_show(&editor->desk, buffer_place_at(&document->pane.buffer, line - 1, column - 1));
    }
}

bool editor_open_module(Editor *editor, const char *name) {
    Desk *desk = &editor->desk;
    desk_look(desk);
    g_autoptr(ScriptMeaning) meaning = script_analysis_find(workspace_analysis(desk->workspace), name);
    const bool is_found = meaning != NULL && meaning->kind == MEANING_TYPE && meaning->file != NULL;
    if (is_found) {
        desk_jump(desk, meaning);
    }
    return is_found;
}

void editor_focus(Editor *editor) {
    if (editor->desk.current != NULL) {
        editor->desk.current->pane.wants_focus = true;
    }
}

CodeFile editor_current_file(const Editor *editor) {
    const Document *current = editor->desk.current;
    return current != NULL ? (CodeFile){current->path, current->is_stock} : (CodeFile){0};
}

void editor_refresh(Editor *editor) {
    Desk *desk = &editor->desk;
    desk_look(desk);
    for (guint i = desk->documents->len; i-- > 0;) {
        Document *document = desk->documents->pdata[i];
        if (document->state == STORED_MISSING && !document->is_unsaved) {
            desk_close(desk, document);
        }
    }
}

void editor_follow_file(Editor *editor, const char *old_path, const char *new_path) {
    Desk *desk = &editor->desk;
    Document *document = desk_find(desk, (CodeFile){.path = old_path});
    if (document != NULL && desk_find(desk, (CodeFile){.path = new_path}) == NULL) {
        document_rename(document, new_path);
        desk_keep_drafts(desk);
    }
}

char *editor_put_away(Editor *editor, const char *path) {
    Desk *desk = &editor->desk;
    Document *document = desk_find(desk, (CodeFile){.path = path});
    if (document == NULL || !desk_secure_drafts(desk, NULL)) {
        return NULL;
    }
    char *draft = g_steal_pointer(&document->draft_place);
    desk_close(desk, document);
    return draft;
}

void editor_recover_drafts(Editor *editor) {
    desk_recover_drafts(&editor->desk);
}

bool editor_keep_drafts(Editor *editor, GError **error) {
    return desk_secure_drafts(&editor->desk, error);
}

bool editor_is_unsaved(const Editor *editor, const char *path) {
    const GPtrArray *documents = editor->desk.documents;
    for (guint i = 0; i < documents->len; i++) {
        const Document *document = documents->pdata[i];
        if (document->is_unsaved && (path == NULL || g_str_equal(path, document->path))) {
            return true;
        }
    }
    return false;
}

int editor_error_count(const Editor *editor, const char *path) {
    int count = 0;
    for (guint i = 0; i < editor->desk.problems->len; i++) {
        const Problem *problem = editor->desk.problems->pdata[i];
        count += !problem->is_warning && (path == NULL || g_strcmp0(path, problem->path) == 0);
    }
    return count;
}

bool editor_save_all(Editor *editor, GError **error) {
    Desk *desk = &editor->desk;
    desk_share(desk);
    g_autoptr(GError) failure = NULL;
    for (guint i = 0; i < desk->documents->len; i++) {
        Document *document = desk->documents->pdata[i];
        if (document->is_unsaved) {
            desk_save(desk, document, failure == NULL ? &failure : NULL);
        }
    }
    if (failure == NULL) {
        return true;
    }
    // A file that was saved after it has cleared the notice.
    desk_notify(desk, desk->current->has_conflict ? NULL : failure->message, true);
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

Bundle *editor_files(Editor *editor, GError **error) {
    desk_look(&editor->desk);
    const char *folder = workspace_folder(editor->desk.workspace);
    g_autoptr(Snapshot) snapshot = snapshot_take(editor->desk.workspace);
    return snapshot_files(snapshot, folder != NULL ? folder : "", error);
}

void editor_pin_lines(Editor *editor) {
    for (guint i = 0; i < editor->desk.documents->len; i++) {
        Document *document = editor->desk.documents->pdata[i];
        buffer_pin_lines(&document->pane.buffer);
    }
}

int editor_line_now(const Editor *editor, CodeFile file, int pinned_line) {
    const Document *document = desk_find(&editor->desk, file);
    return document != NULL ? buffer_find_pinned(&document->pane.buffer, pinned_line) + 1 : pinned_line;
}
