#include "server/sim/sensing/chart.h"

#include "server/sim/core/ground.h"
#include "server/sim/core/objects.h"

#include <string.h>

enum {
    TILE_SQUARES = SHEET_SQUARES / SHEET_TILES,
    STROKES_BETWEEN_CHECKS = 4, // of whether a sheet is full, after which painting on it can be skipped
};

SideSet chart_watchers(const World *world, Point point) {
    const Point inside = world_clamp(world, point);
    SideSet watchers = 0;
    for (size_t side = 0; side < world->side_count; side++) {
        if (chart_sees(&world->sides[side], inside))
            watchers |= side_set_of(side);
    }
    return watchers;
}

bool chart_motion_sight(const void *world, int32_t side, Point place) {
    return (chart_watchers(world, place) >> side & 1) != 0;
}

static int32_t disc_rows(const SightDisc *disc) {
    return 2 * disc->radius + 1;
}

void sight_disc_set(SightDisc *disc, int32_t radius) {
    disc->radius = radius >> SIGHT_SQUARE_SHIFT;
    const int32_t rows = disc_rows(disc);
    g_free(disc->strips);
    disc->strips = g_new0(uint64_t, (size_t)((rows / SHEET_SQUARES + 4) * rows));
    for (int32_t row = 0; row < rows; row++) {
        const int64_t rise = (int64_t)ABS(row - disc->radius) << SIGHT_SQUARE_SHIFT;
        const int32_t half_width = (int32_t)(integer_sqrt(square(radius) - square(rise)) >> SIGHT_SQUARE_SHIFT);
        const int32_t west = SHEET_SQUARES + disc->radius - half_width;
        const int32_t east = SHEET_SQUARES + disc->radius + half_width;
        for (int32_t strip = west / SHEET_SQUARES; strip <= east / SHEET_SQUARES; strip++)
            disc->strips[strip * rows + row] = UINT64_MAX << MAX(west - strip * SHEET_SQUARES, 0) &
                                               UINT64_MAX >> MAX((strip + 1) * SHEET_SQUARES - 1 - east, 0);
    }
}

void chart_init(Side *side) {
    sheets_init(&side->chart, sizeof(ChartSheet), g_free);
}

static bool is_full(const ChartSheet *sheet) {
    uint64_t common = UINT64_MAX;
    for (int row = 0; row < SHEET_SQUARES; row++)
        common &= sheet->squares[row];
    return common == UINT64_MAX;
}

// Two rows at a time, which the compiler makes one operation.
static void paint_rows(uint64_t *restrict squares, const uint64_t *west, const uint64_t *east, int32_t shift,
                       int32_t rows) {
    const int32_t rest = SHEET_SQUARES - 1 - shift;
    for (int32_t row = 0; row + 1 < rows; row += 2) {
        squares[row] |= west[row] >> shift | east[row] << 1 << rest;
        squares[row + 1] |= west[row + 1] >> shift | east[row + 1] << 1 << rest;
    }
    if (rows > 0)
        squares[rows - 1] |= west[rows - 1] >> shift | east[rows - 1] << 1 << rest;
}

// The disc's centre is in squares from the sheet's corner.
static void paint_sheet(ChartSheet *sheet, const SightDisc *disc, int32_t x, int32_t y) {
    // The sheet's first column, in the picture. It lies in the west strip, and the last column there or in the next.
    const int32_t column = SHEET_SQUARES + disc->radius - x;
    const int32_t shift = column % SHEET_SQUARES;
    const int32_t first_row = MAX(y - disc->radius, 0);
    const int32_t rows = MIN(y + disc->radius, SHEET_SQUARES - 1) + 1 - first_row;
    const uint64_t *west = &disc->strips[column / SHEET_SQUARES * disc_rows(disc) + first_row - (y - disc->radius)];
    paint_rows(&sheet->squares[first_row], west, west + disc_rows(disc), shift, rows);
    sheet->lit = true;
    sheet->full = ++sheet->strokes % STROKES_BETWEEN_CHECKS == 0 && is_full(sheet);
}

static void paint_image(Side *side, SheetPlace last, const SightDisc *disc, Point centre) {
    const int32_t x = centre.x >> SIGHT_SQUARE_SHIFT;
    const int32_t y = centre.y >> SIGHT_SQUARE_SHIFT;
    const SheetPlace from = {MAX(x - disc->radius, 0) / SHEET_SQUARES, MAX(y - disc->radius, 0) / SHEET_SQUARES};
    const SheetPlace to = {MIN((x + disc->radius) / SHEET_SQUARES, last.x),
                           MIN((y + disc->radius) / SHEET_SQUARES, last.y)};
    for (SheetPlace place = from; place.y <= to.y; place.y++) {
        for (place.x = from.x; place.x <= to.x; place.x++) {
            ChartSheet *sheet = sheets_find(&side->chart, place);
            if (!sheet)
                sheet = sheets_make(&side->chart, place);
            if (!sheet->full)
                paint_sheet(sheet, disc, x - place.x * SHEET_SQUARES, y - place.y * SHEET_SQUARES);
        }
    }
}

static void paint_disc(const World *world, Side *side, SheetPlace last, const SightDisc *disc, Point centre) {
    Point images[MAX_DISC_IMAGES];
    const size_t count = disc_images(centre, (disc->radius + 1) << SIGHT_SQUARE_SHIFT, world->girth, images);
    for (size_t i = 0; i < count; i++)
        paint_image(side, last, disc, images[i]);
}

// A tile is in sight when any of its squares is, and it begins within the sector.
static uint16_t tiles_in_sight(const World *world, const ChartSheet *sheet, int row) {
    const TileIndex first = tile_of_sheet(sheet->place, row * SHEET_TILES);
    const TileIndex last = tile_of_cell(cell_of(world_cut(world, world->extent)));
    uint64_t squares = 0;
    for (int i = 0; i < TILE_SQUARES && first.y <= last.y; i++)
        squares |= sheet->squares[row * TILE_SQUARES + i];
    const int columns = MIN(SHEET_TILES, last.x - first.x + 1);
    unsigned tiles = 0;
    for (int column = 0; column < columns && squares != 0; column++, squares >>= TILE_SQUARES)
        tiles |= (unsigned)(squares % (1U << TILE_SQUARES) != 0) << column;
    return (uint16_t)tiles;
}

static void note_change(Side *side, const ChartSheet *sheet, int number) {
    const TileIndex tile = tile_of_sheet(sheet->place, number);
    g_array_append_val(side->changed_tiles, tile);
}

void chart_read_tile(const World *world, Side *side, ChartSheet *sheet, int number) {
    const DugTile *ground = ground_touched_tile(world, tile_of_sheet(sheet->place, number));
    if (!ground)
        return;
    ChartedTile *tile = &sheet->tiles[number];
    int64_t dug_g = tile_mask_has(&sheet->surveyed, number) ? ground_tile_dug_g(world, ground) : 0;
    if (dug_g > 0 && dug_g < tile->dug_g && tile->dug_g - dug_g < TONNE)
        dug_g = tile->dug_g; // regrowth is noted by the tonne, or every dug tile would change all the time
    if (dug_g == tile->dug_g && ground->total_concentrate_g == tile->concentrate_g)
        return;
    tile->dug_g = dug_g;
    tile->concentrate_g = ground->total_concentrate_g;
    note_change(side, sheet, number);
}

static void refresh_tiles(const World *world, Side *side, ChartSheet *sheet) {
    const DugSheet *ground = sheets_find(&world->ground, sheet->place);
    sheet->lit = false;
    for (int row = 0; row < SHEET_TILES; row++) {
        const uint16_t seen = tiles_in_sight(world, sheet, row);
        const int first = row * SHEET_TILES;
        for (unsigned left = sheet->in_sight.rows[row] & ~(unsigned)seen; left; left &= left - 1)
            sheet->tiles[first + __builtin_ctz(left)].seen_tick = world->now;
        for (unsigned fresh = seen & ~(unsigned)sheet->explored.rows[row]; fresh; fresh &= fresh - 1)
            note_change(side, sheet, first + __builtin_ctz(fresh));
        for (unsigned rest = ground ? seen : 0; rest; rest &= rest - 1) {
            if (ground->tiles[first + __builtin_ctz(rest)])
                chart_read_tile(world, side, sheet, first + __builtin_ctz(rest));
        }
        sheet->in_sight.rows[row] = seen;
        sheet->explored.rows[row] |= seen;
        sheet->lit |= seen != 0;
    }
    if (!sheet->lit)
        memset(sheet->squares, 0, sizeof sheet->squares); // any that are left lie past the sector's edge
}

void chart_refresh(World *world, Side *side) {
    const GPtrArray *sheets = side->chart.all;
    for (guint i = 0; i < sheets->len; i++) {
        ChartSheet *sheet = g_ptr_array_index(sheets, i);
        if (sheet->lit)
            memset(sheet->squares, 0, sizeof sheet->squares);
        sheet->full = false;
    }
    const SheetPlace last = ground_last_sheet(world);
    const Body *bodies = motion_bodies(world->motion);
    FOR_COLONIES(colony, world, side) {
        FOR_UNITS(unit, colony, UNITS_ALIVE) {
            unit_prefetch_follower(colony, unit);
            if (!object_is_carried(&unit->object))
                paint_disc(world, side, last, unit->radar_works ? &unit->model->radar_disc : &world->hull_disc,
                           bodies[unit->object.body].position);
        }
    }
    for (guint i = 0; i < sheets->len; i++) {
        ChartSheet *sheet = g_ptr_array_index(sheets, i);
        if (sheet->lit)
            refresh_tiles(world, side, sheet);
    }
}

static void tile_archive(const World *world, ChartSheet *sheet, int number, Archive *archive) {
    ChartedTile *tile = &sheet->tiles[number];
    if (tile_mask_has(&sheet->explored, number))
        ARCHIVE_IN(archive, "chart.seen_tick", tile->seen_tick, 0, world->now);
    ARCHIVE_IN(archive, "chart.concentrate_g", tile->concentrate_g, 0, GREATEST_AMOUNT);
    if (tile_mask_has(&sheet->surveyed, number)) {
        ARCHIVE_IN(archive, "chart.first_ore_g", tile->first_ore_g, 0, GREATEST_AMOUNT / SHEET_TILE_COUNT);
        ARCHIVE_IN(archive, "chart.dug_g", tile->dug_g, 0, tile->first_ore_g);
    }
}

static void sheet_archive(const World *world, ChartSheet *sheet, Archive *archive) {
    ARCHIVE(archive, "chart.lit", sheet->lit);
    for (int row = 0; row < SHEET_SQUARES && sheet->lit; row++)
        ARCHIVE(archive, "chart.squares", sheet->squares[row]);
    for (int row = 0; row < SHEET_TILES; row++) {
        if (archive_loading(archive))
            sheet->in_sight.rows[row] = tiles_in_sight(world, sheet, row);
        ARCHIVE(archive, "chart.explored", sheet->explored.rows[row]);
        ARCHIVE(archive, "chart.surveyed", sheet->surveyed.rows[row]);
        for (unsigned known = sheet->explored.rows[row] | sheet->surveyed.rows[row]; known; known &= known - 1)
            tile_archive(world, sheet, row * SHEET_TILES + __builtin_ctz(known), archive);
    }
}

void chart_archive(World *world, Side *side, Archive *archive) {
    const size_t count = archive_count(archive, "chart.sheets", side->chart.all->len, G_MAXINT);
    for (size_t i = 0; i < count && archive_ok(archive); i++)
        sheet_archive(world, sheets_archive_one(&side->chart, i, ground_last_sheet(world), archive), archive);
}
