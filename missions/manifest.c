#include "missions/manifest.h"

#include "common/base/format.h"
#include "common/base/ini.h"
#include "common/base/text.h"
#include "common/room/room_state.h"
#include "maps/map_file.h"

#include <string.h>

#define ENTRANTS "player"
#define PARTY_PREFIX "party "

enum { MOST_METAL_T = 1000000000, MOST_WARNINGS = 100 };

typedef struct {
    Mission *mission;
    const char *place;
    IniFile *ini;
    const GArray *headings;
    GError *failure; // in another file than the manifest
} Reader;

G_GNUC_PRINTF(3, 4) static void warn(const Reader *reader, const IniEntry *entry, const char *format, ...) {
    if (reader->mission->warnings->len == MOST_WARNINGS)
        return;
    g_autofree char *message = NULL;
    FORMAT_ARGUMENTS(message, format);
    g_autofree char *text =
        g_strdup_printf("%s:%d:%d: warning: %s", reader->place, entry->line, entry->column, message);
    g_ptr_array_add(reader->mission->warnings, text_printable(text, false));
}

static int32_t read_whole(IniFile *ini, const char *section, const char *key, int32_t least, int32_t most,
                          int32_t fallback) {
    return (int32_t)ini_file_decimal(ini, ini_file_find(ini, section, key), 1, least, most, fallback);
}

static bool read_flag(IniFile *ini, const char *section, const char *key) {
    return ini_file_bool(ini, ini_file_find(ini, section, key), false);
}

// ---- [mission]

static void read_referee(Reader *reader) {
    const IniEntry *entry = ini_file_require(reader->ini, "mission", "referee");
    if (!entry)
        return;
    const ScriptProgram *program = reader->mission->own->program;
    g_autofree char *problem = colony_describe_wrong_module(program, entry->value, SCRIPT_ROOT_SCENARIO);
    if (problem) {
        ini_file_fail(reader->ini, entry, "%s", problem);
        return;
    }
    const ScriptClass *module = script_find_module(program, entry->value);
    const ScriptFunction *main_algorithm = script_find_algorithm(module, SCRIPT_MAIN);
    if (!main_algorithm || main_algorithm->parameters.count > 0 || (module->init && module->init->parameters.count > 0))
        ini_file_fail(reader->ini, entry, "a referee needs `algorithm Main()`, and no parameters there or in its init");
    reader->mission->referee = module;
}

static void read_map(Reader *reader, const IniEntry *entry) {
    Mission *mission = reader->mission;
    mission->map = mission_typed_file(mission->files, entry->value);
    if (!mission->map) {
        ini_file_fail(reader->ini, entry, "the mission's folder has no map of that name");
        return;
    }
    g_autoptr(Terrain) terrain = mission_terrain(mission, (SectorSpec){0}, &reader->failure);
    if (!terrain)
        return;
    mission->width_m = terrain_width(terrain);
    mission->height_m = terrain_height(terrain);
    mission->start_count = (int32_t)terrain_start_count(terrain);
    if (MIN(mission->width_m, mission->height_m) < MIN_SECTOR_SIDE_M)
        ini_file_fail(reader->ini, entry, "a mission's map has sides of %d m or more", MIN_SECTOR_SIDE_M);
}

static void read_ground(Reader *reader) {
    Mission *mission = reader->mission;
    const IniEntry *sector = ini_file_find(reader->ini, "mission", "sector");
    mission->has_sector = sector != NULL;
    if (sector && !g_ascii_string_to_unsigned(sector->value, 10, 0, UINT64_MAX, &mission->sector, NULL))
        ini_file_fail(reader->ini, sector, "a sector is a whole number, such as 44");
    const IniEntry *size = ini_file_find(reader->ini, "mission", "size");
    const IniEntry *map = ini_file_find(reader->ini, "mission", "map");
    SectorSpec spec = {0};
    g_autoptr(GError) error = NULL;
    if (size && map)
        ini_file_fail(reader->ini, size, "a map has its own size; remove this line");
    else if (size && !sector_spec_read_size(&spec, size->value, &error))
        ini_file_fail(reader->ini, size, "%s", error->message);
    mission->width_m = spec.width;
    mission->height_m = spec.height;
    if (map)
        read_map(reader, map);
}

// ---- The entrants and the parties

// The entrants can count on the stock's designs only.
static const char *find_design(Reader *reader, const MissionParty *party, const IniEntry *entry, const char *name) {
    const Stock *stock = reader->mission->stock;
    const bool is_entrant = party == &reader->mission->entrants;
    const GPtrArray *designs = is_entrant ? stock->designs : party->colony->designs;
    if (!ini_file_ok(reader->ini))
        return "";
    for (guint i = 0; i <= designs->len; i++) {
        const Design *design = i < designs->len ? g_ptr_array_index(designs, i) : stock->base;
        if (g_ascii_strcasecmp(design->name, name) == 0)
            return design->name;
    }
    Suggestion suggestion = {.word = name};
    suggestion_offer(&suggestion, stock->base->name);
    for (guint i = 0; i < designs->len; i++)
        suggestion_offer(&suggestion, ((const Design *)g_ptr_array_index(designs, i))->name);
    if (suggestion.best)
        ini_file_fail(reader->ini, entry, "there is no design '%s'; did you mean '%s'?", name, suggestion.best);
    else
        ini_file_fail(reader->ini, entry, "there is no design '%s'; put its .design file in %s", name,
                      is_entrant ? "the mission's stock/" : "the party's colony");
    return "";
}

static void read_builds(Reader *reader, MissionParty *party, const IniEntry *entry) {
    g_auto(GStrv) names = g_strsplit(g_ascii_strcasecmp(entry->value, "none") == 0 ? "" : entry->value, ",", -1);
    party->builds = g_new0(char *, g_strv_length(names) + 1);
    for (size_t i = 0; names[i]; i++)
        party->builds[i] = g_strdup(find_design(reader, party, entry, g_strstrip(names[i])));
}

static bool read_place(const Mission *mission, const char *text, MissionUnits *units) {
    g_auto(GStrv) words = g_strsplit_set(text, " \t,", -1);
    int64_t values[] = {0, 0, 1};
    const int64_t most[] = {(mission->width_m > 0 ? mission->width_m : MAX_SECTOR_SIDE_M) - 1,
                            (mission->height_m > 0 ? mission->height_m : MAX_SECTOR_SIDE_M) - 1, mission->unit_limit};
    size_t count = 0;
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        if (count == G_N_ELEMENTS(values) || !g_ascii_string_to_signed(*word, 10, 0, most[count], &values[count], NULL))
            return false;
        count++;
    }
    units->position = cell_centre((Cell){(int32_t)values[0], (int32_t)values[1]});
    units->count = (int32_t)values[2];
    return count >= 2;
}

// As in "40,5 52", which is three numbers here.
static bool may_have_decimal_comma(const char *text) {
    const char *comma = strchr(text, ',');
    return comma && g_ascii_isdigit(comma[1]) && strchr(text, ' ');
}

static void read_units(Reader *reader, MissionParty *party) {
    g_autofree char *section = g_strconcat("units ", party->name, NULL);
    party->units = g_array_new(FALSE, FALSE, sizeof(MissionUnits));
    for (const IniEntry *entry = NULL; (entry = ini_file_next(reader->ini, section, entry));) {
        if (party->units->len == MAX_MATCH_UNITS)
            ini_file_fail(reader->ini, entry, "this passes the limit of %d units in a match", MAX_MATCH_UNITS);
        MissionUnits units = {.design = find_design(reader, party, entry, entry->key), .line = entry->line};
        if (!read_place(reader->mission, entry->value, &units))
            ini_file_fail(reader->ini, entry,
                          "write x and y in whole metres, inside the sector, and then how many, up to the limit of "
                          "units: 40 52 3");
        if (may_have_decimal_comma(entry->value))
            warn(reader, entry, "this is read as x %d, y %d and %d of them; a place has no decimal comma",
                 cell_of(units.position).x, cell_of(units.position).y, units.count);
        g_array_append_val(party->units, units);
    }
}

// `party` comes with its name, colony, and default team and start. `width` is how many starts it takes.
static void read_beginning(Reader *reader, MissionParty *party, const char *section, int32_t width) {
    IniFile *ini = reader->ini;
    Mission *mission = reader->mission;
    const IniEntry *team = ini_file_find(ini, section, "team");
    if (team && party == &mission->entrants && g_ascii_strcasecmp(team->value, "any") == 0)
        party->team = -1;
    else
        party->team = (int32_t)ini_file_decimal(ini, team, 1, 1, MAX_COLONIES, party->team + 1) - 1;
    party->start = read_whole(ini, section, "start", 1, MAX_COLONIES + 1 - MAX(width, 1), party->start + 1) - 1;
    const IniEntry *base = ini_file_find(ini, section, "base");
    party->has_base = ini_file_bool(ini, base, false);
    if (!mission->map)
        mission->start_count = CLAMP(party->start + width, mission->start_count, MAX_COLONIES);
    if (party->has_base && party->start + width > mission->start_count)
        ini_file_fail(ini, base, "a base needs a start, and the map has no start %d", party->start + width);
    party->metal_g = ini_file_decimal(ini, ini_file_find(ini, section, "metal"), TONNE, 0, MOST_METAL_T * TONNE, -1);
    const IniEntry *builds = ini_file_find(ini, section, "builds");
    if (builds)
        read_builds(reader, party, builds);
    read_units(reader, party);
}

// The mission's folder of just that name, or else the stock colony, or else its folder in any spelling. NULL for none.
static Bundle *find_colony(const Mission *mission, const char *name, GError **error) {
    g_autofree char *folder = g_strconcat(COLONIES_FOLDER "/", name, NULL);
    g_autoptr(Bundle) files = mission_subfolder(mission->files, folder);
    if (files->files->len > 0)
        return g_steal_pointer(&files);
    g_autofree char *meant = stock_has_colony(name) ? NULL : mission_typed_colony(mission->files, name);
    if (meant)
        return mission_subfolder(mission->files, meant);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return stock_has_colony(lower) ? colony_read(lower, error) : NULL;
}

static Colony *compile_party_colony(Reader *reader, const IniEntry *entry) {
    Mission *mission = reader->mission;
    if (!entry || g_ascii_strcasecmp(entry->value, "own") == 0 || reader->failure)
        return colony_ref(mission->own);
    g_autoptr(Bundle) files = find_colony(mission, entry->value, &reader->failure);
    if (!files)
        ini_file_fail(reader->ini, entry, "write 'own', a stock colony's name, or that of a folder in colonies/");
    Colony *colony = files ? colony_compile(mission->stock, files, &reader->failure) : NULL;
    return colony ? colony : colony_ref(mission->own);
}

static void read_entrants(Reader *reader) {
    Mission *mission = reader->mission;
    bool is_played = false;
    for (guint i = 0; i < reader->headings->len; i++) {
        const char *section = g_array_index(reader->headings, IniEntry, i).section;
        is_played |= g_str_equal(section, ENTRANTS) || g_str_equal(section, "units " ENTRANTS);
    }
    const int32_t least = read_whole(reader->ini, ENTRANTS, "least", 0, MAX_COLONIES, is_played);
    const int32_t most = read_whole(reader->ini, ENTRANTS, "most", least, MAX_COLONIES, MAX(least, is_played));
    mission->least_entrants = (uint32_t)least;
    mission->most_entrants = (uint32_t)most;
    mission->hands_off = read_flag(reader->ini, ENTRANTS, "hands_off");
    mission->drives = read_flag(reader->ini, ENTRANTS, "drives");
    mission->entrants.name = g_strdup(ENTRANTS);
    const IniEntry *colony = ini_file_find(reader->ini, ENTRANTS, "colony");
    mission->entrants.colony = colony ? compile_party_colony(reader, colony) : NULL;
    read_beginning(reader, &mission->entrants, ENTRANTS, most);
}

// False if there is no room for it.
static bool read_party(Reader *reader, const IniEntry *first) {
    static const char *const DIFFICULTIES[] = {"easy", "normal", "hard"};
    Mission *mission = reader->mission;
    IniFile *ini = reader->ini;
    const char *name = first->section + strlen(PARTY_PREFIX);
    if (mission_find_party(mission, name) >= 0)
        return true;
    if (mission->most_entrants + mission->party_count == MAX_COLONIES) {
        ini_file_fail(ini, first, "a match has at most %d colonies, the entrants included", MAX_COLONIES);
        // The keys of the parties that are left would otherwise be reported first, as unknown.
        for (const IniEntry *entry = NULL; (entry = ini_file_next(ini, NULL, entry));)
            continue;
        return false;
    }
    if (g_str_equal(name, ENTRANTS) || !text_check_line("a name", name, strlen(name), MAX_NAME_CHARACTERS, NULL))
        ini_file_fail(ini, first, "give this party another name, of at most %d characters", MAX_NAME_CHARACTERS);
    const int32_t start = (int32_t)(mission->most_entrants + mission->party_count);
    MissionParty *party = &mission->parties[mission->party_count++];
    *party = (MissionParty){.name = g_strdup(name), .team = 1, .start = start};
    party->colony = compile_party_colony(reader, ini_file_find(ini, first->section, "colony"));
    party->starts_main = read_flag(ini, first->section, "main");
    party->difficulty = ini_file_choice(ini, ini_file_find(ini, first->section, "difficulty"), DIFFICULTIES,
                                        G_N_ELEMENTS(DIFFICULTIES), ROOM_NORMAL);
    read_beginning(reader, party, first->section, 1);
    return true;
}

// With a key, it would be refused as unknown. Without, it may be a misspelt [player] or [party NAME].
static void warn_of_unknown_section(const Reader *reader, const IniEntry *heading) {
    const char *name = heading->section;
    if (!g_str_equal(name, "mission") && !g_str_equal(name, ENTRANTS) && !g_str_has_prefix(name, PARTY_PREFIX) &&
        !g_str_has_prefix(name, "units "))
        warn(reader, heading, "[%s] means nothing; those who take part are [" ENTRANTS "] and [party NAME]", name);
}

static void read_all(Reader *reader) {
    Mission *mission = reader->mission;
    IniFile *ini = reader->ini;
    read_referee(reader);
    mission->start_count = 2;
    read_ground(reader);
    mission->unit_limit = read_whole(ini, "mission", "unit_limit", 1, MAX_MATCH_UNITS, DEFAULT_COLONY_UNITS);
    mission->time_limit_s = (uint32_t)read_whole(ini, "mission", "time_limit", 0, MAX_TIME_LIMIT_S, 0);
    mission->renewable_ore = read_flag(ini, "mission", "renewable_ore");
    mission->supply_lines = read_flag(ini, "mission", "supply_lines");
    read_entrants(reader);
    for (guint i = 0; i < reader->headings->len; i++) {
        const IniEntry *heading = &g_array_index(reader->headings, IniEntry, i);
        warn_of_unknown_section(reader, heading);
        if (g_str_has_prefix(heading->section, PARTY_PREFIX) && !read_party(reader, heading))
            break;
    }
    const size_t most_colonies = mission->most_entrants + mission->party_count;
    if (mission->least_entrants + mission->party_count == 0)
        ini_file_fail(ini, NULL, "nobody takes part: add a [" ENTRANTS "] or a [party NAME]");
    else if (most_colonies * (size_t)mission->unit_limit > MAX_MATCH_UNITS)
        ini_file_fail(ini, ini_file_find(ini, "mission", "unit_limit"),
                      "%zu colonies of so many units would pass the limit of %d in a match", most_colonies,
                      MAX_MATCH_UNITS);
}

bool manifest_read(Mission *mission, GError **error) {
    const BundleFile *file = mission_file(mission->files, MISSION_MANIFEST);
    if (!file)
        return error_set(error, "the mission has no " MISSION_MANIFEST);
    g_autofree char *place = bundle_describe_path(mission->files, file->path);
    g_autoptr(IniFile) ini = ini_file_parse(place, file->text);
    if (!ini_file_check_version(ini, ini_file_find(ini, "mission", "version"), MISSION_VERSION, "this mission is",
                                error))
        return false;
    Reader reader = {.mission = mission, .place = place, .ini = ini, .headings = ini_file_headings(ini)};
    read_all(&reader);
    if (!reader.failure)
        return ini_file_finish(ini, error);
    g_propagate_error(error, reader.failure);
    return false;
}
