#include "server/sim/supply/roads.h"

#include "server/sim/supply/passage.h"
#include "server/sim/supply/tiling.h"

RoadGrade roads_known_at(const Supply *supply, size_t side, TileIndex tile) {
    const SupplySheet *sheet = tiling_find_sheet(supply, tile);
    if (!sheet || !sheet->known_roads)
        return ROAD_NONE;
    return roads_grade(side == ALL_SEEING ? &sheet->roads : &sheet->known_roads[side], tile_number(tile));
}

static void list_row(const SupplySheet *sheet, int row, unsigned columns, GArray *tiles) {
    for (; columns; columns &= columns - 1) {
        const TileIndex tile = tile_of_sheet(sheet->place, row * SHEET_TILES + __builtin_ctz(columns));
        g_array_append_val(tiles, tile);
    }
}

void roads_list(const Supply *supply, GArray *tiles) {
    for (guint i = 0; i < supply->paved_sheets->len; i++) {
        const SupplySheet *sheet = g_ptr_array_index(supply->paved_sheets, i);
        for (int row = 0; row < SHEET_TILES; row++)
            list_row(sheet, row, sheet->roads.grades[0].rows[row], tiles);
    }
}

bool roads_can_lie(World *world, TileIndex tile) {
    SupplySheet *sheet = tiling_sheet(world->supply, sheet_of_tile(tile));
    return tile_mask_has(&passage_of(world, sheet, TERRAIN_MASK_LAND)->open, tile_number(tile));
}

static SupplySheet *sheet_to_pave(World *world, SheetPlace place) {
    SupplySheet *sheet = tiling_sheet(world->supply, place);
    if (!sheet->known_roads) {
        sheet->known_roads = g_new0(Roads, world->side_count);
        g_ptr_array_add(world->supply->paved_sheets, sheet);
    }
    sheet->unaware = UINT16_MAX;
    tiling_mark_stale(world->supply, sheet, UINT16_MAX, 1U << MEDIUM_LAND);
    return sheet;
}

void roads_lay(World *world, TileIndex tile, RoadGrade grade) {
    if (roads_at(world->supply, tile) >= grade)
        return;
    SupplySheet *sheet = sheet_to_pave(world, sheet_of_tile(tile));
    for (unsigned i = 0; i < grade; i++)
        tile_mask_add(&sheet->roads.grades[i], tile_number(tile));
    g_array_append_val(world->changed_tiles, tile);
}

static void notice_sheet(Side *side, SupplySheet *sheet) {
    const ChartSheet *chart = sheets_find(&side->chart, sheet->place);
    if (!chart || !chart->lit)
        return;
    Roads *known = &sheet->known_roads[side->number];
    unsigned news = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(known->grades); i++) {
        for (int row = 0; row < SHEET_TILES; row++)
            news |=
                sheet->roads.grades[i].rows[row] & chart->in_sight.rows[row] & ~(unsigned)known->grades[i].rows[row];
    }
    for (int row = 0; row < SHEET_TILES && news; row++) {
        unsigned learnt = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(known->grades); i++) {
            const uint16_t seen = sheet->roads.grades[i].rows[row] & chart->in_sight.rows[row];
            learnt |= seen & ~(unsigned)known->grades[i].rows[row];
            known->grades[i].rows[row] |= seen;
        }
        list_row(sheet, row, learnt, side->changed_tiles);
    }
    if (memcmp(known, &sheet->roads, sizeof *known) == 0)
        sheet->unaware &= (SideSet)~side_set_of(side->number);
}

void roads_notice(World *world) {
    const GPtrArray *sheets = world->supply->paved_sheets;
    for (guint i = 0; i < sheets->len; i++) {
        SupplySheet *sheet = g_ptr_array_index(sheets, i);
        for (size_t side = 0; side < world->side_count; side++) {
            if (sheet->unaware & side_set_of(side))
                notice_sheet(&world->sides[side], sheet);
        }
    }
}

int32_t roads_speed(const World *world, const Unit *unit) {
    if (unit->stranded)
        return 0;
    const RoadGrade grade = roads_at(world->supply, tile_of_cell(cell_of(place_of(world, unit))));
    const Chassis chassis = unit->model->figures.chassis;
    if (grade == ROAD_NONE || chassis == CHASSIS_ROTOR || chassis == CHASSIS_BOAT)
        return unit->speed;
    return (int32_t)MIN(times(unit->speed, world->rules.supply.roads[grade].speed_factor), BODY_MAX_SPEED);
}

// A loader keeps only what lies within `bounds`.
static void grades_archive(Roads *roads, const Roads *bounds, Archive *archive) {
    for (size_t i = 0; i < G_N_ELEMENTS(roads->grades); i++) {
        for (int row = 0; row < SHEET_TILES; row++)
            ARCHIVE(archive, "roads.row", roads->grades[i].rows[row]);
        if (archive_loading(archive))
            tile_mask_keep(&roads->grades[i], i == 0 ? &bounds->grades[0] : &roads->grades[i - 1]);
    }
}

static Roads whole_sheet(const Supply *supply, const SupplySheet *sheet) {
    Roads roads = {0};
    for (int row = 0; row < SHEET_TILES && sheet->place.y * SHEET_TILES + row <= supply->last_tile.y; row++)
        roads.grades[0].rows[row] = (uint16_t)((2U << passage_last_column(supply, sheet)) - 1);
    return roads;
}

void roads_archive(World *world, Archive *archive) {
    Supply *supply = world->supply;
    const SheetPlace last = sheet_of_tile(supply->last_tile);
    const size_t count = archive_count(archive, "roads.sheets", supply->paved_sheets->len, G_MAXINT);
    for (size_t i = 0; i < count && archive_ok(archive); i++) {
        SupplySheet *sheet = archive_loading(archive) ? NULL : g_ptr_array_index(supply->paved_sheets, i);
        SheetPlace place = sheet ? sheet->place : (SheetPlace){0};
        ARCHIVE_IN(archive, "roads.x", place.x, 0, last.x);
        ARCHIVE_IN(archive, "roads.y", place.y, 0, last.y);
        if (!sheet)
            sheet = sheet_to_pave(world, place);
        const Roads whole = whole_sheet(supply, sheet);
        grades_archive(&sheet->roads, &whole, archive);
        for (size_t side = 0; side < world->side_count; side++)
            grades_archive(&sheet->known_roads[side], &sheet->roads, archive);
    }
}
