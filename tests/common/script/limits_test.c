// Programs that press on every limit, and must hurt only themselves.
#include "common/script/syntax/parser.h"
#include "common/script/vm/fault.h"
#include "tests/common/script/stage.h"
#include "tests/support/test.h"

#include <pthread.h>

// `head`, `count` copies of `opening` (with # as its number, and @ as the next), `middle`, as many of `closing`,
// `tail`.
typedef struct {
    const char *head, *opening, *middle, *closing, *tail;
    int count;
    const char *error;
} Pattern;

static char *expand(const Pattern *pattern) {
    GString *text = g_string_new(pattern->head);
    for (int i = 0; i < pattern->count; i++) {
        for (const char *at = pattern->opening; *at; at++) {
            if (*at == '#' || *at == '@')
                g_string_append_printf(text, "%d", i + (*at == '@'));
            else
                g_string_append_c(text, *at);
        }
    }
    g_string_append(text, pattern->middle);
    for (int i = 0; i < pattern->count; i++)
        g_string_append(text, pattern->closing);
    return g_string_free(g_string_append(text, pattern->tail), false);
}

static const Pattern too_much[] = {
    {"fn main() { print(", "(", "1", ")", ") }", 100000, "test.mir:1:217: this is nested more than 200 deep"},
    {"fn main() { print(", "[", "1", "]", ") }", 100000, "nested more than 200 deep"},
    {"fn main() { ", "if true { ", "", "}", "}", 20000, "nested more than 200 deep"},
    {"fn main() { ", "match 1 { 1 => ", "f()", "}", "}", 20000, "nested more than 200 deep"},
    {"fn main() { print(", "- not ", "1", "", ") }", 20000, "nested more than 200 deep"},
    {"fn main() { print(", "\"{", "1", "}\"", ") }", 20000, "nested more than 200 deep"},
    {"fn main() { print(a", "?.b", "", "", ") }", 20000, "nested more than 200 deep"},
    {"fn main(a: ", "List<", "int", ">", ") { }", 20000, "nested more than 200 deep"},
    {"fn main() { print(1", " + 1", "", "", ") }", 20000, "chains more than 500 operations"},
    {"fn main() { let a0 = 1\n", "let a@ = [a#]\n", "", "", "}", 300, "type is nested more than 200 deep"},
    {"fn main() { var a0 = 1\n", "let a@ = [1].map(x => a#)\n", "", "", "}", 300, "type is nested more than 200 deep"},
    {"", "const A# = A@ + 1\n", "const A5000 = 0", "", "", 5000, "too many constants or fields depend on one another"},
    {"const A0 = \"a\"\n", "const A@ = A# + A#\n", "", "", "", 60, "must be known before the program runs"},
    {"class A0 { }\n", "class A@ : A# { }\n", "", "", "", 300, "A201 has more than 200 ancestors"},
    {"", "class A# { }\n", "", "", "", 5001, "a colony may have 5000 classes and modules at most"},
    {"class A {\n", "var a# = 0\n", "", "", "}", 1001, "a class may have 1000 members at most"},
    {"fn main() {\n", "let a# = Vec(0, 0)\n", "", "", "}", 8200, "main holds more than 16384 values at once"},
    {"fn main() { let a = [1]\n", "a.sortBy(x => x).sortBy(x => x)\n", "", "", "}", 15000,
     "this function passes the limit of 1,000,000 operations here"},
    {"const ", "a", " = 1", "", "", 256, "a name may be 255 bytes long at most"},
};

TEST_LOOP(source_past_a_limit_gets_a_located_error, G_N_ELEMENTS(too_much)) {
    g_autofree char *text = expand(&too_much[run]);
    g_autoptr(GPtrArray) diagnostics = script_diagnostics_new();
    ck_assert(!stage_try_compile(text, diagnostics));
    g_autofree char *errors = script_diagnostics_text(diagnostics);
    ASSERT_CONTAINS(errors, too_much[run].error);
    ck_assert_uint_lt(strlen(errors), 400 * diagnostics->len + 400);
}

// Each call has room for all of the function's arguments, so a little source asks for much memory.
TEST(the_code_of_a_whole_program_has_a_limit) {
    g_autofree char *callee = expand(&(Pattern){"fn wide(", "p#: int, ", "", "", ") { }\n", .count = 12000});
    g_autofree char *text = expand(&(Pattern){callee, "fn f#() { wide() }\n", "", "", "", .count = 4100});
    g_autoptr(GPtrArray) diagnostics = script_diagnostics_new();
    ck_assert(!stage_try_compile(text, diagnostics));
    g_autofree char *errors = script_diagnostics_text(diagnostics);
    ASSERT_CONTAINS(errors, "p19: int, ...)\n");
    const ScriptDiagnostic *last = diagnostics->pdata[diagnostics->len - 1];
    ck_assert_str_eq(last->message, "the colony's code passes the limit of 4,000,000 operations here");
}

TEST(the_tokens_of_a_whole_program_have_a_limit) {
    const ScriptFile file = {{"last.mir", "fn f() {\n    f()\n}"}, SCRIPT_LAYER_OWN};
    g_auto(Arena) arena = {0};
    Names names;
    Reporter reporter;
    names_init(&names, &arena);
    reporter_init(&reporter);
    ck_assert_ptr_null(parse_file(&file, &names, &arena, &reporter, &(size_t){2500000 - 6}));
    g_autoptr(GPtrArray) diagnostics = script_diagnostics_new();
    reporter_finish(&reporter, diagnostics);
    names_clear(&names);
    g_autofree char *errors = script_diagnostics_text(diagnostics);
    ASSERT_CONTAINS(errors, "last.mir:2:6: the colony's source passes the limit of 2,500,000 words and marks");
}

TEST(fifty_errors_are_reported_at_most) {
    g_autofree char *text = expand(&(Pattern){"fn main() {\n", "unknown#()\n", "", "", "}", .count = 60});
    g_autoptr(GPtrArray) diagnostics = script_diagnostics_new();
    ck_assert(!stage_try_compile(text, diagnostics));
    ck_assert_uint_eq(diagnostics->len, 50);
}

static char *output_of(const char *text) {
    g_autoptr(ScriptProgram) program = stage_compile(text);
    GString *output = g_string_new(NULL);
    g_autoptr(Stage) stage = stage_new(program, output);
    stage_run(stage);
    return g_string_free(output, false);
}

static void assert_output(const Pattern *pattern, const char *expected) {
    g_autofree char *text = expand(pattern);
    g_autofree char *output = output_of(text);
    ck_assert_str_eq(output, expected);
}

TEST(source_within_the_limits_runs) {
    assert_output(&(Pattern){"fn main() { let a = 1; print(", "(a + ", "0", ")", ") }", .count = 190}, "190\n");
    assert_output(&(Pattern){"fn main() { let a = 1; print(0", " + a", "", "", ") }", .count = 490}, "490\n");
    assert_output(
        &(Pattern){"fn main() { let a = 2999\n", "if a == # { print(#) } else ", "{ }", "", "}", .count = 3000},
        "2999\n");
    assert_output(
        &(Pattern){"const A0 = 0\n", "const A@ = A# + 1\n", "", "", "fn main() { print(A3000) }", .count = 3000},
        "3000\n");
}

TEST(a_string_shows_ten_thousand_items_at_most) {
    g_autofree char *output = output_of("fn main() { let text = \"{List<int>(20000, 1)}\"\n"
                                        "    print(\"{text.count} {text.endsWith(\"1, ...]\")}\") }");
    ck_assert_str_eq(output, "30005 true\n");
}

static const char *const endless[] = {
    "fn spin() -> int { while true { } }\nclass A { var x = spin() }\nfn main() { A() }",
    "class A { init() { for i in 0..<1 << 62 { } } }\nfn main() { A() }",
    "fn spin() -> int { while true { } }\nfn main() { [1, 2].sortBy(x => spin()) }",
    "module A : Unit { on Hit() { while true { continue } } }\nfn main() { send Hit(nil, 1) to spawn(\"A\") }",
    "fn main() { let list = [1]; for x in list { list.push(x) } }",
    "fn main() { let map = Map<int, int>(); map[0] = 0; for k, v in map { map.remove(k); map[k] = v } }",
    "fn both(n: int) { if n > 0 { both(n - 1); both(n - 1) } }\nfn main() { both(150) }",
    "fn main() { while true { print(1) } }",
};

TEST_LOOP(endless_code_takes_its_fuel_and_no_more, G_N_ELEMENTS(endless)) {
    g_autoptr(ScriptProgram) program = stage_compile(endless[run]);
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(Stage) stage = stage_new(program, output);
    for (int turn = 0; turn < 20; turn++) {
        const int64_t before = stage_fuel_used(stage);
        ck_assert(stage_step(stage, SCRIPT_UNIT_FUEL));
        ck_assert_int_le(stage_fuel_used(stage) - before, SCRIPT_UNIT_FUEL + 40);
    }
    ck_assert_int_gt(stage_fuel_used(stage), 17 * SCRIPT_UNIT_FUEL);
}

// Each hoards until it faults; then the heap is free again for the second function.
static const char *const hoarders[] = {
    "fn main() { let all = List<List<int>>(); while true { all.push(List<int>(10000, 0)) } }",
    "fn main() { let all = List<Vec?>(600000, nil); while true { all.push(nil) } }",
    "fn main() { let kept = List<int>(1900000, 0); let all = Map<int, Vec>(); while true { all[all.count] = Vec(0, 0) "
    "} }",
    "fn main() { var text = \"ab\"; for i in 0..<20 { text += text }; let all = [text]; while true { all.push(text + "
    "\"!\") } }",
};

TEST_LOOP(a_full_heap_faults_the_hoarder_and_recovers, G_N_ELEMENTS(hoarders)) {
    g_autofree char *text = g_strconcat(hoarders[run], "\nfn mainAfter() { print(List<int>(1000000, 0).count) }", NULL);
    g_autofree char *output = output_of(text);
    ck_assert_str_eq(output, "fault: the heap is full: the colony's values may take 16384 KiB\n1000000\n");
}

TEST(garbage_never_fills_the_heap) {
    g_autofree char *output = output_of("fn main() {\n"
                                        "    let kept = List<int>(1800000, 0)\n"
                                        "    for i in 0..<100 { List<int>(100000, i) }\n"
                                        "    print(kept.count)\n"
                                        "}");
    ck_assert_str_eq(output, "1800000\n");
}

TEST(code_with_no_stopping_point_cannot_run_away) {
    assert_output(&(Pattern){"fn main() {\n", "List<int>(2000000, 0)\n", "", "", "}", .count = 100},
                  "fault: the heap is full: the colony's values may take 16384 KiB\n");
    assert_output(&(Pattern){"fn main() { var a = \"ab\"\n", "a += a\n", "", "", "}", .count = 100},
                  "fault: this value is larger than the whole heap of 16384 KiB\n");
    assert_output(
        &(Pattern){"fn main() { let a = List<int>(2000000, 0)\n", "a.contains(1)\n", "", "", "}", .count = 100},
        "fault: more than 10000000 fuel of work with no loop, call or await to pause at\n");
}

TEST(a_search_among_huge_strings_is_cut_short) {
    g_autofree char *output = output_of("fn main() {\n"
                                        "    var text = \"ab\"\n"
                                        "    for i in 0..<20 { text += text }\n"
                                        "    List<string>(500000, text + \"a\").contains(text + \"b\")\n"
                                        "}");
    ASSERT_CONTAINS(output, "fault: more than 10000000 fuel");
}

static const char longest_chain[] = "class Link { var next: Link? }\n"
                                    "fn main() {\n"
                                    "    let last = Link()\n"
                                    "    var head = last\n"
                                    "    for i in 0..<695000 { let link = Link(); link.next = head; head = link }\n"
                                    "    last.next = head\n"
                                    "    print(\"built\")\n"
                                    "    var count = 0\n"
                                    "    while head != last { head = head.next ?? last; count += 1 }\n"
                                    "    print(count)\n"
                                    "    print(1 div 0)\n"
                                    "}";

static void *reload_longest_chain(void *output) {
    g_autoptr(ScriptProgram) program = stage_compile(longest_chain);
    g_autoptr(Stage) stage = stage_new(program, output);
    while (((GString *)output)->len == 0)
        stage_step(stage, SCRIPT_ARMY_FUEL);
    g_autoptr(GBytes) save = stage_save(stage);
    g_autoptr(Stage) loaded = stage_load(program, save, output, NULL);
    stage_run(loaded);
    g_string_append(output, script_vm_fault(stage_vm(loaded))->frames[0].values);
    return NULL;
}

TEST(the_longest_cycle_is_collected_saved_loaded_and_shown_on_a_small_stack) {
    g_autoptr(GString) output = g_string_new(NULL);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 10);
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, &attributes, reload_longest_chain, output), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    ck_assert_str_eq(output->str, "built\n695000\nfault: division by zero\n"
                                  "last = Link(next: Link), head = Link(next: Link), count = 695000");
}

TEST(huge_maps_keep_their_entries_and_order_as_they_grow_churn_and_shrink) {
    static const char SOURCE[] = "fn holds(map: Map<int, int>, first: int, step: int) -> bool {\n"
                                 "    var n = first\n"
                                 "    for key, value in map {\n"
                                 "        if key != n * step or value != n or map[key] != n { return false }\n"
                                 "        n += 1\n"
                                 "    }\n"
                                 "    return n - first == map.count and not map.contains((first - 1) * step)\n"
                                 "}\n"
                                 "fn main() {\n"
                                 "    for step in [1, 7919] {\n"
                                 "        let map = Map<int, int>()\n"
                                 "        for n in 0..<160000 { map[n * step] = n; map.remove((n - 60000) * step) }\n"
                                 "        print(\"{map.count} {holds(map, 100000, step)}\")\n"
                                 "        for n in 0..<159990 { map.remove(n * step) }\n"
                                 "        for i in 0..<3 { List<int>(1000000, 0) }\n"
                                 "        print(\"{map.count} {holds(map, 159990, step)}\")\n"
                                 "    }\n"
                                 "}";
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(ScriptProgram) program = stage_compile(SOURCE);
    g_autoptr(Stage) stage = stage_new(program, output);
    stage_run(stage);
    ck_assert_str_eq(output->str, "60000 true\n10 true\n60000 true\n10 true\n");
}
