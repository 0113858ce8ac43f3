#include "server/sim/supply/blockade.h"

#include "server/sim/supply/roads.h"
#include "server/sim/supply/tiling.h"

enum { TILE_SIDE = TILE_CELLS * METRE };

// Whether all that passes through the tile could as well pass through the eight round it, so that to open or close it
// changes nothing: the ring of them is broken in one place at most.
static bool has_way_round(const SupplySheet *sheet, const Patch *patch, int number, SideSet enemies) {
    if (tile_mask_has(&patch->ties, number))
        return false;
    const int row = number / SHEET_TILES - 1;
    const int shift = number % SHEET_TILES - 1;
    unsigned open[3];
    for (int i = 0; i < 3; i++) {
        unsigned tiles = patch->clear.rows[row + i];
        for (unsigned sides = enemies; sides; sides &= sides - 1) {
            const Cover *cover = sheet->covers[__builtin_ctz(sides)];
            tiles &= cover ? ~(unsigned)cover->covered.rows[row + i] : UINT16_MAX;
        }
        open[i] = tiles >> shift & (i == 1 ? 5U : 7U);
    }
    const unsigned links[] = {open[0] & open[0] >> 1 & (unsigned)patch->east.rows[row] >> shift,
                              open[0] & open[1] & (unsigned)patch->south.rows[row] >> shift,
                              open[1] & open[2] & (unsigned)patch->south.rows[row + 1] >> shift,
                              open[2] & open[2] >> 1 & (unsigned)patch->east.rows[row + 2] >> shift};
    // A broken ring has as many stretches as it has tiles less links.
    return __builtin_popcount(open[0] | open[1] << 3 | open[2] << 6) <=
           1 + __builtin_popcount(links[0] | links[1] << 3 | links[2] << 6 | links[3] << 9);
}

static void tell_enemies(World *world, SupplySheet *sheet, int number, size_t side) {
    const SideSet enemies = hostile_sides(world, side);
    for (size_t colony = 0; colony < world->colony_count; colony++) {
        const size_t owner_side = world->colonies[colony].side;
        for (int medium = 0; medium < MEDIUM_COUNT && (enemies >> owner_side & 1); medium++) {
            const Patch *patch = sheet->patches[colony][medium];
            if (patch && !(sheet->stale[medium] >> colony & 1) && tile_mask_has(&patch->clear, number) &&
                !has_way_round(sheet, patch, number, hostile_sides(world, owner_side)))
                tiling_mark_blocked(world->supply, sheet, colony_set_of(colony), 1U << medium);
        }
    }
}

// Returns whether that opens or closes the tile.
static bool count_hull(SupplySheet *sheet, size_t side, int number, int change) {
    if (!sheet->covers[side])
        sheet->covers[side] = g_new0(Cover, 1);
    Cover *cover = sheet->covers[side];
    const bool was_covered = cover->counts[number] > 0;
    cover->counts[number] = (uint16_t)(cover->counts[number] + change);
    if (was_covered == (cover->counts[number] > 0))
        return false;
    cover->covered.rows[number / SHEET_TILES] ^= (uint16_t)(1U << number % SHEET_TILES);
    return true;
}

// Across the seam the columns' difference wraps too, and so takes in both ends of the row.
static bool span_holds(TileSpan span, TileIndex tile) {
    return ((uint16_t)(tile.x - span.first.x) <= (uint16_t)(span.last.x - span.first.x)) & (tile.y >= span.first.y) &
           (tile.y <= span.last.y);
}

static const TileSpan NO_TILES = {.first = {0, 1}};

static void change_cover(World *world, size_t side, TileSpan span, TileSpan except, int change) {
    FOR_TILES(tile, world->supply, span) {
        SupplySheet *sheet = tiling_find_sheet(world->supply, tile);
        const int number = tile_number(tile);
        if (sheet && tile_mask_has(&sheet->watched[side], number) && !span_holds(except, tile) &&
            count_hull(sheet, side, number, change))
            tell_enemies(world, sheet, number, side);
    }
}

// Along one axis: how far the centre may go before it, or an edge of the hull, enters another tile.
static void find_leeway(int32_t centre, int32_t radius, int32_t *low, int32_t *high) {
    const int32_t behind = (centre - radius) & (TILE_SIDE - 1);
    const int32_t middle = centre & (TILE_SIDE - 1);
    const int32_t ahead = (centre + radius) & (TILE_SIDE - 1);
    *low = centre - MIN(middle, MIN(behind, ahead));
    *high = centre + TILE_SIDE - MAX(middle, MAX(behind, ahead));
}

static void locate(const World *world, Trace *trace, const Body *body) {
    trace->span = tiling_span(world->supply, body->position, body->radius);
    trace->tile = tile_of_cell(cell_of(body->position));
    find_leeway(body->position.x, body->radius, &trace->low.x, &trace->high.x);
    find_leeway(body->position.y, body->radius, &trace->low.y, &trace->high.y);
    if (trace->is_station) {
        trace->low = body->position;
        trace->high = point_add(body->position, (Point){1, 1});
        world->supply->owners[body->colony].is_restless = true;
    }
    // The seam may cut a tile short, so near it there is no leeway.
    const int32_t margin = body->radius + TILE_SIDE;
    if (world->girth && (body->position.x < margin || body->position.x > world->girth - margin))
        trace->high = trace->low;
}

void blockade_add(World *world, const Unit *unit) {
    if (object_is_carried(&unit->object))
        return;
    GArray *traces = world->supply->traces;
    g_array_set_size(traces, MAX(traces->len, unit->object.body + 1));
    Trace *trace = &g_array_index(traces, Trace, unit->object.body);
    const Figures *figures = &unit->model->figures;
    *trace = (Trace){.is_followed = true,
                     .covers = figures->armour_j > 0 || figures->weapon_count > 0 || figures->shield_j > 0,
                     .is_station = station_of(world, unit) != NULL,
                     .side = unit->side};
    locate(world, trace, body_of(world, &unit->object));
    if (trace->covers)
        change_cover(world, trace->side, trace->span, NO_TILES, 1);
}

void blockade_remove(World *world, const Unit *unit) {
    if (object_is_carried(&unit->object))
        return;
    Trace *trace = &g_array_index(world->supply->traces, Trace, unit->object.body);
    if (trace->covers)
        change_cover(world, trace->side, trace->span, NO_TILES, -1);
    *trace = (Trace){0};
    world->supply->owners[unit->object.colony].is_restless = true;
}

// A quick answer for most hulls, which lie on one sheet and two rows at most. For the rest it is false.
static bool is_unwatched(const Supply *supply, size_t side, TileSpan span) {
    if (((span.first.x ^ span.last.x) | (span.first.y ^ span.last.y)) >= SHEET_TILES ||
        span.last.y - span.first.y > 1 || span.last.x < span.first.x)
        return false;
    const SupplySheet *sheet = tiling_find_sheet(supply, span.first);
    const unsigned columns = (2U << span.last.x % SHEET_TILES) - (1U << span.first.x % SHEET_TILES);
    return !sheet || ((sheet->watched[side].rows[span.first.y % SHEET_TILES] |
                       sheet->watched[side].rows[span.last.y % SHEET_TILES]) &
                      columns) == 0;
}

// Roads never vanish, so a unit that goes from bare ground to bare ground has its own speed already.
static void move_trace(World *world, Trace *trace, BodyId id) {
    const Trace former = *trace;
    locate(world, trace, motion_body(world->motion, id));
    if (trace->covers && memcmp(&trace->span, &former.span, sizeof former.span) != 0 &&
        !(is_unwatched(world->supply, trace->side, trace->span) &&
          is_unwatched(world->supply, trace->side, former.span))) {
        change_cover(world, trace->side, trace->span, former.span, 1);
        change_cover(world, trace->side, former.span, trace->span, -1);
    }
    if (!tile_equal(trace->tile, former.tile) &&
        (roads_at(world->supply, trace->tile) != ROAD_NONE || roads_at(world->supply, former.tile) != ROAD_NONE))
        motion_set_speed(world->motion, id, roads_speed(world, unit_of(object_of_body(world, id))));
}

// Few bodies have changed tiles, each on another sheet, so all that they will need is sent for before any is dealt
// with. No result depends on their order.
void blockade_follow(World *world) {
    const Supply *supply = world->supply;
    const Body *bodies = motion_bodies(world->motion);
    Trace *traces = (Trace *)supply->traces->data;
    BodyId *strays = (BodyId *)g_array_set_size(supply->strays, supply->traces->len)->data;
    size_t count = 0;
    for (BodyId id = 0; id < supply->traces->len; id++) {
        const Trace *trace = &traces[id];
        const Point place = bodies[id].position;
        const bool strays_across = (uint32_t)(place.x - trace->low.x) >= (uint32_t)(trace->high.x - trace->low.x);
        const bool strays_down = (uint32_t)(place.y - trace->low.y) >= (uint32_t)(trace->high.y - trace->low.y);
        strays[count] = id;
        count += (strays_across | strays_down) & trace->is_followed;
    }
    for (size_t i = 0; i < count; i++) {
        const SupplySheet *sheet = tiling_find_sheet(supply, traces[strays[i]].tile);
        if (sheet) {
            __builtin_prefetch(&sheet->roads);
            __builtin_prefetch(&sheet->covers[traces[strays[i]].side]);
            __builtin_prefetch(&sheet->watched[traces[strays[i]].side]);
        }
    }
    for (size_t i = 0; i < count; i++)
        move_trace(world, &traces[strays[i]], strays[i]);
}

bool blockade_watch(SupplySheet *sheet, size_t side, const TileMask *tiles) {
    TileMask fresh = *tiles;
    tile_mask_remove(&fresh, &sheet->watched[side]);
    if (tile_mask_is_empty(&fresh))
        return false;
    tile_mask_merge(&sheet->watched[side], &fresh);
    sheet->needs_recount = true;
    for (size_t i = 0; i < MAX_COLONIES; i++)
        g_clear_pointer(&sheet->covers[i], g_free);
    return true;
}

void blockade_recount(World *world) {
    const Supply *supply = world->supply;
    for (guint i = 0; i < supply->traces->len; i++) {
        const Trace *trace = &g_array_index(supply->traces, Trace, i);
        if (!trace->covers)
            continue;
        FOR_TILES(tile, supply, trace->span) {
            SupplySheet *sheet = tiling_find_sheet(supply, tile);
            if (sheet && sheet->needs_recount && tile_mask_has(&sheet->watched[trace->side], tile_number(tile)))
                count_hull(sheet, trace->side, tile_number(tile), 1);
        }
    }
    for (guint i = 0; i < supply->sheets.all->len; i++)
        ((SupplySheet *)g_ptr_array_index(supply->sheets.all, i))->needs_recount = false;
}
