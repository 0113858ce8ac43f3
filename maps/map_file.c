#include "maps/map_file.h"

#include "common/base/arena.h"
#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "maps/terrain_state.h"

#include <string.h>

enum {
    FORMAT_VERSION = 2,
    MAX_FILE_BYTES = (MAX_MAP_FILE_SIDE + 64) * (MAX_MAP_FILE_SIDE + 64),
    MAX_DEPOSIT_SIDE = 128,
    MAX_DEPOSITS = 1000,
    DEPOSIT_CELL_KG = 100 * 1000,
};

static const char VERSION_PREFIX[] = "mirror44 map ";
static const char SCALE_PREFIX[] = "scale ";
static const char START_SYMBOLS[MAX_COLONIES + 1] = "123456789abcdefg";

// symbols[i] stands for kinds[i].
typedef struct {
    const char *symbols;
    const uint8_t *kinds;
    const char *hint;
} Legend;

static const Legend OWN_LEGEND = {
    ".:,~W#BS$123456789abcdefg",
    (const uint8_t[TERRAIN_KIND_COUNT + 1 + MAX_COLONIES]){TERRAIN_PLAIN, TERRAIN_SAND, TERRAIN_SWAMP,
                                                           TERRAIN_SHALLOW_WATER, TERRAIN_DEEP_WATER, TERRAIN_ROCK,
                                                           TERRAIN_BRICK, TERRAIN_STEEL},
    ". : , ~ W # B S $ or a start, 1 to 9 and a to g",
};

static const Legend MOVING_AI_LEGEND = {
    ".G@OTSW",
    (const uint8_t[]){TERRAIN_PLAIN, TERRAIN_PLAIN, TERRAIN_ROCK, TERRAIN_ROCK, TERRAIN_ROCK, TERRAIN_SWAMP,
                      TERRAIN_DEEP_WATER},
    ". G @ O T S or W",
};

typedef struct {
    char *text;
    int number; // in the file
} Line;

typedef struct {
    const char *name;
    Line *rows; // of the grid, once the heading has been taken off
    int32_t width, height;
    GError **error;
    int32_t scale; // a symbol stands for a square of so many cells a side
} Grid;

// Cuts the text into lines in place, leaving out comments, blank lines and trailing spaces.
static GArray *split_lines(char *text) {
    GArray *lines = g_array_new(false, false, sizeof(Line));
    for (int number = 1; text; number++) {
        char *end = strchr(text, '\n');
        if (end)
            *end++ = '\0';
        *strchrnul(text, ';') = '\0';
        const Line line = {g_strchomp(text), number};
        if (*text != '\0')
            g_array_append_val(lines, line);
        text = end;
    }
    return lines;
}

// Takes off the first row, which must be `prefix` and a number.
static bool take_number(Grid *grid, const char *prefix, int32_t *value) {
    guint64 number = 0;
    if (grid->height == 0)
        return error_at(grid->error, grid->name, 0, 0, "the file ends before its \"%sN\" line", prefix);
    const Line *line = grid->rows;
    if (g_ascii_strncasecmp(line->text, prefix, strlen(prefix)) != 0 ||
        !g_ascii_string_to_unsigned(g_strchug(line->text + strlen(prefix)), 10, 1, INT32_MAX, &number, NULL))
        return error_at(grid->error, grid->name, line->number, 1, "expected \"%sN\", with N a whole number above 0",
                        prefix);
    *value = (int32_t)number;
    grid->rows++;
    grid->height--;
    return true;
}

static bool take_word(Grid *grid, const char *word) {
    if (grid->height == 0 || g_ascii_strcasecmp(grid->rows->text, word) != 0)
        return false;
    grid->rows++;
    grid->height--;
    return true;
}

static bool read_moving_ai_heading(Grid *grid) {
    int32_t height = 0;
    const int height_line = grid->height > 0 ? grid->rows->number : 0;
    if (!take_number(grid, "height ", &height) || !take_number(grid, "width ", &grid->width))
        return false;
    if (!take_word(grid, "map"))
        return error_at(grid->error, grid->name, grid->rows[-1].number + 1, 1, "expected the line \"map\"");
    if (grid->height != height)
        return error_at(grid->error, grid->name, height_line, 1, "the height is given as %d, but the map has %d rows",
                        height, grid->height);
    return true;
}

static bool read_own_heading(Grid *grid) {
    int32_t version = FORMAT_VERSION;
    if (grid->height > 0 && g_ascii_tolower(grid->rows->text[0]) == VERSION_PREFIX[0] &&
        !take_number(grid, VERSION_PREFIX, &version))
        return false;
    if (version > FORMAT_VERSION)
        return error_at(grid->error, grid->name, grid->rows[-1].number, 1,
                        "this map is of version %d, and this program reads up to version %d", version, FORMAT_VERSION);
    if (grid->height > 0 && g_ascii_strncasecmp(grid->rows->text, SCALE_PREFIX, strlen(SCALE_PREFIX)) == 0 &&
        !take_number(grid, SCALE_PREFIX, &grid->scale))
        return false;
    if (grid->scale > MAX_MAP_SCALE)
        return error_at(grid->error, grid->name, grid->rows[-1].number, 1, "the scale is %d at most", MAX_MAP_SCALE);
    if (grid->height == 0)
        return error_at(grid->error, grid->name, 0, 0, "the map has no rows");
    grid->width = (int32_t)g_utf8_strlen(grid->rows->text, -1);
    return true;
}

static bool read_row(const Grid *grid, const Line *row, const Legend *legend, uint8_t *kinds) {
    const int32_t length = (int32_t)strspn(row->text, legend->symbols);
    if (row->text[length] != '\0') {
        g_autofree char *symbol = g_utf8_substring(row->text, length, length + 1);
        g_autofree char *shown = g_unichar_isgraph(g_utf8_get_char(symbol))
                                     ? g_strdup_printf("\"%s\"", symbol)
                                     : g_strdup_printf("the blank character U+%04X", g_utf8_get_char(symbol));
        return error_at(grid->error, grid->name, row->number, length + 1, "%s is not a kind of cell: use %s", shown,
                        legend->hint);
    }
    if (length != grid->width)
        return error_at(grid->error, grid->name, row->number, MIN(length, grid->width) + 1,
                        "this row has %d cells, but the map is %d wide", length, grid->width);
    uint8_t kind_of[CHAR_MAX + 1] = {0};
    for (size_t i = 0; legend->symbols[i]; i++)
        kind_of[(uint8_t)legend->symbols[i]] = legend->kinds[i];
    for (int32_t x = 0; x < length; x++)
        kinds[x] = kind_of[(uint8_t)row->text[x]];
    return true;
}

static bool read_starts(const Grid *grid, Terrain *terrain) {
    Cell cells[MAX_COLONIES] = {0};
    unsigned found = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        const char *row = grid->rows[y].text;
        for (const char *at = strpbrk(row, START_SYMBOLS); at; at = strpbrk(at + 1, START_SYMBOLS)) {
            const ptrdiff_t index = strchr(START_SYMBOLS, *at) - START_SYMBOLS;
            if (found >> index & 1)
                return error_at(grid->error, grid->name, grid->rows[y].number, (int)(at - row) + 1,
                                "start %c is on line %d already", *at, grid->rows[cells[index].y].number);
            found |= 1U << index;
            cells[index] = (Cell){(int32_t)(at - row), y};
        }
    }
    for (size_t i = 0; found >> i != 0; i++) {
        if (!(found >> i & 1))
            return error_at(grid->error, grid->name, 0, 0,
                            "start %c is missing: number the starts from 1, with no gaps", START_SYMBOLS[i]);
        terrain_add_start(terrain, cell_centre(cells[i]));
    }
    return true;
}

// Moves the cell from the grid to `cells`, if it is one of ore.
static void take_ore_cell(const Grid *grid, Cell cell, GArray *cells) {
    if (cell.x < 0 || cell.y < 0 || cell.x >= grid->width || cell.y >= grid->height ||
        grid->rows[cell.y].text[cell.x] != '$')
        return;
    grid->rows[cell.y].text[cell.x] = '.';
    g_array_append_val(cells, cell);
}

static bool read_deposit(const Grid *grid, Cell seed, Terrain *terrain) {
    const int column = seed.x / grid->scale + 1;
    if (deposits_count(terrain->deposits) == MAX_DEPOSITS)
        return error_at(grid->error, grid->name, grid->rows[seed.y].number, column, "a map has %d deposits at most",
                        MAX_DEPOSITS);
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(Cell));
    Cell first = seed;
    Cell last = seed;
    take_ore_cell(grid, seed, cells);
    for (guint i = 0; i < cells->len; i++) {
        const Cell cell = g_array_index(cells, Cell, i);
        first = (Cell){MIN(first.x, cell.x), MIN(first.y, cell.y)};
        last = (Cell){MAX(last.x, cell.x), MAX(last.y, cell.y)};
        if (MAX(last.x - first.x, last.y - first.y) >= MAX_DEPOSIT_SIDE)
            return error_at(grid->error, grid->name, grid->rows[seed.y].number, column,
                            "a deposit is %d cells across at most", MAX_DEPOSIT_SIDE);
        for (int32_t around = 0; around < 9; around++)
            take_ore_cell(grid, (Cell){cell.x + around % 3 - 1, cell.y + around / 3 - 1}, cells);
    }
    g_auto(OrePatch) patch = ore_patch_new(first, last.x - first.x + 1, last.y - first.y + 1);
    for (guint i = 0; i < cells->len; i++) {
        const Cell cell = g_array_index(cells, Cell, i);
        patch.ore_kg[(cell.y - first.y) * patch.width + cell.x - first.x] = DEPOSIT_CELL_KG;
    }
    deposits_add(terrain->deposits, &patch, (Cell){0, 0});
    return true;
}

static bool read_cells(const Grid *grid, const Legend *legend, Terrain *terrain) {
    terrain->cells = g_malloc((size_t)grid->width * (size_t)grid->height);
    for (int32_t y = 0; y < grid->height; y++)
        if (!read_row(grid, &grid->rows[y], legend, &terrain->cells[(ptrdiff_t)y * grid->width]))
            return false;
    for (int32_t y = 0; y < grid->height; y++) {
        const char *row = grid->rows[y].text;
        for (const char *ore = strchr(row, '$'); ore; ore = strchr(ore, '$'))
            if (!read_deposit(grid, (Cell){(int32_t)(ore - row), y}, terrain))
                return false;
    }
    return read_starts(grid, terrain);
}

static Terrain *read_terrain(const Grid *grid, const Legend *legend) {
    g_autoptr(Terrain) terrain = terrain_new_flat(grid->width, grid->height);
    return read_cells(grid, legend, terrain) ? g_steal_pointer(&terrain) : NULL;
}

// The grid is read as written too, so that a mistake is reported in its true column, and each start stays one.
static Terrain *read_scaled_terrain(const Grid *grid) {
    g_auto(Arena) arena = {0};
    Grid large = *grid;
    large.width *= grid->scale;
    large.height *= grid->scale;
    large.rows = ARENA_NEW(&arena, Line, (size_t)large.height);
    for (int32_t y = 0; y < large.height; y++) {
        const Line *row = &grid->rows[y / grid->scale];
        large.rows[y] = (Line){ARENA_NEW(&arena, char, (size_t)large.width + 1), row->number};
        for (int32_t x = 0; x < large.width && row->text[x / grid->scale] != '\0'; x++)
            large.rows[y].text[x] = row->text[x / grid->scale];
        g_strdelimit(large.rows[y].text, START_SYMBOLS, '.');
    }
    Grid written = *grid;
    written.scale = 1;
    g_autoptr(Terrain) small = read_terrain(&written, &OWN_LEGEND);
    Terrain *terrain = small ? read_terrain(&large, &OWN_LEGEND) : NULL;
    for (size_t i = 0; terrain && i < terrain_start_count(small); i++)
        terrain_add_start(terrain, point_scale(terrain_start(small, i), grid->scale, 1));
    return terrain;
}

Terrain *map_file_parse(const char *name, const char *text, gssize length, GError **error) {
    g_autofree char *decoded = text_decode(name, text, length < 0 ? strlen(text) : (size_t)length, error);
    if (!decoded)
        return NULL;
    g_autoptr(GArray) lines = split_lines(decoded);
    Grid grid = {name, (Line *)lines->data, 0, (int32_t)lines->len, error, 1};
    const bool is_moving_ai = take_word(&grid, "type octile");
    if (!(is_moving_ai ? read_moving_ai_heading(&grid) : read_own_heading(&grid)))
        return NULL;
    if (MAX(grid.width, grid.height) > MAX_MAP_FILE_SIDE / grid.scale) {
        error_at(error, name, 0, 0, "a map file is %d x %d cells at most, and this one is %d x %d", MAX_MAP_FILE_SIDE,
                 MAX_MAP_FILE_SIDE, grid.width * grid.scale, grid.height * grid.scale);
        return NULL;
    }
    return grid.scale > 1 ? read_scaled_terrain(&grid)
                          : read_terrain(&grid, is_moving_ai ? &MOVING_AI_LEGEND : &OWN_LEGEND);
}

Terrain *map_file_load(const char *path, GError **error) {
    g_autoptr(GBytes) file = file_read(path, MAX_FILE_BYTES, error);
    if (!file)
        return NULL;
    size_t size = 0;
    const char *text = g_bytes_get_data(file, &size);
    return map_file_parse(path, size > 0 ? text : "", (gssize)size, error);
}
