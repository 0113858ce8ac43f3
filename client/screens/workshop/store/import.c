#include "client/screens/workshop/store/import.h"

#include "client/screens/workshop/store/names.h"
#include "client/screens/workshop/store/outline.h"
#include "client/ui/translate.h"
#include "common/base/file.h"
#include "common/base/ini_text.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/colony/packing.h"

bool import_is_colony(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autofree char *manifest = packing_find_manifest(path);
        return manifest != NULL;
    }
    return packing_is_archive(&COLONY_PACKING, name) || g_ascii_strcasecmp(name, COLONY_MANIFEST) == 0;
}

bool import_accepts(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return import_is_colony(path) || (packing_is_source(name) && !g_file_test(path, G_FILE_TEST_IS_DIR));
}

static bool read_colony(Import *import, const char *path, GError **error) {
    import->colony = colony_read(path, error);
    if (import->colony == NULL) {
        return false;
    }
    g_autoptr(ColonyEntry) entry = colony_entry_of(import->colony);
    import->name = g_strdup(name_problem(entry->name) == NULL ? entry->name : _("My colony"));
    return true;
}

static bool read_file(Import *import, const Rules *rules, const char *path, GError **error) {
    import->text = file_read_text(path, MAX_SOURCE_BYTES, error);
    if (import->text == NULL) {
        return false;
    }
    import->is_design = project_is_design(path);
    import->outline = outline_of(file_has_extension(path, ".mir") ? import->text : "");
    if (!import->is_design) {
        g_autofree char *name = g_filename_display_basename(path);
        import->name = g_strdelimit(text_printable(name, false), "\\", '_');
        return true;
    }
    g_autoptr(Design) design = design_read(rules, path, import->text, strlen(import->text), error);
    import->name = design != NULL ? g_strdup(design->name) : NULL;
    return design != NULL;
}

Import *import_read(const Rules *rules, const char *path, GError **error) {
    if (!import_accepts(path)) {
        g_autofree char *shown = text_printable(path, false);
        error_set(error, _("%s is not a colony's folder, nor a .colony, .design or .mir file."), shown);
        return NULL;
    }
    g_autoptr(Import) import = g_new0(Import, 1);
    const bool is_read =
        import_is_colony(path) ? read_colony(import, path, error) : read_file(import, rules, path, error);
    return is_read ? g_steal_pointer(&import) : NULL;
}

void import_free(Import *import) {
    g_free(import->name);
    g_clear_pointer(&import->colony, bundle_unref);
    g_free(import->text);
    g_clear_pointer(&import->outline, g_array_unref);
    g_free(import);
}

static bool declares(const GArray *outline, const char *name) {
    for (unsigned i = 0; i < outline->len; i++) {
        if (g_str_equal(g_array_index(outline, Declaration, i).name, name)) {
            return true;
        }
    }
    return false;
}

// The modules that would go: those that the import declares too, and all in a file of its name.
static Clash source_clash(const Import *import, const Project *project) {
    g_autoptr(GString) modules = g_string_new(NULL);
    Clash clash = {.can_keep_both = true};
    for (unsigned i = 0; i < project->files->len; i++) {
        const ProjectFile *file = project->files->pdata[i];
        for (unsigned j = 0; j < file->outline->len; j++) {
            const char *name = g_array_index(file->outline, Declaration, j).name;
            clash.can_keep_both &= !declares(import->outline, name);
            if (declares(import->outline, name) || g_str_equal(file->path, import->name)) {
                g_string_append_printf(modules, "%s%s", modules->len > 0 ? ", " : "", name);
            }
        }
    }
    if (modules->len > 0) {
        clash.question = g_strdup_printf(_("%s would replace these modules of yours: %s."), import->name, modules->str);
    } else if (project_file(project, import->name) != NULL) {
        clash.question = g_strdup_printf(_("The colony has a file called %s already."), import->name);
    }
    return clash;
}

Clash import_clash(const Import *import, const ImportTarget *target) {
    Clash clash = {.can_keep_both = true};
    if (import->colony != NULL) {
        if (colonies_find(target->colonies, import->name) != NULL) {
            clash.question = g_strdup_printf(_("You have a colony called “%s” already."), import->name);
        }
    } else if (!import->is_design) {
        clash = source_clash(import, target->project);
    } else if (project_design(target->project, import->name, NULL) != NULL) {
        clash.question = g_strdup_printf(_("The colony has a design called “%s” already."), import->name);
    }
    return clash;
}

static char *apply_colony(const Import *import, const ImportTarget *target, bool replaces, Change *change,
                          GError **error) {
    const ColonyEntry *old = replaces ? colonies_find(target->colonies, import->name) : NULL;
    if (old != NULL && !change_remove(change, old->folder, error)) {
        return NULL;
    }
    g_autofree char *name = old != NULL ? g_strdup(import->name) : colonies_unique_name(target->colonies, import->name);
    char *folder = colonies_add(target->library, import->colony, name, error);
    if (folder != NULL) {
        change_note_made(change, folder);
    }
    return folder;
}

static char *write_file(const Project *project, const char *path, const char *text, Change *change, GError **error) {
    g_autofree char *full_path = project_path(project, path);
    return change_write(change, full_path, text, error) ? g_strdup(path) : NULL;
}

static char *apply_design(const Import *import, const Project *project, bool replaces, Change *change, GError **error) {
    const ProjectFile *old = replaces ? project_design(project, import->name, NULL) : NULL;
    if (old != NULL) {
        return write_file(project, old->path, import->text, change, error);
    }
    g_autofree char *name = project_unique_design_name(project, import->name, NULL);
    if (!g_str_equal(name, import->name) && name_problem(name) != NULL) {
        error_set(error, "%s", name_problem(name));
        return NULL;
    }
    g_autoptr(GString) text = g_string_new(import->text);
    ini_text_set(text, "design", "name", name);
    g_autofree char *stem = name_as_stem(name);
    g_autofree char *path = name_of_new_file(project->entry->folder, stem, ".design");
    return write_file(project, path, text->str, change, error);
}

// Whatever else the file holds stays.
static bool cut_namesakes(const Import *import, const Project *project, const ProjectFile *file, Change *change,
                          GError **error) {
    g_autoptr(GString) text = g_string_new(file->text);
    bool has_cut = false;
    for (unsigned i = file->outline->len; i-- > 0;) {
        const Declaration *module = &g_array_index(file->outline, Declaration, i);
        if (declares(import->outline, module->name)) {
            const size_t end = module->end + strspn(text->str + module->end, "\n");
            g_string_erase(text, (gssize)module->start, (gssize)(end - module->start));
            has_cut = true;
        }
    }
    g_autofree char *path = project_path(project, file->path);
    const bool is_blank = strspn(text->str, " \t\n") == text->len;
    return !has_cut || (is_blank ? change_remove(change, path, error) : change_write(change, path, text->str, error));
}

static char *apply_source(const Import *import, const Project *project, bool replaces, Change *change, GError **error) {
    for (unsigned i = 0; i < project->files->len && replaces; i++) {
        const ProjectFile *file = project->files->pdata[i];
        if (!g_str_equal(file->path, import->name) && !cut_namesakes(import, project, file, change, error)) {
            return NULL;
        }
    }
    const char *extension = strrchr(import->name, '.');
    g_autofree char *stem = g_strndup(import->name, (size_t)(extension - import->name));
    g_autofree char *free_path = name_of_new_file(project->entry->folder, stem, extension);
    const bool has_namesake = project_file(project, import->name) != NULL;
    return write_file(project, replaces && has_namesake ? import->name : free_path, import->text, change, error);
}

char *import_apply(const Import *import, const ImportTarget *target, bool replaces, Change *change, GError **error) {
    if (import->colony != NULL) {
        return apply_colony(import, target, replaces, change, error);
    }
    return import->is_design ? apply_design(import, target->project, replaces, change, error)
                             : apply_source(import, target->project, replaces, change, error);
}
