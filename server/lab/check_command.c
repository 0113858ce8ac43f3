#include "common/base/file.h"
#include "common/base/text.h"
#include "common/colony/garage.h"
#include "common/colony/packing.h"
#include "common/colony/workspace/draft.h"
#include "maps/map_file.h"
#include "missions/pack.h"
#include "missions/progress.h"
#include "protocol/replay/playback.h"
#include "protocol/replay/replay_file.h"
#include "server/lab/commands.h"
#include "server/match/match.h"

// Each check returns a few words on what it found, or NULL with an error.

// They make nothing unsound. Missions that share a file repeat those about it.
static void print_warnings(const GPtrArray *warnings) {
    g_autoptr(GHashTable) printed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < warnings->len; i++) {
        if (g_hash_table_add(printed, warnings->pdata[i]))
            fprintf(stderr, "%s\n", (const char *)warnings->pdata[i]);
    }
}

static Colony *compile_and_warn(Stock *stock, Bundle *files, GError **error) {
    Colony *colony = files ? colony_compile(stock, files, error) : NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    if (colony)
        colony_add_warnings(colony, warnings);
    print_warnings(warnings);
    return colony;
}

static bool is_source_saved_as_text(const char *path) {
    g_autofree char *stem = file_has_extension(path, ".txt") ? g_strndup(path, strlen(path) - strlen(".txt")) : NULL;
    return stem && packing_is_source(stem);
}

// Some editors add that ending, and then hide it.
static void warn_of_text_endings(const char *folder) {
    static const PackingKind MISNAMED = {.manifest = COLONY_MANIFEST, .takes = is_source_saved_as_text};
    g_autoptr(Bundle) files = bundle_new(folder);
    packing_add_folder(&MISNAMED, files, "", NULL);
    for (guint i = 0; i < files->files->len; i++) {
        g_autofree char *place = bundle_describe_path(files, bundle_file(files, i)->path);
        fprintf(stderr, "%s: warning: this file is ignored; remove .txt from its name\n", place);
    }
}

static char *check_colony(Stock *stock, Bundle *files, GError **error) {
    if (files)
        warn_of_text_endings(files->origin);
    g_autoptr(Colony) colony = compile_and_warn(stock, files, error);
    if (!colony)
        return NULL;
    if (colony->machine)
        return g_strdup_printf("the machine '%s' is sound", colony->name);
    if (!colony->army_module)
        return g_strdup_printf("the colony '%s' is sound, but cannot play alone: " COLONY_MANIFEST " names no army",
                               colony->name);
    if (!script_find_algorithm(script_find_module(colony->program, colony->army_module), SCRIPT_MAIN))
        return g_strdup_printf("the colony '%s' is sound, but cannot play alone: %s has no algorithm Main",
                               colony->name, colony->army_module);
    return g_strdup_printf("the colony '%s' is sound, and can play alone", colony->name);
}

// A source needs the names in its colony's other files, so all of them are checked.
static char *check_source(Stock *stock, const char *path, GError **error) {
    g_autofree char *text = file_read_text(path, MAX_SOURCE_BYTES, error);
    if (!text)
        return NULL;
    g_autofree char *folder = packing_find_enclosing(path, COLONY_MANIFEST);
    if (folder) {
        g_autoptr(Bundle) files = packing_read_folder(folder, error);
        return check_colony(stock, files, error);
    }
    if (file_has_extension(path, ".design")) {
        g_autoptr(Design) design = design_parse(&stock->rules, path, text, strlen(text), error);
        return design ? g_strdup_printf("the design '%s' is sound", design->name) : NULL;
    }
    g_autoptr(Bundle) files = colony_files_of_source(path, text, error);
    g_autoptr(Colony) colony = compile_and_warn(stock, files, error);
    return colony ? g_strdup("it compiles") : NULL;
}

static char *check_machine(Stock *stock, const char *path, GError **error) {
    Machine machine;
    g_autoptr(Bundle) files =
        garage_read(&machine, stock->parts, path, error) ? garage_bundle(&machine, stock->parts) : NULL;
    return check_colony(stock, files, error);
}

static char *check_parts(const char *path, GError **error) {
    g_autofree char *text = file_read_text(path, MAX_SOURCE_BYTES, error);
    g_autofree Parts *parts = text ? parts_parse(path, text, error) : NULL;
    return parts ? g_strdup("the parts are sound") : NULL;
}

static char *check_rules(const char *path, GError **error) {
    g_autofree char *text = file_read_text(path, MAX_SOURCE_BYTES, error);
    Rules rules;
    return text && rules_parse(&rules, path, text, strlen(text), error) ? g_strdup("the rules are sound") : NULL;
}

static char *check_map(const char *path, GError **error) {
    g_autoptr(Terrain) terrain = map_file_load(path, error);
    return terrain ? g_strdup_printf("a map of %d x %d m, with %zu starts", terrain_width(terrain),
                                     terrain_height(terrain), terrain_start_count(terrain))
                   : NULL;
}

static char *check_draft(const char *path, GError **error) {
    g_autoptr(Draft) draft = draft_read(path, error);
    return draft ? g_strdup_printf("the editor's unsaved text of %s", draft->path) : NULL;
}

static char *check_save(const char *path, GError **error) {
    g_autoptr(Match) match = match_load_file(path, NULL, error);
    return match ? g_strdup_printf("a save of %zu colonies, at tick %d", match_setup(match)->slot_count,
                                   (int)match_now(match))
                 : NULL;
}

static char *check_replay(const char *path, GError **error) {
    g_autoptr(Playback) playback = playback_open(path, error);
    return playback ? g_strdup_printf("a replay of ticks %d to %d, %s", playback_first_tick(playback),
                                      playback_last_tick(playback),
                                      playback_result(playback) ? "with its result" : "which stops short of a result")
                    : NULL;
}

static char *check_missions(Stock *stock, const char *path, GPtrArray *warnings, GError **error) {
    if (mission_is_named_by(path)) {
        g_autoptr(Bundle) files = mission_read(path, error);
        return files && pack_check_mission(stock, files, warnings, error) ? g_strdup("the mission is sound") : NULL;
    }
    g_autoptr(Pack) pack = pack_read(path, error);
    if (!pack || !pack_check(pack, stock, warnings, error))
        return NULL;
    return g_strdup_printf("the pack '%s' is sound, and has %u mission%s", pack_title(pack, "en"), pack->missions->len,
                           pack->missions->len == 1 ? "" : "s");
}

// The mission or pack that the path is, or is a file of; or NULL.
static char *find_missions(const char *path) {
    if (mission_is_named_by(path) || pack_is_named_by(path))
        return g_strdup(path);
    g_autofree char *name = g_path_get_basename(path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
        !(MISSION_PACKING.takes(name) || file_has_extension(name, ".md") || g_file_test(path, G_FILE_TEST_IS_DIR)))
        return NULL;
    char *mission = packing_find_enclosing(path, MISSION_MANIFEST);
    return mission ? mission : packing_find_enclosing(path, PACK_MANIFEST);
}

static char *check_progress(const char *path, GError **error) {
    g_autoptr(Progress) progress = progress_read(path, error);
    return progress ? g_strdup("a player's progress in missions") : NULL;
}

static char *check(const char *path, GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    if (!stock)
        return NULL;
    g_autofree char *name = g_path_get_basename(path);
    const bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autofree char *missions = find_missions(path);
    if (missions) {
        g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
        char *finding = check_missions(stock, missions, warnings, error);
        print_warnings(warnings);
        return finding;
    }
    if (is_file && g_str_equal(name, PROGRESS_FILE))
        return check_progress(path, error);
    if (garage_names_machine(path) && !g_file_test(path, G_FILE_TEST_IS_DIR))
        return check_machine(stock, path, error);
    if (g_ascii_strcasecmp(name, "parts.ini") == 0)
        return check_parts(path, error);
    if (file_has_extension(path, ".mir") || file_has_extension(path, ".design"))
        return check_source(stock, path, error);
    if (!is_file || packing_is_archive(&COLONY_PACKING, path) || g_ascii_strcasecmp(name, COLONY_MANIFEST) == 0) {
        g_autoptr(Bundle) files = colony_read(path, error);
        return check_colony(stock, files, error);
    }
    if (file_has_extension(path, REPLAY_EXTENSION))
        return check_replay(path, error);
    if (file_has_extension(path, DRAFT_EXTENSION))
        return check_draft(path, error);
    if (file_has_extension(path, ".map"))
        return check_map(path, error);
    if (g_ascii_strcasecmp(name, "rules.ini") == 0)
        return check_rules(path, error);
    if (file_has_extension(path, ".ini") || file_has_extension(path, ".key")) {
        error_at(error, path, 0, 0,
                 "the lab does not read this kind of file; for server.ini, use mirror44-server --check");
        return NULL;
    }
    return check_save(path, error);
}

ExitStatus check_command(int argc, char **argv) {
    cli_parse(
        &(CommandLine){.name = "mirror44-lab check",
                       .operands = "PATH...",
                       .min_operands = 1,
                       .max_operands = INT_MAX,
                       .summary =
                           "Checks a colony (a stock name, a folder or a .colony file), a .mir, .design, .mech or .map "
                           "file, rules.ini,\n"
                           "a mission or a pack of them, a save or a replay. A source in a colony's folder is "
                           "checked with the rest of that colony."},
        &argc, &argv);
    ExitStatus status = EXIT_DONE;
    for (int i = 1; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *finding = check(argv[i], &error);
        g_autofree char *path = text_printable(argv[i], false);
        if (finding)
            printf("%s: %s\n", path, finding);
        else
            status = cli_fail(error);
    }
    return status;
}
