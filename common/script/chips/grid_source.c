// A chip that one path leads to is written in that path, so a grid shaped like a tree becomes nested ifs. Where paths
// meet, a passage of its own begins, and a variable says which passage is next.
#include "common/script/chips/grid_source.h"

#include "common/base/text.h"
#include "common/base/units.h"

enum { NO_CELL = -1, INDENT = 4, FIRST_COUNTER_VARIABLE = 10 };

typedef struct {
    const ChipGrid *grid;
    uint64_t junctions; // the cells but the first where paths meet
    GString *text;
    GArray *line_cells;
    int depth;
} Writer;

static uint64_t find_junctions(const ChipGrid *grid) {
    uint64_t entered = 0;
    uint64_t junctions = 0;
    for (uint64_t rest = chip_grid_reachable(grid); rest; rest &= rest - 1) {
        const int32_t cell = __builtin_ctzll(rest);
        const ChipExit exits[] = {grid->chips[cell].exit, grid->chips[cell].branch_exit};
        for (size_t i = 0; i < G_N_ELEMENTS(exits); i++) {
            const uint64_t next = UINT64_C(1) << chip_grid_follow(grid, cell, exits[i]);
            junctions |= entered & next;
            entered |= next;
        }
    }
    return junctions & ~UINT64_C(1);
}

// Indents by the braces at the line's ends.
G_GNUC_PRINTF(3, 4) static void write_line(Writer *writer, int32_t cell, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    writer->depth -= *line == '}';
    g_string_append_printf(writer->text, "%*s%s\n", writer->depth * INDENT, "", line);
    writer->depth += g_str_has_suffix(line, "{");
    g_array_append_val(writer->line_cells, cell);
}

static void write_blank_line(Writer *writer) {
    g_string_append_c(writer->text, '\n');
    g_array_append_vals(writer->line_cells, &(int32_t){NO_CELL}, 1);
}

static const char *choice(const Chip *chip, int option) {
    return CHIP_TYPES[chip->kind].options[option].choices[chip->options[option]];
}

static void write_statement(Writer *writer, int32_t cell) {
    const Chip *chip = &writer->grid->chips[cell];
    const int32_t *options = chip->options;
    switch (chip->kind) {
    case CHIP_MOVE:
        write_line(writer, cell, "walk(Way.%s, %d)", choice(chip, 0), options[1]);
        break;
    case CHIP_JUMP:
        write_line(writer, cell, "leap(Way.%s)", choice(chip, 0));
        break;
    case CHIP_TURN:
        write_line(writer, cell, "%s(%d)", options[0] ? "turnRight" : "turnLeft", options[1]);
        break;
    case CHIP_MAIN_WEAPON:
        write_line(writer, cell, "fireMain(Arm.%s, %d)", choice(chip, 0), options[1]);
        break;
    case CHIP_SUB_WEAPON:
        write_line(writer, cell, "fireSub(%d, %d)", options[0], options[1]);
        break;
    case CHIP_WAIT: {
        g_autofree char *seconds = text_from_decimal(options[0] * 100 / TICKS_PER_SECOND, 100);
        write_line(writer, cell, "await sleep(%s)", seconds);
        break;
    }
    case CHIP_STOP:
        write_line(writer, cell, "halt()");
        break;
    case CHIP_FINISH:
        write_line(writer, cell, "while acting { await sleep(0.05) }");
        break;
    case CHIP_COUNTER:
        write_line(writer, cell, "counter%c %s %d", 'A' + options[0], options[1] ? "+=" : "=", options[2]);
        break;
    default:
        g_assert_not_reached();
    }
}

static char *condition_of(const Chip *chip) {
    static const char *const VARIABLES[] = {"armourPercent",
                                            "energyPercent",
                                            "mainAmmunition(Arm.right)",
                                            "mainAmmunition(Arm.left)",
                                            "subAmmunition(1)",
                                            "subAmmunition(2)",
                                            "subAmmunition(3)",
                                            "subAmmunition(4)",
                                            "floor(time)",
                                            "randomInt(100)",
                                            "counterA",
                                            "counterB",
                                            "counterC",
                                            "counterD"};
    static const char *const COMPARISONS[] = {"<", "==", ">"};
    const int32_t *options = chip->options;
    if (chip->kind == CHIP_VARIABLE)
        return g_strdup_printf("%s %s %d", VARIABLES[options[0]], COMPARISONS[options[1]], options[2]);
    return g_strdup_printf("%sIn(%d, %d, %d)", CHIP_TYPES[chip->kind].name, options[FAN_BEARING], options[FAN_WIDTH],
                           options[FAN_REACH]);
}

static void write_chip(Writer *writer, int32_t cell);

// Going back to the first chip takes no code: it is the end of the loop.
static void write_path(Writer *writer, int32_t from, int32_t to) {
    if (writer->junctions >> to & 1)
        write_line(writer, from, "next = \"%s\"", chip_grid_cell_name(writer->grid, to).text);
    else if (to != 0)
        write_chip(writer, to);
}

static void write_branch(Writer *writer, int32_t cell, int32_t yes, int32_t no) {
    g_autofree char *condition = condition_of(&writer->grid->chips[cell]);
    const bool negated = yes == 0 && no != 0;
    write_line(writer, cell, "if %s%s {", negated ? "not " : "", condition);
    write_path(writer, cell, negated ? no : yes);
    if (!negated && no != 0) {
        write_line(writer, cell, "} else {");
        write_path(writer, cell, no);
    }
    write_line(writer, cell, "}");
}

// No chip is written twice, so this goes MAX_CHIPS deep at most.
static void write_chip(Writer *writer, int32_t cell) {
    const ChipGrid *grid = writer->grid;
    const Chip *chip = &grid->chips[cell];
    const int32_t next = chip_grid_follow(grid, cell, chip->exit);
    write_line(writer, cell, "await chip(\"%s\")", chip_grid_cell_name(grid, cell).text);
    if (CHIP_TYPES[chip->kind].group == CHIP_GROUP_BRANCH) {
        write_branch(writer, cell, chip_grid_follow(grid, cell, chip->branch_exit), next);
    } else if (chip->kind != CHIP_EMPTY) {
        write_statement(writer, cell);
        write_path(writer, cell, next);
    }
}

static void write_passages(Writer *writer) {
    write_line(writer, NO_CELL, "let passage = next");
    write_line(writer, NO_CELL, "next = \"A1\"");
    write_line(writer, NO_CELL, "match passage {");
    for (uint64_t rest = writer->junctions | 1; rest; rest &= rest - 1) {
        const int32_t cell = __builtin_ctzll(rest);
        write_line(writer, NO_CELL, "\"%s\" => {", chip_grid_cell_name(writer->grid, cell).text);
        write_chip(writer, cell);
        write_line(writer, NO_CELL, "}");
    }
    write_line(writer, NO_CELL, "}");
}

static void write_counters(Writer *writer) {
    unsigned used = 0;
    for (uint64_t rest = chip_grid_reachable(writer->grid); rest; rest &= rest - 1) {
        const Chip *chip = &writer->grid->chips[__builtin_ctzll(rest)];
        if (chip->kind == CHIP_COUNTER)
            used |= 1U << chip->options[0];
        else if (chip->kind == CHIP_VARIABLE && chip->options[0] >= FIRST_COUNTER_VARIABLE)
            used |= 1U << (chip->options[0] - FIRST_COUNTER_VARIABLE);
    }
    for (unsigned rest = used; rest; rest &= rest - 1)
        write_line(writer, NO_CELL, "var counter%c = 0", 'A' + __builtin_ctz(rest));
    if (used)
        write_blank_line(writer);
}

GridSource grid_source_write(const ChipGrid *grid, const char *module) {
    Writer writer = {grid, find_junctions(grid), g_string_new(""), g_array_new(false, false, sizeof(int32_t)), 0};
    write_line(&writer, NO_CELL, "// chip() takes as long as the CPU needs for one chip, and lights that cell.");
    write_line(&writer, NO_CELL, "// A fan is a bearing and a width in degrees, then a reach in metres.");
    write_blank_line(&writer);
    write_line(&writer, NO_CELL, "module %s : Unit {", module);
    write_counters(&writer);
    write_line(&writer, NO_CELL, "on Spawned() { start Logic() }");
    write_line(&writer, NO_CELL, "on Idle() { start Logic() }");
    write_blank_line(&writer);
    write_line(&writer, NO_CELL, "algorithm Logic() {");
    write_line(&writer, NO_CELL, "holdFire(true)");
    if (writer.junctions)
        write_line(&writer, NO_CELL, "var next = \"A1\"");
    write_line(&writer, NO_CELL, "while true {");
    if (writer.junctions)
        write_passages(&writer);
    else
        write_chip(&writer, 0);
    while (writer.depth > 0)
        write_line(&writer, NO_CELL, "}");
    return (GridSource){g_string_free(writer.text, false), writer.line_cells};
}

void grid_source_clear(GridSource *source) {
    g_clear_pointer(&source->text, g_free);
    g_clear_pointer(&source->line_cells, g_array_unref);
}

int32_t grid_source_line_of(const GridSource *source, int32_t cell) {
    for (guint i = 0; i < source->line_cells->len; i++) {
        if (g_array_index(source->line_cells, int32_t, i) == cell)
            return (int32_t)i + 1;
    }
    return 0;
}
