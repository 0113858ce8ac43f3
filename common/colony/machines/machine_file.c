// Reading a .mech file. A value's place is its meaning, so every error says what belongs on that line.
#include "common/base/format.h"
#include "common/base/text.h"
#include "common/colony/machines/machine.h"

#include <math.h>

// The first layout has no line for its version. A later one begins with this and its number.
#define VERSION_MARK "mirror44 mech "

enum { GENERATOR_LINE = 4, SHOWN_CHARACTERS = 40 };

// After a failure it reads no more, and gives values that are in range.
typedef struct {
    const Parts *parts;
    const char *file;
    char *rest;        // of the text, which is cut into lines in place
    const char *value; // on the present line, without the spaces round it; NULL past the end
    int line;
    GError *failure;
} Reader;

static void advance(Reader *reader) {
    reader->line++;
    reader->value = NULL;
    if (*reader->rest == '\0')
        return;
    char *line = reader->rest;
    reader->rest += strcspn(line, "\n");
    if (*reader->rest)
        *reader->rest++ = '\0';
    reader->value = g_strstrip(line);
}

static char *describe_line(const char *value) {
    if (!value || !*value)
        return g_strdup(value ? "it is blank" : "the file ends before it");
    g_autofree char *cut = g_utf8_substring(value, 0, MIN(g_utf8_strlen(value, -1), SHOWN_CHARACTERS));
    g_autofree char *shown = text_printable(cut, false);
    return g_strdup_printf("it says '%s'", shown);
}

G_GNUC_PRINTF(2, 3) static void refuse(Reader *reader, const char *format, ...) {
    if (reader->failure)
        return;
    g_autofree char *expected = NULL;
    FORMAT_ARGUMENTS(expected, format);
    g_autofree char *found = describe_line(reader->value);
    error_at(&reader->failure, reader->file, reader->line, 1, "this line must hold %s; %s", expected, found);
}

static bool holds_number(const Reader *reader, int32_t least, int32_t greatest, int32_t *number) {
    int64_t whole = 0;
    if (!reader->value || !text_to_decimal(reader->value, 1, &whole, NULL) || whole < least || whole > greatest)
        return false;
    *number = (int32_t)whole;
    return true;
}

// In any letter case, and however its parts are joined: "Assault gun" is also assault_gun and AssaultGun.
static bool holds_word(const Reader *reader, const char *word) {
    static const char JOINERS[] = " _-";
    const char *value = reader->value;
    if (!value || !*word)
        return value && !*value;
    for (;; value++, word++) {
        value += strspn(value, JOINERS);
        word += strspn(word, JOINERS);
        if (!*word || g_ascii_tolower(*value) != g_ascii_tolower(*word))
            return !*word && !*value;
    }
}

static void read_name(Reader *reader, char name[NAME_SIZE]) {
    advance(reader);
    if (reader->value && g_str_has_prefix(reader->value, VERSION_MARK))
        error_at(&reader->failure, reader->file, 1, 1, "this machine is of a newer version; use a newer release");
    else if (reader->value && text_check_line("", reader->value, strlen(reader->value), MAX_NAME_CHARACTERS, NULL))
        g_strlcpy(name, reader->value, NAME_SIZE);
    else
        refuse(reader, "the machine's name, of 1 to %d characters", MAX_NAME_CHARACTERS);
}

// By its number, or by its name.
static int32_t read_part(Reader *reader, PartKind kind, const char *what) {
    const Parts *parts = reader->parts;
    int32_t number = 0;
    advance(reader);
    if (holds_number(reader, 0, parts->counts[kind] - 1, &number) ||
        (kind == PART_SUB_WEAPON && holds_word(reader, "")))
        return number;
    g_autoptr(GString) choices = g_string_new("");
    for (; number < parts->counts[kind]; number++) {
        if (holds_word(reader, parts->parts[kind][number].name))
            return number;
        g_string_append_printf(choices, "%s%02d %s", number ? ", " : "", number, parts->parts[kind][number].name);
    }
    refuse(reader, "the number of %s (%s)", what, choices->str);
    return 0;
}

static void read_hardware(Reader *reader, Hardware *hardware) {
    hardware->platform = read_part(reader, PART_PLATFORM, "the platform");
    hardware->cpu = read_part(reader, PART_CPU, "the CPU");
    hardware->generator = read_part(reader, PART_GENERATOR, "the generator");
    const Part *frame = &reader->parts->parts[PART_PLATFORM][hardware->platform];
    const int32_t greatest_fuel = (int32_t)frame->platform.greatest_fuel;
    advance(reader);
    if (!holds_number(reader, 0, greatest_fuel, &hardware->fuel))
        refuse(reader, "the fuel load, a whole number from 0 to %d on the platform %s", greatest_fuel, frame->name);
    hardware->armour = read_part(reader, PART_ARMOUR, "the armour");
    hardware->weapons[SLOT_RIGHT_WEAPON] = read_part(reader, PART_MAIN_WEAPON, "the right weapon");
    hardware->weapons[SLOT_LEFT_WEAPON] = read_part(reader, PART_MAIN_WEAPON, "the left weapon");
    for (int slot = 0; slot < SUB_WEAPON_SLOTS; slot++) {
        g_autofree char *what = g_strdup_printf("sub-weapon %d", slot + 1);
        if (slot < frame->platform.sub_weapon_slots) {
            hardware->weapons[SLOT_FIRST_SUB_WEAPON + slot] = read_part(reader, PART_SUB_WEAPON, what);
            continue;
        }
        advance(reader);
        if (!holds_word(reader, "") && !holds_number(reader, 0, 0, &(int32_t){0}))
            refuse(reader, "nothing, since the platform %s has no slot for %s", frame->name, what);
    }
}

static ChipKind read_chip_kind(Reader *reader, CellName cell) {
    static const struct {
        const char *name;
        ChipKind kind;
    } OTHER_NAMES[] = {{"", CHIP_EMPTY},
                       {"none", CHIP_EMPTY},
                       {"main weapon", CHIP_MAIN_WEAPON},
                       {"sub weapon", CHIP_SUB_WEAPON},
                       {"enemy shot", CHIP_SHOT}};
    advance(reader);
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_NAMES); i++) {
        if (holds_word(reader, OTHER_NAMES[i].name))
            return OTHER_NAMES[i].kind;
    }
    for (ChipKind kind = 0; kind < CHIP_KIND_COUNT; kind++) {
        if (holds_word(reader, CHIP_TYPES[kind].name))
            return kind;
    }
    g_autoptr(GString) names = g_string_new("");
    for (ChipKind kind = 0; kind < CHIP_KIND_COUNT; kind++)
        g_string_append_printf(names, "%s%s", kind ? ", " : "", CHIP_TYPES[kind].name);
    refuse(reader, "the name of chip %s (%s)", cell.text, names->str);
    return CHIP_EMPTY;
}

static void read_exits(Reader *reader, CellName cell, Chip *chip) {
    const ChipType *type = &CHIP_TYPES[chip->kind];
    const bool branches = type->group == CHIP_GROUP_BRANCH;
    const int32_t greatest = chip->kind == CHIP_EMPTY ? 0 : (branches ? 11 : 1) * CHIP_EXIT_LEFT;
    int32_t exits = 0;
    advance(reader);
    if ((holds_number(reader, 0, greatest, &exits) || (chip->kind == CHIP_EMPTY && holds_word(reader, ""))) &&
        exits % 10 < CHIP_EXIT_COUNT) {
        chip->exit = (ChipExit)(exits % 10);
        chip->branch_exit = (ChipExit)(exits / 10);
    } else if (chip->kind == CHIP_EMPTY) {
        refuse(reader, "0, since the empty cell %s has no exits", cell.text);
    } else {
        refuse(reader, "the exits of chip %s (%s): 0 none, 1 up, 2 right, 3 down or 4 left, %s", cell.text, type->name,
               branches ? "with the tens digit for \"yes\"" : "in one digit");
    }
}

static char *describe_values(const ChipOption *option) {
    if (!option->choices)
        return g_strdup_printf("a whole number from %d to %d%s%s", option->least, option->greatest,
                               *option->unit ? " " : "", option->unit);
    GString *text = g_string_new("");
    for (int32_t value = 0; option->choices[value]; value++)
        g_string_append_printf(text, "%s%d %s", value ? ", " : "", value, option->choices[value]);
    return g_string_free(text, false);
}

// A choice may be given by its word.
static int32_t read_option(Reader *reader, CellName cell, const ChipType *type, int32_t index) {
    const ChipOption *option = &type->options[index];
    int32_t value = option->least;
    advance(reader);
    if (holds_number(reader, option->least, option->greatest, &value))
        return value;
    if (index >= type->option_count) {
        if (!holds_word(reader, ""))
            refuse(reader, "0, since chip %s (%s) does not use option %d", cell.text, type->name, index + 1);
        return 0;
    }
    for (; option->choices && option->choices[value]; value++) {
        if (holds_word(reader, option->choices[value]))
            return value;
    }
    g_autofree char *values = describe_values(option);
    refuse(reader, "option %d of chip %s (%s), its %s: %s", index + 1, cell.text, type->name, option->name, values);
    return option->least;
}

static void read_grid(Reader *reader, ChipGrid *grid) {
    for (int32_t cell = 0; cell < grid->side * grid->side && !reader->failure; cell++) {
        const CellName name = chip_grid_cell_name(grid, cell);
        Chip *chip = &grid->chips[cell];
        chip->kind = read_chip_kind(reader, name);
        read_exits(reader, name, chip);
        for (int32_t option = 0; option < CHIP_OPTIONS; option++)
            chip->options[option] = read_option(reader, name, &CHIP_TYPES[chip->kind], option);
    }
    do
        advance(reader);
    while (holds_word(reader, ""));
    if (reader->value)
        refuse(reader, "nothing, since the CPU's grid of %d x %d is full", grid->side, grid->side);
}

bool machine_parse_draft(Machine *machine, const Parts *parts, const char *file, const char *text, size_t length,
                         GError **error) {
    g_autofree char *decoded = text_decode(file, text, length, error);
    if (!decoded)
        return false;
    g_autofree char *plain = text_plain_spaces(decoded);
    Reader reader = {.parts = parts, .file = file, .rest = plain};
    Machine read = {0};
    read_name(&reader, read.name);
    read_hardware(&reader, &read.hardware);
    read.grid.side = hardware_figures(&read.hardware, parts).grid_side;
    read_grid(&reader, &read.grid);
    if (reader.failure) {
        g_propagate_error(error, reader.failure);
        return false;
    }
    *machine = read;
    return true;
}

bool machine_parse(Machine *machine, const Parts *parts, const char *file, const char *text, size_t length,
                   GError **error) {
    if (!machine_parse_draft(machine, parts, file, text, length, error))
        return false;
    if (hardware_check(&machine->hardware, parts) == HARDWARE_SOUND)
        return true;
    const MachineFigures figures = hardware_figures(&machine->hardware, parts);
    return error_at(error, file, GENERATOR_LINE, 1,
                    "this line must hold a generator whose output carries the machine's weight of %.0f; that of %s is "
                    "%.0f. Choose a stronger one, or lighter parts",
                    ceil(figures.weight), parts->parts[PART_GENERATOR][machine->hardware.generator].name,
                    figures.weight_limit);
}
