#include "common/base/file.h"
#include "common/base/ini_text.h"
#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/rules/amounts.h"
#include "common/rules/design_edit.h"
#include "common/rules/figures.h"
#include "tests/support/test.h"

#define RULES_1 SOURCE_DIR "/tests/fixtures/rules-1.ini"
#define SHIPPED_RULES SOURCE_DIR "/data/rules.ini"

// Seven lines, so the first block stands on line 9.
#define HULL(chassis, tonnes)                                                       \
    "[design]\nname = Trial\n[hull]\nchassis = " chassis "\nchassis_mass = " tonnes \
    "\nengine_mass = 4\narmour_mass = 5\n[blocks]\n"
#define ROOMY HULL("tracked", "100")

static char *read_text(const char *path) {
    g_autoptr(GError) error = NULL;
    char *text = file_read_text(path, MAX_SOURCE_BYTES, &error);
    ASSERT_NO_ERROR(error);
    return text;
}

static Rules read_rules(const char *path) {
    g_autofree char *text = read_text(path);
    g_autoptr(GError) error = NULL;
    Rules rules;
    rules_parse(&rules, path, text, strlen(text), &error);
    ASSERT_NO_ERROR(error);
    return rules;
}

static Design *parse(const Rules *rules, const char *text) {
    g_autoptr(GError) error = NULL;
    Design *design = design_parse(rules, "trial.design", text, strlen(text), &error);
    ASSERT_NO_ERROR(error);
    return design;
}

static Figures derive(const char *text, const TechLevels *levels) {
    const Rules rules = read_rules(RULES_1);
    g_autoptr(Design) design = parse(&rules, text);
    Figures figures;
    figures_derive(&figures, design, &rules, levels);
    return figures;
}

TEST(the_shipped_rules_keep_the_figures_that_define_the_game) {
    const Rules rules = read_rules(SHIPPED_RULES);
    const double fixed_t[FIRST_SUPPLY_BLOCK] = {
        [BLOCK_REACTOR] = 50,   [BLOCK_ANALYSER] = 30, [BLOCK_REPAIR] = 75,     [BLOCK_TELEPORT] = 500,
        [BLOCK_REFINERY] = 100, [BLOCK_FACTORY] = 200, [BLOCK_LABORATORY] = 100};
    ck_assert_mem_eq(rules.fixed_mass_t, fixed_t, sizeof fixed_t);
    const double shipped[] = {rules.hull.least_block_mass_t,
                              rules.hull.contact_m,
                              rules.shield.recharge_mw_per_t,
                              rules.refinery.concentrate_per_metal,
                              rules.refinery.wreck_per_metal,
                              rules.factory.metal_per_t,
                              rules.energy.charging_share_per_s,
                              rules.hold.transfer_tps,
                              rules.wreck.t_per_mj,
                              rules.wreck.life_s,
                              rules.match.starting_metal_t,
                              rules.match.regrowth_tps,
                              rules.chassis[CHASSIS_WHEELED].holding_mw_per_t,
                              rules.chassis[CHASSIS_TRACKED].holding_mw_per_t};
    const double defined[] = {1, 3, 0.1, 3, 1, 2, 0.1, 5, 1, 300, 1000, 0.001, 0, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(defined); i++)
        ck_assert_double_eq(shipped[i], defined[i]);
}

static const char *const STOCK_NAMES[] = {"Scout",      "Miner",     "Hauler",  "Prospector", "Tanker",
                                          "Tank",       "Rocketeer", "Brawler", "Helicopter", "Repairer",
                                          "Laboratory", "Outpost",   "Factory", "Gate"};

static Design *read_shipped_design(const Rules *rules, const char *name) {
    g_autofree char *stem = g_ascii_strdown(name, -1);
    g_autofree char *path = g_strdup_printf(SOURCE_DIR "/data/designs/%s.design", stem);
    g_autofree char *text = read_text(path);
    Design *design = parse(rules, text);
    ck_assert_str_eq(design->name, name);
    return design;
}

TEST(the_base_has_its_standard_design) {
    const Rules rules = read_rules(SHIPPED_RULES);
    g_autoptr(Design) design = read_shipped_design(&rules, "Base");
    g_auto(Figures) base;
    figures_derive(&base, design, &rules, NULL);
    const int32_t blocks[BLOCK_KIND_COUNT] = {[BLOCK_REACTOR] = 4, [BLOCK_REFINERY] = 1, [BLOCK_FACTORY] = 2};
    ck_assert_mem_eq(base.block_count, blocks, sizeof blocks);
    ck_assert_int_eq(design->chassis, CHASSIS_TRACKED);
    ck_assert_int_eq(design->armour_g, 50 * TONNE);
}

TEST(the_manual_gives_the_figures_of_the_stock_designs) {
    const Rules rules = read_rules(SHIPPED_RULES);
    g_autofree char *manual = read_text(SOURCE_DIR "/docs/designs.md");
    for (size_t i = 0; i < G_N_ELEMENTS(STOCK_NAMES); i++) {
        g_autoptr(Design) design = read_shipped_design(&rules, STOCK_NAMES[i]);
        g_auto(Figures) figures;
        figures_derive(&figures, design, &rules, NULL);
        g_autofree char *row =
            g_strdup_printf("| %s | %g | %.1f | %g | %.0f |", STOCK_NAMES[i], in_tonnes(figures.cost_g),
                            figures_speed_mps(&figures, 0), in_megajoules(figures.armour_j), in_metres(figures.sight));
        ck_assert_msg(strstr(manual, row), "docs/designs.md lacks the row \"%s\"", row);
    }
}

TEST(a_rules_file_is_refused_with_the_place_and_the_cause) {
    const char *cases[][3] = {{"contact = 3", "contact = 300", "contact is 300, but must be at most 10"},
                              {"contact = 3", "contacts = 3", "did you mean 'contact'"},
                              {"version = 1", "version = 2\nnovelty = 1", "rules are of version 2"}};
    g_autofree char *good = read_text(RULES_1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(good);
        g_string_replace(text, cases[i][0], cases[i][1], 1);
        g_autoptr(GError) error = NULL;
        Rules rules;
        ck_assert(!rules_parse(&rules, "rules.ini", text->str, text->len, &error));
        ASSERT_ERROR(error, cases[i][2]);
    }
}

TEST(a_broken_design_is_refused_with_the_line_the_rule_and_the_mend) {
    const char *cases[][4] = {
        {HULL("tracked", "1") "hold = 2", ":5:", "full holds, which weigh 31 t",
         "chassis_mass = 3.1, or take 21 t off"},
        {HULL("wheeled", "1") "radar = 1", ":5:", "carry 6 t", "chassis_mass = 1.67,"},
        {ROOMY "reactor = 40", ":9:", "always weighs 50 t", "reactor = 50"},
        {ROOMY "drill = 0.5", ":9:", "1 t or more", "drill = 1"},
        {ROOMY "radar = 1\nradar = 2", ":10:", "only 1, and line 9", "remove this line"},
        {ROOMY "shield = 1\nshield = 1", ":10:", "only 1", "remove"},
        {HULL("boat", "100") "teleport = 500\nteleport = 500", ":10:", "only 1", "remove"},
        {ROOMY "radar = 1\nanalyser = 30\nanalyser = 30", ":11:", "only 1", "remove"},
        {ROOMY "analyser = 30", ":9:", "needs a radar", "radar = 1"},
        {ROOMY "cannon = 2 range=121", ":9:", "from 20 to 120", "range=120"},
        {ROOMY "rockets = 2 reload=0.1", ":9:", "from 0.2 to 3", "reload=0.2"},
        {ROOMY "shield = 2 recharge=25", ":9:", "from 0.01 to 0.99", "recharge=0.99"},
        {ROOMY "shield = 16 radius=2", ":9:", "inside the hull", "radius=2.51"},
        {HULL("tracked", "2000"), ":5:", "2000 t at most", "take 9 t off"},
        {"[design]\nname = a\n[hull]\nchassis = boat\nchassis_mass = 1", ":5:", "3 t or more", "chassis_mass = 3"},
        {ROOMY "engine_mass = 2", ":9:", "'engine_mass' belongs", "under [hull]"},
        {ROOMY "canon = 2", ":9:", "unknown block", "did you mean 'cannon'"},
        {ROOMY "rockets = 2 range=50", ":9:", "not one of its parameters", "reload=NUMBER"},
        {ROOMY "cannon = 2 range=30 range=40", ":9:", "given twice", "keep one"},
        {ROOMY "cannon = range=30", ":9:", "mass in tonnes comes first", "cannon = 2"},
        {ROOMY "cannon = 2,5", ":9:", "2,5", "cannon"},
        {ROOMY "cannon = 5t", ":9:", "5t", "cannon"},
        {HULL("hover", "5"), ":4:", "cannot be 'hover'", "wheeled"},
        {"[design]\nversion = 2\nname = a", ":2:", "of version 2", "newer release"},
    };
    const Rules rules = read_rules(RULES_1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        ck_assert_msg(!design_parse(&rules, "trial.design", cases[i][0], strlen(cases[i][0]), &error), "case %zu", i);
        for (size_t part = 1; part < 4; part++)
            ASSERT_CONTAINS(error->message, cases[i][part]);
    }
}

TEST(a_file_as_people_save_it_reads_as_a_clean_one_and_as_it_is_written_back) {
    const Rules rules = read_rules(RULES_1);
    g_autoptr(Design) clean = parse(&rules, ROOMY "reactor = 50\nreactor = 50\ncannon = 5 range=40 reload=0.5\n");
    g_autoptr(Design) untidy =
        parse(&rules,
              "\xEF\xBB\xBF[Design]\r\nNAME=Trial\r\n[HULL]\r\n  Chassis = Tracked ; note\r\nchassis_mass=100.0\r\n"
              "engine_mass = 4\r\narmour_mass = 5\r\n[Blocks]\r\nReactor = 50\r\nreactor =\r\nCANNON = 5\tReload = .5");
    g_autofree char *written = design_format(clean);
    g_autoptr(Design) reread = parse(&rules, written);
    g_autofree char *from_untidy = design_format(untidy);
    g_autofree char *from_reread = design_format(reread);
    ASSERT_CONTAINS(written, "module = Unit");
    ck_assert_str_eq(from_untidy, written);
    ck_assert_str_eq(from_reread, written);
}

TEST(the_hull_gives_capacity_speed_and_protection) {
    g_auto(Figures) figures = derive(HULL("wheeled", "16") "hold = 2", NULL);
    ck_assert_int_eq(figures.mass_g, 27 * TONNE);
    ck_assert_int_eq(figures.cost_g, 54 * TONNE);
    ck_assert_int_eq(figures.capacity_g, 96 * TONNE);
    ck_assert_int_eq(figures.armour_j, 60 * MEGAJOULE);
    ck_assert_int_eq(figures.radius, 3 * METRE / 2);
    ck_assert_double_eq_tol(figures_speed_mps(&figures, 0), 40 * 1.3 * 4 / 27, 1e-9);
    ck_assert_double_eq_tol(figures_speed_mps(&figures, 20 * TONNE), 40 * 1.3 * 4 / 47, 1e-9);

    g_auto(Figures) racer =
        derive("[design]\nname = a\n[hull]\nchassis = wheeled\nchassis_mass = 0.5\nengine_mass = 2.5", NULL);
    ck_assert_double_eq(figures_speed_mps(&racer, 0), 20);
    ck_assert_int_eq(racer.radius, 3 * METRE / 4);
}

TEST(the_designer_sets_the_ratios_of_a_block) {
    g_auto(Figures) figures =
        derive(HULL("tracked", "16") "cannon = 5 range=80 reload=3\nrockets = 4 reload=2\ndischarger = 1 reload=0.5\n"
                                     "shield = 20 recharge=0.25 radius=4\nradar = 9",
               NULL);
    ck_assert_int_eq(figures.weapons[0].power_j, 3 * MEGAJOULE);
    ck_assert_int_eq(figures.weapons[0].reload_ticks, 60);
    ck_assert_int_eq(figures.weapons[1].power_j, 2 * MEGAJOULE);
    ck_assert_int_eq(figures.weapons[2].power_j, joules_of(1.2));
    ck_assert_int_eq(figures.shield_recharge_j * TICKS_PER_SECOND, joules_of(0.5));
    ck_assert_int_eq(figures.shield_j, 15 * 16 * MEGAJOULE / 2); // the hull's radius is 2 m
    ck_assert_int_eq(figures.sight, 120 * METRE);
}

TEST(a_parameter_that_breaks_the_rules_has_the_figures_of_the_nearest_lawful_one) {
    const char *text = "[design]\nname = A\n[hull]\nchassis = tracked\nchassis_mass = 3\n[blocks]\ncannon = 1 range=0";
    const Rules rules = read_rules(RULES_1);
    g_autoptr(Design) design = design_read(&rules, "a.design", text, strlen(text), NULL);
    g_auto(Figures) figures = {0};
    figures_derive(&figures, design, &rules, NULL);
    ck_assert_int_eq(figures.range, 20 * METRE);
    ck_assert_int_eq(figures.weapons[0].power_j, 800000);
}

TEST(technologies_follow_their_two_curves) {
    ck_assert_double_eq(tech_factor(TECH_ARMOUR, 0), 1);
    ck_assert_double_eq_tol(tech_factor(TECH_ARMOUR, 1), 1.1, 1e-12);
    ck_assert_double_eq_tol(tech_factor(TECH_ARMOUR, 2), 1.1667, 1e-4);
    ck_assert_double_eq_tol(tech_factor(TECH_ARMOUR, 8), 1.3333, 1e-4);
    ck_assert_double_eq_tol(tech_factor(TECH_ARMOUR, 1000000), 1.5, 1e-5);
    ck_assert_double_eq_tol(tech_factor(TECH_RELOAD, 1), 0.9, 1e-12);
    ck_assert_double_eq_tol(tech_factor(TECH_RELOAD, 1000000), 0.5, 1e-5);
}

static void list_improvable(const Figures *figures, double listed[FIRST_SUPPLY_TECH]) {
    const double values[FIRST_SUPPLY_TECH] = {
        (double)figures->output_j,
        (double)(figures->energy_j - figures->output_j * 100),
        figures->sight,
        (double)figures->shield_j,
        (double)figures->shield_recharge_j,
        (double)figures->armour_j,
        figures_speed_mps(figures, 0),
        (double)figures->hold_g,
        (double)figures->weapons[0].power_j,
        (double)figures->weapons[1].power_j,
        (double)figures->weapons[2].power_j,
        (double)figures->drill_g,
        (double)figures->transfer_g,
        (double)figures->repair_j,
        (double)figures->refinery_g,
        (double)figures->production_g,
        figures->weapons[0].reload_ticks,
        figures->moving_j_per_g,
        figures->teleport_j_per_g,
    };
    memcpy(listed, values, sizeof values);
}

TEST(each_technology_multiplies_its_own_figure_and_no_other) {
    const char *everything =
        ROOMY "reactor = 50\naccumulator = 1\nradar = 1\nshield = 4\ncannon = 1\nrockets = 1\ndischarger = 1\n"
              "drill = 1\nhold = 1\nrepair = 75\nteleport = 500\nrefinery = 100\nfactory = 200";
    g_auto(Figures) plain = derive(everything, NULL);
    double before[FIRST_SUPPLY_TECH];
    double after[FIRST_SUPPLY_TECH];
    list_improvable(&plain, before);
    for (int tech = 0; tech < FIRST_SUPPLY_TECH; tech++) {
        TechLevels levels = {0};
        levels.level[tech] = 4;
        g_auto(Figures) improved = derive(everything, &levels);
        list_improvable(&improved, after);
        const double factor = tech >= TECH_RELOAD ? 0.75 : 1.25;
        for (int figure = 0; figure < FIRST_SUPPLY_TECH; figure++)
            ck_assert_double_eq_tol(after[figure] / before[figure], figure == tech ? factor : 1, 1e-6);
    }
}

static const char BY_HAND[] = "; Mine.\n[Design]\nName = Trial   ; so called\n\n[hull]\nchassis = TRACKED\n"
                              "# it was 3\nchassis_mass=2.50 # enough\n\n[blocks]   ; sorted\nradar = 1 ; eyes\n"
                              "; the gun\ncannon  =  5 ; teeth\nhold = 1.0";

TEST(a_rewrite_changes_only_what_was_edited_and_keeps_the_comments) {
    const Rules rules = read_rules(SHIPPED_RULES);
    g_autoptr(Design) design = parse(&rules, BY_HAND);
    g_autofree char *same = design_rewrite(design, &rules, BY_HAND);
    ck_assert_str_eq(same, BY_HAND);

    g_free(design->name);
    design->name = g_strdup("Mk # 2");
    design->chassis_g = 3 * TONNE;
    design->engine_g = TONNE / 2;
    design->blocks[1].range_m = 55;
    design_remove_block(design, 0);
    design_add_block(design, &rules, BLOCK_REACTOR);
    g_autofree char *changed = design_rewrite(design, &rules, BY_HAND);
    ck_assert_str_eq(changed, "; Mine.\n[Design]\nName = \"Mk # 2\"   ; so called\n\n[hull]\nchassis = TRACKED\n"
                              "# it was 3\nchassis_mass=3 # enough\nengine_mass = 0.5\n\n[blocks]   ; sorted\n"
                              "; the gun\ncannon  =  5 range=55 reload=1 ; teeth\nhold = 1.0\nreactor = 50\n");
    ck_assert(ini_text_can_hold("one ; two") && !ini_text_can_hold("a\" ; b' ; c"));
}

static void edit_at_random(Design *design, const Rules *rules, Random *random) {
    const int64_t mass_g = random_between(random, 0, random_below(random, 4) == 0 ? 30000 : 30) * TONNE / 10;
    const size_t index = random_below(random, design->block_count + 1);
    const BlockParameter parameter = (BlockParameter)random_below(random, PARAMETER_COUNT);
    int64_t *const hull[] = {&design->chassis_g, &design->engine_g, &design->armour_g};
    if (index == design->block_count || random_below(random, 3) == 0) {
        design_add_block(design, rules, (BlockKind)random_below(random, BLOCK_LABORATORY + 1));
        design->chassis = (Chassis)random_below(random, CHASSIS_COUNT);
        *hull[random_below(random, G_N_ELEMENTS(hull))] = mass_g;
    } else if (block_has_parameter(design->blocks[index].kind, parameter)) {
        block_set_parameter(&design->blocks[index], parameter, random_between(random, 0, 300) / 2.0);
    } else if (random_below(random, 2) == 0) {
        design->blocks[index].mass_g = mass_g;
    } else {
        design_remove_block(design, index);
    }
}

TEST(any_edits_read_back_and_mending_makes_any_design_legal) {
    const Rules rules = read_rules(SHIPPED_RULES);
    for (uint64_t seed = 0; seed < 100; seed++) {
        Random random = {seed};
        g_autoptr(Design) design = parse(&rules, BY_HAND);
        for (int edit = random_between(&random, 1, 20); edit > 0; edit--)
            edit_at_random(design, &rules, &random);
        g_autofree char *text = design_rewrite(design, &rules, BY_HAND);
        g_autoptr(Design) read = design_read(&rules, "", text, strlen(text), NULL);
        g_autofree char *meant = design_format(design);
        g_autofree char *found = design_format(read);
        ck_assert_str_eq(found, meant);
        for (int mends = 0; !design_check(design, &rules, "", NULL); mends++) {
            ck_assert_msg(mends < 40, "mending does not end for\n%s", meant);
            g_autoptr(GArray) faults = design_faults(design, &rules);
            design_mend(design, &rules, &g_array_index(faults, DesignFault, 0));
        }
    }
}
