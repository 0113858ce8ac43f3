#include "client/screens/file_browser.h"

#include "client/screens/page.h"
#include "client/ui/field.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/base/file.h"

enum { MOST_LISTED = 500 };

typedef struct {
    char *name;
    bool is_sought; // otherwise a folder to look into
} Entry;

struct FileBrowser {
    App *app;
    const FileSought *sought;
    char *folder;
    GArray *entries;
    GString *typed;
    char *problem;   // with what was typed, or with the folder; or NULL
    GString *name;   // of the file to write; NULL when one is to be read
    char *extension; // that such a file must have, to be found again
    char *replaced;  // the path that the player is being asked about; or NULL
};

static void clear_entry(void *entry) {
    g_free(((Entry *)entry)->name);
}

static int sought_first(const void *first, const void *second) {
    const Entry *a = first;
    const Entry *b = second;
    return (int)b->is_sought - (int)a->is_sought;
}

static void enter_folder(FileBrowser *browser, const char *folder) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) names = file_list_folder(folder, &error);
    settings_set_text(&browser->problem, error != NULL ? error->message : NULL);
    if (names == NULL) {
        return;
    }
    settings_set_text(&browser->folder, folder);
    g_autofree char *shown = g_filename_display_name(browser->folder);
    g_string_assign(browser->typed, shown);
    g_array_set_size(browser->entries, 0);
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(browser->folder, names->pdata[i], NULL);
        Entry entry = {.is_sought = browser->sought->accepts(path)};
        if (entry.is_sought || g_file_test(path, G_FILE_TEST_IS_DIR)) {
            entry.name = g_strdup(names->pdata[i]);
            g_array_append_val(browser->entries, entry);
        }
    }
    g_array_sort(browser->entries, sought_first);
}

FileBrowser *file_browser_new(App *app, const FileSought *sought) {
    FileBrowser *browser = g_new(FileBrowser, 1);
    *browser = (FileBrowser){.app = app,
                             .sought = sought,
                             .folder = g_strdup(G_DIR_SEPARATOR_S),
                             .entries = g_array_new(false, false, sizeof(Entry)),
                             .typed = g_string_new(NULL)};
    g_array_set_clear_func(browser->entries, clear_entry);
    g_autofree char *current = g_get_current_dir();
    const char *last = app->settings->colony_folder;
    enter_folder(browser, g_file_test(last, G_FILE_TEST_IS_DIR) ? last : current);
    return browser;
}

FileBrowser *file_browser_new_for_saving(App *app, const FileSought *sought, const char *name) {
    FileBrowser *browser = file_browser_new(app, sought);
    browser->name = g_string_new(name);
    browser->extension = g_strdup(strrchr(name, '.'));
    return browser;
}

void file_browser_free(FileBrowser *browser) {
    g_free(browser->folder);
    g_array_unref(browser->entries);
    g_string_free(browser->typed, true);
    g_free(browser->problem);
    if (browser->name != NULL) {
        g_string_free(browser->name, true);
    }
    g_free(browser->extension);
    g_free(browser->replaced);
    g_free(browser);
}

// `place` may be relative to the folder on show, or begin with ~. The result lasts for the pass.
static const char *path_of(const FileBrowser *browser, const char *place) {
    const bool is_in_home = g_str_equal(place, "~") || g_str_has_prefix(place, "~/");
    g_autofree char *expanded = is_in_home ? g_strconcat(g_get_home_dir(), place + 1, NULL) : g_strdup(place);
    g_autofree char *path = g_canonicalize_filename(expanded, browser->folder);
    return ui_format(browser->app->ui, "%s", path);
}

static const char *choose(const FileBrowser *browser, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_utf8_validate(folder, -1, NULL) && g_utf8_strlen(folder, -1) <= MAX_ADDRESS_CHARACTERS) {
        settings_set_text(&browser->app->settings->colony_folder, folder);
        browser->app->settings_changed = true;
    }
    return path;
}

static const char *go_to(FileBrowser *browser, const char *place) {
    const char *path = path_of(browser, place);
    if (browser->sought->accepts(path)) {
        return choose(browser, path);
    }
    enter_folder(browser, path);
    return NULL;
}

static const char *build_entries(const FileBrowser *browser) {
    Ui *ui = browser->app->ui;
    const char *place = NULL;
    for (unsigned i = 0; i < MIN(browser->entries->len, MOST_LISTED); i++) {
        const Entry *entry = &g_array_index(browser->entries, Entry, i);
        const UiOption option = {.text = entry->name,
                                 .icon = entry->is_sought ? browser->sought->icon : ICON_FOLDER,
                                 .icon_colour = entry->is_sought ? COLOUR_ORE : COLOUR_FAINT};
        place = ui_option(ui, &option, false) ? ui_format(ui, "./%s", entry->name) : place;
    }
    if (browser->entries->len > MOST_LISTED) {
        UI_LABEL(ui, _("There are more. Type the path of the one you want."), .font = FONT_LABEL,
                 .colour = COLOUR_FAINT, .wraps = true);
    } else if (browser->entries->len == 0 && browser->name == NULL) {
        page_empty_note(ui, ICON_FOLDER, _(browser->sought->empty_text), _(browser->sought->empty_advice));
    }
    return place;
}

const char *file_browser_build(FileBrowser *browser) {
    Ui *ui = browser->app->ui;
    const char *place = browser->name == NULL ? browser->app->dropped_path : NULL;
    UI_ROW (ui, .gap = 6) {
        place = UI_BUTTON(ui, .name = "up", .icon = ICON_UP, .tooltip = _("The folder above")) ? ".." : place;
        place = UI_FIELD(ui, browser->typed, .name = "path", .hint = "Enter", .grow = 1,
                         .invalid = browser->problem != NULL, .keeps_focus = true)
                        .submitted
                    ? browser->typed->str
                    : place;
    }
    if (browser->problem != NULL) {
        UI_LABEL(ui, browser->problem, .name = "problem", .font = FONT_LABEL, .colour = COLOUR_ERROR, .wraps = true);
    }
    PAGE_LIST (ui, .name = "files", .grow = 1) {
        const char *clicked = build_entries(browser);
        place = clicked != NULL ? clicked : place;
    }
    return place != NULL ? go_to(browser, place) : NULL;
}

static const char *build_name(FileBrowser *browser) {
    Ui *ui = browser->app->ui;
    const bool is_submitted =
        UI_FIELD(ui, browser->name, .name = "file-name", .height = TALL_CONTROL_HEIGHT, .grow = 1).submitted;
    const char *path = path_of(browser, browser->name->str);
    const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    const bool is_clicked = UI_BUTTON(ui, .name = "save", .text = _("Save"), .look = LOOK_PRIMARY, .min_width = 110,
                                      .height = TALL_CONTROL_HEIGHT, .disabled = is_folder);
    if (!(is_submitted || is_clicked) || is_folder) {
        return NULL;
    }
    const bool is_whole = browser->extension == NULL || file_has_extension(path, browser->extension);
    return choose(browser, is_whole ? path : ui_format(ui, "%s%s", path, browser->extension));
}

// Gives the path once the player agrees.
static const char *confirm_replacing(FileBrowser *browser) {
    Ui *ui = browser->app->ui;
    const char *path = ui_format(ui, "%s", browser->replaced);
    g_autofree char *name = g_filename_display_basename(path);
    const Answer answer = page_confirm_replacing(ui, name);
    if (answer != ANSWER_NONE) {
        g_clear_pointer(&browser->replaced, g_free);
    }
    return answer == ANSWER_YES ? path : NULL;
}

const char *file_browser_build_dialog(FileBrowser **open_browser, const char *title) {
    FileBrowser *browser = *open_browser;
    Ui *ui = browser->app->ui;
    const char *path = NULL;
    bool is_cancelled = false;
    UI_DIALOG (ui, "browser", title, 600) {
        UI_COLUMN (ui, .height = 380, .gap = 8) {
            path = file_browser_build(browser);
        }
        UI_ROW (ui, .gap = 8, .justify = ALIGN_END) {
            const char *named = browser->name != NULL ? build_name(browser) : NULL;
            path = named != NULL ? named : path;
            is_cancelled = page_cancel_button(ui);
        }
    }
    if (browser->name != NULL && path != NULL && g_file_test(path, G_FILE_TEST_EXISTS)) {
        settings_set_text(&browser->replaced, path);
    }
    if (browser->replaced != NULL) {
        path = confirm_replacing(browser);
    }
    if (path != NULL || is_cancelled) {
        g_clear_pointer(open_browser, file_browser_free);
    }
    return path;
}
