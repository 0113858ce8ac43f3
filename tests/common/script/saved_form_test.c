#include "tests/common/script/stage.h"
#include "tests/support/test.h"

// It stops within every kind of loop, expansion and half-computed expression.
static const char text[] =
    "class Box { var items = [one(), 2]; init(at: Vec?) { one() } }\n"
    "fn one() -> int { return 1 }\n"
    "module Tester : Unit {\n"
    "    algorithm Run(k: int) {\n"
    "        let list = Box(Vec(k * k + one(), 3 - one())).items\n"
    "        let map = Map<string, num>()\n"
    "        for i in 0..<2 { list[i] += k + k * one() }\n"
    "        for item in list.reversed() { map[\"{item} {one()}\"] = clamp(item, one(), 4) }\n"
    "        for key, value in map { while let x = list.pop(), x > one() { } }\n"
    "        let few = upTo(3).filter(x => x >= one()).sortBy(x => -x).map(x => x / 2)\n"
    "        print([few.minBy(x => x), few.maxBy(x => x), few.find(x => x < 1), few.sumBy(x => x)])\n"
    "        print(\"{few.any(x => x > 5)} {few.all(x => x > 0)} {map.keys()} {map.values()}\")\n"
    "        few.sort()\n"
    "        match k { 3 => print(\"{id} {await moveTo(Vec(2, 0)) within 1}\") }\n"
    "        interrupt Rest()\n"
    "    }\n"
    "    algorithm Rest() { await sleep(0.1) }\n"
    "}\n"
    "fn main() { if let tester = spawn(\"Tester\") as Tester { start tester.Run(3) } }\n";

// If this fails, the compiler has changed what a frame holds, or what it costs, and players' saves will not load or go
// on as they did. That needs a new SCRIPT_LANGUAGE_VERSION, not a new number here.
TEST(what_is_saved_at_each_stopping_point_never_changes) {
    g_autoptr(ScriptProgram) program = stage_compile(text);
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(Stage) stage = stage_new(program, output);
    uint64_t history = 0;
    while (stage_step(stage, 0))
        history = history * 31 + stage_hash(stage);
    ck_assert_str_eq(output->str, "[0.5, 1.0, 0.5, 1.5]\nfalse true [\"8 1\", \"7 1\"] [4.0, 4.0]\n"
                                  "(moving 2 at tick 0)\n1 true\n");
    ck_assert_uint_eq(history, UINT64_C(1134164297802261488));
}
