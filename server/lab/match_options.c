#include "server/lab/match_options.h"

#include "common/base/ini.h"
#include "maps/map_file.h"

enum { LONGEST_TIME_LIMIT_S = 7 * 24 * 60 * 60 };

void match_options_clear(MatchOptions *options) {
    g_free(options->size);
    g_strfreev(options->settings);
    g_free(options->map);
}

bool match_options_read_teams(const char *text, MatchSetup *setup, GError **error) {
    g_auto(GStrv) teams = g_strsplit(text, ",", -1);
    if (g_strv_length(teams) != setup->slot_count)
        return error_set(error, "teams needs one number for each of the %zu entrants", setup->slot_count);
    bool opposed = false;
    for (size_t i = 0; i < setup->slot_count; i++) {
        uint64_t team = 0;
        if (!cli_number("a team", g_strstrip(teams[i]), 1, MAX_COLONIES, &team, error))
            return false;
        setup->slots[i].team = (uint32_t)team - 1;
        opposed |= setup->slots[i].team != setup->slots[0].team;
    }
    return opposed || error_set(error, "a match needs two teams or more");
}

static void read_teams(IniFile *ini, const IniEntry *entry, MatchSetup *setup) {
    g_autoptr(GError) error = NULL;
    if (!match_options_read_teams(entry->value, setup, &error))
        ini_file_fail(ini, entry, "%s", error->message);
}

bool match_options_read(MatchOptions *options, size_t slot_count, MatchSetup *setup, GError **error) {
    static const char *const DIFFICULTIES[] = {
        [DIFFICULTY_EASY] = "easy", [DIFFICULTY_NORMAL] = "normal", [DIFFICULTY_HARD] = "hard"};
    if (slot_count > MAX_COLONIES)
        return error_set(error, "a match has %d colonies at most", MAX_COLONIES);
    // Each --option is a line of an INI file, so it is read as strictly as one.
    g_autofree char *text = options->settings ? g_strjoinv("\n", options->settings) : g_strdup("");
    g_autoptr(IniFile) ini = ini_file_parse("--option", text);
    const int64_t most_units = MAX_MATCH_UNITS / (int64_t)slot_count;
    setup->unit_limit =
        (int32_t)ini_file_decimal(ini, ini_file_find(ini, "", "units"), 1, 1, most_units, DEFAULT_COLONY_UNITS);
    setup->time_limit_s =
        (uint32_t)ini_file_decimal(ini, ini_file_find(ini, "", "time_limit"), 1, 1, LONGEST_TIME_LIMIT_S, 0);
    setup->renewable_ore = ini_file_bool(ini, ini_file_find(ini, "", "renewable"), false);
    setup->supply_lines = ini_file_bool(ini, ini_file_find(ini, "", "supply"), false);
    const Difficulty difficulty = ini_file_choice(ini, ini_file_find(ini, "", "difficulty"), DIFFICULTIES,
                                                  G_N_ELEMENTS(DIFFICULTIES), DIFFICULTY_HARD);
    setup->slot_count = slot_count;
    for (uint32_t i = 0; i < slot_count; i++)
        setup->slots[i] = (MatchSlot){.team = i, .colour = i, .difficulty = difficulty};
    const IniEntry *teams = ini_file_find(ini, "", "teams");
    if (teams)
        read_teams(ini, teams, setup);
    setup->islands = ini_file_bool(ini, ini_file_find(ini, "", "islands"), false);
    setup->wraps = ini_file_bool(ini, ini_file_find(ini, "", "wrap"), false);
    const IniEntry *map = ini_file_find(ini, "", "map");
    options->map = map ? g_strdup(map->value) : NULL;
    SectorSpec sector = {.width = DEFAULT_SECTOR_SIDE_M, .height = DEFAULT_SECTOR_SIDE_M};
    if (map && setup->islands)
        ini_file_fail(ini, map, "a map has its own land, so it does not go with islands");
    g_autoptr(GError) mistake = NULL;
    // A command line has no lines or columns, so the place is left out.
    if (!ini_file_finish(ini, &mistake))
        return error_set(error, "--option:%s", strchr(mistake->message, ' '));
    if (options->size && !sector_spec_read_size(&sector, options->size, error))
        return false;
    setup->width_m = sector.width;
    setup->height_m = sector.height;
    return true;
}

Match *match_options_start(const MatchOptions *options, const MatchSetup *setup, GError **error) {
    if (!options->map)
        return match_new(setup, error);
    Terrain *terrain = map_file_load(options->map, error);
    if (terrain && setup->wraps && !terrain_join_edges(terrain, error))
        g_clear_pointer(&terrain, terrain_free);
    return terrain ? match_new_on(setup, terrain, error) : NULL;
}
