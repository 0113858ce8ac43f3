#include "client/screens/match/control/membership.h"
#include "client/screens/match/control/picking.h"
#include "client/screens/match/control/request.h"
#include "tests/client/match/desk.h"

static const Rect WINDOW = {0, 0, 1000, 1000};

TEST(a_box_takes_own_units_and_leaves_the_base_unless_it_is_alone) {
    g_autoptr(Desk) desk = desk_new();
    Selection *selection = &desk->control.selection;
    pick_box(selection, desk->view, &desk->camera, WINDOW, false);
    ck_assert_uint_eq(selection_id(selection, 0), fixture_base(desk->match, 0));

    const uint32_t first = desk_spawn(desk, 0, "Cadet", 12, 0);
    const uint32_t second = desk_spawn(desk, 0, "Miner", -12, 0);
    desk_spawn(desk, 1, "Hauler", 0, 14);
    pick_box(selection, desk->view, &desk->camera, WINDOW, false);
    ck_assert_uint_eq(selection_count(selection), 2);
    ck_assert(selection_has(selection, first) && selection_has(selection, second));

    pick_box(selection, desk->view, &desk->camera, (Rect){0, 0, 20, 20}, false);
    ck_assert_uint_eq(selection_count(selection), 2);
}

TEST(shift_adds_and_takes_away_and_never_mixes_in_an_enemy) {
    g_autoptr(Desk) desk = desk_new();
    const Selection *selection = &desk->control.selection;
    const uint32_t first = desk_spawn(desk, 0, "Cadet", 12, 0);
    const uint32_t second = desk_spawn(desk, 0, "Cadet", -12, 0);
    const uint32_t enemy = desk_spawn(desk, 1, "Hauler", 0, 14);
    DESK_SELECT(desk, first, second, enemy, first);
    ck_assert_uint_eq(selection_count(selection), 1);
    ck_assert(selection_has(selection, second));

    DESK_SELECT(desk, enemy);
    ck_assert(selection->is_foreign);
    ck_assert_uint_eq(desk->control.palette.buttons->len, 0);
    DESK_SELECT(desk, enemy, first);
    ck_assert_uint_eq(selection_count(selection), 1);
    ck_assert(!selection->is_foreign);
}

TEST(a_double_click_takes_the_design_on_screen_only) {
    g_autoptr(Desk) desk = desk_new();
    const uint32_t clicked = desk_spawn(desk, 0, "Cadet", 12, 0);
    const uint32_t near = desk_spawn(desk, 0, "Cadet", -12, 0);
    desk_spawn(desk, 0, "Tank", 0, 12);
    desk_spawn(desk, 0, "Cadet", 0, -26);
    desk->camera.height = 400;
    Selection *selection = &desk->control.selection;
    pick_alike(selection, desk->view, &desk->camera, desk_object(desk, clicked), false);
    ck_assert_uint_eq(selection_count(selection), 2);
    ck_assert_uint_eq(selection_id(selection, 0), clicked);
    ck_assert_uint_eq(selection_id(selection, 1), near);
}

TEST(the_pointer_finds_a_unit_at_any_zoom_and_nothing_beside_it) {
    g_autoptr(Desk) desk = desk_new();
    const uint32_t unit = desk_spawn(desk, 0, "Cadet", 20, 0);
    for (int step = 0; step < 6; step++) {
        desk->camera.pixels_per_metre = 1 << step;
        const Vec2 centre = camera_to_screen(&desk->camera, object_place(desk_object(desk, unit)));
        ck_assert_uint_eq(target_at(desk->view, &desk->camera, (Vec2){centre.x + 3, centre.y}).object, unit);
        ck_assert_uint_eq(target_at(desk->view, &desk->camera, (Vec2){centre.x + 80, centre.y}).object, 0);
    }
}

TEST(groups_are_stored_grown_recalled_and_forget_the_dead) {
    g_autoptr(Desk) desk = desk_new();
    Controls *control = &desk->control;
    const uint32_t first = desk_spawn(desk, 0, "Cadet", 12, 0);
    const uint32_t second = desk_spawn(desk, 0, "Cadet", -12, 0);
    DESK_SELECT(desk, first);
    control_store_group(control, 9, false);
    DESK_SELECT(desk, second);
    control_store_group(control, 9, true);
    control_recall_group(control, 3, false);
    ck_assert_uint_eq(selection_count(&control->selection), 1);
    control_recall_group(control, 9, false);
    ck_assert_uint_eq(selection_count(&control->selection), 2);

    world_damage(match_world(desk->match), 0, first, 62 * MEGAJOULE);
    desk_settle(desk);
    ck_assert_uint_eq(selection_count(&control->groups[9]), 1);
    ck_assert_uint_eq(selection_leader(&control->selection)->record.id, second);
}

TEST(the_idle_key_goes_round_idle_fighters_until_a_worker_is_idle) {
    g_autoptr(Desk) desk = desk_new();
    Selection *selection = &desk->control.selection;
    ck_assert(!pick_next(selection, desk->view, ROLE_IDLE_FIGHTER));
    const uint32_t first = desk_spawn(desk, 0, "Cadet", 12, 0);
    const uint32_t second = desk_spawn(desk, 0, "Cadet", -12, 0);
    desk_spawn(desk, 0, "Miner", 0, 12);
    const uint32_t expected[] = {MIN(first, second), MAX(first, second), MIN(first, second)};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        ck_assert(pick_next(selection, desk->view, ROLE_IDLE_FIGHTER));
        ck_assert_uint_eq(selection_id(selection, 0), expected[i]);
    }

    const uint32_t worker = desk_spawn(desk, 0, "Miner", 0, -12);
    DESK_SELECT(desk, worker);
    request_press_slot(&desk->control, BUTTON_STOP, false);
    desk_settle(desk);
    size_t counts[ROLE_COUNT];
    count_roles(desk->view, counts);
    ck_assert(pick_all(selection, desk->view, idle_role(counts), false));
    ck_assert_uint_eq(selection_count(selection), 1);
    ck_assert_uint_eq(selection_id(selection, 0), worker);
}

TEST(a_member_on_automatic_selects_its_formation_and_one_on_manual_only_itself) {
    g_autoptr(Desk) desk = desk_new();
    Controls *control = &desk->control;
    const uint32_t first = desk_spawn(desk, 0, "Cadet", 12, 0);
    const uint32_t second = desk_spawn(desk, 0, "Cadet", -12, 0);
    const uint32_t third = desk_spawn(desk, 0, "Cadet", 0, 12);
    DESK_SELECT(desk, first, second);
    membership_form(control);
    desk_settle(desk);
    DESK_SELECT(desk, first, third);
    membership_form(control);
    desk_settle(desk);

    DESK_SELECT(desk, second);
    ck_assert_uint_eq(selection_count(&control->selection), 3);
    ck_assert_str_eq(palette_party(&control->palette, 0)->module->name, "Formation");
    ck_assert_ptr_null(palette_find(&control->palette, "Report"));

    pick_within(&control->selection, desk->view, desk_object(desk, third), false, false);
    membership_set_manual(control, true);
    desk_settle(desk);
    DESK_SELECT(desk, third);
    ck_assert_uint_eq(selection_count(&control->selection), 1);
    ck_assert_ptr_nonnull(palette_find(&control->palette, "Report"));
    DESK_SELECT(desk, first);
    ck_assert_uint_eq(selection_count(&control->selection), 2);

    membership_disband(control);
    desk_settle(desk);
    DESK_SELECT(desk, first);
    ck_assert_uint_eq(selection_count(&control->selection), 1);
}
