#include "client/screens/workshop/workshop.h"

#include "client/screens/workshop/store/names.h"
#include "client/ui/translate.h"
#include "common/base/format.h"

#include "client/screens/workshop/store/disk.h"

void workshop_ask(Workshop *workshop, WorkshopAction *action, const char *subject) {
    workshop->action = action;
    settings_set_text(&workshop->subject, subject);
}

void workshop_act(Workshop *workshop) {
    WorkshopAction *action = workshop->action;
    g_autofree char *subject = g_steal_pointer(&workshop->subject);
    workshop->action = NULL;
    if (action != NULL) {
        workshop_commit(workshop);
        action(workshop, subject);
        workshop_refresh(workshop);
        ui_ask_for_pass(workshop->app->ui);
    }
}

void workshop_announce(Workshop *workshop, Change *change, const char *format, ...) {
    g_free(workshop->notice);
    FORMAT_ARGUMENTS(workshop->notice, format);
    if (change != NULL) {
        g_ptr_array_add(workshop->changes, change);
    }
}

static SketchPlace place_of(const Workshop *workshop, const char *path) {
    return (SketchPlace){workshop->drafts, workshop->project->entry->folder, path};
}

char *workshop_sketch_store(const Workshop *workshop, const char *path) {
    const SketchPlace place = place_of(workshop, path);
    return sketch_store(&place);
}

bool workshop_is_unsaved(const Workshop *workshop, const char *path) {
    g_autofree char *store = project_is_design(path) ? workshop_sketch_store(workshop, path) : NULL;
    return editor_is_unsaved(workshop->editor, path) || (store != NULL && g_file_test(store, G_FILE_TEST_EXISTS));
}

void workshop_commit(Workshop *workshop) {
    g_autoptr(GError) error = NULL;
    if (workshop->sketch != NULL && !sketch_commit(workshop->sketch, &error)) {
        app_check(workshop->app, error);
    }
}

bool workshop_may_let_go(Workshop *workshop) {
    g_autoptr(GError) error = NULL;
    const bool are_kept = (workshop->sketch == NULL || sketch_keep_draft(workshop->sketch, &error)) &&
                          (workshop->editor == NULL || editor_keep_drafts(workshop->editor, &error));
    workshop->has_warned = !are_kept && !workshop->has_warned;
    if (workshop->has_warned) {
        g_autofree char *text = g_strdup_printf(
            _("%s\n\nSave your changes, or copy them elsewhere. If you do this again without that, they are lost."),
            error->message);
        app_show_message(workshop->app, _("Unsaved changes cannot be kept"), text);
    }
    return !workshop->has_warned;
}

static const ProjectFile *design_file_or_first(const Project *project, const char *path) {
    const ProjectFile *file = project_file(project, path);
    for (unsigned i = 0; file == NULL && i < project->files->len; i++) {
        const ProjectFile *other = project->files->pdata[i];
        file = project_is_design(other->path) ? other : NULL;
    }
    return file;
}

void workshop_choose_design(Workshop *workshop, const char *path) {
    const ProjectFile *file = workshop->project != NULL ? design_file_or_first(workshop->project, path) : NULL;
    g_clear_pointer(&workshop->sketch, sketch_free);
    settings_set_text(&workshop->design_path, file != NULL ? file->path : NULL);
    settings_set_text(&workshop->design_problem, file != NULL && file->text == NULL ? file->problem : NULL);
    if (file != NULL && file->text != NULL) {
        g_autoptr(GError) error = NULL;
        const SketchPlace place = place_of(workshop, file->path);
        workshop->sketch = sketch_open(&workshop->stock->rules, &place, file->text, &error);
        settings_set_text(&workshop->design_problem, error != NULL ? error->message : file->problem);
    }
}

static Project *open_latest(const Workshop *workshop) {
    const ColonyEntry *latest = NULL;
    for (unsigned i = 0; i < workshop->colonies->len; i++) {
        const ColonyEntry *entry = workshop->colonies->pdata[i];
        latest = latest == NULL || entry->changed_s > latest->changed_s ? entry : latest;
    }
    return latest != NULL ? project_open(workshop->stock, latest->folder) : NULL;
}

void workshop_open_colony(Workshop *workshop, const char *folder) {
    g_autofree char *whole_path = folder != NULL ? g_canonicalize_filename(folder, NULL) : NULL;
    g_clear_pointer(&workshop->editor, editor_free);
    g_clear_pointer(&workshop->project, project_free);
    workshop->project = folder != NULL ? project_open(workshop->stock, whole_path) : NULL;
    if (workshop->project == NULL) {
        workshop->project = open_latest(workshop);
        workshop->page = PAGE_COLONIES;
    }
    if (workshop->project != NULL) {
        workshop->editor = editor_new(&(EditorSetup){
            .stock = workshop->stock, .folder = workshop->project->entry->folder, .drafts_folder = workshop->drafts});
    }
    workshop_choose_design(workshop, NULL);
}

static bool are_same(const GPtrArray *first, const GPtrArray *second) {
    bool is_same = first->len == second->len;
    for (unsigned i = 0; is_same && i < first->len; i++) {
        const ColonyEntry *a = first->pdata[i];
        const ColonyEntry *b = second->pdata[i];
        is_same = g_str_equal(a->folder, b->folder) && g_str_equal(a->name, b->name) &&
                  g_str_equal(a->description, b->description);
    }
    return is_same;
}

static void reload_project(Workshop *workshop) {
    Project *project = project_open(workshop->stock, workshop->project->entry->folder);
    if (project == NULL) {
        workshop_open_colony(workshop, NULL);
        return;
    }
    project_free(workshop->project);
    workshop->project = project;
    editor_refresh(workshop->editor);
    const ProjectFile *file = project_file(project, workshop->design_path);
    if (workshop->sketch == NULL || !sketch_follow_disk(workshop->sketch, file != NULL ? file->text : NULL)) {
        workshop_choose_design(workshop, workshop->design_path);
    }
}

bool workshop_refresh(Workshop *workshop) {
    g_autoptr(GPtrArray) before = workshop->colonies;
    workshop->colonies = colonies_list(workshop->library);
    if (workshop->project == NULL && workshop->colonies->len > 0) {
        workshop_open_colony(workshop, NULL);
    } else if (workshop->project != NULL && project_is_stale(workshop->project)) {
        workshop_commit(workshop);
        reload_project(workshop);
        return true;
    }
    return !are_same(before, workshop->colonies);
}

static void show_editor(Workshop *workshop) {
    workshop->page = PAGE_MODULES;
    editor_focus(workshop->editor);
}

void workshop_open_as_text(Workshop *workshop, const char *path) {
    editor_open(workshop->editor, (CodeFile){.path = path}, 0, 0);
    show_editor(workshop);
}

void workshop_open_file(Workshop *workshop, const char *path) {
    workshop_refresh(workshop);
    if (workshop->project == NULL) {
        return;
    }
    if (!project_is_design(path)) {
        workshop_open_as_text(workshop, path);
        return;
    }
    workshop->page = PAGE_DESIGNER;
    if (g_strcmp0(path, workshop->design_path) != 0 && workshop_may_let_go(workshop)) {
        workshop_choose_design(workshop, path);
    }
}

void workshop_open_module(Workshop *workshop, const char *name) {
    const ProjectModule *module = project_module(workshop->project, name);
    if (!editor_open_module(workshop->editor, name) && module != NULL) {
        editor_open(workshop->editor, (CodeFile){module->path, module->is_stock}, 0, 0);
    }
    show_editor(workshop);
}

void workshop_open_problem(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    const char *problem = workshop->project->problem;
    g_autoptr(GRegex) pattern = g_regex_new("^([^/\\n].*?):(\\d+):(\\d+): ", 0, 0, NULL);
    g_auto(GStrv) parts = g_regex_split_full(pattern, problem, -1, 0, 0, 2, NULL);
    if (g_strv_length(parts) < 4) {
        app_show_message(workshop->app, _("This colony cannot play yet"), problem);
    } else if (project_is_design(parts[1])) {
        workshop_open_file(workshop, parts[1]);
    } else {
        editor_open(workshop->editor, (CodeFile){.path = parts[1]}, (int)g_ascii_strtoll(parts[2], NULL, 10),
                    (int)g_ascii_strtoll(parts[3], NULL, 10));
        show_editor(workshop);
    }
}

bool workshop_design_is_sound(const Workshop *workshop) {
    const Sketch *sketch = workshop->sketch;
    return sketch != NULL && design_check(sketch->design, sketch->rules, "", NULL) &&
           !project_has_design_name(workshop->project, sketch->design->name, sketch->path);
}

// A file that was named after its design goes on being so. One that the player named is left alone.
static void rename_file_after_design(Workshop *workshop, const char *old_name) {
    const Sketch *sketch = workshop->sketch;
    g_autofree char *old_stem = name_as_stem(old_name);
    g_autofree char *stem = name_as_stem(sketch->design->name);
    g_autofree char *old_path = g_strconcat(old_stem, ".design", NULL);
    if (!g_str_equal(old_path, sketch->path) || g_str_equal(stem, old_stem)) {
        return;
    }
    g_autofree char *path = name_of_new_file(workshop->project->entry->folder, stem, ".design");
    g_autofree char *full_path = project_path(workshop->project, path);
    if (disk_move(sketch->file, full_path, NULL)) {
        editor_follow_file(workshop->editor, old_path, path);
        settings_set_text(&workshop->design_path, path);
        g_clear_pointer(&workshop->sketch, sketch_free);
    }
}

static bool save_design(Workshop *workshop) {
    Sketch *sketch = workshop->sketch;
    g_autoptr(GError) error = NULL;
    g_autofree char *old_name = g_strdup((sketch->saved != NULL ? sketch->saved : sketch->design)->name);
    if (sketch_save(sketch, &error)) {
        rename_file_after_design(workshop, old_name);
    }
    return app_check(workshop->app, error);
}

void workshop_save_design(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    if (workshop_design_is_sound(workshop)) {
        save_design(workshop);
    }
}

void workshop_revert_design(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    if (!sketch_revert(workshop->sketch)) {
        workshop_choose_design(workshop, workshop->design_path);
    }
}

void workshop_undo_edit(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    g_autoptr(GError) error = NULL;
    sketch_undo(workshop->sketch, &error);
    app_check(workshop->app, error);
}

void workshop_redo_edit(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    g_autoptr(GError) error = NULL;
    sketch_redo(workshop->sketch, &error);
    app_check(workshop->app, error);
}

bool workshop_save_all(Workshop *workshop) {
    g_autoptr(GError) error = NULL;
    editor_save_all(workshop->editor, &error);
    const bool is_saved =
        app_check(workshop->app, error) && (!workshop_design_is_sound(workshop) || save_design(workshop));
    workshop_refresh(workshop);
    return is_saved && workshop->project != NULL;
}
