// Breakpoints, steps, and what the debugger shows.
#include "tests/server/match/debug_rig.h"

#include <pthread.h>

#define STEP(rig, KIND, stack)                                \
    do {                                                      \
        rig_step(rig, M44__DEBUG_REQUEST__KIND__STEP_##KIND); \
        ck_assert_str_eq(rig_stack(rig), stack);              \
    } while (0)

static const char *const SOURCES[] = {"bug.mir",
                                      "module Bug : Unit {\n"
                                      "    var trips = 0\n"
                                      "    on Spawned() { start Work() }\n"
                                      "    algorithm Work() {\n"
                                      "        while true {\n" // 5
                                      "            await sleep(1)\n"
                                      "            let next = twice(trips)\n"
                                      "            trips = next + 1\n"
                                      "            print(\"trip {trips}\")\n"
                                      "            await Move(home + Vec(12 + id % 9, trips % 7))\n" // 10
                                      "        }\n"
                                      "    }\n"
                                      "    algorithm Crash() {\n"
                                      "        let few = [1, 2].map(x => x * 2)\n"
                                      "        print(few[trips + 2])\n" // 15
                                      "    }\n"
                                      "}\n",
                                      "parts/sums.mir",
                                      "fn twice(x: int) -> int {\n"
                                      "    let doubled = x + x\n"
                                      "    return doubled\n"
                                      "}\n"
                                      "module Boss : Army { }\n",
                                      NULL};

TEST(one_of_fifty_units_is_stepped_through_across_files_and_no_hash_changes) {
    g_autoptr(Rig) rig = rig_new(SOURCES, 50);
    const uint32_t chosen = rig_bug(rig, 31);
    rig_break(rig, "bug.mir", 7, chosen);
    rig_run(rig, 100);
    ck_assert_int_eq(rig->report->stop, M44__DEBUG_REPORT__STOP__BREAKPOINT);
    ck_assert(rig->report->tick == 21 && rig->report->subject->id == chosen && rig->report->breakpoints[0]->hits == 1);
    ck_assert_str_eq(rig_stack(rig), "bug.mir:7 Work()");
    STEP(rig, INTO, "parts/sums.mir:2 twice(x) < bug.mir:7 Work()");
    STEP(rig, OVER, "parts/sums.mir:3 twice(x) < bug.mir:7 Work()");
    ck_assert_str_eq(rig_value(rig, "locals/doubled"), "0");
    STEP(rig, OUT, "bug.mir:8 Work()");
    ck_assert_str_eq(rig_value(rig, "module/trips"), "0");
    STEP(rig, OVER, "bug.mir:9 Work()");
    ck_assert_str_eq(rig_value(rig, "module/trips"), "1");
    ASSERT_CONTAINS(rig_log(rig), "21 RETURN sleep(true)\n>21 PRINT print(trip 1)\n");
    STEP(rig, BACK, "bug.mir:8 Work()");
    ck_assert_str_eq(rig_value(rig, "module/trips"), "0");

    // At the same moment, those before it have had their turn, and those after it have not.
    RIG_ASK(rig, INSPECT, .has_object = true, .object = chosen - 1);
    ck_assert_str_eq(rig_value(rig, "module/trips"), "1");
    RIG_ASK(rig, INSPECT, .has_object = true, .object = chosen + 1);
    ck_assert_str_eq(rig_stack(rig), "bug.mir:6 Work()");
    RIG_ASK(rig, INSPECT, .has_object = true, .object = chosen);
    STEP(rig, OVER, "bug.mir:9 Work()");
    STEP(rig, OVER, "bug.mir:10 Work()");
    rig_step(rig, M44__DEBUG_REQUEST__KIND__STEP_INTO);
    ASSERT_CONTAINS(rig_stack(rig), "stock/library/unit.mir:");
    STEP(rig, OUT, "bug.mir:5 Work()");
    const uint32_t arrival = rig->report->tick;
    ck_assert_uint_gt(arrival, 21);
    rig_step(rig, M44__DEBUG_REQUEST__KIND__STEP_BACK);
    ck_assert(rig->report->tick == 21 && rig->report->last_tick == arrival && strstr(rig_stack(rig), "Move(to) <"));

    RIG_ASK(rig, BREAK, .n_breakpoints = 0);
    rig_run(rig, arrival + 30);
    g_autoptr(Rig) plain = rig_new(SOURCES, 50);
    fixture_run(plain->match, NULL, (int)arrival + 29);
    ck_assert_uint_eq(match_hash(rig->match), match_hash(plain->match));
}

TEST(a_breakpoint_for_all_stops_each_in_turn_within_one_tick) {
    g_autoptr(Rig) rig = rig_new(SOURCES, 3);
    rig_break(rig, "parts/sums.mir", 1, 0);
    ck_assert_uint_eq(rig->report->breakpoints[0]->line, 2);
    for (int i = 0; i < 3; i++) {
        rig_run(rig, 100);
        ck_assert(rig->report->tick == 21 && rig->report->subject->id == rig_bug(rig, i));
    }
    RIG_ASK(rig, TICK, .number = 9);
    ck_assert(rig->report->tick == 22 && rig->report->stop == M44__DEBUG_REPORT__STOP__NONE && !rig->runs);
    ck_assert(rig->report->answered == 9 && rig->report->fuel_used > 0 && rig->report->fuel_share == 1000);
}

TEST(lines_that_an_order_runs_at_once_are_stopped_at_and_so_is_a_fault) {
    g_autoptr(Rig) rig = rig_new(SOURCES, 1);
    rig_order(rig, rig_bug(rig, 0), "Crash");
    rig_break(rig, "bug.mir", 14, 0);
    rig_run(rig, 10);
    ck_assert_str_eq(rig_stack(rig), "bug.mir:14 Crash()");
    STEP(rig, INTO, "bug.mir:15 Crash()");
    RIG_ASK(rig, BREAK, .has_stops_at_faults = true, .stops_at_faults = true);
    rig_run(rig, 10);
    ck_assert_int_eq(rig->report->stop, M44__DEBUG_REPORT__STOP__FAULT);
    ck_assert_str_eq(rig_value(rig, "locals/few"), "[2, 4]");
    ASSERT_CONTAINS(rig_log(rig), "\n2 FAULT Crash(index out of range: 2, in a list of 2)\n");
}

TEST(a_loop_whose_last_line_has_no_code_is_stepped_through) {
    const char *const sources[] = {"bug.mir",
                                   "module Boss : Army { }\nmodule Bug : Unit { algorithm Walk() {\n"
                                   "    for word in [\"a\"] {\n"
                                   "        print(word)\n"
                                   "        if true { }\n" // 5
                                   "    }\n"
                                   "    print(0)\n"
                                   "} }",
                                   NULL};
    g_autoptr(Rig) rig = rig_new(sources, 1);
    rig_break(rig, "bug.mir", 3, 0);
    rig_order(rig, rig_bug(rig, 0), "Walk");
    rig_run(rig, 10);
    STEP(rig, OVER, "bug.mir:4 Walk()");
    STEP(rig, OVER, "bug.mir:7 Walk()");
}

TEST(a_formation_shows_its_members) {
    g_autoptr(Rig) rig = rig_new(SOURCES, 2);
    const uint32_t units[] = {rig_bug(rig, 1)};
    M44__DebugSubject subject = {MESSAGE_OF(debug_subject), .level = VIEW_LEVEL_FORMATION,
                                 .id = behaviour_form(match_behaviour(rig->match), 0, NULL, units, 1, NULL)};
    RIG_ASK(rig, INSPECT, .subject = &subject);
    RIG_ASK(rig, SHOW, .n_expanded = 1, .expanded = (ProtobufCBinaryData[]){field_of_text("members/0")});
    ck_assert_str_eq(rig_value(rig, "members/0"), "Bug 3");
    ck_assert_str_eq(rig_value(rig, "members/0/trips"), "0");
}

TEST(scripts_draw_on_the_map_and_each_call_replaces_its_own_marks) {
    const char *const sources[] = {"bug.mir",
                                   "module Bug : Unit { }\n"
                                   "module Boss : Army { algorithm Main() {\n"
                                   "    drawText(Vec(5, 6), \"here\", Ink.red, 2)\n"
                                   "    while true {\n"
                                   "        for i in 0..<2 { drawLine(Vec(i, 0), Vec(tick, 9)) }\n"
                                   "        await sleep(0)\n"
                                   "    }\n"
                                   "} }\n",
                                   NULL};
    g_autoptr(Rig) rig = rig_new(sources, 0);
    rig_order(rig, 0, "Main");
    rig_run(rig, 30);
    RIG_ASK(rig, INSPECT, .number = 1);
    ck_assert_uint_eq(rig->report->n_marks, 3);
    for (size_t i = 0; i < 3; i++) {
        const M44__DebugMark *mark = rig->report->marks[i];
        ck_assert(mark->shape == M44__DEBUG_MARK__SHAPE__TEXT ? mark->ink == 1 && mark->from->y == 6 * METRE
                                                              : mark->to->x == 30 * METRE);
    }
    rig_run(rig, 50);
    ck_assert_uint_eq(rig->report->n_marks, 2);
}

static void *inspect_deep_data(void *context) {
    Rig *rig = context;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup("module/head"));
    for (int i = 0; i < 200; i++)
        g_ptr_array_add(paths, g_strconcat(paths->pdata[i], "/next", NULL));
    const char *const others[] = {
        "module/many", "module/many/20000..<25000", "module/many/20000..<25000/20100..<20200", "module/ages",
        "module/ring", "module/ring/next"};
    ProtobufCBinaryData expanded[201 + G_N_ELEMENTS(others)];
    for (size_t i = 0; i < G_N_ELEMENTS(expanded); i++)
        expanded[i] = field_of_text(i < paths->len ? paths->pdata[i] : others[i - paths->len]);
    RIG_ASK(rig, SHOW, .n_expanded = G_N_ELEMENTS(expanded), .expanded = expanded);
    return NULL;
}

static void *change_deep_data(void *context) {
    ck_assert(rig_change(context, "new.mir", "fn unused() { }", NULL));
    return NULL;
}

static void on_small_stack(void *(*work)(void *), Rig *rig) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 10);
    ck_assert_int_eq(pthread_create(&thread, &attributes, work, rig), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

TEST(a_chain_that_fills_the_heap_and_a_cycle_are_inspected_and_carried_over_on_a_small_stack) {
    const char *const sources[] = {
        "bug.mir",
        "class Link { var next: Link? = nil; var n = 0 }\n"
        "module Bug : Unit { }\n"
        "module Boss : Army {\n"
        "    var head = Link()\n"
        "    var ring = Link()\n"
        "    var many = List<int>(25000, 7)\n"
        "    var ages = Map<string, Vec>()\n"
        "    algorithm Main() {\n"
        "        ring.next = ring\n"
        "        ages[\"x\"] = Vec(1, 2)\n"
        "        for i in 1..<500000 { let link = Link(); link.next = head; link.n = i; head = link }\n"
        "    }\n"
        "}\n",
        NULL};
    g_autoptr(Rig) rig = rig_new(sources, 0);
    rig_order(rig, 0, "Main");
    rig_run(rig, 250);
    on_small_stack(change_deep_data, rig);
    on_small_stack(inspect_deep_data, rig);
    ck_assert_uint_eq(rig->report->n_frames, 0);
    ck_assert_str_eq(rig_value(rig, "module/head/next/next/n"), "499997");
    ck_assert_str_eq(rig_value(rig, "module/ring/next/next"), "Link");
    ck_assert_str_eq(rig_value(rig, "module/many"), "int × 25000");
    ck_assert_str_eq(rig_value(rig, "module/many/20000..<25000/20100..<20200/20150"), "7");
    ck_assert_str_eq(rig_value(rig, "module/ages"), "[\"x\": (1, 2)]");
}

TEST(requests_that_make_no_sense_are_refused) {
    g_autoptr(Rig) rig = rig_new(SOURCES, 1);
    g_autoptr(GError) error = NULL;
    M44__DebugRequest request = {MESSAGE_OF(debug_request), .kind = M44__DEBUG_REQUEST__KIND__INSPECT,
                                 .subject = &(M44__DebugSubject){MESSAGE_OF(debug_subject), .level = 3}};
    ck_assert(!rig_try(rig, &request, &error));
    ASSERT_ERROR(error, "names no unit");
    request.kind = M44__DEBUG_REQUEST__KIND__CHANGE;
    ck_assert(!rig_try(rig, &request, &error));
    ASSERT_ERROR(error, "no code");
    request.kind = M44__DEBUG_REQUEST__KIND__STEP_BACK;
    ck_assert(!rig_try(rig, &request, &error));
    ASSERT_ERROR(error, "no line");
    ck_assert(!rig_change(rig, "bug.design", "", &error));
    ASSERT_ERROR(error, "only source files");
    ck_assert(!rig_change(rig, "../out.mir", "", NULL));
    RIG_ASK(rig, INSPECT, .has_colony = true, .colony = 1);
    ck_assert_uint_eq(rig->report->colony, 0);
    RIG_ASK(rig, INSPECT, .has_object = true, .object = 9999);
    ck_assert_uint_eq(rig->report->module.len, 0);
    RIG_ASK(rig, SEEK, .has_tick = true, .tick = UINT32_MAX);
    ck_assert_uint_eq(rig->report->tick, 1);
}
