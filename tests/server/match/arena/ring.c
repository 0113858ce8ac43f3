#include "tests/server/match/arena/ring.h"

#include "common/rules/amounts.h"

static Colony *compile(Stock *stock, const Entry *entry) {
    Machine machine = machine_new("Test", stock->parts);
    const int32_t usual_fuel = machine.hardware.fuel;
    machine.hardware = entry->hardware;
    machine.hardware.fuel = entry->hardware.fuel > 0 ? entry->hardware.fuel : usual_fuel;
    if (entry->grid)
        machine.grid = *entry->grid;
    chip_grid_resize(&machine.grid, hardware_figures(&machine.hardware, stock->parts).grid_side);
    g_autoptr(GError) error = NULL;
    Colony *colony = garage_compile(stock, &machine, &error);
    ASSERT_NO_ERROR(error);
    return colony;
}

Ring *ring_new(const Entry *entries, size_t count) {
    Ring *ring = g_new0(Ring, 1);
    ring->stock = stock_load(NULL);
    ring->setup = (MatchSetup){.unit_limit = 1, .staged = true, .slot_count = count};
    for (size_t i = 0; i < count; i++) {
        ring->entries[i] = entries[i];
        ring->setup.slots[i] =
            (MatchSlot){.name = "Test", .colony = compile(ring->stock, &entries[i]), .team = entries[i].team};
    }
    ring_restart(ring, 1);
    return ring;
}

void ring_free(Ring *ring) {
    match_free(ring->match);
    match_setup_clear(&ring->setup);
    stock_unref(ring->stock);
    g_free(ring);
}

void ring_restart(Ring *ring, uint64_t seed) {
    match_free(ring->match);
    ring->setup.sector = seed;
    ring->match = match_new_on(&ring->setup, terrain_new_flat(RING_SIDE_M, RING_SIDE_M), NULL);
    ring->world = match_world(ring->match);
    world_report_effects(ring->world);
    for (size_t i = 0; i < ring->setup.slot_count; i++) {
        const Entry *entry = &ring->entries[i];
        const Point place = {length_of(entry->x_m), length_of(entry->y_m)};
        ring->ids[i] = world_spawn(ring->world, i, 0, place);
        ck_assert(point_equal(unit_position(ring->world, ring_unit(ring, i)), place));
        world_set_heading(ring->world, i, ring->ids[i], entry->heading);
    }
}

void ring_run(Ring *ring, int ticks) {
    while (ticks-- > 0)
        match_tick(ring->match);
}

const Unit *ring_unit(const Ring *ring, size_t slot) {
    return world_unit_at(ring->world, slot, 0);
}

MachineStatus ring_machine(const Ring *ring, size_t slot) {
    MachineStatus status;
    ck_assert(unit_machine_status(ring->world, ring_unit(ring, slot), &status));
    return status;
}

const WeaponPart *ring_weapon(const Ring *ring, size_t slot, int weapon_slot) {
    return world_design(ring->world, slot, 0)->machine->weapons[weapon_slot];
}

double ring_damage(const Ring *ring, size_t slot) {
    const Unit *unit = ring_unit(ring, slot);
    return in_megajoules(world_figures(ring->world, slot, 0)->armour_j -
                         (unit ? unit_status(ring->world, unit).armour_j : 0));
}

double ring_fuel(const Ring *ring, size_t slot) {
    return in_megajoules(unit_status(ring->world, ring_unit(ring, slot)).energy_j);
}

double ring_x_m(const Ring *ring, size_t slot) {
    return in_metres(unit_position(ring->world, ring_unit(ring, slot)).x);
}

double ring_y_m(const Ring *ring, size_t slot) {
    return in_metres(unit_position(ring->world, ring_unit(ring, slot)).y);
}

void ring_order(Ring *ring, size_t slot, Manoeuvre manoeuvre, Way way, int amount) {
    const Action action = unit_manoeuvre(ring->world, ring_unit(ring, slot), manoeuvre, way, amount);
    world_act(ring->world, slot, ring->ids[slot], &action);
}

void ring_fire(Ring *ring, size_t slot, int weapon_slot, int amount) {
    ck_assert((weapon_slot < SUB_1 ? world_fire_main : world_fire_sub)(ring->world, slot, ring->ids[slot], weapon_slot,
                                                                       amount));
}

bool ring_senses(const Ring *ring, size_t slot, Sense sense, double bearing, double width, double reach_m) {
    return unit_senses(ring->world, ring_unit(ring, slot), sense, bearing, width, length_of(reach_m));
}

size_t ring_ordnance(const Ring *ring, WeaponType weapon, KnownOrdnance *first) {
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(KnownOrdnance));
    world_ordnance(ring->world, all);
    size_t count = 0;
    for (guint i = 0; i < all->len; i++) {
        const KnownOrdnance *item = &g_array_index(all, KnownOrdnance, i);
        if (item->weapon == weapon && count++ == 0 && first)
            *first = *item;
    }
    return count;
}
