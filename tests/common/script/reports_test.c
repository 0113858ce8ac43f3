// What the compiler and the machine tell their users and hosts.
#include "common/script/vm/fault.h"
#include "tests/common/script/stage.h"
#include "tests/support/test.h"

TEST(an_error_shows_its_line_with_carets_and_help) {
    g_autoptr(GPtrArray) diagnostics = script_diagnostics_new();
    ck_assert(!stage_try_compile("fn main() {\n\tlet 数 = \"ж\x1b\"; prnit(数)\n    let x: int = 2.5\n}", diagnostics));
    g_autofree char *text = script_diagnostics_text(diagnostics);
    ck_assert_str_eq(text, "test.mir:2:16: unknown name 'prnit'\n"
                           "    2 |     let 数 = \"ж\uFFFD\"; prnit(数)\n"
                           "      |                    ^^^^^\n"
                           "      = help: did you mean 'print'?\n"
                           "test.mir:3:18: expected int, but this is num\n"
                           "    3 |     let x: int = 2.5\n"
                           "      |                  ^^^\n"
                           "      = help: floor(), ceil() and round() make an int; 'div' divides ints; 0.0 is a num");
}

static char *fault_of(const char *source) {
    g_autoptr(ScriptProgram) program = stage_compile(source);
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(Stage) stage = stage_new(program, output);
    stage_run(stage);
    const ScriptFault *fault = script_vm_fault(stage_vm(stage));
    g_autofree char *text = script_fault_text(fault);
    return g_strdup_printf("tick %d: %s", (int)fault->tick, text);
}

TEST(a_fault_names_each_frame_with_its_line_and_values) {
    g_autofree char *text =
        fault_of("module Digger : Unit {\n"
                 "    var trips = 2\n"
                 "    algorithm Mine(at: Vec) {\n"
                 "        await sleep(0.15)\n"
                 "        plan(upTo(20), \"a\\nb\")\n"
                 "    }\n"
                 "    fn plan(sites: List<int>, why: string) {\n"
                 "        sites.map(site => pick([site], site))\n"
                 "    }\n"
                 "}\n"
                 "fn pick(list: List<int>, index: int) -> int {\n"
                 "    return 1 + list[index]\n"
                 "}\n"
                 "fn main() { if let d = spawn(\"Digger\") as Digger { start d.Mine(Vec(1, 2)) } }");
    ck_assert_str_eq(text,
                     "tick 3: test.mir:12:16: index out of range: 1, in a list of 1\n"
                     "    in pick at test.mir:12, with list = [1], index = 1\n"
                     "    in Digger.plan at test.mir:8, with self = Digger(rank: 1, trips: 2), "
                     "sites = [0, 1, 2, 3, 4, 5, 6, 7, ...], why = \"a\uFFFDb\", site = 1\n"
                     "    in Digger.Mine at test.mir:5, with self = Digger(rank: 1, trips: 2), at = Vec(1.0, 2.0)");
}

TEST(endless_recursion_shows_both_ends_of_the_stack) {
    g_autofree char *text = fault_of("fn down(n: int) { down(n + 1) }\nfn main() { down(1) }");
    ASSERT_CONTAINS(text, "test.mir:1:19: more than 200 calls deep\n    in down at test.mir:1, with n = 199\n");
    ASSERT_CONTAINS(text, "n = 192\n    ... 188 more\n    in down at test.mir:1, with n = 3\n");
    ck_assert(g_str_has_suffix(text, "\n    in main at test.mir:2"));
}

TEST(a_program_describes_its_modules) {
    g_autoptr(ScriptProgram) program = stage_compile("event Alarm(at: Vec)\n"
                                                     "// Not this.\n"
                                                     "\n"
                                                     "/// Digs,\n"
                                                     "/// and digs.\n"
                                                     "module Digger : Scout {\n"
                                                     "    // Mines there.\n"
                                                     "    algorithm Mine(at: Vec, loads: int?) { }\n"
                                                     "    private algorithm Dock() { }\n"
                                                     "    on Hit() { }\n"
                                                     "}\n"
                                                     "class Plain { }");
    const ScriptClass *digger = script_find_module(program, "Digger");
    ck_assert_str_eq(digger->doc, "Digs, and digs.");
    ck_assert_int_eq(digger->root, SCRIPT_ROOT_UNIT);
    ck_assert_ptr_eq(digger->parent, script_find_module(program, "Scout"));
    ck_assert_ptr_null(script_find_module(program, "Plain"));
    ck_assert_uint_eq(digger->algorithms.count, 3);
    ck_assert_str_eq(digger->algorithms.items[0]->full_name, "Unit.Move");
    ck_assert_str_eq(digger->algorithms.items[0]->doc, "Goes to a place.");
    ck_assert(script_find_algorithm(digger, "Dock")->is_private);

    const ScriptFunction *mine = script_find_algorithm(digger, "Mine");
    ck_assert_str_eq(mine->doc, "Mines there.");
    ck_assert_uint_eq(mine->span.line, 8);
    ck_assert_str_eq(mine->parameters.items[1].name, "loads");
    ck_assert_str_eq(mine->parameters.items[1].type->name, "int?");
    ck_assert_uint_eq(mine->parameters.items[1].slot, 2);
    ck_assert_uint_eq(mine->parameters.slots, 4);
    ck_assert_uint_eq(digger->handler_count, 1);
    ck_assert_str_eq(digger->handlers[0].event->name, "Hit");
}
