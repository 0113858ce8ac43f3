#include "server/nav/beliefs.h"

#include "server/nav/tile_table.h"

enum { MAX_OBSTACLE_RADIUS = 256 * METRE };

void beliefs_init(Beliefs *beliefs) {
    beliefs->stale_cells = g_array_new(false, true, sizeof(StaleCell));
    beliefs->obstacles = g_array_new(false, true, sizeof(Obstacle));
}

void beliefs_clear(Beliefs *beliefs) {
    g_array_unref(beliefs->stale_cells);
    g_array_unref(beliefs->obstacles);
}

void beliefs_archive(Beliefs *beliefs, const Terrain *terrain, Archive *archive) {
    archive_array_length(archive, "nav.stale_cells", beliefs->stale_cells, terrain_change_count(terrain));
    for (guint i = 0; i < beliefs->stale_cells->len; i++) {
        StaleCell *stale = &g_array_index(beliefs->stale_cells, StaleCell, i);
        ARCHIVE_IN(archive, "nav.stale.x", stale->cell.x, 0, terrain_width(terrain) - 1);
        ARCHIVE_IN(archive, "nav.stale.y", stale->cell.y, 0, terrain_height(terrain) - 1);
        ARCHIVE_IN(archive, "nav.stale.kind", stale->kind, 0, TERRAIN_KIND_COUNT - 1);
    }
    archive_array_length(archive, "nav.obstacles", beliefs->obstacles, MAX_OBSTACLES);
    for (guint i = 0; i < beliefs->obstacles->len; i++) {
        Obstacle *obstacle = &g_array_index(beliefs->obstacles, Obstacle, i);
        ARCHIVE_POINT(archive, "nav.obstacle.centre", obstacle->centre);
        ARCHIVE_IN(archive, "nav.obstacle.radius", obstacle->radius, 0, MAX_OBSTACLE_RADIUS);
        ARCHIVE(archive, "nav.obstacle.seen_tick", obstacle->seen_tick);
        ARCHIVE(archive, "nav.obstacle.is_wreck", obstacle->is_wreck);
    }
}

void beliefs_keep_stale(Beliefs *beliefs, StaleCell stale) {
    for (guint i = 0; i < beliefs->stale_cells->len; i++)
        if (cell_equal(g_array_index(beliefs->stale_cells, StaleCell, i).cell, stale.cell))
            return;
    g_array_append_val(beliefs->stale_cells, stale);
}
