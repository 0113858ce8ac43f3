#include "server/sim/economy/refining.h"

#include "server/sim/core/energy.h"
#include "server/sim/lifecycle/holds.h"
#include "server/sim/supply/stores.h"

bool refining_has_feed(const Unit *carrier) {
    bool has_feed = carrier->concentrate_g > 0;
    for (guint i = 0; i < hold_passenger_count(carrier) && !has_feed; i++)
        has_feed = ((const Object *)g_ptr_array_index(carrier->passengers, i))->is_wreck;
    return has_feed;
}

int64_t refining_deliver(World *world, Unit *carrier, const Unit *refinery, int64_t limit_g) {
    Colony *colony = colony_of(world, carrier);
    int64_t passed_g = MIN(limit_g, carrier->concentrate_g);
    if (passed_g > 0) {
        hold_add_concentrate(world, carrier, -passed_g);
        stores_change(world, colony, refinery, STORE_CONCENTRATE, passed_g);
    }
    for (guint i = hold_passenger_count(carrier); i-- > 0 && passed_g < limit_g;) {
        Object *passenger = g_ptr_array_index(carrier->passengers, i);
        if (!passenger->is_wreck)
            continue;
        const int64_t scrap_g = MIN(limit_g - passed_g, wreck_of(passenger)->mass_g);
        hold_strip_wreck(world, wreck_of(passenger), scrap_g);
        stores_change(world, colony, refinery, STORE_SCRAP, scrap_g);
        passed_g += scrap_g;
    }
    return passed_g;
}

// Returns how much it took from the store.
static int64_t refine(World *world, Unit *refinery, Store store, int64_t limit_g, double per_metal) {
    const int64_t open_g = stores_open_g(world, refinery, store);
    if (open_g == 0)
        return 0;
    Colony *colony = colony_of(world, refinery);
    const int64_t taken_g = energy_buy(world, refinery, MIN(limit_g, open_g), world->rules.refinery.mj_per_t);
    const int64_t metal_g = (int64_t)((double)taken_g / per_metal);
    stores_change(world, colony, refinery, store, -taken_g);
    stores_change(world, colony, refinery, STORE_METAL, metal_g);
    colony->status.refined_g += metal_g;
    world->ledger.mass_out_g += taken_g - metal_g;
    if (taken_g > 0)
        refinery->activity |= ACTIVITY_REFINING;
    return taken_g;
}

void refining_run(World *world, Colony *colony) {
    FOR_UNITS(unit, colony, BLOCK_REFINERY) {
        if (!unit_runs(unit, BLOCK_REFINERY))
            continue;
        const Figures *figures = &unit->model->figures;
        refining_deliver(world, unit, unit, figures->transfer_g);
        const int64_t scrap_g =
            refine(world, unit, STORE_SCRAP, figures->refinery_g, world->rules.refinery.wreck_per_metal);
        refine(world, unit, STORE_CONCENTRATE, figures->refinery_g - scrap_g,
               world->rules.refinery.concentrate_per_metal);
    }
}
