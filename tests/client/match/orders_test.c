#include "client/screens/match/control/membership.h"
#include "client/screens/match/control/orders.h"
#include "client/screens/match/control/request.h"
#include "protocol/codec/envelope.h"
#include "tests/client/match/desk.h"

static void press(Desk *desk, const char *button) {
    request_begin(&desk->control, desk_button(desk, button), false, NULL, false);
}

static void choose(Desk *desk, const char *button_name, const char *algorithm) {
    const Button *button = desk_button(desk, button_name);
    for (guint i = 0; i < button->choices->len; i++) {
        const ViewAlgorithm *choice = g_ptr_array_index(button->choices, i);
        if (g_str_equal(choice->name, algorithm)) {
            request_begin(&desk->control, button, false, choice, false);
            return;
        }
    }
    ck_abort_msg("%s does not drop down %s", button_name, algorithm);
}

static void give_option(Desk *desk, const char *name, bool several) {
    ck_assert_int_eq(request_question(&desk->control), QUESTION_OPTION);
    g_autoptr(GArray) options = request_options(&desk->control);
    for (guint i = 0; i < options->len; i++) {
        if (g_str_equal(g_array_index(options, Option, i).name, name)) {
            request_give_option(&desk->control, &g_array_index(options, Option, i), several);
            return;
        }
    }
    ck_abort_msg("%s is not among the options", name);
}

static void right_click(Desk *desk, Target target) {
    order_obvious(&desk->control, target, false);
    desk_settle(desk);
}

static void left_click(Desk *desk, Target target) {
    request_give_target(&desk->control, target, false);
    desk_settle(desk);
}

TEST(buttons_that_the_design_cannot_serve_say_why_and_the_first_seven_stay_put) {
    g_autoptr(Desk) desk = desk_new();
    DESK_SELECT(desk, desk_spawn(desk, 0, "Miner", 12, 0));
    const Palette *palette = &desk->control.palette;
    for (ButtonKind kind = BUTTON_MOVE; kind <= BUTTON_HOLD; kind++)
        ck_assert_int_eq(palette_button(palette, kind)->kind, kind);
    ck_assert_str_eq(palette_button(palette, BUTTON_HOLD + 1)->name, "Mine");
    ck_assert_ptr_null(desk_button(desk, "Work")->refusal);
    ck_assert_str_eq(desk_button(desk, "Attack")->refusal, "Needs a weapon");
    ck_assert_str_eq(desk_button(desk, "Produce")->refusal, "Needs a factory");

    press(desk, "Attack");
    ck_assert_str_eq(desk->control.refusal, "Needs a weapon");
    ck_assert_int_eq(request_question(&desk->control), QUESTION_NONE);
}

TEST(a_right_click_has_each_unit_do_the_obvious_thing) {
    g_autoptr(Desk) desk = desk_new();
    World *world = match_world(desk->match);
    const uint32_t cadet = desk_spawn(desk, 0, "Cadet", 20, 0);
    const uint32_t miner = desk_spawn(desk, 0, "Miner", -20, 0);
    const uint32_t base = fixture_base(desk->match, 0);
    DESK_SELECT(desk, cadet, miner);

    size_t count = 0;
    const DepositRecord *deposit = view_deposits(desk->view, &count);
    ck_assert_uint_gt(count, 0);
    right_click(desk, (Target){.point = world_point_of(deposit->centre)});
    ck_assert_str_eq(desk_running(desk, cadet), "Move");
    ck_assert_str_eq(desk_running(desk, miner), "Mine");

    right_click(desk, desk_target(desk, base));
    ck_assert_str_eq(desk_running(desk, miner), "Guard");
    world_set_concentrate(world, 0, miner, 5 * TONNE);
    world_set_energy(world, 0, cadet, 80 * MEGAJOULE);
    desk_settle(desk);
    right_click(desk, desk_target(desk, base));
    ck_assert_str_eq(desk_running(desk, miner), "Unload");
    ck_assert_str_eq(desk_running(desk, cadet), "Recharge_From");

    right_click(desk, desk_target(desk, desk_spawn(desk, 1, "Hauler", 0, 14)));
    ck_assert_str_eq(desk_running(desk, cadet), "Attack");
    ck_assert_str_eq(desk_running(desk, miner), "Guard");
}

TEST(units_of_different_modules_get_one_command_and_so_travel_together) {
    g_autoptr(Desk) desk = desk_new();
    const uint32_t tank = desk_spawn(desk, 0, "Tank", 12, 0);
    const uint32_t miner = desk_spawn(desk, 0, "Miner", -12, 0);
    DESK_SELECT(desk, tank, miner);
    order_obvious(&desk->control, desk_ground(desk, 0, 14), false);
    ck_assert_uint_eq(desk->commands_sent, 1);
    ck_assert_msg(desk->control.marks->len == 1, "the click is answered before the match has ticked");
}

TEST(attack_fits_what_is_clicked_and_the_unarmed_keep_with_a_fighter) {
    g_autoptr(Desk) desk = desk_new();
    const uint32_t cadet = desk_spawn(desk, 0, "Cadet", 12, 0);
    const uint32_t miner = desk_spawn(desk, 0, "Miner", -12, 0);
    DESK_SELECT(desk, cadet, miner);
    press(desk, "Attack");
    left_click(desk, desk_ground(desk, 0, 25));
    ck_assert_str_eq(desk_running(desk, cadet), "Attack_Move");
    ck_assert_str_eq(desk_running(desk, miner), "Guard");

    const uint32_t enemy = desk_spawn(desk, 1, "Hauler", 0, -14);
    choose(desk, "Attack", "Attack_Ground");
    left_click(desk, desk_target(desk, enemy));
    ck_assert_str_eq(desk_running(desk, cadet), "Attack_Ground");
    press(desk, "Attack");
    left_click(desk, desk_target(desk, enemy));
    ck_assert_str_eq(desk_running(desk, cadet), "Attack");
    press(desk, "Attack");
    left_click(desk, desk_ground(desk, 0, 25));
    ck_assert_str_eq(desk_running(desk, cadet), "Attack_Move");
}

TEST(a_modules_own_choice_becomes_the_buttons_default_and_the_right_clicks) {
    g_autoptr(Desk) desk = desk_new();
    const uint32_t cadet = desk_spawn(desk, 0, "Cadet", 12, 0);
    const uint32_t tank = desk_spawn(desk, 0, "Tank", -12, 0);
    DESK_SELECT(desk, cadet, tank);
    choose(desk, "Move", "Move_Later");
    control_end_request(&desk->control);
    right_click(desk, desk_ground(desk, 0, 25));
    ck_assert_str_eq(desk_running(desk, cadet), "Move_Later");
    ck_assert_str_eq(desk_running(desk, tank), "Move");
}

TEST(a_click_on_the_wrong_kind_of_thing_is_refused_and_asked_for_again) {
    g_autoptr(Desk) desk = desk_new();
    DESK_SELECT(desk, desk_spawn(desk, 0, "Repairer", 14, 0));
    press(desk, "Repair");
    left_click(desk, desk_ground(desk, 0, 25));
    ck_assert_str_eq(desk->control.refusal, "Click a friendly unit");
    ck_assert_int_eq(request_question(&desk->control), QUESTION_TARGET);
    ck_assert_uint_eq(desk->commands_sent, 0);
}

TEST(each_argument_is_asked_for_by_its_type) {
    g_autoptr(Desk) desk = desk_new();
    Controls *control = &desk->control;
    DESK_SELECT(desk, desk_spawn(desk, 0, "Cadet", 12, 0));
    press(desk, "Report");
    ck_assert_int_eq(request_question(control), QUESTION_FIELD);
    ck_assert(!request_give_text(control, "2.5"));
    ck_assert(!request_give_text(control, "99999999999999999999"));
    ck_assert(request_give_text(control, " -12 "));
    const char *const not_numbers[] = {"", "2,5", "5t", "nan", "1e999"};
    for (size_t i = 0; i < G_N_ELEMENTS(not_numbers); i++)
        ck_assert_msg(!request_give_text(control, not_numbers[i]), "took %s", not_numbers[i]);
    ck_assert(request_give_text(control, "2.5"));
    give_option(desk, "true", false);
    give_option(desk, "brisk", false);
    ck_assert(request_give_text(control, "Жук"));
    desk_settle(desk);
    ASSERT_CONTAINS(desk->printed->str, "-12 2.5 true true Жук");
    ck_assert_int_eq(request_question(control), QUESTION_NONE);
}

TEST(a_request_ends_with_the_unit_that_it_was_for) {
    g_autoptr(Desk) desk = desk_new();
    const uint32_t cadet = desk_spawn(desk, 0, "Cadet", 12, 0);
    DESK_SELECT(desk, cadet);
    press(desk, "Patrol");
    world_damage(match_world(desk->match), 0, cadet, 1000 * MEGAJOULE);
    desk_settle(desk);
    ck_assert_int_eq(request_question(&desk->control), QUESTION_NONE);
}

TEST(one_click_queues_one_unit_and_selected_factories_share_the_work) {
    g_autoptr(Desk) desk = desk_new();
    const uint32_t base = fixture_base(desk->match, 0);
    DESK_SELECT(desk, base, desk_spawn(desk, 0, "Factory", 16, 0));
    request_open_menu(&desk->control);
    give_option(desk, "Tank", false);
    give_option(desk, "Cadet", true);
    desk_settle(desk);
    size_t count = 0;
    size_t at_base = 0;
    const ProductionRecord *entries = view_production(desk->view, &count);
    for (size_t i = 0; i < count; i++)
        at_base += (uint32_t)entries[i].factory == base;
    ck_assert_uint_eq(count, 6);
    ck_assert_uint_eq(at_base, 3);
}

TEST(a_right_click_sets_a_factorys_rally_point_and_one_on_itself_clears_it) {
    g_autoptr(Desk) desk = desk_new();
    const uint32_t base = fixture_base(desk->match, 0);
    DESK_SELECT(desk, base);
    right_click(desk, desk_ground(desk, 20, 0));
    ck_assert(object_has(desk_object(desk, base), OBJECT_HAS_RALLY));
    ck_assert_str_eq(desk_running(desk, base), "");
    right_click(desk, desk_target(desk, base));
    ck_assert(!object_has(desk_object(desk, base), OBJECT_HAS_RALLY));
}

TEST(a_laboratory_opens_onto_the_technologies) {
    g_autoptr(Desk) desk = desk_new();
    DESK_SELECT(desk, desk_spawn(desk, 0, "Laboratory", 16, 0));
    request_open_menu(&desk->control);
    give_option(desk, "rockets", false);
    desk_settle(desk);
    size_t count = 0;
    const ResearchRecord *research = view_research(desk->view, &count);
    ck_assert_uint_gt(count, 0);
    ck_assert_int_eq(research[count - 1].tech, TECH_ROCKETS);
}

TEST(changing_the_module_changes_the_palette) {
    g_autoptr(Desk) desk = desk_new();
    DESK_SELECT(desk, desk_spawn(desk, 0, "Tank", 12, 0));
    ck_assert_ptr_null(palette_find(&desk->control.palette, "Report"));
    membership_set_module(&desk->control, view_find_module(desk->view, "Drill"));
    desk_settle(desk);
    ck_assert_ptr_null(desk_button(desk, "Report")->refusal);
}

TEST(the_armys_palette_needs_no_selection_and_does_not_begin_with_main) {
    g_autoptr(Desk) desk = desk_new();
    Controls *control = &desk->control;
    const uint32_t tank = desk_spawn(desk, 0, "Tank", 12, 0);
    ck_assert_str_ne(palette_button(&control->army_palette, 0)->name, "Main");
    request_begin(control, palette_find(&control->army_palette, "Assault"), true, NULL, false);
    left_click(desk, desk_ground(desk, 0, 25));
    ck_assert_str_eq(desk_running(desk, tank), "Attack_Move");
    ck_assert_int_eq(desk_object(desk, tank)->record.running.ordered_by, ORDERED_BY_ARMY);
}

TEST(a_server_s_nameless_algorithm_and_a_gap_among_its_designs_leave_the_palette_working) {
    g_autoptr(Desk) desk = desk_new();
    M44__DesignNews design = {MESSAGE_OF(design_news), .number = (uint32_t)view_design_count(desk->view) + 5,
                              .buildable = true,
                              .text = field_of_text("[design]\nname = Stray\n[hull]\nchassis = tracked\n"
                                                    "chassis_mass = 3\nengine_mass = 4\narmour_mass = 5\n")};
    M44__AlgorithmNews algorithm = {MESSAGE_OF(algorithm_news), .module = 1};
    while (!g_str_equal(view_module(desk->view, (int32_t)algorithm.module)->name, "Unit"))
        algorithm.module++;
    const M44__MatchNews news = {MESSAGE_OF(match_news), .n_designs = 1, .designs = (M44__DesignNews *[]){&design},
                                 .n_algorithms = 1, .algorithms = (M44__AlgorithmNews *[]){&algorithm}};
    g_autoptr(GError) error = NULL;
    view_apply_news(desk->client->view, &news, &error);
    ASSERT_NO_ERROR(error);
    DESK_SELECT(desk, fixture_base(desk->match, 0));
    ck_assert_uint_eq(desk_button(desk, "")->choices->len, 1);
    press(desk, "Produce");
    g_autoptr(GArray) options = request_options(&desk->control);
    ck_assert_str_eq(g_array_index(options, Option, 1).name, "Stray");
}
