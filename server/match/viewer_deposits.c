// The deposits that a side has found, as records.
#include "server/match/viewer_state.h"
#include "server/sim/knowledge.h"

// `index` is among those of the viewer's own side, which for a spectator are all.
static void show_deposit(Viewer *viewer, uint32_t id, size_t index) {
    const KnownDeposit deposit = world_deposit_at(viewer->world, viewer->side, index);
    const DepositRecord record = {id, deposit.centre, deposit.radius_m,
                                  viewer_tonnes(world_deposit_ore_g(viewer->world, viewer->side, index))};
    sender_show(viewer->sender, RECORD_DEPOSIT, &record, URGENCY_OFF_SCREEN);
}

// The client must be sent each one's cells. That is done for one in a frame, so a rejoin keeps to the budget. Ids are
// counted in that order, since the terrain's own would tell of those that nobody has found.
static void show_deposits_of_unknown_sector(Viewer *viewer) {
    bool may_send_cells = true;
    for (size_t side = viewer->first_side; side <= viewer->last_side; side++) {
        for (size_t i = 0; i < world_deposit_count(viewer->world, side); i++) {
            const Cell centre = cell_of(world_deposit_at(viewer->world, side, i).centre);
            const int32_t index = terrain_deposit_at(world_terrain(viewer->world), centre.x, centre.y);
            guint id = GPOINTER_TO_UINT(g_hash_table_lookup(viewer->deposit_ids, GINT_TO_POINTER(index)));
            if (id == 0 && may_send_cells) {
                may_send_cells = false;
                id = g_hash_table_size(viewer->deposit_ids) + 1;
                g_hash_table_insert(viewer->deposit_ids, GINT_TO_POINTER(index), GUINT_TO_POINTER(id));
                sender_charge(viewer->sender, news_deposit(viewer->news, (size_t)index));
            }
            if (id != 0)
                show_deposit(viewer, id, viewer_is_spectator(viewer) ? (size_t)index : i);
        }
    }
}

void viewer_show_deposits(Viewer *viewer) {
    if (viewer->hides_sector) {
        show_deposits_of_unknown_sector(viewer);
        return;
    }
    for (size_t i = 0; i < world_deposit_count(viewer->world, viewer->side); i++)
        show_deposit(viewer, (uint32_t)i + 1, i);
}
