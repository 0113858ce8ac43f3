#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/colony/stock.h"
#include "common/rules/amounts.h"
#include "common/rules/figures.h"
#include "server/lab/commands.h"

#include <stdio.h>

// Each figure goes both into the table for people and into the JSON object.
typedef struct {
    GString *table;
    json_t *object;
} Sheet;

static void add(Sheet *sheet, const char *key, double value, const char *unit) {
    json_object_set_new(sheet->object, key, json_real(value));
    g_autofree char *label = g_strdelimit(g_strdup(key), "_", ' ');
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(sheet->table, "%-16s %8s %s\n", label, g_ascii_formatd(number, sizeof number, "%.5g", value),
                           unit);
}

static void add_unless_zero(Sheet *sheet, const char *key, double value, const char *unit) {
    if (value != 0)
        add(sheet, key, value, unit);
}

static void add_hull(Sheet *sheet, const Figures *figures, const Rules *rules) {
    add(sheet, "mass", in_tonnes(figures->mass_g), "t");
    add(sheet, "cost", in_tonnes(figures->cost_g), "t of metal");
    add(sheet, "build_time", in_tonnes(figures->mass_g) / rules->factory.output_tps, "s");
    add(sheet, "capacity", in_tonnes(figures->capacity_g), "t");
    add(sheet, "load", in_tonnes(figures->load_g), "t");
    add(sheet, "speed", figures_speed_mps(figures, 0), "m/s");
    if (figures->hold_g > 0)
        add(sheet, "speed_when_full", figures_speed_mps(figures, figures->hold_g), "m/s");
    add(sheet, "radius", in_metres(figures->radius), "m");
    add(sheet, "sight", in_metres(figures->sight), "m");
    add(sheet, "armour", in_megajoules(figures->armour_j), "MJ");
    add_unless_zero(sheet, "shield", in_megajoules(figures->shield_j), "MJ");
    add_unless_zero(sheet, "shield_recharge", in_megawatts(figures->shield_recharge_j), "MJ/s");
    add_unless_zero(sheet, "field_radius", in_metres(figures->field_radius), "m");
    add_unless_zero(sheet, "hold", in_tonnes(figures->hold_g), "t");
    add_unless_zero(sheet, "drilling", in_tonnes(figures->drill_g * TICKS_PER_SECOND), "t/s");
}

static void add_energy(Sheet *sheet, const Figures *figures) {
    const double speed_mps = figures_speed_mps(figures, 0);
    const double moving_mw = figures_moving_mw(figures);
    add(sheet, "energy", in_megajoules(figures->energy_j), "MJ");
    add_unless_zero(sheet, "output", in_megawatts(figures->output_j), "MJ/s");
    add(sheet, "use_when_moving", moving_mw, "MJ/s");
    if (speed_mps > 0 && moving_mw > in_megawatts(figures->output_j))
        add(sheet, "travel",
            speed_mps * in_megajoules(figures->energy_j) / (moving_mw - in_megawatts(figures->output_j)),
            "m on a charge");
}

static void add_weapons(Sheet *sheet, const Figures *figures) {
    add_unless_zero(sheet, "firepower", in_megawatts(figures->firepower_j), "MJ/s");
    json_t *weapons = json_array();
    for (size_t i = 0; i < figures->weapon_count; i++) {
        const WeaponFigures *weapon = &figures->weapons[i];
        const double reload_s = in_seconds(weapon->reload_ticks);
        json_array_append_new(weapons, json_pack("{s:s, s:f, s:f, s:f}", "block", BLOCK_NAMES[weapon->kind], "power",
                                                 in_megajoules(weapon->power_j), "reload", reload_s, "range",
                                                 in_metres(weapon->range)));
        g_string_append_printf(sheet->table, "%-16s %8.5g MJ every %g s, to %g m\n", BLOCK_NAMES[weapon->kind],
                               in_megajoules(weapon->power_j), reload_s, in_metres(weapon->range));
    }
    json_object_set_new(sheet->object, "weapons", weapons);
}

static const char *const WARNINGS[] = {
    [OVERSIGHT_NO_ENERGY] =
        "with no accumulator or reactor it can neither move nor work; add a line such as accumulator = 2",
    [OVERSIGHT_SHORT_SIGHT] =
        "a cannon reaches farther than the unit sees, so it needs a friend to spot for it, or a larger radar",
};

static void describe(const Design *design, const Rules *rules, const char *path, bool as_json) {
    g_auto(Figures) figures;
    figures_derive(&figures, design, rules, NULL);
    g_autoptr(GString) table = g_string_new(NULL);
    Sheet sheet = {table, json_pack("{s:s, s:s, s:s}", "name", design->name, "module", design->module, "chassis",
                                    CHASSIS_NAMES[design->chassis])};
    add_hull(&sheet, &figures, rules);
    add_energy(&sheet, &figures);
    add_weapons(&sheet, &figures);
    if (as_json) {
        cli_print_json(sheet.object);
    } else {
        printf("%s: %s, with the module %s\n\n%s", design->name, CHASSIS_NAMES[design->chassis], design->module,
               table->str);
        json_decref(sheet.object);
    }
    g_autoptr(GError) warning = NULL;
    if (figures_oversight(&figures) != OVERSIGHT_NONE) {
        error_at(&warning, path, 0, 0, "warning: %s", WARNINGS[figures_oversight(&figures)]);
        fflush(stdout);
        cli_fail(warning);
    }
}

static const Design *stock_design(const Stock *stock, const char *name) {
    for (guint i = 0; i < stock->designs->len; i++) {
        const Design *design = g_ptr_array_index(stock->designs, i);
        if (g_ascii_strcasecmp(design->name, name) == 0)
            return design;
    }
    return g_ascii_strcasecmp(stock->base->name, name) == 0 ? stock->base : NULL;
}

static Design *read_design(const Rules *rules, const char *path, GError **error) {
    g_autoptr(GBytes) file = file_read(path, MAX_SOURCE_BYTES, error);
    return file ? design_parse(rules, path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error) : NULL;
}

ExitStatus design_command(int argc, char **argv) {
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print one JSON object", NULL},
                                    G_OPTION_ENTRY_NULL};
    cli_parse(
        &(CommandLine){.name = "mirror44-lab design",
                       .operands = "FILE",
                       .options = options,
                       .min_operands = 1,
                       .max_operands = 1,
                       .summary = "Checks a design and prints its figures. FILE may also be a stock design's name."},
        &argc, &argv);
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(&error);
    if (!stock)
        return cli_fail(error);
    const Design *design = g_file_test(argv[1], G_FILE_TEST_EXISTS) ? NULL : stock_design(stock, argv[1]);
    g_autoptr(Design) own = design ? NULL : read_design(&stock->rules, argv[1], &error);
    if (!design && !own)
        return cli_fail(error);
    describe(design ? design : own, &stock->rules, argv[1], as_json);
    return EXIT_DONE;
}
