#include "missions/mission.h"

#include "maps/map_file.h"
#include "missions/amended_stock.h"
#include "missions/manifest.h"

#include <string.h>

Mission *mission_restore(Stock *stock, Bundle *files, GError **error) {
    g_autoptr(Mission) mission = g_atomic_rc_box_new0(Mission);
    mission->files = bundle_ref(files);
    mission->stock = stock_ref(stock);
    g_autoptr(Bundle) own = mission_own_files(files);
    mission->own = colony_compile(stock, own, error);
    mission->phrases = mission->own ? texts_read(files, error) : NULL;
    return mission->phrases && manifest_read(mission, error) ? g_steal_pointer(&mission) : NULL;
}

Mission *mission_compile(Stock *stock, Bundle *files, GError **error) {
    g_autoptr(Stock) amended = amended_stock(stock, files, error);
    return amended ? mission_restore(amended, files, error) : NULL;
}

Mission *mission_load(Stock *stock, const char *name_or_folder, GError **error) {
    g_autoptr(Bundle) files = mission_read(name_or_folder, error);
    return files ? mission_compile(stock, files, error) : NULL;
}

Mission *mission_ref(Mission *mission) {
    return g_atomic_rc_box_acquire(mission);
}

static void clear_mission(void *box) {
    Mission *mission = box;
    mission_party_clear(&mission->entrants);
    for (size_t i = 0; i < mission->party_count; i++)
        mission_party_clear(&mission->parties[i]);
    g_clear_pointer(&mission->phrases, g_array_unref);
    g_clear_pointer(&mission->own, colony_unref);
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
