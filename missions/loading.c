// From a mission's files to a Mission.
#include "missions/amended_stock.h"
#include "missions/manifest.h"

Mission *mission_restore(Stock *stock, Bundle *files, GError **error) {
    g_autoptr(Mission) mission = mission_new(stock, files);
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
