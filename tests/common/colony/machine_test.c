#include "common/base/file.h"
#include "common/colony/garage.h"
#include "common/script/chips/grid_source.h"
#include "tests/support/test.h"

#define FIXTURE SOURCE_DIR "/tests/fixtures/version-1.mech"

enum { HEAD_LINES = 12, CHIP_LINES = 10, TRAINER_LINES = HEAD_LINES + 16 * CHIP_LINES };

static char *fixture_text(void) {
    return file_read_text(FIXTURE, MAX_SOURCE_BYTES, NULL);
}

static bool parse(Machine *machine, const Stock *stock, const char *text, GError **error) {
    return machine_parse(machine, stock->parts, "a.mech", text, strlen(text), error);
}

// With a NULL value, the line is taken out.
static char *with_line(const char *text, int line, const char *value) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GString *changed = g_string_new("");
    for (int i = 0; lines[i + 1]; i++) {
        if (i + 1 != line || value)
            g_string_append_printf(changed, "%s\n", i + 1 == line ? value : lines[i]);
    }
    return g_string_free(changed, false);
}

TEST(part_00_of_each_kind_is_the_trainer) {
    g_autoptr(Stock) stock = stock_load(NULL);
    const Parts *parts = stock->parts;
    const Machine trainer = machine_new("T", parts);
    const MachineFigures figures = hardware_figures(&trainer.hardware, parts);
    const PlatformPart *platform = figures.platform;
    ck_assert(platform->type == PLATFORM_BIPED && platform->hit_points == 100 && platform->turn == 0.01 &&
              platform->arc == 1);
    ck_assert(platform->greatest_fuel == 200 && parts->parts[PART_PLATFORM][0].weight == 500 &&
              platform->armour_weight == 200);
    ck_assert_double_eq(platform->turning_fuel, 0.001);
    for (const Gait *gait = platform->gaits; gait < platform->gaits + GAIT_COUNT; gait++) {
        ck_assert(gait->speed == 1 && gait->jump_ticks == 20 && gait->landing_ticks == 10);
        ck_assert(gait->walking_fuel == 0.001 && gait->jumping_fuel == 0.05);
    }
    ck_assert(figures.chip_ticks == 4 && figures.grid_side == 4);
    const Part *generator = &parts->parts[PART_GENERATOR][0];
    ck_assert(generator->generator.output == 1000 && generator->generator.efficiency == 10 && generator->weight == 100);
    ck_assert(figures.takes_off == 1 && parts->parts[PART_ARMOUR][0].armour.weight_factor == 1);
    ck_assert(figures.weapons[SLOT_RIGHT_WEAPON]->type == WEAPON_ASSAULT_GUN &&
              figures.weapons[SLOT_LEFT_WEAPON]->power == 5);
    ck_assert(figures.weapons[SLOT_FIRST_SUB_WEAPON]->type == WEAPON_NONE &&
              parts->parts[PART_SUB_WEAPON][0].weight == 0);
    for (PartKind kind = 0; kind < PART_KIND_COUNT; kind++)
        ck_assert_int_ge(parts->counts[kind], 4);
}

TEST(legs_carry_as_much_as_the_generators_output_and_a_tank_anything) {
    g_autoptr(Stock) stock = stock_load(NULL);
    Parts *parts = stock->parts;
    for (int32_t platform = 0; platform < parts->counts[PART_PLATFORM]; platform++) {
        const Hardware hardware = {.platform = platform, .fuel = 100, .armour = 2};
        const Part *frame = &parts->parts[PART_PLATFORM][platform];
        const double weight = frame->weight +
                              frame->platform.armour_weight * parts->parts[PART_ARMOUR][2].armour.weight_factor + 100 +
                              100 * parts->scale.fuel_weight + 2 * parts->parts[PART_MAIN_WEAPON][0].weight;
        ck_assert_double_eq(hardware_figures(&hardware, parts).weight, weight);
        parts->parts[PART_GENERATOR][0].generator.output = weight;
        ck_assert_int_eq(hardware_check(&hardware, parts), HARDWARE_SOUND);
        parts->parts[PART_GENERATOR][0].generator.output = weight - 1;
        ck_assert_int_eq(hardware_check(&hardware, parts),
                         frame->platform.type == PLATFORM_TANK ? HARDWARE_SOUND : HARDWARE_TOO_HEAVY);
    }
}

TEST(a_file_of_version_1_is_read_line_by_line_and_written_back_the_same) {
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autofree char *text = fixture_text();
    Machine machine;
    ck_assert(parse(&machine, stock, text, NULL));
    ck_assert_str_eq(machine.name, "Старый friend");
    ck_assert_mem_eq(&machine.hardware, &((Hardware){1, 3, 2, 350, 1, {4, 5, 3, 1}}), sizeof(Hardware));
    ck_assert_mem_eq(&machine.grid.chips[0], &((Chip){CHIP_ENEMY, CHIP_EXIT_RIGHT, CHIP_EXIT_DOWN, {-10, 110, 44}}),
                     sizeof(Chip));
    ck_assert(machine.grid.chips[1].kind == CHIP_TURN && machine.grid.chips[4].kind == CHIP_MAIN_WEAPON);
    g_autofree char *written = machine_format(&machine, stock->parts);
    ck_assert_str_eq(written, text);
    g_autofree char *module = machine_module_name(&machine);
    ck_assert_str_eq(module, "СтарыйFriendLogic");
}

TEST(a_file_as_people_save_it_means_the_same) {
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autofree char *text = fixture_text();
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autofree char *windows = g_strjoinv(" \t\r\n ", lines);
    char *const variants[] = {g_strconcat("\xEF\xBB\xBF", windows, "\r\n\r\n", NULL),
                              g_strjoinv("\r", lines),
                              g_strndup(text, strlen(text) - 1),
                              with_line(text, 2, "1"),
                              with_line(text, 2, "hare"),
                              with_line(text, 11, "00"),
                              with_line(text, 13, "ENEMY"),
                              with_line(text, 16, "110.0"),
                              with_line(text, 18, ""),
                              with_line(text, 25, "Right")};
    Machine clean;
    ck_assert(parse(&clean, stock, text, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        g_autoptr(GError) error = NULL;
        Machine machine;
        parse(&machine, stock, variants[i], &error);
        ASSERT_NO_ERROR(error);
        ck_assert(g_str_equal(machine.name, clean.name) &&
                  memcmp(&machine.hardware, &clean.hardware, sizeof clean.hardware) == 0);
        ck_assert_mem_eq(&machine.grid, &clean.grid, sizeof clean.grid);
        g_free(variants[i]);
    }
}

TEST(names_may_be_spelt_out_and_joined_in_any_way) {
    static const struct {
        const char *name;
        ChipKind kind;
    } CASES[] = {{"Enemy Shot", CHIP_SHOT}, {"enemy_shot", CHIP_SHOT}, {"EnemyShot", CHIP_SHOT}, {"enemy", CHIP_ENEMY}};
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autofree char *text = fixture_text();
    g_autofree char *armed = with_line(text, 7, "ASSAULT-GUN");
    g_autofree char *blank = with_line(armed, TRAINER_LINES - CHIP_LINES + 1, "");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *variant = with_line(blank, HEAD_LINES + 1, CASES[i].name);
        g_autoptr(GError) error = NULL;
        Machine machine;
        parse(&machine, stock, variant, &error);
        ASSERT_NO_ERROR(error);
        ck_assert_int_eq(machine.grid.chips[0].kind, CASES[i].kind);
        ck_assert_int_eq(machine.hardware.weapons[SLOT_RIGHT_WEAPON], 0);
    }
}

// Whether a colony of that source and two copies of that .mech file compiles.
static bool compiles_with(Stock *stock, const char *source, const char *mech) {
    g_autoptr(Bundle) files = bundle_new("");
    ck_assert(bundle_add(files, "a.mir", source, strlen(source), NULL));
    ck_assert(bundle_add(files, "a.mech", mech, strlen(mech), NULL));
    ck_assert(bundle_add(files, "copy.mech", mech, strlen(mech), NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(Colony) colony = colony_compile(stock, files, &error);
    ck_assert(colony || strstr(error->message, ".mech"));
    return colony != NULL;
}

TEST(a_file_that_nothing_uses_cannot_break_its_colony) {
    g_autoptr(Stock) stock = stock_load(NULL);
    const Machine machine = machine_new("Old", stock->parts);
    g_autofree char *sound = machine_format(&machine, stock->parts);
    ck_assert(compiles_with(stock, "", "Old\nnotes"));
    ck_assert(compiles_with(stock, "", sound));
    ck_assert(compiles_with(stock, "module OldLogic : Unit { }", sound));
    ck_assert(!compiles_with(stock, "module Heir : OldLogic { }", "Old\nnotes"));
}

TEST(a_manifest_names_its_machine_as_any_system_spells_the_file) {
    static const char MANIFEST[] = "[colony]\nmachine = .\\Мой\\A.MECH\n";
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autofree char *text = fixture_text();
    g_autofree char *typed = with_line(text, 1, "Ёж\u00A0");
    g_autoptr(Bundle) files = bundle_new("");
    ck_assert(bundle_add(files, "colony.ini", MANIFEST, strlen(MANIFEST), NULL));
    ck_assert(bundle_add(files, "мои\u0306/a.mech", typed, strlen(typed), NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(Colony) colony = colony_compile(stock, files, &error);
    ASSERT_NO_ERROR(error);
    ck_assert_str_eq(colony->name, "Ёж");
}

TEST(a_damaged_file_is_refused_with_its_line_and_what_belongs_there) {
    static const struct {
        int line;
        const char *value;
        const char *message;
    } CASES[] = {
        {1, "", "a.mech:1:1: this line must hold the machine's name"},
        {1, "mirror44 mech 2", "newer version"},
        {2, "99", "a.mech:2:1: this line must hold the number of the platform (00 Trainer, 01 Hare"},
        {3, "quick", "a.mech:3:1: this line must hold the number of the CPU"},
        {4, "00", "a.mech:4:1: this line must hold a generator whose output carries"},
        {5, "401", "a.mech:5:1: this line must hold the fuel load, a whole number from 0 to 400"},
        {5, "3,5", "it says '3,5'"},
        {8, "", "a.mech:8:1: this line must hold the number of the left weapon"},
        {11, "01", "a.mech:11:1: this line must hold nothing, since the platform Hare has no slot for sub-weapon 3"},
        {13, "enmy", "a.mech:13:1: this line must hold the name of chip A1 (empty, move,"},
        {14, "35", "a.mech:14:1: this line must hold the exits of chip A1"},
        {16, "0",
         "a.mech:16:1: this line must hold option 2 of chip A1 (enemy), its width: a whole number from 1 to 360 "
         "degrees"},
        {20, "7", "a.mech:20:1: this line must hold 0, since chip A1 (enemy) does not use option 6"},
        {24, "22", "a.mech:24:1: this line must hold the exits of chip B1 (turn)"},
        {25, "2", "its side: 0 left, 1 right"},
        {3, "02", "a.mech:173:1: this line must hold the name of chip E3"},
        {TRAINER_LINES, "0\nmove", "a.mech:173:1: this line must hold nothing, since the CPU's grid of 4 x 4 is full"},
        {TRAINER_LINES, NULL,
         "a.mech:172:1: this line must hold 0, since chip D4 (empty) does not use option 8; the file ends"},
        {1, "\xFF\xFE", "a.mech:1:1: this is not UTF-8"},
    };
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autofree char *text = fixture_text();
    g_autoptr(GError) error = NULL;
    Machine machine;
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *damaged = with_line(text, CASES[i].line, CASES[i].value);
        ck_assert(!parse(&machine, stock, damaged, &error));
        ASSERT_ERROR(error, CASES[i].message);
    }
    for (int line = 1; line <= TRAINER_LINES; line++) {
        g_autofree char *damaged = with_line(text, line, NULL);
        ck_assert(!parse(&machine, stock, damaged, &error));
        ASSERT_ERROR(error, "this line must hold");
    }
}

TEST(a_grid_reads_as_code_in_which_each_line_knows_its_chip) {
    g_autoptr(Stock) stock = stock_load(NULL);
    Machine machine;
    ck_assert(garage_read(&machine, stock->parts, FIXTURE, NULL));
    g_auto(GridSource) source = grid_source_write(&machine.grid, "Friend");
    ASSERT_CONTAINS(source.text, "        while true {\n"
                                 "            await chip(\"A1\")\n"
                                 "            if enemyIn(-10, 110, 44) {\n"
                                 "                await chip(\"A2\")\n"
                                 "                fireMain(Arm.both, 2)\n"
                                 "            } else {\n"
                                 "                await chip(\"B1\")\n"
                                 "                turnRight(30)\n"
                                 "            }\n"
                                 "        }\n");
    g_auto(GStrv) lines = g_strsplit(source.text, "\n", -1);
    ck_assert_uint_eq(source.line_cells->len, g_strv_length(lines) - 1);
    ASSERT_CONTAINS(lines[grid_source_line_of(&source, 4) - 1], "chip(\"A2\")");
    ck_assert_int_eq(grid_source_line_of(&source, 2), 0);
}

TEST(a_design_can_name_the_module_of_the_longest_name) {
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autofree char *name = g_strnfill(MAX_NAME_CHARACTERS, '7');
    const Machine machine = machine_new(name, stock->parts);
    g_autoptr(Colony) colony = garage_compile(stock, &machine, NULL);
    g_autofree char *text = design_format(colony->designs->pdata[0]);
    g_autoptr(GError) error = NULL;
    g_autoptr(Design) design = design_parse(&stock->rules, "a.design", text, strlen(text), &error);
    ASSERT_NO_ERROR(error);
    g_autofree char *module = machine_module_name(&machine);
    ck_assert_str_eq(design->module, module);
}

TEST(any_name_gives_a_module_that_compiles) {
    static const char *const NAMES[] = {"44", "while", "\"; {", "Unit", "机甲 №1"};
    g_autoptr(Stock) stock = stock_load(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        const Machine machine = machine_new(NAMES[i], stock->parts);
        g_autoptr(GError) error = NULL;
        g_autoptr(Colony) colony = garage_compile(stock, &machine, &error);
        ASSERT_NO_ERROR(error);
        ck_assert_str_eq(colony->name, NAMES[i]);
    }
}

TEST(the_lessons_share_their_hardware_and_have_their_words_in_both_languages) {
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autoptr(GPtrArray) english = garage_lessons(stock->parts, "de", NULL);
    g_autoptr(GPtrArray) russian = garage_lessons(stock->parts, "ru", NULL);
    ck_assert_uint_eq(english->len, 5);
    const Lesson *first = g_ptr_array_index(english, 0);
    for (guint i = 0; i < english->len; i++) {
        const Lesson *lesson = g_ptr_array_index(english, i);
        const Lesson *translated = g_ptr_array_index(russian, i);
        ck_assert_mem_eq(&lesson->solution.hardware, &first->opponent.hardware, sizeof(Hardware));
        ck_assert(*lesson->idea && !g_str_equal(lesson->idea, translated->idea) &&
                  !g_str_equal(lesson->task, translated->task));
    }
}

TEST(the_stock_machines_have_every_type_of_platform_and_weapon) {
    g_autoptr(Stock) stock = stock_load(NULL);
    g_auto(GStrv) names = garage_stock_names();
    unsigned platforms = 0;
    unsigned weapons = 0;
    for (char **name = names; *name; name++) {
        Machine machine;
        ck_assert(garage_read(&machine, stock->parts, *name, NULL));
        const MachineFigures figures = hardware_figures(&machine.hardware, stock->parts);
        platforms |= 1U << machine.hardware.platform;
        for (int slot = 0; slot < WEAPON_SLOTS; slot++)
            weapons |= 1U << figures.weapons[slot]->type;
    }
    ck_assert_uint_eq(platforms, (1U << stock->parts->counts[PART_PLATFORM]) - 1);
    ck_assert_uint_eq(weapons, (1U << WEAPON_TYPE_COUNT) - 1);
}
