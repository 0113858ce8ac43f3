#include "missions/mission.h"

#include "maps/map_file.h"

Mission *mission_new(Stock *stock, Bundle *files) {
    Mission *mission = g_atomic_rc_box_new0(Mission);
    mission->files = bundle_ref(files);
    mission->stock = stock_ref(stock);
    mission->warnings = g_ptr_array_new_with_free_func(g_free);
    return mission;
}

Mission *mission_ref(Mission *mission) {
    return g_atomic_rc_box_acquire(mission);
}

static void clear_party(MissionParty *party) {
    g_free(party->name);
    g_clear_pointer(&party->colony, colony_unref);
    g_strfreev(party->builds);
    g_clear_pointer(&party->units, g_array_unref);
}

static void clear_mission(void *box) {
    Mission *mission = box;
    clear_party(&mission->entrants);
    for (size_t i = 0; i < mission->party_count; i++)
        clear_party(&mission->parties[i]);
    g_clear_pointer(&mission->phrases, g_array_unref);
    g_clear_pointer(&mission->own, colony_unref);
    g_ptr_array_unref(mission->warnings);
    stock_unref(mission->stock);
    bundle_unref(mission->files);
}

void mission_unref(Mission *mission) {
    g_atomic_rc_box_release_full(mission, clear_mission);
}

const char *mission_title(const Mission *mission, const char *language) {
    const char *title = phrases_find(mission->phrases, language, PHRASE_TITLE);
    return title ? title : "Mission";
}

int32_t mission_find_party(const Mission *mission, const char *name) {
    for (size_t i = 0; i < mission->party_count; i++) {
        if (g_ascii_strcasecmp(mission->parties[i].name, name) == 0)
            return (int32_t)i;
    }
    return -1;
}

Terrain *mission_terrain(const Mission *mission, SectorSpec room, GError **error) {
    if (mission->map) {
        g_autofree char *place = bundle_describe_path(mission->files, mission->map->path);
        return map_file_parse(place, mission->map->text, -1, error);
    }
    SectorSpec spec = room;
    if (mission->has_sector)
        spec = (SectorSpec){.number = mission->sector, .width = room.width, .height = room.height};
    if (mission->width_m > 0) {
        spec.width = mission->width_m;
        spec.height = mission->height_m;
    }
    spec.start_count = mission->start_count;
    return terrain_generate(spec, error);
}
