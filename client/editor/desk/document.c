#include "client/editor/desk/document.h"

#include "client/ui/translate.h"
#include "common/base/file.h"

#include <glib/gstdio.h>

static void set_base(Document *document, GRefString *text) {
    g_clear_pointer(&document->base, g_ref_string_release);
    document->base = text != NULL ? g_ref_string_acquire(text) : NULL;
}

static void load(Document *document, GBytes *bytes) {
    buffer_load(&document->pane.buffer, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void compare_with_base(Document *document) {
    TextBuffer *buffer = &document->pane.buffer;
    const bool was_unsaved = document->is_unsaved;
    document->shared_revision = buffer->revision;
    document->is_unsaved =
        document->has_conflict || !g_str_equal(buffer->text->str, document->base != NULL ? document->base : "");
    document->is_draft_stale |= document->is_unsaved || was_unsaved;
    buffer->is_read_only = document->is_locked || (document->state == STORED_UNREADABLE && !document->is_unsaved);
    workspace_set_unsaved(document->workspace, document->path, document->is_unsaved ? buffer->text->str : NULL);
}

bool document_share(Document *document) {
    if (document->is_stock || document->shared_revision == document->pane.buffer.revision) {
        return false;
    }
    compare_with_base(document);
    return true;
}

static StoredState state_of(const WorkspaceFile *file) {
    if (file->bytes != NULL) {
        return STORED_WELL;
    }
    return file->trouble != NULL ? STORED_UNREADABLE : STORED_MISSING;
}

void document_follow(Document *document) {
    const WorkspaceFile *file = document->is_stock ? NULL : workspace_watch(document->workspace, document->path);
    document_share(document);
    if (file == NULL || (file->bytes == document->seen && state_of(file) == document->state)) {
        return;
    }
    g_clear_pointer(&document->seen, g_bytes_unref);
    document->seen = file->bytes != NULL ? g_bytes_ref(file->bytes) : NULL;
    document->state = state_of(file);
    if (file->bytes == NULL) {
        document->has_conflict = document->is_unsaved && document->state == STORED_UNREADABLE;
    } else if (!document->is_unsaved || g_str_equal(file->text, document->pane.buffer.text->str)) {
        load(document, file->bytes);
        set_base(document, file->text);
        document->has_conflict = false;
    } else {
        document->has_conflict = g_strcmp0(file->text, document->base) != 0;
    }
    compare_with_base(document);
}

Document *document_open(Workspace *workspace, CodeFile file, bool is_locked) {
    Document *document = g_new(Document, 1);
    *document = (Document){g_strdup(file.path), file.is_stock, is_locked || file.is_stock, .workspace = workspace};
    pane_init(&document->pane, file_has_extension(file.path, ".mir"));
    TextBuffer *buffer = &document->pane.buffer;
    const BundleFile *stock = file.is_stock ? bundle_find(workspace_stock(workspace)->files, file.path) : NULL;
    if (stock != NULL) {
        buffer_load(buffer, stock->text, strlen(stock->text));
    }
    buffer->is_read_only = document->is_locked;
    document_follow(document);
    buffer_forget_history(buffer);
    buffer_pin_lines(buffer);
    buffer_note_lines(buffer);
    return document;
}

void document_free(Document *document) {
    set_base(document, NULL);
    g_clear_pointer(&document->seen, g_bytes_unref);
    pane_clear(&document->pane);
    g_free(document->draft_place);
    g_free(document->draft_stamp);
    g_free(document->path);
    g_free(document);
}

void document_resolve(Document *document, bool keeps_own) {
    document_follow(document);
    TextBuffer *buffer = &document->pane.buffer;
    if (document->seen != NULL) {
        g_autoptr(GString) own = buffer_encode(buffer);
        const TextSelection selection = buffer->selection;
        load(document, document->seen);
        if (keeps_own) {
            buffer_load(buffer, own->str, own->len);
            buffer_select(buffer, selection.anchor, selection.caret);
        }
        set_base(document, workspace_find(document->workspace, document->path)->text);
    }
    document->has_conflict = false;
    compare_with_base(document);
}

bool document_save(Document *document, GError **error) {
    document_follow(document);
    if (document->has_conflict) {
        return error_at(error, document->path, 0, 0, "%s",
                        _("Another program has changed this file too. Choose which text to keep, then save."));
    }
    if (document->pane.buffer.is_read_only || (!document->is_unsaved && document->state == STORED_WELL)) {
        return true;
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(buffer_encode(&document->pane.buffer));
    if (!workspace_store(document->workspace, document->path, bytes, error)) {
        return false;
    }
    set_base(document, workspace_find(document->workspace, document->path)->text);
    compare_with_base(document);
    document_follow(document);
    document_drop_draft(document);
    return true;
}

void document_rename(Document *document, const char *path) {
    workspace_unwatch(document->workspace, document->path);
    g_free(document->path);
    document->path = g_strdup(path);
    document->pane.is_mirror = file_has_extension(path, ".mir");
    compare_with_base(document);
    document_follow(document);
}

// NULL if there is no such file. Each write makes a new one.
static char *stamp_of(const char *place) {
    GStatBuf status;
    return g_stat(place, &status) == 0 ? g_strdup_printf("%ju %jd.%ld", (uintmax_t)status.st_ino,
                                                         (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec)
                                       : NULL;
}

static void own_draft(Document *document, const char *place) {
    g_free(document->draft_place);
    g_free(document->draft_stamp);
    document->draft_place = g_strdup(place);
    document->draft_stamp = stamp_of(place);
}

bool document_owns_draft(const Document *document) {
    g_autofree char *stamp = document->draft_place != NULL ? stamp_of(document->draft_place) : NULL;
    return stamp != NULL && g_strcmp0(stamp, document->draft_stamp) == 0;
}

void document_drop_draft(Document *document) {
    if (document_owns_draft(document)) {
        g_autofree char *folder = g_path_get_dirname(document->draft_place);
        g_unlink(document->draft_place);
        g_rmdir(folder); // if that was its last
    }
    g_clear_pointer(&document->draft_place, g_free);
    document->is_draft_stale = false;
}

// A draft that is in the way is another editor's, or one that could not be read.
static char *choose_draft_place(const Document *document, const char *folder) {
    g_autoptr(GString) name = g_string_new(document->path);
    for (;; g_string_append_c(name, '/')) {
        char *place = draft_file(folder, name->str);
        if (!g_file_test(place, G_FILE_TEST_EXISTS) ||
            (g_strcmp0(place, document->draft_place) == 0 && document_owns_draft(document))) {
            return place;
        }
        g_free(place);
    }
}

bool document_keep_draft(Document *document, const char *folder, GError **error) {
    document->is_draft_stale = document->has_draft_failed = false;
    if (!document->is_unsaved) {
        document_drop_draft(document);
        return true;
    }
    g_autoptr(GString) text = buffer_encode(&document->pane.buffer);
    g_autofree char *base = draft_digest(document->base);
    g_autofree char *place = choose_draft_place(document, folder);
    if (!draft_write(&(Draft){document->path, base, text->str}, place, error)) {
        document->has_draft_failed = true;
        return false;
    }
    if (g_strcmp0(place, document->draft_place) != 0) {
        document_drop_draft(document);
    }
    own_draft(document, place);
    return true;
}

void document_recover(Document *document, const Draft *draft, const char *place) {
    TextBuffer *buffer = &document->pane.buffer;
    g_autofree char *base = draft_digest(document->base);
    buffer_load(buffer, draft->text, strlen(draft->text));
    document->has_conflict = document->state != STORED_MISSING && !g_str_equal(base, draft->base) &&
                             g_strcmp0(document->base, buffer->text->str) != 0;
    if (document->has_conflict) {
        set_base(document, NULL);
    }
    own_draft(document, place);
    compare_with_base(document);
    document->is_draft_stale = !document->is_unsaved;
}
