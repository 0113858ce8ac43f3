// The player's machines, and what the editor does to them away from the screen.
#include "client/screens/arena/model/enlisting.h"
#include "client/screens/arena/model/hangar.h"
#include "client/screens/arena/model/refit.h"
#include "client/screens/arena/model/revisions.h"
#include "tests/support/test.h"

static Hangar *open_hangar(void) {
    g_autofree char *home = test_path("home");
    g_autoptr(GError) error = NULL;
    Hangar *hangar = hangar_new(home, &error);
    ASSERT_NO_ERROR(error);
    return hangar;
}

static int32_t part_named(const Parts *parts, PartKind kind, const char *name) {
    int32_t number = 0;
    while (!g_str_equal(parts->parts[kind][number].name, name)) {
        number++;
        ck_assert_int_lt(number, parts->counts[kind]);
    }
    return number;
}

TEST(any_name_stays_in_the_folder_and_a_taken_one_gets_a_number) {
    g_autoptr(Hangar) hangar = open_hangar();
    Machine machine = machine_new("../Ёж", hangar->parts);
    ck_assert_str_eq(hangar_add(hangar, &machine, NULL)->machine.name, "../Ёж");
    ck_assert_str_eq(hangar_add(hangar, &machine, NULL)->machine.name, "../Ёж 2");
    g_strlcpy(machine.name, "TRAINER", sizeof machine.name);
    ck_assert_str_eq(hangar_add(hangar, &machine, NULL)->machine.name, "TRAINER 2");

    g_autofree char *path = g_strdup(hangar_find(hangar, "../ёж")->path);
    g_strlcpy(machine.name, "Hedgehog", sizeof machine.name);
    ck_assert(g_str_has_suffix(hangar_rename(hangar, path, &machine, NULL)->path, "/machines/hedgehog.mech"));
    g_autoptr(Hangar) reopened = open_hangar();
    ck_assert_uint_eq(reopened->own->len, 3);
    ck_assert_ptr_null(hangar_find(reopened, "../Ёж"));
}

TEST(a_deleted_machine_comes_back_even_if_its_name_is_taken_or_its_file_damaged) {
    g_free(test_write("home/machines/torn.mech", "Torn\nnonsense\n"));
    g_autoptr(Hangar) hangar = open_hangar();
    ASSERT_CONTAINS(hangar_find(hangar, "torn.mech")->problem, "torn.mech:2");
    g_autofree char *torn = hangar_discard(hangar, hangar_find(hangar, "torn.mech"), NULL);

    Machine machine = machine_new("Twin", hangar->parts);
    machine.grid.chips[0] = chip_new(CHIP_JUMP);
    g_autofree char *twin = hangar_discard(hangar, hangar_add(hangar, &machine, NULL), NULL);
    ck_assert_uint_eq(hangar->own->len, 0);
    const Machine usurper = machine_new("Twin", hangar->parts);
    hangar_add(hangar, &usurper, NULL);

    ck_assert(hangar_restore(hangar, twin, NULL) && hangar_restore(hangar, torn, NULL));
    ck_assert(machines_are_alike(&hangar_find(hangar, "Twin 2")->machine, &machine));
    ck_assert_ptr_nonnull(hangar_find(hangar, "torn.mech"));
}

TEST_LOOP(a_file_that_another_program_has_changed_is_never_overwritten, 2) {
    const bool is_renamed = run == 1;
    g_autoptr(Hangar) hangar = open_hangar();
    Machine machine = machine_new("Mine", hangar->parts);
    MachinePlace place = {0};
    ck_assert(hangar_store(hangar, &place, &machine, false, NULL));
    machine.grid.chips[0] = chip_new(CHIP_JUMP);
    ck_assert(hangar_store(hangar, &place, &machine, false, NULL));
    ck_assert_uint_eq(hangar->own->len, 1);

    g_free(test_write("home/machines/mine.mech", "Half typed"));
    g_strlcpy(machine.name, is_renamed ? "Renamed" : "Mine", sizeof machine.name);
    ck_assert(machine_place_is_changed(&place) && hangar_store(hangar, &place, &machine, is_renamed, NULL));
    ck_assert(machines_are_alike(&hangar_find(hangar, machine.name)->machine, &machine));
    ck_assert_ptr_nonnull(hangar_find(hangar, "mine.mech")->problem);
    ck_assert(!machine_place_is_changed(&place));
    machine_place_clear(&place);
}

TEST(no_choice_of_parts_makes_a_machine_that_cannot_be_read_back) {
    g_autoptr(Hangar) hangar = open_hangar();
    g_autofree char *path = test_path("draft.mech");
    Machine machine = hangar_find(hangar, "champion")->machine;
    for (Socket socket = 0; socket < SOCKET_FIRST_WEAPON; socket++) {
        for (int32_t number = hangar->parts->counts[socket_kind(socket)]; number-- > 0;) {
            Machine read;
            g_autoptr(GError) error = NULL;
            refit(&machine, hangar->parts, socket, number);
            ck_assert(hangar_write(hangar, path, &machine, NULL));
            hangar_read(hangar, path, &read, &error);
            ASSERT_NO_ERROR(error);
            ck_assert(machines_are_alike(&read, &machine));
        }
    }
}

TEST(a_machine_that_is_too_heavy_is_kept_but_not_brought_and_a_generator_mends_it) {
    g_autoptr(Hangar) hangar = open_hangar();
    Machine machine = machine_new("Heavy", hangar->parts);
    refit(&machine, hangar->parts, SOCKET_ARMOUR, part_named(hangar->parts, PART_ARMOUR, "Plate"));
    ck_assert(!hangar_can_fight(hangar, hangar_add(hangar, &machine, NULL)));
    ck_assert_str_eq(hangar_favourite(hangar)->name, "Trainer");
    refit(&machine, hangar->parts, SOCKET_GENERATOR, refit_generator_needed(&machine, hangar->parts));
    hangar_add(hangar, &machine, NULL);
    ck_assert_str_eq(hangar_favourite(hangar)->name, "Heavy 2");
}

TEST(undo_brings_back_the_chips_that_a_smaller_cpu_dropped) {
    g_autoptr(Hangar) hangar = open_hangar();
    Machine machine = machine_new("Forgetful", hangar->parts);
    refit(&machine, hangar->parts, SOCKET_CPU, part_named(hangar->parts, PART_CPU, "Scholar"));
    machine.grid.chips[machine.grid.side - 1] = chip_new(CHIP_STOP);
    const Machine whole = machine;
    Revisions revisions = revisions_begin(&machine);
    ck_assert_int_eq(refit(&machine, hangar->parts, SOCKET_CPU, 0), 1);
    ck_assert(revisions_record(&revisions, &machine));
    ck_assert(!revisions_record(&revisions, &machine));
    revisions_step(&revisions, -1, &machine);
    ck_assert(machines_are_alike(&machine, &whole) && !revisions_can_step(&revisions, -1));
    machine.hardware.fuel--;
    ck_assert(revisions_can_step(&revisions, 1) && revisions_record(&revisions, &machine));
    ck_assert(!revisions_can_step(&revisions, 1));
    revisions_clear(&revisions);
}

TEST(a_colony_takes_the_same_logic_as_source_and_as_a_grid_and_still_compiles) {
    g_autoptr(Hangar) hangar = open_hangar();
    const Machine *machine = &hangar_find(hangar, "champion")->machine;
    g_autofree char *library = test_path("colonies");
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = enlisting_found_colony(library, machine->name, &error);
    ASSERT_NO_ERROR(error);
    g_autofree char *source = enlisting_add(folder, hangar->stock, machine, ENLISTED_AS_SOURCE, NULL);
    g_autofree char *design = enlisting_add(folder, hangar->stock, machine, ENLISTED_AS_GRID, NULL);
    ck_assert_str_eq(source, "champion.mir");
    ck_assert_str_eq(design, "champion-2.design");
    g_autoptr(Colony) colony = colony_load(hangar->stock, folder, &error);
    ASSERT_NO_ERROR(error);
    ck_assert_ptr_nonnull(script_find_module(colony->program, "ChampionLogic"));
    ck_assert_ptr_nonnull(script_find_module(colony->program, "Champion2Logic"));
}

TEST(an_enlisted_machine_takes_no_name_that_the_colony_or_the_stock_uses) {
    static const char *const cases[][2] = {{"Brawler", "brawler-2.mir"},
                                           {"Light tank", "light-tank-2.mir"},
                                           {"Sentry", "sentry-2.mir"},
                                           {"1234567890123456789012345678901x", "123456789012345678.mir"}};
    g_autoptr(Hangar) hangar = open_hangar();
    g_autofree char *library = test_path("colonies");
    g_autofree char *folder = enlisting_found_colony(library, "Mine", NULL);
    g_free(test_write("colonies/mine/other.mir", "module SentryLogic : Unit {}\n"));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Machine machine = machine_new(cases[i][0], hangar->parts);
        g_autofree char *source = enlisting_add(folder, hangar->stock, &machine, ENLISTED_AS_SOURCE, NULL);
        ck_assert_str_eq(source, cases[i][1]);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Colony) colony = colony_load(hangar->stock, folder, &error);
    ASSERT_NO_ERROR(error);
    ck_assert_ptr_nonnull(script_find_module(colony->program, "Sentry2Logic"));
}
