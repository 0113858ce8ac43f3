#include "tests/server/sim/audit.h"

#include "server/sim/core/ground.h"
#include "server/sim/core/objects.h"

static bool covers(const Body *body, Cell cell) {
    return point_distance_squared(body->position, cell_centre(cell)) <= square(body->radius);
}

static const char *audit_pair(const World *world, const Body *a, const Body *b) {
    const int64_t distance = point_distance_squared(a->position, b->position);
    if (a->layer != b->layer || distance > square(body_outline(a) + body_outline(b)))
        return NULL;
    if (a->field_radius > 0 && b->field_radius > 0 && distance < square(a->field_radius + b->field_radius))
        return "two fields overlap";
    const bool hostile = a->side != b->side && a->side != BODY_SIDE_NONE && b->side != BODY_SIDE_NONE;
    if (hostile && distance < square(body_outline(a) + body_outline(b)))
        return "a hull is inside a hostile hull or field";
    const CellRange cells = ground_cells_around(world, a->position, a->radius);
    for (Cell cell = cells.first; cell.y <= cells.last.y; cell.y++) {
        for (cell.x = cells.first.x; cell.x <= cells.last.x; cell.x++) {
            if (covers(a, cell) && covers(b, cell))
                return "a cell is covered twice";
        }
    }
    return NULL;
}

static void list_body(const World *world, const Object *object, GArray *bodies) {
    if (!object_is_carried(object))
        g_array_append_vals(bodies, body_of(world, object), 1);
}

const char *audit_overlap(const World *world) {
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Body));
    for (size_t i = 0; i < world->colony_count; i++) {
        FOR_UNITS(unit, &world->colonies[i], UNITS_ALIVE) {
            list_body(world, &unit->object, list);
        }
    }
    for (guint i = 0; i < world->wrecks->len; i++)
        list_body(world, g_ptr_array_index(world->wrecks, i), list);
    const Body *bodies = (const Body *)list->data;
    for (guint a = 0; a < list->len; a++) {
        for (guint b = 0; b < a; b++) {
            const char *fault = audit_pair(world, &bodies[a], &bodies[b]);
            if (fault)
                return fault;
        }
    }
    return NULL;
}

static int64_t colony_mass_g(const Colony *colony) {
    int64_t mass_g = colony->status.metal_g + colony->status.concentrate_g + colony->status.scrap_g;
    FOR_UNITS(unit, colony, UNITS_ALIVE) {
        mass_g += unit->model->figures.mass_g + unit->concentrate_g;
    }
    for (guint i = 0; i < colony->production->len; i++) {
        const ProductionOrder *order = &g_array_index(colony->production, ProductionOrder, i);
        mass_g += order->factory != 0 ? colony->models[order->design].figures.cost_g : 0;
    }
    return mass_g;
}

int64_t audit_unaccounted_g(const World *world) {
    int64_t mass_g = world->ledger.mass_out_g - world->ledger.mass_in_g;
    for (size_t i = 0; i < world->colony_count; i++)
        mass_g += colony_mass_g(&world->colonies[i]);
    for (guint i = 0; i < world->wrecks->len; i++)
        mass_g += object_mass_g(g_ptr_array_index(world->wrecks, i));
    for (guint i = 0; i < world->ground.all->len; i++) {
        const DugSheet *sheet = g_ptr_array_index(world->ground.all, i);
        for (int tile = 0; tile < SHEET_TILE_COUNT; tile++)
            mass_g += sheet->tiles[tile] ? sheet->tiles[tile]->total_concentrate_g : 0;
    }
    return mass_g;
}

// A store that is below nothing or above its capacity counts for nothing, and so shows.
static int64_t lawful_j(int64_t store_j, int64_t capacity_j) {
    return store_j >= 0 && store_j <= capacity_j ? store_j : 0;
}

int64_t audit_unaccounted_j(const World *world) {
    int64_t energy_j = world->ledger.energy_out_j - world->ledger.energy_in_j;
    for (size_t i = 0; i < world->colony_count; i++) {
        FOR_UNITS(unit, &world->colonies[i], UNITS_ALIVE) {
            const Figures *figures = &unit->model->figures;
            energy_j += lawful_j(unit->energy_j, figures->energy_j);
            for (size_t weapon = 0; weapon < figures->weapon_count; weapon++)
                energy_j += lawful_j(unit->charges_j[weapon], figures->weapons[weapon].power_j);
        }
    }
    return energy_j;
}
