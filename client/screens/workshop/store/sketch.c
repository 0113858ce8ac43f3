#include "client/screens/workshop/store/sketch.h"

#include "client/settings/settings.h"
#include "client/ui/translate.h"
#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/colony/workspace/draft.h"

#include "client/screens/workshop/store/disk.h"
#include <glib/gstdio.h>

enum { MOST_STEPS = 500 };

// Apart from the editor's, which may have the same file open as text.
char *sketch_store(const SketchPlace *place) {
    g_autofree char *designs = g_build_filename(place->drafts_folder, "designs", NULL);
    g_autofree char *folder = draft_folder(designs, place->colony_folder);
    return place->path != NULL ? draft_file(folder, place->path) : g_steal_pointer(&folder);
}

static Design *read_design(const Sketch *sketch, const char *text) {
    return design_read(sketch->rules, sketch->path, text, strlen(text), NULL);
}

// Returns false, and changes nothing, if it is no design.
static bool show_text(Sketch *sketch, const char *text) {
    Design *design = read_design(sketch, text);
    if (design != NULL) {
        design_free(sketch->design);
        sketch->design = design;
        settings_set_text(&sketch->text, text);
    }
    return design != NULL;
}

static void set_base(Sketch *sketch, const char *text) {
    g_free(sketch->base);
    sketch->base = draft_digest(text);
}

static void set_disk(Sketch *sketch, const char *text) {
    settings_set_text(&sketch->disk, text != NULL ? text : "");
    design_free(sketch->saved);
    sketch->saved = read_design(sketch, sketch->disk);
}

static bool is_base(const Sketch *sketch, const char *text) {
    g_autofree char *digest = draft_digest(text);
    return g_str_equal(digest, sketch->base);
}

bool sketch_is_unsaved(const Sketch *sketch) {
    return !is_base(sketch, sketch->text);
}

bool sketch_has_conflict(const Sketch *sketch) {
    return sketch_is_unsaved(sketch) && !is_base(sketch, sketch->disk);
}

// Another game on the same home may have left a draft of its own there.
static void drop_own_draft(Sketch *sketch) {
    g_autoptr(Draft) draft = sketch->drafted != NULL ? draft_read(sketch->store, NULL) : NULL;
    if (draft != NULL && g_str_equal(draft->text, sketch->drafted)) {
        g_unlink(sketch->store);
    }
    g_clear_pointer(&sketch->drafted, g_free);
}

bool sketch_keep_draft(Sketch *sketch, GError **error) {
    if (!sketch_is_unsaved(sketch)) {
        drop_own_draft(sketch);
        return true;
    }
    if (!draft_write(&(Draft){sketch->path, sketch->base, sketch->text}, sketch->store, error)) {
        return false;
    }
    settings_set_text(&sketch->drafted, sketch->text);
    return true;
}

static bool restore(Sketch *sketch, const char *disk, GError **error) {
    const bool has_draft = g_file_test(sketch->store, G_FILE_TEST_EXISTS);
    g_autoptr(Draft) draft = has_draft ? draft_read(sketch->store, error) : NULL;
    if (has_draft && draft == NULL) {
        return false;
    }
    sketch->text = g_strdup(has_draft ? draft->text : disk);
    sketch->drafted = has_draft ? g_strdup(draft->text) : NULL;
    sketch->base = has_draft ? g_strdup(draft->base) : draft_digest(disk);
    sketch->design =
        design_read(sketch->rules, has_draft ? sketch->store : sketch->path, sketch->text, strlen(sketch->text), error);
    return sketch->design != NULL;
}

Sketch *sketch_open(const Rules *rules, const SketchPlace *place, const char *disk, GError **error) {
    g_autoptr(Sketch) sketch = g_new(Sketch, 1);
    *sketch = (Sketch){.path = g_strdup(place->path),
                       .rules = rules,
                       .file = g_build_filename(place->colony_folder, place->path, NULL),
                       .store = sketch_store(place),
                       .undone = g_ptr_array_new_with_free_func(g_free),
                       .done = g_ptr_array_new_with_free_func(g_free)};
    return restore(sketch, disk, error) && sketch_follow_disk(sketch, disk) ? g_steal_pointer(&sketch) : NULL;
}

void sketch_free(Sketch *sketch) {
    design_free(sketch->design);
    design_free(sketch->saved);
    g_free(sketch->path);
    g_free(sketch->file);
    g_free(sketch->store);
    g_free(sketch->text);
    g_free(sketch->drafted);
    g_free(sketch->base);
    g_free(sketch->disk);
    g_ptr_array_unref(sketch->undone);
    g_ptr_array_unref(sketch->done);
    g_free(sketch);
}

static bool step_to(Sketch *sketch, const char *text) {
    g_autofree char *before = g_strdup(sketch->text);
    if (!show_text(sketch, text)) {
        return false;
    }
    if (!g_str_equal(before, sketch->text)) {
        g_ptr_array_add(sketch->done, g_steal_pointer(&before));
        g_ptr_array_set_size(sketch->undone, 0);
    }
    if (sketch->done->len > MOST_STEPS) {
        g_ptr_array_remove_index(sketch->done, 0);
    }
    return true;
}

bool sketch_commit(Sketch *sketch, GError **error) {
    g_autofree char *text = design_rewrite(sketch->design, sketch->rules, sketch->text);
    if (g_str_equal(text, sketch->text)) {
        return true;
    }
    if (!step_to(sketch, text)) {
        g_autofree char *last = g_strdup(sketch->text);
        show_text(sketch, last);
        return error_set(error, "%s", _("That change would make a line of the design's file too long."));
    }
    return sketch_keep_draft(sketch, error);
}

static bool move_step(Sketch *sketch, GPtrArray *from, GPtrArray *to, GError **error) {
    if (from->len == 0) {
        return true;
    }
    g_autofree char *text = g_ptr_array_steal_index(from, from->len - 1);
    g_ptr_array_add(to, g_strdup(sketch->text));
    show_text(sketch, text);
    return sketch_keep_draft(sketch, error);
}

bool sketch_undo(Sketch *sketch, GError **error) {
    return move_step(sketch, sketch->done, sketch->undone, error);
}

bool sketch_redo(Sketch *sketch, GError **error) {
    return move_step(sketch, sketch->undone, sketch->done, error);
}

bool sketch_keep_mine(Sketch *sketch, GError **error) {
    set_base(sketch, sketch->disk);
    return sketch_keep_draft(sketch, error);
}

bool sketch_revert(Sketch *sketch) {
    const bool is_design = step_to(sketch, sketch->disk);
    set_base(sketch, sketch->text);
    sketch_keep_draft(sketch, NULL);
    return is_design;
}

bool sketch_follow_disk(Sketch *sketch, const char *disk) {
    set_disk(sketch, disk);
    return (sketch_is_unsaved(sketch) && !g_str_equal(sketch->text, sketch->disk)) || sketch_revert(sketch);
}

bool sketch_save(Sketch *sketch, GError **error) {
    g_autofree char *disk = file_read_text(sketch->file, MAX_SOURCE_BYTES, NULL);
    set_disk(sketch, disk);
    if (sketch_has_conflict(sketch)) {
        return error_set(error, _("Another program has changed %s. Choose in the designer which version to keep."),
                         sketch->path);
    }
    return !sketch_is_unsaved(sketch) ||
           (disk_rewrite(sketch->file, sketch->text, error) && sketch_follow_disk(sketch, sketch->text));
}
