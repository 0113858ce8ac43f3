#include "client/screens/workshop/transfers.h"

#include "client/screens/workshop/store/names.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/base/file.h"
#include "common/colony/packing.h"
#include "common/colony/workspace/draft.h"

static bool is_importable_file(const char *path) {
    return import_accepts(path) && !g_file_test(path, G_FILE_TEST_IS_DIR);
}

// A colony's folder is looked into, for its designs and modules; its colony.ini stands for the whole.
static const FileSought importable = {is_importable_file, ICON_FILE, N_("Nothing to import here"),
                                      N_("Look for a .colony, .design or .mir file, or drop one on the window.")};

void workshop_import(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    g_clear_pointer(&workshop->exported, g_bytes_unref);
    workshop->browser = file_browser_new(workshop->app, &importable);
}

static GBytes *pack_colony(const Project *project, GError **error) {
    g_autoptr(Bundle) files = packing_read_folder(project->entry->folder, error);
    return files != NULL ? packing_write_zip(files) : NULL;
}

void workshop_export(Workshop *workshop, const char *path) {
    const bool is_designed = path != NULL && g_strcmp0(path, workshop->design_path) == 0;
    if (!workshop_save_all(workshop)) {
        return;
    }
    path = is_designed && workshop->design_path != NULL ? workshop->design_path : path;
    g_autoptr(GError) error = NULL;
    g_autofree char *stem = name_as_stem(workshop->project->entry->name);
    g_autofree char *name = path != NULL ? g_filename_display_basename(path) : g_strconcat(stem, ".colony", NULL);
    g_autofree char *full_path = project_path(workshop->project, path);
    g_clear_pointer(&workshop->exported, g_bytes_unref);
    workshop->exported =
        path != NULL ? file_read(full_path, MAX_COLONY_ZIP_BYTES, &error) : pack_colony(workshop->project, &error);
    if (app_check(workshop->app, error)) {
        workshop->browser = file_browser_new_for_saving(workshop->app, &importable, name);
    }
}

static void write_export(Workshop *workshop, const char *path) {
    g_autoptr(GError) error = NULL;
    g_autofree char *shown = g_filename_display_name(path);
    file_write(path, g_bytes_get_data(workshop->exported, NULL), g_bytes_get_size(workshop->exported), &error);
    if (app_check(workshop->app, error)) {
        workshop_announce(workshop, NULL, _("Exported to %s"), shown);
    }
}

// So that they cannot turn up in a later file or colony of the same name.
static void remove_drafts(Workshop *workshop, const char *path, Change *change, GError **error) {
    g_autofree char *designs = workshop_sketch_store(workshop, path);
    g_autofree char *sources = path != NULL ? editor_put_away(workshop->editor, path)
                                            : draft_folder(workshop->drafts, workshop->project->entry->folder);
    if (path == NULL) {
        workshop_refresh(workshop); // which closes the editor, and so lets it write its last
    } else if (g_strcmp0(path, workshop->design_path) == 0) {
        g_clear_pointer(&workshop->sketch, sketch_free);
    }
    if (change_remove(change, designs, error) && sources != NULL) {
        change_remove(change, sources, error);
    }
}

void workshop_delete(Workshop *workshop, const char *path) {
    const Project *project = workshop->project;
    const ProjectFile *file = project_file(project, path);
    const char *file_name = file != NULL && file->design != NULL ? file->design->name : path;
    g_autofree char *name = g_strdup(path != NULL ? file_name : project->entry->name);
    g_autofree char *full_path = project_path(project, path);
    g_autoptr(Change) change = change_new(workshop->trash);
    g_autoptr(GError) error = NULL;
    if (change_remove(change, full_path, &error)) {
        remove_drafts(workshop, path, change, &error);
        workshop_announce(workshop, g_steal_pointer(&change), _("Deleted “%s”"), name);
    }
    app_check(workshop->app, error);
}

void workshop_undo(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    GPtrArray *changes = workshop->changes;
    g_autoptr(GError) error = NULL;
    if (change_undo(changes->pdata[changes->len - 1], &error)) {
        g_ptr_array_remove_index(changes, changes->len - 1);
        g_clear_pointer(&workshop->notice, g_free);
    }
    if (app_check(workshop->app, error) && workshop->editor != NULL) {
        editor_refresh(workshop->editor);
        editor_recover_drafts(workshop->editor);
    }
}

void workshop_open_trash(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    workshop->trash_dialog = trash_dialog_new(workshop->app, workshop->trash, _("Copy into the colony"));
}

// Undoing counts on the trash being as it was left.
static void forget_changes(Workshop *workshop) {
    g_ptr_array_set_size(workshop->changes, 0);
    g_clear_pointer(&workshop->notice, g_free);
}

// The folder comes back whole, where an import would leave out such as its README.
static void restore_colony(Workshop *workshop, const char *path) {
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = colonies_take_in(workshop->library, path, &error);
    forget_changes(workshop);
    if (app_check(workshop->app, error) && workshop_may_let_go(workshop)) {
        workshop_open_colony(workshop, folder);
    }
}

static void build_trash(Workshop *workshop) {
    const TrashAnswer answer = trash_dialog_build(&workshop->trash_dialog);
    if (answer.is_emptied) {
        forget_changes(workshop);
    } else if (answer.path != NULL && g_file_test(answer.path, G_FILE_TEST_IS_DIR)) {
        workshop_ask(workshop, restore_colony, answer.path);
    } else if (answer.path != NULL) {
        g_queue_push_tail(&workshop->arrivals, g_strdup(answer.path));
    }
}

static ImportTarget target_of(const Workshop *workshop) {
    return (ImportTarget){workshop->library, workshop->colonies, workshop->project};
}

static void finish_import(Workshop *workshop, bool replaces) {
    g_autoptr(Import) import = g_steal_pointer(&workshop->import);
    g_autoptr(Change) change = change_new(workshop->trash);
    g_autoptr(GError) error = NULL;
    const ImportTarget target = target_of(workshop);
    g_autofree char *place = import_apply(import, &target, replaces, change, &error);
    if (!app_check(workshop->app, error)) {
        change_undo(change, NULL);
        return;
    }
    workshop_announce(workshop, g_steal_pointer(&change), _("Imported “%s”"), import->name);
    if (import->colony != NULL && workshop_may_let_go(workshop)) {
        workshop_open_colony(workshop, place);
        workshop->page = PAGE_COLONIES;
    } else if (import->colony == NULL && workshop->page != PAGE_COLONIES) {
        workshop_open_file(workshop, place);
    }
}

static void import_replacing(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    finish_import(workshop, true);
}

static void import_beside(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    finish_import(workshop, false);
}

// It is dropped, with a word to the player, where it has no colony to go into.
static bool has_import(Workshop *workshop) {
    if (workshop->import != NULL && workshop->import->colony == NULL && workshop->project == NULL) {
        app_show_message(workshop->app, _("That did not work"),
                         _("A design or a module goes into a colony. Make one first."));
        g_clear_pointer(&workshop->import, import_free);
    }
    return workshop->import != NULL;
}

void transfers_update(Workshop *workshop) {
    App *app = workshop->app;
    if (app->dropped_path != NULL) {
        g_queue_push_tail(&workshop->arrivals, g_steal_pointer(&app->dropped_path));
        g_clear_pointer(&workshop->browser, file_browser_free);
    }
    while (workshop->import == NULL && workshop->prompt == NULL && !g_queue_is_empty(&workshop->arrivals)) {
        g_autofree char *path = g_queue_pop_head(&workshop->arrivals);
        g_autoptr(GError) error = NULL;
        app->needs_frame = true;
        workshop_refresh(workshop);
        workshop->import = import_read(&workshop->stock->rules, path, &error);
        if (app_check(workshop->app, error) && has_import(workshop)) {
            const ImportTarget target = target_of(workshop);
            g_autofree char *question = import_clash(workshop->import, &target).question;
            if (question == NULL) {
                workshop_ask(workshop, import_beside, NULL);
                workshop_act(workshop);
            }
        }
    }
}

// Enter chooses nothing here, so that no habit replaces anything.
static void build_question(Workshop *workshop) {
    Ui *ui = workshop->app->ui;
    const ImportTarget target = target_of(workshop);
    const Clash clash = import_clash(workshop->import, &target);
    g_autofree char *question = clash.question;
    bool is_skipped = false;
    UI_DIALOG (ui, "clash", ui_format(ui, _("Import “%s”?"), workshop->import->name), 560) {
        UI_LABEL(ui, question, .name = "text", .colour = COLOUR_DIM, .wraps = true);
        UI_ROW (ui, .gap = 8, .justify = ALIGN_END) {
            is_skipped =
                UI_BUTTON(ui, .name = "skip", .text = _("Skip"), .min_width = 110, .height = TALL_CONTROL_HEIGHT) ||
                ui_take_key(ui, SDL_SCANCODE_ESCAPE);
            if (UI_BUTTON(ui, .name = "replace", .text = _("Replace"), .min_width = 110,
                          .height = TALL_CONTROL_HEIGHT)) {
                workshop_ask(workshop, import_replacing, NULL);
            }
            if (clash.can_keep_both && UI_BUTTON(ui, .name = "both", .text = _("Keep both"), .look = LOOK_PRIMARY,
                                                 .min_width = 110, .height = TALL_CONTROL_HEIGHT)) {
                workshop_ask(workshop, import_beside, NULL);
            }
        }
    }
    if (is_skipped) {
        g_clear_pointer(&workshop->import, import_free);
    }
}

static void build_browser(Workshop *workshop) {
    const bool exports = workshop->exported != NULL;
    const char *path = file_browser_build_dialog(&workshop->browser, exports ? _("Export") : _("Import"));
    if (path != NULL && exports) {
        write_export(workshop, path);
    } else if (path != NULL) {
        g_queue_push_tail(&workshop->arrivals, g_strdup(path));
        g_clear_pointer(&workshop->app->dropped_path, g_free);
    }
}

void transfers_build(Workshop *workshop) {
    if (workshop->browser != NULL) {
        build_browser(workshop);
    }
    if (workshop->trash_dialog != NULL) {
        build_trash(workshop);
    }
    if (has_import(workshop)) {
        build_question(workshop);
    }
}
