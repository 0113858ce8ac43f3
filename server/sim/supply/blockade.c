#include "server/sim/supply/blockade.h"

#include "server/sim/supply/roads.h"
#include "server/sim/supply/tiling.h"

enum { TILE_LENGTH = TILE_CELLS * METRE };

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
    // Going clockwise, each stretch of a broken ring ends in a tile that has no link to the next.
    const unsigned tiles =
        (open[0] & 3) | ((open[0] & 4) | (open[1] & 1)) << 3 | ((open[1] & 4) | (open[2] & 1)) << 6 | open[2] >> 1 << 9;
    const unsigned ends = tiles & ~(links[0] | links[1] << 3 | links[2] << 6 | links[3] << 9);
    return (ends & (ends - 1)) == 0;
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

static Cover *cover_of(SupplySheet *sheet, size_t side) {
    if (!sheet->covers[side])
        sheet->covers[side] = g_new0(Cover, 1);
    return sheet->covers[side];
}

// Returns whether that opens or closes the tile.
static bool count_hull(SupplySheet *sheet, size_t side, int number, int change) {
    Cover *cover = cover_of(sheet, side);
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

// Sends for what count_crossings will need.
static void note_crossing(Supply *supply, SupplySheet *sheet, size_t side, int number, int change) {
    const Cover *cover = cover_of(sheet, side);
    __builtin_prefetch(&cover->covered);
    __builtin_prefetch(&cover->counts[number]);
    __builtin_prefetch(sheet->patches);
    const Crossing crossing = {sheet, number, (int16_t)change, (uint8_t)side};
    g_array_append_val(supply->crossings, crossing);
}

static void count_crossings(World *world) {
    GArray *crossings = world->supply->crossings;
    for (guint i = 0; i < crossings->len; i++) {
        const Crossing *crossing = &g_array_index(crossings, Crossing, i);
        for (size_t colony = 0; colony < world->colony_count; colony++) {
            for (int medium = 0; medium < MEDIUM_AIR; medium++) {
                const Patch *patch = crossing->sheet->patches[colony][medium];
                __builtin_prefetch(patch ? &patch->clear : NULL);
                __builtin_prefetch(patch ? &patch->south : NULL);
                __builtin_prefetch(patch ? &patch->ties : NULL);
            }
        }
    }
    for (guint i = 0; i < crossings->len; i++) {
        const Crossing *crossing = &g_array_index(crossings, Crossing, i);
        if (count_hull(crossing->sheet, crossing->side, crossing->tile, crossing->change))
            tell_enemies(world, crossing->sheet, crossing->tile, crossing->side);
    }
    g_array_set_size(crossings, 0);
}

static void change_cover(World *world, size_t side, TileSpan span, TileSpan except, int change) {
    FOR_TILES(tile, world->supply, span) {
        SupplySheet *sheet = tiling_find_sheet(world->supply, tile);
        const int number = tile_number(tile);
        if (sheet && tile_mask_has(&sheet->watched[side], number) && !span_holds(except, tile))
            note_crossing(world->supply, sheet, side, number, change);
    }
}

// Along one axis: the stretch that the centre may keep to before it, or a point `radius` from it, enters another tile.
static uint16_t find_leeway(int32_t centre, int32_t radius, int32_t *low) {
    const int32_t behind = (centre - radius) & (TILE_LENGTH - 1);
    const int32_t middle = centre & (TILE_LENGTH - 1);
    const int32_t ahead = (centre + radius) & (TILE_LENGTH - 1);
    *low = centre - MIN(middle, MIN(behind, ahead));
    return (uint16_t)(centre + TILE_LENGTH - MAX(middle, MAX(behind, ahead)) - *low);
}

static TileIndex tile_under(const Trace *trace) {
    return tile_of_cell(cell_of(trace->low));
}

// Whether the tile and the eight round it are on one sheet, and none of them is watched.
static bool is_out_of_the_way(const Supply *supply, size_t side, TileIndex tile) {
    const SupplySheet *sheet = tiling_find_sheet(supply, tile);
    const unsigned left = tile.x % SHEET_TILES - 1U;
    const unsigned top = tile.y % SHEET_TILES - 1U;
    if (MAX(left, top) >= SHEET_TILES - 2)
        return false;
    const uint16_t *rows = sheet ? &sheet->watched[side].rows[top] : NULL;
    return !rows || ((rows[0] | rows[1] | rows[2]) >> left & 7) == 0;
}

static void locate(const World *world, Trace *trace, int32_t radius) {
    const Point place = trace->place;
    trace->span = tiling_span(world->supply, place, radius);
    const bool only_centre_matters =
        (radius <= TILE_LENGTH) & is_out_of_the_way(world->supply, trace->side, tile_of_cell(cell_of(place)));
    trace->leeway_x = find_leeway(place.x, radius * !only_centre_matters, &trace->low.x);
    trace->leeway_y = find_leeway(place.y, radius * !only_centre_matters, &trace->low.y);
    if (trace->is_station) {
        trace->low = place;
        trace->leeway_x = trace->leeway_y = 1;
    }
    // The seam may cut a tile short, so near it there is no leeway.
    const int32_t margin = radius + TILE_LENGTH;
    if (world->girth && (place.x < margin || place.x > world->girth - margin))
        trace->leeway_x = 0;
}

void blockade_add(World *world, const Unit *unit) {
    if (object_is_carried(&unit->object))
        return;
    GArray *traces = world->supply->traces;
    g_array_set_size(traces, MAX(traces->len, unit->object.body + 1));
    Trace *trace = &g_array_index(traces, Trace, unit->object.body);
    const Figures *figures = &unit->model->figures;
    const Body *body = body_of(world, &unit->object);
    *trace = (Trace){.place = body->position,
                     .is_followed = true,
                     .covers = figures->armour_j > 0 || figures->weapon_count > 0 || figures->shield_j > 0,
                     .is_station = station_of(world, unit) != NULL,
                     .side = unit->side};
    locate(world, trace, body->radius);
    world->supply->owners[unit->object.colony].is_restless |= trace->is_station;
    if (trace->covers)
        change_cover(world, trace->side, trace->span, NO_TILES, 1);
    count_crossings(world);
}

void blockade_remove(World *world, const Unit *unit) {
    if (object_is_carried(&unit->object))
        return;
    Trace *trace = &g_array_index(world->supply->traces, Trace, unit->object.body);
    if (trace->covers)
        change_cover(world, trace->side, trace->span, NO_TILES, -1);
    count_crossings(world);
    *trace = (Trace){0};
    world->supply->owners[unit->object.colony].is_restless = true;
}

// Whether both lie on one sheet, and within two rows and two columns each, as most hulls do.
static bool are_compact(TileSpan a, TileSpan b) {
    const unsigned apart = (unsigned)((a.first.x ^ a.last.x) | (a.first.x ^ b.first.x) | (a.first.x ^ b.last.x) |
                                      (a.first.y ^ a.last.y) | (a.first.y ^ b.first.y) | (a.first.y ^ b.last.y));
    const unsigned extent =
        (unsigned)((a.last.x - a.first.x) | (a.last.y - a.first.y) | (b.last.x - b.first.x) | (b.last.y - b.first.y));
    return (apart < SHEET_TILES) & (extent <= 1);
}

// The columns of its sheet that a compact span has on a row.
static unsigned columns_on(TileSpan span, unsigned y) {
    const unsigned columns = 1U << span.first.x % SHEET_TILES | 1U << span.last.x % SHEET_TILES;
    return columns * ((y == span.first.y) | (y == span.last.y));
}

// The watched tiles of `span` that are not in `except`: its first row in the low half, and a second in the high.
static uint32_t watched_beyond(const TileMask *watched, TileSpan span, TileSpan except) {
    const uint32_t upper =
        columns_on(span, span.first.y) & ~columns_on(except, span.first.y) & watched->rows[span.first.y % SHEET_TILES];
    const uint32_t lower = columns_on(span, span.first.y + 1U) & ~columns_on(except, span.last.y) &
                           watched->rows[span.last.y % SHEET_TILES];
    return upper | lower << SHEET_TILES;
}

// As change_cover, for compact spans.
static inline void change_compact_cover(World *world, SupplySheet *sheet, size_t side, TileSpan span, TileSpan except,
                                        int change) {
    for (uint32_t rest = watched_beyond(&sheet->watched[side], span, except); rest; rest &= rest - 1) {
        const int number = span.first.y % SHEET_TILES * SHEET_TILES + __builtin_ctz(rest);
        note_crossing(world->supply, sheet, side, number, change);
    }
}

static void move_cover(World *world, size_t side, TileSpan from, TileSpan to) {
    if (!are_compact(from, to)) {
        change_cover(world, side, to, from, 1);
        change_cover(world, side, from, to, -1);
        return;
    }
    SupplySheet *sheet = tiling_find_sheet(world->supply, to.first);
    if (sheet) {
        change_compact_cover(world, sheet, side, to, from, 1);
        change_compact_cover(world, sheet, side, from, to, -1);
    }
}

// Roads never vanish, so a unit that goes from bare ground to bare ground has its own speed already.
static void move_trace(World *world, Trace *trace, BodyId id, const Body *body) {
    const Trace former = *trace;
    locate(world, trace, body->radius);
    if (trace->is_station)
        world->supply->owners[body->colony].is_restless = true;
    if (trace->covers)
        move_cover(world, trace->side, former.span, trace->span);
    const TileIndex from = tile_under(&former);
    const TileIndex to = tile_under(trace);
    if (roads_at(world->supply, from) + roads_at(world->supply, to) != ROAD_NONE && !tile_equal(from, to))
        motion_set_speed(world->motion, id, roads_speed(world, unit_of(object_of_body(world, id))));
}

// Inlined by force, as a function that only prefetches would be dropped for having no effect.
__attribute__((always_inline)) static inline void prefetch_ground(const Supply *supply, const Trace *traces,
                                                                  const BodyId *strays, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const SupplySheet *sheet = tiling_find_sheet(supply, tile_under(&traces[strays[i]]));
        if (sheet) {
            __builtin_prefetch(&sheet->roads.grades[0]);
            __builtin_prefetch(&sheet->roads.grades[1].rows[SHEET_TILES - 1]);
            __builtin_prefetch(&sheet->covers[traces[strays[i]].side]);
            __builtin_prefetch(&sheet->watched[traces[strays[i]].side]);
        }
    }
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
        Trace *trace = &traces[id];
        const Point place = trace->place = bodies[id].position;
        const bool strays_across = (uint32_t)(place.x - trace->low.x) >= trace->leeway_x;
        const bool strays_down = (uint32_t)(place.y - trace->low.y) >= trace->leeway_y;
        strays[count] = id;
        count += (strays_across | strays_down) & trace->is_followed;
    }
    prefetch_ground(supply, traces, strays, count);
    for (size_t i = 0; i < count; i++)
        move_trace(world, &traces[strays[i]], strays[i], &bodies[strays[i]]);
    count_crossings(world);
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
        Trace *trace = &g_array_index(supply->traces, Trace, i);
        if (!trace->covers)
            continue;
        locate(world, trace, motion_body(world->motion, i)->radius);
        FOR_TILES(tile, supply, trace->span) {
            SupplySheet *sheet = tiling_find_sheet(supply, tile);
            if (sheet && sheet->needs_recount && tile_mask_has(&sheet->watched[trace->side], tile_number(tile)))
                count_hull(sheet, trace->side, tile_number(tile), 1);
        }
    }
    for (guint i = 0; i < supply->sheets.all->len; i++)
        ((SupplySheet *)g_ptr_array_index(supply->sheets.all, i))->needs_recount = false;
}
