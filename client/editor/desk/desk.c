#include "client/editor/desk/desk.h"

#include "client/ui/translate.h"
#include "common/base/file.h"

static const double check_delay_seconds = 0.35; // after the last key, so that half a word is no error
static const double checkup_poll_seconds = 0.05;
static const double look_period_seconds = 0.5;
static const double draft_period_seconds = 1;

enum { LONGEST_TRAIL = 100 };

typedef struct {
    char *path;
    bool is_stock;
    int line, column;
} Footprint;

static void clear_footprint(void *item) {
    g_free(((Footprint *)item)->path);
}

static void free_document(void *document) {
    document_free(document);
}

// NULL where drafts are not kept.
static char *own_drafts_folder(const Desk *desk) {
    const char *folder = workspace_folder(desk->workspace);
    return folder != NULL && desk->drafts_folder != NULL && !desk->is_read_only
               ? draft_folder(desk->drafts_folder, folder)
               : NULL;
}

static void recover_draft(Desk *desk, const char *place) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Draft) draft = draft_read(place, &error);
    if (draft == NULL) {
        desk_notify(desk, error->message, true);
        return;
    }
    // A second draft of one file waits until the first has been dealt with.
    const Document *open = desk_find(desk, (CodeFile){.path = draft->path});
    if (open != NULL && (open->draft_place != NULL || open->is_unsaved)) {
        return;
    }
    Document *document = desk_open(desk, (CodeFile){.path = draft->path});
    document_recover(document, draft, place);
    if (document->is_unsaved && desk->notice == NULL) {
        desk_notify(desk, _("Your unsaved changes are back as you left them."), false);
    }
}

void desk_recover_drafts(Desk *desk) {
    g_autofree char *folder = own_drafts_folder(desk);
    g_autoptr(GPtrArray) names = folder != NULL ? file_list_folder(folder, NULL) : NULL;
    for (guint i = 0; names != NULL && i < names->len; i++) {
        g_autofree char *place = g_build_filename(folder, names->pdata[i], NULL);
        if (file_has_extension(place, DRAFT_EXTENSION)) {
            recover_draft(desk, place);
        }
    }
}

void desk_init(Desk *desk, const EditorSetup *setup) {
    *desk = (Desk){
        .workspace = setup->folder != NULL ? workspace_open(setup->stock, setup->folder, true)
                                           : workspace_of_files(setup->stock, setup->files),
        .is_read_only = setup->is_read_only,
        .drafts_folder = g_strdup(setup->drafts_folder),
        .documents = g_ptr_array_new_with_free_func(free_document),
        .closed = g_ptr_array_new_with_free_func(free_document),
        .trail = g_array_new(false, false, sizeof(Footprint)),
        .problems = g_ptr_array_new(),
    };
    g_array_set_clear_func(desk->trail, clear_footprint);
    desk_recover_drafts(desk);
    desk->seen_revision = workspace_revision(desk->workspace);
}

void desk_clear(Desk *desk) {
    desk_secure_drafts(desk, NULL);
    if (desk->checkup != NULL) {
        g_ptr_array_unref(checkup_finish(desk->checkup));
    }
    g_ptr_array_unref(desk->problems);
    g_array_unref(desk->trail);
    g_ptr_array_unref(desk->closed);
    g_ptr_array_unref(desk->documents);
    workspace_free(desk->workspace);
    g_free(desk->drafts_folder);
    g_free(desk->notice);
}

Document *desk_find(const Desk *desk, CodeFile file) {
    for (guint i = 0; i < desk->documents->len; i++) {
        if (document_is(desk->documents->pdata[i], file)) {
            return desk->documents->pdata[i];
        }
    }
    return NULL;
}

Document *desk_open(Desk *desk, CodeFile file) {
    desk->current = desk_find(desk, file);
    if (desk->current == NULL) {
        desk->current = document_open(desk->workspace, file, desk->is_read_only);
        g_ptr_array_add(desk->documents, desk->current);
    }
    return desk->current;
}

void desk_close(Desk *desk, Document *document) {
    GPtrArray *documents = desk->documents;
    guint index = 0;
    g_ptr_array_find(documents, document, &index);
    g_ptr_array_add(desk->closed, g_ptr_array_steal_index(documents, index));
    document_drop_draft(document);
    if (!document->is_stock) {
        workspace_unwatch(desk->workspace, document->path);
    }
    if (desk->current == document) {
        desk->current = documents->len > 0 ? documents->pdata[MIN(index, documents->len - 1)] : NULL;
    }
}

void desk_show(Desk *desk, size_t place) {
    Pane *pane = &desk->current->pane;
    buffer_select(&pane->buffer, place, place);
    pane_reveal(pane, place, REVEAL_CENTRED);
}

void desk_jump(Desk *desk, const ScriptMeaning *meaning) {
    const Document *left = desk->current;
    if (left != NULL) {
        const TextBuffer *buffer = &left->pane.buffer;
        const size_t caret = buffer->selection.caret;
        const Footprint footprint = {g_strdup(left->path), left->is_stock, buffer_line_at(buffer, caret),
                                     buffer_column_at(buffer, caret)};
        g_array_remove_range(desk->trail, 0, desk->trail->len >= LONGEST_TRAIL);
        g_array_append_val(desk->trail, footprint);
    }
    // The file may have changed since it was analysed, and the place must not split a character.
    const GString *text = desk_open(desk, (CodeFile){meaning->file, meaning->is_stock})->pane.buffer.text;
    const char *end = NULL;
    g_utf8_validate_len(text->str, MIN(meaning->offset, text->len), &end);
    desk_show(desk, (size_t)(end - text->str));
}

void desk_jump_back(Desk *desk) {
    if (desk->trail->len > 0) {
        const Footprint *last = &g_array_index(desk->trail, Footprint, desk->trail->len - 1);
        const Document *document = desk_open(desk, (CodeFile){last->path, last->is_stock});
        desk_show(desk, buffer_place_at(&document->pane.buffer, last->line, last->column));
        g_array_remove_index(desk->trail, desk->trail->len - 1);
    }
}

void desk_notify(Desk *desk, const char *text, bool is_bad) {
    g_free(desk->notice);
    desk->notice = g_strdup(text);
    desk->is_notice_bad = is_bad;
}

bool desk_save(Desk *desk, Document *document, GError **error) {
    GError *failure = NULL;
    const GBytes *stored = document->seen;
    const bool was_unsaved = document_share(document) || document->is_unsaved;
    if (!document_save(document, &failure)) {
        desk->current = document;
        desk_notify(desk, document->has_conflict ? NULL : failure->message, true);
        g_propagate_error(error, failure);
        return false;
    }
    desk->has_saved |= was_unsaved || stored != document->seen;
    desk_notify(desk, NULL, false);
    return true;
}

void desk_share(Desk *desk) {
    for (guint i = 0; i < desk->documents->len; i++) {
        if (document_share(desk->documents->pdata[i]) && !desk->is_notice_bad) {
            desk_notify(desk, NULL, false);
        }
    }
}

void desk_look(Desk *desk) {
    workspace_refresh(desk->workspace);
    for (guint i = 0; i < desk->documents->len; i++) {
        document_follow(desk->documents->pdata[i]);
    }
}

static bool has_stale_draft(const Desk *desk) {
    bool is_stale = false;
    for (guint i = 0; i < desk->documents->len; i++) {
        is_stale |= ((const Document *)desk->documents->pdata[i])->is_draft_stale;
    }
    return is_stale;
}

static bool write_stale_drafts(Desk *desk, GError **error) {
    g_autofree char *folder = has_stale_draft(desk) ? own_drafts_folder(desk) : NULL;
    bool are_kept = true;
    for (guint i = 0; folder != NULL && i < desk->documents->len; i++) {
        Document *document = desk->documents->pdata[i];
        if (document->is_draft_stale) {
            are_kept &= document_keep_draft(document, folder, are_kept ? error : NULL);
        }
    }
    return are_kept;
}

void desk_keep_drafts(Desk *desk) {
    g_autoptr(GError) error = NULL;
    if (!write_stale_drafts(desk, &error)) {
        g_autofree char *text = g_strdup_printf(_("Unsaved text would not survive a crash: %s"), error->message);
        desk_notify(desk, text, true);
    }
}

bool desk_secure_drafts(Desk *desk, GError **error) {
    desk_share(desk);
    for (guint i = 0; i < desk->documents->len; i++) {
        Document *document = desk->documents->pdata[i];
        document->is_draft_stale |=
            document->is_unsaved && (document->has_draft_failed || !document_owns_draft(document));
    }
    return write_stale_drafts(desk, error);
}

static void take_problems(Desk *desk, GPtrArray *problems) {
    g_ptr_array_unref(desk->problems);
    desk->problems = g_ptr_array_ref(problems);
    for (guint i = 0; i < desk->documents->len; i++) {
        Document *document = desk->documents->pdata[i];
        buffer_note_lines(&document->pane.buffer);
    }
}

// Findings about a text that has changed since would point at the wrong places, and are dropped.
static void tend_checkup(Desk *desk, double seconds) {
    const unsigned revision = workspace_revision(desk->workspace);
    if (revision != desk->seen_revision) {
        desk->seen_revision = revision;
        desk->has_changed = true;
        desk->check_seconds = seconds + check_delay_seconds;
    }
    if (desk->checkup != NULL && checkup_is_done(desk->checkup)) {
        GPtrArray *problems = checkup_finish(g_steal_pointer(&desk->checkup));
        if (desk->checked_revision == revision) {
            take_problems(desk, problems);
        }
        g_ptr_array_unref(problems);
    }
    if (desk->checkup == NULL && desk->checked_revision != revision && seconds >= desk->check_seconds) {
        desk->checked_revision = revision;
        desk->checkup = checkup_start(desk->workspace);
    }
}

double desk_tend(Desk *desk, double seconds) {
    desk_share(desk);
    if (seconds >= desk->look_seconds) {
        desk_look(desk);
        desk->look_seconds = seconds + look_period_seconds;
    }
    if (seconds >= desk->draft_seconds && has_stale_draft(desk)) {
        desk_keep_drafts(desk);
        desk->draft_seconds = seconds + draft_period_seconds;
    }
    tend_checkup(desk, seconds);
    if (desk->checkup != NULL) {
        return seconds + checkup_poll_seconds;
    }
    return desk->checked_revision != desk->seen_revision ? fmin(desk->check_seconds, desk->look_seconds)
                                                         : desk->look_seconds;
}
