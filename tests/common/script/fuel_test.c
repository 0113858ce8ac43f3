#include "common/script/check/built_ins.h"
#include "tests/common/script/stage.h"
#include "tests/support/test.h"

static int64_t fuel_of(const char *text) {
    g_autoptr(ScriptProgram) program = stage_compile(text);
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(Stage) stage = stage_new(program, output);
    stage_run(stage);
    ck_assert_msg(!strstr(output->str, "fault"), "%s", output->str);
    return stage_fuel_used(stage);
}

// Matches depend on these prices, so they change only with the language's version.
TEST(fuel_counts_the_operations_written) {
    ck_assert_int_eq(fuel_of("fn main() { }"), 1);
    ck_assert_int_eq(fuel_of("fn main() { let a = 1 + 2 * 3 }"), 1 + 3);
    ck_assert_int_eq(fuel_of("fn main() { if false { let a = 1 + 2 } }"), 1 + 1 + 2);
    ck_assert_int_eq(fuel_of("fn main() { var a = 0; for i in 0..<10 { a += i * 2 } }"), 1 + 2 + 10 * (1 + 3));
    ck_assert_int_eq(fuel_of("fn main() { var a = 0; while a < 10 { a = a + 1 } }"), 1 + 2 + 10 * (1 + 1 + 2));
    ck_assert_int_eq(fuel_of("fn f(v: Vec) -> num { return -v.x }\nfn main() { f(Vec(1, 2)) }"), (1 + 2) + (1 + 3));
    ck_assert_int_eq(fuel_of("fn f(a: int, b: int, c: int, d: int) { }\nfn main() { f(1, 2, 3, 4) }"), (1 + 2) + 1);
    ck_assert_int_eq(fuel_of("fn main() { upTo(7) }"), 1 + 1 + 5 + 7);
}

TEST(waiting_costs_nothing) {
    const char *format = "module A : Unit { algorithm Nap() { await sleep(%d) } }\n"
                         "fn main() { if let a = spawn(\"A\") as A { start a.Nap() } }";
    g_autoptr(GString) brief = g_string_new(format);
    g_autoptr(GString) lengthy = g_string_new(format);
    g_string_replace(brief, "%d", "1", 0);
    g_string_replace(lengthy, "%d", "15", 0);
    ck_assert_int_eq(fuel_of(brief->str), fuel_of(lengthy->str));
}

static const char *const sized_work[] = {
    "List<int>(N, 0)",
    "list.copy()",
    "list.contains(-1)",
    "list.indexOf(-1)",
    "list.remove(-1)",
    "list.insert(0, 1)",
    "list.removeAt(0)",
    "list.reversed()",
    "list.sort()",
    "list.sortBy(x => x)",
    "list.filter(x => true)",
    "list.map(x => x)",
    "list.minBy(x => x)",
    "list.maxBy(x => x)",
    "list.find(x => false)",
    "list.any(x => false)",
    "list.all(x => true)",
    "list.sumBy(x => x)",
    "map.keys()",
    "map.values()",
    "print(text)",
    "\"{list}\"",
    "text + \"!\"",
    "let a = text < text",
    "let a = text == text",
    "text.contains(\"!\")",
    "text.startsWith(text)",
    "text.endsWith(text)",
    "text.slice(0, N)",
    "names[text] = 1",
    "names[text]",
    "names.contains(text)",
    "names.remove(text)",
};

// The others of a list, a map or a string, whose work does not grow with it.
static const char *const fixed_work[] = {"count", "isEmpty", "first", "last", "push", "pop", "clear", NULL};

TEST(every_method_of_a_collection_is_in_one_of_those_lists) {
    static const char *const receivers[][2] = {{"List", "list"}, {"Map", "map"}, {"Map", "names"}, {"string", "text"}};
    size_t count = 0;
    for (const BuiltIn *built_in = built_ins(&count); count > 0; built_in++, count--) {
        g_auto(GStrv) words = g_strsplit_set(built_in->declaration, " (:", 3);
        bool is_sized = false;
        bool is_listed = g_str_equal(words[0], "private") || g_strv_contains(fixed_work, words[1]);
        for (size_t i = 0; i < G_N_ELEMENTS(receivers); i++) {
            if (!g_str_equal(built_in->owner, receivers[i][0]))
                continue;
            g_autofree char *call = g_strdup_printf("%s.%s(", receivers[i][1], words[1]);
            is_sized = true;
            for (size_t k = 0; k < G_N_ELEMENTS(sized_work); k++)
                is_listed |= g_str_has_prefix(sized_work[k], call);
        }
        ck_assert_msg(!is_sized || is_listed, "no test prices %s.%s", built_in->owner, words[1]);
    }
}

static int64_t fuel_of_work(const char *work, int size) {
    g_autofree char *preparation = g_strdup_printf("const N = %d\n"
                                                   "fn main() {\n"
                                                   "    let list = List<int>(N, 0)\n"
                                                   "    let map = Map<int, int>()\n"
                                                   "    for i in 0..<N { map[i] = i }\n"
                                                   "    let names = Map<string, int>()\n"
                                                   "    var text = \"a\"\n"
                                                   "    while text.count < N { text += text }\n",
                                                   size);
    g_autofree char *without = g_strconcat(preparation, "}", NULL);
    g_autofree char *with = g_strconcat(preparation, work, "\n}", NULL);
    return fuel_of(with) - fuel_of(without);
}

TEST(built_ins_cost_in_proportion_to_their_work) {
    for (size_t i = 0; i < G_N_ELEMENTS(sized_work); i++) {
        const int64_t small = fuel_of_work(sized_work[i], 1024);
        const int64_t large = fuel_of_work(sized_work[i], 8192);
        ck_assert_msg(large > 6 * small && large < 12 * small, "%s costs %d, then %d", sized_work[i], (int)small,
                      (int)large);
    }
}

TEST(a_key_costs_more_in_a_huge_map) {
    ck_assert_int_eq(fuel_of_work("map[0]", 32767), fuel_of_work("map[0]", 1));
    ck_assert_int_eq(fuel_of_work("map[0]", 65536), fuel_of_work("map[0]", 1) + 2);
}

TEST(the_profile_gives_each_function_its_own_fuel) {
    g_autoptr(ScriptProgram) program = stage_compile("fn leaf() -> int { return upTo(3).count }\n"
                                                     "fn main() { for i in 0..<10 { leaf() } }");
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(Stage) stage = stage_new(program, output);
    script_vm_start_profile(stage_vm(stage));
    while (stage_step(stage, 7))
        continue;
    const int64_t leaf = script_vm_profiled_fuel(stage_vm(stage), script_find_function(program, "leaf"));
    const int64_t caller = script_vm_profiled_fuel(stage_vm(stage), script_find_function(program, "main"));
    ck_assert_int_eq(leaf, 10 * (1 + 3 + 5 + 3));
    ck_assert_int_eq(caller, 2 + 10 * 2);
    ck_assert_int_eq(leaf + caller, stage_fuel_used(stage));
}
