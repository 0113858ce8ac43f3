#include "server/sim/supply/blockade.h"

#include "server/sim/supply/roads.h"
#include "server/sim/supply/tiling.h"

static bool can_blockade(const Unit *unit) {
    const Figures *figures = &unit->model->figures;
    return figures->armour_j > 0 || figures->weapon_count > 0 || figures->shield_j > 0;
}

static void tell_enemies(World *world, SupplySheet *sheet, int number, size_t side) {
    const SideSet enemies = hostile_sides(world, side);
    for (size_t colony = 0; colony < world->colony_count; colony++) {
        for (int medium = 0; medium < MEDIUM_COUNT && (enemies >> world->colonies[colony].side & 1); medium++) {
            const Patch *patch = sheet->patches[colony][medium];
            if (patch && tile_mask_has(&patch->clear, number))
                tiling_mark_stale(world->supply, sheet, colony_set_of(colony), 1U << medium);
        }
    }
}

static void count_hull(World *world, size_t side, TileSpan span, int change) {
    FOR_TILES(tile, world->supply, span) {
        SupplySheet *sheet = tiling_sheet(world->supply, sheet_of_tile(tile));
        if (!sheet->covers[side])
            sheet->covers[side] = g_new0(Cover, 1);
        Cover *cover = sheet->covers[side];
        const int number = tile_number(tile);
        const bool was_covered = cover->counts[number] > 0;
        cover->counts[number] = (uint16_t)(cover->counts[number] + change);
        if (was_covered == (cover->counts[number] > 0))
            continue;
        cover->covered.rows[number / SHEET_TILES] ^= (uint16_t)(1U << number % SHEET_TILES);
        if (tile_mask_has(&sheet->watched, number))
            tell_enemies(world, sheet, number, side);
    }
}

static Trace *trace_of(const World *world, const Unit *unit) {
    return &world->supply->owners[unit->object.colony].traces[unit->index];
}

void blockade_remove(World *world, const Unit *unit) {
    Trace *trace = trace_of(world, unit);
    if (trace->covers)
        count_hull(world, unit->side, trace->span, -1);
    trace->covers = false;
}

// The new tiles are counted first, so that those which it keeps are never open.
static inline void cover(World *world, const Unit *unit, Trace *trace, const Body *body) {
    const TileSpan span = tiling_span(world->supply, body->position, body->radius);
    if ((trace->covers && tile_equal(span.first, trace->span.first) && tile_equal(span.last, trace->span.last)) ||
        !can_blockade(unit))
        return;
    count_hull(world, unit->side, span, 1);
    blockade_remove(world, unit);
    trace->span = span;
    trace->covers = true;
}

// No tile is this one, so a unit that leaves a hold always has its speed set.
static const TileIndex NOWHERE = {UINT16_MAX, UINT16_MAX};

void blockade_add(World *world, const Unit *unit) {
    Trace *trace = trace_of(world, unit);
    trace->tile = NOWHERE;
    if (object_is_carried(&unit->object))
        return;
    trace->tile = tile_of_cell(cell_of(place_of(world, unit)));
    cover(world, unit, trace, body_of(world, &unit->object));
}

static void follow_colony(World *world, const Colony *colony) {
    const Body *bodies = motion_bodies(world->motion);
    Trace *traces = world->supply->owners[colony->number].traces;
    FOR_UNITS(unit, colony, UNITS_ALIVE) {
        Trace *trace = &traces[unit->index];
        if (object_is_carried(&unit->object)) {
            blockade_remove(world, unit);
            trace->tile = NOWHERE;
            continue;
        }
        const Body *body = &bodies[unit->object.body];
        cover(world, unit, trace, body);
        const TileIndex tile = tile_of_cell(cell_of(body->position));
        if (!tile_equal(tile, trace->tile))
            motion_set_speed(world->motion, unit->object.body, roads_speed(world, unit));
        trace->tile = tile;
    }
}

void blockade_follow(World *world) {
    for (size_t i = 0; i < world->colony_count; i++)
        follow_colony(world, &world->colonies[i]);
}
