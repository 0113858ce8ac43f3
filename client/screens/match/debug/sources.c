// The code that is running, the player's files, and the way from those to this.
#include "client/screens/match/debug/state.h"
#include "client/screens/workshop/store/colonies.h"
#include "client/screens/workshop/visit.h"
#include "client/ui/translate.h"
#include "common/base/file.h"
#include "common/colony/colony.h"
#include "common/colony/packing.h"

#define STOCK_PREFIX "stock/"

// For a player who brought no code.
#define FIRST_FILE "modules.mir"
static const char FIRST_TEXT[] = "// Apply this, then choose it as a unit's module.\n"
                                 "\n"
                                 "module Wanderer : Unit {\n"
                                 "    on Idle() { start Wander() }\n"
                                 "\n"
                                 "    algorithm Wander() {\n"
                                 "        while true {\n"
                                 "            let goal = position + Vec(random() - 0.5, random() - 0.5) * 40\n"
                                 "            drawLine(position, goal, Ink.yellow, 5)\n"
                                 "            await moveTo(goal)\n"
                                 "            await sleep(1)\n"
                                 "        }\n"
                                 "    }\n"
                                 "}\n";

static bool is_source(const BundleFile *file) {
    return file_has_extension(file->path, ".mir");
}

// A file that is missing holds nothing.
static const char *text_in(const Bundle *bundle, const char *path) {
    const BundleFile *file = bundle_find(bundle, path);
    return file ? file->text : "";
}

// Whether `other` has the text of each of the bundle's sources.
static bool holds_sources_of(const Bundle *other, const Bundle *bundle) {
    for (guint i = 0; i < bundle->files->len; i++) {
        const BundleFile *file = bundle_file(bundle, i);
        if (is_source(file) && !g_str_equal(file->text, text_in(other, file->path)))
            return false;
    }
    return true;
}

// ---- Where the colony lives

// Among the folders that this session has uploaded, and then in the player's library. NULL for a stock colony, a
// .colony file, or none.
static char *find_folder(const DebugMode *mode, const Bundle *running) {
    if (!bundle_find(running, COLONY_MANIFEST))
        return NULL;
    g_autoptr(ColonyEntry) wanted = colony_entry_of(running);
    char *found = NULL;
    for (const char *const *path = session_uploaded_colonies(mode->session); *path; path++) {
        g_autofree char *folder = file_has_extension(*path, ".ini") ? g_path_get_dirname(*path) : g_strdup(*path);
        g_autoptr(ColonyEntry) entry = colony_entry_read(folder);
        if (entry && g_str_equal(entry->name, wanted->name))
            settings_set_text(&found, folder);
    }
    if (found)
        return found;
    g_autofree char *library = app_colonies_folder(mode->hud->app);
    g_autoptr(GPtrArray) colonies = colonies_list(library);
    const ColonyEntry *entry = colonies_find(colonies, wanted->name);
    return entry ? g_strdup(entry->folder) : NULL;
}

static Bundle *files_to_begin_with(const Bundle *running) {
    Bundle *files = bundle_new("");
    bool has_source = false;
    for (guint i = 0; i < running->files->len; i++) {
        const BundleFile *file = bundle_file(running, i);
        has_source |= is_source(file);
        bundle_add(files, file->path, file->text, strlen(file->text), NULL);
    }
    if (!bundle_find(files, COLONY_MANIFEST)) {
        g_autofree char *manifest = g_strdup_printf("[colony]\nname = %s\n", _("My colony"));
        bundle_add(files, COLONY_MANIFEST, manifest, strlen(manifest), NULL);
    }
    if (!has_source)
        bundle_add(files, FIRST_FILE, FIRST_TEXT, strlen(FIRST_TEXT), NULL);
    return files;
}

// Takes the files.
static void pin(Sources *sources, Bundle *files) {
    g_clear_pointer(&sources->pinned, bundle_unref);
    sources->pinned = files ? files : bundle_new("");
    editor_pin_lines(sources->editor);
}

static void open_editor(DebugMode *mode) {
    Sources *sources = &mode->sources;
    g_autofree char *drafts = app_drafts_folder(mode->hud->app);
    g_autoptr(Bundle) files = sources->folder ? NULL : files_to_begin_with(sources->running);
    g_clear_pointer(&sources->editor, editor_free);
    sources->editor = editor_new(
        &(EditorSetup){.stock = sources->stock, .folder = sources->folder, .files = files, .drafts_folder = drafts});
    pin(sources, editor_files(sources->editor, NULL));
    const Bundle *own = sources->pinned;
    for (guint i = 0; i < own->files->len && !editor_current_file(sources->editor).path; i++)
        if (is_source(bundle_file(own, i)))
            editor_open(sources->editor, (CodeFile){bundle_file(own, i)->path, false}, 0, 0);
}

void sources_compare(Sources *sources) {
    g_autoptr(Bundle) files = editor_files(sources->editor, NULL);
    sources->has_changes =
        !files || !holds_sources_of(files, sources->running) || !holds_sources_of(sources->running, files);
    if (!sources->has_changes && !holds_sources_of(sources->pinned, sources->running))
        pin(sources, bundle_ref(files));
    sources->is_out_of_step = !holds_sources_of(sources->pinned, sources->running);
    sources->prefers_editor &= sources->is_out_of_step;
}

void sources_follow(DebugMode *mode) {
    Sources *sources = &mode->sources;
    const DebugSources told = session_debug_sources(mode->session);
    if (told.own == sources->running)
        return;
    g_clear_pointer(&sources->running, bundle_unref);
    sources->running = bundle_ref(told.own);
    if (!sources->stock)
        sources->stock = stock_from_files(told.stock, NULL);
    if (sources->stock && (!sources->editor || sources->colony != mode->report->colony)) {
        sources->colony = mode->report->colony;
        g_free(sources->folder);
        sources->folder = find_folder(mode, told.own);
        open_editor(mode);
        g_clear_pointer(&mode->known_place, g_free);
    }
    if (sources->editor)
        sources_compare(sources);
}

void sources_clear(Sources *sources) {
    g_clear_pointer(&sources->editor, editor_free);
    g_clear_pointer(&sources->running, bundle_unref);
    g_clear_pointer(&sources->pinned, bundle_unref);
    g_clear_pointer(&sources->stock, stock_unref);
    code_view_free(sources->viewer);
    g_free(sources->viewed_file);
    g_free(sources->folder);
}

// ---- Applying

// A colony with no folder gets one, so that the work is not lost with the match.
static bool keep_files(DebugMode *mode, const Bundle *files, GError **error) {
    Sources *sources = &mode->sources;
    if (sources->folder)
        return editor_save_all(sources->editor, error);
    g_autofree char *library = app_colonies_folder(mode->hud->app);
    g_autoptr(GPtrArray) colonies = colonies_list(library);
    g_autoptr(ColonyEntry) entry = colony_entry_of(files);
    g_autofree char *name = colonies_unique_name(colonies, entry->name);
    sources->folder = colonies_add(library, files, name, error);
    if (!sources->folder)
        return false;
    const CodeFile front = editor_current_file(sources->editor);
    g_autofree char *path = g_strdup(front.path);
    open_editor(mode);
    if (path)
        editor_open(sources->editor, (CodeFile){path, front.is_stock}, 0, 0);
    g_autofree char *text = g_strdup_printf(_("Kept in the Workshop as the colony %s"), name);
    alerts_add(&mode->hud->alerts, ALERT_GOOD, text, NULL, view_tick(mode->hud->view), NULL);
    return true;
}

static void move_breakpoints(DebugMode *mode) {
    const Sources *sources = &mode->sources;
    for (guint i = mode->breakpoints->len; !sources->is_out_of_step && i-- > 0;) {
        BreakLine *breakpoint = &g_array_index(mode->breakpoints, BreakLine, i);
        const int line =
            editor_line_now(sources->editor, sources_file(sources, breakpoint->file), (int)breakpoint->line);
        breakpoint->line = line > 0 ? (uint32_t)line : breakpoint->line;
    }
}

// Adds each source of `listed` whose text in `files` is not the one that is running.
static void add_changes(GArray *changes, const Bundle *listed, const Bundle *files, const Bundle *running) {
    for (guint i = 0; i < listed->files->len; i++) {
        const BundleFile *file = bundle_file(listed, i);
        const char *text = text_in(files, file->path);
        const M44__SourceFile change = {MESSAGE_OF(source_file), .path = field_of_text(file->path),
                                        .text = field_of_text(text)};
        if (is_source(file) && (listed == files || !bundle_find(files, file->path)) &&
            !g_str_equal(text, text_in(running, file->path)))
            g_array_append_val(changes, change);
    }
}

static void send_changes(DebugMode *mode, const Bundle *files) {
    const Bundle *running = mode->sources.running;
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(M44__SourceFile));
    add_changes(changes, files, files, running);
    add_changes(changes, running, files, running);
    g_autofree M44__SourceFile **pointers = g_new(M44__SourceFile *, changes->len);
    for (guint i = 0; i < changes->len; i++)
        pointers[i] = &g_array_index(changes, M44__SourceFile, i);
    M44__CodeChange change = {MESSAGE_OF(code_change), .n_files = changes->len, .files = pointers};
    mode->sources.change_number = DEBUG_ASK(mode, CHANGE, .change = &change);
}

// Compiled here first, since the lines are counted anew only for code that the match will take.
void sources_apply(DebugMode *mode) {
    Sources *sources = &mode->sources;
    g_autoptr(GError) fault = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) files = editor_files(sources->editor, &fault);
    g_autoptr(Colony) colony = files ? colony_compile(sources->stock, files, &fault) : NULL;
    sources->prefers_editor = true;
    if (colony)
        move_breakpoints(mode);
    if (files && !keep_files(mode, files, &error))
        control_refuse(&mode->hud->control, error->message);
    if (!colony) {
        g_autofree char *text = g_strdup_printf("%s %.*s", _("The old code goes on running."),
                                                (int)strcspn(fault->message, "\n"), fault->message);
        control_refuse(&mode->hud->control, text);
        return;
    }
    send_changes(mode, files);
    debug_send_breakpoints(mode);
    pin(sources, g_steal_pointer(&files));
}

// ---- Finding things

CodeFile sources_file(const Sources *sources, const char *name) {
    if (g_str_has_prefix(name, STOCK_PREFIX) && !bundle_find(sources->running, name))
        return (CodeFile){name + strlen(STOCK_PREFIX), true};
    return (CodeFile){name, false};
}

const char *sources_text(const Sources *sources, const char *name) {
    const CodeFile file = sources_file(sources, name);
    return text_in(file.is_stock ? sources->stock->files : sources->running, file.path);
}

const char *text_line_start(const char *text, uint32_t line) {
    for (uint32_t i = 1; i < line && *text; i++) {
        text += strcspn(text, "\n");
        text += *text != '\0';
    }
    return text;
}

void sources_reveal(DebugMode *mode, const char *file, uint32_t line) {
    Sources *sources = &mode->sources;
    if (*sources_text(sources, file) == '\0')
        return;
    settings_set_text(&sources->viewed_file, file);
    code_view_set_text(sources->viewer, sources_text(sources, file));
    code_view_reveal(sources->viewer, (int)line);
    const CodeFile shown = sources_file(sources, file);
    if (!sources->is_out_of_step)
        editor_open(sources->editor, shown, editor_line_now(sources->editor, shown, (int)line), 0);
}
